#pragma once

#include "core/rules/club/throwing.h"

// What a rule book's results are worth, in hundredths of a unit. A book does not say which are good, so the computer,
// the review and the word "pass" all go by this.
namespace adjutant::club {

/// To its keeper. It is below 0 for a track of harm.
double worth_of_a_box(const book::BoundBook& bound, std::size_t track);

/// To the unit that acts. Throws RuleFault.
double worth_of_score(const Scene& scene, Deed deed, const Throwing& throwing, int score);

/// On average. Nothing if its `when` does not hold, or a formula goes wild.
std::optional<double> expected_worth(const Scene& scene, Deed deed);

/// Whether a test that scores so much has been passed. Throws RuleFault.
bool passes(const Scene& scene, Deed deed, const Throwing& throwing, int score);

/// Throws RuleFault.
Winner winner_of(const Scene& scene, Deed deed, const Throwing& throwing, int score);

}  // namespace adjutant::club
