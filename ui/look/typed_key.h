#pragma once

#include <optional>

class QKeyEvent;

namespace adjutant::ui {

/// The ASCII character that a key press stands for, with Enter, Backspace and Escape as theirs, and letters as
/// capitals. A letter of another alphabet stands for the one at its place on a QWERTY keyboard. A chord has none.
std::optional<char> typed_key(const QKeyEvent& event);

}  // namespace adjutant::ui
