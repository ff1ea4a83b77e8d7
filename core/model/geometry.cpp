#include "core/model/geometry.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace adjutant {
namespace {

using Wide = std::int64_t;

struct Vector {
    Wide x;
    Wide y;
};

Vector operator-(Point a, Point b) {
    return {(a.x - b.x).hundredths, (a.y - b.y).hundredths};
}

Wide dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y;
}

Wide cross(Vector a, Vector b) {
    return a.x * b.y - a.y * b.x;
}

// Sines are rounded to whole numbers once, so that no library's last digit can move a unit.
constexpr Wide sine_scale = 1 << 16;

const std::array<Vector, 360> headings = []() noexcept {
    std::array<Vector, 360> table{};
    for (std::size_t degrees = 0; degrees < table.size(); ++degrees) {
        const double radians = static_cast<double>(degrees) * std::numbers::pi / 180;
        table[degrees] = {std::llround(std::sin(radians) * sine_scale), -std::llround(std::cos(radians) * sine_scale)};
    }
    return table;
}();

Vector heading(Facing facing) {
    return headings[static_cast<std::size_t>(facing.degrees())];
}

Length unscaled(Wide scaled) {
    return {static_cast<int>((scaled + (scaled < 0 ? -sine_scale : sine_scale) / 2) / sine_scale)};
}

Length root(double square) {
    // Twice the root, cut down and halved upward, is the nearest whole number, and needs no call.
    return {(static_cast<int>(2 * std::sqrt(square)) + 1) / 2};
}

double square_to_segment(Point point, Point from, Point to) {
    const Vector edge = to - from;
    const Vector offset = point - from;
    const Wide projected = dot(offset, edge);
    if (projected <= 0) return static_cast<double>(dot(offset, offset));
    const Wide span = dot(edge, edge);
    if (projected >= span) return static_cast<double>(dot(point - to, point - to));
    const auto area = static_cast<double>(cross(edge, offset));
    return area * area / static_cast<double>(span);
}

/// The least square of the distance from a corner of `b` to an edge of `a` that faces it. Sets `parted` if one
/// edge of `a` has the whole of `b` outside it.
double square_to_edges(const Footprint& a, const Footprint& b, bool& parted) {
    double least = std::numeric_limits<double>::max();
    for (std::size_t i = 0; i < a.size(); ++i) {
        const Point from = a[i];
        const Point to = a[(i + 1) % a.size()];
        std::size_t outside = 0;
        for (const Point corner : b) {
            if (cross(to - from, corner - from) >= 0) continue;
            ++outside;
            least = std::min(least, square_to_segment(corner, from, to));
        }
        parted = parted || outside == b.size();
    }
    return least;
}

}  // namespace

Footprint footprint(Pose pose, Size size) {
    const Vector ahead = heading(pose.facing);
    const Length fx = unscaled(ahead.x * size.depth.hundredths / 2);
    const Length fy = unscaled(ahead.y * size.depth.hundredths / 2);
    const Length rx = unscaled(-ahead.y * size.width.hundredths / 2);
    const Length ry = unscaled(ahead.x * size.width.hundredths / 2);
    const auto [x, y] = pose.at;
    return {Point{x + fx - rx, y + fy - ry}, Point{x + fx + rx, y + fy + ry}, Point{x - fx + rx, y - fy + ry},
            Point{x - fx - rx, y - fy - ry}};
}

Length distance(Point a, Point b) {
    return root(static_cast<double>(dot(a - b, a - b)));
}

Length distance_to_segment(Point point, Point from, Point to) {
    return root(square_to_segment(point, from, to));
}

Length distance(const Footprint& a, const Footprint& b) {
    bool parted = false;
    const double to_a = square_to_edges(a, b, parted);
    const double to_b = square_to_edges(b, a, parted);
    return parted ? root(std::min(to_a, to_b)) : Length{};
}

Length distance(Point point, const Footprint& shape) {
    bool parted = false;
    const double square = square_to_edges(shape, {point, point, point, point}, parted);
    return parted ? root(square) : Length{};
}

bool plainly_apart(Pose a, Size a_size, Pose b, Size b_size, Length gap) {
    constexpr Wide for_rounding = 4;
    const Vector turn = heading(Facing(a.facing.turn_to(b.facing)));
    const Wide sine = std::abs(turn.x);
    const Wide cosine = std::abs(turn.y);
    const Wide room = 2 * (gap.hundredths + for_rounding);
    const auto parts = [&](Facing facing, Size own, Size other) {
        const Vector ahead = heading(facing);
        const Wide width = other.width.hundredths;
        const Wide depth = other.depth.hundredths;
        return 2 * std::abs(dot(ahead, b.at - a.at)) >
                   (own.depth.hundredths + room) * sine_scale + width * sine + depth * cosine ||
               2 * std::abs(cross(ahead, b.at - a.at)) >
                   (own.width.hundredths + room) * sine_scale + width * cosine + depth * sine;
    };
    return parts(a.facing, a_size, b_size) || parts(b.facing, b_size, a_size);
}

