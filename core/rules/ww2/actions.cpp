// Special actions, repair and victory points.
#include "core/rules/common/zone.h"
#include "core/rules/ww2/rules.h"

namespace adjutant::ww2 {

Ruling must_have_action(const Battle& battle, const Unit& unit) {
    if (Ruling ruling = must_belong_to(unit, battle.active)) return ruling;
    if (battle[unit.side][special_actions] == 0) return Refusal{{"No special action is left to {}.", unit.side}};
    return std::nullopt;
}

int battalions_counted(const Battle& battle, Side side) {
    return static_cast<int>(std::ranges::count_if(battle.units, [&](const Unit& unit) {
        return unit.side == side && !unit.hidden && (unit.on_table() || unit.presence == Presence::reserve);
    }));
}

void dice_for_actions(Step& step, const Rules& rules) {
    Battle& battle = step.battle();
    const int battalions = battalions_counted(battle, battle.active);
    std::array<int, 3> results = rules.actions.fewer;
    for (int& result : results) result = std::max(rules.actions.least, battalions - result);
    step.begin("Special actions", {});
    step.total("Battalions on the table or in reserve", battalions);
    battle[actions_diced] = 1;
    battle[battle.active][special_actions] = battle[battle.active][actions_granted] =
        by_thirds(step.chance(), {{"actions"}, battle.active, "special actions"}, rules.common, results, "{} to spend");
}

std::optional<StandKind> stand_to_repair(const Unit& unit, int named) {
    constexpr std::array strongest_first{StandKind::tank, StandKind::artillery, StandKind::infantry};
    for (const bool untried_only : {true, false}) {
        for (const StandKind kind : strongest_first) {
            if (named != 0 && named != static_cast<int>(kind) + 1) continue;
            if (unit.in_zone[kind] > (untried_only ? unit[tried(kind)] : 0)) return kind;
        }
    }
    return std::nullopt;
}

Ruling check_repair(const Battle& battle, const Order& order) {
    const Unit& unit = battle[*order.unit];
    const std::optional<StandKind> kind = stand_to_repair(unit, order.value);
    if (!kind) return Refusal{{"{} has no such stand in the Repair Zone.", unit.id}, true};
    if (unit.has_left()) return Refusal{{"{} has left the field.", unit.id}, true};
    if (unit.in_zone[*kind] <= unit[tried(*kind)])
        return Refusal{{"Each stand of {} has had its try in this phase.", unit.id}};
    return must_have_action(battle, unit);
}

void repair(Step& step, const Rules& rules, const Order& order) {
    Unit& unit = step.battle()[*order.unit];
    const StandKind kind = *stand_to_repair(unit, order.value);
    spend(step.battle()[unit.side][special_actions]);
    step.begin("Repair", {"{}", Named{unit.id}}, {unit.id});
    const int level = rules.repair_chance + rules.common.for_grade(unit);
    if (level != rules.repair_chance) step.work("Base", rules.repair_chance);
    show_grade(step, rules.common, unit);
    step.total("Chance of repair", level);
    const Why why{
        {"repair", unit.id}, unit.side, {"{} repairs one {} stand", unit.id, key_of(stand_keys, kind)}, unit.id};
    if (step.chance().test(why, {level, "rejoins", "still waits"})) {
        return_from_zone(step, unit, kind, "repaired");
    } else {
        ++unit[tried(kind)];
        step.record("stand_returned", unit, 0, "repair failed");
    }
}

Ruling check_points(const Battle& battle, const Rules& rules, const Unit& target) {
    const Side side = enemy_of(target.side);
    if (battle[side][victory_points] < rules.victory_points.cost) {
        return Refusal{{"It takes {} victory points, and there are {} for {}.", rules.victory_points.cost,
                        battle[side][victory_points], The{side}}};
    }
    if (battle[side][points_used] != 0)
        return Refusal{{"Victory points have been spent by {} in this phase.", The{side}}};
    return std::nullopt;
}

void use_points(Step& step, const Rules& rules, Unit& target) {
    const Side side = enemy_of(target.side);
    Army& army = step.battle()[side];
    spend(army[victory_points], rules.victory_points.cost);
    army[points_used] = 1;
    step.begin("Victory points", {"{}", Named{target.id}}, {target.id});
    const std::array stands{target.stands.total(), rules.victory_points.middle, rules.victory_points.worst};
    const std::size_t result = by_thirds(
        step.chance(), {{"points", target.id}, side, {"the victory points of {}, against {}", The{side}, target.id}},
        rules.common,
        {Phrase{"the whole battalion"}, {"{}", Count{stands[1], "stand"}}, {"{}", Count{stands[2], "stand"}}});
    send_to_zone(step, target, stands[result], "victory points");
    lift_if_empty(step, target);
}

}  // namespace adjutant::ww2
