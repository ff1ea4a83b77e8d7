#pragma once

#include "core/engine/describer.h"
#include "core/rules/medieval/rules.h"

// How near a side is to breaking, and where its help should go. The review and the computer both read this.
namespace adjutant::medieval {

Margin margin_of(const Battle& battle, const Rules& rules, Side side);
Triage triage_of(const Battle& battle, const Rules& rules, Side side);

/// The chance that the division of `unit` runs out of Efficiency Points in so many melees against `enemy`.
double chance_of_leaving(const Battle& battle, const Rules& rules, const Unit& unit, const Unit& enemy, int melees);

}  // namespace adjutant::medieval
