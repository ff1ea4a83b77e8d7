#pragma once

#include "core/history/record.h"
#include "core/model/battle.h"

namespace adjutant {

/// Each as a house rule.
std::vector<RuleSetting> former_rulings();

/// A battle that was begun before one of our rulings changed keeps the old ruling, as a house rule. This adds it to
/// each stored list of rule values that lacks it. Throws InputError if the rules are unknown.
SavedBattle with_former_rulings(SavedBattle saved);

}  // namespace adjutant
