#include "ui/map/campaign/campaign_map.h"

#include <QPainter>
#include <map>

#include "core/campaign/reports/wording.h"
#include "core/text/wording.h"
#include "ui/map/campaign/country_drawing.h"

namespace adjutant::ui {
namespace {

using campaign::ForceView;
using campaign::Square;

constexpr QRgb highlight = 0xd9961a;

/// An arrow, with a dot where each turn's march ends.
void draw_route(Drawing& drawing, const MapFrame& frame, const ForceView& force, const QColor& color, bool chosen) {
    if (force.route.empty()) return;
    QPolygonF line{frame.centre(force.at)};
    QPolygonF halts;
    for (const campaign::Path& march : force.route) {
        for (const Square square : march) line << frame.centre(square);
        halts << line.back();
    }
    halts.removeLast();
    // It stops short, so that no town or counter hides its head.
    const QLineF last_step(line[line.size() - 2], line.back());
    line.back() = last_step.pointAt(1 - frame.cell * (force.orders.leaves ? 0.52 : 0.3) / last_step.length());
    const QRectF bounds = line.boundingRect().adjusted(-4, -4, 4, 4);
    const double pen = frame.cell * (chosen ? 0.06 : 0.04);
    drawing.painting(bounds, [=](QPainter& painter, const QRectF& area) {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(area.topLeft() - bounds.topLeft());
        const QLineF last(line.back(), line[line.size() - 2]);
        const auto barb = [&](double turn) {
            return QLineF::fromPolar(pen * 4.5, last.angle() + turn).p2() + last.p1();
        };
        for (const auto& [ink, width] : {std::pair(QColor(Qt::white), pen + 2), std::pair(color, pen)}) {
            painter.setPen(QPen(ink, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            painter.setBrush(ink);
            painter.drawPolyline(line);
            painter.drawPolygon(QPolygonF({last.p1(), barb(25), barb(-25)}));
            for (const QPointF halt : halts) painter.drawEllipse(halt, pen, pen);
        }
        painter.restore();
    });
}

/// The force's number, and its stands beneath. An old sighting is faded and asks a question.
void draw_counter(Drawing& drawing, const QRectF& area, Livery livery, const ForceView& force, bool stale) {
    if (stale) {
        for (QColor* color : {&livery.color, &livery.fill}) *color = blend(*color, QColor(0xefe6c8), 0.45);
    }
    const double split = area.height() * 0.6;
    drawing.box(area.translated(1, 1.5), QColor(0, 0, 0, stale ? 25 : 70), {}, 4);
    drawing.box(area, livery.fill, livery.color, 4, 1.6);
    drawing.label({area.topLeft(), QSizeF(area.width(), split + 1)}, QString::number(force.number) + (stale ? "?" : ""),
                  {area.height() * 0.48, livery.type, true, Qt::AlignHCenter});
    const QRectF foot = area.adjusted(2, split, -2, -2);
    drawing.box(foot, Qt::white, {}, 2);
    drawing.label(foot, QString::number(force.stands), {area.height() * 0.31, 0x222222, true, Qt::AlignHCenter});
}

void draw_swords(Drawing& drawing, const QRectF& area) {
    drawing.box(area, QColor(0x2b2b2b), Qt::white, area.width() / 2, 1);
    const double inset = area.width() * 0.27;
    const QRectF blades = area.adjusted(inset, inset, -inset, -inset);
    drawing.line(blades.topLeft(), blades.bottomRight(), QColor(0xffd77a), 1.8);
    drawing.line(blades.topRight(), blades.bottomLeft(), QColor(0xffd77a), 1.8);
}

void draw_places(Drawing& drawing, const Situation& situation, const MapFrame& frame) {
    const campaign::Country& country = situation.theatre.country;
    for (std::size_t i = 0; const campaign::Site& town : country.towns) {
        draw_town(drawing, frame.area(town.at), situation.livery(situation.view.towns[i++]).color);
        draw_place_name(drawing, frame.area(town.at), qs(town.name));
    }
    for (std::size_t i = 0; const campaign::Site& depot : country.depots) {
        const bool in_town = site_at(country.towns, depot.at).has_value();
        draw_depot(drawing, frame.area(depot.at), situation.view.burnt[i++], in_town);
        if (!in_town) draw_place_name(drawing, frame.area(depot.at), qs(depot.name));
    }
}

/// Makes each square a target, and marks those that the chosen force can reach in this turn.
void add_squares(Drawing& drawing, const Situation& situation, const MapFrame& frame, const Pointing& pointing,
                 std::optional<Square> from) {
    const campaign::Country& country = situation.theatre.country;
    for (int n = 0; n < country.width * country.height; ++n) {
        const Square square{n % country.width, n / country.width};
        Spot spot{frame.area(square), qs(name_of(square)), {}, qs(capitalized(country.place(square)))};
        if (const std::optional<int> turns = from ? country.turns_between(*from, square) : std::nullopt) {
            if (turns == 1) drawing.box(spot.area.adjusted(2, 2, -2, -2), QColor(255, 205, 80, 52), highlight, 5, 0.9);
            spot.tip += turns == 0 ? ": hold here" : ": " + qs(counted(*turns, "turn")) + " away";
        }
        if (pointing.on_square) spot.click = [square, on_square = pointing.on_square] { on_square(square); };
        drawing.spot(std::move(spot));
    }
    for (const campaign::Meeting& meeting : situation.view.meetings) {
        if (meeting.open()) drawing.box(frame.area(meeting.at), QColor(200, 50, 30, 60), QColor(0xb5402f), 5, 1.2);
    }
    if (pointing.cursor) drawing.box(frame.area(*pointing.cursor), {}, QColor(0x2b2b2b), 5, 3);
}

/// From the north-west, so that the town or depot beneath still shows. A crowd is drawn smaller, in two rows.
QRectF counter_area(const QRectF& square, int place, int count) {
    const int columns = count <= 3 ? count : (count + 1) / 2;
    const double scale = std::min(count <= 3 ? 1.0 : 0.72, 2.2 / columns);
    const QSizeF pitch = QSizeF(0.47, 0.57) * square.width() * scale;
    const int row = place / columns;
    const QPointF corner = square.topLeft() + QPointF(count == 3 ? 0 : 3, 3);
    return {corner + QPointF(place % columns * pitch.width(), row * pitch.height()), pitch - QSizeF(2, 2)};
}

void draw_forces(Drawing& drawing, const Situation& situation, const MapFrame& frame, const Pointing& pointing) {
    std::map<Square, std::vector<std::pair<Side, const ForceView*>>> stacks;
    for (const Side side : both_sides) {
        for (const ForceView& force : situation.view.sides[side].forces) {
            if (force.on_map()) stacks[force.at].emplace_back(side, &force);
        }
    }
    for (const auto& [square, stack] : stacks) {
        for (int place = 0; const auto& [side, force] : stack) {
            const QRectF area = counter_area(frame.area(square), place++, count_of(stack));
            if (force->id == pointing.chosen) drawing.box(area.adjusted(-4, -4, 4, 4), QColor(0xffcd50), highlight, 7);
            draw_counter(drawing, area, situation.livery(side), *force,
                         force->seen_in && *force->seen_in < situation.view.dispatch_turn());
            // A click on an enemy is an order to march on him.
            std::function<void()> click;
            if (pointing.on_force || pointing.on_square) {
                click = [pointing, id = force->id, to = force->at, enemy = force->seen_in.has_value()] {
                    enemy || !pointing.on_force ? pointing.on_square(to) : pointing.on_force(id);
                };
            }
            drawing.spot(
                {area, qs(force->name), click, qs(force->name + '\n' + doing_text(situation.theatre, *force))});
        }
    }
}

/// Those of the latest turn.
void draw_meetings(Drawing& drawing, const Situation& situation, const MapFrame& frame) {
    for (const campaign::Meeting& meeting : situation.view.meetings) {
        if (meeting.turn != situation.view.dispatch_turn()) continue;
        // Between the counters above and the place's name below.
        const QPointF corner = frame.area(meeting.at).topLeft() + QPointF(2, frame.cell * 0.56);
        draw_swords(drawing, {corner, QSizeF(frame.cell, frame.cell) / 4});
    }
}

void add_open_meetings(Drawing& drawing, const Situation& situation, const MapFrame& frame, const Pointing& pointing) {
    for (const campaign::MeetingId id : campaign::ids_of(situation.view.meetings)) {
        const campaign::Meeting& meeting = situation.view.meetings[id];
        if (!meeting.open()) continue;
        const QString name = "The battle at " + qs(situation.theatre.country.place(meeting.at));
        drawing.spot({frame.area(meeting.at), name, [id, turn_to = pointing.on_meeting] { turn_to(id); }, name});
    }
}

}  // namespace

Drawing campaign_map(const Situation& situation, QSizeF room, const Theme& colors, const Pointing& pointing) {
    const MapFrame frame = frame_for(situation.theatre.country, room);
    Drawing drawing(room.width());
    draw_country(drawing, situation.theatre.country, frame, colors.muted);
    std::optional<Square> from;
    for (const Side side : both_sides) {
        for (const ForceView& force : situation.view.sides[side].forces) {
            if (force.id == pointing.chosen) from = force.at;
            draw_route(drawing, frame, force, situation.livery(side).color, force.id == pointing.chosen);
        }
    }
    add_squares(drawing, situation, frame, pointing, from);
    draw_places(drawing, situation, frame);
    draw_meetings(drawing, situation, frame);
    draw_forces(drawing, situation, frame, pointing);
    if (pointing.on_meeting) add_open_meetings(drawing, situation, frame, pointing);
    return drawing;
}

Drawing map_key(const Situation& situation, double width, const Theme& colors) {
    constexpr double row = 26;
    Drawing drawing = caption_drawing("Key", width, colors);
    int count = 0;
    const double top = drawing.height() + 4;
    const auto next = [&](const QString& meaning) {
        const int line = count / 2;
        const QRectF icon(count++ % 2 * width / 2, top + line * row, row, row);
        drawing.label({icon.right() + 4, icon.top(), width / 2 - row - 6, row}, meaning, {12, colors.muted});
        return icon.adjusted(-7, -7, 7, 7);
    };
    for (const Side side : both_sides)
        draw_town(drawing, next(situation.name(side) + " town"), situation.livery(side).color);
    draw_depot(drawing, next("Depot"), false, false);
    draw_depot(drawing, next("Burnt depot"), true, false);
    draw_swords(drawing, next("Battle").adjusted(11, 11, -11, -11));
    draw_counter(drawing, next("Force, stands").adjusted(10, 8, -10, -8), situation.livery(Side::first),
                 {.number = 1, .stands = 18}, false);
    return drawing;
}

}  // namespace adjutant::ui
