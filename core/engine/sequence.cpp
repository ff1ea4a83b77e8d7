#include "core/engine/sequence.h"

#include <algorithm>
#include <tuple>

#include <utility>
#include "core/engine/activation.h"
#include "core/engine/overrules/overrules.h"
#include "core/engine/script/events.h"
#include "core/engine/script/goals.h"
#include "core/model/nearby.h"
#include "core/model/obstacles.h"
#include "core/model/placement.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

bool is_own(ActionId action) {
    return action.value >= actions::first_own;
}

/// The last side that had a unit in it with no enemy there.
std::optional<Side> holder_on_map(const Battle& battle, TerrainId objective) {
    PerSide<bool> there;
    for (const Side side : both_sides) {
        each_unit_near(battle, side, battle.terrain_boxes[objective], [&](const Unit& unit) {
            there[side] = there[side] || lies_in(battle, objective, unit.pose.at);
        });
    }
    if (there.first == there.second) return battle.terrain[objective].held_by;
    return there.first ? Side::first : Side::second;
}

/// Whether who holds the objectives could bear on a verdict at the end of this bound.
bool objectives_may_decide(const Battle& battle, const RuleSet& rules) {
    if (battle.bound >= battle.last_bound) return true;
    if (has_goals(battle)) {
        return std::ranges::any_of(battle.goals, [&](const Goal& goal) {
            return goal.kind == GoalKind::hold && !goal.settled && goal.bound && *goal.bound <= battle.bound;
        });
    }
    return std::ranges::any_of(both_sides, [&](Side side) {
        Battle taken = battle;
        for (const TerrainId id : battle.terrain_index.objectives) taken.terrain[id].held_by = side;
        return rules.verdict(taken, false).has_value();
    });
}

void update_objectives(Step& step, const RuleSet& rules, bool end_of_bound) {
    Battle& battle = step.battle();
    const bool from_map = battle.uses_map && stale_counters(battle) == 0;
    if (!from_map && !(end_of_bound && objectives_may_decide(battle, rules))) return;
    for (const TerrainId id : battle.terrain_index.objectives) {
        std::optional<Side> holder = battle.uses_map ? holder_on_map(battle, id) : battle.terrain[id].held_by;
        if (end_of_bound) holder = ask_holder(step, id, holder, from_map);
        set_holder(step, id, holder);
    }
}

void next_phase(Step& step, const RuleSet& rules, bool this_turn_only) {
    Battle& battle = step.battle();
    const Declaration& declared = rules.declaration();
    if (this_turn_only && !rules.menu(battle).passes_on.empty()) return rules.pass_on(step);
    if (this_turn_only && !battle.second_turn && rules.both_act(battle)) {
        battle.second_turn = true;
        battle.last_actor.reset();
        return;
    }
    rules.leave_phase(step);
    PhaseId next = phase_after(declared, battle.phase, battle.active);
    const bool half_over = !declared.phases.has(next);
    // A bound whose only phase is shared has no second half.
    const bool bound_over = half_over && (battle.active == Side::second ||
                                          !declared.phases.has(phase_after(declared, set_up_phase, Side::second)));
    if (bound_over) battle.active = Side::second;
    update_objectives(step, rules, bound_over);
    if (half_over) {
        const bool time_up = bound_over && battle.bound >= battle.last_bound;
        if (bound_over) settle_goals(step, time_up);
        if (auto verdict = verdict_of(battle, rules, time_up)) {
            declare(step, std::move(*verdict));
            return;
        }
        if (bound_over) ++battle.bound;
        battle.active = enemy_of(battle.active);
        next = phase_after(declared, set_up_phase, battle.active);
    }
    enter_phase(step, rules, next);
}

/// Judges the battle as if its last bound had just ended.
void end_early(Step& step, const RuleSet& rules) {
    Battle& battle = step.battle();
    battle.last_bound = battle.bound;
    update_objectives(step, rules, true);
    settle_goals(step, true);
    const Side active = std::exchange(battle.active, Side::second);
    Verdict verdict = verdict_of(battle, rules, true).value();
    battle.active = active;
    declare(step, std::move(verdict));
}

