#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/army/rows.h"

// Which rows are units, and which are their headings and commanders.
namespace adjutant::army {

/// Sets each row's kind, to what is `said` or else with a note. `is_type` knows the words that the user has made types.
void judge_rows(std::vector<UnitRow>& rows, const Layout& layout, const RowKinds& said,
                const std::function<bool(const std::string&)>& is_type, RowNotes& notes);

/// Leaves only the units, each with its whole path and with its formations' own commanders.
void apply_headings(std::vector<UnitRow>& rows, RowNotes& notes);

}  // namespace adjutant::army
