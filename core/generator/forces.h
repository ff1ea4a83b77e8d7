#pragma once

#include <filesystem>

#include "core/engine/declaration.h"
#include "core/generator/period.h"

// The armies of a generated battle. Here a side's unattached units are a brigade with no name.
namespace adjutant::generator {

struct OwnForces {
    Scenario scenario;
    std::vector<std::string> notes;  ///< What was assumed in reading it.
};

/// A built-in scenario, a scenario file or an army list, for these rules. Throws InputError.
OwnForces load_forces(const std::filesystem::path& file, const std::string& rules);

int units_of(const SidePlan& side);

PerSide<SidePlan> raise_armies(const Period& period, const Declaration& rules, int units, Dice& dice);

/// All that the club owns, with the brigades in a diced order. Throws InputError if there are none.
PerSide<SidePlan> own_armies(const Scenario& forces, const Period& period, Dice& dice);

/// The first so many units, in whole brigades as far as may be, and in `commands` brigades at least.
SidePlan detachment(SidePlan army, int units, int commands);

}  // namespace adjutant::generator
