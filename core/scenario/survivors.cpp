// Makes a scenario of those who are left after a battle.
#include <algorithm>

#include "core/rules/catalogue.h"
#include "core/scenario/editing.h"
#include "core/scenario/flags.h"

namespace adjutant {
namespace {

std::optional<int> unless_zero(int value) {
    return value == 0 ? std::nullopt : std::optional(value);
}

UnitPlan survivor(const Unit& unit, const Declaration& rules) {
    const auto plan_of = [&](const Stands& stands) {
        return rules.mixed_stands ? StandsPlan(stands) : StandsPlan(stands.total());
    };
    Stands stands = unit.stands;
    for (const StandKind kind : stand_kinds) stands[kind] += unit.in_zone[kind];
    UnitPlan plan{.name = unit.name, .type = unit.type, .number = unit.number, .stands = plan_of(stands)};
    if (unit.lost.total() > 0) plan.stands_lost = plan_of(unit.lost);
    plan.figures = unless_zero(unit.figures);
    if (unit.grade != Grade::regular) plan.grade = unit.grade;
    plan.stats = unit.stats;
    plan.player = unit.player;
    if (unit.reserves != rules.type(unit.type)->reserves) {
        plan.reserves.emplace();
        for (const ReserveLine& line : unit.reserves) plan.reserves->push_back({line.situation, line.left()});
    }
    return plan;
}

std::vector<UnitPlan> survivors_in(const Battle& battle, const Declaration& rules, Side side,
                                   std::optional<BrigadeId> brigade) {
    std::vector<UnitPlan> units;
    for (const Unit& unit : battle.units) {
        const bool survives = unit.presence != Presence::gone && unit.stands.total() + unit.in_zone.total() > 0;
        if (unit.side == side && unit.brigade == brigade && survives) units.push_back(survivor(unit, rules));
    }
    return units;
}

SidePlan surviving_side(const Battle& battle, const Declaration& rules, Side side) {
    const Army& army = battle[side];
    SidePlan plan{army.name, army.commander, unless_zero(army.rating), army.color, "", army.baseline};
    for (const Division& division : battle.divisions) {
        if (division.side != side || division.name.empty()) continue;
        plan.divisions.push_back({division.name, division.commander, unless_zero(division.rating)});
    }
    for (const Brigade& brigade : battle.brigades) {
        if (brigade.side != side) continue;
        // A brigade that is still in the field can fight again.
        const auto gauge = [&](std::string_view key) {
            const CounterSpec* counter = rules.counter(Owner::brigade, key);
            return counter == nullptr ? std::nullopt
                                      : std::optional(std::max(brigade.counters.slots[counter->slot], 1));
        };
        BrigadePlan kept{brigade.name,      battle[brigade.division].name,
                         brigade.commander, brigade.player,
                         gauge("officers"), gauge("efficiency")};
        kept.units = survivors_in(battle, rules, side, brigade.id);
        if (!kept.units.empty()) plan.brigades.push_back(std::move(kept));
    }
    plan.units = survivors_in(battle, rules, side, std::nullopt);
    return plan;
}

}  // namespace

Scenario survivors_of(const Position& position, std::string_view scenario_text) {
    const Battle& battle = position.battle;
    Scenario scenario{
        .title = battle.title + ": the next day", .rules = battle.rules, .table = battle.table, .base = battle.base};
    std::ranges::copy_if(battle.settings, std::back_inserter(scenario.house_rules), &RuleSetting::house);
    scenario.terrain.assign(battle.terrain.begin(), battle.terrain.end());
    scenario.reminders = battle.reminders;
    scenario.measure = battle.measure;
    for (const Side side : both_sides)
        scenario.sides[side] = surviving_side(battle, declaration_of(*position.rules), side);
    Flags flags = flags_of(scenario_text, battle);
    for (const Side side : both_sides) scenario.sides[side].flag = flags.sides[side];
    for_each_unit(scenario, [&](const Place& /*place*/, UnitPlan& unit) {
        unit.flag = flags.units[unit.number.value_or(UnitNumber())];
    });
    if (battle.uses_map) {
        for (const Side side : both_sides) deploy_unplaced(scenario, side);
    }
    return scenario;
}

}  // namespace adjutant
