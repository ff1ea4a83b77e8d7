#include "ui/map/map_painter.h"

#include <QPainter>
#include <QPainterPath>
#include <algorithm>

#include "core/model/geometry.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

QColor faded(QColor color, int alpha) {
    color.setAlpha(alpha);
    return color;
}

/// Turns a counter's own coordinates, in which it faces up, into the painter's.
QTransform placement(Pose pose, const MapFrame& frame) {
    const QPointF centre = frame.at(pose.at);
    return QTransform::fromTranslate(centre.x(), centre.y()).rotate(pose.facing.degrees());
}

/// Small counters are grown to bear a number, but never so far that a big battle becomes one heap.
double number_size(const MapFrame& frame, const MapStyle& style) {
    if (style.type_size <= 0) return 0;
    return std::min({frame.scale * 1.8, std::max(style.type_size, frame.scale * 0.6), style.type_size * 2});
}

QRectF body_of(const UnitView& unit, const MapFrame& frame, const MapStyle& style) {
    const double type = number_size(frame, style);
    const double digits = unit.number.value < 100 ? 2 : unit.number.value < 1000 ? 2.8 : 3.8;
    const double depth = frame.span(unit.size.depth);
    const double width = std::max(frame.span(unit.size.width), type * (0.6 * digits + 0.45));
    return {-width / 2, -depth / 2, width, std::max({depth, type * 1.2, 2.5})};
}

void draw_symbol(QPainter& painter, const UnitView& unit, const QRectF& body, const Livery& livery, const QColor& ink) {
    const double nose = std::clamp(body.height() * 0.3, 1.5, 8.0);
    const QColor soft = blend(livery.fill, livery.type, 0.42);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(soft, std::max(1.0, nose * 0.3)));
    if (unit.symbol == Symbol::horse) {
        // Two corners of the usual diagonal, which would cross the number if it were drawn whole.
        const double cut = std::min(body.height() * 0.55, body.width() * 0.3);
        for (const double hand : {-1.0, 1.0}) {
            const QPointF corner = hand > 0 ? body.topRight() : body.bottomLeft();
            QPainterPath wedge;
            wedge.addPolygon(QPolygonF{corner, corner - QPointF(hand * cut, 0), corner + QPointF(0, hand * cut)});
            painter.fillPath(wedge, blend(livery.fill, livery.type, 0.7));
        }
    }
    if (unit.formation == Formation::square) painter.drawRect(body.adjusted(2.5, 2.5, -2.5, -2.5));

    painter.setPen(Qt::NoPen);
    painter.setBrush(ink);
    const bool barrel = unit.symbol == Symbol::gun || unit.symbol == Symbol::tank;
    if (barrel && unit.formation != Formation::limbered) {
        painter.drawRect(QRectF(-nose * 0.3, body.top() - nose * 1.5, nose * 0.6, nose * 1.5));
    } else {
        painter.drawPolygon(QPolygonF{{-nose, body.top()}, {0, body.top() - nose}, {nose, body.top()}});
    }
    for (const double hand : {-1.0, 1.0}) {
        if (unit.symbol == Symbol::light_foot) {
            painter.drawEllipse(QPointF(hand * body.width() * 0.36, body.top() - nose * 0.7), nose * 0.4, nose * 0.4);
        } else if (unit.symbol == Symbol::gun) {
            painter.drawRect(QRectF(hand * (body.width() / 2 + nose * 0.35) - nose * 0.25, body.top() + nose * 0.4,
                                    nose * 0.5, body.height() - nose * 0.8));
        }
    }
}

}  // namespace

