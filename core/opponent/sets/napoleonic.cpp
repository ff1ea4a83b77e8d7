// How the computer plays the Napoleonic rules.
#include "core/opponent/sets/napoleonic_attrition.h"
#include "core/opponent/sets/tactician.h"

#include "core/engine/script/goals.h"
#include "core/opponent/common/goal_moves.h"
#include "core/rules/napoleonic/break_risk.h"

namespace adjutant::napoleonic {
namespace {

// What a veteran weighs besides its move network.
constexpr int too_few_officers = 1;  ///< With no more, a brigade draws off.
constexpr int bids_up_to = 99;       ///< The chance at which it bids no more.

constexpr Ground walled{TerrainKind::town, TerrainKind::works};

/// The enemy's sheets are secret, so this is a guess at what he will commit.
int likely_reserve(const Rules& rules, const Unit& attacker, const Unit& defender, Ground ground) {
    if (rules.types.of(attacker).arm == Arm::cavalry && defender.formation == Formation::square) return 800;
    return ground.has_any({TerrainKind::town, TerrainKind::works, TerrainKind::ridge}) ? 350 : 150;
}

int column_reserve(const Unit& unit) {
    const auto line = std::ranges::find(unit.reserves, situations[static_cast<std::size_t>(Situation::column)].key,
                                        &ReserveLine::situation);
    return line == unit.reserves.end() ? 0 : line->left();
}

Advice reform(const Unit& unit, Formation formation, const char* why) {
    return {formation_order(act::formation, unit.id, formation), why};
}

bool is_shaken(const Battle& battle, const Unit& unit) {
    const int too_few = battle.bound == battle.last_bound ? 0 : is_veteran(battle, unit.side) ? too_few_officers : 1;
    return unit.formation == Formation::unlimbered || (unit.brigade && officers_of(battle, unit) <= too_few);
}

struct Tactician : TacticianOf<Rules> {
    static constexpr Style style{.assault_bounds = 3,
                                 .massing = 19,
                                 .abreast = 4,
                                 .defence = Style::Defence::closes_up,
                                 .trials = 24,
                                 .pace = 11};

    /// With `in_column`, as if the unit had formed one.
    int chance_against(const Unit& unit, const Unit& enemy, bool in_column = false) const {
        const Meeting meeting{unit.id, enemy.id, aspect_of(battle, enemy, unit), ground_of(battle, enemy)};
        if (rules.types.of(unit).arm == Arm::cavalry && meeting.ground.has_any(walled)) return 0;
        Force own = force_of(battle, rules, {&unit.id, 1});
        Force theirs = force_of(battle, rules, {&enemy.id, 1});
        const ReserveLine* line = best_reserve(battle, rules, unit, meeting);
        own.points += std::max(line != nullptr ? line->left() : 0, in_column ? column_reserve(unit) : 0);
        theirs.points += likely_reserve(rules, unit, enemy, meeting.ground);
        return likely_chance(rules, own, theirs);
    }

    /// Even a win leaves markers, and so tests. A brigade needs better odds the fewer officers it has, and the more
    /// enemies stand near enough to shoot at the winner.
    int appetite_for(const Unit& unit, const Unit& enemy, const Nearest& enemies, bool in_column = false) const {
        const int missing = std::max(0, rules.staff.most - officers_of(battle, unit));
        const int chance = chance_against(unit, enemy, in_column);
        if (chance == 0 || is_veteran(battle, unit.side)) return chance;
        constexpr int caution = 12;
        constexpr int for_each_officer = 2;
        constexpr int for_each_onlooker = 3;
        const auto onlookers = std::ranges::count_if(enemies, [&](const Unit* other) {
            return other != &enemy && within(other->pose.at, enemy.pose.at, inches(14));
        });
        return chance - caution - for_each_onlooker * static_cast<int>(onlookers) - for_each_officer * missing;
    }

    const Unit* thinnest_staff(Scope scope) const {
        const auto need = [&](const Unit& unit) {
            return std::pair(officers_of(battle, unit), battle[*unit.brigade].priority);
        };
        const Unit* thinnest = nullptr;
        for (const Unit& unit : battle.units) {
            if (unit.side != scope.side || !unit.brigade) continue;
            const Brigade& brigade = battle[*unit.brigade];
            if (brigade[officers] < rules.staff.most && battle[brigade.division][officers_held] > 0 &&
                unit.on_table() && scope.includes(battle, unit) &&
                (thinnest == nullptr || need(unit) < need(*thinnest)))
                thinnest = &unit;
        }
        return thinnest;
    }

