#include "core/army/army_list.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/army/own_types.h"
#include "core/army/row_kinds.h"
#include "core/army/text_list.h"
#include "core/army/unit_plans.h"
#include "core/army/vocabulary.h"
#include "core/model/limits.h"
#include "core/rules/catalogue.h"
#include "core/text/sentences.h"
#include "core/text/wording.h"

namespace adjutant::army {
namespace {

constexpr std::size_t side_level = 0;
constexpr std::size_t corps_level = 1;
constexpr std::size_t division_level = 2;
constexpr std::size_t brigade_level = 3;
constexpr std::size_t most_sides_named = 40;

/// The distinct paths down to one level, in the order of the list, with names that differ within a side.
class Formations {
public:
    explicit Formations(std::size_t level) : level_(level) {}

    std::size_t add(Path path) {
        for (std::size_t below = level_ + 1; below < path.size(); ++below) path[below].clear();
        if (path[level_].empty()) path = {path[side_level]};
        Path key = path;
        for (std::string& part : key) part = folded(part);
        const auto [found, fresh] = positions_.emplace(std::move(key), paths_.size());
        if (fresh) paths_.push_back(std::move(path));
        return found->second;
    }

    const std::vector<Path>& paths() const { return paths_; }

    /// "Jones (Johnson)" for each of two brigades named Jones, and "Jones (Johnson, Ewell)" if that is not enough.
    std::vector<std::string> names() const {
        std::vector<std::string> names;
        names.reserve(paths_.size());
        for (const Path& path : paths_) names.push_back(path[level_]);
        for (std::size_t above = level_ - 1; above > side_level; --above) {
            rename_repeats(names, [&](std::size_t i) {
                std::vector<std::string> parents;
                for (std::size_t level = level_ - 1; level >= above; --level) parents.push_back(paths_[i][level]);
                const std::string told_by = joined(parents, ", ");
                return told_by.empty() ? names[i] : fmt::format("{} ({})", paths_[i][level_], told_by);
            });
        }
        rename_repeats(names, [&](std::size_t i) { return fmt::format("{} ({})", names[i], i + 1); });
        return names;
    }

private:
    template <class Rename>
    void rename_repeats(std::vector<std::string>& names, Rename rename) const {
        const auto key = [&](std::size_t i) { return std::pair(paths_[i][side_level], folded(names[i])); };
        std::map<std::pair<std::string, std::string>, int> uses;
        for (std::size_t i = 0; i < names.size(); ++i) ++uses[key(i)];
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (uses[key(i)] > 1) names[i] = rename(i);
        }
    }

