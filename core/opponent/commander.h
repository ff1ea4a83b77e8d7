#pragma once

#include "core/engine/rule_set.h"

// The one place that asks the computer for an order, at either level, with the map or without.
namespace adjutant {

/// Its next order for the units in `scope`, or nothing if it has finished this phase. A veteran's may be the review of
/// its plan, which takes far longer than any other. Without the map it may be a question for the table.
std::optional<Advice> computer_advice(const Battle& battle, const RuleSet& rules, Scope scope);

/// What it says when it has no more orders.
Advice end_of_phase();

/// For the side that is to act: what must come next, its advice, or else the next phase.
Advice computer_order(const Battle& battle, const RuleSet& rules, const Menu& menu);

/// As computer_advice(), but as though no review of the plan were due.
std::optional<Advice> advice_by_plan(const Battle& battle, const RuleSet& rules, Scope scope);

}  // namespace adjutant
