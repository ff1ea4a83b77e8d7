#pragma once

#include <string>
#include <vector>

#include "core/view/review.h"

namespace adjutant {

/// Rows of cells. The first is the header.
using ReviewTable = std::vector<std::vector<std::string>>;

/// One row for each brigade.
ReviewTable brigades_table(const Review& review);
/// One row for each loss or gain.
ReviewTable entries_table(const Review& review);

/// For a file, put `utf8_mark` from core/text/csv.h before it.
std::string review_csv(const ReviewTable& table);

}  // namespace adjutant
