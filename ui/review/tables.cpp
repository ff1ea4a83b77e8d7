#include "ui/review/tables.h"

#include <fmt/format.h>

#include <cmath>

namespace adjutant::ui {

Grid luck_table(const Luck& luck) {
    Grid grid{.columns = {"", "Result", "Chance would give"}};
    for (const Fortune& tally : luck.kinds) {
        grid.rows.push_back(
            {tally.label, tally.result, fmt::format("{:.1f} ± {:.1f}", tally.expected, std::sqrt(tally.variance))});
    }
    return grid;
}

Grid review_table(const Review& review, Side side) {
    Grid grid{.columns = review.columns};
    grid.columns.insert(grid.columns.begin(), "");
    for (const ReviewRow& row : review.rows) {
        if (row.side != side) continue;
        grid.title = row.side_name;
        grid.rows.push_back(row.cells);
        grid.rows.back().insert(grid.rows.back().begin(), row.name);
    }
    return grid;
}

Grid entries_table(const Review& review, const ReviewRow& row) {
    Grid grid{.columns = review.entry_columns};
    for (const ReviewEntry& entry : row.entries) grid.rows.push_back(entry.cells);
    return grid;
}

}  // namespace adjutant::ui
