#include "ui/map/campaign/country_drawing.h"

#include <QPainter>
#include <QPainterPath>
#include <QRandomGenerator>
#include <algorithm>

#include "ui/look/look.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

using campaign::Country;
using campaign::Square;

// The map is a sheet of paper in either theme.
constexpr QRgb parchment = 0xefe6c8;
constexpr QRgb sepia = 0x4a3a26;
constexpr double unit = 60;  ///< Symbols are drawn for a square of this size, and scaled.

/// Paints `symbol` with the origin at the middle of the square.
void add_symbol(Drawing& drawing, const QRectF& square, std::function<void(QPainter&)> symbol) {
    drawing.painting(square, [square, symbol = std::move(symbol)](QPainter& painter, const QRectF& area) {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(area.center());
        painter.scale(square.width() / unit, square.width() / unit);
        symbol(painter);
        painter.restore();
    });
}

/// The same scatter for a square each time that it is drawn.
QRandomGenerator scatter_of(Square square) {
    return QRandomGenerator(static_cast<quint32>(square.y * 100 + square.x));
}

void paint_woods(QPainter& painter, Square square) {
    QRandomGenerator scatter = scatter_of(square);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0xc5d2a0));
    painter.drawRoundedRect(QRectF(-30, -30, 60, 60), 16, 16);
    painter.setPen(QPen(QColor(0x55703f), 0.7));
    for (int row = 0; row < 5; ++row) {
        for (int column = 0; column < 4 + row % 2; ++column) {
            const QPointF at(column * 11.0 - (row % 2 == 0 ? 19 : 24) + scatter.bounded(5.0),
                             row * 10.0 - 22 + scatter.bounded(4.0));
            const double radius = 4.2 + scatter.bounded(2.0);
            painter.setBrush(blend(QColor(0x7f9f5e), QColor(0xa6bd7e), scatter.bounded(1.0)));
            painter.drawEllipse(at, radius, radius);
        }
    }
}

void paint_hill(QPainter& painter, Square square) {
    QRandomGenerator scatter = scatter_of(square);
    painter.rotate(scatter.bounded(70.0) - 35);
    for (int level = 0; level < 4; ++level) {
        painter.setPen(QPen(QColor(0xa98c5a), 0.7));
        painter.setBrush(blend(QColor(0xe4d3a4), QColor(0xc6a96e), level / 3.0));
        painter.drawEllipse(QPointF(level * 1.6, -level * 0.7), 29 - level * 6.8, 21 - level * 5.2);
    }
}

void paint_fields(QPainter& painter, Square square) {
    QRandomGenerator scatter = scatter_of(square);
    if (scatter.bounded(3) == 0) return;
    painter.rotate(scatter.bounded(50.0) - 25);
    for (int field = 0; field < 2; ++field) {
        const QRectF plot(field * 21.0 - 21, scatter.bounded(16.0) - 20, 19, 14 + scatter.bounded(10.0));
        painter.fillRect(plot, QColor(scatter.bounded(2) == 0 ? 0xe6e2b9 : 0xebdeb4));
        painter.setPen(QPen(QColor(0xdcd1a5), 0.6));
        for (int furrow = 1; furrow < 6; ++furrow) {
            const double x = plot.left() + furrow * plot.width() / 6;
            painter.drawLine(QPointF(x, plot.top()), QPointF(x, plot.bottom()));
        }
    }
}

/// A smooth line through the squares, which runs off the map where it ends at an edge.
QPainterPath course_of(const campaign::Path& squares, const Country& country, const MapFrame& frame, double rounding) {
    const auto beyond = [&](Square end, Square next) {
        const int south = end.y == 0 ? -1 : end.y == country.height - 1 ? 1 : 0;
        const int east = end.x == 0 ? -1 : end.x == country.width - 1 ? 1 : 0;
        return frame.centre(end) +
               (south != 0 && next.y != end.y ? QPointF(0, south) : QPointF(east, 0)) * frame.cell / 2;
    };
    QPolygonF points{beyond(squares.front(), squares[1])};
    for (const Square square : squares) points << frame.centre(square);
    points << beyond(squares.back(), squares[squares.size() - 2]);
    QPainterPath path(points.front());
    for (qsizetype i = 1; i < points.size(); ++i) {
        const QPointF before = points[std::max<qsizetype>(i - 2, 0)];
        const QPointF after = points[std::min(i + 1, points.size() - 1)];
        if (points[i] == points[i - 1]) continue;
        path.cubicTo(points[i - 1] + (points[i] - before) * rounding, points[i] - (after - points[i - 1]) * rounding,
                     points[i]);
    }
    return path;
}

