#pragma once

#include "core/engine/rule_set.h"

namespace adjutant {

/// Whether `side` is a veteran that should look at its plan before it gives another order.
bool review_is_due(const Battle& battle, Side side);

/// The order that adopts the best of a few plans. Each is tried by playing the battle out, with the real rules, from
/// what the side may know. The work is bounded whatever the size of the armies, and needs nothing but its arguments, so
/// another thread may do it.
Order review_plan(const Battle& battle, const RuleSet& rules, Side side);

}  // namespace adjutant