    std::optional<Advice> advise_post(Scope scope) const {
        // The review's own forecast weighs the whole army for each officer: too slow for a very large one.
        constexpr int most_brigades_forecast = 24;
        const bool forecasts = count_of(battle.brigades) <= most_brigades_forecast;
        const Unit* neediest = forecasts ? next_posting(battle, rules, scope) : thinnest_staff(scope);
        if (neediest == nullptr) return std::nullopt;
        return Advice{{.action = act::post, .unit = neediest->id}, {"he does most good with {}", *neediest->brigade}};
    }

    bool cavalry_threatens(const Unit& unit, const Nearest& enemies) const {
        return std::ranges::any_of(enemies,
                                   [&](const Unit* enemy) {
                                       const Type& type = rules.types.of(*enemy);
                                       return type.arm == Arm::cavalry && !is_spent(battle, *enemy) &&
                                              within(unit.pose.at, enemy->pose.at, type.move * rules.move.actions);
                                   }) &&
               !ground_of(battle, unit).has_any({TerrainKind::town, TerrainKind::works, TerrainKind::woods});
    }

    std::optional<Advice> advise_formation(const Unit& unit, const Type& type, const Nearest& enemies) const {
        const bool in_range =
            enemies.first() != nullptr && within(unit.pose.at, enemies.first()->pose.at, type.fire.range * 9 / 10);
        if (type.arm == Arm::artillery && exit_for(battle, unit)) {
            const bool is_stuck = unit.formation == Formation::unlimbered && unit[actions_used] == 0;
            return is_stuck ? std::optional(reform(unit, Formation::limbered, "limber up, to get away")) : std::nullopt;
        }
        switch (unit.formation) {
        case Formation::limbered:
            return in_range
                       ? std::optional(reform(unit, Formation::unlimbered, "unlimber, now that the enemy is in range"))
                       : std::nullopt;
        case Formation::unlimbered:
            if (in_range || enemies.first() == nullptr || unit[actions_used] > 0 ||
                objectives_held(battle, unit.side) > 0)
                return std::nullopt;
            return reform(unit, Formation::limbered, "limber up, to get within range");
        case Formation::column:
            return type.is_infantry() && in_range && unit[actions_used] == 0
                       ? std::optional(reform(unit, Formation::line, "form line, to fire with every musket"))
                       : std::nullopt;
        case Formation::square:
            if (unit[actions_used] > 0 || cavalry_threatens(unit, enemies)) return std::nullopt;
            return reform(unit, Formation::line, "form line, now that the cavalry has gone");
        default: return std::nullopt;
        }
    }

    /// A column gives up an action and half its fire for the points on its sheet.
    bool attacks_in_column(const Unit& unit, Manner manner, const Nearest& enemies) const {
        const Length pace = rules.types.of(unit).move;
        if (unit.formation != Formation::line || unit[actions_used] > 0 || enemies.first() == nullptr ||
            !within(unit.pose.at, enemies.first()->pose.at, manner.allowance) || column_reserve(unit) == 0)
            return false;
        manner.allowance = manner.allowance - pace;
        manner.appetite = [&](const Unit& enemy) { return appetite_for(unit, enemy, enemies, true); };
        return plan_attack(battle, unit, manner, enemies).has_value();
    }

    int lead_of(Side side) const { return score_of(battle, rules, side) - score_of(battle, rules, enemy_of(side)); }

