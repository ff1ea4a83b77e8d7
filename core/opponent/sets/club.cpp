// The computer knows nothing of a club's rules but their odds.
#include "core/opponent/sets/tactician.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/engine/rule_fault.h"
#include "core/model/placement.h"
#include "core/opponent/common/legal_moves.h"
#include "core/opponent/sets/club_prospect.h"
#include "core/rules/common/fights.h"

namespace adjutant::club {
namespace {

int tenths(double worth) {
    return static_cast<int>(std::lround(worth * 10));
}

bool charges_home(const BoundAction& action) {
    return std::ranges::any_of(
        action.rows, [](const book::BoundRow& row) { return row.unit.has(book::Does::advance) && row.unit.then; });
}

/// How far the effects let their unit move now.
Length move_granted(const Scene& scene, const BoundEffects& effects) {
    const auto amount = std::ranges::find(effects.amounts, book::Does::move, &book::BoundAmount::does);
    return amount == effects.amounts.end() ? Length{} : inches(std::max(0, scene.sure(amount->formula)));
}

int chance_from(double worth) {
    return std::clamp(50 + tenths(worth) / 10, 2, 98);
}

struct Tactician : TacticianOf<Rules> {
    static constexpr Style style{
        .assault_bounds = 8, .massing = 10, .abreast = 3, .defence = Style::Defence::sallies, .trials = 64};

    std::optional<Advice> advise_move(const Unit& unit) const {
        if (check_move(battle, rules, {act::move, unit.id})) return std::nullopt;
        return best_move(unit, move_left(battle, rules, unit), chooser);
    }

    /// What an enemy may come, though it has yet to be given its order.
    Length reach_of(const Unit& enemy) const {
        const Length left = move_left(battle, rules, enemy);
        return left == Length{} && enemy[moved] == 0 && rules.move ? rules.book.types[rules.type_of(enemy)].move : left;
    }

    /// What a side adds to its chance in a fight. It picks its fights while it has time or a lead, and then takes any.
    int zeal_of(Side side) const {
        constexpr int at_first = -5;
        constexpr int at_the_last = 25;
        constexpr int for_an_even_fight = 8;
        if (!battle.goals.empty()) return for_an_even_fight;
        if (points_of(battle, rules, side) > points_of(battle, rules, enemy_of(side))) return 0;
        const int first = battle.terrain_index.objectives.empty() ? at_first : for_an_even_fight;
        return first + (at_the_last - first) * battle.bound * battle.bound / (battle.last_bound * battle.last_bound);
    }

    /// With no ground to take, a recruit's unit makes for the enemy that it is likeliest to beat.
    std::optional<Advice> hunt(const Unit& unit, const Manner& manner, const Nearest& enemies) const {
        if (!battle.terrain_index.objectives.empty() || !battle.goals.empty() || is_veteran(battle, unit.side) ||
            manner.stand_off > Length{} || manner.shaken || enemies.first() == nullptr)
            return std::nullopt;
        if (std::optional<Advice> attack = plan_attack(battle, unit, manner, enemies)) return attack;
        const auto appeal = [&](const Unit* enemy) {
            return manner.appetite(*enemy) - 3 * gap(battle, unit, *enemy).hundredths / manner.allowance.hundredths;
        };
        const Unit* prey = *std::ranges::max_element(enemies, {}, appeal);
        return LegalMoves(battle, unit, manner, enemies.first())
            .go(prey->pose.at, {"to come to grips with {}", prey->id});
    }

    std::optional<Advice> best_move(const Unit& unit, Length allowance, MoveChooser* choosing) const {
        if (allowance == Length{}) return std::nullopt;
        const Prospect prospect(battle, rules);
        const Unit* touched = touched_by(battle, unit);
        const bool evades = unit[may_move] > 0 && unit.side != activation::acting_side(battle, *rules.declared);
        if (touched != nullptr && !evades && prospect.charging(unit, *touched, {})) return std::nullopt;

        const Nearest enemies(battle, unit.side, unit.pose.at);
        const Unit* nearest = enemies.first();
        const Length range = nearest != nullptr ? prospect.best_range(unit, *nearest) : Length{};
        const double by_fire = range > Length{} ? prospect.shooting(unit, *nearest, range, {}) : 0;
        const double by_steel = nearest != nullptr ? prospect.charging(unit, *nearest, {}).value_or(0) : 0;
        const book::Type& type = rules.book.types[rules.type_of(unit)];
        // The planner counts a hit as 100, which is about a third of a unit.
        const auto fire = [&](const Unit& firer, Length apart, Ground ground) {
            return tenths(prospect.shooting(firer, firer.side == unit.side ? *nearest : unit, apart, ground)) * 3 / 10;
        };
        const auto threat = [&](const Unit& enemy, Ground ground) {
            const std::optional<double> worth = prospect.charging(enemy, unit, ground);
            return Threat{reach_of(enemy), worth ? chance_from(*worth) : 0};
        };
        // One that does not shoot loses nothing by an even fight, and gains nothing by waiting.
        const auto appetite = [&](const Unit& enemy) {
            constexpr int for_being_needed = 20;
            std::optional<double> worth = prospect.charging(unit, enemy, ground_of(battle, enemy));
            if (worth && type.leader) *worth -= for_being_needed;
            return worth ? chance_from(*worth - by_fire / 2) + (by_fire > 0 ? 0 : zeal_of(unit.side)) : 0;
        };
        const Manner manner{.action = act::move,
                            .allowance = allowance,
                            .slow = rules.slow,
                            .stand_off = by_fire > by_steel ? range : Length{},
                            .shaken = evades,
                            .supports = type.symbol == Symbol::gun || type.leader,
                            .turns_to_fire = rules.all_round,
                            .charges = true,
                            .appetite = std::cref(appetite),
                            .network = "club",
                            .chooser = choosing,
                            .move_left = [&](const Unit& mate) { return move_left(battle, rules, mate); },
                            .fire = std::cref(fire),
                            .threat = std::cref(threat),
                            .vigour = [&](const Unit& each) { return vigour_of(each); }};
        if (std::optional<Advice> move = hunt(unit, manner, enemies)) return move;
        return plan_move(battle, unit, manner, enemies);
    }

