// Moves, and the actions that they take.
#include "core/rules/napoleonic/rules.h"

namespace adjutant::napoleonic {
namespace {

int actions_for(const Battle& battle, const Rules& rules, const Unit& unit, Pose to) {
    constexpr int free_turn = 45;
    const Type& type = rules.types.of(unit);
    const Length cost = cost_of_move(battle, unit, to.at, slow_ground(type));
    const bool sidles = !within(unit.pose.at, to.at, inches(1)) &&
                        std::abs(unit.pose.facing.turn_to(bearing(unit.pose.at, to.at))) > free_turn;
    const bool turns = sidles || std::abs(unit.pose.facing.turn_to(to.facing)) > free_turn;
    return actions_to_cover(cost, type.move) + (turns ? 1 : 0);
}

}  // namespace

Ground slow_ground(const Type& type) {
    Ground slow{TerrainKind::town, TerrainKind::stream};
    if (type.arm != Arm::light) slow.add(TerrainKind::woods);
    return slow;
}

Length move_left(const Rules& rules, const Unit& unit) {
    if (unit.formation == Formation::square || unit.formation == Formation::unlimbered) return {};
    return rules.types.of(unit).move * std::max(0, rules.move.actions - unit[actions_used]);
}

Ruling check_action_left(const Battle& battle, const Rules& rules, const Unit& unit) {
    if (Ruling ruling = must_be_on_table(unit)) return ruling;
    if (Ruling ruling = must_belong_to(unit, battle.active)) return ruling;
    if (unit[actions_used] >= rules.move.actions) return Refusal{{"{} has used all its actions.", unit.id}};
    return std::nullopt;
}

Ruling check_move(const Battle& battle, const Rules& rules, const Order& order) {
    const Unit& unit = battle[*order.unit];
    if (Ruling ruling = check_action_left(battle, rules, unit)) return ruling;
    if (!order.to) return std::nullopt;
    const Pose to = *order.to;
    if (!within(unit.pose.at, to.at, slack)) {
        if (unit.formation == Formation::square) return Refusal{"A square stands still. G changes its formation."};
        if (unit.formation == Formation::unlimbered)
            return Refusal{"Guns must limber before they move. Change their formation first."};
        const Unit* enemy = is_spent(battle, unit) ? nearest_enemy(battle, unit.side, unit.pose.at) : nullptr;
        if (enemy != nullptr && remoteness(to.at, enemy->pose.at) < remoteness(unit.pose.at, enemy->pose.at)) {
            return Refusal{{"{} may not advance: its brigade is spent.", unit.id}};
        }
    }
    const int needed = actions_for(battle, rules, unit, to);
    const int left = rules.move.actions - unit[actions_used];
    if (needed > left) {
        return Refusal{{"That takes {}, with any turn and slow ground, and {} has {} left.", Count{needed, "action"},
                        unit.id, left}};
    }
    return must_keep_off(battle, unit, to, rules.move.stop_short);
}

void move_unit(Step& step, const Rules& rules, const Order& order) {
    Unit& unit = step.battle()[*order.unit];
    // A second drag is the rest of the same move, so even the smallest one takes an action.
    const int used = order.to ? std::max(1, actions_for(step.battle(), rules, unit, *order.to)) : rules.move.actions;
    unit[actions_used] = std::min(rules.move.actions, unit[actions_used] + used);
    move_to(step, unit, order.to, order.ahead);
}

}  // namespace adjutant::napoleonic
