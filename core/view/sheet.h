#pragma once

#include <optional>
#include <span>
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

/// What several sheets have alike, to be printed once. Each part says whose it is, unless it is everyone's.
struct SharedParts {
    std::vector<Grid> grids;
    std::vector<std::string> notes;
};

/// Moves up to the brigade's heading the tables and notes that two or more of its units have alike. With
/// `common_only`, a unit keeps all but its common tables.
void share_within(BrigadeSheet& sheet, bool common_only = false);

/// The unit's summary and its particulars, as one line.
std::string full_summary(const UnitSheet& sheet);

/// "11–14, 21".
std::string number_runs(std::vector<UnitNumber> numbers);

/// Takes every table, note and summary off the units, and off the brigades whatever they have alike.
SharedParts share_between(std::span<BrigadeSheet> sheets);

/// All that a pencil would have to change, as text to compare. A brigade's leaves out its units and the bound.
std::string gist_of(const UnitSheet& sheet);
std::string gist_of(const BrigadeSheet& sheet);

/// How to throw for each thing, for the foot of a sheet. A built-in set's tables are on the sheet already.
std::vector<ReferenceSection> throws_of(const Battle& battle, const RuleSet& rules);

/// One leaf of quick reference from the values in use: the sequence, each mechanism, and the house rules.
std::vector<ReferenceSection> quick_reference(const Battle& battle, const RuleSet& rules);

}  // namespace adjutant
