#pragma once

#include "core/rules/club/throwing.h"

// What a rule book's results are worth, in hundredths of a unit. A book does not say which are good, so the computer,
// the review and the word "pass" all go by this.
namespace adjutant::club {

/// To its keeper. It is below 0 for a track of harm.
double worth_of_a_box(const book::BoundBook& bound, std::size_t track);
/// Of each of its values. One that attacks and failed tests put a unit in is below 0.
std::vector<double> worths_of_state(const book::BoundBook& bound, std::size_t state);

/// To the unit that acts. Throws RuleFault.
double worth_of_share(const Scene& scene, BookAction which, const Share& share);

/// On average. Nothing if its `when` does not hold, or a formula goes wild.
std::optional<double> expected_worth(const Scene& scene, BookAction which);

/// Each row that can come up, with its chance and its middling throw. Throws RuleFault.
std::vector<Share> likely_rows(const Scene& scene, BookAction which);

/// What the scene is given, after the tracks, states and stands that these effects would leave. Throws RuleFault.
std::vector<Given> given_after(const Scene& scene, const book::BoundConsequence& effects);

struct Choosing {
    Party party = Party::unit;  ///< The one that suffers.
    std::size_t best = 0;       ///< For it.
};

/// Of a row that has a choice. Throws RuleFault.
Choosing choosing_in(const Scene& scene, const book::BoundRow& row);

/// Whether a test that comes out so has been passed. Throws RuleFault.
bool passes(const Scene& scene, BookAction which, const Throwing& throwing, const Share& share);

/// Who has won a fight, if this throw says so by itself. The attacker is the one that threw. Throws RuleFault.
std::optional<Winner> winner_by_throw(const Scene& scene, BookAction which, const Share& share);

/// What the unit is worth as it stands, having fallen back so many times.
double worth_of_unit(const Battle& battle, const Rules& rules, const Unit& unit, int retreats);

}  // namespace adjutant::club
