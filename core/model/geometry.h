#pragma once

#include <array>
#include <optional>
#include <span>

#include "core/model/length.h"

namespace adjutant {

/// A unit's outline: front left, front right, rear right, rear left.
using Footprint = std::array<Point, 4>;

/// A rectangle square to the table's edges.
struct Box {
    Point north_west;
    Point south_east;

    constexpr bool holds(Point point) const {
        return point.x >= north_west.x && point.x <= south_east.x && point.y >= north_west.y && point.y <= south_east.y;
    }
    constexpr bool meets(const Box& other) const {
        return other.south_east.x >= north_west.x && other.north_west.x <= south_east.x &&
               other.south_east.y >= north_west.y && other.north_west.y <= south_east.y;
    }
    constexpr Box grown(Length by) const {
        return {{north_west.x - by, north_west.y - by}, {south_east.x + by, south_east.y + by}};
    }
    constexpr Point centre() const { return {(north_west.x + south_east.x) / 2, (north_west.y + south_east.y) / 2}; }
    bool operator==(const Box&) const = default;
};

Box box_round(std::span<const Point> points);

constexpr Box box_round(Point a, Point b) {
    return {{a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y}, {a.x < b.x ? b.x : a.x, a.y < b.y ? b.y : a.y}};
}

Footprint footprint(Pose pose, Size size);

Length distance(Point a, Point b);
Length distance_to_segment(Point point, Point from, Point to);

/// Between the nearest edges: 0 where they touch or overlap.
Length distance(const Footprint& a, const Footprint& b);
Length distance(Point point, const Footprint& shape);

/// A quick test that two rectangles are over `gap` apart. It may fail to see that they are.
bool plainly_apart(Pose a, Size a_size, Pose b, Size b_size, Length gap);

/// How far `mover` goes in `direction` before it meets `other`. Nothing if it passes by, or overlaps it already.
std::optional<Length> run_to_meet(const Footprint& mover, Facing direction, const Footprint& other);

/// The square of the distance, which orders points as the distance does and needs no root.
constexpr long long remoteness(Point a, Point b) {
    const long long dx = (a.x - b.x).hundredths;
    const long long dy = (a.y - b.y).hundredths;
    return dx * dx + dy * dy;
}

constexpr bool within(Point a, Point b, Length reach) {
    return remoteness(a, b) <= static_cast<long long>(reach.hundredths) * reach.hundredths;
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
