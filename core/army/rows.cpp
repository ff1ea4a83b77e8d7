#include "core/army/rows.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <span>

#include "core/army/vocabulary.h"
#include "core/model/unit.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant::army {
namespace {

/// A cell that says outright that there is nothing, as a blank one does not.
bool says_none(std::string_view cell) {
    return among(lowered(cell), "- – — n/a none unattached (unattached) (none)");
}

bool says_ditto(std::string_view cell) {
    return among(lowered(cell), "\" '' ” 〃 ditto do.");
}

class RowReader {
public:
    RowReader(const Sheet& sheet, const Layout& layout, const RowKinds& said, RowNotes& notes)
        : sheet_(sheet), layout_(layout), said_(said), notes_(notes) {
        for (std::size_t column = 0; column < layout.roles.size(); ++column) {
            columns_[static_cast<std::size_t>(layout.roles[column])].push_back(column);
        }
        for (std::size_t level = 0; level < path_levels; ++level) in_full_[level] = is_written_in_full(level);
    }

    std::vector<UnitRow> read() {
        for (std::size_t row = 1; row < layout_.header_row; ++row) {
            if (!sheet_.rows[row - 1].empty()) notes_.add(row, "left out as a title above the header.");
        }
        for (std::size_t row = layout_.header_row + 1; row <= sheet_.rows.size(); ++row) {
            const Cells& cells = sheet_.rows[row - 1];
            if (cells.empty()) continue;
            if (said_.contains(row)) {
                if (said_.at(row) != RowKind::none || sheet_.hidden_rows.contains(row)) read_row(row, cells);
            } else if (const std::string_view kind = passed_over_as(row); !kind.empty()) {
                notes_.add(row, fmt::format("left out as {}.", kind));
            } else {
                read_row(row, cells);
            }
        }
        for (const CellNote& note : sheet_.notes) {
            if (note.row > layout_.header_row && note.column < layout_.roles.size() &&
                layout_.roles[note.column] != Role::none)
                notes_.add(note.row, note.text, note.example);
        }
        for (UnitRow& unit : units_) {
            if (said_.contains(unit.row)) unit.kind = said_.at(unit.row);
        }
        return std::move(units_);
    }

private:
    bool has(Role role) const { return !columns_[static_cast<std::size_t>(role)].empty(); }

    std::string cell(const Cells& cells, Role role) const {
        std::vector<std::string> parts;
        for (const std::size_t column : columns_[static_cast<std::size_t>(role)]) {
            if (column < cells.size() && (parts.empty() || parts.back() != cells[column]))
                parts.push_back(cells[column]);
        }
        return joined(parts, " ");
    }

    std::string short_cell(std::size_t row, Role role) {
        std::string text = cell(sheet_.rows[row - 1], role);
        if (text.size() <= longest_cell) return text;
        notes_.add(row, fmt::format("the {} is very long, and was cut short.", key_of(role_keys, role)));
        return excerpt(text);
    }

    /// A list either names the brigade in every row, or once above blanks. Only the first way repeats it.
    bool is_written_in_full(std::size_t level) const {
        int repeats = 0;
        int blanks = 0;
        std::string above;
        for (std::size_t row = layout_.header_row; row < sheet_.rows.size(); ++row) {
            if (cell(sheet_.rows[row], has(Role::name) ? Role::name : Role::type).empty()) continue;
            const std::string here = folded(cell(sheet_.rows[row], static_cast<Role>(level)));
            blanks += here.empty() ? 1 : 0;
            repeats += !here.empty() && here == above ? 1 : 0;
            above = here;
        }
        return repeats > blanks;
    }

    static bool is_lone(const Cells& cells) {
        return std::ranges::count_if(cells, [](const std::string& text) { return !text.empty(); }) == 1;
    }

    bool expects_details() const { return has(Role::type) || has(Role::strength) || has(Role::stands); }

