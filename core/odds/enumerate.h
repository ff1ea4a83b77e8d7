#pragma once

#include <functional>

#include "core/engine/dice/chance.h"

namespace adjutant {

/// The dice-only part of a rule. It returns a small number from 0 up, and may be run any number of times.
using Trial = std::function<int(Chance&)>;

struct Distribution {
    std::vector<double> chance;  ///< Of each result.
    bool estimate = false;

    double of(int result) const { return result < count_of(chance) ? chance[static_cast<std::size_t>(result)] : 0; }
};

/// Runs the trial down every branch. Past `budget` branches it samples instead, and says so.
Distribution enumerate(const Trial& trial, int budget = 2'000'000);

/// Frequencies over `trials` runs with dice.
Distribution sample(const Trial& trial, int trials, std::uint64_t seed);

}  // namespace adjutant
