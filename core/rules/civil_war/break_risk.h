#pragma once

#include "core/engine/describer.h"
#include "core/rules/civil_war/rules.h"

// How near a side is to breaking, and where its help should go. The review and the computer both read this.
namespace adjutant::civil_war {

Margin margin_of(const Battle& battle, const Rules& rules, Side side);
Triage triage_of(const Battle& battle, const Rules& rules, Side side);

/// The regiment in `scope` that its division commander should ride to next, if there is one worth the ride.
std::optional<UnitId> next_visit(const Battle& battle, const Rules& rules, Scope scope);

}  // namespace adjutant::civil_war