    std::optional<Rated> rate_attack(BookAction which, const Unit& unit) const {
        // A melee that is about even is fought, since the enemy would fight it in his turn.
        const book::Action& written = rules.book.actions[which];
        const int willing = written.must ? 2000
                            : written.role == Role::melee || charges_home(rules.actions[which])
                                ? 10 * zeal_of(unit.side) - 30
                                : 0;
        const auto worth = [&](const Unit& enemy) {
            const Scene scene{battle, rules, unit, &enemy};
            const Length reach = inches(std::max(0, scene.number(*rules.actions[which].reach).value_or(0)));
            if (!closer_than(battle, unit, enemy, reach + slack)) return 0;
            const std::optional<double> gain = expected_worth(scene, which);
            return gain ? static_cast<int>(std::ceil(*gain * (*gain > 0 && in_objective(battle, enemy) ? 15 : 10))) +
                              willing
                        : 0;
        };
        const auto target = best_target(Nearest(battle, unit.side, unit.pose.at), worth, [&](UnitId enemy) {
            return !check_action(battle, rules, {action_of(which), unit.id, enemy});
        });
        if (!target) return std::nullopt;
        return Rated{{{action_of(which), unit.id, target->unit},
                      {"“{}” at this enemy has its best odds", std::string_view(written.name)}},
                     target->worth};
    }

    /// What the action gains by what it lets the unit do next, or spares it: an order, a formation, an ambush.
    double opening(BookAction which, const Unit& unit) const try {
        constexpr double for_a_move = 10;
        constexpr double for_a_failure = 1;
        const Scene scene{battle, rules, unit};
        const Length usual = std::max(inches(1), rules.book.types[rules.type_of(unit)].move);
        std::optional<bool> would_move;
        double gain = 0;
        for (const auto& [thrown, place, chance] :
             unit.placed&& unit.on_table() ? likely_rows(scene, which) : std::vector<Share>()) {
            const book::BoundRow& row = rules.actions[which].rows[*place];
            const std::vector<Given> given = given_after(scene.scoring(thrown), row);
            const Length further =
                std::max(move_granted(scene.scoring(thrown), row.unit), scene.supposing(given).whole_move()) -
                scene.whole_move();
            if (further != Length{} && !would_move) would_move = best_move(unit, usual, nullptr).has_value();
            if (further != Length{} && *would_move)
                gain += chance * for_a_move * std::min(2.0, further.in_inches() / usual.in_inches());
            if (row.ends_turn) gain -= chance * for_a_failure;
            if (given.empty()) continue;
            const Prospect now(battle, rules);
            const Prospect then(battle, rules, given);
            gain += chance * (then.striking_now(unit) - now.striking_now(unit));
            if (row.unit.has(book::Does::state)) gain += chance * (now.danger(unit) - then.danger(unit));
        }
        return gain;
    } catch (const RuleFault&) {
        return 0;
    }

    std::optional<Rated> rate_own(BookAction which, const Unit& unit) const {
        constexpr double worth_the_trouble = 0.05;
        std::optional<double> gain = expected_worth({battle, rules, unit}, which);
        // Nobody would choose to test, so a test that nothing calls for is taken as owed.
        const book::Action& written = rules.book.actions[which];
        if (written.must)
            return Rated{{{action_of(which), unit.id}, "it must, before it does anything"},
                         std::numeric_limits<int>::max()};
        if (!gain) return std::nullopt;
        *gain += opening(which, unit);
        const bool gains = *gain > worth_the_trouble;
        if (!gains && (written.role != Role::morale || rules.actions[which].called)) return std::nullopt;
        return Rated{
            {{action_of(which), unit.id}, gains ? "on the odds it gains by it" : "the rules give it this test"},
            tenths(*gain)};
    }

