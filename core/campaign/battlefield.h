#pragma once

#include "core/campaign/state.h"
#include "core/model/battle.h"
#include "core/scenario/scenario.h"

// From a meeting to a battle, and back.
namespace adjutant::campaign {

/// The table that the game master edited, or else one made from the square's terrain, with the forces as they stand.
Scenario scenario_for(const Theatre& theatre, const Meeting& meeting, std::uint64_t seed);

/// Throws InputError unless the losses of a battle on `scenario` can be carried back to the meeting's forces.
void require_same_troops(const Theatre& theatre, const Meeting& meeting, const Scenario& scenario);

/// Of a battle with no verdict yet, only the losses so far.
Result result_of(const Meeting& meeting, const Battle& battle);

}  // namespace adjutant::campaign
