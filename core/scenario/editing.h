#pragma once

#include "core/engine/declaration.h"
#include "core/scenario/problems.h"

// Changes to a scenario that take more than setting one value. Those that add or move a part return its new place.
namespace adjutant {

Scenario blank_scenario(std::string_view rules);

bool has_place(const Scenario& scenario, const Place& place);

/// The units of the place's brigade, or else its side's unattached ones.
template <class AnyScenario>
auto& units_at(AnyScenario& scenario, const Place& place) {
    auto& side = scenario.sides[*place.side];
    return place.brigade ? side.brigades[*place.brigade].units : side.units;
}

/// As muster(), but it overlooks repeated numbers and unknown types, so that a draft can always be drawn. The
/// battle's units are in the order of for_each_unit().
Position muster_draft(Scenario scenario);

/// To the division of `beside`, or else to its side's last.
Place add_standard_brigade(Scenario& scenario, const Place& beside, const Declaration& rules);
Place add_division(Scenario& scenario, Side side);
/// To the brigade of `beside`, or else to its side.
Place add_unit(Scenario& scenario, const Place& beside, const Declaration& rules);
/// Throws InputError if there is no room for another.
Place add_script_part(Scenario& scenario, ScriptKind kind, const Declaration& rules);
Place duplicate_part(Scenario& scenario, const Place& place);
/// Returns the place that should be selected instead.
Place remove_part(Scenario& scenario, const Place& place);
/// A unit goes before another unit or into a brigade or side, and a brigade before another or into a division or side.
Place move_part(Scenario& scenario, const Place& from, const Place& onto);
void rename_division(Scenario& scenario, const Place& place, const std::string& name);
// These two keep the goals and events that name them.
void rename_terrain(Scenario& scenario, std::size_t index, const std::string& name);
void rename_brigade(Scenario& scenario, const Place& place, const std::string& name);

/// Keeps the map and the names, and gives each unit the nearest type of the new rules.
void change_rules(Scenario& scenario, std::string_view rules);
/// Adds brigades, divisions and units to a side, changing any name or number that is taken.
void reinforce(Scenario& scenario, Side side, SidePlan forces);

/// Puts the side's units that have no position along its baseline.
void deploy_unplaced(Scenario& scenario, Side side);
/// Brings the side's line up to the feature, with as many of its units inside as there is room for.
void garrison(Scenario& scenario, Side side, TerrainId feature);
void take_off_map(Scenario& scenario, Side side);
/// Deploys both sides afresh with their brigades whole, first enlarging the table if they would stand over three deep.
void deploy_armies(Scenario& scenario);

/// The same field, with the units that are not gone, at their present strength, back on their baselines.
/// Their flags come from the text of the scenario that the battle began from.
Scenario survivors_of(const Position& position, std::string_view scenario_text = {});

}  // namespace adjutant
