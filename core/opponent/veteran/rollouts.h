#pragma once

#include "core/engine/rule_set.h"

namespace adjutant {

/// Plays the next bound through many times, with each of the side's units trying the few moves that it likes best.
/// A unit for which another does clearly better than its first choice gets that as its Intent. The side must be the
/// active one, and `imagined` must hold nothing that it may not know.
void look_ahead(Battle& imagined, const RuleSet& rules, Side side);

}  // namespace adjutant
