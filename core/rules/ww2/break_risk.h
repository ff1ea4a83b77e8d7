#pragma once

#include "core/engine/describer.h"
#include "core/rules/ww2/rules.h"

// How near a side is to breaking, and where its help should go. The review and the computer both read this.
namespace adjutant::ww2 {

Margin margin_of(const Battle& battle, const Rules& rules, Side side);
Triage triage_of(const Battle& battle, const Rules& rules, Side side);

std::vector<UnitId> waiting_for_repair(const Battle& battle, Scope scope);
/// The battalion in `scope` that should have a stand repaired next, if any waits.
const Unit* next_to_repair(const Battle& battle, Scope scope);

/// The chance that a side at breaking point repairs enough stands to hold, if every action left goes on that.
double chance_to_hold(const Battle& battle, const Rules& rules, Side side);

}  // namespace adjutant::ww2
