#pragma once

#include "core/model/field.h"

// Where a unit would stand after a move. Nothing here changes a battle, except deploy().
namespace adjutant {

/// The furthest point on the straight line to `to` that keeps the unit, facing `to.facing`, `keep_off` from every
/// enemy in view. An enemy that it is already too near only stops it coming nearer.
Point clear_run(const Battle& battle, const Unit& unit, Pose to, Length keep_off);

/// The first enemy in view that the unit would be nearer than `reach` to, at `pose`.
const Unit* enemy_near(const Battle& battle, const Unit& unit, Pose pose, Length reach);

/// Whether the unit would stand on another at `pose`.
bool crowds(const Battle& battle, const Unit& unit, Pose pose);

/// Whether it does, and by more than the leeway.
bool stands_on_another(const Battle& battle, const Unit& unit);

/// Whether it would also leave its friends too little room before and behind it to get a hand between them.
bool jostles(const Battle& battle, const Unit& unit, Pose pose);

/// Square against the side of `target` that the unit is on, or else against `wanted`.
Pose contact_pose(const Battle& battle, const Unit& unit, const Unit& target, std::optional<Aspect> wanted = {});

/// In line with `lead`, on whichever side has room, or else behind it.
Pose pose_beside(const Battle& battle, const Unit& unit, const Unit& lead);

/// The nearest pose to `wanted` at which the unit stands on no other. If it can, it stays in the same kind of ground,
/// and in touch with the same side of `target`, or else with no enemy.
Pose nearest_free_pose(const Battle& battle, const Unit& unit, Pose wanted, const Unit* target = nullptr);

/// A free place on the unit's own baseline, level with where it last stood.
Pose baseline_pose(const Battle& battle, const Unit& unit);

/// The nearest point that is at least `margin` inside the table.
Point kept_on_table(const Battle& battle, Point point, Length margin);

/// Puts each unit on the table that has no position along its baseline, brigade by brigade.
void deploy(Battle& battle);

}  // namespace adjutant
