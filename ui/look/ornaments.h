#pragma once

#include <QImage>
#include <map>

#include "ui/look/parts.h"

// A side's colours and flags on its sheets, and the portraits and emblems that are drawn in them.
namespace adjutant::ui {

struct Dress {
    Theme colors = paper_theme();
    Livery livery = paper_liveries().first;
    bool plain = true;  ///< Black and white, and sparing of ink.
    bool on_paper = true;
    bool neutral = true;  ///< For what is neither side's.
    QImage flag;          ///< The user's own, if he has given one.
    std::map<UnitNumber, QImage> unit_flags;

    QColor ink() const { return legible(livery.color, colors); }
    QColor tint() const { return plain ? colors.panel : blend(livery.color, colors.panel, 0.88); }
};

/// A group of resources/icons/ornaments.svg, stretched over `area`.
void draw_ornament(Drawing& drawing, const QRectF& area, const QString& name, const Dress& dress, bool faded = false);
void draw_officer(Drawing& drawing, const QRectF& square, Hat hat, const Dress& dress, bool faded = false);
/// The map symbol of a type of troops, which is two thirds as high as it is wide.
void draw_troops(Drawing& drawing, QPointF at, double width, Symbol symbol, const Dress& dress);
/// As large as it will go, in the middle of `area`.
void draw_picture(Drawing& drawing, const QRectF& area, const QImage& picture, const Dress& dress);
/// The side's flag on its staff, or crossed swords for neither side.
void draw_colours(Drawing& drawing, const QRectF& square, const Dress& dress);
void draw_star(Drawing& drawing, QPointF centre, double size, const QColor& color);
/// A pencil stroke through a box that is spent.
void strike_out(Drawing& drawing, const QRectF& box, const Dress& dress);

/// The head of a page, over a double rule. `aside` is at its right.
Drawing banner(const QString& title, const QString& subtitle, const QString& aside, double width, const Dress& dress);

}  // namespace adjutant::ui
