#pragma once

#include "core/rules/club/scene.h"

namespace adjutant::club {

/// What came of an action, with all that it set off.
struct Upshot {
    Winner winner = Winner::nobody;
    bool harmed = false;     ///< The unit that acted.
    int stands = 0;          ///< Taken off the target, to the zone or for good.
    std::vector<int> boxes;  ///< Of harm to the target, by track.
};

/// Plays the action on a copy of the battle, for its odds. No counter moves: falling back adds to the distance that is
/// given. Throws RuleFault.
Upshot try_deed(const Scene& scene, BookAction which, Chance& chance);

}  // namespace adjutant::club
