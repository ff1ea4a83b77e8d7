#include "core/model/obstacles.h"

#include <algorithm>

#include "core/model/nearby.h"

namespace adjutant {
namespace {

constexpr std::array every_edge{Edge::north, Edge::east, Edge::south, Edge::west};

/// Where the line from `from` to `to` meets the one from `a` to `b`, given that it does.
Point meeting_point(Point from, Point to, Point a, Point b) {
    const auto off = [&](Point point) {
        const Length aside = relative_to({a, bearing(a, b)}, point).x;
        return std::max(aside, -aside);
    };
    return along(from, to, off(from), std::max(off(from) + off(to), Length{1}));
}

bool on_crossing(const Battle& battle, Point point) {
    return std::ranges::any_of(battle.terrain_index.crossings,
                               [&](TerrainId id) { return lies_in(battle, id, point); });
}

/// Square to the river that is nearest to `point`.
Facing across_river_at(const Battle& battle, Point point) {
    Facing across;
    std::optional<Length> least;
    for (const TerrainId id : battle.terrain_index.rivers) {
        const std::vector<Point>& path = battle.terrain[id].outline;
        for (std::size_t i = 1; i < path.size(); ++i) {
            const Length far = distance_to_segment(point, path[i - 1], path[i]);
            if (least && far >= *least) continue;
            least = far;
            across = bearing(path[i - 1], path[i]).turned(90);
        }
    }
    return across;
}

bool on_road(const Battle& battle, Point point) {
    bool found = on_crossing(battle, point);
    each_feature_at(battle, point, [&](TerrainId id) {
        found = found || (battle.terrain[id].kind == TerrainKind::road && lies_in(battle, id, point));
    });
    return found;
}

}  // namespace

std::optional<Point> unbridged_crossing(const Battle& battle, TerrainId feature, Point from, Point to) {
    const std::vector<Point>& path = battle.terrain[feature].outline;
    for (std::size_t i = 1; i < path.size(); ++i) {
        if (!crosses(from, to, path[i - 1], path[i])) continue;
        if (const Point point = meeting_point(from, to, path[i - 1], path[i]); !on_crossing(battle, point))
            return point;
    }
    return std::nullopt;
}

bool river_bars(const Battle& battle, Point from, Point to) {
    return std::ranges::any_of(battle.terrain_index.rivers, [&](TerrainId id) {
        if (!battle.terrain_boxes[id].meets(box_round(from, to))) return false;
        // A unit that was put down in the water may climb out on either bank.
        if (lies_in(battle, id, from) && !on_crossing(battle, from)) return false;
        return unbridged_crossing(battle, id, from, to) || (lies_in(battle, id, to) && !on_crossing(battle, to));
    });
}

bool in_the_water(const Battle& battle, Pose pose, Size size) {
    if (battle.terrain_index.rivers.empty()) return false;
    const Footprint shape = footprint(pose, size);
    for (const TerrainId id : battle.terrain_index.rivers) {
        const std::vector<Point>& path = battle.terrain[id].outline;
        for (std::size_t i = 1; i < path.size(); ++i) {
            const Box reach = box_round(path[i - 1], path[i]);
            if (!reach.grown(path_width).meets(box_round(shape))) continue;
            const Size water{path_width - leeway, distance(path[i - 1], path[i])};
            if (distance(shape, footprint({reach.centre(), bearing(path[i - 1], path[i])}, water)) == Length{})
                return !on_crossing(battle, pose.at);
        }
    }
    return false;
}

Point way_over(const Battle& battle, Point from, Point to) {
    constexpr Length to_bank = inches(3);
    constexpr Length onward = inches(12);
    Point best = to;
    std::optional<Length> least;
    for (const TerrainId id : battle.terrain_index.crossings) {
        const Point middle = battle.terrain_boxes[id].centre();
        Facing across = across_river_at(battle, middle);
        const bool is_on_it = lies_in(battle, id, from);
        if ((relative_to({middle, across}, is_on_it ? to : from).y > Length{}) != is_on_it) across = across.turned(180);
        // Going back over the same river is no way to the other side.
        if (relative_to({middle, across}, to).y < -path_width) continue;
        const Length whole = distance(from, middle) + distance(middle, to);
        if (least && whole >= *least) continue;
        for (const Point point : {advanced(from, bearing(from, middle), distance(from, middle) + onward),
                                  advanced(middle, across, to_bank), advanced(middle, across.turned(180), to_bank)}) {
            if (within(from, point, inches(1)) || river_bars(battle, from, point) ||
                relative_to({from, across}, point).y < -to_bank)
                continue;
            best = point;
            least = whole;
            break;
        }
    }
    return best;
}

std::optional<Point> wall_between(const Battle& battle, Point from, Point to) {
    std::optional<Point> found;
    if (!battle.terrain_index.has_walls) return found;
    each_feature_near(battle, box_round(from, to), [&](TerrainId id) {
        if (!found && battle.terrain[id].kind == TerrainKind::wall) found = unbridged_crossing(battle, id, from, to);
    });
    return found;
}

Length with_road_bonus(const Battle& battle, Length length) {
    return length + length * battle.road_bonus / 100;
}

bool keeps_to_road(const Battle& battle, Point from, Point to) {
    if (battle.road_bonus == 0) return false;
    const Length whole = std::max(distance(from, to), Length{1});
    for (Length run; run < whole; run = run + inches(1)) {
        if (!on_road(battle, along(from, to, run, whole))) return false;
    }
    return on_road(battle, to) || !on_the_table(battle, to);
}

Length distance_to_edge(const Battle& battle, Point point, Edge edge) {
    return std::array{point.y, battle.table.width - point.x, battle.table.depth - point.y,
                      point.x}[static_cast<std::size_t>(edge)];
}

Edge nearest_edge(const Battle& battle, Point point) {
    return std::ranges::min(every_edge, {}, [&](Edge edge) { return distance_to_edge(battle, point, edge); });
}

std::optional<Edge> way_out(const Battle& battle, Side side, Point point) {
    for (const Goal& goal : battle.goals) {
        if (goal.kind == GoalKind::exit && goal.side == side && distance_to_edge(battle, point, goal.edge) <= slack)
            return goal.edge;
    }
    return std::nullopt;
}

}  // namespace adjutant
