#pragma once

#include "core/opponent/common/unit_tactics.h"

// How a veteran's unit carries out its task.
namespace adjutant {

/// The one for this half-bound, if it has one.
const Intent* intent_of(const Battle& battle, const Unit& unit);

/// It marches in line while the enemy is far, and then takes the best of its moves. Nothing if that is to stay.
std::optional<Advice> veterans_move(const Battle& battle, const Unit& unit, const Manner& manner,
                                    const Nearest& enemies);

/// The best of the attacks that it could make now, if that is better than staying.
std::optional<Move> veterans_attack(const Battle& battle, const Unit& unit, const Manner& manner,
                                    const Nearest& enemies);

}  // namespace adjutant
