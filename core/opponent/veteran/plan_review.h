#pragma once

#include "core/engine/rule_set.h"

namespace adjutant {

/// Whether `side` is a veteran that should look at its plan before it gives another order.
bool review_is_due(const Battle& battle, Side side);

/// The order that keeps its plan, or makes a new one if that no longer fits, and looks a bound ahead with the real
/// rules from what the side may know. It needs nothing but its arguments, so another thread may do it.
Order review_plan(const Battle& battle, const RuleSet& rules, Side side, bool looks_ahead = true);

}  // namespace adjutant
