#pragma once

#include "core/rules/common/tactics.h"

namespace adjutant {

/// What a veteran thinks of a place for one unit, in tenths of an inch: the fire that it would give and take there, the
/// charges that it would invite, and the friends that it would have beside it.
class GroundSense {
public:
    GroundSense(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies);

    /// With `fire_left`, the percentage of its fire that getting there leaves it.
    int worth_of(Point place, int fire_left) const;

private:
    const Battle& battle_;
    const Unit& unit_;
    const Manner& manner_;
    const Nearest& enemies_;
    std::array<Ground, 4> enemy_grounds_{};
};

}  // namespace adjutant
