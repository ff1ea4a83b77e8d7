// The arrows of a report's map: marches, attacks and volleys.

#include <QPainter>
#include <algorithm>

#include "ui/map/map_painter.h"

namespace adjutant::ui {

void MapPainter::arrow(const Overlay& overlay) {
    const QLineF line(frame_.at(overlay.points.front()), frame_.at(overlay.points.back()));
    const bool march = overlay.shape == Overlay::Shape::march || overlay.shape == Overlay::Shape::gate;
    const bool volley = overlay.shape == Overlay::Shape::volley;
    // It stops short of the counter at its point.
    const double length = line.length() - std::min(frame_.scale * (march ? 2 : 1), line.length() / 4);
    const double breadth = std::clamp(frame_.scale * (march ? 1.1 : volley ? 0.4 : 0.85), 0.6, 9.0);
    const double neck = length - std::min(breadth * (volley ? 2.8 : 2.2), length * 0.6);
    QColor color = side_ink(overlay.side);
    painter_.save();
    painter_.translate(line.p1());
    painter_.rotate(-line.angle());
    QPolygonF shape{{neck, breadth * 1.6}, {length, 0}, {neck, -breadth * 1.6}};
    if (volley) {
        painter_.setPen(QPen(color, breadth * 0.5, Qt::DotLine, Qt::RoundCap));
        painter_.drawLine(QLineF(0, 0, neck, 0));
    } else {
        shape << QPointF(neck, -breadth * 0.7) << QPointF(0, -breadth * 0.25) << QPointF(0, breadth * 0.25)
              << QPointF(neck, breadth * 0.7);
    }
    painter_.setPen(march ? QPen(color, 0.6) : volley ? QPen(Qt::NoPen) : QPen(Qt::white, 0.7));
    color.setAlpha(march ? 60 : 255);
    painter_.setBrush(color);
    painter_.drawPolygon(shape);
    painter_.restore();
}

}  // namespace adjutant::ui
