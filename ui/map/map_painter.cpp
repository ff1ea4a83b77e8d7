#include "ui/map/map_painter.h"

#include <QPainter>
#include <QPainterPath>
#include <algorithm>

#include "core/model/geometry.h"
#include "ui/look/ornaments.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

QColor faded(QColor color, int alpha) {
    color.setAlpha(alpha);
    return color;
}

}  // namespace

MapFrame MapFrame::fit(Size table, const QRectF& area) {
    return fit(QRectF(0, 0, table.width.in_inches(), table.depth.in_inches()), area);
}

MapFrame MapFrame::fit(const QRectF& part, const QRectF& area) {
    const QSizeF size = part.size().expandedTo({1, 1});
    const double scale = std::max(0.01, std::min(area.width() / size.width(), area.height() / size.height()));
    return {area.center() - part.center() * scale, scale};
}

QPolygonF MapFrame::at(std::span<const Point> points) const {
    QPolygonF polygon;
    for (const Point point : points) polygon << at(point);
    return polygon;
}

Point MapFrame::on_table(QPointF position) const {
    const QPointF measured = (position - origin) / scale;
    return {inches(measured.x()), inches(measured.y())};
}

MapColors screen_colors() {
    return theme().dark ? MapColors::night : MapColors::day;
}

MapPainter::MapPainter(QPainter& painter, const MapFrame& frame, const QRectF& sight, const MapStyle& style,
                       const PerSide<Livery>& liveries)
    : painter_(painter),
      frame_(frame),
      sight_(sight),
      style_(style),
      liveries_(style.colors == MapColors::black_and_white ? paper_liveries() : liveries) {
    painter_.setRenderHint(QPainter::Antialiasing);
}

void MapPainter::flag(QPointF foot, Side side) {
    const double height = std::max(std::min(style_.type_size * 1.3, frame_.scale * 3), 5.0);
    const QPointF top = foot - QPointF(0, height);
    painter_.setPen(QPen(ink(), 1.2));
    painter_.drawLine(foot, top);
    painter_.setPen(QPen(liveries_[side].color, 1.2));
    painter_.setBrush(liveries_[side].fill);
    painter_.drawPolygon(QPolygonF{top, top + QPointF(0.7, 0.28) * height, top + QPointF(0, 0.56) * height});
}

/// A general's, which is square and bears a star, to be told from the pennants of brigades and objectives.
void MapPainter::standard(QPointF foot, Side side) {
    const double height = std::max(std::min(style_.type_size * 1.9, frame_.scale * 4), 6.0);
    const QRectF cloth(foot - QPointF(0, height), QSizeF(0.66, 0.55) * height);
    Drawing drawing;
    drawing.line(foot, cloth.topLeft(), ink(), 1.4);
    drawing.box(cloth, liveries_[side].fill, liveries_[side].color, 0, 1.2);
    draw_star(drawing, cloth.center(), height * 0.45, liveries_[side].type);
    drawing.paint(painter_);
    taken_.push_back(cloth);
}

QColor MapPainter::side_ink(Side side) const {
    const QColor& own = liveries_[side].color;
    return style_.colors == MapColors::night ? blend(own, Qt::white, 0.45) : own;
}

QRectF MapPainter::clear_place(const QRectF& wanted) const {
    const auto in_sight = [this](QRectF place) {
        place.moveTo(std::max(sight_.left() + 2, std::min(place.x(), sight_.right() - place.width() - 2)),
                     std::max(sight_.top() + 2, std::min(place.y(), sight_.bottom() - place.height() - 2)));
        return place;
    };
    for (const double rows : {0.0, -0.5, 0.5, -1.0, 1.0, -1.5, 1.5, -2.0, 2.0, -3.0, 3.0}) {
        for (const double aside : {0.0, 0.8, -0.8}) {
            const QRectF place = in_sight(wanted.translated(aside * wanted.width(), rows * wanted.height()));
            if (std::ranges::none_of(taken_, [&](const QRectF& other) { return other.intersects(place); }))
                return place;
        }
    }
    return in_sight(wanted);
}

