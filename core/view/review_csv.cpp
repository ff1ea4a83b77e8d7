#include "core/view/review_csv.h"

#include "core/text/csv.h"

namespace adjutant {
namespace {

void add_review_row(ReviewTable& table, const std::string& side, const std::string& brigade,
                    const std::vector<std::string>& cells) {
    table.push_back({side, brigade});
    table.back().insert(table.back().end(), cells.begin(), cells.end());
}

}  // namespace

ReviewTable brigades_table(const Review& review) {
    ReviewTable table;
    add_review_row(table, "Side", "Brigade", review.columns);
    for (const ReviewRow& row : review.rows) add_review_row(table, row.side_name, row.name, row.cells);
    return table;
}

ReviewTable entries_table(const Review& review) {
    ReviewTable table;
    add_review_row(table, "Side", "Brigade", review.entry_columns);
    for (const ReviewRow& row : review.rows) {
        for (const ReviewEntry& entry : row.entries) add_review_row(table, row.side_name, row.name, entry.cells);
    }
    return table;
}

std::string review_csv(const ReviewTable& table) {
    std::string csv;
    for (const auto& row : table) csv += csv_line(row);
    return csv;
}

}  // namespace adjutant