MapFrame MapFrame::fit(Size table, const QRectF& area) {
    const QSizeF size(std::max(table.width.in_inches(), 1.0), std::max(table.depth.in_inches(), 1.0));
    const double scale = std::max(0.01, std::min(area.width() / size.width(), area.height() / size.height()));
    return {area.center() - QPointF(size.width(), size.height()) * scale / 2, scale};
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

MapPainter::MapPainter(QPainter& painter, const MapFrame& frame, const MapStyle& style, const PerSide<Livery>& liveries)
    : painter_(painter),
      frame_(frame),
      style_(style),
      liveries_(style.colors == MapColors::black_and_white ? paper_liveries() : liveries) {
    painter_.setRenderHint(QPainter::Antialiasing);
}

QPolygonF MapPainter::outline_of(const UnitView& unit, Pose pose, const MapFrame& frame, const MapStyle& style) {
    return placement(pose, frame).map(QPolygonF(body_of(unit, frame, style)));
}

void MapPainter::halo(const UnitView& unit, Pose pose, Emphasis emphasis) {
    const bool lit = emphasis == Emphasis::lit;
    if (!lit && emphasis != Emphasis::candidate) return;
    painter_.save();
    painter_.setTransform(placement(pose, frame_), true);
    painter_.setBrush(QColor(255, 236, 160, lit ? 210 : 150));
    painter_.setPen(lit ? QPen(theme().accent, 2.2) : QPen(Qt::NoPen));
    painter_.drawRoundedRect(body_of(unit, frame_, style_).adjusted(-3.5, -4.5, 3.5, 3.5), 4, 4);
    painter_.restore();
}

void MapPainter::counter(const UnitView& unit, Pose pose, Emphasis emphasis) {
    halo(unit, pose, emphasis);
    const Livery& livery = liveries_[unit.side];
    const QRectF body = body_of(unit, frame_, style_);
    const QTransform place = placement(pose, frame_);
    const double corner = body.height() * (unit.symbol == Symbol::tank ? 0.48 : 0.1);
    const double pen = std::clamp(body.height() * 0.11, 0.6, 2.5);
    painter_.save();
    if (unit.hidden || emphasis == Emphasis::ghost) painter_.setOpacity(0.62);
    painter_.save();
    painter_.setTransform(place, true);
    const bool pale_edge = style_.colors == MapColors::night && livery.fill == livery.color;
    const QColor edge = pale_edge ? blend(livery.color, Qt::white, 0.5) : livery.color.darker(115);
    painter_.setBrush(livery.fill);
    painter_.setPen(QPen(edge, pen, unit.hidden ? Qt::DotLine : Qt::SolidLine));
    painter_.drawRoundedRect(body, corner, corner);
    draw_symbol(painter_, unit, body, livery, style_.colors == MapColors::night ? ink() : tone(0x1d2129, 0));
    painter_.restore();

    constexpr double least_legible = 5.5;
    if (const double size = number_size(frame_, style_); size >= least_legible) {
        // The number leans a little with a thin counter. On its side 18 would pass for 81, so there it gets a plate.
        const int lean = (pose.facing.degrees() + 90) % 180 - 90;
        const bool held = std::abs(lean) < 12 || body.height() >= size * 1.55;
        const Type type{size, livery.type, true, Qt::AlignHCenter};
        const QString text = QString::number(unit.number.value);
        painter_.translate(place.map(body.center()));
        Figure number;
        if (!held && std::abs(lean) <= 45) {
            painter_.rotate(lean);
        } else if (!held) {
            const QSizeF plate(type.width_of(text) + size * 0.3, size * 1.1);
            number.box({QPointF(-plate.width(), -plate.height()) / 2, plate}, livery.fill, edge, 2, pen * 0.6);
        }
        number.label({-50, -10, 100, 20}, text, type);
        number.paint(painter_);
    }
    painter_.restore();
}

void MapPainter::markers(const UnitView& unit, Pose pose) {
    const double radius = number_size(frame_, style_) * 0.56;
    if (unit.markers == 0 || radius <= 0) return;
    // Behind the unit, where it covers neither its neighbour in line nor an enemy in contact.
    const QRectF body = body_of(unit, frame_, style_);
    const QPointF centre =
        placement(pose, frame_).map(QPointF(body.right() - radius * 0.5, body.bottom() + radius * 0.65));
    const bool plain = style_.colors == MapColors::black_and_white;
    const QRectF disc(centre - QPointF(radius, radius), QSizeF(radius, radius) * 2);
    Figure badge;
    badge.box(disc, plain ? Qt::white : QColor(0xe0a92e), plain ? Qt::black : Qt::white, radius);
    badge.label(disc, QString::number(unit.markers), {radius * 1.5, Qt::black, true, Qt::AlignHCenter});
    badge.paint(painter_);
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

QRectF MapPainter::clear_place(const QRectF& wanted) const {
    if (!crowd_) return wanted;
    std::vector<QRectF> taken = labels_;
    for (const UnitView* unit : all_units(*crowd_)) {
        if (unit->pose) taken.push_back(outline_of(*unit, *unit->pose, frame_, style_).boundingRect());
    }
    for (const double rows : {0.0, -0.5, 0.5, -1.0, 1.0, -1.5, 1.5, -2.0, 2.0, -3.0, 3.0}) {
        const QRectF place = wanted.translated(0, rows * wanted.height());
        if (std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(place); })) return place;
    }
    return wanted;
}

