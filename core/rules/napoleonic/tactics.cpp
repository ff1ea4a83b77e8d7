#include "core/rules/common/tactics.h"

#include "core/rules/napoleonic/triage.h"

namespace adjutant::napoleonic {
namespace {

/// The enemy's sheets are secret, so this is a guess at what he will commit.
int likely_reserve(const Rules& rules, const Unit& attacker, const Unit& defender, Ground ground) {
    if (rules.types.of(attacker).arm == Arm::cavalry && defender.formation == Formation::square) return 800;
    return ground.has_any({TerrainKind::town, TerrainKind::works, TerrainKind::ridge}) ? 350 : 150;
}

int chance_against(const Battle& battle, const Rules& rules, const Unit& unit, const Unit& enemy) {
    Force own = force_of(battle, rules, {&unit.id, 1});
    Force theirs = force_of(battle, rules, {&enemy.id, 1});
    const Meeting meeting{unit.id, enemy.id, aspect_of(battle, enemy, unit), ground_of(battle, enemy)};
    if (const ReserveLine* line = best_reserve(battle, rules, unit, meeting)) own.points += line->left();
    theirs.points += likely_reserve(rules, unit, enemy, meeting.ground);
    return likely_chance(rules, own, theirs);
}

/// Even a win leaves markers, and so tests. A brigade needs better odds the fewer officers it has, and the more
/// enemies stand near enough to shoot at the winner.
int appetite_for(const Battle& battle, const Rules& rules, const Unit& unit, const Unit& enemy,
                 const Nearest& enemies) {
    constexpr int caution = 14;
    constexpr int for_each_officer = 2;
    constexpr int for_each_onlooker = 4;
    const auto onlookers = std::ranges::count_if(enemies, [&](const Unit* other) {
        return other != &enemy && within(other->pose.at, enemy.pose.at, inches(14));
    });
    return chance_against(battle, rules, unit, enemy) - caution - for_each_onlooker * static_cast<int>(onlookers) -
           for_each_officer * std::max(0, rules.staff.most - officers_of(battle, unit));
}

std::optional<Advice> advise_post(const Battle& battle, const Rules& rules, Scope scope) {
    const Unit* neediest = next_posting(battle, rules, scope);
    if (neediest == nullptr) return std::nullopt;
    return Advice{{.action = act::post, .unit = neediest->id}, {"he does most good with {}", *neediest->brigade}};
}

Advice reform(const Unit& unit, Formation formation, const char* why) {
    return {formation_order(act::formation, unit.id, formation), why};
}

bool cavalry_threatens(const Battle& battle, const Rules& rules, const Unit& unit, const Nearest& enemies) {
    return std::ranges::any_of(enemies, [&](const Unit* enemy) {
        const Type& type = rules.types.of(*enemy);
        return type.arm == Arm::cavalry && !is_spent(battle, *enemy) &&
               within(unit.pose.at, enemy->pose.at, type.move * rules.move.actions);
    });
}

std::optional<Advice> advise_formation(const Battle& battle, const Rules& rules, const Unit& unit, const Type& type,
                                       const Nearest& enemies) {
    const bool in_range =
        enemies.first() != nullptr && within(unit.pose.at, enemies.first()->pose.at, type.fire.range * 9 / 10);
    switch (unit.formation) {
    case Formation::limbered:
        return in_range ? std::optional(reform(unit, Formation::unlimbered, "unlimber, now that the enemy is in range"))
                        : std::nullopt;
    case Formation::unlimbered:
        if (in_range || enemies.first() == nullptr || unit[actions_used] > 0 || objectives_held(battle, unit.side) > 0)
            return std::nullopt;
        return reform(unit, Formation::limbered, "limber up, to get within range");
    case Formation::column:
        return type.is_infantry() && in_range
                   ? std::optional(reform(unit, Formation::line, "form line, to fire with every musket"))
                   : std::nullopt;
    case Formation::square:
        if (unit[actions_used] > 0 || cavalry_threatens(battle, rules, unit, enemies)) return std::nullopt;
        return reform(unit, Formation::line, "form line, now that the cavalry has gone");
    default: return std::nullopt;
    }
}

std::optional<Advice> advise_move(const Battle& battle, const Rules& rules, const Unit& unit) {
    const bool may_unlimber = unit.formation == Formation::limbered && unit[actions_used] < rules.move.actions;
    // One action may have gone on its formation. More than that was its move.
    if (unit[actions_used] >= std::min(2, rules.move.actions) && !may_unlimber) return std::nullopt;
    const Type& type = rules.types.of(unit);
    const Nearest enemies(battle, unit.side, unit.pose.at);
    if (auto change = advise_formation(battle, rules, unit, type, enemies)) return change;
    if (unit.formation == Formation::square || unit[actions_used] >= 2) return std::nullopt;

    const bool guns = type.arm == Arm::artillery;
    Manner manner{.action = act::move,
                  .allowance = move_left(rules, unit) - (guns ? type.move : Length{}),
                  .slow = slow_ground(type),
                  .turn_cost = type.move,
                  .keep_off = rules.move.stop_short,
                  .stand_off = type.fire.range * 9 / 10,
                  .waits_at = type.fire.close == 0 ? type.move * rules.move.actions : Length{},
                  .shaken = unit.formation == Formation::unlimbered ||
                            (unit.brigade && officers_of(battle, unit) <= (battle.bound < battle.last_bound ? 1 : 0)),
                  .supports = guns};
    if (!guns) manner.appetite = [&](const Unit& enemy) { return appetite_for(battle, rules, unit, enemy, enemies); };
    if (auto move = plan_move(battle, unit, manner, enemies)) return move;
    if (type.arm == Arm::line && unit[actions_used] == 0 && cavalry_threatens(battle, rules, unit, enemies)) {
        return reform(unit, Formation::square, "form square against the cavalry");
    }
    return std::nullopt;
}

/// The best of the next few units that have a shot, since a card lets only so many fire.
std::optional<Advice> advise_fire(const Battle& battle, const Rules& rules, Scope scope) {
    int weighed = battle[scope.side][volleys] == all_units ? 1 : 3;
    std::optional<Advice> best;
    int most = 0;
    first_advice(battle, scope, [&](const Unit& unit) -> std::optional<Advice> {
        if (check_can_fire(rules, unit)) return std::nullopt;
        const Length range = rules.types.of(unit).fire.range;
        const auto worth = [&](const Unit& enemy) {
            if (!within(unit.pose.at, enemy.pose.at, range + inches(1))) return 0;
            const int points = fire_points(rules, unit, std::min(range, distance(unit.pose.at, enemy.pose.at)));
            return std::min(points, 10'000) * hits_on(rules, ground_of(battle, enemy)) *
                   std::clamp(140 - morale_level(battle, rules, enemy), 10, 130);
        };
        const auto target = best_target(Nearest(battle, unit.side, unit.pose.at), worth, [&](UnitId enemy) {
            return !check_fire(battle, rules, {act::fire, unit.id, enemy});
        });
        if (!target) return std::nullopt;
        if (target->worth > most) {
            most = target->worth;
            best = Advice{
                {act::fire, unit.id, target->unit},
                {"its morale is {}, and every marker lowers it", morale_level(battle, rules, battle[target->unit])}};
        }
        return --weighed == 0 ? best : std::nullopt;
    });
    if (best || scope.own_brigades_only) return best;
    return Advice{{act::draw_fire}, "no other unit has a shot"};
}

std::optional<Advice> advise_close(const Battle& battle, const Rules& rules, const Unit& unit) {
    if (check_close(battle, rules, {act::close, unit.id})) return std::nullopt;
    const Nearest enemies(battle, unit.side, unit.pose.at);
    const auto margin = [&](const Unit& enemy) {
        if (enemy[foe] != 0 || !closer_than(battle, unit, enemy, rules.move.stop_short + slack)) return 0;
        return appetite_for(battle, rules, unit, enemy, enemies) - odds_worth_taking(battle, enemy) + 5;
    };
    const auto target = best_target(
        enemies, margin, [&](UnitId enemy) { return !check_close(battle, rules, {act::close, unit.id, enemy}); });
    if (!target) return std::nullopt;
    return Advice{{act::close, unit.id, target->unit},
                  {"it has about {} chances in 100", chance_against(battle, rules, unit, battle[target->unit])}};
}

}  // namespace

int likely_chance(const Rules& rules, const Force& own, const Force& enemy) {
    const auto tenths = [&](const Force& force, const Force& other) {
        const int hits = force.points * 10 / rules.melee.block * rules.casualty_die.hits_on / rules.casualty_die.sides;
        return (force.stands + other.markers) * 10 + hits;
    };
    return rough_chance(tenths(own, enemy), tenths(enemy, own));
}

int advised_bid(const Rules& rules, Force own, const Force& enemy, int left) {
    constexpr int likely_enough = 75;
    int bid = 0;
    for (; bid < left && likely_chance(rules, own, enemy) < likely_enough; bid += 100) own.points += 100;
    return bid;
}

std::optional<Advice> advise(const Battle& battle, const Rules& rules, Scope scope) {
    switch (battle.phase.value) {
    case phases::markers.value: return advise_post(battle, rules, scope);
    case phases::move.value:
        if (auto move = first_advice(battle, scope, [&](const Unit& unit) { return advise_move(battle, rules, unit); }))
            return move;
        return bring_on_reserve(battle, scope, act::enter);
    case phases::fire.value: return battle[scope.side][volleys] > 0 ? advise_fire(battle, rules, scope) : std::nullopt;
    case phases::close.value:
        return first_advice(battle, scope, [&](const Unit& unit) { return advise_close(battle, rules, unit); });
    default: return std::nullopt;
    }
}

}  // namespace adjutant::napoleonic
