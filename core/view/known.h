#pragma once

#include "core/engine/declaration.h"
#include "core/model/battle.h"
#include "core/model/viewer.h"

namespace adjutant {

/// A battle built from only what the viewer may know. Every view starts here, so that none can leak what it never had.
/// It names each field that it copies, so a new field is a secret until it is added there.
/// Units keep their numbers but not their ids. A card that the viewer may not see is drawn as `unseen_card`.
Battle known_to(const Battle& battle, const Declaration& rules, Viewer viewer);

/// Whether anything could be a secret from the viewer. The answer depends on no secret but that there are events.
bool may_hide_from(const Battle& battle, const Declaration& rules, Viewer viewer);

inline constexpr CardId unseen_card{-1};

/// A brigade that is wholly hidden keeps its place in the list, so that ids hold, and nothing else. Leave it out.
inline bool is_unseen(const Brigade& brigade) {
    return brigade.name.empty();
}

inline bool knows_of(Viewer viewer, const Unit& unit) {
    return !unit.hidden || viewer.knows(unit.side);
}

}  // namespace adjutant
