#pragma once

#include <functional>

#include "core/engine/chance.h"

namespace adjutant {

/// The dice-only part of a rule. It returns a small number from 0 up, and may be run any number of times.
using Trial = std::function<int(Chance&)>;

struct Distribution {
    std::vector<double> chance;  ///< Of each result.
    bool estimate = false;

    double of(int result) const { return result < count_of(chance) ? chance[static_cast<std::size_t>(result)] : 0; }
};

/// Throws that have been made already, and the one that is about to be, as the game master may have altered it.
struct SoFar {
    std::span<const Outcome> outcomes;
    const Throw* next = nullptr;
};

/// Runs the trial down every branch. Past `budget` branches it samples instead, and says so.
Distribution enumerate(const Trial& trial, SoFar so_far = {}, int budget = 2'000'000);

/// Frequencies over `trials` runs with dice.
Distribution sample(const Trial& trial, int trials, std::uint64_t seed, SoFar so_far = {});

}  // namespace adjutant
