#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/army/rows.h"

// Which rows are units, and which are their headings and commanders.
namespace adjutant::army {

bool is_commander(const UnitRow& row);

/// Sets the kind of each row that is not `said`, with a note. `is_type` knows the words that the user has made types.
void judge_rows(std::vector<UnitRow>& rows, const Layout& layout, const RowKinds& said,
                const std::function<bool(const std::string&)>& is_type, RowNotes& notes);

/// Gives each unit its whole path and its formations' own commanders. A heading or a commander that comes to nothing
/// becomes RowKind::none, with a note.
void apply_headings(std::vector<UnitRow>& rows, RowNotes& notes);

}  // namespace adjutant::army
