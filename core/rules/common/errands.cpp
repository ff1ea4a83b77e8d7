#include "core/rules/common/errands.h"

#include <algorithm>

#include "core/engine/goals.h"
#include "core/model/going.h"

namespace adjutant {
namespace {

bool names_unit(const Goal& goal, const Unit& unit) {
    return std::ranges::count(goal.numbers, unit.number) > 0;
}

}  // namespace

std::optional<Edge> exit_for(const Battle& battle, const Unit& unit) {
    for (const Goal& goal : battle.goals) {
        if (goal.kind != GoalKind::exit || goal.side != unit.side) continue;
        const Progress progress = progress_of(battle, goal);
        if (progress.met() || (!goal.numbers.empty() && !names_unit(goal, unit))) continue;
        if (goal.wins || !goal.numbers.empty()) return goal.edge;
        // For points, only the nearest go, with one to spare.
        const Length own = distance_to_edge(battle, unit.pose.at, goal.edge);
        const auto is_nearer = [&](const Unit& other) {
            return other.side == unit.side && other.on_table() && other.placed &&
                   std::pair(distance_to_edge(battle, other.pose.at, goal.edge), other.id) < std::pair(own, unit.id);
        };
        if (std::ranges::count_if(battle.units, is_nearer) <= progress.needed - progress.done) return goal.edge;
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

const Unit* nearest_quarry(const Battle& battle, const Unit& hunter) {
    const Unit* nearest = nullptr;
    if (battle.goals.empty()) return nearest;
    for (const Unit& unit : battle.units) {
        if (unit.side == hunter.side || !unit.in_view() || !unit.placed || !is_quarry(battle, unit)) continue;
        if (nearest == nullptr ||
            remoteness(hunter.pose.at, unit.pose.at) < remoteness(hunter.pose.at, nearest->pose.at))
            nearest = &unit;
    }
    return nearest;
}

}  // namespace adjutant
