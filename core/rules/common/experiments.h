#pragma once

#include "core/engine/odds_case.h"
#include "core/engine/rule_set.h"

// Odds that several rule sets find alike.
namespace adjutant {

/// The odds of one test.
Experiment test_experiment(int level);

/// The odds of a shot that hits once or not at all.
Experiment shot_experiment(int chance_to_hit);

/// Throws InputError unless the unit can fire.
void require_fire(const Unit& unit, bool can_fire);

}  // namespace adjutant
