#include "core/army/workbook.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/army/formats.h"
#include "core/model/limits.h"
#include "core/text/csv.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant::army {
namespace {

constexpr std::size_t largest_workbook = std::size_t{64} << 20U;
constexpr std::size_t most_sheets = 1'000;

/// How many bytes of white space, or of something invisible, `text` starts with.
std::size_t blank_length(std::string_view text) {
    const auto first = static_cast<unsigned char>(text[0]);
    if (first < 0x80) return first <= ' ' || first == 0x7F ? 1 : 0;
    for (const std::string_view blank : {"\u00A0", "\u2007", "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF"}) {
        if (text.starts_with(blank)) return blank.size();
    }
    return 0;
}

/// The ASCII for the wide letter or digit, as East Asian keyboards type them, that `text` starts with. Or 0.
char from_full_width(std::string_view text) {
    if (text.size() < 3 || text[0] != '\xEF' || (text[1] != '\xBC' && text[1] != '\xBD')) return 0;
    const int code = (text[1] == '\xBC' ? 0x20 : 0x60) + (text[2] & 0x3F);
    const bool alphanumeric =
        (code >= '0' && code <= '9') || (code >= 'A' && code <= 'Z') || (code >= 'a' && code <= 'z');
    return alphanumeric ? static_cast<char>(code) : '\0';
}

std::string tidied(std::string_view text) {
    std::string tidy;
    while (!text.empty()) {
        if (const char narrow = from_full_width(text); narrow != 0) {
            tidy += narrow;
            text.remove_prefix(3);
            continue;
        }
        const std::size_t blank = blank_length(text);
        if (blank == 0) {
            tidy += text[0];
        } else if (!tidy.empty() && tidy.back() != ' ') {
            tidy += ' ';
        }
        text.remove_prefix(std::max(blank, std::size_t{1}));
    }
    if (tidy.ends_with(' ')) tidy.pop_back();
    // The two ways in which programs keep a spreadsheet from reading text as a formula or a number.
    if (tidy.starts_with('\'') && looks_like_formula(std::string_view(tidy).substr(1))) return tidy.substr(1);
    if (tidy.size() > 2 && tidy.starts_with("=\"") && tidy.ends_with('"')) return tidy.substr(2, tidy.size() - 3);
    return tidy;
}

}  // namespace

void WorkbookBuilder::refuse(std::string_view fault) const {
    throw InputError(fmt::format("{} {}", book_.source, fault));
}

void WorkbookBuilder::begin_sheet(std::string_view name) {
    if (book_.sheets.size() == most_sheets) refuse("has more than 1,000 sheets. Copy the list to a file of its own.");
    book_.sheets.push_back({is_utf8(name) ? tidied(name) : "?", {}});
}

void WorkbookBuilder::put(std::size_t row, std::size_t column, std::string_view text) {
    const auto require_within = [this](std::size_t count, std::size_t most, std::string_view what) {
        if (count <= most) return;
        refuse(fmt::format("passes the limit of {} {}. Copy the part that you want to a file of its own.",
                           with_commas(static_cast<long long>(most)), what));
    };
    require_within(bytes_ += text.size(), limits::text_bytes, "bytes of text");
    std::string cell = tidied(text);
    if (cell.empty() || book_.sheets.empty()) return;
    if (!is_utf8(cell)) refuse(fmt::format("is damaged in row {}. Save it again.", row + 1));
    require_within(row, most_rows, "rows");
    require_within(column + 1, most_columns, "columns");
    std::vector<Cells>& rows = book_.sheets.back().rows;
    if (row >= rows.size()) {
        require_within(cells_ += row + 1 - rows.size(), most_cells, "cells");
        rows.resize(row + 1);
    }
    if (column >= rows[row].size()) {
        require_within(cells_ += column + 1 - rows[row].size(), most_cells, "cells");
        rows[row].resize(column + 1);
    }
    rows[row][column] = std::move(cell);
}

Workbook WorkbookBuilder::finish() {
    std::erase_if(book_.sheets, [](const Sheet& sheet) { return sheet.rows.empty(); });
    if (book_.sheets.empty()) refuse("is empty. Check that it is the right file.");
    return std::move(book_);
}

Workbook read_workbook(std::string_view bytes, std::string_view source, std::string_view encoding) {
    WorkbookBuilder builder(source);
    if (bytes.starts_with("PK\3\4")) {
        read_zipped(bytes, builder);
    } else if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
        builder.refuse("is an old Excel file, or has a password. Save it as XLSX or CSV, without one.");
    } else {
        read_separated(text_in(bytes, encoding, builder), builder);
    }
    return builder.finish();
}

Workbook load_workbook(const std::filesystem::path& file, std::string_view encoding) {
    return read_workbook(read_bytes(file, largest_workbook), path_text(file), encoding);
}

std::string column_letters(std::size_t column) {
    return (column < 26 ? "" : column_letters(column / 26 - 1)) + static_cast<char>('A' + column % 26);
}

std::optional<std::size_t> column_from(std::string_view letters) {
    letters = letters.substr(0, letters.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"));
    if (letters.empty() || letters.size() > 3) return std::nullopt;
    std::size_t column = 0;
    for (const char letter : letters) column = column * 26 + static_cast<std::size_t>(letter - 'A' + 1);
    return column - 1;
}

}  // namespace adjutant::army
