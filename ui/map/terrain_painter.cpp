// The ground of a map: the cloth, the terrain and the grid.

#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <cmath>

#include "core/model/geometry.h"
#include "ui/look/ornaments.h"
#include "ui/look/text.h"
#include "ui/map/map_painter.h"

namespace adjutant::ui {
namespace {

/// A line through the points, with each corner eased over at most `ease`.
QPainterPath eased_path(const QPolygonF& points, bool closed, double ease) {
    QPainterPath path;
    const qsizetype count = points.size();
    const auto toward = [ease](QPointF from, QPointF to) {
        return from + (to - from) * std::min(0.5, ease / std::max(QLineF(from, to).length(), 0.001));
    };
    for (qsizetype i = 0; i < count; ++i) {
        const bool end = !closed && (i == 0 || i == count - 1);
        const QPointF in = end ? points[i] : toward(points[i], points[(i + count - 1) % count]);
        i == 0 ? path.moveTo(in) : path.lineTo(in);
        if (!end) path.quadTo(points[i], toward(points[i], points[(i + 1) % count]));
    }
    if (closed) path.closeSubpath();
    return path;
}

/// A place for a tree, a house or a tuft.
struct Sprig {
    Point at;
    double chance;  ///< From 0 to 1, to vary its size or shape.
};

/// Places about `pitch` apart, each `clear` inside the outline. They depend only on the outline, so they never jump.
std::vector<Sprig> scatter(std::span<const Point> outline, Length pitch, Length clear) {
    constexpr int most_across = 28;
    const auto [west, east] = std::ranges::minmax(outline, {}, &Point::x);
    const auto [north, south] = std::ranges::minmax(outline, {}, &Point::y);
    const Size extent{east.x - west.x, south.y - north.y};
    const int across = std::clamp(extent.width.hundredths / pitch.hundredths, 1, most_across);
    const int down = std::clamp(extent.depth.hundredths / pitch.hundredths, 1, most_across);
    std::uint32_t state = static_cast<std::uint32_t>(extent.width.hundredths + 7 * extent.depth.hundredths);
    const auto next = [&state] {
        state = state * 1664525U + 1013904223U;
        return static_cast<double>(state >> 16U) / 65536;
    };
    std::vector<Sprig> sprigs;
    for (int cell = 0; cell < across * down; ++cell) {
        const int row = cell / across;
        const double x = (cell % across + 0.25 + next() / 2) / across;
        const double y = (row + 0.25 + next() / 2) / down;
        const Point at{west.x + inches(extent.width.in_inches() * x), north.y + inches(extent.depth.in_inches() * y)};
        const auto inside = [&](int degrees) { return contains(outline, advanced(at, Facing(degrees), clear)); };
        if (std::ranges::all_of(std::array{45, 135, 225, 315}, inside)) sprigs.push_back({at, next()});
    }
    return sprigs;
}

int layer_of(TerrainKind kind) {
    constexpr std::array order{TerrainKind::ridge,  TerrainKind::rough, TerrainKind::woods, TerrainKind::stream,
                               TerrainKind::river,  TerrainKind::ford,  TerrainKind::wall,  TerrainKind::road,
                               TerrainKind::bridge, TerrainKind::town,  TerrainKind::works};
    return static_cast<int>(std::ranges::find(order, kind) - order.begin());
}

}  // namespace

QColor MapPainter::tone(QRgb day, int grey) const {
    switch (style_.colors) {
    case MapColors::black_and_white: return {grey, grey, grey};
    case MapColors::night: {
        const QColor color = QColor::fromRgb(day);
        return QColor::fromHslF(color.hslHueF(), color.hslSaturationF() * 0.7F, color.lightnessF() * 0.42F - 0.07F)
            .toRgb();
    }
    case MapColors::day: break;
    }
    return QColor::fromRgb(day);
}

QColor MapPainter::ink() const {
    if (style_.colors == MapColors::night) return QColor::fromRgb(0xece6d2);
    return tone(0x3f3823, 0);
}

void MapPainter::feature(const Terrain& terrain) {
    const double inch = frame_.scale;
    const double hair = std::clamp(inch * 0.14, 0.5, 2.0);
    const QPolygonF points = frame_.at(terrain.outline);
    const auto fill = [&](const QPainterPath& path, const QColor& inside, const QPen& edge) {
        painter_.setBrush(inside);
        painter_.setPen(edge);
        painter_.drawPath(path);
    };
    const auto ribbon = [&](const QColor& edge, const QColor& middle, double width) {
        const QPainterPath path = eased_path(points, false, 5 * inch);
        painter_.strokePath(path, QPen(edge, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter_.strokePath(path, QPen(middle, width - 2 * hair, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    };
    switch (terrain.kind) {
    case TerrainKind::road: ribbon(tone(0xc9b382, 120), tone(0xe0cd9f, 255), frame_.span(path_width) * 0.8); break;
    case TerrainKind::stream: ribbon(tone(0x79a3bd, 90), tone(0xa6cade, 190), frame_.span(path_width) * 0.8); break;
    case TerrainKind::river: ribbon(tone(0x4f7f9f, 30), tone(0x7fb0d0, 150), frame_.span(path_width) * 1.25); break;
    case TerrainKind::bridge:
    case TerrainKind::ford: {
        const QPen deck(Qt::black, frame_.span(path_width), Qt::SolidLine, Qt::FlatCap);
        const QPainterPath line = eased_path(points, !terrain.is_path(), 0);
        const bool ford = terrain.kind == TerrainKind::ford;
        fill(terrain.is_path() ? QPainterPathStroker(deck).createStroke(line) : line,
             ford ? tone(0xc4dce6, 232) : tone(0xd8cbb0, 255),
             QPen(ford ? tone(0x4f7f9f, 60) : ink(), hair * 1.3, ford ? Qt::DotLine : Qt::SolidLine));
        break;
    }
    case TerrainKind::wall: {
        const QPainterPath line = eased_path(points, false, 0.2 * inch);
        const QColor stone = style_.colors == MapColors::night ? QColor(0x9a9a92) : tone(0x6c6a62, 40);
        painter_.strokePath(line, QPen(stone, std::max(1.0, inch * 0.25)));
        QPen blocks(stone, std::max(2.0, inch * 0.6), Qt::CustomDashLine, Qt::FlatCap);
        blocks.setDashPattern({1.4, 0.6});
        painter_.strokePath(line, blocks);
        break;
    }
    case TerrainKind::ridge: {
        const QPainterPath foot = eased_path(points, true, 3 * inch);
        const QPointF centre = points.boundingRect().center();
        fill(foot, tone(0xcfc08d, 243), QPen(tone(0xa8955f, 110), hair));
        for (const double share : {0.72, 0.44}) {
            QTransform shrink = QTransform::fromTranslate(centre.x(), centre.y());
            const QPainterPath contour = shrink.scale(share, share).translate(-centre.x(), -centre.y()).map(foot);
            if (!foot.contains(contour)) break;
            fill(contour, tone(share > 0.5 ? 0xc7b57f : 0xbfab72, 236), QPen(tone(0xb09d66, 160), hair * 0.8));
        }
        break;
    }
    case TerrainKind::woods:
        fill(eased_path(points, true, 2.5 * inch), tone(0x97b277, 238), QPen(tone(0x759458, 110), hair));
        painter_.setPen(QPen(tone(0x648a51, 150), hair * 0.8));
        for (const auto& [at, chance] : scatter(terrain.outline, inches(2.3), inches(0.9))) {
            painter_.setBrush(tone(chance < 0.5 ? 0x7fa366 : 0x72985c, 222));
            painter_.drawEllipse(frame_.at(at), inch * (0.65 + chance * 0.6), inch * (0.65 + chance * 0.6));
        }
        break;
    case TerrainKind::rough:
        fill(eased_path(points, true, 2 * inch), tone(0xc4c495, 248), QPen(tone(0x9a9a66, 120), hair, Qt::DashLine));
        painter_.setPen(QPen(tone(0x8a8a55, 130), hair, Qt::SolidLine, Qt::RoundCap));
        for (const auto& [at, chance] : scatter(terrain.outline, inches(2.4), inches(0.8))) {
            for (const double lean : {-0.45, 0.0, 0.45}) {
                const QPointF root = frame_.at(at) + QPointF(lean * 0.5, 0.3) * inch;
                painter_.drawLine(root, root + QPointF(lean * 0.6, -0.45 - chance * 0.3) * inch);
            }
        }
        break;
    case TerrainKind::town:
        fill(eased_path(points, true, 0.8 * inch), tone(0xe0d6c0, 250), QPen(tone(0xa4967a, 70), hair));
        painter_.setPen(QPen(tone(0x86583f, 110), hair * 0.8));
        for (const auto& [at, chance] : scatter(terrain.outline, inches(2.7), inches(0.7))) {
            QRectF roof(QPointF(), (chance < 0.6 ? QSizeF(1.9, 1.3) : QSizeF(1.3, 1.7)) * inch);
            roof.moveCenter(frame_.at(at));
            painter_.setBrush(tone(chance < 0.3 ? 0xbd8868 : 0xc7997b, 205));
            painter_.drawRect(roof);
            const QPointF half = chance < 0.6 ? QPointF(roof.width() / 2, 0) : QPointF(0, roof.height() / 2);
            painter_.drawLine(roof.center() - half, roof.center() + half);
        }
        break;
    case TerrainKind::works: {
        const QPainterPath wall = eased_path(points, true, 0.2 * inch);
        const QColor earth = style_.colors == MapColors::night ? QColor(0xa08c5e) : tone(0x6b5630, 50);
        fill(wall, tone(0xb5a06c, 225), QPen(earth, hair * 1.2));
        QPen gabions(earth, std::max(1.5, inch * 0.5), Qt::CustomDashLine, Qt::FlatCap);
        gabions.setDashPattern({0.7, 1.3});
        painter_.strokePath(wall, gabions);
        break;
    }
    }
}

void MapPainter::feature_name(const Terrain& terrain, const QRectF& table) {
    const QString name = qs(terrain.name) + (terrain.points > 0 ? " (" + QString::number(terrain.points) + ")" : "");
    const QRectF extent = frame_.at(terrain.outline).boundingRect();
    if ((name.isEmpty() && !terrain.objective) || !extent.adjusted(-1, -1, 1, 1).intersects(table)) return;
    const Type type{style_.type_size - (terrain.objective ? 0 : 1), ink(), terrain.objective, Qt::AlignHCenter};
    const double star = terrain.objective ? type.size * 1.2 : 0;
    const double width = star + std::min({type.width_of(name) + 1, type.size * 14, table.width()});
    Drawing words(width);
    words.text({star, 0}, width - star, name, type);
    if (terrain.objective) draw_star(words, QPointF(type.size, type.line_height()) / 2, type.size, ink());
    QPointF top(extent.center().x(), extent.bottom() + 1);
    if (terrain.is_path() && !is_crossing(terrain.kind)) {
        const std::size_t leg = (terrain.outline.size() - 1) / 3;
        top = (frame_.at(terrain.outline[leg]) + frame_.at(terrain.outline[leg + 1])) / 2;
        if (!table.contains(top)) return;
    } else if (terrain.kind == TerrainKind::works) {
        top.setY(extent.top() - words.height() - 1);
    } else if (terrain.kind != TerrainKind::town && extent.height() > 5 * type.size) {
        top.ry() -= words.height() + extent.height() * 0.08;
    }
    const QRectF wanted(std::max(table.left(), std::min(top.x() - width / 2, table.right() - width - 3)),
                        std::max(table.top(), std::min(top.y(), table.bottom() - words.height())), width,
                        words.height());
    const QRectF clear = clear_place(wanted);
    const QPointF corner = taken_.emplace_back(table.contains(clear) ? clear : wanted).topLeft();
    QColor backing = style_.colors == MapColors::night ? QColor(0x1a1e25) : tone(0xe9ecd3, 255);
    backing.setAlpha(150);
    Drawing plate;
    plate.box(QRectF(corner, QSizeF(width, words.height())).adjusted(-3, 0, 3, 0), backing, {}, 4);
    plate.place(words, corner);
    plate.paint(painter_);
    if (terrain.objective && terrain.held_by) flag(corner + QPointF(width + 6, words.height() - 2), *terrain.held_by);
}

void MapPainter::place_names(Size size, std::span<const Terrain> terrain) {
    for (const Terrain& one : terrain) {
        if (style_.type_size > 0 && one.outline.size() >= 2) feature_name(one, frame_.area_of(size) & sight_);
    }
}

void MapPainter::grid(Size size, const QRectF& table) {
    const Measure measure = measure_in_force();
    // In whole inches or centimetres of the real table.
    const double scale = frame_.scale / measure.of(inches(1));
    const int minor = measure.metric ? 5 : 1;
    const int foot = measure.metric ? 20 : 12;
    const bool fine = style_.inch_grid && scale * minor >= 3;
    const int major =
        style_.inch_grid && scale * foot >= 48 ? foot / 2 : foot * static_cast<int>(std::ceil(30 / (scale * foot)));
    const Type type{style_.type_size - 2, ink(), false, Qt::AlignHCenter};
    Drawing lines;
    for (const bool across : {true, false}) {
        for (int at = 0; measure.length(at) <= (across ? size.width : size.depth); at += fine ? minor : major) {
            QColor color = ink();
            color.setAlpha(at % major != 0 ? 20 : style_.inch_grid ? 70 : 22);
            const QPointF crossing = frame_.at(Point{measure.length(at), measure.length(at)});
            const QPointF from = across ? QPointF(crossing.x(), table.top()) : QPointF(table.left(), crossing.y());
            if (!table.adjusted(-0.1, -0.1, 0.1, 0.1).contains(from)) continue;
            lines.line(from, across ? QPointF(from.x(), table.bottom()) : QPointF(table.right(), from.y()), color,
                       style_.inch_grid ? 0.5 : 1);
            if (!style_.inch_grid || at % major != 0) continue;
            const QPointF corner = from + (across ? QPointF(-12, -15) : QPointF(-26, -7));
            lines.label({corner, QSizeF(24, 14)}, QString::number(at) + (measure.metric ? "" : "″"), type);
        }
    }
    lines.paint(painter_);
}

void MapPainter::table(Size size, std::span<const Terrain> terrain, bool cloth) {
    const QRectF area = frame_.area_of(size) & sight_;
    std::vector<const Terrain*> layers;
    for (const Terrain& one : terrain) {
        if (one.outline.size() >= 2) layers.push_back(&one);
    }
    std::ranges::stable_sort(layers, {}, [](const Terrain* one) { return layer_of(one->kind); });
    painter_.save();
    painter_.setClipRect(area, painter_.hasClipping() ? Qt::IntersectClip : Qt::ReplaceClip);
    cloth ? painter_.fillRect(area, tone(0xcfd7ab, 255)) : painter_.setOpacity(0.7);
    for (const Terrain* one : layers) feature(*one);
    painter_.restore();
    if (style_.type_size > 0) grid(size, area);
    painter_.setBrush(Qt::NoBrush);
    painter_.setPen(QPen(tone(0x7a6c48, 0), style_.type_size > 0 ? 1.5 : 0.8));
    painter_.drawRect(area);
}

}  // namespace adjutant::ui
