#pragma once

#include <span>

#include "core/army/army_list.h"
#include "core/army/rows.h"
#include "core/engine/declaration.h"

namespace adjutant::army {

/// One plan for each row, with its type, strength and number. Fills in the types and the scale of `list`.
std::vector<UnitPlan> unit_plans(std::span<const UnitRow> rows, const ImportOptions& options, const Declaration& rules,
                                 ImportedList& list, RowNotes& notes);

}  // namespace adjutant::army
