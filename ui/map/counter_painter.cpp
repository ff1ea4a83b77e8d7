// The units on a map: their counters, numbers and markers.

#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "ui/map/map_painter.h"

namespace adjutant::ui {
namespace {

/// Turns a counter's own coordinates, in which it faces up, into the painter's.
QTransform placement(Pose pose, const MapFrame& frame) {
    const QPointF centre = frame.at(pose.at);
    return QTransform::fromTranslate(centre.x(), centre.y()).rotate(pose.facing.degrees());
}

/// Small counters are grown to bear a number, but never so far that a big battle becomes one heap.
double number_size(const MapFrame& frame, const MapStyle& style) {
    if (style.type_size <= 0) return 0;
    return std::min({frame.scale * 2.4, std::max(style.type_size, frame.scale * 0.6), style.type_size * 2});
}

QRectF body_of(const UnitView& unit, const MapFrame& frame, const MapStyle& style) {
    const double type = number_size(frame, style);
    const double digits = (unit.number.value < 100    ? 2
                           : unit.number.value < 1000 ? 2.8
                                                      : 3.8) +
                          (unit.stale && !style.keyed ? 0.8 : 0);
    const double depth = frame.span(unit.size.depth);
    const double width = std::max(frame.span(unit.size.width), type * (0.6 * digits + 0.45));
    return {-width / 2, -depth / 2, width, std::max({depth, type * 1.2, 2.5})};
}

/// Small rectangles, filed by the square that holds their middle, so that a big battle's are not all tried.
class Places {
public:
    explicit Places(double square) : square_(square) {}

    void add(const QRectF& area) { squares_[square_of(area.center())].push_back(area); }

    int count_on(const QRectF& area) const {
        const auto [x, y] = square_of(area.center());
        int count = 0;
        for (int around = 0; around < 9; ++around) {
            const auto near = squares_.find({x + around % 3 - 1, y + around / 3 - 1});
            if (near == squares_.end()) continue;
            for (const QRectF& other : near->second) count += other.intersects(area) ? 1 : 0;
        }
        return count;
    }

    QRectF nearest_free(const QRectF& wanted) const {
        constexpr int ways = 12;
        constexpr int rings = 24;
        for (int step = ways - 1; step < ways * rings; ++step) {
            const int ring = step / ways;
            const double angle = 2 * std::numbers::pi * step / ways;
            const QRectF place =
                wanted.translated(QPointF(std::sin(angle), std::cos(angle)) * ring * wanted.height() / 4);
            if (count_on(place) == 0) return place;
        }
        return wanted;
    }

private:
    std::pair<int, int> square_of(QPointF point) const {
        return {static_cast<int>(std::floor(point.x() / square_)), static_cast<int>(std::floor(point.y() / square_))};
    }

    double square_;
    std::map<std::pair<int, int>, std::vector<QRectF>> squares_;
};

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

QPolygonF MapPainter::outline_of(const UnitView& unit, Pose pose, const MapFrame& frame, const MapStyle& style) {
    return placement(pose, frame).map(QPolygonF(body_of(unit, frame, style)));
}

void MapPainter::halo(const UnitView& unit, Pose pose, Emphasis emphasis) {
    const bool lit = emphasis == Emphasis::lit;
    if (!lit && emphasis != Emphasis::candidate) return;
    painter_.save();
    painter_.setTransform(placement(pose, frame_), true);
    painter_.setBrush(QColor(255, 236, 160, lit ? 210 : 190));
    painter_.setPen(QPen(theme().accent, lit ? 2.2 : 0.7));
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
    taken_.push_back(place.mapRect(body));
    painter_.save();
    if (unit.hidden || unit.stale || emphasis == Emphasis::ghost) painter_.setOpacity(0.62);
    painter_.save();
    painter_.setTransform(place, true);
    const bool pale_edge = style_.colors == MapColors::night && livery.fill == livery.color;
    const QColor edge = pale_edge ? blend(livery.color, Qt::white, 0.5) : livery.color.darker(115);
    painter_.setBrush(livery.fill);
    painter_.setPen(QPen(edge, pen, unit.hidden ? Qt::DotLine : Qt::SolidLine));
    painter_.drawRoundedRect(body, corner, corner);
    draw_symbol(painter_, unit, body, livery, style_.colors == MapColors::night ? ink() : tone(0x1d2129, 0));
    painter_.restore();

    painter_.restore();
    const double size = number_size(frame_, style_);
    if (size <= 0 || frame_.scale < least_scale_for_numbers || emphasis == Emphasis::ghost) return;
    const int lean = (pose.facing.degrees() + 90) % 180 - 90;
    // The editor lights a counter by painting it again.
    if (emphasis == Emphasis::lit)
        std::erase_if(numbers_, [&](const Number& other) { return other.centre == place.map(body.center()); });
    numbers_.push_back({place.map(body.center()),
                        QString::number(unit.number.value) + (unit.stale && !style_.keyed ? "?" : ""), unit.side,
                        place.mapRect(body), std::abs(lean) < 12 || body.height() >= size * 1.55});
}

/// Over every counter, and upright, since on its side 18 would pass for 81. One that would lie on another steps aside.
void MapPainter::numbers() {
    const double size = number_size(frame_, style_);
    Places counters(size * 4);
    for (const Number& number : numbers_) counters.add(number.counter);
    Places taken(size * 4);
    Drawing leaders;
    Drawing plates;
    for (const Number& number : std::exchange(numbers_, {})) {
        const Livery& livery = liveries_[number.side];
        const Type type{size, livery.type, true, Qt::AlignHCenter};
        QRectF wanted(0, 0, type.width_of(number.text) + size * 0.24, size * 1.04);
        wanted.moveCenter(number.centre);
        const QRectF place = number_places_.emplace_back(taken.nearest_free(wanted));
        taken.add(place);
        if (place != wanted) leaders.line(number.centre, place.center(), livery.color, 1.2);
        if (place != wanted || !number.held || counters.count_on(place) > 1)
            plates.box(place, livery.fill, livery.color.darker(115), 2, 0.7);
        plates.label(place.adjusted(-size, 0, size, 0), number.text, type);
    }
    leaders.paint(painter_);
    plates.paint(painter_);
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
    Drawing badge;
    badge.box(disc, plain ? Qt::white : QColor(0xe0a92e), plain ? Qt::black : Qt::white, radius);
    badge.label(disc, QString::number(unit.markers), {radius * 1.5, Qt::black, true, Qt::AlignHCenter});
    badge.paint(painter_);
}

}  // namespace adjutant::ui
