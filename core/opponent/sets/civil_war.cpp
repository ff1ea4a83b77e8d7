// How the computer plays the Civil War rules.
#include "core/opponent/sets/tactician.h"

#include "core/opponent/common/goal_moves.h"
#include "core/rules/civil_war/break_risk.h"

namespace adjutant::civil_war {
namespace {

// What a veteran weighs besides its move network.
constexpr int for_marker = 15;       ///< A target is worth 20, and this for each marker.
constexpr int for_holder = -2;       ///< And this in an objective.
constexpr int for_lost_stand = 5;    ///< And this for each stand that it has lost.
constexpr int dismounts_below = 70;  ///< Its chance in a charge.

/// An ambush is sprung by fire or by a charge. It leaves its cover only when the day is about to be lost.
bool lies_low(const Battle& battle, const Unit& unit) {
    constexpr int bounds_to_get_there = 3;
    return unit.hidden && !exit_for(battle, unit) &&
           (battle.last_bound - battle.bound >= bounds_to_get_there || objectives_held(battle, unit.side) > 0);
}

struct Tactician : TacticianOf<Rules> {
    static constexpr Style style{.assault_bounds = 2,
                                 .massing = 43,
                                 .abreast = 7,
                                 .defence = Style::Defence::closes_up,
                                 .trials = 56,
                                 .pace = 11};

    /// Counts each unit in view by the chance that the combat radius draws it in.
    int chance_against(const Unit& unit, const Unit& enemy) const {
        const auto weight_of = [&](const Unit& each, bool cover) {
            return each.stands.total() * 20 + melee_points(rules, each, cover);
        };
        PerSide<int> weight;
        weight[unit.side] = 3 * weight_of(unit, false);
        weight[enemy.side] = 3 * weight_of(enemy, ground_of(battle, enemy).has_any(cover_ground));
        const Point at = enemy.pose.at;
        for (const Side side : both_sides) {
            each_unit_near(battle, side, Box{at, at}.grown(std::ranges::max(rules.melee.radius) + inches(5)),
                           [&](const Unit& other) {
                               if (other.id == unit.id || other.id == enemy.id || other[fought] != 0) return;
                               const auto thirds = std::ranges::count_if(rules.melee.radius, [&](Length radius) {
                                   return radius > Length{} && within(other.pose.at, at, radius + inches(5));
                               });
                               weight[side] += static_cast<int>(thirds) * weight_of(other, false);
                           });
        }
        return rough_chance(weight[unit.side], weight[enemy.side]);
    }

    std::optional<Advice> advise_fire(const Unit& unit, const Nearest& enemies) const {
        if (check_fire(battle, rules, {act::fire, unit.id})) return std::nullopt;
        const auto points = [&](const Unit& enemy) {
            return fire_points(rules, rules.types.of(unit), unit.stands.total(), actions_left(battle, unit),
                               gap(battle, unit, enemy), ground_of(battle, enemy).has_any(cover_ground));
        };
        const auto worth = [&](const Unit& enemy) {
            const int holds = in_objective(battle, enemy) ? 1 : 0;
            if (!is_veteran(battle, unit.side)) return points(enemy) * (3 + std::min(enemy.markers, 9) + 2 * holds);
            return points(enemy) * std::max(1, 20 + for_marker * std::min(enemy.markers, 9) + for_holder * holds +
                                                   for_lost_stand * std::min(enemy.lost.total(), 9));
        };
        const auto target = best_target(
            enemies, worth, [&](UnitId enemy) { return !check_fire(battle, rules, {act::fire, unit.id, enemy}); });
        if (!target) return std::nullopt;
        return Advice{{act::fire, unit.id, target->unit},
                      {"its actions come to {} points of fire", points(battle[target->unit])}};
    }

    std::optional<Advice> advise_formation(const Unit& unit, const Nearest& enemies) const {
        const Type& type = rules.types.of(unit);
        const Unit* enemy = enemies.first();
        const bool in_range =
            enemy != nullptr && within(unit.pose.at, enemy->pose.at, type.fire.range) && sees(battle, unit, *enemy);
        const auto reform = [&](Formation formation, const char* why) {
            return Advice{formation_order(act::formation, unit.id, formation), why};
        };
        if (exit_for(battle, unit)) {
            const bool is_stuck = unit.formation == Formation::unlimbered && unit[actions_used] == 0;
            return is_stuck ? std::optional(reform(Formation::limbered, "limber up, to get away")) : std::nullopt;
        }
        if (unit.formation == Formation::limbered && in_range)
            return reform(Formation::unlimbered, "unlimber, now that the enemy is in range");
        if (unit.formation == Formation::unlimbered && enemy != nullptr && unit[actions_used] == 0 &&
            !within(unit.pose.at, enemy->pose.at, type.fire.range + inches(6))) {
            return reform(Formation::limbered, "limber up, to get within range");
        }
        if (rules.mounted(unit) && in_range && unit[moved] == 0 &&
            chance_against(unit, *enemy) <
                (is_veteran(battle, unit.side) ? dismounts_below : odds_worth_taking(battle, *enemy))) {
            return reform(Formation::dismounted, "dismount and shoot, as a charge would not pay");
        }
        return std::nullopt;
    }

