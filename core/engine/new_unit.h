#pragma once

#include "core/engine/declaration.h"
#include "core/model/battle.h"

namespace adjutant {

/// Adds a unit at the full strength of its type, with no name, number or position.
inline Unit& recruit(Battle& battle, const TypeSpec& type, Side side, std::optional<BrigadeId> brigade) {
    battle.units.push_back({.id = battle.units.next_id(),
                            .side = side,
                            .formation = type.formations.front(),
                            .brigade = brigade,
                            .stands = type.stands,
                            .figures = type.figures,
                            .type = type.key,
                            .reserves = type.reserves});
    return battle.units.back();
}

}  // namespace adjutant
