#include "core/army/row_kinds.h"

#include <algorithm>
#include <optional>

#include "core/army/vocabulary.h"
#include "core/text/unicode.h"

namespace adjutant::army {
namespace {

constexpr std::size_t lowest_level = path_levels - 1;

bool is_heading(RowKind kind) {
    return kind < RowKind::unit;
}

/// The same for every row of one formation.
Path formation_key(const Path& path, std::size_t level) {
    Path key;
    for (std::size_t above = 0; above <= level; ++above) key[above] = folded(path[above]);
    return key;
}

/// The level of the formation that a row is named as, unless its type says that it is a unit.
std::optional<std::size_t> level_claimed(const UnitRow& row) {
    if (row.kind != RowKind::unit) return std::nullopt;
    if (row.type.empty()) return level_named(row.name);
    return words_of(row.type).size() == 1 ? level_named(row.type) : std::nullopt;
}

class RowJudge {
public:
    RowJudge(std::vector<UnitRow>& rows, const Layout& layout) : rows_(rows), layout_(layout) {
        for (const UnitRow& row : rows) levels_.push_back(level_claimed(row));
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (rows[i].kind != RowKind::unit) continue;
            for (std::size_t level = 0; level < path_levels; ++level) {
                if (levels_[i].value_or(path_levels) > level) ++members_[{level, formation_key(rows[i].path, level)}];
            }
        }
    }

    std::optional<std::size_t> level(std::size_t i) const { return levels_[i]; }
    bool has_column(std::size_t level) const { return std::ranges::count(layout_.roles, static_cast<Role>(level)) > 0; }

    /// "Hale's Brigade" among the units whose brigade is Hale.
    bool is_subtotal(std::size_t i) const {
        const UnitRow& row = rows_[i];
        const std::size_t level = *levels_[i];
        if (!members_.contains({level, formation_key(row.path, level)}) || row.path[level].empty()) return false;
        return !row.type.empty() || words_of(row.name).size() == 1 ||
               folded(row.name).find(folded(row.path[level])) != std::string::npos;
    }

    /// Whether rows follow that could be its parts, and its strength, if it has one, is theirs.
    bool heads_what_follows(std::size_t i) const {
        const std::size_t level = *levels_[i];
        long long men = 0;
        int parts = 0;
        bool has_formations = false;
        for (std::size_t next = i + 1; next < rows_.size() && levels_[next].value_or(path_levels) > level; ++next) {
            has_formations = has_formations || levels_[next];
            if (levels_[next] || rows_[next].kind != RowKind::unit) continue;
            men += count_in(rows_[next].strength).value_or(0);
            ++parts;
        }
        if (parts == 0 && !has_formations) return false;
        if (!rows_[i].type.empty()) return true;
        if (!rows_[i].lone) return count_in(rows_[i].strength) == men;
        // In a list of names alone, the Corps of Guides is a unit.
        return level == lowest_level || has_formations || (i + 1 < rows_.size() && !rows_[i + 1].lone);
    }

private:
    const std::vector<UnitRow>& rows_;
    const Layout& layout_;
    std::vector<std::optional<std::size_t>> levels_;
    std::map<std::pair<std::size_t, Path>, int> members_;
};

void judge_formations(std::vector<UnitRow>& rows, const Layout& layout, const RowKinds& said, RowNotes& notes) {
    const RowJudge judge(rows, layout);
    std::vector<std::size_t> headings;
    std::size_t childless = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (!judge.level(i) || said.contains(rows[i].row)) continue;
        if (judge.has_column(*judge.level(i)) && judge.is_subtotal(i)) {
            rows[i].kind = RowKind::none;
            notes.add(rows[i].row, "left out as the total of its formation. --row N=unit keeps it.", rows[i].name);
        } else if (!judge.has_column(*judge.level(i)) && judge.heads_what_follows(i)) {
            headings.push_back(i);
        } else {
            ++childless;
        }
    }
    // Where most brigades have nothing below them, the brigades are the units.
    if (childless > headings.size()) headings.clear();
    for (const std::size_t i : headings) rows[i].kind = static_cast<RowKind>(*judge.level(i));
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const UnitRow& row = rows[i];
        if (!judge.level(i) || said.contains(row.row) || row.kind == RowKind::none) continue;
        notes.add(row.row,
                  is_heading(row.kind)
                      ? "read as the heading of the rows below. --row N=unit makes it a unit."
                      : "read as a unit, though it is named as a formation. --row N=KIND says otherwise.",
                  row.name);
    }
}

}  // namespace

