#pragma once

#include "core/opponent/common/legal_moves.h"
#include "core/opponent/veteran/move_features.h"

// The moves that a veteran thinks of for one unit. There must be an enemy.
namespace adjutant {

/// The best of a few dozen, one of which is to stay. `in_line` is the one that keeps the unit's place in its brigade.
Move best_move(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies,
               const Destination& destination, std::optional<Pose> in_line);

Move attack_or_stay(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies,
                    const Destination& destination);

}  // namespace adjutant