    /// A brigade commander belongs with the regiment that is likeliest to be named for a test.
    std::optional<Advice> advise_commander(const Unit& unit) const {
        if (!unit.brigade || unit.hidden || !rules.is_regiment(unit) || battle[*unit.brigade][commander_moved] != 0)
            return std::nullopt;
        const auto need = [&](const Unit& regiment) {
            return (in_objective(battle, regiment) ? 15 : 0) -
                   morale_level(rules, regiment, regiment.lost.total(), regiment.markers, {});
        };
        const Unit* neediest = commanders_regiment(battle, rules, battle[*unit.brigade]);
        const Unit* const present = neediest;
        for (const Unit& mate : mates_of(battle, unit)) {
            if (mate[actions_used] > 0) return std::nullopt;
            if (mate.in_view() && rules.is_regiment(mate) && need(mate) > need(*neediest)) neediest = &mate;
        }
        if (neediest == present || check_commander(battle, *neediest)) return std::nullopt;
        return Advice{{act::commander, neediest->id}, "it is the likeliest to be named for a test"};
    }

    Manner manner_of(const Unit& unit) const {
        const Length range =
            rules.can_fire(unit) || !rules.is_regiment(unit) ? rules.types.of(unit).fire.range : Length{};
        return {.action = act::move,
                .allowance = rules.move_of(unit) * actions_left(battle, unit),
                .slow = rough_ground,
                .keep_off = rules.stop_short,
                .stand_off = range,
                .supports = !rules.is_regiment(unit),
                .turns_to_fire = true,
                .moves_or_fires = true,
                .network = "civil-war",
                .chooser = chooser,
                .move_left =
                    [&](const Unit& mate) {
                        return mate[moved] != 0 ? Length{} : rules.move_of(mate) * actions_left(battle, mate);
                    },
                .fire =
                    [&](const Unit& firer, Length far, Ground ground) {
                        if (rules.mounted(firer)) return 0;
                        return fire_points(rules, rules.types.of(firer), firer.stands.total(), rules.actions[1], far,
                                           ground.has_any(cover_ground)) *
                               100 / rules.fire.block;
                    },
                .threat =
                    [&](const Unit& enemy, Ground ground) {
                        return Threat{rules.move_of(enemy) * rules.actions[1] + rules.stop_short,
                                      rough_chance(enemy.stands.total() * 4,
                                                   unit.stands.total() * (ground.has_any(cover_ground) ? 5 : 4))};
                    },
                .vigour = [&](const Unit& each) { return vigour_of(each); }};
    }

    std::optional<Advice> advise_actions(const Unit& unit) const {
        if (actions_left(battle, unit) == 0) return std::nullopt;
        const Nearest enemies(battle, unit.side, unit.pose.at);
        if (auto change = advise_commander(unit)) return change;
        if (auto change = unit.hidden ? std::nullopt : advise_formation(unit, enemies)) return change;
        if (unit[moved] == 0 && unit.formation != Formation::unlimbered) {
            Manner manner = manner_of(unit);
            // A charge is the end of its fire for this half-bound.
            const int reluctance = is_veteran(battle, unit.side) ? 0 : 8;
            const auto appetite = [&](const Unit& enemy) { return chance_against(unit, enemy) - reluctance; };
            if (rules.is_regiment(unit)) manner.appetite = std::cref(appetite);
            const std::optional<Advice> move =
                (lies_low(battle, unit) ? plan_attack : plan_move)(battle, unit, manner, enemies);
            if (move && move->order.unit) return move;
        }
        return advise_fire(unit, enemies);
    }

    std::optional<Advice> advise_melee(const Unit& unit) const {
        if (check_melee(battle, rules, {act::melee, unit.id})) return std::nullopt;
        const auto appetite = [&](const Unit& enemy) {
            const bool may = closer_than(battle, unit, enemy, rules.stop_short + slack) &&
                             !check_melee(battle, rules, {act::melee, unit.id, enemy.id});
            return may ? chance_against(unit, enemy) : 0;
        };
        const auto target =
            enemy_to_attack(battle, unit, manner_of(unit), Nearest(battle, unit.side, unit.pose.at), appetite, 1);
        if (!target) return std::nullopt;
        return Advice{{act::melee, unit.id, target}, {"it has about {} chances in 100", appetite(battle[*target])}};
    }