    std::optional<Rated> best_action(const Unit& unit, bool attacks) const {
        std::optional<Rated> best;
        for (const BookAction which : rules.per_phase[battle.phase.index() - 1].book_actions) {
            const bool aims = rules.actions[which].reach.has_value();
            if ((aims && !attacks) || check_action(battle, rules, {action_of(which), unit.id})) continue;
            std::optional<Rated> offer = aims ? rate_attack(which, unit) : rate_own(which, unit);
            if (offer && (!best || offer->worth > best->worth)) best = std::move(offer);
        }
        return best;
    }

    /// An activated unit loses its move by acting first, so it does that only for something pressing.
    std::optional<Advice> advise_unit(const Unit& unit, bool moves) const {
        constexpr int pressing = 120;
        const std::optional<Rated> action = best_action(unit, true);
        std::optional<Advice> move = moves && (!action || rules.activates(battle)) ? advise_move(unit) : std::nullopt;
        const bool charges = move && move->order.to && enemy_near(battle, unit, *move->order.to, slack) != nullptr;
        const bool can_wait = !action || action->worth < pressing ||
                              rules.book.actions[book_action_of(action->advice.order.action)].role == Role::rally;
        if (move && (can_wait || charges)) return move;
        return action ? std::optional(action->advice) : std::nullopt;
    }

    int vigour_of(const Unit& unit) const { return static_cast<int>(worth_of_unit(battle, rules, unit, 0)); }

    std::optional<Advice> advise(Scope scope) const {
        if (battle.phase == set_up_phase) return std::nullopt;
        if (const Unit* unit = rules.grants_moves ? unit_to_move(battle) : nullptr)
            return scope.includes(battle, *unit) && unit->placed ? advise_move(*unit) : std::nullopt;
        const bool moves =
            rules.activates(battle) || (Rules::in_phase(battle, rules.move_phase) && scope.side == battle.active);
        // Where a move needs an order, orders run short or fail, so the best goes first.
        constexpr int orders_weighed = 6;
        const auto order_for = [&](const Unit& unit) {
            return moves && move_left(battle, rules, unit) > Length{} ? std::nullopt : best_action(unit, true);
        };
        if (const auto order = rules.move ? best_advice(battle, scope, orders_weighed, order_for) : std::nullopt)
            return order->advice;
        if (auto advice = first_advice(battle, scope, [&](const Unit& unit) { return advise_unit(unit, moves); }))
            return advice;
        for (const Unit& unit : battle.units) {
            if (!scope.includes(battle, unit) || (unit.on_table() && unit.placed)) continue;
            if (const std::optional<Rated> action = best_action(unit, false)) return action->advice;
        }
        std::optional<Advice> arrival = moves ? bring_on_reserve(battle, scope, act::enter) : std::nullopt;
        return arrival && !check_turn(battle, rules, battle[*arrival->order.unit]) ? arrival : std::nullopt;
    }

    /// What the reaction does, and what it takes off the attack that is coming.
    double worth_of_reacting(const Reacting& moment) const try {
        const Unit& unit = battle[moment.unit];
        const Unit& enemy = battle[moment.enemy];
        const Scene scene{battle, rules, unit, rules.actions[moment.which].reach ? &enemy : nullptr};
        const auto attack = [&](std::span<const Given> given) {
            const std::vector<Given> theirs = passed_on(given, Party::target);
            if (moment.against)
                return expected_worth({battle, rules, enemy, &unit, theirs}, *moment.against).value_or(0);
            return unit_in(enemy[foe]) == unit.id
                       ? Prospect(battle, rules, theirs).charging(enemy, unit, ground_of(battle, unit)).value_or(0)
                       : 0;
        };
        double worth = expected_worth(scene, moment.which).value_or(0);
        for (const auto& [thrown, place, chance] : likely_rows(scene, moment.which)) {
            const book::BoundRow& row = rules.actions[moment.which].rows[*place];
            const bool evades = (row.unit.has(book::Does::move) || row.unit.has(book::Does::fall_back)) &&
                                rules.book.actions[moment.which].on == book::Trigger::charged;
            worth += chance * (attack({}) - (evades ? 0 : attack(given_after(scene.scoring(thrown), row))));
        }
        return worth;
    } catch (const RuleFault&) {
        return 0;
    }

    std::optional<Decision> decide(const Why& /*why*/, const Ask& ask) const {
        const auto* moment = std::any_cast<Reacting>(&ask.at_stake);
        if (moment == nullptr) return std::nullopt;
        const bool gains = worth_of_reacting(*moment) > 0;
        return yes_or_no(gains, gains ? "on the odds it gains by it" : "on the odds it gains nothing by it");
    }

    static const Rules& rules_in(const RuleSet& set) { return rules_of(set); }
};

}  // namespace

const Tactics tactics = tactics_by<Tactician>();

}  // namespace adjutant::club
