#include "core/army/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "core/army/vocabulary.h"
#include "core/model/unit.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant::army {
namespace {

struct Reading {
    Role role = Role::none;
    int merit = 0;
};

Reading reading_of(std::string_view heading, const std::string& rules = {}) {
    std::vector<std::string> words = words_of(heading);
    const auto drop = [&](const auto& is_filler) {
        if (!std::ranges::all_of(words, is_filler)) std::erase_if(words, is_filler);
    };
    drop([](const std::string& word) { return is_listed("words.fillers", word); });
    drop([](const std::string& word) { return among(word, "name unit"); });
    if (words.empty() || words.size() > 3) return {};
    for (const auto& [table, merit] : {std::pair<std::string, int>{"usual", 3}, {"possible", 2}, {rules, 2}}) {
        for (const std::string& list : lists_with(words.front())) {
            if (!list.starts_with(table + '.')) continue;
            const std::optional<Role> role = from_key<Role>(role_keys, list.substr(table.size() + 1));
            if (role && std::ranges::all_of(words, [&](const std::string& word) { return is_listed(list, word); }))
                return {*role, merit};
        }
    }
    // "Brigade commander", "Troop type", "No. of men": the last word says what it is.
    const std::string& last = words.back();
    if (among(last, "commander cdr cmdr")) {
        if (is_listed("levels.brigade", words.front())) return {Role::commander, 4};
        return level_named(words.front()) ? Reading{} : Reading{Role::commander, 1};
    }
    if (words.front() == "staff" && last == "officers") return {Role::officers, 3};
    if (words.front() == "house" && last == "rules") return {Role::rules, 3};
    if (among(last, "strength men") || words.front() == "strength") return {Role::strength, 1};
    if (last == "stands") return {Role::stands, 1};
    if (last == "guns" && is_listed("usual.number", words.front())) return {Role::guns, 1};
    return last == "type" ? Reading{Role::type, 1} : Reading{};
}

/// A header that is written in another case or with other punctuation still matches.
std::optional<std::size_t> column_headed(const Cells& header, const std::string& wanted) {
    auto found = std::ranges::find(header, wanted);
    if (found == header.end())
        found = std::ranges::find(header, words_of(lowered(wanted)),
                                  [](const std::string& cell) { return words_of(lowered(cell)); });
    return found == header.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - header.begin()));
}

struct HeaderChoice {
    std::size_t row = 0;
    int merit = 0;
};

HeaderChoice best_header(const Sheet& sheet, const LayoutHints& hints) {
    constexpr int named_by_user = 10;
    HeaderChoice best;
    for (std::size_t row = 1; row <= sheet.rows.size(); ++row) {
        if (hints.header_row ? row != *hints.header_row : row > header_search_rows) continue;
        const Cells& cells = sheet.rows[row - 1];
        int merit = header_merit(cells);
        for (const auto& hint : hints.columns) {
            if (!hint.second.empty() && column_headed(cells, hint.second)) merit += named_by_user;
        }
        if (merit > best.merit || hints.header_row) best = {row, merit};
    }
    return best;
}

std::string in_quotes(const std::vector<std::string>& names) {
    return '"' + joined(names, "\", \"") + '"';
}

void choose_sheet(const Workbook& book, const LayoutHints& hints, Layout& layout) {
    std::vector<std::string> names;
    std::vector<int> merits;
    for (const Sheet& sheet : book.sheets) {
        names.push_back(sheet.name);
        merits.push_back(sheet.hidden ? -1 : best_header(sheet, hints).merit);
    }
    if (hints.sheet) {
        const std::optional<std::size_t> named = column_headed(names, *hints.sheet);
        if (!named) {
            throw InputError(
                fmt::format("{} has no sheet \"{}\". {}", book.source, *hints.sheet,
                            names[0].empty() ? "Leave out --sheet." : "Its sheets are " + in_quotes(names) + '.'));
        }
        layout.sheet = *named;
        return;
    }
    layout.sheet = static_cast<std::size_t>(std::ranges::max_element(merits) - merits.begin());
    std::vector<std::string> rivals;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (merits[i] > 0 && merits[i] == merits[layout.sheet]) rivals.push_back(names[i]);
    }
    if (rivals.size() > 1) {
        layout.unclear =
            fmt::format("The sheets {} each look like an army list. Choose one with --sheet.", in_quotes(rivals));
    }
    std::vector<std::string> hidden;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (book.sheets[i].hidden && i != layout.sheet) hidden.push_back(names[i]);
    }
    if (rivals.size() < 2 && names.size() > hidden.size() + 1) {
        layout.notes.push_back(
            fmt::format("Only the sheet \"{}\" was read. --sheet chooses another.", names[layout.sheet]));
    }
    if (!hidden.empty()) layout.notes.push_back(fmt::format("Hidden sheets were left out: {}.", in_quotes(hidden)));
}

