#pragma once

#include "core/model/field.h"

// What lies across a unit's way, or speeds it: rivers, walls, roads and the table's edges.
namespace adjutant {

/// The first point at which the line crosses the feature's centre line, away from any bridge or ford.
std::optional<Point> unbridged_crossing(const Battle& battle, TerrainId feature, Point from, Point to);

/// Whether the line crosses a river, or ends in one, where there is no bridge or ford.
bool river_bars(const Battle& battle, Point from, Point to);

/// Whether any part of a unit of this size would stand in a river, and not on a bridge or ford.
bool in_the_water(const Battle& battle, Pose pose, Size size);

/// Where to go next on the shortest way to `to` by a bridge or ford. It is `to` if there is none.
Point way_over(const Battle& battle, Point from, Point to);

/// The first point at which the line meets a wall.
std::optional<Point> wall_between(const Battle& battle, Point from, Point to);

/// A unit has the cover of a wall that is no further than this ahead of it.
inline constexpr Length wall_reach = inches(2);

/// How far a unit could go that can go `length` elsewhere, if it keeps to a road from `from` to `to`.
Length with_road_bonus(const Battle& battle, Length length);
bool keeps_to_road(const Battle& battle, Point from, Point to);

/// Less than nothing for a point that is beyond it.
Length distance_to_edge(const Battle& battle, Point point, Edge edge);
Edge nearest_edge(const Battle& battle, Point point);

/// The edge that `point` is on or beyond, if a goal of the side is to leave by it.
std::optional<Edge> way_out(const Battle& battle, Side side, Point point);

}  // namespace adjutant
