#pragma once

#include <array>
#include <span>

#include "core/model/length.h"

namespace adjutant {

/// A unit's outline: front left, front right, rear right, rear left.
using Footprint = std::array<Point, 4>;

Footprint footprint(Pose pose, Size size);

Length distance(Point a, Point b);
Length distance_to_segment(Point point, Point from, Point to);

/// Between the nearest edges: 0 where they touch or overlap.
Length distance(const Footprint& a, const Footprint& b);
Length distance(Point point, const Footprint& shape);

/// A cheap test that needs no square root.
constexpr bool within(Point a, Point b, Length reach) {
    const long long dx = (a.x - b.x).hundredths;
    const long long dy = (a.y - b.y).hundredths;
    return dx * dx + dy * dy <= static_cast<long long>(reach.hundredths) * reach.hundredths;
}

/// `from`, moved `length` in `direction`.
Point advanced(Point from, Facing direction, Length length);

/// The point `part` of the way from `from` to `to`, out of `whole`.
Point along(Point from, Point to, Length part, Length whole);

Facing bearing(Point from, Point to);

/// How far `point` lies ahead of `pose` (y) and to its right (x).
Point relative_to(Pose pose, Point point);

bool contains(std::span<const Point> polygon, Point point);
bool crosses(Point a, Point b, Point c, Point d);
bool crosses(std::span<const Point> polygon, Point from, Point to);

/// How much of the line from `from` to `to` lies inside `polygon`.
Length length_inside(std::span<const Point> polygon, Point from, Point to);

/// The middle of the polygon's bounding box.
Point centre_of(std::span<const Point> polygon);

}  // namespace adjutant
