#pragma once

#include "core/engine/overrules/computer_settings.h"
#include "core/opponent/tactics.h"

namespace adjutant {

/// A task for each brigade of `side` on the table, in this style, and a post in its line for each unit. It reads only
/// the side's own units and the enemy's that are in view.
Plan draft_plan(const Battle& battle, const RuleSet& rules, Side side, const Style& style);

/// Whether every unit has a task, none is to attack ground that is ours or to hold ground that is not, and it attacks
/// just as long as it has too little to win.
bool plan_still_fits(const Battle& battle, Side side);

}  // namespace adjutant