    Manner manner_of(const Unit& unit) const {
        const Type& type = rules.types.of(unit);
        const bool guns = type.arm == Arm::artillery;
        return {
            .action = act::move,
            .allowance = move_left(rules, unit) - (guns ? type.move : Length{}),
            .slow = slow_ground(type),
            .turn_cost = type.move,
            .keep_off = rules.move.stop_short,
            .stand_off = type.fire.range * 9 / 10,
            .waits_at = type.fire.close > 0 ? Length{} : type.move * rules.move.actions,
            .shaken = is_shaken(battle, unit),
            .supports = guns,
            .network = "napoleonic",
            .chooser = chooser,
            .ahead_on_points = is_veteran(battle, unit.side) && !has_goals(battle) ? lead_of(unit.side) : 0,
            .move_left = [&](const Unit& mate) { return mate[actions_used] >= 2 ? Length{} : move_left(rules, mate); },
            .fire =
                [&](const Unit& firer, Length range, Ground ground) {
                    const int points = std::min(10'000, fire_points(rules, firer, range));
                    return points * 100 / rules.fire.block * hits_on(rules, ground) / rules.casualty_die.sides;
                },
            .threat =
                [&](const Unit& enemy, Ground ground) {
                    const Type& theirs = rules.types.of(enemy);
                    if (theirs.arm == Arm::artillery || officers_of(battle, enemy) < 2) return Threat{};
                    const bool sheltered = ground.has_any({TerrainKind::town, TerrainKind::works, TerrainKind::ridge});
                    return Threat{theirs.move * rules.move.actions + rules.move.stop_short, sheltered ? 40
                                                                                            : theirs.arm == Arm::cavalry
                                                                                                ? 70
                                                                                                : 55};
                },
            .vigour = [&](const Unit& each) { return vigour_of(each); }};
    }

    std::optional<Advice> advise_move(const Unit& unit) const {
        const bool may_unlimber = unit.formation == Formation::limbered && unit[actions_used] < rules.move.actions;
        // One action may have gone on its formation. More than that was its move.
        if (unit[actions_used] >= std::min(2, rules.move.actions) && !may_unlimber) return std::nullopt;
        const Type& type = rules.types.of(unit);
        const Nearest enemies(battle, unit.side, unit.pose.at);
        const bool guns = type.arm == Arm::artillery;
        Manner manner = manner_of(unit);
        const auto appetite = [&](const Unit& enemy) { return appetite_for(unit, enemy, enemies); };
        if (!guns) manner.appetite = std::cref(appetite);
        if (unit.formation == Formation::column) {
            if (auto attack = plan_attack(battle, unit, manner, enemies))
                return attack->order.unit ? attack : std::nullopt;
        }
        if (auto change = advise_formation(unit, type, enemies)) return change;
        if (unit.formation == Formation::square || unit[actions_used] >= 2) return std::nullopt;
        if (attacks_in_column(unit, manner, enemies)) return reform(unit, Formation::column, "form column, to attack");
        if (auto move = plan_move(battle, unit, manner, enemies)) return move;
        if (type.arm == Arm::line && unit[actions_used] == 0 && cavalry_threatens(unit, enemies))
            return reform(unit, Formation::square, "form square against the cavalry");
        return std::nullopt;
    }

    /// The best of the next few units that have a shot, since a card lets only so many fire.
    std::optional<Advice> advise_fire(Scope scope) const {
        const bool veteran = is_veteran(battle, scope.side);
        const int window = battle[scope.side][volleys] == all_units ? 1 : veteran ? 12 : 2;
        const auto best = best_advice(battle, scope, window, [&](const Unit& unit) -> std::optional<Rated> {
            if (unit[fired] != 0 || check_can_fire(rules, unit)) return std::nullopt;
            const Length range = rules.types.of(unit).fire.range;
            const auto worth = [&](const Unit& enemy) {
                if (!within(unit.pose.at, enemy.pose.at, range + inches(veteran ? 3 : 1))) return 0;
                const int points = fire_points(rules, unit, std::min(range, distance(unit.pose.at, enemy.pose.at)));
                if (veteran) return worth_of_volley(battle, rules, enemy, points);
                const int weakness = 140 - morale_level(battle, rules, enemy);
                return std::min(points, 10'000) * hits_on(rules, ground_of(battle, enemy)) *
                       std::clamp(weakness, 10, 400);
            };
            const auto target = best_target(Nearest(battle, unit.side, unit.pose.at), worth, [&](UnitId enemy) {
                return !check_fire(battle, rules, {act::fire, unit.id, enemy});
            });
            if (!target) return std::nullopt;
            return Rated{
                {{act::fire, unit.id, target->unit},
                 {"its morale is {}, and every marker lowers it", morale_level(battle, rules, battle[target->unit])}},
                target->worth};
        });
        if (best) return best->advice;
        if (scope.own_brigades_only) return std::nullopt;
        return Advice{{act::draw_fire}, "no other unit has a shot"};
    }

    std::optional<Advice> advise_close(const Unit& unit) const {
        if (enemy_near(battle, unit, unit.pose, rules.move.stop_short + slack + Length{1}) == nullptr ||
            check_close(battle, rules, {act::close, unit.id}))
            return std::nullopt;
        const Nearest enemies(battle, unit.side, unit.pose.at);
        const auto appetite = [&](const Unit& enemy) {
            const bool may = enemy[foe] == 0 && closer_than(battle, unit, enemy, rules.move.stop_short + slack) &&
                             !check_close(battle, rules, {act::close, unit.id, enemy.id});
            return may ? appetite_for(unit, enemy, enemies) : 0;
        };
        constexpr int once_committed = 5;
        const auto target = enemy_to_attack(battle, unit, manner_of(unit), enemies, appetite, once_committed);
        if (!target) return std::nullopt;
        return Advice{{act::close, unit.id, target},
                      {"it has about {} chances in 100", chance_against(unit, battle[*target])}};
    }

    int advised_bid(Force own, const Force& enemy, int left) const {
        // A veteran knows that the enemy bids too, and that every hit is a marker even on a loser.
        const int likely_enough = is_veteran(battle, own.side) ? bids_up_to : 75;
        int bid = 0;
        for (; bid < left && likely_chance(rules, own, enemy) < likely_enough; bid += 100) own.points += 100;
        return bid;
    }

    int vigour_of(const Unit& unit) const {
        return 20 + 20 * officers_of(battle, unit) - 6 * std::min(unit.markers, 8);
    }

    std::optional<Advice> advise(Scope scope) const {
        switch (battle.phase.value) {
        case phases::markers.value: return advise_post(scope);
        case phases::move.value:
            if (auto move = first_advice(battle, scope, [&](const Unit& unit) { return advise_move(unit); }))
                return move;
            return bring_on_reserve(battle, scope, act::enter);
        case phases::fire.value: return battle[scope.side][volleys] > 0 ? advise_fire(scope) : std::nullopt;
        case phases::close.value:
            return first_advice(battle, scope, [&](const Unit& unit) { return advise_close(unit); });
        default: return std::nullopt;
        }
    }

    /// The nearest steady unit that could arrive in two marches.
    std::optional<UnitId> best_support(std::span<const UnitId> free, const Parties& parties, const Unit& lead) const {
        constexpr int too_many_markers = 4;
        std::optional<UnitId> best;
        Length least = rules.melee.support_march * (is_veteran(battle, lead.side) ? 3 : 2);
        for (const UnitId id : free) {
            const Unit& unit = battle[id];
            if (!mapped(battle, unit, lead) || unit.markers >= too_many_markers ||
                !within(unit.pose.at, lead.pose.at, least + inches(8)))
                continue;
            // Horse are no use against walls, whoever leads.
            if (rules.types.of(unit).arm == Arm::cavalry && unit.side == battle.active &&
                ground_of(battle, battle[parties.defenders[0]]).has_any(walled))
                continue;
            if (const Length far = from_leads(battle, unit, parties); far <= least) {
                least = far;
                best = id;
            }
        }
        return best;
    }

    Decision unit_to_name(Side side, std::span<const UnitId> units) const {
        const bool own = battle[units[0]].side == side;
        const auto harm = [&](const Unit& unit) {
            return is_veteran(battle, side) ? worth_of_naming(battle, rules, unit) : -morale_level(battle, rules, unit);
        };
        return unit_or_none(best_of(battle, units, [&](const Unit& unit) { return own ? -harm(unit) : harm(unit); }),
                            own ? "it is the likeliest to pass" : "it is the likeliest to fail");
    }

    std::optional<Decision> decide(const Why& why, const Ask& ask) const {
        if (is_asked_to(why, "name")) return unit_to_name(why.side, ask.units);
        if (is_asked_to(why, "support"))
            return unit_or_none(
                best_support(ask.units, *std::any_cast<const Parties*>(ask.at_stake), battle[*why.unit]),
                "the nearest that can get there");
        if (is_asked_to(why, "bid")) {
            const Bidding& bidding = *std::any_cast<const Bidding*>(ask.at_stake);
            return Decision{{advised_bid(bidding.own, bidding.enemy, ask.most)},
                            "enough to make the win likely, and no more"};
        }
        if (!is_asked_to(why, "advance")) return std::nullopt;
        constexpr Ground strong{TerrainKind::town, TerrainKind::works, TerrainKind::ridge, TerrainKind::woods};
        const bool better = why.side == battle.active || !ground_of(battle, battle[*why.unit]).has_any(strong);
        return yes_or_no(better, better ? "it came to take it" : "it is better off where it is");
    }
};

}  // namespace

const Tactics tactics = tactics_by<Tactician>();

}  // namespace adjutant::napoleonic
