#include "core/model/fall_back.h"

#include <algorithm>

#include "core/model/nearby.h"
#include "core/model/obstacles.h"
#include "core/model/placement.h"

namespace adjutant {
namespace {

constexpr Length stops_short_by = inches(1);
/// A unit that cannot go even this far is blocked.
constexpr Length least_retreat = inches(2);
constexpr Length furthest_overrun = inches(8);
/// A unit with no more than this behind it starts at the edge.
constexpr Length at_the_edge = slack * 2;

/// How far it can go before an enemy in its way stops it, up to `most`.
Length open_run(const Battle& battle, const Unit& unit, Facing way, Length most) {
    const Point from = unit.pose.at;
    const Box lane = box_round(from, advanced(from, way, most + stops_short_by)).grown(radius_of(battle, unit));
    const Footprint shape = shape_of(battle, unit);
    each_unit_near(battle, enemy_of(unit.side), lane, [&](const Unit& enemy) {
        if (const auto run = run_to_meet(shape, way, inner_shape_of(battle, enemy)))
            most = std::min(most, *run - leeway - stops_short_by);
    });
    return most;
}

/// How far it can go before any part of it is off the table, up to `most`.
Length run_to_edge(const Battle& battle, const Unit& unit, Facing way, Length most) {
    const Box start = box_round(shape_of(battle, unit));
    const Point whole = advanced({}, way, most);
    const auto share = [&](Length room, Length wanted) {
        if (wanted <= std::max(room, Length{})) return most;
        return Length{
            static_cast<int>(std::int64_t{most.hundredths} * std::max(room.hundredths, 0) / wanted.hundredths)};
    };
    return std::min({share(start.north_west.x, -whole.x), share(battle.table.width - start.south_east.x, whole.x),
                     share(start.north_west.y, -whole.y), share(battle.table.depth - start.south_east.y, whole.y)});
}

/// Whether the unit would stand on another at `pose`, and not merely beside it.
bool lands_on_another(const Battle& battle, const Unit& unit, Pose pose) {
    if (!crowds(battle, unit, pose)) return false;
    Unit there = unit;
    there.pose = pose;
    return stands_on_another(battle, there);
}

/// The free place on this heading that is nearest to the full distance, and no further than `open`. Only the heading
/// that it `chose` may be cut to less than the least retreat, by a bank or the edge.
std::optional<Pose> halting_place(const Battle& battle, const Unit& unit, Facing way, Retreat retreat, Length open,
                                  bool chose) {
    const auto after = [&](Length run) { return Pose{advanced(unit.pose.at, way, run), unit.pose.facing}; };
    const auto is_wet = [&](Pose pose) {
        return river_bars(battle, unit.pose.at, pose.at) || in_the_water(battle, pose, size_of(battle, unit));
    };
    const auto is_free = [&](Pose pose) {
        return on_the_table(battle, pose.at) && !is_wet(pose) && !lands_on_another(battle, unit, pose) &&
               enemy_near(battle, unit, pose, std::min(slack * 2, retreat.length)) == nullptr &&
               !full_town_at(battle, unit, pose.at, retreat.town_room);
    };
    const Length least = std::min(least_retreat, retreat.length);
    Length wanted = std::min(retreat.length, open);
    if (wanted < least) return std::nullopt;

    const Length to_edge = run_to_edge(battle, unit, way, open);
    const bool may_leave = !retreat.stays_on_table && (!battle.stops_at_edge || to_edge <= at_the_edge);
    if (may_leave && !on_the_table(battle, after(wanted).at) && !river_bars(battle, unit.pose.at, after(wanted).at))
        return after(wanted);
    if (!may_leave) open = to_edge;
    wanted = std::min(wanted, open);
    while (wanted > Length{} && is_wet(after(wanted))) wanted = std::max(Length{}, wanted - slack);
    if (wanted < least && !chose) return std::nullopt;
    if (is_free(after(wanted))) return after(wanted);
    for (Length off = inches(1); off <= furthest_overrun; off = off + inches(1)) {
        for (const Length run : {wanted + off, wanted - off}) {
            if (run >= least && run <= open && !crowds(battle, unit, after(run)) && is_free(after(run)))
                return after(run);
        }
    }
    return std::nullopt;
}

}  // namespace

Facing way_back(const Battle& battle, const Unit& unit, const Unit* enemy) {
    if (enemy == nullptr || !enemy->placed) enemy = nearest_enemy(battle, unit.side, unit.pose.at);
    if (enemy == nullptr || enemy->pose.at == unit.pose.at) return unit.pose.facing.turned(180);
    // Two lines that touch part square to each other, however far apart their centres are.
    if (closer_than(battle, unit, *enemy, slack) && aspect_of(battle, unit, *enemy) == Aspect::front)
        return unit.pose.facing.turned(180);
    return bearing(enemy->pose.at, unit.pose.at);
}

Pose fall_back_pose(const Battle& battle, const Unit& unit, Facing way, Retreat retreat) {
    constexpr int degrees_a_try = 15;
    const Length most = retreat.length + furthest_overrun;
    // One that is hemmed in on every side cuts its way out.
    for (const bool cuts_out : {false, true}) {
        for (int turn = 0; turn <= 180; turn = turn > 0 ? -turn : degrees_a_try - turn) {
            const Facing heading = way.turned(turn);
            const Length open = cuts_out ? most : open_run(battle, unit, heading, most);
            if (const auto pose = halting_place(battle, unit, heading, retreat, open, turn == 0)) return *pose;
        }
    }
    return nearest_free_pose(battle, unit, {advanced(unit.pose.at, way, retreat.length), unit.pose.facing});
}

}  // namespace adjutant