bool is_commander(const UnitRow& row) {
    if (!row.type.empty()) return says("words.commander", row.type) && !names_an_arm(row.type);
    // General Hale is a man, and General Hale's Hussars are not.
    constexpr int largest_staff = 50;
    const std::vector<std::string> words = words_of(row.name);
    if (names_an_arm(row.name) || count_in(row.strength) > largest_staff || count_in(row.stands) > 1 ||
        count_in(row.figures) > 5 || words.empty())
        return false;
    if (among(words.back(), "hq headquarters")) return true;
    return begins_with("words.ranks", row.name) && std::ranges::count(words, "s") == 0 &&
           !says("usual.name", row.name) && !says("levels.brigade", row.name);
}

void judge_rows(std::vector<UnitRow>& rows, const Layout& layout, const RowKinds& said,
                const std::function<bool(const std::string&)>& is_type, RowNotes& notes) {
    for (UnitRow& row : rows) {
        if (said.contains(row.row)) continue;
        if (row.kind == RowKind::unit && is_commander(row) && !is_type(row.type)) {
            row.kind = RowKind::commander;
            notes.add(row.row, "read as a commander, and not as a unit. --row N=unit makes it one.", row.name);
        } else if (row.kind == RowKind::unit && row.lone && begins_with("words.ranks", row.name)) {
            notes.add(row.row, "read as a unit, though it begins with a rank. --row N=commander says otherwise.",
                      row.name);
        }
    }
    if (!layout.as_text) judge_formations(rows, layout, said, notes);
}

void apply_headings(std::vector<UnitRow>& rows, RowNotes& notes) {
    Path headed;  // What rows of their own have named, which holds until the columns name another formation.
    Path by_columns;
    std::vector<UnitRow*> unused;  // Headings that have no unit yet, from the top down.
    std::map<std::pair<std::size_t, Path>, std::string> commanders;
    const auto leave_out = [&notes](UnitRow& row, std::string_view why, const std::string& name) {
        row.kind = RowKind::none;
        notes.add(row.row, why, name);
    };
    const auto drop_unused = [&](RowKind from) {
        for (; !unused.empty() && unused.back()->kind >= from; unused.pop_back())
            leave_out(*unused.back(), "left out, since it has no unit and none follows it.", {});
    };
    for (UnitRow& row : rows) {
        if (row.kind == RowKind::none) continue;
        const Path key = formation_key(row.path, lowest_level);
        if (unused.empty())
            std::fill(headed.begin() + (std::ranges::mismatch(key, by_columns).in1 - key.begin()), headed.end(), "");
        by_columns = key;
        auto level = static_cast<std::size_t>(row.kind);
        if (is_heading(row.kind)) {
            drop_unused(row.kind);
            std::fill(headed.begin() + static_cast<int>(row.kind), headed.end(), "");
            headed[level] = row.name;
        }
        for (std::size_t each = 0; each < path_levels; ++each) {
            if (!headed[each].empty()) row.path[each] = headed[each];
        }
        if (row.kind == RowKind::commander) {
            level = lowest_level;
            while (level > 0 && row.path[level].empty()) --level;
            const std::string& name = row.commander.empty() ? row.name : row.commander;
            if (!commanders.emplace(std::pair(level, formation_key(row.path, level)), name).second)
                leave_out(row, "left out, since its formation already has a commander.", name);
        } else if (is_heading(row.kind)) {
            if (!row.commander.empty()) commanders[{level, formation_key(row.path, level)}] = row.commander;
            unused.push_back(&row);
        } else {
            for (const UnitRow* heading : std::vector(unused)) {
                const auto at = static_cast<std::size_t>(heading->kind);
                if (at < path_levels && folded(heading->path[at]) != folded(row.path[at])) drop_unused(heading->kind);
            }
            unused.clear();
        }
    }
    drop_unused(RowKind::side);
    for (UnitRow& row : rows) {
        for (std::size_t level = 0; level < path_levels && !commanders.empty(); ++level) {
            const auto found = commanders.find({level, formation_key(row.path, level)});
            if (found != commanders.end()) row.commanders[level] = found->second;
        }
    }
}

}  // namespace adjutant::army
