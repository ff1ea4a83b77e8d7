#pragma once

#include "core/model/battle.h"
#include "core/model/nearby.h"

// What a scenario's goals ask of one of the computer's units. Ground to hold is an objective, and needs nothing here.
namespace adjutant {

/// The nearest objective, where one that is ours counts as much further off.
std::optional<TerrainId> objective_for(const Battle& battle, Side side, Point from);

/// The bound at whose end the objective is next counted.
int deadline_for(const Battle& battle, TerrainId objective);

/// By how much the side would lead on goals if it kept its ground and took `also`, and the enemy had all the rest.
/// Without goals it is 1 if that is every objective, and otherwise -1.
int lead_with(const Battle& battle, Side side, std::optional<TerrainId> also = {});

/// The edge that it is now to leave by.
std::optional<Edge> exit_for(const Battle& battle, const Unit& unit);

/// Whether a goal names it as one to keep, or as one for the enemy to destroy.
bool is_precious(const Battle& battle, const Unit& unit);

/// Whether any goal names it, so that its enemy gains by its loss.
bool is_quarry(const Battle& battle, const Unit& unit);

/// The nearest of the enemy's, unless an objective is nearer.
const Unit* quarry_at_hand(const Battle& battle, const Unit& hunter);

/// The point of the edge that is nearest to `point`.
Point level_with(const Battle& battle, Point point, Edge edge);

/// A place in the way of the nearest enemy who is to leave the table, if there is one. Cover that commands his way
/// within `range` will do.
std::optional<Point> place_to_bar(const Battle& battle, const Unit& unit, const Nearest& enemies, Length range);

}  // namespace adjutant
