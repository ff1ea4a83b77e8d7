#pragma once

#include <QRectF>

#include "core/campaign/model/country.h"
#include "ui/look/drawing.h"

namespace adjutant::ui {

/// Where the squares of a map lie on a drawing.
struct MapFrame {
    static constexpr double margin = 20;  ///< For the letters and numbers.

    double cell = 0;
    QPointF origin;

    QRectF area(campaign::Square square) const {
        return {origin + QPointF(square.x, square.y) * cell, QSizeF(cell, cell)};
    }
    QPointF centre(campaign::Square square) const { return area(square).center(); }
};

/// The largest that fits `room`, in the middle of its width.
MapFrame frame_for(const campaign::Country& country, QSizeF room);

/// The ground, the rivers, the roads and the grid, as on an engraved map. `lettering` is for the margin.
void draw_country(Drawing& drawing, const campaign::Country& country, const MapFrame& frame, const QColor& lettering);

void draw_town(Drawing& drawing, const QRectF& square, const QColor& holder);
void draw_depot(Drawing& drawing, const QRectF& square, bool burnt, bool beside_town);
void draw_place_name(Drawing& drawing, const QRectF& square, const QString& name);

}  // namespace adjutant::ui
