#pragma once

#include <Qt>
#include <optional>

class QKeyEvent;

namespace adjutant::ui {

/// The key that is marked Ctrl, for chords that macOS keeps for itself with Cmd.
#ifdef Q_OS_MACOS
inline constexpr Qt::KeyboardModifier real_control = Qt::MetaModifier;
#else
inline constexpr Qt::KeyboardModifier real_control = Qt::ControlModifier;
#endif

/// The ASCII character that a key press stands for, with Enter, Backspace and Escape as theirs, and letters as
/// capitals. A letter of another alphabet stands for the one at its place on a QWERTY keyboard. A chord has none.
std::optional<char> typed_key(const QKeyEvent& event);

}  // namespace adjutant::ui
