#pragma once

#include "core/engine/describer.h"
#include "core/rules/revolution/rules.h"

// How near a side is to breaking, and where its help should go. The review and the computer both read this.
namespace adjutant::revolution {

Margin margin_of(const Battle& battle, const Rules& rules, Side side);
Triage triage_of(const Battle& battle, const Rules& rules, Side side);

/// The units that could rally a stand. None once the chance is under `least_chance`, unless the army would break.
std::vector<UnitId> worth_rallying(const Battle& battle, const Rules& rules, Scope scope, int least_chance);
/// The unit in `scope` that should rally a stand next, unless its side should stop.
const Unit* next_to_rally(const Battle& battle, const Rules& rules, Scope scope);

/// The chance that a side at breaking point rallies enough stands to hold, if it tries every one that it can.
double chance_to_hold(const Battle& battle, const Rules& rules, Side side);

}  // namespace adjutant::revolution
