#include "core/army/own_types.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/rules/catalogue.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "core/text/wording.h"

namespace adjutant::army {

std::string rules_cell(const Scenario& scenario, const std::string& type) {
    std::vector<std::string> settings;
    for (const RuleSetting& setting : scenario.house_rules) {
        if (!setting.key.starts_with("types." + type + '.')) continue;
        constexpr std::string_view heading = "[house_rules]";
        const std::string file = write_house_rules({scenario.rules, {setting}});
        settings.push_back(on_one_line(file.substr(file.find(heading) + heading.size())));
    }
    return joined(settings, ", ");
}

void adopt_types(std::span<const UnitRow> rows, Scenario& scenario, RowNotes& notes) {
    constexpr std::size_t most_cells_read = 100;
    std::set<std::string> seen;
    for (const UnitRow& row : rows) {
        if (row.rules.empty() || seen.size() == most_cells_read || !seen.insert(row.rules).second) continue;
        try {
            const std::string file = fmt::format("rules = \"{}\"\nhouse_rules = {{ {} }}\n", scenario.rules, row.rules);
            std::vector<RuleSetting> settings = scenario.house_rules;
            for (RuleSetting& setting : read_house_rules(file, "The cell").settings) {
                if (std::ranges::count(settings, setting.key, &RuleSetting::key) == 0)
                    settings.push_back(std::move(setting));
            }
            make_rules(scenario.rules, settings);
            scenario.house_rules = std::move(settings);
        } catch (const InputError&) {
            notes.add(row.row, "these are not house rules of this rule set, so they were left out.", row.rules);
        }
    }
}

}  // namespace adjutant::army