    /// With its last pick, while the enemy's set-up throw leaves a doubt and no regiment in view is shaky.
    bool worth_pointing(Side side, int weakest_morale) const {
        return battle[side][picks_left] == 1 && weakest_morale > rules.morale.base - 2 * rules.morale.marker_penalty &&
               std::ranges::any_of(
                   battle.divisions,
                   [&](const Division& division) { return division.side != side && division[may_be_hidden] > 0; }) &&
               std::ranges::count(battle.terrain, TerrainKind::woods, &Terrain::kind) > 0;
    }

    /// With nothing in hand, and one regiment from breaking after twice the enemy's losses, it saves what is left.
    bool should_withdraw(Scope scope) const {
        if (scope.own_brigades_only || battle.last_actor || battle[scope.side].temper == Temper::rash) return false;
        return margin_of(battle, rules, scope.side).count == 1 && objectives_held(battle, scope.side) == 0 &&

               stands_lost_by(battle, scope.side) >=
                   2 * std::max(rules.flight.from_stand, stands_lost_by(battle, enemy_of(scope.side)));
    }

    std::optional<Advice> advise_rally(Scope scope) const {
        if (const auto unit = next_visit(battle, rules, scope); unit && !check_visit(battle, rules, battle[*unit]))
            return Advice{{act::visit, unit}, "it is the nearest with a marker"};
        if (scope.own_brigades_only || battle[scope.side][picks_left] == 0) return std::nullopt;
        const std::vector<UnitId> enemies = units_where(
            battle, [&](const Unit& unit) { return unit.side != scope.side && unit.in_view() && unit[named] == 0; });
        if (enemies.empty()) return std::nullopt;
        const UnitId target = best_of(battle, enemies, [&](const Unit& unit) {
            const int worth =
                2 + (unit.markers == rules.fire.markers_a_stand - 1 ? 1 : 0) + (in_objective(battle, unit) ? 2 : 0);
            return (100 - morale_level(battle, rules, unit)) * worth;
        });
        const int level = morale_level(battle, rules, battle[target]);
        if (worth_pointing(scope.side, level)) return Advice{{act::point}, "a regiment may be hidden there"};
        return Advice{{act::name, target}, {"its morale is {}", level}};
    }

    int vigour_of(const Unit& unit) const { return 20 + 20 * unit.stands.total() - 6 * unit.markers; }

    std::optional<Advice> advise(Scope scope) const {
        switch (battle.phase.value) {
        case phases::move.value:
            if (should_withdraw(scope))
                return Advice{{actions::give_up}, "the day is lost, and what is left can still be saved"};
            if (auto advice = first_advice(battle, scope, [&](const Unit& unit) { return advise_actions(unit); }))
                return advice;
            for (const Unit& unit : battle.units) {
                if (unit.presence == Presence::reserve && !unit.brigade && scope.includes(battle, unit))
                    return Advice{{act::enter, unit.id}, "every unit is needed"};
            }
            return std::nullopt;
        case phases::melee.value:
            return first_advice(battle, scope, [&](const Unit& unit) { return advise_melee(unit); });
        case phases::rally.value: return advise_rally(scope);
        default: return std::nullopt;
        }
    }

    std::optional<Decision> decide(const Why& why, const Ask& ask) const {
        constexpr int better_than_evens = 55;
        if (is_asked_to(why, "again"))
            return yes_or_no(std::any_cast<int>(ask.at_stake) >= better_than_evens,
                             "it is worth it while the odds are better than evens");
        if (is_asked_to(why, "flees")) {
            const auto strength = [&](UnitId id) {
                return std::pair(morale_level(battle, rules, battle[id]), battle[id].stands.total());
            };
            return unit_or_none(std::ranges::min(ask.units, {}, strength),
                                "it has the lowest morale and the fewest stands");
        }
        if (is_asked_to(why, "hide")) {
            const auto covered = std::ranges::find_if(
                ask.units, [&](UnitId id) { return ground_of(battle, battle[id]).has(TerrainKind::woods); });
            return unit_or_none(covered == ask.units.end() ? std::nullopt : std::optional(*covered),
                                "only one that stands in woods already keeps its place in the line");
        }
        if (is_asked_to(why, "point")) {
            const auto room = [&](const Option& option) {
                const TerrainId id(option.value);
                const auto [north_west, south_east] = battle.terrain_boxes[id];
                return std::pair(battle.terrain[id].kind == TerrainKind::woods, remoteness(north_west, south_east));
            };
            return Decision{{std::ranges::max(ask.options, {}, room).value}, "it is the largest wood"};
        }
        if (!is_asked_to(why, "late")) return std::nullopt;
        List<BrigadeId, int> stands(battle.brigades.size());
        for (const Unit& unit : battle.units) {
            if (unit.brigade && unit.in_view()) stands[*unit.brigade] += unit.stands.total();
        }
        const auto strength = [&](const Option& option) { return stands[BrigadeId(option.value)]; };
        return Decision{{std::ranges::min(ask.options, {}, strength).value}, "it is the weakest"};
    }
};

}  // namespace

const Tactics tactics = tactics_by<Tactician>();

}  // namespace adjutant::civil_war
