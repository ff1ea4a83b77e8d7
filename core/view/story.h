#pragma once

#include <string>
#include <vector>

#include "core/history/record.h"
#include "core/model/battle.h"
#include "core/model/viewer.h"

namespace adjutant {

/// "north-east".
std::string_view compass(Facing facing);

class RuleSet;
struct Declaration;
struct Order;

/// "3 stands, 2 markers, in column".
std::string state_of(const Unit& unit, const Declaration& rules);

/// The order in words that a person can carry out on the table.
std::string order_in_words(const Order& order, const Battle& battle, const Declaration& rules);

/// The lines of a step's story that the viewer may read. The first says what the step was. It may have none.
std::vector<std::string> story_of(const StepRecord& step, Viewer viewer);

/// The step as a line, without what the viewer may not know. Empty if the whole order is a secret.
std::string line_of(const StepRecord& step, Viewer viewer);

/// The sums behind the step that the viewer may read.
std::vector<WorkingLine> working_of(const StepRecord& step, Viewer viewer);

/// Whether a line of a step's story only announces a new phase.
bool is_phase_heading(const StepRecord& step, const std::string& line);

/// "Bound 3, French: Fire", or "Set-up".
std::string when_of(const StepRecord& step, const Battle& battle, const RuleSet& rules);

/// "in line", "limbered".
std::string formation_text(Formation formation);
/// "3 stands", or "2 infantry stands, 1 tank stand".
std::string stands_text(Stands stands, const Declaration& rules);

/// What should be on the table now, a line a brigade, to read aloud at the end of a bound.
std::vector<std::string> read_back(const Battle& battle, const RuleSet& rules, Viewer viewer);

/// Who acts next and what they may do, for a battle that is to go on without the laptop.
std::vector<std::string> what_comes_next(const Battle& battle, const RuleSet& rules, Viewer viewer);

}  // namespace adjutant
