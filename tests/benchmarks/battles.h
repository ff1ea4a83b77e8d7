#pragma once

#include "core/scenario/scenario_file.h"

namespace adjutant::benchmarks {

/// A built-in scenario `copies` times over, side by side in rows of twenty, terrain and all.
inline Scenario tiled(const char* key, int copies) {
    const Scenario one = load_scenario(key).scenario;
    Scenario many = one;
    for (int copy = 1; copy < copies; ++copy) {
        const Point shift{one.table->width * (copy % 20), one.table->depth * (copy / 20)};
        const auto shifted = [shift](Point point) { return Point{point.x + shift.x, point.y + shift.y}; };
        const auto copied = [&](UnitPlan unit) {
            unit.number->value += 1000 * copy;
            if (unit.at) unit.at = shifted(*unit.at);
            return unit;
        };
        const auto renamed = [&](const std::string& name) {
            return name.empty() ? name : name + ' ' + std::to_string(copy);
        };
        many.table = Size{std::max(many.table->width, shift.x + one.table->width), shift.y + one.table->depth};
        for (Terrain feature : one.terrain) {
            for (Point& point : feature.outline) point = shifted(point);
            many.terrain.push_back(std::move(feature));
        }
        for (const Side side : both_sides) {
            for (const DivisionPlan& division : one.sides[side].divisions) {
                many.sides[side].divisions.push_back({renamed(division.name), division.commander, division.rating});
            }
            for (BrigadePlan brigade : one.sides[side].brigades) {
                brigade.name = renamed(brigade.name);
                brigade.division = renamed(brigade.division);
                brigade.commander_with.reset();
                for (UnitPlan& unit : brigade.units) unit = copied(std::move(unit));
                many.sides[side].brigades.push_back(std::move(brigade));
            }
            for (const UnitPlan& unit : one.sides[side].units) many.sides[side].units.push_back(copied(unit));
        }
    }
    return many;
}

inline Scenario puerco_gordo(int copies) {
    return tiled("puerco-gordo", copies);
}

}  // namespace adjutant::benchmarks
