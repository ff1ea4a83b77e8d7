#pragma once

#include <span>
#include <string>

#include "core/army/rows.h"
#include "core/scenario/scenario.h"

// A club's own unit types travel in a list as the house rules that make them, in one cell.
namespace adjutant::army {

/// The scenario's house rules for that type. Empty if it has none.
std::string rules_cell(const Scenario& scenario, const std::string& type);

/// Adds the rows' house rules to the scenario's, which prevail. A cell that the rules refuse is left out, with a note.
void adopt_types(std::span<const UnitRow> rows, Scenario& scenario, RowNotes& notes);

}  // namespace adjutant::army
