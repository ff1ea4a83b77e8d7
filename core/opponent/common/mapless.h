#pragma once

#include "core/opponent/tactics.h"

namespace adjutant {

/// The computer's next order while the map is put away. It knows only which enemy is nearest to each brigade, and how
/// far, so it moves straight at him or away. Where that would make a difference and is not known for this half-bound,
/// its order is to ask: see glance_order().
std::optional<Advice> advise_without_map(const Battle& battle, const RuleSet& rules, Scope scope);

}  // namespace adjutant
