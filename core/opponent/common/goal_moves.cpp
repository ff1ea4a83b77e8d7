#include "core/opponent/common/goal_moves.h"

#include <algorithm>

#include "core/engine/script/goals.h"
#include "core/model/obstacles.h"

namespace adjutant {
namespace {

bool names_unit(const Goal& goal, const Unit& unit) {
    return std::ranges::count(goal.numbers, unit.number) > 0;
}

/// Whether the side must first stand somewhere until a bound that leaves it time to get away.
bool must_stand_first(const Battle& battle, Side side) {
    return std::ranges::any_of(battle.goals, [&](const Goal& goal) {
        return goal.side == side && goal.kind == GoalKind::hold && !goal.settled && goal.bound &&
               *goal.bound + 2 <= battle.last_bound;
    });
}

}  // namespace

int deadline_for(const Battle& battle, TerrainId objective) {
    int deadline = battle.last_bound;
    for (const Goal& goal : battle.goals) {
        if (goal.kind == GoalKind::hold && goal.bound && !goal.settled &&
            find_terrain(battle, goal.terrain) == objective)
            deadline = std::clamp(*goal.bound, std::min(battle.bound, deadline), deadline);
    }
    return deadline;
}

int lead_with(const Battle& battle, Side side, std::optional<TerrainId> also) {
    constexpr int outright = 100'000;
    const auto is_ours = [&](TerrainId id) { return battle.terrain[id].held_by == side || id == also; };
    if (!has_goals(battle)) return std::ranges::all_of(battle.terrain_index.objectives, is_ours) ? 1 : -1;
    int lead = 0;
    for (const TerrainId id : battle.terrain_index.objectives)
        lead += (is_ours(id) ? 1 : -1) * battle.terrain[id].points;
    for (const Goal& goal : battle.goals) {
        const bool is_own = goal.side == side;
        const auto place =
            goal.kind == GoalKind::hold && !goal.settled ? find_terrain(battle, goal.terrain) : std::nullopt;
        if (place ? is_ours(*place) == is_own : progress_of(battle, goal).met())
            lead += (is_own ? 1 : -1) * (goal.wins ? outright : goal.points);
    }
    return lead;
}

std::optional<TerrainId> objective_for(const Battle& battle, Side side, Point from) {
    constexpr Length already_ours = inches(45);
    const auto centre_of = [&](TerrainId id) { return battle.terrain_boxes[id].centre(); };
    std::optional<TerrainId> best;
    Length least;
    // They are listed from west to east, so the search goes outward and stops when the rest are too far.
    const auto search = [&](auto id, const auto& end) {
        for (; id != end && (!best || within(from, {centre_of(*id).x, from.y}, least)); ++id) {
            const Length far =
                distance(from, centre_of(*id)) + (battle.terrain[*id].held_by == side ? already_ours : Length{});
            if (best && far >= least) continue;
            best = *id;
            least = far;
        }
    };
    const std::vector<TerrainId>& objectives = battle.terrain_index.objectives_from_west;
    const auto middle = std::ranges::lower_bound(objectives, from.x, {}, [&](TerrainId id) { return centre_of(id).x; });
    search(middle, objectives.end());
    search(std::make_reverse_iterator(middle), objectives.rend());
    return best;
}

std::optional<Edge> exit_for(const Battle& battle, const Unit& unit) {
    for (const Goal& goal : battle.goals) {
        if (goal.kind != GoalKind::exit || goal.side != unit.side) continue;
        if (!goal.wins && must_stand_first(battle, unit.side)) continue;
        const Progress progress = progress_of(battle, goal);
        if (progress.met() || (!goal.numbers.empty() && !names_unit(goal, unit))) continue;
        if (goal.wins || !goal.numbers.empty()) return goal.edge;
        // For points, only the nearest go, with one to spare if that leaves another on the field.
        const Length own = distance_to_edge(battle, unit.pose.at, goal.edge);
        int nearer = 0;
        int further = 0;
        for (const Unit& other : battle.units) {
            if (other.side != unit.side || !other.on_table() || !other.placed || other.id == unit.id) continue;
            ++(std::pair(distance_to_edge(battle, other.pose.at, goal.edge), other.id) < std::pair(own, unit.id)
                   ? nearer
                   : further);
        }
        if (nearer <= progress.needed - progress.done && further > 0) return goal.edge;
    }
    return std::nullopt;
}

bool is_precious(const Battle& battle, const Unit& unit) {
    return std::ranges::any_of(battle.goals, [&](const Goal& goal) {
        return (goal.kind == GoalKind::keep || goal.kind == GoalKind::destroy) && names_unit(goal, unit);
    });
}

bool is_quarry(const Battle& battle, const Unit& unit) {
    return std::ranges::any_of(battle.goals, [&](const Goal& goal) { return names_unit(goal, unit); });
}

const Unit* quarry_at_hand(const Battle& battle, const Unit& hunter) {
    const Unit* nearest = nullptr;
    if (battle.goals.empty()) return nearest;
    for (const Unit& unit : battle.units) {
        if (unit.side == hunter.side || !unit.in_view() || !unit.placed || !is_quarry(battle, unit)) continue;
        if (nearest == nullptr ||
            remoteness(hunter.pose.at, unit.pose.at) < remoteness(hunter.pose.at, nearest->pose.at))
            nearest = &unit;
    }
    const auto place = nearest != nullptr ? objective_for(battle, hunter.side, hunter.pose.at) : std::nullopt;
    const bool is_further = place && remoteness(hunter.pose.at, battle.terrain_boxes[*place].centre()) <
                                         remoteness(hunter.pose.at, nearest->pose.at);
    return is_further ? nullptr : nearest;
}

Point level_with(const Battle& battle, Point point, Edge edge) {
    return advanced(point, facing_from(edge).turned(180), distance_to_edge(battle, point, edge));
}

std::optional<Point> place_to_bar(const Battle& battle, const Unit& unit, const Nearest& enemies, Length range) {
    for (const Unit* enemy : enemies) {
        const std::optional<Edge> edge = exit_for(battle, *enemy);
        if (!edge) continue;
        const Point from = enemy->pose.at;
        const Length lead = distance_to_edge(battle, from, *edge) - distance_to_edge(battle, unit.pose.at, *edge);
        if (lead <= Length{}) return from;
        const Point out = level_with(battle, from, *edge);
        const bool by_bridge = river_bars(battle, from, out);
        const Point bar = by_bridge ? way_over(battle, from, out) : advanced(from, bearing(from, out), lead);
        const bool commands = within(unit.pose.at, bar, by_bridge ? range : range / 2);
        return commands && ground_of(battle, unit).has_any(cover_ground) ? unit.pose.at : bar;
    }
    return std::nullopt;
}

}  // namespace adjutant
