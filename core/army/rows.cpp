#include "core/army/rows.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/army/words.h"
#include "core/model/unit.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant::army {
namespace {

constexpr std::size_t path_levels = std::tuple_size_v<Path>;
constexpr std::size_t longest_cell = 240;

/// A cell that says outright that there is nothing, as a blank one does not.
bool says_none(std::string_view cell) {
    return among(lowered(cell), "- – — n/a none unattached (unattached) (none)");
}

bool says_ditto(std::string_view cell) {
    return among(lowered(cell), "\" '' ” 〃 ditto do.");
}

class RowReader {
public:
    RowReader(const Sheet& sheet, const Layout& layout, RowNotes& notes)
        : sheet_(sheet), layout_(layout), notes_(notes) {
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
            if (const std::string_view kind = passed_over_as(row); !kind.empty()) {
                notes_.add(row, fmt::format("left out as {}.", kind));
            } else {
                read_row(row, cells);
            }
        }
        note_unused_heading();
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
            if (cell(sheet_.rows[row], Role::name).empty()) continue;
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
        if (layout_.header_row > 0 && cells == sheet_.rows[layout_.header_row - 1]) return "a repeat of the header";
        const std::string& first = *std::ranges::find_if(cells, [](const std::string& text) { return !text.empty(); });
        if (first.starts_with("# ")) return "a comment";
        if (first.size() > 2 && first.find_first_not_of("-=_:+ ") == std::string::npos) return "a ruled line";
        for (const std::string& label : {first, cell(cells, Role::name)}) {
            const std::vector<std::string> words = words_of(label);
            constexpr std::string_view totals = "total totals subtotal sum summe";
            if (!words.empty() && (among(words.front(), totals) || among(words.back(), totals))) return "a total";
        }
        const bool stands_apart = row > layout_.header_row + 1 && sheet_.rows[row - 2].empty();
        if (expects_details() && stands_apart && is_lone(cells) && row == sheet_.rows.size()) return "a footnote";
        return {};
    }

    /// Without a brigade column, a line such as "First Brigade" heads the units below it.
    bool heads_brigade(const Cells& cells) const {
        if (has(Role::brigade) || !is_lone(cells)) return false;
        const std::vector<std::string> words = words_of(cells.back());
        return std::ranges::any_of(words, [](const std::string& word) { return among(word, "brigade bde"); });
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

    void note_unused_heading() {
        if (heading_row_ != 0) notes_.add(heading_row_, "left out, since it has no unit and none follows it.");
    }

    void read_heading(std::size_t row, const Cells& cells) {
        const Path before = path_;
        if (heads_brigade(cells)) {
            path_.back() = excerpt(cells.back());
        } else {
            follow_path(row, false);
        }
        if (path_ == before) {
            notes_.add(row, "left out, since it names no unit.");
            return;
        }
        if (!before.back().empty()) note_unused_heading();
        if (!cell(cells, Role::strength).empty()) notes_.add(row, "it names no unit, so it was read as a heading.");
        heading_row_ = row;
        heading_commander_ = path_.back().empty() ? "" : short_cell(row, Role::commander);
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
                     .stands = short_cell(row, Role::stands),
                     .figures = short_cell(row, Role::figures),
                     .number = short_cell(row, Role::number),
                     .commander = short_cell(row, Role::commander)};
        if (heads_brigade(cells) || (unit.name.empty() && unit.type.empty())) {
            read_heading(row, cells);
            return;
        }
        follow_path(row, true);
        unit.path = path_;
        if (heading_row_ != 0 && !heading_commander_.empty()) unit.commander = heading_commander_;
        heading_row_ = 0;
        const std::string state = short_cell(row, Role::state);
        if (!unit.name.empty() && !says_none(state) && !state.empty() && unit.name.find(state) == std::string::npos) {
            unit.name += ' ' + state;
        }
        if (const auto [first, fresh] = first_seen_.emplace(std::pair(path_, without_path(cells)), row); !fresh) {
            notes_.add(row, fmt::format("a repeat of row {} ({}). Both are kept.", first->second, unit.name));
        }
        if (layout_.header_row > 0 && cells.size() > sheet_.rows[layout_.header_row - 1].size()) {
            notes_.add(row, "more cells than the header has. Check that they lie in the right columns.");
        }
        units_.push_back(std::move(unit));
    }

    const Sheet& sheet_;
    const Layout& layout_;
    RowNotes& notes_;
    std::array<std::vector<std::size_t>, role_keys.size()> columns_;
    std::array<bool, path_levels> in_full_{};
    Path path_;
    std::size_t heading_row_ = 0;  ///< A heading that has no unit under it yet.
    std::string heading_commander_;
    std::map<std::pair<Path, Cells>, std::size_t> first_seen_;
    std::vector<UnitRow> units_;
};

}  // namespace

std::vector<std::string> RowNotes::lines() const {
    constexpr std::size_t most_listed = 20;
    std::multimap<std::size_t, std::string> by_first_row;
    for (const auto& [text, rows] : rows_) {
        const std::span listed(rows.data(), std::min(rows.size(), most_listed));
        const std::string more =
            rows.size() > most_listed ? fmt::format(" and {} more", rows.size() - most_listed) : "";
        by_first_row.emplace(rows.front(), fmt::format("Row{} {}{}: {}", rows.size() == 1 ? "" : "s",
                                                       fmt::join(listed, ", "), more, text));
    }
    std::vector<std::string> lines;
    lines.reserve(by_first_row.size());
    for (auto& entry : by_first_row) lines.push_back(std::move(entry.second));
    return lines;
}

std::vector<UnitRow> unit_rows(const Sheet& sheet, const Layout& layout, RowNotes& notes) {
    return RowReader(sheet, layout, notes).read();
}

}  // namespace adjutant::army
