#pragma once

#include "core/engine/arrival.h"
#include "core/engine/order.h"
#include "core/engine/step.h"
#include "core/model/fall_back.h"

// Moves that the rules make: on the map if there is one, and as a job for the table.
namespace adjutant {

/// Without the map there is no place, and there may be a distance. A unit that goes off the table has marched off.
void move_to(Step& step, Unit& unit, std::optional<Pose> to, std::optional<Length> ahead = {});
/// Moves the unit up against its target.
void close_with(Step& step, Unit& unit, const Unit& target);
/// Turns the unit to its target, in rules where turning is free.
void face(Step& step, Unit& unit, const Unit& target);
/// Away from `enemy`, or else the nearest. A unit that leaves the table is gone.
void fall_back(Step& step, Unit& unit, const Unit* enemy, Retreat retreat);
/// The losers of a fight, lead unit first, all go the way that it does.
void fall_back(Step& step, std::span<const UnitId> losers, const Unit& winner, Retreat retreat);
/// `how` finishes the sentence "23 …".
void leave_field(Step& step, Unit& unit, const char* how);

/// Stands the unit beside `lead`.
void move_beside(Step& step, Unit& unit, const Unit& lead);
/// Takes the unit `length` toward `lead`.
void march_toward(Step& step, Unit& unit, const Unit& lead, Length length);
/// Takes the unit away from `enemy`, but not off the table. `verb` is "run" or "pull".
void draw_off(Step& step, Unit& unit, const Unit& enemy, Retreat retreat, std::string_view verb);

/// Asks for a formation other than its own, unless the order names one.
Formation formation_ordered(Step& step, const Order& order, std::span<const Formation> formations);

void take_formation(Step& step, Unit& unit, Formation formation);

/// The order that carries a formation without asking.
Order formation_order(ActionId action, UnitId unit, Formation formation);

}  // namespace adjutant
