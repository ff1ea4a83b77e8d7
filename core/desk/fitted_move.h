#pragma once

#include "core/engine/rule_set.h"

namespace adjutant {

struct FittedMove {
    Order order;
    std::string note;  ///< Who stops short or stays behind, and why.
};

enum class Fit : std::uint8_t { short_of_enemy, as_far_as_allowed };

/// A move that comes too close to the enemy stops at the legal distance, and a brigade's leaves behind those that
/// cannot go. Any other that the rules object to is left as it is, to be queried, or else cut short too.
FittedMove fitted_move(const Order& order, const Battle& battle, const RuleSet& rules, Fit fit = Fit::short_of_enemy);

/// Square on to the nearest enemy in view, if there is one. Once fitted, that is as near as the rules let a unit come.
std::optional<Pose> charge_pose(const Battle& battle, const Unit& unit);

}  // namespace adjutant
