#pragma once

#include "core/generator/country.h"
#include "core/scenario/muster.h"

namespace adjutant::generator {

/// All of a battle that balancing leaves alone. The first side attacks.
struct Situation {
    Kind kind = Kind::meeting;
    Scenario blank;  ///< Its rules and table.
    Edge attackers_edge = Edge::north;
    Country country;
    PerSide<SidePlan> armies;  ///< All that they may draw on.
    int units = 0;             ///< The larger side's.
    PerSide<int> commands;
    bool either_place = false;  ///< An attack may take the heights instead of the town.
};

/// What makes a battle easier for the attacker, or below 0 for the defender.
struct Lean {
    int size = 0;   ///< In thirtieths of an army.
    int nudge = 0;  ///< Where one of those is too much: a bound more or less, and a brigade's grade.

    auto operator<=>(const Lean&) const = default;
};

/// Nothing if the armies do not go on the table.
std::optional<Scenario> scenario_of(const Situation& situation, Lean lean);

}  // namespace adjutant::generator
