#pragma once

#include "core/model/field.h"

// Where a unit ends when it falls back.
namespace adjutant {

/// Straight away from `enemy`, or else from the nearest one.
Facing way_back(const Battle& battle, const Unit& unit, const Unit* enemy);

struct Retreat {
    Length length;
    int town_room = 0;  ///< How many units a town holds, or 0 for any number.
    bool stays_on_table = false;
};

/// Through friends, still facing, and stopping short of an enemy that stands in its way, at a river's bank, and at the
/// table's edge. A unit that is blocked takes the nearest free heading. It ends out of contact and on nobody, a little
/// further on if it must. One that starts at the edge ends off the table.
Pose fall_back_pose(const Battle& battle, const Unit& unit, Facing way, Retreat retreat);

}  // namespace adjutant
