#pragma once

#include "core/engine/declaration.h"
#include "core/engine/order.h"
#include "core/engine/step.h"

// The order of turns in a phase where units are activated one at a time, or a brigade at a time. The first order that
// a unit is given activates it. A rule set that has such a phase declares it, with these counters.
namespace adjutant::activation {

enum class Stage : std::uint8_t { waiting, in_hand, spent };

inline constexpr Counter<Unit> stage{counter_slots - 1};
inline constexpr Counter<Army> passes{counter_slots - 1};   ///< Each has cost the side one activation.
inline constexpr Counter<Battle> turns{counter_slots - 1};  ///< Those that have ended in this phase.
/// One more than the side whose turn it is, or 0 until that is settled.
inline constexpr Counter<Battle> whose{counter_slots - 2};

inline Stage stage_of(const Unit& unit) {
    return static_cast<Stage>(unit[stage]);
}

inline bool is_on(const Battle& battle, const Declaration& rules) {
    return rules.activation && rules.activation->phase == battle.phase;
}

/// Whether the bound has this phase once, for both sides, in its first half.
inline bool is_shared(const Declaration& rules, PhaseId phase) {
    return rules.activation && rules.activation->phase == phase && rules.activation->order != TurnOrder::until_fail;
}

/// The side whose turn it is, which outside such a phase is the active one.
Side acting_side(const Battle& battle, const Declaration& rules);
bool draw_is_due(const Battle& battle, const Declaration& rules);
/// Says in the menu whose turn it is, and how it may be passed on.
void head_menu(const Battle& battle, const Declaration& rules, Menu& menu);
Ruling may_act(const Battle& battle, const Declaration& rules, const Unit& unit);

/// As any phase begins.
void reset(Battle& battle);
void draw(Step& step, const Declaration& rules);
void activate(Step& step, const Declaration& rules, Unit& unit);
/// Ends the activations of the unit's side, or else of its brigade.
void fail(Step& step, const Declaration& rules, const Unit& unit);
/// Ends the activation in hand, or else gives one up.
void pass_on(Step& step, const Declaration& rules);
/// Call it after every order, with whether any unit was in hand during it.
void settle(Battle& battle, const Declaration& rules, bool was_in_hand);

const Unit* unit_in_hand(const Battle& battle);

}  // namespace adjutant::activation
