#pragma once

#include "core/engine/describer.h"
#include "core/rules/napoleonic/rules.h"

// How near a side is to breaking, and where its help should go. The review and the computer both read this.
namespace adjutant::napoleonic {

Margin margin_of(const Battle& battle, const Rules& rules, Side side);
Triage triage_of(const Battle& battle, const Rules& rules, Side side);

/// A unit of the brigade that should have the next reserve officer, if any that is in `scope` can have one.
const Unit* next_posting(const Battle& battle, const Rules& rules, Scope scope);

}  // namespace adjutant::napoleonic
