#pragma once

#include <QColor>
#include <QEvent>
#include <QFont>
#include <string_view>

#include "core/model/ids.h"
#include "core/model/length.h"

namespace adjutant::ui {

/// The user's choices of appearance.
struct Look {
    bool dark = false;
    double text_scale = 1;
    Measure measure;  ///< For new battles.
};

const Look& look();

/// The choices of the last run.
Look remembered_look();

/// Restyles the whole application, remembers the choices, and sends `look_changed` to every widget.
void set_look(const Look& chosen);

inline constexpr auto look_changed = static_cast<QEvent::Type>(QEvent::User + 1);

struct Theme {
    QColor ground;  ///< Behind everything.
    QColor panel;
    QColor ink;
    QColor muted;
    QColor rule;  ///< Hairlines.
    QColor band;  ///< Every other row.
    QColor accent;
    QColor lit;   ///< Behind whatever is in use.
    QColor card;  ///< Behind the question.
    QColor warning;
    QColor ribbon;
    bool dark = false;
};

const Theme& theme();

/// Black on white.
const Theme& paper_theme();

/// The side's own colour, or its usual one, darkened until white type reads on it.
QColor side_color(Side side, std::string_view chosen);

/// `color` as type on the theme's panel.
QColor legible(const QColor& color, const Theme& on);

/// `share` of the way from one colour to the other.
QColor blend(const QColor& from, const QColor& to, double share);

/// The product's typeface, with the same metrics at every scale.
QFont typeface(double pixels, bool bold = false);

}  // namespace adjutant::ui
