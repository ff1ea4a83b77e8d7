#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <functional>
#include <map>
#include <orcus/csv_parser.hpp>
#include <orcus/exception.hpp>
#include <utility>

#include "core/army/formats.h"
#include "core/army/layout.h"

namespace adjutant::army {
namespace {

using CellVisitor = std::function<void(std::size_t row, std::size_t column, std::string_view text)>;

class CsvHandler : public orcus::csv_handler {
public:
    CsvHandler(std::string_view text, const CellVisitor& visit) : text_(text), visit_(visit) {}

    std::size_t row() const { return row_; }
    void end_row() { ++row_, column_ = 0; }
    void cell(const char* first, std::size_t size, bool transient) {
        // orcus ends a quotation that is never closed at the end of the text, and says nothing.
        if (!transient && size > 0 && first + size >= text_.data() + text_.size())
            throw orcus::csv::parse_error("open");
        visit_(row_, column_++, size == 0 ? std::string_view() : std::string_view(first, size));
    }

private:
    std::string_view text_;
    const CellVisitor& visit_;
    std::size_t row_ = 0;
    std::size_t column_ = 0;
};

/// Returns the row at which the quotation marks go wrong, if they do. `text` ends in a line feed.
std::optional<std::size_t> split_cells(std::string text, char separator, char quote, const CellVisitor& visit) {
    // orcus takes a tab for a blank, and skips it.
    constexpr char unit_separator = '\x1F';
    if (separator == '\t') std::ranges::replace(text, std::exchange(separator, unit_separator), unit_separator);
    orcus::csv::parser_config config;
    config.delimiters = std::string(1, separator);
    config.text_qualifier = quote;
    config.trim_cell_value = true;
    CsvHandler handler(text, visit);
    try {
        orcus::csv_parser<CsvHandler>(text.data(), text.size(), handler, config).parse();
    } catch (const orcus::csv::parse_error&) {
        return handler.row();
    }
    return std::nullopt;
}

/// The separator that gives the best header, or else the most cells in rows of equal width.
char separator_of(std::string_view text) {
    constexpr std::size_t sample_bytes = 32'768;
    const std::string sample = std::string(text.substr(0, sample_bytes)) + '\n';
    const auto merit = [&](char separator) {
        std::map<std::size_t, Cells> rows;
        split_cells(sample, separator, '"', [&](std::size_t row, std::size_t /*column*/, std::string_view cell) {
            rows[row].emplace_back(cell);
        });
        int header = 0;
        std::size_t regular = 0;
        std::map<std::size_t, std::size_t> by_width;
        for (const auto& [row, cells] : rows) {
            if (row < header_search_rows) header = std::max(header, header_merit(cells));
            regular = std::max(regular, by_width[cells.size()] += cells.size() - 1);
        }
        return std::pair(header, regular);
    };
    return std::ranges::max({',', ';', '\t', '|'}, {}, merit);
}

}  // namespace

void read_separated(std::string text, WorkbookBuilder& builder) {
    text += '\n';
    // Excel's own way of naming the separator.
    const bool declared = text.starts_with("sep=") && text.find('\n') == 5;
    const char separator = declared ? text[4] : separator_of(text);
    if (declared) text.erase(0, 5);
    const auto ignore = [](std::size_t /*row*/, std::size_t /*column*/, std::string_view /*cell*/) {};
    const std::optional<std::size_t> misquoted = split_cells(text, separator, '"', ignore);
    // Text pasted from a spreadsheet is often not quoted at all, so a mark there is part of a name.
    if (misquoted && separator != '\t') {
        builder.refuse(fmt::format(
            "has a stray quotation mark in row {}. Remove it, or double it inside a quoted cell.", *misquoted + 1));
    }
    builder.begin_sheet("");
    split_cells(std::move(text), separator, misquoted ? '\0' : '"',
                [&](std::size_t row, std::size_t column, std::string_view cell) { builder.put(row, column, cell); });
}

}  // namespace adjutant::army