void MapPainter::tag(QPointF centre, const QString& text, const QColor& color) {
    if (text.isEmpty() || style_.type_size <= 0) return;
    const Type type{style_.type_size - 1, color, true, Qt::AlignHCenter};
    QRectF area(0, 0, type.width_of(text) + 10, type.line_height() + 2);
    area.moveCenter(centre);
    area = labels_.emplace_back(clear_place(area));
    Figure figure;
    figure.box(area, QColor(255, 253, 247, 235), color, 4, 0.8);
    figure.label(area, text, type);
    figure.paint(painter_);
}

void MapPainter::overlay(const Overlay& overlay) {
    if (overlay.points.empty()) return;
    const QColor& own = liveries_[overlay.side].color;
    const QColor color = style_.colors == MapColors::night ? blend(own, Qt::white, 0.45) : own;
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
        [[fallthrough]];
    case Overlay::Shape::flag: flag(points.back() - QPointF(0, style_.type_size * 0.4), overlay.side); break;
    case Overlay::Shape::link:
        painter_.setPen(QPen(tone(0xc28b1c, 90), 3, Qt::SolidLine, Qt::RoundCap));
        painter_.drawPolyline(points);
        label_at = points.boundingRect().center();
        break;
    }
    tag(label_at, shown(overlay.label), own);
}

void MapPainter::overlays(std::span<const Overlay> all, Layer layer) {
    for (const Overlay& one : all) {
        if ((one.shape == Overlay::Shape::route) == (layer == Layer::over_counters)) overlay(one);
    }
}

void MapPainter::forces(const BattleView& view) {
    keep_clear_of(view);
    overlays(view.overlays, Layer::under_counters);
    const std::vector<const UnitView*> units = all_units(view);
    for (const UnitView* unit : units) {
        if (unit->pose) counter(*unit, *unit->pose);
    }
    for (const UnitView* unit : units) {
        if (unit->pose) markers(*unit, *unit->pose);
    }
    overlays(view.overlays, Layer::over_counters);
}

void MapPainter::reach(const UnitView& unit, Pose pose) {
    const QColor own = liveries_[unit.side].color;
    const QColor color = style_.colors == MapColors::night ? blend(own, Qt::white, 0.5) : own;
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
    const QPointF beside = line.length() > 110 ? line.center() : line.pointAt(0.5) + QPointF(0, -26);
    tag(beside, text.isEmpty() ? shown(distance(from, to)) : text, QColor(0x20242c));
}

void MapPainter::scale_bar(QPointF bottom_left) {
    const bool metric = look().measure == Measure::centimetres;
    const double unit = metric ? frame_.scale / 2.54 : frame_.scale;
    const std::array steps = metric ? std::array{500, 100, 50, 25, 10, 5, 2} : std::array{240, 48, 24, 12, 6, 3, 1};
    const int step = *std::find_if(steps.begin(), steps.end() - 1, [unit](int one) { return one * unit <= 110; });
    const QPointF end = bottom_left + QPointF(step * unit, 0);
    Figure bar;
    bar.line(bottom_left, end, ink(), 2);
    bar.label(QRectF(bottom_left - QPointF(0, style_.type_size * 1.5), end),
              QString::number(step) + (metric ? " cm" : "″"), {style_.type_size - 1, ink(), false, Qt::AlignHCenter});
    bar.paint(painter_);
}

void paint_map(QPainter& painter, const QRectF& area, const BattleView& view, const MapStyle& style) {
    const QRectF room = style.inch_grid ? area.adjusted(26, 16, -12, -7) : area.adjusted(1, 1, -1, -1);
    const MapFrame frame = MapFrame::fit(view.table, room);
    painter.save();
    MapPainter map(painter, frame, style, liveries_of(view));
    map.table(view.table, view.terrain);
    painter.setClipRect(area, painter.hasClipping() ? Qt::IntersectClip : Qt::ReplaceClip);
    map.forces(view);
    if (style.type_size > 0 && !style.inch_grid)
        map.scale_bar(frame.area_of(view.table).bottomLeft() + QPointF(12, -10));
    painter.restore();
}

}  // namespace adjutant::ui
