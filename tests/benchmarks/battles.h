#pragma once

#include "core/scenario/scenario_file.h"

namespace adjutant::benchmarks {

/// Puerco Gordo `copies` times over, side by side on one long table, terrain and all.
inline Scenario puerco_gordo(int copies) {
    const Scenario one = load_scenario("puerco-gordo").scenario;
    Scenario many = one;
    for (int copy = 1; copy < copies; ++copy) {
        const Length shift = one.table->width * copy;
        const auto renamed = [&](const std::string& name) {
            return name.empty() ? name : name + ' ' + std::to_string(copy);
        };
        many.table->width = shift + one.table->width;
        for (Terrain feature : one.terrain) {
            for (Point& point : feature.outline) point.x = point.x + shift;
            many.terrain.push_back(std::move(feature));
        }
        for (const Side side : both_sides) {
            for (const DivisionPlan& division : one.sides[side].divisions) {
                many.sides[side].divisions.push_back({renamed(division.name), division.commander, division.rating});
            }
            for (BrigadePlan brigade : one.sides[side].brigades) {
                brigade.name = renamed(brigade.name);
                brigade.division = renamed(brigade.division);
                for (UnitPlan& unit : brigade.units) {
                    unit.number->value += 1000 * copy;
                    unit.at->x = unit.at->x + shift;
                }
                many.sides[side].brigades.push_back(std::move(brigade));
            }
        }
    }
    return many;
}

}  // namespace adjutant::benchmarks
