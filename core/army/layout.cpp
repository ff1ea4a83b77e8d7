#include "core/army/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/army/words.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant::army {
namespace {

struct RoleWords {
    Role role;
    std::string_view usual;
    std::string_view possible;  ///< These give way to a usual word in another column.
};

constexpr std::array<RoleWords, 12> role_words{{
    {Role::side, "side sides seite camp", "army force faction allegiance team nation nationality country armee armée"},
    {Role::corps, "corps korps", "wing"},
    {Role::division, "division div divn divisions división", ""},
    {Role::brigade, "brigade bde brig bgd brigades brigada", "battle"},
    {Role::name,
     "name unit units regiment regt rgt reg regiments battalion bn btn battery bty designation einheit unité régiment "
     "nom",
     "title company squadron formation"},
    {Role::state, "state", "province colony"},
    {Role::type, "type arm branch typ waffengattung arme", "class kind category service"},
    {Role::strength, "strength men str effectives stärke effectif", "size troops soldiers manpower present engaged"},
    {Role::stands, "stands bases", "elements"},
    {Role::figures, "figures figs", "models miniatures"},
    {Role::number, "number no nr num #", "id"},
    {Role::commander, "commander cdr cmdr co leader brigadier kommandeur commandant",
     "officer general colonel commanding"},
}};

struct Reading {
    Role role = Role::none;
    int merit = 0;
};

Reading reading_of(std::string_view heading) {
    std::vector<std::string> words = words_of(heading);
    const auto drop = [&](std::string_view fillers) {
        const auto is_filler = [&](const std::string& word) { return among(word, fillers); };
        if (!std::ranges::all_of(words, is_filler)) std::erase_if(words, is_filler);
    };
    drop("or and of the in s total");
    drop("name unit");
    if (words.empty() || words.size() > 3) return {};
    const auto all_among = [&](std::string_view vocabulary) {
        return std::ranges::all_of(words, [&](const std::string& word) { return among(word, vocabulary); });
    };
    for (const RoleWords& each : role_words) {
        if (all_among(each.usual)) return {each.role, 3};
        if (all_among(each.possible)) return {each.role, 2};
    }
    // "Brigade commander", "Troop type", "No. of men": the last word says what it is.
    const std::string& last = words.back();
    if (among(last, "commander cdr cmdr")) {
        if (among(words.front(), "brigade bde")) return {Role::commander, 4};
        return among(words.front(), "division div corps army") ? Reading{} : Reading{Role::commander, 1};
    }
    if (among(last, "strength men") || words.front() == "strength") return {Role::strength, 1};
    if (last == "stands") return {Role::stands, 1};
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
        merits.push_back(best_header(sheet, hints).merit);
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
    } else if (names.size() > 1) {
        layout.notes.push_back(
            fmt::format("Only the sheet \"{}\" was read. --sheet chooses another.", names[layout.sheet]));
    }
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
        const Reading reading = reading_of(header[column]);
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

/// "No." holds part of the name, and not the number on the base, when it holds "19th" or nothing else names the unit.
void settle_number(const Sheet& sheet, Layout& layout) {
    const auto role = std::ranges::find(layout.roles, Role::number);
    if (role == layout.roles.end()) return;
    const auto column = static_cast<std::size_t>(role - layout.roles.begin());
    const auto is_ordinal = [&](const Cells& row) {
        const std::size_t digits = column < row.size() ? row[column].find_first_not_of("0123456789") : 0;
        return digits != 0 && digits != std::string::npos &&
               among(lowered(row[column].substr(digits)), "st nd rd th d e er");
    };
    if (std::ranges::count(layout.roles, Role::name) == 0 || std::ranges::any_of(sheet.rows, is_ordinal))
        *role = Role::name;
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

std::string column_name(const Sheet& sheet, std::size_t header_row, std::size_t column) {
    const bool headed = header_row > 0 && header_row <= sheet.rows.size() &&
                        column < sheet.rows[header_row - 1].size() && !sheet.rows[header_row - 1][column].empty();
    return headed ? excerpt(sheet.rows[header_row - 1][column]) : "column " + column_letters(column);
}

Layout find_layout(const Workbook& book, const LayoutHints& hints) {
    Layout layout;
    choose_sheet(book, hints, layout);
    const Sheet& sheet = book.sheets[layout.sheet];
    if (hints.header_row > sheet.rows.size()) {
        throw InputError(fmt::format("The list ends at row {}. Give an earlier header row.", sheet.rows.size()));
    }
    layout.header_row = best_header(sheet, hints).row;
    layout.roles.assign(std::ranges::max_element(sheet.rows, {}, &Cells::size)->size(), Role::none);
    const Cells header = layout.header_row == 0 ? Cells() : sheet.rows[layout.header_row - 1];
    apply_hints(header, hints, layout);
    read_header(header, hints, layout);
    if (std::ranges::count(hints.columns, Role::number, &std::pair<Role, std::string>::first) == 0)
        settle_number(sheet, layout);
    if (std::ranges::count(layout.roles, Role::name) == 0 && layout.unclear.empty()) {
        layout.unclear =
            "No column is headed as the units' names. Say which it is with --column name=HEADER, or by its "
            "letter, as --column name=A.";
    }
    return layout;
}

}  // namespace adjutant::army
