#pragma once

#include "core/campaign/model/state.h"

namespace adjutant::campaign {

/// The invader's. Both sides know all that goes into it.
int score_of(const Theatre& theatre, const State& state);

/// Who won, and what made up the score. The campaign must be finished.
std::string verdict_of(const Theatre& theatre, const State& state);

}  // namespace adjutant::campaign
