// Reads text whose cells are parted by commas, semicolons or tabs.
#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <utility>

#include "core/army/formats.h"
#include "core/army/layout.h"
#include "core/army/text_line.h"

namespace adjutant::army {
namespace {

using CellVisitor = std::function<void(std::size_t row, std::size_t column, std::string_view text)>;

struct Splitting {
    static void cell(void* first, std::size_t size, void* data) noexcept {
        auto& self = *static_cast<Splitting*>(data);
        try {
            if (!self.failure) self.visit(self.row, self.column++, {static_cast<const char*>(first), size});
        } catch (...) {
            self.failure = std::current_exception();
        }
    }
    static void end_row(int /*ending*/, void* data) noexcept {
        auto& self = *static_cast<Splitting*>(data);
        ++self.row;
        self.column = 0;
    }

    const CellVisitor& visit;
    std::size_t row = 0;
    std::size_t column = 0;
    std::exception_ptr failure;  ///< Kept until libcsv, which is C, has returned.
};

/// Returns the row at which the quotation marks go wrong, if they do.
std::optional<std::size_t> split_cells(std::string_view text, char separator, char quote, const CellVisitor& visit) {
    constexpr unsigned char strict = CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL;
    csv_parser parser{};
    csv_init(&parser, strict);
    const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    csv_set_quote(&parser, static_cast<unsigned char>(quote));
    csv_set_space_func(&parser, [](unsigned char byte) { return byte == ' ' ? 1 : 0; });
    csv_set_blk_size(&parser, 1U << 16U);
    Splitting state{visit};
    const auto feed = [&](unsigned char options, std::size_t count) {
        csv_set_opts(&parser, options);
        const std::size_t read = csv_parse(&parser, text.data(), count, Splitting::cell, Splitting::end_row, &state);
        text.remove_prefix(read);
        return read;
    };
    // A mark inside a cell that is not quoted, as in 6" Howitzer, is only a character.
    do feed(strict, text.size());
    while (!text.empty() && parser.quoted == 0 && feed(CSV_REPALL_NL, 1) == 1);
    const bool whole = text.empty() && csv_fini(&parser, Splitting::cell, Splitting::end_row, &state) == 0;
    if (state.failure) std::rethrow_exception(state.failure);
    return whole ? std::nullopt : std::optional(state.row);
}

/// The separator that gives the best header, or else the most cells in rows of equal width.
char separator_of(std::string_view text) {
    constexpr std::size_t sample_bytes = 32'768;
    const auto merit = [&](char separator) {
        std::map<std::size_t, Cells> rows;
        split_cells(
            text.substr(0, sample_bytes), separator, '"',
            [&](std::size_t row, std::size_t /*column*/, std::string_view cell) { rows[row].emplace_back(cell); });
        int header = 0;
        std::size_t regular = 0;
        std::map<std::size_t, std::size_t> by_width;
        for (const auto& [row, cells] : rows) {
            if (row < header_search_rows) header = std::max(header, header_merit(cells));
            regular = std::max(regular, by_width[cells.size()] += cells.size() - 1);
        }
        return std::pair(header, regular);
    };
    const std::array separators{',', ';', '\t', '|'};
    std::array<std::pair<int, std::size_t>, separators.size()> merits;
    std::ranges::transform(separators, merits.begin(), merit);
    return separators[static_cast<std::size_t>(std::ranges::max_element(merits) - merits.begin())];
}

/// A spreadsheet's clipboard and a typist leave marks as they are, so there they may be dittos or parts of names.
bool is_quoted(std::string_view text, char separator) {
    const auto has = [text](std::string_view part) { return text.find(part) != std::string_view::npos; };
    if (has("\t\"\t") || has("\t\"\n") || has("\n\"\t")) return false;
    return !split_cells(text, separator, '"',
                        [](std::size_t /*row*/, std::size_t /*column*/, std::string_view /*cell*/) {});
}

}  // namespace

void read_separated(std::string_view text, bool is_table, WorkbookBuilder& builder) {
    // Excel's own way of naming the separator.
    const bool declared = text.starts_with("sep=") && text.find('\n') == 5;
    const char separator = declared ? text[4] : separator_of(text);
    if (declared) text.remove_prefix(5);
    builder.begin_sheet("");
    const std::optional<std::size_t> misquoted =
        split_cells(text, separator, (is_table && separator != '\t') || is_quoted(text, separator) ? '"' : '\0',
                    [&](std::size_t row, std::size_t column, std::string_view cell) {
                        const bool is_markdown = separator == '|' && cell.size() <= longest_cell;
                        builder.put(row, column, is_markdown ? without_markup(std::string(cell)) : std::string(cell));
                    });
    if (!misquoted) return;
    builder.refuse(fmt::format("has a stray quotation mark in row {}. Remove it, or double it inside a quoted cell.",
                               *misquoted + 1));
}

}  // namespace adjutant::army
