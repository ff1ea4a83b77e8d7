#include "core/rules/common/tactics.h"
#include "core/rules/common/errands.h"

namespace adjutant {

std::optional<TerrainId> objective_under(const Battle& battle, Point point) {
    std::optional<TerrainId> found;
    each_feature_near(battle, {point, point}, [&](TerrainId id) {
        if (battle.terrain[id].objective && lies_in(battle, id, point)) found = id;
    });
    return found;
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

int odds_worth_taking(const Battle& battle, const Unit& unit, const Unit& enemy, const Doctrine& doctrine) {
    constexpr int for_temper = 8;
    const auto objective = objective_under(battle, enemy.pose.at);
    const bool time_is_short = objective && battle.last_bound - battle.bound < doctrine.late_bounds &&
                               battle.terrain[*objective].held_by == enemy.side;
    int odds = time_is_short                           ? doctrine.when_late
               : objective || is_quarry(battle, enemy) ? doctrine.for_objective
                                                       : doctrine.odds;
    if (!is_veteran(battle, unit.side)) return odds;

    odds += for_temper * (static_cast<int>(Temper::steady) - static_cast<int>(battle[unit.side].temper));
    if (unit.task && !time_is_short && (unit.task->duty != Duty::attack || battle.bound < unit.task->presses_in))
        odds += doctrine.when_standing;
    const Point at = enemy.pose.at;
    for (const Side side : both_sides) {
        each_unit_near(battle, side, Box{at, at}.grown(doctrine.joins_within), [&](const Unit& other) {
            if (other.id != unit.id && other.id != enemy.id && within(at, other.pose.at, doctrine.joins_within))
                odds += side == unit.side ? -doctrine.for_each_friend : doctrine.for_each_enemy;
        });
    }
    return std::max(odds, 1);
}

std::optional<Advice> bring_on_reserve(const Battle& battle, Scope scope, ActionId action) {
    for (const Unit& unit : battle.units) {
        if (unit.presence == Presence::reserve && !due_in(battle, unit) && scope.includes(battle, unit))
            return Advice{{.action = action, .unit = unit.id}, "every unit is needed"};
    }
    return std::nullopt;
}

int rough_chance(int attack, int defence) {
    // What the contest comes to with a die of very many sides.
    const long long own = std::max(1, attack);
    const long long theirs = std::max(1, defence);
    return static_cast<int>(own >= theirs ? 100 - 50 * theirs / own : 50 * own / theirs);
}

}  // namespace adjutant
