#include "core/rules/common/tactics.h"

#include "core/rules/revolution/triage.h"

namespace adjutant::revolution {
namespace {

constexpr Doctrine veteran_doctrine{.odds = 11,
                                    .for_objective = 56,
                                    .when_late = 11,
                                    .late_bounds = 4,
                                    .when_standing = 3,
                                    .for_each_friend = 3,
                                    .for_each_enemy = 8,
                                    .joins_within = inches(4),
                                    .rush_bounds = 5,
                                    .closes_in = inches(30),
                                    .for_firing = 38,
                                    .for_exposure = 7,
                                    .for_peril = 1,
                                    .for_company = 24,
                                    .for_manning = 135,
                                    .for_haste = 20,
                                    .for_holding = 18};

// The rest of a veteran's judgement.
constexpr int deploys_early = 10;   ///< So many inches before it is in range.
constexpr int shaken_percent = 15;  ///< With no more of its stands, a unit draws off.
constexpr int for_joining = 37;     ///< Added to its chance where a friend is in contact already.
constexpr int for_holder = 13;      ///< A target is worth 20, and this in an objective.
constexpr int for_lost_stand = 2;   ///< And this for each stand that it lacks.
constexpr int rallies_a_phase = 3;  ///< Unless the army is about to break.

/// Each point on the dice is worth about 17 in 100 over five pairs, and so is each third more stands.
int chance_against(const Battle& battle, const Rules& rules, const Unit& unit, const Unit& enemy) {
    constexpr int a_point = 17;
    const Meeting meeting{ground_of(battle, enemy),
                          aspect_of(battle, enemy, unit),
                          {card_in_hand(battle, rules, unit.side).value_or(0), 0}};
    const Pairing dice = pairing_for(battle, rules, {{unit.id}, {enemy.id}}, meeting);
    if (dice.first.empty() || dice.second.empty()) return 0;
    const int numbers = 2 * rough_chance(count_of(dice.first), count_of(dice.second)) - 100;
    const int enemy_card = rules.melee.card_bonus * a_point / 2;
    return std::clamp(50 + (dice.first[0] - dice.second[0]) * a_point - enemy_card + numbers * 2 / 3, 2, 98);
}

std::optional<Advice> advise_move(const Battle& battle, const Rules& rules, const Unit& unit) {
    if (unit[moved] != 0 || check_mover(battle, rules, unit)) return std::nullopt;
    const Type& type = rules.types.of(unit);
    const Nearest enemies(battle, unit.side, unit.pose.at);
    const bool veteran = is_veteran(battle, unit.side);
    const bool threatened = enemies.first() != nullptr && within(unit.pose.at, enemies.first()->pose.at,
                                                                 type.fire.range + inches(veteran ? deploys_early : 4));
    if (unit.formation == Formation::column && threatened && !check_formation(battle, rules, unit)) {
        return Advice{formation_order(act::formation, unit.id, Formation::line), "form line, to fire with every stand"};
    }
    const bool guns = type.arm == Arm::artillery;
    Manner manner{.action = act::move,
                  .allowance = move_left(rules, unit),
                  .stand_off = type.fire.range,

                  .town_room = rules.move.house_holds,
                  .shaken = veteran && !guns && unit.stands.total() * 100 <= unit.full_strength() * shaken_percent,
                  .supports = guns,
                  .straight = unit.formation != Formation::column,
                  .charges = true,
                  .doctrine = doctrine_of(battle, unit.side, veteran_doctrine),
                  .move_left = [&](const Unit& mate) { return move_left(rules, mate); },
                  .fire =
                      [&](const Unit& firer, Length range, Ground ground) {
                          const Type& arm = rules.types.of(firer);
                          return arm.fire.at(range) == 0 ? 0
                                                         : chance_to_hit(rules, arm, firer.stands.total(), range, false,
                                                                         ground.has_any(cover_ground));
                      },
                  .threat =
                      [&](const Unit& enemy, Ground ground) {
                          const int edge = (rules.types.of(enemy).arm == Arm::cavalry ? 1 : 0) -
                                           (ground.has_any(cover_ground) ? 1 : 0);
                          return Threat{rules.types.of(enemy).move,
                                        rough_chance(enemy.stands.total(), unit.stands.total()) + 15 * edge};
                      }};
    const auto appetite = [&](const Unit& enemy) {
        // Units in contact fight one melee, so a second regiment doubles the dice.
        const bool engaged = veteran && touched_by(battle, enemy) != nullptr;
        return chance_against(battle, rules, unit, enemy) + (engaged ? for_joining : 0);
    };
    if (!guns) manner.appetite = std::cref(appetite);
    return plan_move(battle, unit, manner, enemies);
}

std::optional<Advice> advise_fire(const Battle& battle, const Rules& rules, const Unit& unit) {
    if (check_fire(battle, rules, {act::fire, unit.id})) return std::nullopt;
    const auto chance = [&](const Unit& enemy) {
        const bool pivots = must_pivot(battle, unit, enemy);
        const int to_hit =
            chance_to_hit(rules, rules.types.of(unit), stands_firing(rules, unit), gap(battle, unit, enemy), pivots,
                          ground_of(battle, enemy).has_any(cover_ground));
        return pivots ? to_hit * rules.control / 100 : to_hit;
    };
    const auto worth = [&](const Unit& enemy) {
        const int holds = in_objective(battle, enemy) ? 1 : 0;
        if (!is_veteran(battle, unit.side)) return chance(enemy) * (1 + holds);
        return chance(enemy) * std::max(1, 20 + for_holder * holds + for_lost_stand * stands_missing(enemy));
    };
    const auto target = best_target(Nearest(battle, unit.side, unit.pose.at), worth, [&](UnitId enemy) {
        return !check_fire(battle, rules, {act::fire, unit.id, enemy});
    });
    if (!target) return std::nullopt;
    return Advice{{act::fire, unit.id, target->unit},
                  {"it has {} chances in 100 of a hit", chance(battle[target->unit])}};
}

std::optional<Advice> advise_rally(const Battle& battle, const Rules& rules, Scope scope) {
    const Unit* unit = next_to_rally(battle, rules, scope);
    if (unit == nullptr) return std::nullopt;
    const bool desperate = margin_of(battle, rules, scope.side).count <= 0;
    // An untried stand is safe in the zone, so a veteran takes only the best of the throws.
    if (is_veteran(battle, scope.side) && !desperate && battle[scope.side][rally_tries] >= rallies_a_phase)
        return std::nullopt;
    return Advice{
        {act::rally, unit->id},
        desperate ? "the army breaks unless more stands rally" : "the odds are still good, and it is the weakest"};
}

}  // namespace

Style veteran_style() {
    return {.assault_bounds = 10, .massing = 10, .abreast = 3, .defence = Style::Defence::sallies};
}

std::optional<Advice> advise(const Battle& battle, const Rules& rules, Scope scope) {
    switch (battle.phase.value) {
    case phases::move.value:
    case phases::cavalry.value:
        if (auto move = first_advice(battle, scope, [&](const Unit& unit) { return advise_move(battle, rules, unit); }))
            return move;
        return battle.phase == phases::move ? bring_on_reserve(battle, scope, act::enter) : std::nullopt;
    case phases::fire.value:
        return first_advice(battle, scope, [&](const Unit& unit) { return advise_fire(battle, rules, unit); });
    case phases::rally.value: return advise_rally(battle, rules, scope);
    default: return std::nullopt;
    }
}

}  // namespace adjutant::revolution