void give_up(Step& step) {
    const Side active = step.battle().active;
    const std::vector<Option> sides{{0, {"{}", Side::first}}, {1, {"{}", Side::second}}};
    const auto side = static_cast<Side>(
        step.choose({{"surrender"}, active, "Who gives up the field?"}, sides, static_cast<int>(active)));
    declare(step, {enemy_of(side), capitalized(side_subject(step.battle()[side].name)) + " gave up the field."});
}

Ruling judge_units(const Battle& battle, const ActionSpec& spec, const Order& order) {
    if (spec.needs == Needs::nothing) return std::nullopt;
    if (!order.unit) return Refusal{"No unit is named.", true};
    if (!is_own(order.action) && order.to && !on_the_table(battle, order.to->at))
        return Refusal{"That is off the table.", true};
    if (spec.needs == Needs::own_unit || spec.needs == Needs::any_unit) return std::nullopt;
    for (const auto id : {order.unit, order.target}) {
        if (id && !battle[*id].on_table())
            return Refusal{{"{} is not on the table. The game master can correct that.", *id}, true};
    }
    if (order.target && battle[*order.target].side == battle[*order.unit].side) {
        return Refusal{{"{} and {} are on the same side.", *order.unit, *order.target}, true};
    }
    return std::nullopt;
}

Ruling judge_one(const Battle& battle, const RuleSet& rules, const Order& order) {
    const ActionSpec& spec = rules.declaration().actions[order.action];
    if (spec.needs == Needs::unit_and_target && !order.target) return Refusal{"No target is named.", true};
    const Ruling ruling = judge_action(battle, rules, order);
    if (ruling || !is_own(order.action)) return ruling;
    const Menu menu = rules.menu(battle);
    const bool offered = std::ranges::find(menu.actions, order.action) != menu.actions.end() ||
                         (menu.leading && menu.leading->action == order.action);
    if (!offered)
        return Refusal{{"“{}” cannot be done at this point of the {} phase.", spec.label,
                        rules.declaration().phases[battle.phase].name}};
    if (!order.ahead || order.to) return std::nullopt;
    const Length allowance = rules.allowance(battle, battle[*order.unit]);
    if (std::max(*order.ahead, -*order.ahead) <= with_road_bonus(battle, allowance) + slack) return std::nullopt;
    return Refusal{{"That is {}, and {} may move {}.", *order.ahead, *order.unit, allowance}};
}

/// What decides the ground that a counter covers.
auto spread_of(const Battle& battle, const Unit& unit) {
    return std::tuple(unit.pose, size_of(battle, unit), unit.in_view());
}

Order order_for(const Order& order, const Placement& other) {
    return {.action = order.action, .unit = other.unit, .to = other.to, .forced = order.forced};
}

void perform(Step& step, const RuleSet& rules, const Order& order) {
    Battle& battle = step.battle();
    if (!order.unit) {
        rules.perform(step, order);
        return;
    }
    battle.last_actor = order.unit;
    const auto before = spread_of(battle, battle[*order.unit]);
    rules.perform(step, order);
    for (const Placement& other : order.others) rules.perform(step, order_for(order, other));
    // Only now, since one of a brigade may move to where the next is about to leave.
    if (spread_of(battle, battle[*order.unit]) != before) make_room(step, battle[*order.unit]);
    for (const Placement& other : order.others) make_room(step, battle[other.unit]);
}

}  // namespace

PhaseId phase_after(const Declaration& rules, PhaseId phase, Side active) {
    const PhaseId next(phase.value + 1);
    return active == Side::second && activation::is_shared(rules, next) ? PhaseId(next.value + 1) : next;
}

Order end_of_turn(const Battle& battle, const RuleSet& rules) {
    const bool hands_over = !menu_of(battle, rules).passes_on.empty() ||
                            (computer_plays(battle) && rules.both_act(battle) && !battle.second_turn);
    return {.action = actions::next, .value = hands_over ? hand_over : 0};
}

Menu menu_of(const Battle& battle, const RuleSet& rules) {
    return battle.verdict ? Menu{} : rules.menu(battle);
}

std::vector<Order> due_orders(const Battle& battle, const RuleSet& rules) {
    const std::optional<Order> leading = menu_of(battle, rules).leading;
    if (!leading) return {};
    std::vector<Order> due = leading->unit ? rules.also_due(battle) : std::vector<Order>();
    std::erase(due, *leading);
    due.insert(due.begin(), *leading);
    return due;
}