std::optional<Length> run_to_meet(const Footprint& mover, Facing direction, const Footprint& other) {
    // Two rectangles overlap while their shadows do on each of the four lines that their sides run along.
    double first = std::numeric_limits<double>::lowest();
    double last = std::numeric_limits<double>::max();
    for (const Vector axis : {mover[1] - mover[0], mover[2] - mover[1], other[1] - other[0], other[2] - other[1]}) {
        const auto shadow = [&](const Footprint& shape) {
            const auto cast = [&](std::size_t corner) { return dot(axis, shape[corner] - Point{}); };
            return std::ranges::minmax({cast(0), cast(1), cast(2), cast(3)});
        };
        const Wide meets = shadow(other).min - shadow(mover).max;
        const Wide parts = shadow(other).max - shadow(mover).min;
        const double speed = static_cast<double>(dot(axis, heading(direction))) / sine_scale;
        if (speed == 0) {
            if (meets > 0 || parts < 0) return std::nullopt;
            continue;
        }
        first = std::max(first, static_cast<double>(speed > 0 ? meets : parts) / speed);
        last = std::min(last, static_cast<double>(speed > 0 ? parts : meets) / speed);
    }
    if (first > last || first < 0) return std::nullopt;
    return Length{static_cast<int>(std::lround(first))};
}

Point advanced(Point from, Facing direction, Length length) {
    const Vector ahead = heading(direction);
    return {from.x + unscaled(ahead.x * length.hundredths), from.y + unscaled(ahead.y * length.hundredths)};
}

Point along(Point from, Point to, Length part, Length whole) {
    if (whole.hundredths == 0) return from;
    const Vector line = to - from;
    return {from.x + Length{static_cast<int>(line.x * part.hundredths / whole.hundredths)},
            from.y + Length{static_cast<int>(line.y * part.hundredths / whole.hundredths)}};
}

Facing bearing(Point from, Point to) {
    const Vector line = to - from;
    const double radians = std::atan2(static_cast<double>(line.x), static_cast<double>(-line.y));
    return Facing(static_cast<int>(std::lround(radians * 180 / std::numbers::pi)));
}

Point relative_to(Pose pose, Point point) {
    const Vector ahead = heading(pose.facing);
    return {unscaled(cross(ahead, point - pose.at)), unscaled(dot(ahead, point - pose.at))};
}

bool contains(std::span<const Point> polygon, Point point) {
    if (polygon.empty()) return false;
    bool inside = false;
    Point from = polygon.back();
    // Only an edge that passes from one side of the point's row to the other can count.
    for (auto to = polygon.begin();; from = *to++) {
        const auto start = to;
        to = from.y > point.y ? std::find_if(to, polygon.end(), [&](Point each) { return each.y <= point.y; })
                              : std::find_if(to, polygon.end(), [&](Point each) { return each.y > point.y; });
        if (to == polygon.end()) break;
        if (to != start) from = *(to - 1);
        if ((cross(*to - from, point - from) > 0) == (to->y > from.y)) inside = !inside;
    }
    return inside;
}

bool crosses(Point a, Point b, Point c, Point d) {
    return (cross(b - a, c - a) > 0) != (cross(b - a, d - a) > 0) &&
           (cross(d - c, a - c) > 0) != (cross(d - c, b - c) > 0);
}

bool crosses(std::span<const Point> polygon, Point from, Point to) {
    if (polygon.empty()) return false;
    const Vector line = to - from;
    Point last = polygon.back();
    bool last_right = cross(line, last - from) > 0;
    for (const Point corner : polygon) {
        const bool right = cross(line, corner - from) > 0;
        if (right != last_right && crosses(from, to, last, corner)) return true;
        last = corner;
        last_right = right;
    }
    return false;
}

Length length_inside(std::span<const Point> polygon, Point from, Point to) {
    if (polygon.empty()) return {};
    // Along the whole endless line, crossings alternate in direction, so their signed sum is the part inside.
    const Vector line = to - from;
    double share = 0;
    Point last = polygon.back();
    bool last_right = cross(line, last - from) > 0;
    for (const Point corner : polygon) {
        const bool right = cross(line, corner - from) > 0;
        if (right != last_right) {
            const Vector edge = corner - last;
            const double at = static_cast<double>(cross(last - from, edge)) / static_cast<double>(cross(line, edge));
            share += right ? std::clamp(at, 0.0, 1.0) : -std::clamp(at, 0.0, 1.0);
        }
        last = corner;
        last_right = right;
    }
    return share == 0 ? Length{} : root(share * share * static_cast<double>(dot(line, line)));
}

Box box_round(std::span<const Point> points) {
    if (points.empty()) return {};
    const auto [west, east] = std::ranges::minmax(points, {}, &Point::x);
    const auto [north, south] = std::ranges::minmax(points, {}, &Point::y);
    return {{west.x, north.y}, {east.x, south.y}};
}

Point centre_of(std::span<const Point> polygon) {
    return box_round(polygon).centre();
}

}  // namespace adjutant
