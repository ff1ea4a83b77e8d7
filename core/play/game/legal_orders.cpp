#include "core/play/game/legal_orders.h"

#include <algorithm>

#include "core/engine/describer.h"
#include "core/engine/overrules/overrules.h"
#include "core/engine/sequence.h"
#include "core/model/nearby.h"

namespace adjutant {
namespace {

bool has_target(const Battle& battle, const RuleSet& rules, ActionId action, const Unit& unit) {
    // No unit closes from further than this.
    constexpr Length charge = inches(12);
    const auto allowed = [&](const Unit& target) {
        return target.side != unit.side && target.in_view() &&
               !judge_action(battle, rules, {action, unit.id, target.id});
    };
    if (!believed(battle, unit)) return std::ranges::any_of(battle.units, allowed);
    const Length reach = std::max(charge, rules.describer().profile(battle, unit).range) + radius_of(battle, unit);
    return std::ranges::any_of(battle.units, [&](const Unit& target) {
        return (!believed(battle, target) || within(unit.pose.at, target.pose.at, reach + radius_of(battle, target))) &&
               allowed(target);
    });
}

bool is_useful(const Battle& battle, const RuleSet& rules, ActionId action, const Unit& unit) {
    return !judge_action(battle, rules, {action, unit.id}) &&
           (rules.declaration().actions[action].needs != Needs::unit_and_target ||
            has_target(battle, rules, action, unit));
}

}  // namespace

std::vector<UnitId> legal_units(const Battle& battle, const RuleSet& rules, const Order& order) {
    if (is_overrule(order.action)) return {};
    return units_where(battle, [&](const Unit& unit) {
        Order with = order;
        (order.unit ? with.target : with.unit) = unit.id;
        return !judge_action(battle, rules, with);
    });
}

std::vector<UnitId> useful_units(const Battle& battle, const RuleSet& rules, const Order& order) {
    if (order.unit || is_overrule(order.action)) return legal_units(battle, rules, order);
    return units_where(battle, [&](const Unit& unit) { return is_useful(battle, rules, order.action, unit); });
}

bool has_a_choice(const Battle& battle, const RuleSet& rules, const Menu& menu) {
    return std::ranges::any_of(menu.actions, [&](ActionId action) {
        const ActionSpec& spec = rules.declaration().actions[action];
        if (spec.compelled && menu.by_unit) return false;
        // Without the map a plain move leaves nothing to record, unless it may take a unit off the table.
        const auto is_exit = [&](const Goal& goal) { return goal.kind == GoalKind::exit && goal.side == menu.side; };
        if (spec.needs == Needs::unit_and_place && !battle.uses_map && std::ranges::none_of(battle.goals, is_exit))
            return false;
        if (spec.needs == Needs::nothing) return !spec.gives_up && !(menu.on_space && menu.on_space->action == action);
        return std::ranges::any_of(battle.units,
                                   [&](const Unit& unit) { return is_useful(battle, rules, action, unit); });
    });
}

}  // namespace adjutant
