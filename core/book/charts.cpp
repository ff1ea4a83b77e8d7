#include "core/book/charts.h"

#include <fmt/format.h>

#include "core/book/scope.h"
#include "core/text/errors.h"
#include "core/text/wording.h"

namespace adjutant::book {
namespace {

using Block = std::vector<std::vector<std::string>>;

Block block_in(std::string_view copied) {
    while (copied.ends_with('\n') || copied.ends_with('\r')) copied.remove_suffix(1);
    Block block(1);
    for (std::size_t at = 0; at <= copied.size();) {
        const std::size_t end = std::min(copied.find_first_of("\t\n", at), copied.size());
        block.back().push_back(on_one_line(copied.substr(at, end - at)));
        if (end < copied.size() && copied[end] == '\n') block.emplace_back();
        at = end + 1;
    }
    return block;
}

}  // namespace

void square_up(Chart& chart) {
    chart.cells.resize(chart.rows.headings.size());
    for (std::vector<std::string>& row : chart.cells)
        row.resize(std::max<std::size_t>(1, chart.columns.headings.size()), "0");
}

void read_chart_by(Book& book, std::size_t chart, bool rows, const std::string& by) {
    Chart::Axis& axis = rows ? book.charts[chart].rows : book.charts[chart].columns;
    const std::vector<std::string> known = named_headings(book, by);
    const auto suits = [&](const std::string& heading) {
        return known.empty() ? printed_number(heading).has_value()
                             : std::ranges::count(known, key_from(heading), key_from) > 0;
    };
    axis.by = by;
    if (by.empty() && !rows) {
        axis.headings.clear();
    } else if (axis.headings.empty() || !std::ranges::all_of(axis.headings, suits)) {
        const std::size_t count = std::max<std::size_t>(3, axis.headings.size());
        axis.headings = known;
        while (known.empty() && axis.headings.size() < count)
            axis.headings.push_back(std::to_string(axis.headings.size()));
    }
    square_up(book.charts[chart]);
}

void paste_cells(Chart& chart, std::string_view copied, std::size_t row, std::size_t column) {
    const Block block = block_in(copied);
    const bool one_column = chart.columns.by.empty();
    const std::size_t width = std::ranges::max(block, {}, &std::vector<std::string>::size).size();
    const bool has_headings = block.size() > 1 && width > 1 && !printed_number(block[0][0]);
    if (has_headings) {
        row = one_column && printed_number(block[0].back()) ? 1 : 0;
        column = 0;
        chart.rows.headings.clear();
        chart.columns.headings.clear();
    }
    const std::size_t most_columns = one_column ? 1 : most::headings;
    if (row + block.size() > most::headings + 1 || column + width > most_columns + 1)
        throw InputError(fmt::format("Those cells do not fit: this chart holds {} rows of {}. {}", most::headings,
                                     most_columns, one_column ? "First choose what picks its column." : "Copy fewer."));
    chart.rows.headings.resize(std::max(chart.rows.headings.size() + 1, row + block.size()) - 1);
    if (!one_column) chart.columns.headings.resize(std::max(chart.columns.headings.size() + 1, column + width) - 1);
    if (has_headings) chart.cells.clear();
    square_up(chart);
    for (const std::vector<std::string>& cells : block) {
        for (std::size_t across = column; const std::string& cell : cells) {
            if (row > 0 && across > 0) chart.cells[row - 1][across - 1] = cell.empty() ? "0" : cell;
            if (row > 0 && across == 0) chart.rows.headings[row - 1] = cell;
            if (row == 0 && across > 0 && !one_column) chart.columns.headings[across - 1] = cell;
            ++across;
        }
        ++row;
    }
}

}  // namespace adjutant::book