void apply_hints(const Cells& header, const LayoutHints& hints, Layout& layout) {
    for (const auto& [role, heading] : hints.columns) {
        if (heading.empty()) continue;
        std::optional<std::size_t> column = column_headed(header, heading);
        if (const auto lettered = column_from(heading); !column && lettered && column_letters(*lettered) == heading) {
            column = lettered;
        }
        if (!column || *column >= layout.roles.size()) {
            throw InputError(fmt::format("There is no column \"{}\". Give its letter, or one of the headers {}.",
                                         heading, in_quotes(header)));
        }
        layout.roles[*column] = role;
    }
}

void read_header(const Cells& header, const LayoutHints& hints, Layout& layout) {
    std::map<Role, std::map<int, std::vector<std::size_t>>> claims;
    for (std::size_t column = 0; column < header.size(); ++column) {
        const Reading reading = reading_of(header[column], hints.rules);
        const bool settled = std::ranges::any_of(hints.columns, [&](const auto& hint) {
            return hint.first == reading.role || (hint.first == Role::name && reading.role == Role::state);
        });
        if (layout.roles[column] == Role::none && !settled) claims[reading.role][reading.merit].push_back(column);
    }
    claims.erase(Role::none);
    for (const auto& [role, by_merit] : claims) {
        const std::vector<std::size_t>& columns = by_merit.rbegin()->second;
        std::vector<std::string> rivals;
        for (const std::size_t column : columns) {
            if (rivals.empty() || role == Role::name) layout.roles[column] = role;
            rivals.push_back(fmt::format("\"{}\" (column {})", header[column], column_letters(column)));
        }
        if (rivals.size() == 1 || role == Role::name || !layout.unclear.empty()) continue;
        layout.unclear = fmt::format("Either {0} could be the {1}. Choose with --column {1}={2}.",
                                     joined(rivals, " or "), key_of(role_keys, role), column_letters(columns.front()));
    }
}

/// The cells of a column below the header, but for blank ones.
std::vector<std::string_view> cells_down(const Sheet& sheet, const Layout& layout, std::size_t column) {
    std::vector<std::string_view> cells;
    for (const Cells& row : std::span(sheet.rows).subspan(layout.header_row)) {
        if (column < row.size() && !row[column].empty()) cells.emplace_back(row[column]);
    }
    return cells;
}

bool is_digits(std::string_view cell) {
    return cell.find_first_not_of("0123456789.") == std::string_view::npos;
}

bool is_mostly_words(std::span<const std::string_view> cells) {
    return 2 * std::ranges::count_if(cells, is_digits) < std::ssize(cells);
}

bool is_running_number(std::span<const std::string_view> cells) {
    for (int next = 1; const std::string_view cell : cells) {
        if (is_digits(cell) && count_in(cell) != next++) return false;
    }
    return !is_mostly_words(cells);
}

/// Beside a column of names, "Bn" with plain numbers counts battalions, and is no part of the name.
void settle_names(const Sheet& sheet, Layout& layout) {
    bool named = false;
    for (std::size_t column = 0; column < layout.roles.size(); ++column) {
        if (layout.roles[column] == Role::name) named = named || is_mostly_words(cells_down(sheet, layout, column));
    }
    for (std::size_t column = 0; column < layout.roles.size() && named; ++column) {
        if (layout.roles[column] != Role::name || !std::ranges::all_of(cells_down(sheet, layout, column), is_digits))
            continue;
        layout.roles[column] = Role::none;
        if (cells_down(sheet, layout, column).empty()) continue;
        layout.notes.push_back(
            fmt::format("{} holds only numbers, so it is no part of the names. To join columns, give --column "
                        "name=HEADER for each.",
                        column_name(sheet, layout.header_row, column)));
    }
}

/// "No." holds part of the name, and not the number on the base, when it holds "19th" or nothing else names the unit.
void settle_number(const Sheet& sheet, Layout& layout) {
    const auto role = std::ranges::find(layout.roles, Role::number);
    if (role == layout.roles.end()) return;
    const auto column = static_cast<std::size_t>(role - layout.roles.begin());
    const std::vector<std::string_view> cells = cells_down(sheet, layout, column);
    const auto is_ordinal = [](std::string_view cell) {
        const std::size_t digits = cell.find_first_not_of("0123456789");
        return digits != 0 && digits != std::string::npos && among(lowered(cell.substr(digits)), "st nd rd th d e er");
    };
    const auto has = [&](Role wanted) { return std::ranges::count(layout.roles, wanted) > 0; };
    const bool counts_rows = is_running_number(cells) && !has(Role::state);
    for (std::size_t other = 0; other < layout.roles.size() && counts_rows && !has(Role::name); ++other) {
        if (layout.roles[other] != Role::none || !is_mostly_words(cells_down(sheet, layout, other))) continue;
        layout.roles[other] = Role::name;
        layout.notes.push_back(
            fmt::format("{} was taken for the units' names. Choose another with --column name=HEADER.",
                        column_name(sheet, layout.header_row, other)));
    }
    if (!has(Role::name) || std::ranges::any_of(cells, is_ordinal)) {
        *role = Role::name;
    } else if (is_mostly_words(cells)) {
        *role = Role::none;
        layout.notes.push_back(fmt::format("{} does not hold plain numbers, so the units are numbered afresh.",
                                           column_name(sheet, layout.header_row, column)));
    }
}

