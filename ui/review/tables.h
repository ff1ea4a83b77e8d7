#pragma once

#include "core/report/luck.h"
#include "core/view/review_tables.h"
#include "core/view/sheet.h"

// The reviews as plain tables, for the screen and the page alike.
namespace adjutant::ui {

Grid luck_table(const Luck& luck);

/// Every brigade of one side.
Grid review_table(const Review& review, Side side);

/// Each loss and gain of one brigade.
Grid entries_table(const Review& review, const ReviewRow& row);

}  // namespace adjutant::ui
