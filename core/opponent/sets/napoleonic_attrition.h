#pragma once

#include "core/rules/napoleonic/rules.h"

// What a veteran thinks a marker or a test is worth, by the officers that it is likely to cost.
namespace adjutant::napoleonic {

int worth_of_volley(const Battle& battle, const Rules& rules, const Unit& target, int points);
/// The harm that a Status card does by naming the unit, beyond what the cards still to come would do.
int worth_of_naming(const Battle& battle, const Rules& rules, const Unit& unit);

}  // namespace adjutant::napoleonic