/// Whether a column that is not read has a different word in most rows.
bool may_hold_names(const Sheet& sheet, const Layout& layout, std::size_t column, std::size_t rows) {
    const std::vector<std::string_view> cells = cells_down(sheet, layout, column);
    return layout.roles[column] == Role::none && is_mostly_words(cells) &&
           !says("words.remarks", column_name(sheet, layout.header_row, column)) &&
           2 * std::set(cells.begin(), cells.end()).size() > rows;
}

/// Why the table cannot be read as it stands. A table of something else gets no advice on how to import it.
std::string doubt_about(const Sheet& sheet, Layout& layout, const LayoutHints& hints) {
    constexpr std::size_t rows_sampled = 500;
    constexpr std::size_t too_few_to_tell = 20;
    const auto has = [&](auto... roles) { return ((std::ranges::count(layout.roles, roles) > 0) || ...); };
    const auto is_troops = [](const std::string& cell) {
        return std::ranges::count(cell, ' ') < 8 && cell.size() > 2 && (looks_like_troops(cell) || level_named(cell));
    };
    std::size_t rows = 0;
    std::size_t troops = 0;
    std::size_t prose = 0;
    for (const Cells& row : std::span(sheet.rows).subspan(layout.header_row)) {
        if (row.empty() || rows++ >= rows_sampled) continue;
        troops += std::ranges::any_of(row, is_troops) ? 1U : 0U;
        prose += std::ranges::count(row.front(), ' ') > 8 ? 1U : 0U;
    }
    const std::size_t sampled = std::min(rows, rows_sampled);
    const auto is_military = [](const std::string& cell) {
        return among(lowered(cell), "side army men strength regiment");
    };
    const bool vouched =
        has(Role::name, Role::type) && (has(Role::corps, Role::brigade, Role::stands, Role::figures, Role::guns) ||
                                        std::ranges::any_of(header_of(sheet, layout.header_row), is_military));
    layout.is_senseless =
        hints.columns.empty() && rows > too_few_to_tell &&
        (prose > std::max(troops, sampled / 3) || (!vouched && (has(Role::name) ? 4 : 2) * troops < sampled));
    if (layout.is_senseless) {
        return "Most of it makes no sense as troops. Check that it is the right file. If it is, give it a column "
               "headed "
               "Side, Brigade or Strength.";
    }
    if (has(Role::name)) return {};
    bool has_names = false;
    for (std::size_t column = 0; column < layout.roles.size() && hints.columns.empty(); ++column)
        has_names = has_names || may_hold_names(sheet, layout, column, rows);
    if (has(Role::type) && !has_names) return {};
    return "No column is headed as the units' names. Say which it is with --column name=HEADER. If the list has no "
           "header, give --header-row 0 and a letter, as --column name=A.";
}

}  // namespace

int header_merit(const Cells& row) {
    std::set<Role> roles;
    int merit = 0;
    for (const std::string& cell : row) {
        const Reading reading = reading_of(cell);
        if (roles.insert(reading.role).second) merit += std::min(reading.merit, 3);
    }
    return roles.contains(Role::name) ? merit + 2 : merit;
}

const Cells& header_of(const Sheet& sheet, std::size_t header_row) {
    static const Cells none;
    return header_row == 0 ? none : sheet.rows[header_row - 1];
}

std::string column_name(const Sheet& sheet, std::size_t header_row, std::size_t column) {
    const Cells& header = header_of(sheet, header_row);
    return column < header.size() && !header[column].empty() ? excerpt(header[column])
                                                             : "column " + column_letters(column);
}

Layout find_layout(const Workbook& book, const LayoutHints& hints) {
    Layout layout;
    choose_sheet(book, hints, layout);
    const Sheet& sheet = book.sheets[layout.sheet];
    if (hints.header_row > sheet.rows.size()) {
        throw InputError(fmt::format("The list ends at row {}. Give an earlier header row.", sheet.rows.size()));
    }
    layout.as_text = !sheet.lines.empty() && hints.columns.empty() && hints.header_row.value_or(0) == 0;
    if (layout.as_text) return layout;
    layout.header_row = best_header(sheet, hints).row;
    const Cells& header = header_of(sheet, layout.header_row);
    layout.roles.assign(std::max(header.size(), std::ranges::max_element(sheet.rows, {}, &Cells::size)->size()),
                        Role::none);
    apply_hints(header, hints, layout);
    read_header(header, hints, layout);
    const auto is_hinted = [&](Role role) {
        return std::ranges::count(hints.columns, role, &std::pair<Role, std::string>::first) > 0;
    };
    if (!is_hinted(Role::name)) settle_names(sheet, layout);
    if (!is_hinted(Role::number)) settle_number(sheet, layout);
    const std::string doubt = doubt_about(sheet, layout, hints);
    if (layout.unclear.empty() || layout.is_senseless) layout.unclear = doubt;
    return layout;
}

}  // namespace adjutant::army
