// Writes a scenario's forces as an army list.
#include <algorithm>
#include <set>

#include "core/army/army_list.h"
#include "core/army/own_types.h"
#include "core/scenario/muster.h"
#include "core/text/csv.h"

namespace adjutant::army {

std::string export_list(const Scenario& scenario) {
    const Battle battle = muster(scenario).battle;
    // Brigades are mustered in the order of their plans.
    std::vector<const BrigadePlan*> plans;
    for (const Side side : both_sides) {
        for (const BrigadePlan& plan : scenario.sides[side].brigades) plans.push_back(&plan);
    }
    const auto count_text = [](std::optional<int> count) { return count ? std::to_string(*count) : ""; };
    // A blank would be read back as "the same as above".
    const auto or_none = [](const std::string& name) { return name.empty() ? "-" : name; };
    constexpr std::size_t always_written = 8;
    const bool counts_figures = std::ranges::any_of(battle.units, [](const Unit& unit) { return unit.figures > 0; });
    std::vector<Cells> rows{{"Side", "Division", "Brigade", "Brigade commander", "Number", "Name", "Type", "Stands",
                             "Figures", "Staff officers", "Efficiency", "Grade", "House rules"}};
    std::set<std::string> described;
    for (const Unit& unit : battle.units) {
        const BrigadePlan none;
        const BrigadePlan& plan = unit.brigade ? *plans[static_cast<std::size_t>(unit.brigade->value)] : none;
        rows.push_back({battle[unit.side].name, or_none(plan.division), or_none(plan.name), plan.commander,
                        std::to_string(unit.number.value), unit.name, unit.type, std::to_string(unit.stands.total()),
                        counts_figures ? std::to_string(unit.figures) : "", count_text(plan.officers),
                        count_text(plan.efficiency),
                        unit.grade == Grade::regular ? "" : std::string(key_of(grade_keys, unit.grade)),
                        described.insert(unit.type).second ? rules_cell(scenario, unit.type) : ""});
    }
    for (std::size_t column = rows[0].size(); column-- > always_written;) {
        if (std::any_of(rows.begin() + 1, rows.end(), [column](const Cells& row) { return !row[column].empty(); }))
            continue;
        for (Cells& row : rows) row.erase(row.begin() + static_cast<std::ptrdiff_t>(column));
    }
    std::string csv(utf8_mark);
    for (const Cells& row : rows) csv += csv_line(row);
    return csv;
}

}  // namespace adjutant::army
