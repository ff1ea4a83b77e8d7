#include "core/rules/common/tactics.h"

#include "core/rules/civil_war/triage.h"

namespace adjutant::civil_war {
namespace {

/// Counts each unit in view by the chance that the combat radius draws it in.
int chance_against(const Battle& battle, const Rules& rules, const Unit& unit, const Unit& enemy) {
    PerSide<int> weight;
    for (const Unit& other : battle.units) {
        if (!within(other.pose.at, enemy.pose.at, inches(18)) ||
            !(other.side == unit.side ? other.on_table() : other.in_view()) || other[fought] != 0)
            continue;
        const bool leads = other.id == unit.id || other.id == enemy.id;
        const auto thirds = leads ? 3 : std::ranges::count_if(rules.melee.radius, [&](Length radius) {
            return radius > Length{} && within(other.pose.at, enemy.pose.at, radius + inches(5));
        });
        const bool cover = other.id == enemy.id && ground_of(battle, enemy).has_any(cover_ground);
        weight[other.side] +=
            static_cast<int>(thirds) * (other.stands.total() * 20 + melee_points(rules, other, cover));
    }
    return rough_chance(weight[unit.side], weight[enemy.side]);
}

std::optional<Advice> advise_fire(const Battle& battle, const Rules& rules, const Unit& unit, const Nearest& enemies) {
    if (check_fire(battle, rules, {act::fire, unit.id})) return std::nullopt;
    const auto points = [&](const Unit& enemy) {
        return fire_points(rules, rules.types.of(unit), unit.stands.total(), actions_left(battle, unit),
                           gap(battle, unit, enemy), ground_of(battle, enemy).has_any(cover_ground));
    };
    const auto worth = [&](const Unit& enemy) {
        return points(enemy) * (3 + std::min(enemy.markers, 9) + (odds_worth_taking(battle, enemy) < 50 ? 2 : 0));
    };
    const auto target = best_target(
        enemies, worth, [&](UnitId enemy) { return !check_fire(battle, rules, {act::fire, unit.id, enemy}); });
    if (!target) return std::nullopt;
    return Advice{{act::fire, unit.id, target->unit},
                  {"its actions come to {} points of fire", points(battle[target->unit])}};
}

std::optional<Advice> advise_formation(const Battle& battle, const Rules& rules, const Unit& unit,
                                       const Nearest& enemies) {
    const Type& type = rules.types.of(unit);
    const Unit* enemy = enemies.first();
    const bool in_range =
        enemy != nullptr && within(unit.pose.at, enemy->pose.at, type.fire.range) && sees(battle, unit, *enemy);
    const auto reform = [&](Formation formation, const char* why) {
        return Advice{formation_order(act::formation, unit.id, formation), why};
    };
    if (unit.formation == Formation::limbered && in_range)
        return reform(Formation::unlimbered, "unlimber, now that the enemy is in range");
    if (unit.formation == Formation::unlimbered && enemy != nullptr && unit[actions_used] == 0 &&
        !within(unit.pose.at, enemy->pose.at, type.fire.range + inches(6))) {
        return reform(Formation::limbered, "limber up, to get within range");
    }
    if (rules.mounted(unit) && in_range && unit[moved] == 0 &&
        chance_against(battle, rules, unit, *enemy) < odds_worth_taking(battle, *enemy)) {
        return reform(Formation::dismounted, "dismount and shoot, as a charge would not pay");
    }
    return std::nullopt;
}

std::optional<Advice> advise_actions(const Battle& battle, const Rules& rules, const Unit& unit) {
    if (actions_left(battle, unit) == 0) return std::nullopt;
    const Nearest enemies(battle, unit.side, unit.pose.at);
    // An ambush is worth more than a place in the line, until the enemy is close or the day is half gone.
    const bool lies_low = unit.hidden && battle.bound * 2 < battle.last_bound &&
                          (enemies.first() == nullptr || !within(unit.pose.at, enemies.first()->pose.at, inches(16)));
    if (lies_low) return std::nullopt;
    if (auto change = unit.hidden ? std::nullopt : advise_formation(battle, rules, unit, enemies)) return change;
    if (unit[moved] == 0 && unit.formation != Formation::unlimbered) {
        const Length range =
            rules.can_fire(unit) || !rules.is_regiment(unit) ? rules.types.of(unit).fire.range : Length{};
        Manner manner{.action = act::move,
                      .allowance = rules.move_of(unit) * actions_left(battle, unit),
                      .slow = rough_ground,
                      .keep_off = rules.stop_short,
                      .stand_off = range,
                      .supports = !rules.is_regiment(unit),
                      .turns_to_fire = true};
        if (rules.is_regiment(unit))
            manner.appetite = [&](const Unit& enemy) { return chance_against(battle, rules, unit, enemy) - 8; };
        if (auto move = plan_move(battle, unit, manner, enemies)) return move;
    }
    return advise_fire(battle, rules, unit, enemies);
}

std::optional<Advice> advise_melee(const Battle& battle, const Rules& rules, const Unit& unit) {
    if (check_melee(battle, rules, {act::melee, unit.id})) return std::nullopt;
    const auto margin = [&](const Unit& enemy) {
        return closer_than(battle, unit, enemy, rules.stop_short + slack)
                   ? chance_against(battle, rules, unit, enemy) - odds_worth_taking(battle, enemy) + 1
                   : 0;
    };
    const auto target = best_target(Nearest(battle, unit.side, unit.pose.at), margin, [&](UnitId enemy) {
        return !check_melee(battle, rules, {act::melee, unit.id, enemy});
    });
    if (!target) return std::nullopt;
    return Advice{{act::melee, unit.id, target->unit},
                  {"it has about {} chances in 100", chance_against(battle, rules, unit, battle[target->unit])}};
}

std::optional<Advice> advise_rally(const Battle& battle, const Rules& rules, Scope scope) {
    if (const auto unit = next_visit(battle, rules, scope); unit && !check_visit(battle, rules, battle[*unit]))
        return Advice{{act::visit, *unit}, "it is the nearest with a marker"};
    if (scope.own_brigades_only || battle[scope.side][picks_left] == 0) return std::nullopt;
    const std::vector<UnitId> enemies = units_where(
        battle, [&](const Unit& unit) { return unit.side != scope.side && unit.in_view() && unit[named] == 0; });
    if (enemies.empty()) return std::nullopt;
    const UnitId target = best_of(battle, enemies, [&](const Unit& unit) {
        const int worth = 2 + (unit.markers == rules.fire.markers_a_stand - 1 ? 1 : 0) +
                          (odds_worth_taking(battle, unit) < 50 ? 2 : 0);
        return (100 - morale_level(battle, rules, unit)) * worth;
    });
    return Advice{{act::name, target}, {"its morale is {}", morale_level(battle, rules, battle[target])}};
}

}  // namespace

std::optional<Advice> advise(const Battle& battle, const Rules& rules, Scope scope) {
    switch (battle.phase.value) {
    case phases::move.value:
        if (auto advice =
                first_advice(battle, scope, [&](const Unit& unit) { return advise_actions(battle, rules, unit); }))
            return advice;
        for (const Unit& unit : battle.units) {
            if (unit.presence == Presence::reserve && !unit.brigade && scope.includes(battle, unit))
                return Advice{{act::enter, unit.id}, "every unit is needed"};
        }
        return std::nullopt;
    case phases::melee.value:
        return first_advice(battle, scope, [&](const Unit& unit) { return advise_melee(battle, rules, unit); });
    case phases::rally.value: return advise_rally(battle, rules, scope);
    default: return std::nullopt;
    }
}

}  // namespace adjutant::civil_war
