#include "ui/look/typed_key.h"

#include <QKeyEvent>
#include <string_view>

namespace adjutant::ui {
namespace {

std::optional<char> key_at(quint32 scan_code) {
    // In the order of the PC's scan codes, from that of Q. X11 and Wayland number them 8 higher.
    constexpr std::string_view qwerty = "QWERTYUIOP[]  ASDFGHJKL;'  \\ZXCVBNM,./";
#ifdef Q_OS_WIN
    constexpr quint32 first = 16;
#else
    constexpr quint32 first = 24;
#endif
    const quint32 place = scan_code - first;
    return place < qwerty.size() && qwerty[place] != ' ' ? std::optional(qwerty[place]) : std::nullopt;
}

}  // namespace

std::optional<char> typed_key(const QKeyEvent& event) {
    switch (event.key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter: return '\n';
    case Qt::Key_Backspace: return '\b';
    case Qt::Key_Escape: return '\x1b';
    default: break;
    }
    const QString text = event.text();
    const Qt::KeyboardModifiers held = event.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
    // On Windows, AltGr arrives as Ctrl and Alt.
    const bool by_alt_gr =
        held == (Qt::ControlModifier | Qt::AltModifier) && text.size() == 1 && !text.front().isLetterOrNumber();
    if (text.size() != 1 || (held != Qt::NoModifier && !by_alt_gr)) return std::nullopt;
    const QChar typed = text.front();
    if (typed >= ' ' && typed <= '~') return typed.toUpper().toLatin1();
    return typed.isLetter() && typed.script() != QChar::Script_Latin ? key_at(event.nativeScanCode()) : std::nullopt;
}

}  // namespace adjutant::ui
