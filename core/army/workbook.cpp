#include "core/army/workbook.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "core/army/formats.h"
#include "core/army/package.h"
#include "core/army/text_line.h"
#include "core/army/text_list.h"
#include "core/army/vocabulary.h"
#include "core/text/csv.h"
#include "core/text/errors.h"
#include "core/text/file_kind.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant::army {
namespace {

constexpr std::size_t largest_workbook = std::size_t{64} << 20U;
constexpr std::size_t most_sheets = 1'000;
constexpr std::string_view how_to_save = "Save the units as XLSX, ODS or CSV, one to a row.";

std::string tidied(std::string_view text) {
    std::string tidy = on_one_line(text);
    // The two ways in which programs keep a spreadsheet from reading text as a formula or a number.
    if (tidy.starts_with('\'') && looks_like_formula(std::string_view(tidy).substr(1))) return tidy.substr(1);
    if (tidy.size() > 2 && tidy.starts_with("=\"") && tidy.ends_with('"')) return tidy.substr(2, tidy.size() - 3);
    return tidy;
}

/// What other programs write, and no choice of columns would make an army list of.
void refuse_other_formats(std::string_view text, const WorkbookBuilder& builder) {
    const std::size_t first = std::min(text.find_first_not_of(" \t\n"), text.size());
    std::string start = lowered(text.substr(first, 400));
    std::erase_if(start, [](char letter) { return letter == ' ' || letter == '\n' || letter == '\t'; });
    const auto begins = [&](auto... openings) { return (start.starts_with(openings) || ...); };
    const char* format = nullptr;
    if (begins("<!doctypehtml", "<html", "<table")) {
        format = "a web page";
    } else if (begins("<") && start.find("<roster") != std::string::npos) {
        format = "a BattleScribe roster, in XML";
    } else if (begins("<?xml", "<!") || (begins("<") && text.find("</") != std::string_view::npos &&
                                         text[text.find_last_not_of(" \t\n")] == '>')) {
        format = "XML";
    } else if (begins("{\\rtf")) {
        format = "a document in RTF";
    } else if (begins("{\"", "[{")) {
        format = "JSON";
    } else if (text.find("\n[[side]]") != std::string_view::npos) {
        format = "already a scenario";
    }
    if (format != nullptr) builder.refuse(fmt::format("is {}, which is not read as a list. {}", format, how_to_save));
}

void read_plain(std::string_view bytes, std::string_view source, std::string_view encoding, WorkbookBuilder& builder) {
    const Decoded file = decoded(bytes, source, encoding);
    if (!file.note.empty()) builder.note(file.note + " Or name its encoding with --encoding.");
    refuse_other_formats(file.text, builder);
    std::vector<std::string> lines;
    std::istringstream in(file.text.substr(0, file.text.find_last_not_of(" \t\n") + 1));
    for (std::string line; lines.size() <= most_rows + 1 && std::getline(in, line);) lines.push_back(line);
    const TextForm form = form_of(lines);
    std::string text = file.text;
    if (form == TextForm::aligned) {
        text.clear();
        for (const std::string& line : lines)
            text += (line.starts_with("   ") ? "\t" : "") + (line.size() > longest_line ? line : text_line(line).text) +
                    '\n';
    }
    // A list is cut into cells too, since the user may yet say that it has columns.
    read_separated(text, form != TextForm::list, builder);
    if (form == TextForm::list) builder.put_lines(std::move(lines));
}

}  // namespace

void WorkbookBuilder::refuse(std::string_view fault) const {
    throw InputError(fmt::format("{} {}", book_.source, fault));
}

void WorkbookBuilder::require_within(std::size_t count, std::size_t most, std::string_view what) const {
    if (count <= most) return;
    refuse(fmt::format("passes the limit of {} {}. Copy the part that you want to a file of its own.",
                       with_commas(static_cast<long long>(most)), what));
}

