// Takes a scenario's armies for a campaign, and numbers their regiments.
#include <algorithm>

#include "core/campaign/model/theatre.h"
#include "core/scenario/problems.h"

namespace adjutant::campaign {
namespace {

/// Without what belongs to one battle.
void stand_down(UnitPlan& unit) {
    unit.stands_lost.reset();
    unit.markers.reset();
    unit.at.reset();
    unit.facing.reset();
    unit.hidden = unit.reserve = false;
}

SidePlan as_forces(SidePlan side) {
    if (!side.units.empty()) {
        const std::string first = side.divisions.empty() ? "" : side.divisions.front().name;
        side.brigades.push_back({.name = "Unattached", .division = first, .units = std::move(side.units)});
    }
    SidePlan forces{.name = side.name, .color = side.color, .divisions = side.divisions, .flag = side.flag};
    for (BrigadePlan& brigade : side.brigades) {
        if (brigade.units.empty()) continue;
        // A brigade that is in no division marches by itself.
        if (brigade.division.empty()) brigade.division = brigade.name;
        if (std::ranges::count(forces.divisions, brigade.division, &DivisionPlan::name) == 0)
            forces.divisions.push_back({brigade.division, brigade.commander, side.rating});
        std::ranges::for_each(brigade.units, stand_down);
        forces.brigades.push_back({.name = brigade.name,
                                   .division = brigade.division,
                                   .commander = brigade.commander,
                                   .player = brigade.player,
                                   .officers = brigade.officers,
                                   .efficiency = brigade.efficiency,
                                   .units = brigade.units});
    }
    std::erase_if(forces.divisions, [&](const DivisionPlan& force) {
        return std::ranges::count(forces.brigades, force.name, &BrigadePlan::division) == 0;
    });
    std::ranges::stable_sort(forces.brigades, {}, [&](const BrigadePlan& brigade) {
        return std::ranges::find(forces.divisions, brigade.division, &DivisionPlan::name);
    });
    return forces;
}

}  // namespace

UnitNumber free_number(const std::set<UnitNumber>& taken, Side side, PerSide<int> regiments) {
    // Numbers of one length, so that each is complete as soon as it is typed.
    int scale = 10;
    while (std::max(regiments.first, regiments.second) > 4 * scale) scale *= 10;
    UnitNumber number((side == invader ? scale : 5 * scale) + 1);
    while (taken.contains(number)) ++number.value;
    return number;
}

PerSide<int> regiments_in(const Scenario& armies) {
    PerSide<int> count;
    for_each_unit(armies, [&](const Place& place, const UnitPlan& /*unit*/) { ++count[*place.side]; });
    return count;
}

void number_regiments(Scenario& armies) {
    const PerSide<int> count = regiments_in(armies);
    std::set<UnitNumber> taken;
    for_each_unit(armies, [&](const Place& /*place*/, const UnitPlan& unit) {
        if (unit.number) taken.insert(*unit.number);
    });
    for_each_unit(armies, [&](const Place& place, UnitPlan& unit) {
        if (!unit.number) unit.number = *taken.insert(free_number(taken, *place.side, count)).first;
    });
}

void take_armies(Theatre& theatre, Scenario armies) {
    const Country& country = theatre.country;
    for (const Side side : both_sides) {
        SidePlan forces = as_forces(std::move(armies.sides[side]));
        const std::vector<DivisionPlan>& before = theatre.armies.sides[side].divisions;
        std::vector<Square> starts;
        for (const DivisionPlan& force : forces.divisions) {
            const auto same =
                static_cast<std::size_t>(std::ranges::find(before, force.name, &DivisionPlan::name) - before.begin());
            // One that has been renamed or replaced takes the square of the force that had its place in the list.
            const std::size_t place = same < before.size() ? same : starts.size();
            const Square on_edge{count_of(starts) % country.width, side == invader ? 0 : country.height - 1};
            starts.push_back(place < before.size() ? theatre.starts[side][place] : on_edge);
        }
        theatre.starts[side] = std::move(starts);
        theatre.armies.sides[side] = std::move(forces);
    }
    theatre.armies.rules = std::move(armies.rules);
    theatre.armies.house_rules = std::move(armies.house_rules);
    number_regiments(theatre.armies);
}

}  // namespace adjutant::campaign
