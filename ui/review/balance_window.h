#pragma once

#include "core/scenario/muster.h"

class QWidget;

namespace adjutant::ui {

/// Opens a window in which the computer plays `from` to its verdict many times, off the window's own thread. The
/// window keeps its own copy of the position, and deletes itself when closed.
QWidget* open_balance_window(Position from, QWidget* parent);

}  // namespace adjutant::ui
