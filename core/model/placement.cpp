#include "core/model/placement.h"

#include <algorithm>

#include "core/model/nearby.h"
#include "core/model/obstacles.h"

namespace adjutant {
namespace {

constexpr Length elbow_room = inches(1);

bool runs_east_west(Edge edge) {
    return edge == Edge::north || edge == Edge::south;
}

Length baseline_length(const Battle& battle, Edge edge) {
    return runs_east_west(edge) ? battle.table.width : battle.table.depth;
}

Pose from_baseline(const Battle& battle, Edge edge, Length across, Length in) {
    switch (edge) {
    case Edge::north: return {{across, in}, facing_from(edge)};
    case Edge::south: return {{across, battle.table.depth - in}, facing_from(edge)};
    case Edge::west: return {{in, across}, facing_from(edge)};
    default: return {{battle.table.width - in, across}, facing_from(edge)};
    }
}

/// How far along the line the unit gets, from `run`, before `enemy` stops it. No step is longer than the room that is
/// left, so it cannot jump through.
Length run_until(const Footprint& enemy, Size size, Point from, Pose to, Length run, Length keep_off) {
    constexpr Length least_step{10};
    const Length whole = distance(from, to.at);
    const auto gap_at = [&](Length gone) {
        return distance(footprint({along(from, to.at, gone, whole), to.facing}, size), enemy);
    };
    Length now = gap_at(run);
    while (run < whole) {
        if (now - keep_off > whole - run + least_step) return whole;
        const Length next = std::min(whole, run + std::max(least_step, now - keep_off));
        const Length then = gap_at(next);
        if (then <= keep_off && then <= now && now - keep_off < least_step) break;
        run = next;
        now = then;
    }
    return run;
}

/// The start nearest to `wanted` from which a whole rank of this width stands clear of the units already placed.
template <class IsFree>
Length free_start(Length wanted, Length width, Length length, IsFree is_free) {
    for (Length aside; aside <= length - width; aside = aside + elbow_room) {
        for (const Length start : {wanted + aside, wanted - aside}) {
            if (start >= Length{} && start + width <= length && is_free(start)) return start;
        }
    }
    return wanted;
}

void deploy_side(Battle& battle, Side side) {
    std::vector<UnitId> waiting =
        units_where(battle, [&](const Unit& unit) { return unit.side == side && unit.on_table() && !unit.placed; });
    std::ranges::stable_sort(waiting, {}, [&](UnitId id) { return battle[id].brigade; });
    const bool has_company =
        std::ranges::any_of(battle.units, [&](const Unit& unit) { return unit.side == side && unit.placed; });
    const Edge edge = battle[side].baseline;
    const Length length = baseline_length(battle, edge);
    const auto frontage = [&](UnitId id) { return size_of(battle, battle[id]).width + elbow_room; };

    std::vector<std::vector<UnitId>> ranks;
    std::vector<Length> widths;
    for (const UnitId id : waiting) {
        if (ranks.empty() || widths.back() + frontage(id) > length) {
            ranks.emplace_back();
            widths.emplace_back();
        }
        ranks.back().push_back(id);
        widths.back() = widths.back() + frontage(id);
    }
    const Length table_depth = runs_east_west(edge) ? battle.table.depth : battle.table.width;
    const Length spacing = battle.base.depth * 3;
    const Length front = std::clamp(spacing * count_of(ranks), table_depth / 6, table_depth * 2 / 5);
    for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
        const Length in = front - std::min(spacing, front / count_of(ranks)) * static_cast<int>(rank);
        const auto is_free = [&](Length start) {
            return std::ranges::none_of(ranks[rank], [&](UnitId id) {
                start = start + frontage(id);
                return crowds(battle, battle[id], from_baseline(battle, edge, start - frontage(id) / 2, in));
            });
        };
        const Length middle = (length - widths[rank]) / 2;
        Length across = has_company ? free_start(middle, widths[rank], length, is_free) : middle;
        for (const UnitId id : ranks[rank]) {
            place(battle, battle[id], from_baseline(battle, edge, across + frontage(id) / 2, in));
            across = across + frontage(id);
        }
    }
}

/// The first other unit of `side` in view that the unit, at `pose`, would be nearer than `reach` to, if it
/// were `deeper` at both front and back.
const Unit* first_near(const Battle& battle, const Unit& unit, Pose pose, Length reach, Side side, Length deeper = {}) {
    const Size size{size_of(battle, unit).width, size_of(battle, unit).depth + deeper * 2};
    const Length own = radius_of(battle, unit) + reach + deeper;
    const Unit* first = nullptr;
    each_unit_near(battle, side, Box{pose.at, pose.at}.grown(own), [&](const Unit& other) {
        if (other.id == unit.id || (first != nullptr && first < &other) ||
            !within(pose.at, other.pose.at, own + radius_of(battle, other)) ||
            plainly_apart(pose, size, other.pose, size_of(battle, other), reach))
            return;
        if (distance(footprint(pose, size), shape_of(battle, other)) < reach) first = &other;
    });
    return first;
}

}  // namespace