void MapPainter::tag(QPointF centre, const QString& text, const QColor& color) {
    constexpr double near = 40;
    const bool seen = sight_.adjusted(-near, -near, near, near).contains(centre);
    if (seen && !text.isEmpty() && style_.type_size > 0) tags_.push_back({centre, text, color});
}

void MapPainter::labels() {
    numbers();
    Drawing drawing;
    for (const auto& [centre, text, color] : std::exchange(tags_, {})) {
        const Type type{style_.type_size - 1, color, true, Qt::AlignHCenter};
        QRectF area(0, 0, type.width_of(text) + 10, type.line_height() + 2);
        area.moveCenter(centre);
        area = taken_.emplace_back(clear_place(area));
        drawing.box(area, QColor(255, 253, 247, 235), color, 4, 0.8);
        drawing.label(area, text, type);
    }
    drawing.paint(painter_);
}

void MapPainter::overlay(const Overlay& overlay) {
    if (overlay.points.empty()) return;
    const QColor color = side_ink(overlay.side);
    const QPolygonF points = frame_.at(overlay.points);
    QPointF label_at = points.back() - QPointF(0, style_.type_size * 2.6);
    switch (overlay.shape) {
    case Overlay::Shape::reach: {
        const double radius = frame_.span(overlay.radius);
        QPainterPath area;
        if (points.size() == 1) {
            area.addEllipse(points.front(), radius, radius);
        } else {
            area.addPolygon(points);
            area.closeSubpath();
            const QPen around(color, radius * 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
            if (radius > 0) area = QPainterPathStroker(around).createStroke(area).united(area);
        }
        painter_.setPen(QPen(color, 1.4, Qt::DashLine));
        painter_.setBrush(faded(color, 26));
        painter_.drawPath(area);
        label_at = {area.boundingRect().center().x(), area.boundingRect().top()};
        break;
    }
    case Overlay::Shape::route:
        painter_.setPen(QPen(color, 2, Qt::DotLine, Qt::RoundCap));
        painter_.drawPolyline(points);
        standard(points.back(), overlay.side);
        break;
    case Overlay::Shape::flag: flag(points.back() - QPointF(0, style_.type_size * 0.4), overlay.side); break;
    case Overlay::Shape::link:
        painter_.setPen(QPen(tone(0xc28b1c, 90), 3, Qt::SolidLine, Qt::RoundCap));
        painter_.drawPolyline(points);
        label_at = points.boundingRect().center();
        break;
    case Overlay::Shape::gate:
        arrow(overlay);
        // At whichever end is the further from the table's edge.
        label_at = std::ranges::min(points, {}, [this](QPointF end) { return QLineF(end, sight_.center()).length(); });
        break;
    default: arrow(overlay); label_at = points.back();
    }
    tag(label_at, shown(overlay.label), liveries_[overlay.side].color);
}

void MapPainter::overlays(std::span<const Overlay> all, Layer layer) {
    for (const Overlay& one : all) {
        if ((one.shape == Overlay::Shape::route) == (layer == Layer::over_counters)) overlay(one);
    }
}

std::vector<const UnitView*> MapPainter::in_sight(const BattleView& view) const {
    std::vector<const UnitView*> units = all_units(view);
    std::erase_if(units, [this](const UnitView* unit) {
        return !unit->pose || !sight_.intersects(outline_of(*unit, *unit->pose, frame_, style_).boundingRect());
    });
    return units;
}

void MapPainter::forces(const BattleView& view) {
    overlays(view.overlays, Layer::under_counters);
    const std::vector<const UnitView*> units = in_sight(view);
    for (const UnitView* unit : units) counter(*unit, *unit->pose);
    for (const UnitView* unit : units) markers(*unit, *unit->pose);
    overlays(view.overlays, Layer::over_counters);
}

void MapPainter::reach(const UnitView& unit, Pose pose) {
    const QColor own = liveries_[unit.side].color;
    const QColor color = side_ink(unit.side);
    if (unit.allowance > Length{}) {
        const double radius = frame_.span(unit.allowance);
        painter_.setPen(QPen(faded(ink(), 170), 1.2, Qt::DashLine));
        painter_.setBrush(QColor(255, 255, 255, style_.colors == MapColors::night ? 16 : 50));
        painter_.drawEllipse(frame_.at(pose.at), radius, radius);
        tag(frame_.at(advanced(pose.at, pose.facing.turned(90), unit.allowance)), "move " + shown(unit.allowance), own);
    }
    if (unit.range <= Length{}) return;
    // Range runs from the unit's edge, so the arc is swept from each front corner.
    const Footprint corners = footprint(pose, unit.size);
    const int arc = std::clamp(unit.arc, 0, 180);
    QPolygonF fan;
    if (arc < 180) fan << frame_.at(corners[1]) << frame_.at(corners[0]);
    for (int degrees = -arc; degrees <= arc; ++degrees) {
        fan << frame_.at(advanced(corners[degrees < 0 ? 0 : 1], pose.facing.turned(degrees), unit.range));
    }
    painter_.setPen(QPen(faded(color, 150), 1));
    painter_.setBrush(faded(color, 30));
    painter_.drawPolygon(fan);
    tag(frame_.at(advanced(pose.at, pose.facing, unit.range + unit.size.depth / 2)), "range " + shown(unit.range), own);
}

void MapPainter::tape(Point from, Point to, const QString& text) {
    const QLineF line(frame_.at(from), frame_.at(to));
    painter_.setPen(QPen(ink(), 1.5));
    painter_.setBrush(ink());
    painter_.drawLine(line);
    for (const QPointF end : {line.p1(), line.p2()}) painter_.drawEllipse(end, 2, 2);
    tag(line.center(), text.isEmpty() ? shown(distance(from, to)) : text, QColor(0x20242c));
}

void MapPainter::scale_bar(Size table) {
    const QPointF bottom_left = frame_.area_of(table).intersected(sight_).bottomLeft() + QPointF(12, -10);
    const bool metric = measure_in_force().metric;
    const double unit = frame_.scale / measure_in_force().of(inches(1));
    const std::array steps = metric ? std::array{500, 100, 50, 25, 10, 5, 2} : std::array{240, 48, 24, 12, 6, 3, 1};
    const int step = *std::find_if(steps.begin(), steps.end() - 1, [unit](int one) { return one * unit <= 110; });
    const QPointF end = bottom_left + QPointF(step * unit, 0);
    Drawing bar;
    bar.line(bottom_left, end, ink(), 2);
    bar.label(QRectF(bottom_left - QPointF(0, style_.type_size * 1.5), end),
              QString::number(step) + (metric ? " cm" : "″"), {style_.type_size - 1, ink(), false, Qt::AlignHCenter});
    bar.paint(painter_);
}

void paint_map(QPainter& painter, const QRectF& area, const BattleView& view, const MapStyle& style,
               const QRectF& part) {
    const QRectF room = style.inch_grid ? area.adjusted(26, 16, -12, -7) : area.adjusted(1, 1, -1, -1);
    const MapFrame frame = part.isEmpty() ? MapFrame::fit(view.table, room) : MapFrame::fit(part, room);
    const QRectF sight = part.isEmpty()
                             ? frame.area_of(view.table)
                             : QRectF(frame.origin + part.topLeft() * frame.scale, part.size() * frame.scale);
    painter.save();
    MapPainter map(painter, frame, sight, style, liveries_of(view));
    map.table(view.table, view.terrain);
    painter.setClipRect(area & sight.adjusted(-8, -8, 8, 8),
                        painter.hasClipping() ? Qt::IntersectClip : Qt::ReplaceClip);
    map.forces(view);
    map.place_names(view.table, view.terrain);
    map.labels();
    if (style.type_size > 0 && !style.inch_grid) map.scale_bar(view.table);
    painter.restore();
}

}  // namespace adjutant::ui
