#pragma once

#include "core/engine/order.h"
#include "core/engine/step.h"
#include "core/model/limits.h"

// The facts about the table that several rules need. The map gives them, and otherwise the likely answer is presumed.
namespace adjutant {

/// A kind of ground that makes a difference to a rule.
struct Footing {
    const char* label = "";
    Ground ground;
    const char* word = "";  ///< What a line calls it.
};

/// The first of `kinds` that the unit stands in, or open ground. The result is that footing's `ground`.
Ground observe_ground(Step& step, const Unit& unit, std::span<const Footing> kinds, bool from_map);

/// As the last of a shot's bands, it offers a range beyond all the others.
inline constexpr Length any_range = inches(2 * limits::table_inches);

struct Shot {
    Length range;
    Ground ground;  ///< The target's.
};

/// Range and cover. `bands` are the ranges that make a difference: each is the far end of one, nearest first.
Shot observe_shot(Step& step, const Order& order, std::span<const Length> bands, std::span<const Footing> covers);

Aspect observe_aspect(Step& step, const Unit& attacker, const Unit& target, bool from_map);

/// An order that was forced shows that the map is stale.
bool map_knows(const Battle& battle, const Order& order);

inline constexpr std::array<Footing, 1> any_cover{{{"in cover", cover_ground, "yes"}}};

}  // namespace adjutant
