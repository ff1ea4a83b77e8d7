#pragma once

#include "core/campaign/model/state.h"
#include "core/scenario/muster.h"

// From a meeting to a battle, and back.
namespace adjutant::campaign {

/// The table that the game master edited, or else one made from the square's terrain, with the forces as they stand.
Scenario scenario_for(const Theatre& theatre, const State& state, const Meeting& meeting, std::uint64_t seed);

/// Throws InputError unless the losses of a battle on `scenario` can be carried back to the meeting's forces.
void require_same_troops(const Theatre& theatre, const Meeting& meeting, const Scenario& scenario);

/// Of a battle with no verdict yet, only the losses so far.
Result result_of(const Meeting& meeting, const Position& position);

/// The computer fights on from `position`, and withdraws a side in good order once the day is lost.
Result fight_out(const Rules& rules, const Meeting& meeting, Position position, std::uint64_t seed);

}  // namespace adjutant::campaign
