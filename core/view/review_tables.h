#pragma once

#include <string>
#include <vector>

#include "core/engine/sheet.h"
#include "core/view/review.h"

namespace adjutant {

/// Rows of cells. The first is the header.
using ReviewTable = std::vector<std::vector<std::string>>;

/// One row for each brigade.
ReviewTable brigades_table(const Review& review);
/// One row for each loss or gain.
ReviewTable entries_table(const Review& review);

/// "French · breaks in 2 more brigades".
std::string side_title(const ReviewSide& side);
/// "French · Centre Division · General Haub · two officers in reserve".
std::string division_title(const Review& review, const ReviewDivision& division);
std::string stakes_text(const ReviewRow& row);

/// A table for each division: what its brigades have at stake, and their risks.
std::vector<Grid> stakes_tables(const Review& review);

/// For a file, put `utf8_mark` from core/text/csv.h before it.
std::string review_csv(const ReviewTable& table);

}  // namespace adjutant
