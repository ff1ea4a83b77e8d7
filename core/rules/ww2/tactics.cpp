#include "core/rules/common/tactics.h"

#include "core/rules/ww2/triage.h"

namespace adjutant::ww2 {
namespace {

int chance_against(const Rules& rules, const Unit& unit, const Unit& enemy) {
    const int edge = std::min(100, firepower(rules, unit.stands)) - std::min(100, firepower(rules, enemy.stands));
    return rough_chance(unit.stands.total() * 100 + edge, enemy.stands.total() * 100 - edge);
}

bool has_guns(const Unit& unit) {
    return unit.stands[StandKind::artillery] * 2 > unit.stands.total();
}

std::optional<Advice> advise_move(const Battle& battle, const Rules& rules, const Unit& unit) {
    if (unit[moved] != 0 || (has_guns(unit) && on_ridge(battle, unit))) return std::nullopt;
    Manner manner{.action = act::move,
                  .allowance = rules.move.distance,
                  .slow = slow_ground,
                  .stand_off = longest_range(battle, rules, unit),
                  .town_room = rules.move.town_holds,
                  .supports = has_guns(unit),
                  .turns_to_fire = true};
    if (!has_guns(unit)) manner.appetite = [&](const Unit& enemy) { return chance_against(rules, unit, enemy); };
    return plan_move(battle, unit, manner, Nearest(battle, unit.side, unit.pose.at));
}

/// A shot whose chance to hit beats the chance of the reply by at least `margin`.
std::optional<Advice> advise_fire(const Battle& battle, const Rules& rules, const Unit& unit, int margin) {
    if (check_fire(battle, rules, {act::fire, unit.id})) return std::nullopt;
    const auto chances = [&](const Unit& enemy) {
        const Length range = gap(battle, unit, enemy);
        const int reply = chance_to_hit(
            rules, enemy.stands, {range, on_ridge(battle, enemy), ground_of(battle, unit).has_any(shelter), true});
        return std::pair(chance_to_hit(rules, unit.stands,
                                       {range, on_ridge(battle, unit), ground_of(battle, enemy).has_any(shelter)}),
                         battle.phase == phases::artillery ? 0 : reply);
    };
    const auto worth = [&](const Unit& enemy) {
        const auto [hit, reply] = chances(enemy);
        return hit == 0 ? 0 : hit - reply - margin + (odds_worth_taking(battle, enemy) < 50 ? 10 : 0);
    };
    const auto target = best_target(Nearest(battle, unit.side, unit.pose.at), worth, [&](UnitId enemy) {
        return !check_fire(battle, rules, {act::fire, unit.id, enemy});
    });
    if (!target) return std::nullopt;
    const auto [hit, reply] = chances(battle[target->unit]);
    return Advice{{act::fire, unit.id, target->unit},
                  reply == 0 ? Phrase{"it hits on {}, with no reply", hit}
                             : Phrase{"it hits on {}, against a reply of {} at most", hit, reply}};
}

std::optional<Advice> advise_assault(const Battle& battle, const Rules& rules, const Unit& unit) {
    const Unit* enemy = unit[fought] == 0 ? touched_by(battle, unit) : nullptr;
    if (enemy == nullptr) return std::nullopt;
    const int chance = chance_against(rules, unit, *enemy);
    if (chance < odds_worth_taking(battle, *enemy) - 5) return std::nullopt;
    return Advice{{act::assault, unit.id, enemy->id}, {"it has about {} chances in 100", chance}};
}

bool takes_objective(const Battle& battle, Side side, Point to) {
    for (TerrainId id; battle.terrain.has(id); ++id.value) {
        if (battle.terrain[id].objective && battle.terrain[id].held_by != side && lies_in(battle, id, to)) return true;
    }
    return false;
}

std::optional<Advice> advise_repair(const Battle& battle, Scope scope) {
    const Unit* unit = next_to_repair(battle, scope);
    if (unit == nullptr || check_repair(battle, {act::repair, unit->id})) return std::nullopt;
    return Advice{{act::repair, unit->id}, "it is the weakest that has a stand waiting"};
}

std::optional<Advice> advise_action(const Battle& battle, const Rules& rules, Scope scope) {
    const auto any = [&](auto plan) { return first_advice(battle, scope, plan); };
    const auto shots = [&](int margin) {
        return any([&](const Unit& unit) { return advise_fire(battle, rules, unit, margin); });
    };
    if (auto move = any([&](const Unit& unit) {
            return unit[just_arrived] != 0 ? advise_move(battle, rules, unit) : std::nullopt;
        }))
        return move;
    const int left = battle[scope.side][special_actions];
    if (left == 0) return std::nullopt;
    if (auto attack = any([&](const Unit& unit) { return advise_assault(battle, rules, unit); })) return attack;
    const auto seizes = [&](const Unit& unit) {
        std::optional<Advice> move = advise_move(battle, rules, unit);
        return move && takes_objective(battle, unit.side, move->order.to->at) ? move : std::nullopt;
    };
    if (auto move = any(seizes)) return move;
    if (auto repair = advise_repair(battle, scope)) return repair;
    if (auto shot = shots(25)) return shot;
    if (auto reserve = bring_on_reserve(battle, scope, act::reserve)) return reserve;
    const auto presses_on = [&](const Unit& unit) {
        std::optional<Advice> move = advise_move(battle, rules, unit);
        return move && !within(unit.pose.at, move->order.to->at, inches(3)) ? move : std::nullopt;
    };
    if (auto move = any(presses_on)) return move;
    return shots(0);
}

std::optional<Advice> advise_points(const Battle& battle, const Rules& rules, Scope scope) {
    const std::vector<UnitId> targets =
        units_where(battle, [&](const Unit& unit) { return unit.side != scope.side && unit.on_table(); });
    if (scope.own_brigades_only || targets.empty() || check_points(battle, rules, battle[targets[0]]))
        return std::nullopt;
    const UnitId target = best_of(battle, targets, [&](const Unit& unit) {
        return firepower(rules, unit.stands) + (odds_worth_taking(battle, unit) < 50 ? 50 : 0);
    });
    return Advice{{act::use_points, target}, "it is the enemy that matters most"};
}

}  // namespace

std::optional<Advice> advise(const Battle& battle, const Rules& rules, Scope scope) {
    switch (battle.phase.value) {
    case phases::move.value:
        return first_advice(battle, scope, [&](const Unit& unit) { return advise_move(battle, rules, unit); });
    case phases::artillery.value:
        return first_advice(battle, scope, [&](const Unit& unit) { return advise_fire(battle, rules, unit, 0); });
    case phases::actions.value: return advise_action(battle, rules, scope);
    case phases::victory.value: return advise_points(battle, rules, scope);
    default: return std::nullopt;
    }
}

}  // namespace adjutant::ww2