Order aimed(Order order, const Battle& battle) {
    if (!order.ahead || !order.unit) return order;
    const Unit& unit = battle[*order.unit];
    const Facing facing = unit.pose.facing.turned(order.turn);
    order.to =
        mapped(battle, unit) ? std::optional(Pose{advanced(unit.pose.at, facing, *order.ahead), facing}) : std::nullopt;
    return order;
}

Ruling judge_action(const Battle& battle, const RuleSet& rules, const Order& order) {
    if (const Ruling ruling = judge_units(battle, rules.declaration().actions[order.action], order)) return ruling;
    if (!is_own(order.action) && order.action != actions::next) return std::nullopt;
    if (battle.verdict) return Refusal{"The battle is over. Only the game master can take the verdict back.", true};
    if (order.action == actions::next) {
        const std::optional<Order> leading = rules.menu(battle).leading;
        if (leading)
            return Refusal{{"Something is still to be done in this phase: “{}”.",
                            rules.declaration().actions[leading->action].label}};
    }
    const Ruling ruling = rules.check(battle, order);
    if ((ruling && ruling->firm) || !order.to || !order.unit) return ruling;
    const Unit& unit = battle[*order.unit];
    if (believed(battle, unit) && river_bars(battle, unit.pose.at, order.to->at))
        return Refusal{{"{} can cross the river only at a bridge or a ford.", unit.id}};
    if (on_the_table(battle, order.to->at) || way_out(battle, unit.side, order.to->at)) return ruling;
    return Refusal{{"That is off the table. If you insist, {} marches off, and is not counted as lost.", *order.unit}};
}

Ruling judge(const Battle& battle, const RuleSet& rules, const Order& order) {
    Ruling ruling = judge_one(battle, rules, order);
    for (const Placement& other : order.others) {
        const Ruling next = judge_one(battle, rules, order_for(order, other));
        if (next && (!ruling || (next->firm && !ruling->firm))) ruling = next;
    }
    return ruling;
}

void make_room(Step& step, Unit& unit) {
    Battle& battle = step.battle();
    if (!unit.in_view() || !mapped(battle, unit) || !stands_on_another(battle, unit)) return;
    const Pose to = nearest_free_pose(battle, unit, unit.pose, enemy_near(battle, unit, unit.pose, slack + Length{1}));
    if (const Length shift = distance(unit.pose.at, to.at); shift >= inches(1)) {
        step.tell({"{} shifts {} to find room", unit.id, shift});
        step.move(unit.id, {"shift {} to find room", shift});
    }
    place(battle, unit, to);
}

void carry_out(Step& step, const RuleSet& rules, const Order& order) {
    if (is_own(order.action) || order.action == actions::next) step.battle().map_kept = false;
    if (order.action == actions::next) {
        next_phase(step, rules, order.value == hand_over);
    } else if (order.action == actions::give_up) {
        give_up(step);
    } else if (!is_own(order.action)) {
        carry_out_overrule(step, rules, order);
    } else {
        perform(step, rules, order);
    }
    if (order.forced) step.tell("The game master allowed this against the rules");
    if (step.battle().verdict || step.battle().phase == set_up_phase || order.action == actions::setting) return;
    if (auto verdict = verdict_on_empty_field(step.battle(), rules)) declare(step, std::move(*verdict));
}

void enter_phase(Step& step, const RuleSet& rules, PhaseId phase) {
    Battle& battle = step.battle();
    battle.phase = phase;
    battle.second_turn = false;
    battle.last_actor.reset();
    step.tell(
        {"Bound {}, {}: {}", battle.bound,
         activation::is_shared(rules.declaration(), phase) ? Word(std::string_view("both sides")) : Word(battle.active),
         rules.declaration().phases[phase].name});
    if (run_events(step, rules.declaration())) return end_early(step, rules);
    rules.enter_phase(step);
}

void declare(Step& step, Verdict verdict) {
    const std::string_view reason = verdict.reason;
    step.tell(verdict.winner ? Phrase{"Victory: {}. {}", *verdict.winner, reason} : Phrase{"A draw. {}", reason});
    step.battle().verdict = std::move(verdict);
}

bool computer_plays(const Battle& battle) {
    return battle.sides.first.computer || battle.sides.second.computer ||
           std::ranges::any_of(battle.brigades, &Brigade::computer);
}

}  // namespace adjutant
