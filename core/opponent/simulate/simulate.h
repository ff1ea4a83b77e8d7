#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/engine/dice/chance.h"
#include "core/scenario/muster.h"

namespace adjutant {

class MoveChooser;
struct Order;

struct SimulationPlan {
    int battles = 1;
    std::uint64_t seed = 0;
    int threads = 0;                       ///< 0 for one a core.
    std::optional<Side> random;            ///< This side chooses at random among its legal moves, but never gives up.
    PerSide<std::optional<Level>> levels;  ///< Where one is given, in place of what the battle has.
};

struct SimulationResult {
    int battles = 0;  ///< Fewer than planned if it was cancelled.
    PerSide<int> wins;
    int draws = 0;
    int fought = 0;                 ///< Battles in which both sides took losses.
    std::vector<int> ended_in;      ///< How many battles ended in each bound, from bound 0.
    std::string loss_label;         ///< What `losses` counts: "Officers lost", "Stands lost".
    std::vector<long long> losses;  ///< By brigade, summed over the battles.

    double mean_bounds() const;
    bool operator==(const SimulationResult&) const = default;
};

/// Told how many battles are done, on any thread but one at a time. It returns false to cancel.
using SimulationProgress = std::function<bool(int done)>;

/// The computer plays both sides from `from` to the verdict, many times. One seed gives one result on any number of
/// threads.
SimulationResult simulate(const Position& from, const SimulationPlan& plan, const SimulationProgress& progress = {});

/// Sees each order before it is carried out, and may change it.
using Overseer = std::function<void(Order&)>;

/// Plays one battle in place to its verdict, keeping no history.
void play_out(Battle& battle, const RuleSet& rules, std::uint64_t seed, std::optional<Side> random = {});
/// The same, but it stops early, with no verdict, if `enough` holds at the end of a half-bound.
void play_until(Battle& battle, const RuleSet& rules, Chance& chance, const std::function<bool()>& enough,
                MoveChooser* chooser = nullptr, const Overseer& overseer = {});

}  // namespace adjutant
