#include "core/army/unit_plans.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/army/vocabulary.h"
#include "core/model/limits.h"
#include "core/text/errors.h"
#include "core/text/wording.h"

namespace adjutant::army {
namespace {

std::string type_keys(const Declaration& rules) {
    std::vector<std::string> keys(rules.types.size());
    std::ranges::transform(rules.types, keys.begin(), &TypeSpec::key);
    return joined(keys, ", ");
}

class UnitPlanner {
public:
    UnitPlanner(const ImportOptions& options, const Declaration& rules, ImportedList& list, RowNotes& notes)
        : options_(options), rules_(rules), list_(list), notes_(notes) {}

    std::vector<UnitPlan> plan(std::span<const UnitRow> rows) {
        std::vector<UnitPlan> units;
        units.reserve(rows.size());
        for (const UnitRow& row : rows) {
            units.push_back({.name = row.name, .type = type_of(row)});
            for (const auto& [role, cell] : {std::pair(Role::strength, &row.strength),
                                             {Role::guns, &row.guns},
                                             {Role::stands, &row.stands},
                                             {Role::figures, &row.figures},
                                             {Role::number, &row.number}}) {
                if (!cell->empty()) given_.insert(role);
            }
        }
        if (has(Role::strength)) choose_scale(rows, units);
        guns_per_stand_ = middle_scale(rows, units, Role::guns);
        figures_per_stand_ = middle_scale(rows, units, Role::figures);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (units[i].name.empty()) units[i].name = name_for(rows[i], units[i]);
            set_strength(rows[i], units[i]);
            set_number(rows[i], units[i]);
            set_grade(rows[i], units[i]);
        }
        return units;
    }

private:
    bool has(Role role) const { return given_.contains(role); }

    std::string name_for(const UnitRow& row, const UnitPlan& unit) {
        const std::string formation = row.path.back().empty() ? row.path.front() : row.path.back();
        const std::string name =
            excerpt(formation) + ' ' + capitalized(row.type.empty() ? unit.type : excerpt(row.type));
        notes_.add(row.row, "no name, so it is called after its formation and type.");
        const int uses = ++names_[row.path.front() + '/' + name];
        return uses == 1 ? name : fmt::format("{} {}", name, uses);
    }

    const TypeSpec* meaning_of(const std::string& text) {
        const std::string word = lowered(text);
        const auto [known, fresh] = meanings_.try_emplace(word);
        if (!fresh) return known->second;
        const auto chosen = options_.types.find(word);
        known->second = rules_.type(chosen != options_.types.end() ? chosen->second : text);
        if (known->second == nullptr) known->second = type_meant(text, rules_);
        list_.types.push_back({text, (known->second != nullptr ? *known->second : rules_.types.front()).key});
        return known->second;
    }

    std::string type_of(const UnitRow& row) {
        if (const TypeSpec* meant = row.type.empty() ? nullptr : meaning_of(row.type)) return meant->key;
        // "A" is artillery as a type, and not as a name.
        const TypeSpec* named = row.name.size() > 2 ? type_meant(row.name, rules_) : nullptr;
        if (row.strength.empty() && count_in(row.guns) > 0) named = type_meant("guns", rules_);
        const std::string& key = (named != nullptr ? *named : rules_.types.front()).key;
        const std::string guess = key + (named != nullptr ? " was taken from the name" : " was assumed");
        if (row.type.empty()) {
            notes_.add(row.row, fmt::format("no type, so {}.", guess));
        } else {
            notes_.add(row.row,
                       fmt::format("the type is unknown, so {}. --type WORD=TYPE settles it, with one of: {}.", guess,
                                   type_keys(rules_)),
                       row.type);
        }
        return key;
    }

    bool is_battery(const UnitPlan& unit) const { return rules_.type(unit.type)->symbol == Symbol::gun; }

    /// The guns or figures to a stand that give the middle unit which is sized by them its usual stands. 0 if none is.
    int middle_scale(std::span<const UnitRow> rows, std::span<const UnitPlan> units, Role role) {
        const bool by_guns = role == Role::guns;
        std::vector<int> scales;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const int count = count_in(by_guns ? rows[i].guns : rows[i].figures).value_or(0);
            if (count > 0 &&
                (by_guns ? is_battery(units[i]) && rows[i].stands.empty() : goes_by_figures(rows[i], units[i])))
                scales.push_back(std::clamp(count / std::max(rules_.type(units[i].type)->stands.total(), 1), 1, 100));
        }
        if (scales.empty()) return 0;
        std::ranges::sort(scales);
        const int scale = scales[scales.size() / 2];
        list_.notes.push_back(
            by_guns
                ? fmt::format("A stand of artillery is {}, which gives the middle battery its usual size.",
                              counted(scale, "gun"))
                : fmt::format("A stand is {}, which gives the middle unit its usual size.", counted(scale, "figure")));
        return scale;
    }

    /// Where the rules count no figures, and the row gives no other size.
    bool goes_by_figures(const UnitRow& row, const UnitPlan& unit) const {
        return !row.figures.empty() && (row.stands + row.strength + row.guns).empty() &&
               rules_.type(unit.type)->figures == 0;
    }