    std::size_t level_;
    std::map<Path, std::size_t> positions_;
    std::vector<Path> paths_;
};

/// Gives every row a side, spelt as it first was.
void settle_sides(std::vector<UnitRow>& rows, const ImportOptions& options, ImportedList& list, RowNotes& notes) {
    const auto first_named =
        std::ranges::find_if(rows, [](const UnitRow& row) { return !row.path[side_level].empty(); });
    const std::string fallback = first_named == rows.end() ? "First side" : first_named->path[side_level];
    std::map<std::string, std::string> spellings;
    std::set<std::string> seen;
    for (UnitRow& row : rows) {
        std::string& side = row.path[side_level];
        if (side.empty() && first_named != rows.end())
            notes.add(row.row, fmt::format("no side, so {} was assumed.", fallback));
        const std::string word = side.empty() ? fallback : side;
        const auto chosen = options.sides.find(lowered(word));
        const std::string& name = chosen == options.sides.end() || chosen->second.empty() ? word : chosen->second;
        side = spellings.emplace(folded(name), name).first->second;
        if (seen.insert(lowered(word)).second) list.sides.push_back({word, side});
    }
}

/// Where a list skips a level, the one above stands in for it.
void settle_brigades(std::vector<UnitRow>& rows, const Declaration& rules, ImportedList& list) {
    const auto is_unused = [&](std::size_t level) {
        return std::ranges::all_of(rows, [&](const UnitRow& row) { return row.path[level].empty(); });
    };
    if (is_unused(division_level)) {
        for (UnitRow& row : rows) {
            for (Path* path : {&row.path, &row.commanders}) std::swap((*path)[division_level], (*path)[corps_level]);
        }
    }
    if (!is_unused(brigade_level)) return;
    if (!is_unused(division_level)) {
        list.notes.emplace_back("The list has no brigades, so each of its lowest formations plays as one.");
        for (UnitRow& row : rows) {
            for (Path* path : {&row.path, &row.commanders})
                std::rotate(path->begin() + corps_level, path->end() - 1, path->end());
        }
        return;
    }
    const int size = std::max(count_of(rules.standard_brigade), 2);
    list.notes.push_back(fmt::format("The list has no brigades, so its units were grouped in order, {} to a {}.", size,
                                     rules.brigade_word));
    std::map<std::string, int> counts;
    for (UnitRow& row : rows) {
        const int brigade = counts[row.path[side_level]]++ / size + 1;
        row.path[brigade_level] = fmt::format("{} {}", ordinal(brigade), capitalized(rules.brigade_word));
    }
}

/// The commanders of the brigades, unless the column names each unit's own.
std::map<std::size_t, std::string> brigade_commanders(std::span<const UnitRow> rows, Formations& brigades,
                                                      ImportedList& list) {
    std::map<std::size_t, std::string> commanders;
    for (const UnitRow& row : rows) {
        if (row.commander.empty() || row.path[brigade_level].empty()) continue;
        const std::string& first = commanders.emplace(brigades.add(row.path), row.commander).first->second;
        if (folded(first) == folded(row.commander)) continue;
        list.notes.emplace_back(
            "The commanders differ within a brigade, so they are the units' own, which the rules do not use.");
        return {};
    }
    return commanders;
}

void set_gauges(BrigadePlan& plan, const UnitRow& row, const Declaration& rules, RowNotes& notes) {
    const auto set = [&](std::optional<int>& value, std::string_view key, const std::string& cell) {
        if (cell.empty() || value) return;
        const std::optional<int> count = count_in(cell);
        const CounterSpec* counter = rules.counter(Owner::brigade, key);
        if (counter != nullptr && count >= (key == "officers" ? 0 : 1) && count <= counter->most) {
            value = count;
        } else {
            notes.add(row.row, fmt::format("these rules cannot take that as a brigade's {}, so it was left out.", key),
                      cell);
        }
    };
    set(plan.officers, "officers", row.officers);
    set(plan.efficiency, "efficiency", row.efficiency);
}

void build_sides(std::span<UnitRow> rows, std::vector<UnitPlan> units, const ImportOptions& options,
                 const Declaration& rules, ImportedList& list, RowNotes& notes) {
    Formations divisions(division_level);
    Formations brigades(brigade_level);
    std::vector<BrigadePlan> plans;
    std::vector<Path> leaders;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::size_t brigade = brigades.add(rows[i].path);
        plans.resize(brigades.paths().size());
        if (options.left_out.contains(brigade)) rows[i].kind = RowKind::none;
        plans[brigade].units.push_back(std::move(units[i]));
        leaders.resize(plans.size(), rows[i].commanders);
        set_gauges(plans[brigade], rows[i], rules, notes);
    }
    for (const Path& path : brigades.paths()) divisions.add(path);
    const std::vector<std::string> brigade_names = brigades.names();
    const std::vector<std::string> division_names = divisions.names();
    std::map<std::size_t, std::string> commanders = brigade_commanders(rows, brigades, list);
    std::vector<SidePlan> sides;
    std::set<std::size_t> declared;
    int total = 0;
    for (std::size_t i = 0; i < plans.size(); ++i) {
        const Path& path = brigades.paths()[i];
        BrigadePlan& plan = plans[i];
        list.groups.push_back(
            {path[side_level], brigade_names[i].empty() ? "Unattached" : brigade_names[i], count_of(plan.units)});
        if (options.left_out.contains(i) || sides.size() > most_sides_named) continue;
        total += count_of(plan.units);
        auto side = std::ranges::find(sides, path[side_level], &SidePlan::name);
        if (side == sides.end())
            side = sides.insert(side, {.name = path[side_level], .commander = leaders[i][side_level]});
        if (brigade_names[i].empty()) {
            side->units = std::move(plan.units);
            continue;
        }
        const std::size_t division = divisions.add(path);
        plan.name = brigade_names[i];
        plan.division = division_names[division];
        plan.commander = leaders[i][brigade_level].empty() ? commanders[i] : leaders[i][brigade_level];
        if (!plan.division.empty() && declared.insert(division).second)
            side->divisions.push_back({.name = plan.division, .commander = leaders[i][division_level]});
        side->brigades.push_back(std::move(plan));
    }
    if (sides.size() > 2) {
        std::vector<std::string> names;
        names.reserve(sides.size());
        for (const SidePlan& side : sides) names.push_back('"' + side.name + '"');
        if (sides.size() > most_sides_named) names.back() = "more";
        list.unclear = fmt::format(
            "A battle has two sides, and the list has {}. Put each after the second with one of the first two, as "
            "--side \"{}={}\" does, or take only some brigades with --brigade.",
            in_series(names), sides[2].name, sides[1].name);
    } else if (total > limits::units) {
        list.unclear = fmt::format("The list has {}, and the limit is {}. Pick brigades with --brigade.",
                                   counted(total, "unit"), with_commas(limits::units));
    } else if (sides.empty()) {
        list.unclear = "No brigade is chosen. Pick one or more.";
    } else {
        if (sides.size() == 1) {
            list.notes.emplace_back("The list has one side. Add the other in the editor.");
            sides.push_back({.name = sides[0].name == "Second side" ? "Enemy" : "Second side"});
        }
        list.scenario.sides = {std::move(sides[0]), std::move(sides[1])};
    }
}