Point clear_run(const Battle& battle, const Unit& unit, Pose to, Length keep_off) {
    const Point from = unit.pose.at;
    const Length whole = distance(from, to.at);
    const Length own = radius_of(battle, unit) + keep_off;
    Length run = whole;
    each_unit_near(battle, enemy_of(unit.side), box_round(from, to.at).grown(own), [&](const Unit& other) {
        const Length reach = own + radius_of(battle, other);
        if (distance_to_segment(other.pose.at, from, to.at) > reach) return;
        const Length clear = std::max(Length{}, distance(from, other.pose.at) - reach);
        if (clear < run)
            run = std::min(run, run_until(shape_of(battle, other), size_of(battle, unit), from, to, clear, keep_off));
    });
    return along(from, to.at, run, whole);
}

const Unit* enemy_near(const Battle& battle, const Unit& unit, Pose pose, Length reach) {
    return first_near(battle, unit, pose, reach, enemy_of(unit.side));
}

bool crowds(const Battle& battle, const Unit& unit, Pose pose) {
    return std::ranges::any_of(starting_with(unit.side),
                               [&](Side side) { return first_near(battle, unit, pose, Length{1}, side) != nullptr; });
}

bool stands_on_another(const Battle& battle, const Unit& unit) {
    bool found = false;
    for (const Side side : both_sides) {
        each_unit_near(
            battle, side, Box{unit.pose.at, unit.pose.at}.grown(radius_of(battle, unit)),
            [&](const Unit& other) { found = found || (other.id != unit.id && overlap(battle, unit, other)); });
    }
    return found;
}

bool jostles(const Battle& battle, const Unit& unit, Pose pose) {
    constexpr Length finger{150};
    return first_near(battle, unit, pose, slack, unit.side, finger) != nullptr ||
           first_near(battle, unit, pose, Length{1}, enemy_of(unit.side)) != nullptr;
}

Pose contact_pose(const Battle& battle, const Unit& unit, const Unit& target, std::optional<Aspect> wanted) {
    constexpr Length hair{5};
    const Size theirs = size_of(battle, target);
    const Aspect aspect = wanted ? *wanted : aspect_of(battle, target, unit);
    const Length right = relative_to(target.pose, unit.pose.at).x;
    const int turn = aspect == Aspect::front ? 0 : aspect == Aspect::rear ? 180 : right > Length{} ? 90 : -90;
    const Facing outward = target.pose.facing.turned(turn);
    const Length out =
        (aspect == Aspect::flank ? theirs.width : theirs.depth) / 2 + size_of(battle, unit).depth / 2 + hair;
    const Length slide = aspect == Aspect::flank ? Length{} : std::clamp(right, -theirs.width / 2, theirs.width / 2);
    const Point at = advanced(advanced(target.pose.at, outward, out), target.pose.facing.turned(90), slide);
    return {kept_on_table(battle, at, {}), outward.turned(180)};
}

