#pragma once

#include "ui/look/drawing.h"

namespace adjutant::ui {

/// A square QR code, black on white with its margin.
Drawing qr_drawing(const QString& text, double width);

}  // namespace adjutant::ui