void note_columns(const Sheet& sheet, const Layout& layout, ImportedList& list) {
    std::vector<std::string> read;
    std::vector<std::string> unread;
    for (std::size_t column = 0; column < layout.roles.size(); ++column) {
        const std::string name = column_name(sheet, layout.header_row, column);
        const auto is_filled = [&](const Cells& row) { return column < row.size() && !row[column].empty(); };
        if (layout.roles[column] != Role::none) {
            read.push_back(fmt::format("{}={}", key_of(role_keys, layout.roles[column]), name));
        } else if (std::ranges::any_of(std::span(sheet.rows).subspan(layout.header_row), is_filled)) {
            unread.push_back(name);
        }
    }
    list.notes.push_back(fmt::format("Columns read: {}.", joined(read, ", ")));
    if (!unread.empty())
        list.notes.push_back(
            fmt::format("Columns not used: {}. --column ROLE=HEADER says what one is.", joined(unread, ", ")));
}

std::string unit_in_words(const UnitRow& row, const UnitPlan& unit, const Declaration& rules) {
    const int stands = unit.stands ? std::get<int>(*unit.stands) : rules.type(unit.type)->stands.total();
    const std::array parts{unit.type, counted(stands, "stand"), unit.figures ? counted(*unit.figures, "figure") : "",
                           std::string(unit.grade ? key_of(grade_keys, *unit.grade) : ""),
                           row.path[brigade_level].empty() ? "unattached" : "in " + row.path[brigade_level]};
    return unit.name + ": " + joined(parts, ", ");
}

/// Adds a reading for each row that has none, puts them in order, and gives each its text and its reasons.
void account_for_rows(const Sheet& sheet, const Layout& layout, const RowKinds& said, const RowNotes& notes,
                      ImportedList& list) {
    std::map<std::size_t, std::vector<RowReading>> by_row;
    for (RowReading& reading : std::exchange(list.rows, {})) {
        std::vector<RowReading>& others = by_row[reading.row];
        if (!others.empty() && others.back().as() == reading.as()) {
            others.back().made += "; " + reading.made;
        } else {
            others.push_back(std::move(reading));
        }
    }
    std::map<std::size_t, std::string> reasons = notes.by_row();
    for (std::size_t row = 1; row <= sheet.rows.size(); ++row) {
        const std::string text = layout.as_text ? sheet.lines[row - 1] : joined(sheet.rows[row - 1], " | ");
        if (on_one_line(text).empty()) continue;
        std::vector<RowReading>& readings = by_row[row];
        const bool is_header = row == layout.header_row || (!said.contains(row) && repeats_header(sheet, layout, row));
        if (readings.empty()) readings.push_back({.row = row, .is_header = is_header});
        for (RowReading& reading : readings) {
            reading.text = text;
            if (reading.why.empty() && !reading.is_header && &reading == &readings.back()) reading.why = reasons[row];
            if (reading.why.empty() && reading.as() == "left out") reading.why = "Left out, as you said.";
            list.rows.push_back(std::move(reading));
        }
    }
}

