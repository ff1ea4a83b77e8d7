// What is allowed in a scenario, but is probably not meant.
#include <fmt/format.h>

#include <algorithm>

#include "core/engine/script/goals.h"
#include "core/model/field.h"
#include "core/model/geometry.h"
#include "core/scenario/muster.h"
#include "core/scenario/problems.h"

namespace adjutant {
namespace {

bool overlaps_another(const Battle& battle, const Unit& unit) {
    // Each pair is reported once, at the later unit.
    return std::any_of(battle.units.begin(), battle.units.begin() + unit.id.value, [&](const Unit& other) {
        return other.placed && other.on_table() && overlap(battle, unit, other);
    });
}

void warn_of_script(const Battle& battle, std::vector<Problem>& warnings) {
    const bool objectives_score = std::ranges::any_of(battle.terrain, &Terrain::points);
    for (const Side side : both_sides) {
        if (battle.goals.empty() || objectives_score || std::ranges::count(battle.goals, side, &Goal::side) > 0)
            continue;
        warnings.push_back({{.side = side},
                            "",
                            fmt::format("{} has no goal, so it wins only if the enemy breaks.", battle[side].name)});
    }
    for (std::size_t i = 0; i < battle.events.size(); ++i) {
        if (battle.events[i].bound <= battle.last_bound) continue;
        warnings.push_back({{.script = {{ScriptKind::event, i}}},
                            "bound",
                            fmt::format("The event of bound {} never comes: the last bound is {}.",
                                        battle.events[i].bound, battle.last_bound)});
    }
}

}  // namespace

std::vector<Problem> warnings_about(const Scenario& scenario) {
    constexpr std::size_t most_warnings = 20;
    const Battle battle = muster(scenario).battle;
    std::vector<Problem> warnings;
    for (const Side side : both_sides) {
        const SidePlan& plan = scenario.sides[side];
        if (std::ranges::count(battle.units, side, &Unit::side) == 0) {
            warnings.push_back({{.side = side},
                                "",
                                fmt::format("{} has no units. Add a brigade, or import an army list.", plan.name)});
        }
        for (std::size_t i = 0; i < plan.brigades.size(); ++i) {
            if (!plan.brigades[i].units.empty()) continue;
            warnings.push_back(
                {{.side = side, .brigade = i}, "", fmt::format("{} has no units.", plan.brigades[i].name)});
        }
    }
    auto next = battle.units.begin();
    for_each_unit(scenario, [&](const Place& place, const UnitPlan& /*plan*/) {
        const Unit& unit = *next++;
        if (!unit.on_table() || warnings.size() >= most_warnings) return;
        const auto doubt = [&](std::string_view what) {
            warnings.push_back({place, "at", fmt::format("{} {} {}.", unit.number.value, unit.name, what)});
        };
        if (battle.uses_map && !unit.placed) doubt("is not on the map, as others are");
        if (unit.placed && overlaps_another(battle, unit)) doubt("stands on another unit");
        if (unit.placed && unit.hidden && !ground_at(battle, unit.pose.at).has_any(cover_ground))
            doubt("is hidden in the open");
    });
    const Box table{{}, {battle.table.width, battle.table.depth}};
    for (std::size_t i = 0; i < scenario.terrain.size() && warnings.size() < most_warnings; ++i) {
        const Terrain& feature = scenario.terrain[i];
        if (table.meets(box_round(feature.outline))) continue;
        warnings.push_back({{.terrain = i},
                            "outline",
                            fmt::format("{} lies off the table. Enlarge the table, or delete it.",
                                        feature.name.empty() ? "A piece of terrain" : feature.name)});
    }
    if (battle.terrain_index.objectives.empty() && !has_goals(battle))
        warnings.push_back(
            {{}, "", "There is no objective. Draw a town or a ridge and mark it as one, or add a goal."});
    if (!battle.terrain_index.rivers.empty() && battle.terrain_index.crossings.empty())
        warnings.push_back(
            {{.terrain = battle.terrain_index.rivers[0].index()}, "", "No bridge or ford crosses the river."});
    warn_of_script(battle, warnings);
    return warnings;
}

}  // namespace adjutant