    /// The round number of men that gives the middle unit of the list the usual stands of its type.
    void choose_scale(std::span<const UnitRow> rows, std::span<const UnitPlan> units) {
        std::vector<int> scales;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const int men = count_in(rows[i].strength).value_or(0);
            if (men > 0 && !(is_battery(units[i]) && count_in(rows[i].guns) > 0))
                scales.push_back(men / std::max(rules_.type(units[i].type)->stands.total(), 1));
        }
        list_.men_per_stand = options_.men_per_stand.value_or(0);
        if (scales.empty()) return;
        std::ranges::sort(scales);
        const int middle = scales[scales.size() / 2];
        const int step = middle >= 100 ? 50 : middle >= 20 ? 10 : 1;
        list_.men_per_stand = options_.men_per_stand.value_or(std::max((middle + step / 2) / step * step, 1));
        if (options_.men_per_stand) return;
        list_.notes.push_back(
            fmt::format("A stand is {}, which gives the middle unit its usual size. --men-per-stand sets another.",
                        counted(list_.men_per_stand, "man", "men")));
    }

    /// A count from 1 to `most`, or nothing and a note.
    std::optional<int> count_at(const UnitRow& row, const std::string& cell, Role role, int most,
                                std::string_view otherwise) {
        if (!has(role)) return std::nullopt;
        const std::optional<int> count = count_in(cell);
        if (count >= 1 && count <= most) {
            if (cell.front() < '0' || cell.front() > '9')
                notes_.add(row.row, "a rough count was taken as exact.", cell);
            return count;
        }
        const std::string_view what = key_of(role_keys, role);
        notes_.add(row.row,
                   cell.empty() ? fmt::format("no {}, so {}.", what, otherwise)
                                : fmt::format("that cannot be the {}, so {}.", what, otherwise),
                   cell);
        return std::nullopt;
    }

    std::optional<int> stands_of(const UnitRow& row, const UnitPlan& unit) {
        constexpr std::string_view usual = "the unit has its type's usual stands";
        const auto scaled = [&](const std::string& cell, Role role, int scale) {
            const std::optional<int> count = count_at(row, cell, role, limits::stands * scale, usual);
            return count ? std::optional(std::max((*count + scale / 2) / scale, 1)) : std::nullopt;
        };
        if (figures_per_stand_ > 0 && goes_by_figures(row, unit))
            return scaled(row.figures, Role::figures, figures_per_stand_);
        if (is_battery(unit) && guns_per_stand_ > 0 && row.stands.empty())
            return scaled(row.guns, Role::guns, guns_per_stand_);
        if (!row.stands.empty() || !has(Role::strength))
            return count_at(row, row.stands, Role::stands, limits::stands, usual);
        const std::optional<int> men = count_at(row, row.strength, Role::strength, 100'000'000, usual);
        if (!men) return std::nullopt;
        const int stands = std::max((*men + list_.men_per_stand / 2) / list_.men_per_stand, 1);
        if (stands > limits::stands)
            notes_.add(row.row, fmt::format("too many men for one unit, so it has {} stands.", limits::stands));
        return std::min(stands, limits::stands);
    }

    void set_strength(const UnitRow& row, UnitPlan& unit) {
        const TypeSpec& type = *rules_.type(unit.type);
        const int usual = std::max(type.stands.total(), 1);
        const int stands = stands_of(row, unit).value_or(usual);
        if (is_battery(unit) && guns_per_stand_ == 0 && row.stands.empty() && stands > 2 * usual) {
            notes_.add(row.row,
                       "its men make a battery of more than twice the usual stands. If it fought on foot, give it "
                       "another type.",
                       row.name);
        }
        if (stands != usual) unit.stands = stands;
        if (type.figures == 0) return;
        const auto figures = count_at(row, row.figures, Role::figures, limits::figures, "they follow from the stands");
        if (figures != type.figures * stands / usual) unit.figures = figures;
    }

    void set_number(const UnitRow& row, UnitPlan& unit) {
        const std::optional<int> number =
            count_at(row, row.number, Role::number, limits::unit_number, "one is given out");
        if (!number) return;
        if (numbers_.insert(*number).second) {
            unit.number = UnitNumber(*number);
        } else {
            notes_.add(row.row, "its number is taken, so another is given out.");
        }
    }

    void set_grade(const UnitRow& row, UnitPlan& unit) {
        unit.grade = grade_meant(row.grade);
        if (!unit.grade && !words_of(row.grade).empty())
            notes_.add(row.row, "the grade is not known, so it is regular. Write raw, regular, veteran or elite.",
                       row.grade);
    }

    const ImportOptions& options_;
    const Declaration& rules_;
    ImportedList& list_;
    RowNotes& notes_;
    std::map<std::string, const TypeSpec*> meanings_;
    std::set<int> numbers_;
    std::set<Role> given_;
    std::map<std::string, int> names_;
    int guns_per_stand_ = 0;
    int figures_per_stand_ = 0;
};

}  // namespace

std::vector<UnitPlan> unit_plans(std::span<const UnitRow> rows, const ImportOptions& options, const Declaration& rules,
                                 ImportedList& list, RowNotes& notes) {
    for (const auto& [word, type] : options.types) {
        if (rules.type(type) != nullptr) continue;
        throw InputError(
            fmt::format("The {} rules have no type \"{}\". Choose from: {}.", rules.key, type, type_keys(rules)));
    }
    return UnitPlanner(options, rules, list, notes).plan(rows);
}

}  // namespace adjutant::army
