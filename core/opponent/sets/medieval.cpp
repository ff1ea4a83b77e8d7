// How the computer plays the medieval rules.
#include "core/opponent/sets/tactician.h"

#include "core/model/obstacles.h"
#include "core/opponent/common/goal_moves.h"
#include "core/rules/medieval/rules.h"

namespace adjutant::medieval {
namespace {

// What a veteran weighs besides its move network.
constexpr int points_in_hand = 2;       ///< With fewer Command Points than this it is thrifty,
constexpr int worth_a_point = 31;       ///< and orders only an attack or a march of so many inches,
constexpr int enemys_few = 6;           ///< unless the enemy has no more than this.
constexpr int archers_as_targets = 89;  ///< Other targets are worth 200 less their morale.

struct Tactician : TacticianOf<Rules> {
    static constexpr Style style{.assault_bounds = 8,
                                 .massing = 23,
                                 .abreast = 7,
                                 .defence = Style::Defence::closes_up,
                                 .trials = 72,
                                 .pace = 8};

    /// The chance to win, less a little for the Efficiency Points that the fight would cost beyond the enemy's.
    int chance_against(const Unit& unit, const Unit& enemy) const {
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

    std::optional<Advice> plan_for(const Unit& unit, Length allowance) const {
        const bool veteran = is_veteran(battle, unit.side);
        const int nearly_finished = veteran ? 0 : 7;
        const bool missile = rules.is_missile(unit);
        const Nearest enemies(battle, unit.side, unit.pose.at);

        // Archers wait out of range, where they can run up, shoot and run back.
        Manner manner{
            .action = act::move,
            .allowance = allowance,
            .slow = rough_ground,
            .keep_off = missile ? rules.missile.range + rules.missile.advance / 2 : Length{},
            .stand_off = missile ? rules.missile.range + rules.missile.advance - inches(1) : Length{},

            .shaken = has_commander(rules, unit) && battle[*unit.brigade][efficiency] < nearly_finished,
            .supports = missile,
            .turns_to_fire = missile,
            .charges = true,
            .network = missile ? "" : "medieval",
            .chooser = chooser,
            .move_left = [&](const Unit& mate) { return move_left(battle, rules, mate); },
            .fire =
                [&](const Unit& firer, Length range, Ground ground) {
                    const bool in_range =
                        rules.is_missile(firer) && range <= rules.missile.range + rules.missile.advance - inches(1);
                    return in_range ? rules.missile.chance - (ground.has_any(cover_ground) ? rules.missile.penalty : 0)
                                    : 0;
                },
            .threat =
                [&](const Unit& enemy, Ground ground) {
                    // An enemy without Command Points cannot move until he has sat out a half-bound.
                    const Army& his = battle[enemy.side];
                    if (rules.is_missile(enemy) ||
                        (his[command_points] == 0 && his[sat_out] == 0 && battle[unit.side][command_points] > 0))
                        return Threat{};
                    return Threat{rules.types.of(enemy).move / (ground.has_any(rough_ground) ? 2 : 1),
                                  clash_of(rules, enemy, unit, Aspect::front, ground).chances.first};
                },
            .vigour = [&](const Unit& each) { return vigour_of(each); }};
        const auto appetite = [&](const Unit& enemy) { return chance_against(unit, enemy); };
        if (!missile) manner.appetite = std::cref(appetite);
        return plan_move(battle, unit, manner, enemies);
    }

    /// Orders go first to the divisions that can attack, and then to those with furthest to go.
    std::optional<Advice> advise_order(Scope scope) const {
        if (divisions_ordered(battle) >= battle[scope.side][command_points]) return std::nullopt;
        std::optional<Advice> best;
        // A side that spends its last point stands still for a half-bound, unless the enemy has none either. One
        // that still has ground to take must spend it, since it gets no more until it does.
        const bool thrifty = is_veteran(battle, scope.side) && !battle.terrain_index.objectives.empty() &&
                             lead_with(battle, scope.side) > 0 &&
                             battle[enemy_of(scope.side)][command_points] > enemys_few &&
                             battle[scope.side][command_points] - 2 * divisions_ordered(battle) < points_in_hand;
        const bool enough_for_all =
            is_veteran(battle, scope.side) &&
            battle[scope.side][command_points] >= std::ranges::count(battle.brigades, scope.side, &Brigade::side);
        Length most = inches(thrifty ? worth_a_point : 2);
        for (const Unit& unit : battle.units) {
            if (!scope.includes(battle, unit) || !has_commander(rules, unit) || battle[*unit.brigade][ordered] != 0 ||
                battle[*unit.brigade][efficiency] == 0)
                continue;
            const std::optional<Advice> move =
                unit.on_table() && unit.placed ? plan_for(unit, rules.types.of(unit).move) : std::nullopt;
            if (!move) continue;
            const bool attacks = enemy_near(battle, unit, *move->order.to, slack * 2) != nullptr;
            const Length worth = distance(unit.pose.at, move->order.to->at) +
                                 (attacks || exit_for(battle, unit) ? inches(50) : Length{});
            if (worth <= most) continue;
            most = worth;
            best = Advice{{act::order, unit.id}, move->reason};
            if (enough_for_all) break;
        }
        return best;
    }

    std::optional<Advice> advise_shot(const Unit& unit) const {
        if (check_shot(battle, rules, {act::shoot, unit.id})) return std::nullopt;
        const Nearest enemies(battle, unit.side, unit.pose.at);
        const auto chance = [&](const Unit& enemy) {
            return chance_to_hit(rules, enemy, ground_of(battle, enemy).has_any(cover_ground));
        };
        const auto worth = [&](const Unit& enemy) {
            return chance(enemy) * (rules.is_missile(enemy) ? (is_veteran(battle, unit.side) ? archers_as_targets : 200)
                                                            : std::max(10, 200 - morale_level(battle, rules, enemy)));
        };
        if (const auto target = best_target(enemies, worth, [&](UnitId enemy) {
                return !check_shot(battle, rules, {act::shoot, unit.id, enemy});
            })) {
            return Advice{{act::shoot, unit.id, target->unit}, {"it hits on {}", chance(battle[target->unit])}};
        }
        if (unit[moved] != 0 || ground_of(battle, unit).has_any(cover_ground)) return std::nullopt;
        Pose to;
        const auto target = best_target(enemies, worth, [&](UnitId id) {
            const Unit& enemy = battle[id];
            const Length run = std::max(gap(battle, unit, enemy) - rules.missile.range + inches(1), inches(2));
            const Facing facing = bearing(unit.pose.at, enemy.pose.at);
            to = {advanced(unit.pose.at, facing, run), facing};
            return !must_reach(battle, unit, to.at, rough_ground, rules.missile.advance) &&
                   on_the_table(battle, to.at) && !crowds(battle, unit, to) &&
                   !must_keep_off(battle, unit, to, inches(1)) && !river_bars(battle, unit.pose.at, to.at) &&
                   sees(battle, unit, to.at, enemy);
        });
        if (!target) return std::nullopt;
        return Advice{{.action = act::move, .unit = unit.id, .to = to}, {"to get within range of {}", target->unit}};
    }

    int vigour_of(const Unit& unit) const {
        return has_commander(rules, unit) ? 20 + battle[*unit.brigade][efficiency] * 3 / 2 + 7 * unit.stands.total()
                                          : 25;
    }

    std::optional<Advice> advise(Scope scope) const {
        const auto move = [&](const Unit& unit) {
            return unit[moved] == 0 ? plan_for(unit, move_left(battle, rules, unit)) : std::nullopt;
        };
        switch (battle.phase.value) {
        case phases::command.value: return advise_order(scope);
        case phases::move.value:
            if (auto advice = first_advice(battle, scope, move)) return advice;
            return bring_on_reserve(battle, scope, act::enter);
        case phases::missiles.value:
            return first_advice(battle, scope, [&](const Unit& unit) { return advise_shot(unit); });
        default: return std::nullopt;
        }
    }

    std::optional<Decision> decide(const Why& why, const Ask& /*ask*/) const {
        if (!is_asked_to(why, "stay")) return std::nullopt;
        const bool sheltered = ground_of(battle, battle[*why.unit]).has_any(cover_ground);
        return yes_or_no(sheltered, sheltered ? "it has cover" : "it would be caught in the open");
    }
};

}  // namespace

const Tactics tactics = tactics_by<Tactician>();

}  // namespace adjutant::medieval
