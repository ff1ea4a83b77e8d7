#pragma once

#include "core/rules/club/throwing.h"

// What a rule book's results are worth, in hundredths of a unit. A book does not say which are good, so the computer,
// the review and the word "pass" all go by this.
namespace adjutant::club {

/// To its keeper. It is below 0 for a track of harm.
double worth_of_a_box(const book::BoundBook& bound, std::size_t track);

/// To the unit that acts. Throws RuleFault.
double worth_of_score(const Scene& scene, BookAction which, const Throwing& throwing, int score);

/// On average. Nothing if its `when` does not hold, or a formula goes wild.
std::optional<double> expected_worth(const Scene& scene, BookAction which);

/// Whether a test that scores so much has been passed. Throws RuleFault.
bool passes(const Scene& scene, BookAction which, const Throwing& throwing, int score);

/// Who has won a fight, if this score says so by itself. The attacker is the one that threw. Throws RuleFault.
std::optional<Winner> winner_by_score(const Scene& scene, BookAction which, const Throwing& throwing, int score);

/// What the unit is worth as it stands, having fallen back so many times.
double worth_of_unit(const Battle& battle, const Rules& rules, const Unit& unit, int retreats);

}  // namespace adjutant::club