Sheet& WorkbookBuilder::begin_sheet(std::string_view name, bool hidden) {
    require_within(book_.sheets.size() + 1, most_sheets, "sheets");
    return book_.sheets.emplace_back(Sheet{.name = tidied(name), .hidden = hidden});
}

void WorkbookBuilder::put(std::size_t row, std::size_t column, std::string_view text) {
    require_within(bytes_ += text.size(), limits::text_bytes, "bytes of text");
    if (text.empty()) return;
    if (!is_utf8(text)) refuse(fmt::format("is damaged in row {}. Save it again.", row + 1));
    std::string cell = tidied(text);
    if (cell.empty()) return;
    if (cell.starts_with('#') && among(cell, "#N/A #REF! #DIV/0! #VALUE! #NAME? #NUM! #NULL!"))
        return put_error(row, column, cell);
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

void WorkbookBuilder::put_number(std::size_t row, std::size_t column, std::string_view digits) {
    // With a fourth place, 634.375 cannot be taken for the typed text of 634 thousand.
    const bool three_places = digits.size() > 3 && digits[digits.size() - 4] == '.';
    put(row, column, three_places ? std::string(digits) + '0' : std::string(digits));
}

void WorkbookBuilder::put_date(std::size_t row, std::size_t column, std::string_view date) {
    put(row, column, date);
    require_within(++cells_, most_cells, "cells");
    book_.sheets.back().notes.push_back({row + 1, column,
                                         "the spreadsheet holds a date or a time here. If it was typed as 1/95, format "
                                         "the cell as text and type it again.",
                                         excerpt(on_one_line(date))});
}

void WorkbookBuilder::put_error(std::size_t row, std::size_t column, std::string_view error) {
    require_within(++cells_, most_cells, "cells");
    book_.sheets.back().notes.push_back(
        {row + 1, column, "a formula gave an error, so its cell was read as blank.", excerpt(on_one_line(error))});
}

void WorkbookBuilder::put_lines(std::vector<std::string> lines) {
    require_within(lines.size() - 1, most_rows, "rows");
    Sheet& sheet = book_.sheets.back();
    sheet.rows.resize(std::max(sheet.rows.size(), lines.size()));
    sheet.lines = std::move(lines);
    sheet.lines.resize(sheet.rows.size());
}

void WorkbookBuilder::merge_down(std::size_t row, std::size_t column, std::size_t rows) {
    const std::vector<Cells>& cells = book_.sheets.back().rows;
    if (row >= cells.size() || column >= cells[row].size()) return;
    const std::string text = cells[row][column];
    rows = std::min(rows, cells.size() - row);
    require_within(cells_ += rows, most_cells, "cells");
    for (std::size_t below = row + 1; below < row + rows; ++below) {
        if (!cells[below].empty()) put(below, column, text);
    }
}

void WorkbookBuilder::hide_row(std::size_t row) {
    Sheet& sheet = book_.sheets.back();
    if (row < sheet.rows.size() && !sheet.rows[row].empty()) sheet.hidden_rows.insert(row + 1);
}

Workbook WorkbookBuilder::finish() {
    std::erase_if(book_.sheets, [](const Sheet& sheet) { return sheet.rows.empty(); });
    if (book_.sheets.empty()) refuse("is empty. Check that it is the right file.");
    return std::move(book_);
}

Workbook read_workbook(std::string_view bytes, std::string_view source, std::string_view encoding) {
    WorkbookBuilder builder(source);
    if (const std::optional<FileKind> kind = kind_by_signature(bytes); kind == FileKind::workbook) {
        const Package package(bytes, builder);
        if (!read_xlsx(package, builder) && !read_ods(package, builder))
            builder.refuse(fmt::format("is a zip file, but not a spreadsheet. {}", how_to_save));
    } else if (kind == FileKind::pdf) {
        builder.refuse(fmt::format("is a PDF, which is not read as a list. {}", how_to_save));
    } else if (kind == FileKind::old_workbook) {
        builder.refuse("is an old Excel file, or has a password. Save it as XLSX or CSV, without one.");
    } else {
        read_plain(bytes, source, encoding, builder);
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