void read_forces(std::vector<UnitRow> rows, const ImportOptions& options, const Declaration& rules, ImportedList& list,
                 RowNotes& notes) {
    apply_headings(rows, notes);
    const bool has_corps =
        std::ranges::any_of(rows, [](const UnitRow& row) { return !row.path[division_level].empty(); });
    for (const UnitRow& row : rows) {
        const std::string who = row.commander.empty() ? row.name : row.commander;
        if (row.kind < RowKind::unit) {
            list.rows.push_back(
                {.row = row.row,
                 .kind = row.kind,
                 .made = joined(std::array{row.path[static_cast<std::size_t>(row.kind)], row.commander}, ", under ")});
        } else if (row.kind == RowKind::commander && has_corps && !row.path[corps_level].empty() &&
                   (row.path[division_level] + row.path[brigade_level]).empty()) {
            list.rows.push_back({.row = row.row, .why = "Left out, since the rules have no corps for him to command."});
        } else if (row.kind == RowKind::commander) {
            list.rows.push_back({.row = row.row, .kind = row.kind, .made = who});
        }
    }
    std::erase_if(rows, [](const UnitRow& row) { return row.kind != RowKind::unit; });
    if (rows.empty()) {
        list.unclear = "No row names a unit. Check that it is the right file, and its header row and columns.";
        return;
    }
    settle_sides(rows, options, list, notes);
    settle_brigades(rows, rules, list);
    if (std::ranges::any_of(rows, [](const UnitRow& row) { return !row.commanders[corps_level].empty(); }))
        list.notes.emplace_back("The rules have no corps, so their commanders were left out.");
    for (const UnitRow& row : rows) {
        if (row.path[brigade_level].empty()) notes.add(row.row, "no brigade, so the unit is unattached.");
    }
    const std::vector<UnitPlan> units = unit_plans(rows, options, rules, list, notes);
    build_sides(rows, units, options, rules, list, notes);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const bool wanted = rows[i].kind == RowKind::unit;
        list.rows.push_back({.row = rows[i].row,
                             .kind = rows[i].kind,
                             .made = wanted ? unit_in_words(rows[i], units[i], rules) : "",
                             .why = wanted ? "" : "Left out, since its brigade was not chosen."});
    }
}

}  // namespace

std::string_view RowReading::as() const {
    if (kind == RowKind::none) return is_header ? "header" : "left out";
    return kind < RowKind::unit ? "heading" : key_of(row_kind_keys, kind);
}

ImportedList import_list(const Workbook& book, const Layout& layout, const ImportOptions& options) {
    const Sheet& sheet = book.sheets[layout.sheet];
    ImportedList list{.scenario = {.rules = options.rules, .house_rules = options.house_rules}, .notes = book.notes};
    list.notes.insert(list.notes.end(), layout.notes.begin(), layout.notes.end());
    if (!layout.as_text) note_columns(sheet, layout, list);
    RowNotes notes;
    TextList read = layout.as_text ? read_text_list(sheet.lines, options.rows, notes)
                                   : TextList{read_rows(sheet, layout, options.rows, notes)};
    adopt_types(read.rows, list.scenario, notes);
    const std::shared_ptr<const RuleSet> rule_set = make_rules(options.rules, list.scenario.house_rules);
    const Declaration& rules = declaration_of(*rule_set);
    const auto is_type = [&](const std::string& word) {
        return options.types.contains(lowered(word)) || rules.type(word) != nullptr;
    };
    judge_rows(read.rows, layout, options.rows, is_type, notes);
    read_forces(std::move(read.rows), options, rules, list, notes);
    if (!read.unclear.empty()) list.unclear = read.unclear;
    account_for_rows(sheet, layout, options.rows, notes, list);
    for (std::string& line : notes.lines()) list.notes.push_back(std::move(line));
    return list;
}

}  // namespace adjutant::army
