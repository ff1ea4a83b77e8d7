#include "core/opponent/common/unit_tactics.h"
#include "core/opponent/common/goal_moves.h"

namespace adjutant {

std::optional<TerrainId> objective_under(const Battle& battle, Point point) {
    std::optional<TerrainId> found;
    each_feature_at(battle, point, [&](TerrainId id) {
        if (battle.terrain[id].objective && lies_in(battle, id, point)) found = id;
    });
    return found;
}

int units_in(const Battle& battle, Side side, TerrainId feature, int most, std::optional<UnitId> before) {
    int count = 0;
    each_unit_near(battle, side, battle.terrain_boxes[feature], [&](const Unit& other) {
        if (count < most && (!before || other.id < *before) && lies_in(battle, feature, other.pose.at)) ++count;
    });
    return count;
}

std::span<const Unit> mates_of(const Battle& battle, const Unit& unit) {
    const auto with_it = [&](int id) {
        return unit.brigade && battle.units.has(UnitId(id)) && battle[UnitId(id)].brigade == unit.brigade;
    };
    int first = unit.id.value;
    int last = first;
    while (with_it(first - 1)) --first;
    while (with_it(last + 1)) ++last;
    return {&battle[UnitId(first)], static_cast<std::size_t>(last - first + 1)};
}

int odds_worth_taking(const Battle& battle, const Unit& enemy) {
    constexpr int usually = 55;
    constexpr int for_a_goal = 42;
    constexpr int when_late = 25;
    constexpr int late_bounds = 4;
    const auto objective = objective_under(battle, enemy.pose.at);
    if (objective && battle.last_bound - battle.bound < late_bounds && battle.terrain[*objective].held_by == enemy.side)
        return when_late;
    return objective || is_quarry(battle, enemy) ? for_a_goal : usually;
}

std::optional<Advice> bring_on_reserve(const Battle& battle, Scope scope, ActionId action) {
    for (const Unit& unit : battle.units) {
        if (unit.presence == Presence::reserve && !due_in(battle, unit) && scope.includes(battle, unit))
            return Advice{{.action = action, .unit = unit.id}, "every unit is needed"};
    }
    return std::nullopt;
}

}  // namespace adjutant