    /// What the row is if it is no part of the order of battle, or nothing.
    std::string_view passed_over_as(std::size_t row) const {
        const Cells& cells = sheet_.rows[row - 1];
        if (repeats_header(sheet_, layout_, row)) return "a repeat of the header";
        const std::string type = cell(cells, Role::type);
        if (!words_of(type).empty() && !count_in(type) && !says_none(type) && !is_total(type)) return {};
        const std::string& first = *std::ranges::find_if(cells, [](const std::string& text) { return !text.empty(); });
        if (first.starts_with("# ") && !count_in(cell(cells, Role::strength)) && !count_in(cell(cells, Role::stands)))
            return "a comment";
        if (first.size() > 2 && first.find_first_not_of("-=_:+ ") == std::string::npos) return "a ruled line";
        if (is_total(first) || is_total(cell(cells, Role::name))) return "a total";
        const bool stands_apart = row > layout_.header_row + 1 && sheet_.rows[row - 2].empty();
        const bool is_troops =
            first == cell(cells, Role::name) && looks_like_troops(first) && words_of(first).size() < 6;
        if (expects_details() && stands_apart && is_lone(cells) && row == sheet_.rows.size() && !is_troops)
            return "a footnote";
        return {};
    }

    /// A line such as "First Brigade" may stand in any column, if its level has none of its own.
    bool is_loose_heading(const Cells& cells) const {
        if (!is_lone(cells)) return false;
        const std::optional<std::size_t> level = level_named(cells.back());
        if (!level || has(static_cast<Role>(*level))) return false;
        const Role column = layout_.roles[cells.size() - 1];
        return *level == path_levels - 1 || column == Role::side || column > Role::brigade;
    }

    void follow_path(std::size_t row, bool is_unit) {
        for (std::size_t level = 0; level < path_levels; ++level) {
            const auto role = static_cast<Role>(level);
            std::string text = short_cell(row, role);
            if (says_ditto(text)) continue;
            if (text.empty()) {
                if (!is_unit || !in_full_[level] || path_[level].empty()) continue;
                if (role == Role::side || continues_below(row, level)) {
                    notes_.add(row, fmt::format("no {}, so the one above, {}, was assumed.", key_of(role_keys, role),
                                                path_[level]));
                    continue;
                }
            }
            if (says_none(text)) text.clear();
            if (folded(text) == folded(path_[level])) continue;
            path_[level] = std::move(text);
            for (std::size_t below = level + 1; below < path_levels; ++below) path_[below].clear();
        }
    }

    /// Whether a blank is a gap in a run of one name.
    bool continues_below(std::size_t row, std::size_t level) const {
        constexpr std::size_t longest_gap = 50;
        for (std::size_t next = row; next < std::min(sheet_.rows.size(), row + longest_gap); ++next) {
            const std::string text = cell(sheet_.rows[next], static_cast<Role>(level));
            if (!text.empty()) return folded(text) == folded(path_[level]);
        }
        return false;
    }

    void read_heading(UnitRow heading) {
        const Path before = path_;
        follow_path(heading.row, false);
        const auto level = std::ranges::mismatch(path_, before).in1 - path_.begin();
        if (level == path_levels) {
            notes_.add(heading.row, "left out, since it names no unit.");
            return;
        }
        if (!heading.strength.empty()) notes_.add(heading.row, "it names no unit, so it was read as a heading.");
        heading.path = path_;
        std::size_t lowest = path_levels - 1;
        while (lowest > static_cast<std::size_t>(level) && path_[lowest].empty()) --lowest;
        heading.kind = static_cast<RowKind>(lowest);
        units_.push_back(std::move(heading));
    }

    /// Since one of two equal rows may leave its brigade to the row above.
    Cells without_path(Cells cells) const {
        for (const std::vector<std::size_t>& columns : std::span(columns_).first(path_levels)) {
            for (const std::size_t column : columns) {
                if (column < cells.size()) cells[column].clear();
            }
        }
        return cells;
    }

