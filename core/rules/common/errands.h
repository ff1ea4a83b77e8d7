#pragma once

#include "core/model/battle.h"

// What a scenario's goals ask of one of the computer's units. Ground to hold is an objective, and needs nothing here.
namespace adjutant {

/// The edge that it is to leave by.
std::optional<Edge> exit_for(const Battle& battle, const Unit& unit);

/// Whether a goal names it as one to keep, or as one for the enemy to destroy.
bool is_precious(const Battle& battle, const Unit& unit);

/// Whether any goal names it, so that its enemy gains by its loss.
bool is_quarry(const Battle& battle, const Unit& unit);

/// The nearest such enemy in view.
const Unit* nearest_quarry(const Battle& battle, const Unit& hunter);

}  // namespace adjutant
