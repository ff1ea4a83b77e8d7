#pragma once

#include "core/engine/order.h"
#include "core/engine/step.h"

// The steps that change what the computer has in mind. They are settings, so they are stored, logged and undone.
namespace adjutant {

Order plan_order(Side side, Plan plan);
Order glance_order(std::span<const UnitId> units);

void adopt_plan(Step& step, Side side, const Plan& plan);
void take_glance(Step& step, std::span<const int> units);
void set_level(Step& step, Side side, int level);
void set_temper(Step& step, Side side, int temper);

/// Without the map, follows a unit that has gone `toward` its nearest enemy, or back if that is negative.
void reckon_move(Battle& battle, Unit& unit, Length toward);

}  // namespace adjutant