Pose pose_beside(const Battle& battle, const Unit& unit, const Unit& lead) {
    constexpr Length hair{10};
    const Size own = size_of(battle, unit);
    const Size leads = size_of(battle, lead);
    const int nearer = relative_to(lead.pose, unit.pose.at).x > Length{} ? 90 : -90;
    const Point level = advanced(lead.pose.at, lead.pose.facing, (leads.depth - own.depth) / 2);
    for (const int turn : {nearer, -nearer}) {
        const Pose pose{advanced(level, lead.pose.facing.turned(turn), (own.width + leads.width) / 2 + hair),
                        lead.pose.facing};
        if (on_the_table(battle, pose.at) && !crowds(battle, unit, pose)) return pose;
    }
    const Point behind = advanced(lead.pose.at, lead.pose.facing.turned(180), (own.depth + leads.depth) / 2 + hair);
    return {kept_on_table(battle, behind, {}), lead.pose.facing};
}

Pose nearest_free_pose(const Battle& battle, const Unit& unit, Pose wanted, const Unit* target) {
    constexpr Length near_enough = inches(3);
    constexpr Length far = inches(24);
    const Ground ground = ground_at(battle, wanted.at);
    const auto keeps_its_place = [&](Pose pose) {
        if (ground_at(battle, pose.at) != ground) return false;
        if (target == nullptr) return enemy_near(battle, unit, pose, slack + Length{1}) == nullptr;
        return aspect_from(battle, *target, pose.at) == aspect_from(battle, *target, wanted.at) &&
               distance(footprint(pose, size_of(battle, unit)), shape_of(battle, *target)) <= slack;
    };
    if (!crowds(battle, unit, wanted)) return wanted;
    for (const Length reach : {near_enough, far}) {
        for (Length off = slack - leeway; off <= reach; off = off + std::max(slack, off / 3)) {
            for (const int turn : {180, 90, -90, 135, -135, 45, -45, 0}) {
                const Pose pose{advanced(wanted.at, wanted.facing.turned(turn), off), wanted.facing};
                if (on_the_table(battle, pose.at) && !crowds(battle, unit, pose) &&
                    !river_bars(battle, wanted.at, pose.at) && (reach == far || keeps_its_place(pose)))
                    return pose;
            }
        }
    }
    return wanted;
}

Pose baseline_pose(const Battle& battle, const Unit& unit) {
    const Edge edge = battle[unit.side].baseline;
    const Size size = size_of(battle, unit);
    const Length length = baseline_length(battle, edge);
    const Length last = runs_east_west(edge) ? unit.pose.at.x : unit.pose.at.y;
    const Length wanted = unit.placed ? std::clamp(last, Length{}, length) : length / 2;
    const Length in = size.depth / 2 + slack;
    for (Length aside; aside < length; aside = aside + size.width / 2 + elbow_room) {
        for (const Length across : {wanted + aside, wanted - aside}) {
            if (across < size.width / 2 || across > length - size.width / 2) continue;
            const Pose pose = from_baseline(battle, edge, across, in);
            if (!crowds(battle, unit, pose)) return pose;
        }
    }
    return from_baseline(battle, edge, wanted, in);
}

Point kept_on_table(const Battle& battle, Point point, Length margin) {
    const auto inside = [&](Length at, Length whole) {
        const Length edge = std::min(margin, whole / 2);
        return std::clamp(at, edge, whole - edge);
    };
    return {inside(point.x, battle.table.width), inside(point.y, battle.table.depth)};
}

void deploy(Battle& battle) {
    for (const Side side : both_sides) deploy_side(battle, side);
    battle.uses_map = true;
}

}  // namespace adjutant
