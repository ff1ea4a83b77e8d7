#include "core/model/field.h"

#include <algorithm>
#include <cstdlib>

#include "core/model/nearby.h"
#include "core/model/obstacles.h"

namespace adjutant {
namespace {

constexpr Length woods_seen_through = inches(2);

bool terrain_blocks(const Battle& battle, Point from, Point to) {
    bool blocked = false;
    Length woods;
    each_feature_near(battle, box_round(from, to), [&](TerrainId id) {
        const Terrain& feature = battle.terrain[id];
        if (feature.kind == TerrainKind::woods) {
            // Measured between the units' edges, so that their own depth is not counted as woods.
            const Length whole = distance(from, to);
            const Length inset = std::min(battle.base.depth / 2, whole / 2);
            woods =
                woods + length_inside(feature.outline, along(from, to, inset, whole), along(to, from, inset, whole));
        } else if (!blocked && (feature.kind == TerrainKind::town || feature.kind == TerrainKind::ridge)) {
            blocked = crosses(feature.outline, from, to) && !lies_in(battle, id, from) && !lies_in(battle, id, to);
        }
    });
    return blocked || woods > woods_seen_through + slack;
}

}  // namespace

int stale_counters(const Battle& battle) {
    if (!battle.uses_map) return 0;
    return static_cast<int>(
        std::ranges::count_if(battle.units, [](const Unit& unit) { return unit.stale && unit.on_table(); }));
}

Size size_of(const Battle& battle, const Unit& unit) {
    const int stands = std::max(1, unit.stands.total());
    const auto [width, depth] = battle.base;
    switch (unit.formation) {
    case Formation::column:
    case Formation::limbered: return {width, depth * stands};
    case Formation::square: return {width * ((stands + 1) / 2), depth * 2};
    default: return {width * stands, depth};
    }
}

Length radius_of(const Battle& battle, const Unit& unit) {
    const auto [width, depth] = size_of(battle, unit);
    return std::max(width, depth) / 2 + std::min(width, depth) / 4 + Length{1};
}

Footprint shape_of(const Battle& battle, const Unit& unit) {
    return footprint(unit.pose, size_of(battle, unit));
}

Footprint inner_shape_of(const Battle& battle, const Unit& unit) {
    const auto inner = [](Length whole) { return std::max(whole - leeway * 2, whole / 2); };
    const auto [width, depth] = size_of(battle, unit);
    return footprint(unit.pose, {inner(width), inner(depth)});
}

bool overlap(const Battle& battle, const Unit& a, const Unit& b) {
    return within(a.pose.at, b.pose.at, radius_of(battle, a) + radius_of(battle, b)) &&
           distance(inner_shape_of(battle, a), inner_shape_of(battle, b)) == Length{};
}

Length gap(const Battle& battle, const Unit& a, const Unit& b) {
    return distance(shape_of(battle, a), shape_of(battle, b));
}

bool closer_than(const Battle& battle, const Unit& a, const Unit& b, Length reach) {
    if (within(a.pose.at, b.pose.at, reach)) return true;
    return within(a.pose.at, b.pose.at, reach + radius_of(battle, a) + radius_of(battle, b)) &&
           gap(battle, a, b) <= reach;
}

bool lies_in(const Battle& battle, TerrainId feature, Point point) {
    if (!battle.terrain_boxes[feature].holds(point)) return false;
    const std::vector<Point>& outline = battle.terrain[feature].outline;
    if (!battle.terrain[feature].is_path()) return contains(outline, point);
    for (std::size_t i = 1; i < outline.size(); ++i) {
        if (box_round(outline[i - 1], outline[i]).grown(path_width).holds(point) &&
            distance_to_segment(point, outline[i - 1], outline[i]) <= path_width / 2) {
            return true;
        }
    }
    return false;
}

Ground ground_at(const Battle& battle, Point point) {
    Ground ground;
    each_feature_at(battle, point, [&](TerrainId id) {
        const TerrainKind kind = battle.terrain[id].kind;
        if ((kind < TerrainKind::road || kind == TerrainKind::ford) && lies_in(battle, id, point))
            ground.add(kind == TerrainKind::ford ? TerrainKind::stream : kind);
    });
    return ground;
}

std::optional<TerrainId> full_town_at(const Battle& battle, const Unit& unit, Point point, int usual) {
    std::optional<TerrainId> full;
    if (usual == 0) return full;
    each_feature_at(battle, point, [&](TerrainId id) {
        if (battle.terrain[id].kind != TerrainKind::town || !lies_in(battle, id, point)) return;
        int room = battle.terrain[id].holds.value_or(usual);
        for (const Side side : both_sides) {
            each_unit_near(battle, side, battle.terrain_boxes[id], [&](const Unit& other) {
                if (other.id != unit.id && lies_in(battle, id, other.pose.at)) --room;
            });
        }
        if (room <= 0) full = id;
    });
    return full;
}

Ground ground_of(const Battle& battle, const Unit& unit) {
    if (!mapped(battle, unit)) return {};
    Ground ground = ground_at(battle, unit.pose.at);
    if (battle.terrain_index.has_walls &&
        wall_between(battle, unit.pose.at,
                     advanced(unit.pose.at, unit.pose.facing, size_of(battle, unit).depth / 2 + wall_reach)))
        ground.add(TerrainKind::works);
    return ground;
}

bool passes_through(const Battle& battle, Point from, Point to, Ground kinds) {
    bool passes = false;
    each_feature_near(battle, box_round(from, to), [&](TerrainId id) {
        const Terrain& feature = battle.terrain[id];
        const bool slows_all = feature.kind == TerrainKind::ford || feature.kind == TerrainKind::wall;
        if (passes || !(slows_all ? kinds != Ground{} : kinds.has(feature.kind))) return;
        const bool is_line = feature.is_path() && feature.kind != TerrainKind::ford;
        passes = (is_line             ? unbridged_crossing(battle, id, from, to).has_value()
                  : feature.is_path() ? distance_to_segment(battle.terrain_boxes[id].centre(), from, to) <= path_width
                                      : crosses(feature.outline, from, to)) ||
                 (feature.kind != TerrainKind::wall && lies_in(battle, id, from));
    });
    return passes;
}

Aspect aspect_from(const Battle& battle, const Unit& target, Point point) {
    const auto [right, ahead] = relative_to(target.pose, point);
    // The 45 degree lines run from the corners, so that all that faces a long line is to its front.
    const Size size = size_of(battle, target);
    const int beside = std::abs(right.hundredths) - size.width.hundredths / 2;
    if (std::abs(ahead.hundredths) - size.depth.hundredths / 2 < beside) return Aspect::flank;
    return ahead.hundredths >= 0 ? Aspect::front : Aspect::rear;
}

Aspect aspect_of(const Battle& battle, const Unit& target, const Unit& attacker) {
    return mapped(battle, target, attacker) ? aspect_from(battle, target, attacker.pose.at) : Aspect::front;
}

bool in_arc(const Battle& battle, const Unit& firer, const Unit& target) {
    const int half_front = size_of(battle, firer).width.hundredths / 2;
    const auto in_front = [&](Point point) {
        const auto [right, ahead] = relative_to(firer.pose, point);
        return ahead.hundredths > 0 && std::abs(right.hundredths) <= ahead.hundredths + half_front;
    };
    return in_front(target.pose.at) || std::ranges::any_of(shape_of(battle, target), in_front);
}

bool sees(const Battle& battle, const Unit& from, const Unit& to) {
    return sees(battle, from, from.pose.at, to);
}

bool sees(const Battle& battle, const Unit& from, Point place, const Unit& to) {
    bool blocked = terrain_blocks(battle, place, to.pose.at);
    for (const Side side : both_sides) {
        if (blocked || (battle.fires_over_friends && side == from.side)) continue;
        each_unit_near(battle, side, box_round(place, to.pose.at), [&](const Unit& other) {
            if (blocked || &other == &from || &other == &to) return;
            blocked = distance_to_segment(other.pose.at, place, to.pose.at) <= radius_of(battle, other) &&
                      crosses(shape_of(battle, other), place, to.pose.at);
        });
    }
    return !blocked;
}

bool on_the_table(const Battle& battle, Point point) {
    return Box{{}, {battle.table.width, battle.table.depth}}.holds(point);
}

const Unit* nearest_enemy(const Battle& battle, Side side, Point point) {
    return Nearest(battle, side, point).first();
}

}  // namespace adjutant