    void read_row(std::size_t row, const Cells& cells) {
        UnitRow unit{.row = row,
                     .name = short_cell(row, Role::name),
                     .type = short_cell(row, Role::type),
                     .strength = short_cell(row, Role::strength),
                     .guns = short_cell(row, Role::guns),
                     .stands = short_cell(row, Role::stands),
                     .figures = short_cell(row, Role::figures),
                     .number = short_cell(row, Role::number),
                     .commander = short_cell(row, Role::commander),
                     .officers = short_cell(row, Role::officers),
                     .efficiency = short_cell(row, Role::efficiency),
                     .grade = short_cell(row, Role::grade),
                     .rules = cell(cells, Role::rules)};
        unit.lone = unit.type.empty() && !unit.is_sized();
        const bool nameless = unit.name.empty() && unit.type.empty();
        const bool said = said_.contains(row);
        if (is_loose_heading(cells) || (said && is_lone(cells) && unit.name.empty())) {
            units_.push_back({.row = row, .lone = true, .path = path_, .name = excerpt(cells.back())});
            return;
        }
        if (nameless && !said) return read_heading(std::move(unit));
        follow_path(row, !unit.lone || !expects_details() || !level_named(unit.name));
        unit.path = path_;
        // A hidden row may still be the one that names the brigade of those below it.
        if (said ? said_.at(row) == RowKind::none : sheet_.hidden_rows.contains(row)) {
            if (!said) notes_.add(row, "left out, since it is hidden in the spreadsheet.");
            return;
        }
        const std::string state = short_cell(row, Role::state);
        if (!unit.name.empty() && !says_none(state) && !state.empty() && unit.name.find(state) == std::string::npos) {
            unit.name += ' ' + state;
        }
        if (has(Role::name) && !seen_.emplace(path_, without_path(cells)).second) {
            notes_.add(row, "a repeat of an earlier row. Both are kept.", unit.name);
        }
        if (layout_.header_row > 0 && cells.size() > sheet_.rows[layout_.header_row - 1].size()) {
            notes_.add(row, "more cells than the header has. Check that they lie in the right columns.");
        }
        units_.push_back(std::move(unit));
    }

    const Sheet& sheet_;
    const Layout& layout_;
    const RowKinds& said_;
    RowNotes& notes_;
    std::array<std::vector<std::size_t>, role_keys.size()> columns_;
    std::array<bool, path_levels> in_full_{};
    Path path_;
    std::set<std::pair<Path, Cells>> seen_;
    std::vector<UnitRow> units_;
};

}  // namespace

void RowNotes::add(std::size_t row, std::string_view text, const std::string& example) {
    constexpr std::size_t most_examples = 20;
    Gathered& note = notes_[std::string(text)];
    if (note.rows.empty() || note.rows.back() != row) note.rows.push_back(row);
    if (!example.empty() && note.examples.size() < most_examples &&
        std::ranges::count(note.examples, excerpt(example)) == 0)
        note.examples.push_back(excerpt(example));
}

std::vector<std::string> RowNotes::lines() const {
    constexpr std::size_t most_listed = 20;
    std::multimap<std::size_t, std::string> by_first_row;
    for (const auto& [text, note] : notes_) {
        const std::vector<std::size_t>& rows = note.rows;
        const std::string examples = note.examples.empty() ? "" : " (\"" + joined(note.examples, "\", \"") + "\")";
        const std::span listed(rows.data(), std::min(rows.size(), most_listed));
        const std::string more =
            rows.size() > most_listed ? fmt::format(" and {} more", rows.size() - most_listed) : "";
        by_first_row.emplace(rows.front(), fmt::format("Row{} {}{}{}: {}", rows.size() == 1 ? "" : "s",
                                                       fmt::join(listed, ", "), more, examples, text));
    }
    std::vector<std::string> lines;
    lines.reserve(by_first_row.size());
    for (auto& entry : by_first_row) lines.push_back(std::move(entry.second));
    return lines;
}

std::map<std::size_t, std::string> RowNotes::by_row() const {
    std::map<std::size_t, std::string> said;
    for (const auto& [text, note] : notes_) {
        for (const std::size_t row : note.rows) said[row] += (said[row].empty() ? "" : " ") + capitalized(text);
    }
    return said;
}

bool repeats_header(const Sheet& sheet, const Layout& layout, std::size_t row) {
    if (layout.header_row == 0) return false;
    const Cells& header = sheet.rows[layout.header_row - 1];
    const Cells& cells = sheet.rows[row - 1];
    // A header of two rows has its "Name" merged over both.
    const auto name = static_cast<std::size_t>(std::ranges::find(layout.roles, Role::name) - layout.roles.begin());
    return cells == header || (row == layout.header_row + 1 && name < std::min(cells.size(), header.size()) &&
                               cells[name] == header[name] && header_merit(cells) > 5);
}

std::vector<UnitRow> read_rows(const Sheet& sheet, const Layout& layout, const RowKinds& said, RowNotes& notes) {
    return RowReader(sheet, layout, said, notes).read();
}

}  // namespace adjutant::army
