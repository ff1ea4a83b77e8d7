#include "core/view/review_tables.h"

#include <map>

#include "core/text/csv.h"
#include "core/text/sentences.h"
#include "core/text/wording.h"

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

std::string side_title(const ReviewSide& side) {
    return side.name + (side.breaks_in.starts_with("at ") ? " · " : " · breaks in ") + side.breaks_in;
}

std::string division_title(const Review& review, const ReviewDivision& division) {
    return joined(std::array{review.sides[division.side].name, division.name, division.commander, division.note},
                  " · ");
}

std::string stakes_text(const ReviewRow& row) {
    return capitalized(joined(
        std::array{joined(row.stakes, "; "), std::string(row.decisive ? "its loss would break the army" : "")}, "; "));
}

std::vector<Grid> stakes_tables(const Review& review) {
    std::map<DivisionId, Grid> tables;
    for (const ReviewRow& row : review.rows) {
        std::vector<std::string> cells{row.name, std::to_string(row.standing()), stakes_text(row)};
        for (std::size_t risk = 0; risk < review.risk_columns.size(); ++risk)
            cells.push_back(risk < row.risks.size() ? percent_text(row.risks[risk]) : "");
        tables[row.division].rows.push_back(std::move(cells));
    }
    std::vector<Grid> grids;
    for (const ReviewDivision& division : review.divisions) {
        Grid& grid = grids.emplace_back(std::move(tables[division.id]));
        grid.title = division_title(review, division);
        grid.columns = {"", review.series_title, "At stake"};
        grid.columns.insert(grid.columns.end(), review.risk_columns.begin(), review.risk_columns.end());
    }
    return grids;
}

std::string review_csv(const ReviewTable& table) {
    std::string csv;
    for (const auto& row : table) csv += csv_line(row);
    return csv;
}

}  // namespace adjutant
