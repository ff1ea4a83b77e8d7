// How the computer plays the Revolution rules.
#include "core/opponent/sets/tactician.h"

#include "core/model/obstacles.h"
#include "core/opponent/common/goal_moves.h"
#include "core/rules/revolution/break_risk.h"

namespace adjutant::revolution {
namespace {

// What a veteran weighs besides its move network.
constexpr int deploys_early = 12;  ///< So many inches before it is in range.
constexpr int for_the_edge = 200;  ///< A target is worth 100, and this if it would fall back off the table.
constexpr int for_guns = 280;
constexpr int for_holder = 25;
constexpr int for_each_missing = -10;  ///< Of its stands.
constexpr int rallies_at = 40;         ///< A stand that fights now is worth more than a better chance later.

struct Tactician : TacticianOf<Rules> {
    static constexpr Style style{
        .assault_bounds = 5, .massing = 1, .abreast = 4, .defence = Style::Defence::closes_up, .trials = 64, .pace = 9};

    /// Each point on the dice is worth about 17 in 100 over five pairs, and so is each third more stands.
    int chance_against(const Unit& unit, const Unit& enemy) const {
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

    /// A gun that has a shot, and nobody close to it.
    bool is_well_placed(const Unit& gun, const Nearest& enemies) const {
        const auto can_hit = [&](const Unit* enemy) {
            return !check_fire(battle, rules, {act::fire, gun.id, enemy->id});
        };
        return std::ranges::any_of(enemies, can_hit) && !within(gun.pose.at, enemies.first()->pose.at, inches(12));
    }

    std::optional<Advice> advise_move(const Unit& unit) const {
        if (unit[moved] != 0 || check_mover(battle, rules, unit)) return std::nullopt;
        const Type& type = rules.types.of(unit);
        const Nearest enemies(battle, unit.side, unit.pose.at);
        const bool veteran = is_veteran(battle, unit.side);
        const bool threatened =
            enemies.first() != nullptr &&
            within(unit.pose.at, enemies.first()->pose.at, type.fire.range + inches(veteran ? deploys_early : 4));
        if (unit.formation == Formation::column && threatened && !check_formation(battle, rules, unit)) {
            return Advice{formation_order(act::formation, unit.id, Formation::line),
                          "form line, to fire with every stand"};
        }
        const bool guns = type.arm == Arm::artillery;
        if (guns && veteran && !exit_for(battle, unit) && is_well_placed(unit, enemies)) return std::nullopt;
        Manner manner{.action = act::move,
                      .allowance = move_left(rules, unit),
                      .stand_off = type.fire.range,
                      .town_room = rules.move.house_holds,
                      .supports = guns,
                      .straight = unit.formation != Formation::column,
                      .moves_or_fires = guns,
                      .charges = true,
                      .network = "revolution",
                      .chooser = chooser,
                      .move_left = [&](const Unit& mate) { return move_left(rules, mate); },
                      .fire =
                          [&](const Unit& firer, Length range, Ground ground) {
                              const Type& arm = rules.types.of(firer);
                              return arm.fire.at(range) == 0 ? 0
                                                             : chance_to_hit(rules, arm, firer.stands.total(), range,
                                                                             false, ground.has_any(cover_ground));
                          },
                      .threat =
                          [&](const Unit& enemy, Ground ground) {
                              const int edge = (rules.types.of(enemy).arm == Arm::cavalry ? 1 : 0) -
                                               (ground.has_any(cover_ground) ? 1 : 0);
                              return Threat{rules.types.of(enemy).move,
                                            rough_chance(enemy.stands.total(), unit.stands.total()) + 15 * edge};
                          },
                      .vigour = [&](const Unit& each) { return vigour_of(each); }};
        const auto appetite = [&](const Unit& enemy) { return chance_against(unit, enemy); };
        if (!guns) manner.appetite = std::cref(appetite);
        return plan_move(battle, unit, manner, enemies);
    }

    std::optional<Advice> advise_fire(const Unit& unit) const {
        if (check_fire(battle, rules, {act::fire, unit.id})) return std::nullopt;
        const auto chance = [&](const Unit& enemy) {
            const bool pivots = must_pivot(battle, unit, enemy);
            const int to_hit =
                chance_to_hit(rules, rules.types.of(unit), stands_firing(rules, unit), gap(battle, unit, enemy), pivots,
                              ground_of(battle, enemy).has_any(cover_ground));
            return pivots ? to_hit * control_level(rules, unit) / 100 : to_hit;
        };
        const auto would_leave = [&](const Unit& enemy) {
            const Point to = advanced(enemy.pose.at, bearing(unit.pose.at, enemy.pose.at), rules.common.fall_back);
            return !on_the_table(battle, to) && !way_out(battle, enemy.side, to);
        };
        const auto worth = [&](const Unit& enemy) {
            if (!is_veteran(battle, unit.side)) return chance(enemy) * (in_objective(battle, enemy) ? 2 : 1);
            return chance(enemy) * std::max(10, 100 + (would_leave(enemy) ? for_the_edge : 0) +
                                                    (rules.types.of(enemy).arm == Arm::artillery ? for_guns : 0) +
                                                    (in_objective(battle, enemy) ? for_holder : 0) +
                                                    for_each_missing * stands_missing(enemy));
        };
        const auto target = best_target(Nearest(battle, unit.side, unit.pose.at), worth, [&](UnitId enemy) {
            return !check_fire(battle, rules, {act::fire, unit.id, enemy});
        });
        if (!target) return std::nullopt;
        return Advice{{act::fire, unit.id, target->unit},
                      {"it has {} chances in 100 of a hit", chance(battle[target->unit])}};
    }

    /// Where a stand will be of use soonest: a gun, a garrison, or whoever is nearest to the enemy.
    const Unit* most_needed(Scope scope) const {
        const std::vector<UnitId> waiting = worth_rallying(battle, rules, scope, rallies_at);
        const auto need = [&](const Unit& unit) {
            if (!unit.on_table()) return rules.types.of(unit).arm == Arm::artillery && unit[gun_lost] == 0 ? 100 : -100;
            const Unit* enemy = nearest_enemy(battle, unit.side, unit.pose.at);
            return (in_objective(battle, unit) ? 10 : 0) -
                   (enemy != nullptr ? distance(unit.pose.at, enemy->pose.at).whole_inches() : 0);
        };
        return waiting.empty() ? nullptr : &battle[best_of(battle, waiting, need)];
    }

    std::optional<Advice> advise_rally(Scope scope) const {
        const bool veteran = is_veteran(battle, scope.side);
        const Unit* unit = veteran ? most_needed(scope) : next_to_rally(battle, rules, scope);
        if (unit == nullptr) return std::nullopt;
        const bool desperate = margin_of(battle, rules, scope.side).count <= 0;
        return Advice{{act::rally, unit->id},
                      desperate ? "the army breaks unless more stands rally"
                      : veteran ? "it is needed most"
                                : "the odds are still good, and it is the weakest"};
    }

    int vigour_of(const Unit& unit) const {
        const int a_stand = rules.types.of(unit).arm == Arm::artillery ? 50 : 20;
        return a_stand * unit.stands.total() + 8 * unit.in_zone.total();
    }

    std::optional<Advice> advise(Scope scope) const {
        switch (battle.phase.value) {
        case phases::move.value:
        case phases::cavalry.value:
            if (auto move = first_advice(battle, scope, [&](const Unit& unit) { return advise_move(unit); }))
                return move;
            return battle.phase == phases::move ? bring_on_reserve(battle, scope, act::enter) : std::nullopt;
        case phases::fire.value:
            return first_advice(battle, scope, [&](const Unit& unit) { return advise_fire(unit); });
        case phases::rally.value: return advise_rally(scope);
        default: return std::nullopt;
        }
    }

    static std::optional<Decision> decide(const Why& why, const Ask& ask) {
        if (!is_asked_to(why, "play")) return std::nullopt;
        const bool adds = std::any_cast<int>(ask.at_stake) > 0;
        return yes_or_no(adds, adds ? "a card cannot be saved" : "it adds nothing");
    }
};

}  // namespace

const Tactics tactics = tactics_by<Tactician>();

}  // namespace adjutant::revolution