/// Each stroke is a colour and a width, and is laid on every path before the next, so that junctions merge.
void add_courses(Drawing& drawing, const QRectF& sheet, const std::vector<QPainterPath>& paths,
                 const std::vector<std::pair<QRgb, double>>& strokes) {
    drawing.painting(sheet, [=](QPainter& painter, const QRectF& area) {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setClipRect(area, Qt::IntersectClip);
        painter.translate(area.topLeft() - sheet.topLeft());
        for (const auto& [color, width] : strokes) {
            for (const QPainterPath& path : paths)
                painter.strokePath(path, QPen(QColor(color), width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        }
        painter.restore();
    });
}

void paint_bridge(QPainter& painter, Square from, Square to) {
    painter.rotate(-QLineF(from.x, from.y, to.x, to.y).angle());
    painter.setPen(QPen(QColor(sepia), 1.6, Qt::SolidLine, Qt::RoundCap));
    for (const double side : {-1.0, 1.0})
        painter.drawPolyline(QPolygonF({{-14, 8 * side}, {-10, 4 * side}, {10, 4 * side}, {14, 8 * side}}));
}

void draw_ways(Drawing& drawing, const Country& country, const MapFrame& frame, const QRectF& sheet) {
    const double scale = frame.cell / unit;
    std::vector<QPainterPath> paths;
    paths.reserve(country.rivers.size());
    for (const campaign::River& river : country.rivers) paths.push_back(course_of(river.squares, country, frame, 0.22));
    add_courses(drawing, sheet, paths,
                {{0xe0e4c6, 46 * scale}, {0xd0dfcb, 28 * scale}, {0x5b8bab, 14 * scale}, {0xa3c8dd, 11.5 * scale}});
    paths.clear();
    for (const campaign::Path& road : country.roads) paths.push_back(course_of(road, country, frame, 0.17));
    add_courses(drawing, sheet, paths, {{0x8a6a40, 5.6 * scale}, {0xf8efd6, 3.4 * scale}});
    for (const campaign::Path& road : country.roads) {
        for (std::size_t i = 1; i + 1 < road.size(); ++i) {
            if (country.river_at(road[i]) == nullptr) continue;
            add_symbol(drawing, frame.area(road[i]),
                       [from = road[i - 1], to = road[i + 1]](QPainter& painter) { paint_bridge(painter, from, to); });
        }
    }
    for (const campaign::River& river : country.rivers) {
        const QRectF first = frame.area(river.squares.front());
        const QRectF label(first.left() + 4, first.top() + 6 * scale, frame.cell * 1.6, 16 * scale);
        drawing.label(label & sheet, qs(river.name), {11 * scale, 0x3d6d8e, true});
    }
}

void draw_grid(Drawing& drawing, const Country& country, const MapFrame& frame, const QRectF& sheet,
               const QColor& ink) {
    const QColor hairline(0x4a, 0x3a, 0x26, 48);
    const Type type{11.5, ink, true, Qt::AlignHCenter};
    for (int x = 0; x < country.width; ++x) {
        const double left = frame.area({x, 0}).left();
        drawing.line({left, sheet.top()}, {left, sheet.bottom()}, hairline, 0.8);
        drawing.label({left, 0, frame.cell, MapFrame::margin - 3}, QChar('A' + x), type);
    }
    for (int y = 0; y < country.height; ++y) {
        const double top = frame.area({0, y}).top();
        drawing.line({sheet.left(), top}, {sheet.right(), top}, hairline, 0.8);
        drawing.label({sheet.left() - MapFrame::margin - 2, top, MapFrame::margin - 2, frame.cell},
                      QString::number(y + 1), type);
    }
    drawing.box(sheet, {}, sepia, 0, 0.8);
    drawing.box(sheet.adjusted(-3, -3, 3, 3), {}, sepia, 0, 1.8);
}

}  // namespace

MapFrame frame_for(const Country& country, QSizeF room) {
    const double cell = std::max(12.0, std::min((room.width() - 2 * MapFrame::margin) / country.width,
                                                (room.height() - MapFrame::margin - 5) / country.height));
    return {cell, {(room.width() - cell * country.width + MapFrame::margin / 2) / 2, MapFrame::margin}};
}

void draw_country(Drawing& drawing, const Country& country, const MapFrame& frame, const QColor& lettering) {
    const QRectF sheet(frame.origin, QSizeF(country.width, country.height) * frame.cell);
    drawing.box(sheet.adjusted(-3, -3, 3, 3), parchment);
    for (int y = 0; y < country.height; ++y) {
        for (int x = 0; x < country.width; ++x) {
            const Square square{x, y};
            const bool hill = among(country.hills, square);
            const bool woods = among(country.woods, square);
            if (country.river_at(square) != nullptr) continue;
            add_symbol(drawing, frame.area(square), [=](QPainter& painter) {
                if (woods) paint_woods(painter, square);
                if (woods && hill) painter.scale(0.7, 0.7);
                if (hill) paint_hill(painter, square);
                if (!hill && !woods) paint_fields(painter, square);
            });
        }
    }
    draw_ways(drawing, country, frame, sheet);
    draw_grid(drawing, country, frame, sheet, lettering);
}

void draw_town(Drawing& drawing, const QRectF& square, const QColor& holder) {
    add_symbol(drawing, square, [holder](QPainter& painter) {
        painter.setPen(QPen(holder, 2));
        painter.setBrush(blend(QColor(parchment), holder, 0.16));
        painter.drawEllipse(QPointF(), 15, 15);
        painter.setPen(QPen(QColor(sepia), 0.6));
        painter.setBrush(QColor(0x8d6a4e));
        for (const QRectF& house : {QRectF(-9, -8, 7, 5), QRectF(1, -10, 5, 7), QRectF(-11, 0, 5, 6),
                                    QRectF(-3, 3, 6, 7), QRectF(5, 0, 6, 5)})
            painter.drawRect(house);
    });
}

void draw_depot(Drawing& drawing, const QRectF& square, bool burnt, bool beside_town) {
    add_symbol(drawing, square, [=](QPainter& painter) {
        if (beside_town) painter.translate(20, 9);
        painter.scale(beside_town ? 0.85 : 1.15, beside_town ? 0.85 : 1.15);
        painter.setPen(QPen(QColor(sepia), 1.1));
        painter.setBrush(QColor(burnt ? 0x3a332e : 0xe2ad3c));
        painter.drawPolygon(QPolygonF({{-10, 8}, {-10, -3}, {0, -10}, {10, -3}, {10, 8}}));
        if (!burnt) {
            painter.drawRect(QRectF(-4.5, -1, 9, 9));
            painter.drawLines({QLineF(-4.5, -1, 4.5, 8), QLineF(4.5, -1, -4.5, 8)});
            return;
        }
        QPainterPath flame({0, 7});
        flame.cubicTo({-11, 5}, {-3, -5}, {1, -15});
        flame.cubicTo({2, -6}, {11, 4}, {0, 7});
        painter.fillPath(flame, QColor(0xee7a22));
    });
}

void draw_place_name(Drawing& drawing, const QRectF& square, const QString& name) {
    const double scale = square.width() / unit;
    const Type type = Type{11 * scale, sepia, true, Qt::AlignHCenter}.fitted(name, square.width() * 1.4);
    QRectF plate(0, 0, type.width_of(name) + 6, 14 * scale);
    plate.moveCenter({square.center().x(), square.bottom() - 7.5 * scale});
    drawing.box(plate, QColor(0xf7, 0xf1, 0xdc, 225), {}, 3);
    drawing.label(plate, name, type);
}

}  // namespace adjutant::ui
