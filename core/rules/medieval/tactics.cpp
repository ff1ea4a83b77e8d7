#include "core/rules/common/tactics.h"

#include "core/rules/medieval/rules.h"

namespace adjutant::medieval {
namespace {

/// The chance to win, less a little for the Efficiency Points that the fight would cost beyond the enemy's.
int chance_against(const Battle& battle, const Rules& rules, const Unit& unit, const Unit& enemy) {
    const Clash clash = clash_of(rules, unit, enemy, aspect_of(battle, enemy, unit), ground_of(battle, enemy));
    PerSide<int> expected;
    for (const bool own : {true, false}) {
        for (const bool theirs : {true, false}) {
            const int weight = (own ? clash.chances.first : 100 - clash.chances.first) *
                               (theirs ? clash.chances.second : 100 - clash.chances.second);
            const PerSide<int> lost = chart_two(rules, {own, theirs}, clash.stands);
            expected.first += weight * lost.first / 100;
            expected.second += weight * lost.second / 100;
        }
    }
    return std::clamp(clash.chances.first + (2 * expected.second - expected.first) / 100, 0, 100);
}

std::optional<Advice> plan_for(const Battle& battle, const Rules& rules, const Unit& unit, Length allowance) {
    constexpr int nearly_finished = 7;
    const bool missile = rules.is_missile(unit);
    Manner manner{
        .action = act::move,
        .allowance = allowance,
        .slow = rough_ground,
        .keep_off = missile ? inches(6) : Length{},
        .stand_off = missile ? rules.missile.range + (battle.phase == phases::move ? rules.missile.advance : Length{})
                             : Length{},
        .shaken = has_commander(rules, unit) && battle[*unit.brigade][efficiency] < nearly_finished,
        .supports = missile,
        .turns_to_fire = missile,
        .charges = true};
    if (!missile) manner.appetite = [&](const Unit& enemy) { return chance_against(battle, rules, unit, enemy); };
    return plan_move(battle, unit, manner, Nearest(battle, unit.side, unit.pose.at));
}

/// Orders go first to the divisions that can attack, and then to those with furthest to go.
std::optional<Advice> advise_order(const Battle& battle, const Rules& rules, Scope scope) {
    if (divisions_ordered(battle) >= battle[scope.side][command_points]) return std::nullopt;
    std::optional<Advice> best;
    Length most = inches(2);
    for (const Unit& unit : battle.units) {
        if (!scope.includes(battle, unit) || !has_commander(rules, unit) || battle[*unit.brigade][ordered] != 0 ||
            battle[*unit.brigade][efficiency] == 0)
            continue;
        const std::optional<Advice> move =
            unit.on_table() && unit.placed ? plan_for(battle, rules, unit, rules.types.of(unit).move) : std::nullopt;
        if (!move) continue;
        const bool attacks = enemy_near(battle, unit, *move->order.to, slack * 2) != nullptr;
        const Length worth = distance(unit.pose.at, move->order.to->at) + (attacks ? inches(50) : Length{});
        if (worth <= most) continue;
        most = worth;
        best = Advice{{act::order, unit.id}, move->reason};
    }
    return best;
}

std::optional<Advice> advise_shot(const Battle& battle, const Rules& rules, const Unit& unit) {
    if (check_shot(battle, rules, {act::shoot, unit.id})) return std::nullopt;
    const Nearest enemies(battle, unit.side, unit.pose.at);
    const auto chance = [&](const Unit& enemy) {
        return chance_to_hit(rules, enemy, ground_of(battle, enemy).has_any(cover_ground));
    };
    const auto worth = [&](const Unit& enemy) {
        return chance(enemy) * (rules.is_missile(enemy) ? 200 : std::max(10, 200 - morale_level(battle, rules, enemy)));
    };
    if (const auto target = best_target(
            enemies, worth, [&](UnitId enemy) { return !check_shot(battle, rules, {act::shoot, unit.id, enemy}); })) {
        return Advice{{act::shoot, unit.id, target->unit}, {"it hits on {}", chance(battle[target->unit])}};
    }
    const Unit* enemy = enemies.first();
    if (unit[moved] != 0 || enemy == nullptr || ground_of(battle, unit).has_any(cover_ground)) return std::nullopt;
    const Length run = gap(battle, unit, *enemy) - rules.missile.range + inches(1);
    const Facing facing = bearing(unit.pose.at, enemy->pose.at);
    const Pose to{advanced(unit.pose.at, facing, run), facing};
    if (run <= inches(1) || must_reach(battle, unit, to.at, rough_ground, rules.missile.advance) ||
        !on_the_table(battle, to.at) || crowds(battle, unit, to) || must_keep_off(battle, unit, to, inches(1))) {
        return std::nullopt;
    }
    return Advice{{.action = act::move, .unit = unit.id, .to = to}, {"to get within range of {}", enemy->id}};
}

}  // namespace

std::optional<Advice> advise(const Battle& battle, const Rules& rules, Scope scope) {
    const auto move = [&](const Unit& unit) {
        return unit[moved] == 0 ? plan_for(battle, rules, unit, move_left(battle, rules, unit)) : std::nullopt;
    };
    switch (battle.phase.value) {
    case phases::command.value: return advise_order(battle, rules, scope);
    case phases::move.value:
        if (auto advice = first_advice(battle, scope, move)) return advice;
        return bring_on_reserve(battle, scope, act::enter);
    case phases::missiles.value:
        return first_advice(battle, scope, [&](const Unit& unit) { return advise_shot(battle, rules, unit); });
    default: return std::nullopt;
    }
}

}  // namespace adjutant::medieval
