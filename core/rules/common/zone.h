#pragma once

#include "core/engine/step.h"

// The Rally Zone and the Repair Zone: stands go there, and come back or do not.
namespace adjutant {

/// Sends up to `count` stands, and returns how many went. From a mixed unit each is picked at random.
int send_to_zone(Step& step, Unit& unit, int count, const char* cause, bool by_last_throw = true);

/// A unit with no stands leaves the table. It may re-form if it has any in the zone.
void lift_if_empty(Step& step, Unit& unit);

/// One stand rejoins its unit, which re-forms at its baseline if it had left the table, unless `in_place`.
void return_from_zone(Step& step, Unit& unit, StandKind kind, const char* cause, bool in_place = false);

/// A side's stands that are in its zone or whose unit has gone, and all that it has.
struct Wastage {
    int out = 0;
    int dead = 0;
    int all = 0;
};

Wastage wastage_of(const Battle& battle, Side side);

}  // namespace adjutant
