#include "core/rules/common/refusals.h"

#include <algorithm>

#include "core/model/nearby.h"
#include "core/model/obstacles.h"
#include "core/model/placement.h"

namespace adjutant {

Ruling must_be_on_table(const Unit& unit) {
    if (unit.on_table()) return std::nullopt;
    return Refusal{{"{} is not on the table. The game master can correct that.", unit.id}, true};
}

Ruling must_belong_to(const Unit& unit, Side side) {
    if (unit.side == side) return std::nullopt;
    return Refusal{{"{} is on the other side ({}), and this order is for {}.", unit.id, unit.side, The{side}}};
}

Ruling must_not_have(const Unit& unit, Counter<Unit> counter, const char* done) {
    if (unit[counter] == 0) return std::nullopt;
    return Refusal{{"{} has {}.", unit.id, std::string_view(done)}};
}

Ruling must_be_in_reserve(const Battle& battle, const Unit& unit) {
    if (unit.presence != Presence::reserve) return Refusal{{"{} is not in reserve.", unit.id}, true};
    if (const auto bound = due_in(battle, unit))
        return Refusal{
            {bound == by_event ? "{} waits for an event to bring it on." : "{} does not come on before bound {}.",
             unit.id, *bound}};
    return must_belong_to(unit, battle.active);
}

Length cost_of_move(const Battle& battle, const Unit& unit, Point to, Ground slow) {
    const Length run = distance(unit.pose.at, to);
    if (keeps_to_road(battle, unit.pose.at, to)) return run * 100 / (100 + battle.road_bonus);
    return run > slack && passes_through(battle, unit.pose.at, to, slow) ? run * 2 : run;
}

Ruling must_reach(const Battle& battle, const Unit& unit, Point to, Ground slow, Length allowance) {
    const Length cost = cost_of_move(battle, unit, to, slow);
    if (cost <= allowance + slack) return std::nullopt;
    const Length run = distance(unit.pose.at, to);
    return Refusal{
        {cost > run ? "That is {} through slow ground, where {} may move {}." : "That is {}, and {} may move {}.", run,
         unit.id,
         cost > run   ? allowance / 2
         : cost < run ? with_road_bonus(battle, allowance)
                      : allowance}};
}

Ruling must_keep_off(const Battle& battle, const Unit& unit, Pose to, Length keep_off) {
    const Unit* enemy = enemy_near(battle, unit, to, keep_off - slack);
    // A unit that is too near already may turn, or draw away.
    if (enemy == nullptr || remoteness(to.at, enemy->pose.at) >= remoteness(unit.pose.at, enemy->pose.at))
        return std::nullopt;
    return Refusal{{"{} must stop {} short of {}.", unit.id, keep_off, enemy->id}};
}

Ruling must_have_room(const Battle& battle, const Unit& unit, Pose to, int usual) {
    const std::optional<TerrainId> town = full_town_at(battle, unit, to.at, usual);
    if (!town) return std::nullopt;
    PerSide<int> inside;
    bool attacks = false;
    for (const Side side : both_sides) {
        each_unit_near(battle, side, battle.terrain_boxes[*town], [&](const Unit& other) {
            if (other.id == unit.id || !lies_in(battle, *town, other.pose.at)) return;
            ++inside[side];
            if (side != unit.side && distance(footprint(to, size_of(battle, unit)), shape_of(battle, other)) <= slack)
                attacks = true;
        });
    }
    const int room = battle.terrain[*town].holds.value_or(usual);
    if (inside[enemy_of(unit.side)] == 0 && lies_in(battle, *town, unit.pose.at)) return std::nullopt;
    if (inside[unit.side] >= room) return Refusal{{"There is room for only {} in {}.", Count{room, "unit"}, *town}};
    if (attacks) return std::nullopt;
    return Refusal{{"The enemy holds {}, so {} may enter only into contact with him.", *town, unit.id}};
}

Ruling must_all_have_room(const Battle& battle, const Order& order, int usual) {
    Ruling ruling = must_have_room(battle, battle[*order.unit], *order.to, usual);
    if (ruling || order.others.empty()) return ruling;
    Battle after = battle;
    place(after, after[*order.unit], *order.to);
    for (const auto& [id, to] : order.others) {
        if (Ruling crowded = must_have_room(after, after[id], to, usual)) return crowded;
        place(after, after[id], to);
    }
    return std::nullopt;
}

Ruling must_have_shot(const Battle& battle, const Unit& firer, const Unit& target, Length range) {
    if (target.hidden) return Refusal{{"{} is hidden.", target.id}};
    if (!mapped(battle, firer, target)) return std::nullopt;
    if (!closer_than(battle, firer, target, range)) {
        return Refusal{
            {"On the map {} is {} away, and the range is {}.", target.id, gap(battle, firer, target), range}};
    }
    if (!sees(battle, firer, target)) return Refusal{{"On the map {} cannot see {}.", firer.id, target.id}};
    return std::nullopt;
}

Ruling must_be_within(const Battle& battle, const Unit& unit, const Unit& target, Length reach) {
    if (target.hidden) return Refusal{{"{} is hidden.", target.id}};
    if (!mapped(battle, unit, target)) return std::nullopt;
    if (closer_than(battle, unit, target, reach + slack)) {
        if (!river_bars(battle, unit.pose.at, target.pose.at) || closer_than(battle, unit, target, slack))
            return std::nullopt;
        return Refusal{{"On the map a river lies between {} and {}.", unit.id, target.id}};
    }
    const Length apart = gap(battle, unit, target);
    if (reach == Length{})
        return Refusal{{"On the map {} is {} from {}, and not in contact.", unit.id, apart, target.id}};
    return Refusal{{"On the map {} is {} from {}, and must be within {}.", unit.id, apart, target.id, reach}};
}

}  // namespace adjutant
