#pragma once

#include "core/engine/rule_set.h"

// The turn of the bounds and phases, which is the same in every rule set, and the one way in for every order.
namespace adjutant {

/// The rules' menu, or an empty one once there is a verdict.
Menu menu_of(const Battle& battle, const RuleSet& rules);

/// It is none of the rules' phases if the half-bound ends there.
PhaseId phase_after(const Declaration& rules, PhaseId phase, Side active);

/// What finishing comes to just now: handing over to whoever is next, or else the next phase.
Order end_of_turn(const Battle& battle, const RuleSet& rules);

/// All that must be done before the phase can go on, with the menu's leading order first.
std::vector<Order> due_orders(const Battle& battle, const RuleSet& rules);

/// With the place that its distance ahead comes to, if it gives one.
Order aimed(Order order, const Battle& battle);

/// Whether the rules allow the order now, and if not, why not.
Ruling judge(const Battle& battle, const RuleSet& rules, const Order& order);

/// As judge(), for one unit and whatever the phase. Without its target or its place, it judges the unit alone.
Ruling judge_action(const Battle& battle, const RuleSet& rules, const Order& order);

void carry_out(Step& step, const RuleSet& rules, const Order& order);

/// Starts `phase` afresh.
void enter_phase(Step& step, const RuleSet& rules, PhaseId phase);

void declare(Step& step, Verdict verdict);

/// Whether the computer commands anything on either side.
bool computer_plays(const Battle& battle);

/// If the unit has come to stand on another, shifts it to the nearest free place.
void make_room(Step& step, Unit& unit);

}  // namespace adjutant
