#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/engine/sheet.h"
#include "core/model/battle.h"
#include "core/model/viewer.h"

namespace adjutant {

class RuleSet;

/// One sheet a brigade, as they stand. For fresh sheets, pass the battle before set-up.
std::vector<BrigadeSheet> sheets_of(const Battle& battle, const RuleSet& rules, Viewer viewer);

/// The sheet of the unit's brigade, if the viewer may know the unit.
std::optional<BrigadeSheet> sheet_of(const Battle& battle, const RuleSet& rules, Viewer viewer, UnitNumber unit);

/// One leaf of quick reference from the values in use: the sequence, each mechanism, and the house rules.
std::vector<ReferenceSection> quick_reference(const RuleSet& rules);

}  // namespace adjutant
