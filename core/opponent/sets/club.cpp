// The computer knows nothing of a club's rules but their odds.
#include "core/opponent/sets/tactician.h"

#include <algorithm>
#include <cmath>

#include "core/rules/club/result_worth.h"
#include "core/rules/common/fights.h"

namespace adjutant::club {
namespace {

int tenths(double worth) {
    return static_cast<int>(std::lround(worth * 10));
}

/// What `unit` could do to `enemy` if they stood otherwise than they do.
class Prospect {
public:
    Prospect(const Battle& battle, const Rules& rules) : battle_(battle), rules_(rules) {}

    /// By its best action at a distance, or 0.
    double shooting(const Unit& unit, const Unit& enemy, Length range, Ground ground) const {
        const std::array<Given, 4> given{{{{Name::Is::distance}, std::max(range, inches(1)).in_inches()},
                                          {{Name::Is::cover, Party::target}, ground.has_any(cover_ground) ? 1.0 : 0},
                                          {{Name::Is::engaged}, 0},
                                          {{Name::Is::moved}, 0}}};
        return std::max(0.0, best({battle_, rules_, unit, &enemy, given}, std::max(range, Length{1})).value_or(0));
    }

    /// By its best action in contact, if it has one.
    std::optional<double> charging(const Unit& unit, const Unit& enemy, Ground ground) const {
        const std::array<Given, 6> given{{{{Name::Is::distance}, 0},
                                          {{Name::Is::cover, Party::target}, ground.has_any(cover_ground) ? 1.0 : 0},
                                          {{Name::Is::flank, Party::unit}, 0},
                                          {{Name::Is::engaged}, 1},
                                          {{Name::Is::moved}, 1},
                                          {{Name::Is::charged}, 1}}};
        return best({battle_, rules_, unit, &enemy, given}, {});
    }

    /// The furthest at which it does at least half of the harm that it could.
    Length best_range(const Unit& unit, const Unit& enemy) const {
        int furthest = 0;
        for (const BoundAction& action : rules_.actions) {
            if (action.reach)
                furthest = std::max(furthest, Scene{battle_, rules_, unit, &enemy}.number(*action.reach).value_or(0));
        }
        std::array<double, 3> harm{};
        const auto range = [&](std::size_t third) { return inches(furthest) * static_cast<int>(3 - third) / 3; };
        for (std::size_t third = 0; furthest > 0 && third < harm.size(); ++third)
            harm[third] = shooting(unit, enemy, range(third), {});
        for (std::size_t third = 0; third < harm.size(); ++third) {
            if (harm[third] > 0 && 2 * harm[third] >= std::ranges::max(harm)) return range(third);
        }
        return {};
    }

private:
    /// Of the actions that reach so far, or with no `range` of those that need contact.
    std::optional<double> best(const Scene& scene, Length range) const {
        std::optional<double> most;
        for (BookAction which = 0; which < rules_.actions.size(); ++which) {
            const std::optional<Formula>& formula = rules_.actions[which].reach;
            if (!formula || rules_.book.actions[which].by == book::TakenBy::call) continue;
            const Length reach = inches(scene.number(*formula).value_or(-1));
            const bool serves =
                range > Length{} ? reach >= range : reach == Length{} && rules_.book.actions[which].role != Role::fire;
            if (serves) most = std::max(most, expected_worth(scene, which));
        }
        return most;
    }

    const Battle& battle_;
    const Rules& rules_;
};

int chance_from(double worth) {
    return std::clamp(50 + tenths(worth) / 10, 2, 98);
}

struct Tactician : TacticianOf<Rules> {
    static constexpr Style style{
        .assault_bounds = 8, .massing = 10, .abreast = 3, .defence = Style::Defence::sallies, .trials = 64};

    std::optional<Advice> advise_move(const Unit& unit) const {
        if (check_move(battle, rules, {act::move, unit.id})) return std::nullopt;
        const Length allowance = move_left(battle, rules, unit);
        if (allowance == Length{}) return std::nullopt;
        const Prospect prospect(battle, rules);
        const Unit* touched = touched_by(battle, unit);
        if (touched != nullptr && prospect.charging(unit, *touched, {})) return std::nullopt;

        const Nearest enemies(battle, unit.side, unit.pose.at);
        const Unit* nearest = enemies.first();
        const Length range = nearest != nullptr ? prospect.best_range(unit, *nearest) : Length{};
        const double by_fire = range > Length{} ? prospect.shooting(unit, *nearest, range, {}) : 0;
        const double by_steel = nearest != nullptr ? prospect.charging(unit, *nearest, {}).value_or(0) : 0;
        const bool guns = rules.book.types[rules.type_of(unit)].symbol == Symbol::gun;
        // The planner counts a hit as 100, which is about a third of a unit.
        const auto fire = [&](const Unit& firer, Length apart, Ground ground) {
            return tenths(prospect.shooting(firer, firer.side == unit.side ? *nearest : unit, apart, ground)) * 3 / 10;
        };
        const auto threat = [&](const Unit& enemy, Ground ground) {
            const std::optional<double> worth = prospect.charging(enemy, unit, ground);
            return Threat{move_left(battle, rules, enemy), worth ? chance_from(*worth) : 0};
        };
        // One that does not shoot loses nothing by an even fight, and gains nothing by waiting.
        const auto appetite = [&](const Unit& enemy) {
            constexpr int for_having_no_fire = 8;
            const std::optional<double> worth = prospect.charging(unit, enemy, ground_of(battle, enemy));
            return worth ? chance_from(*worth - by_fire / 2) + (by_fire > 0 ? 0 : for_having_no_fire) : 0;
        };
        const Manner manner{.action = act::move,
                            .allowance = allowance,
                            .slow = rules.slow,
                            .stand_off = by_fire > by_steel ? range : Length{},
                            .supports = guns,
                            .turns_to_fire = rules.all_round,
                            .charges = true,
                            .appetite = std::cref(appetite),
                            .network = "club",
                            .chooser = chooser,
                            .move_left = [&](const Unit& mate) { return move_left(battle, rules, mate); },
                            .fire = std::cref(fire),
                            .threat = std::cref(threat),
                            .vigour = [&](const Unit& each) { return vigour_of(each); }};
        return plan_move(battle, unit, manner, enemies);
    }

    std::optional<Rated> rate_attack(BookAction which, const Unit& unit) const {
        // A melee that is about even is fought, since the enemy would fight it in his turn.
        const book::Action& written = rules.book.actions[which];
        const int willing = written.must ? 2000 : written.role == Role::melee ? 50 : 0;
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

    std::optional<Rated> rate_own(BookAction which, const Unit& unit) const {
        const std::optional<double> gain = expected_worth({battle, rules, unit}, which);
        if (!gain) return std::nullopt;
        // Nobody would choose to test, so a test that nothing calls for is taken as owed.
        const bool owed = rules.book.actions[which].role == Role::morale && !rules.actions[which].called;
        if (*gain <= 0 && !owed) return std::nullopt;
        return Rated{
            {{action_of(which), unit.id}, *gain > 0 ? "on the odds it gains by it" : "the rules give it this test"},
            tenths(*gain)};
    }

    std::optional<Advice> advise_book_action(const Unit& unit, bool attacks) const {
        std::optional<Rated> best;
        for (const BookAction which : rules.per_phase[battle.phase.index() - 1].book_actions) {
            const bool aims = rules.actions[which].reach.has_value();
            if ((aims && !attacks) || check_action(battle, rules, {action_of(which), unit.id})) continue;
            std::optional<Rated> offer = aims ? rate_attack(which, unit) : rate_own(which, unit);
            if (offer && (!best || offer->worth > best->worth)) best = std::move(offer);
        }
        return best ? std::optional(std::move(best->advice)) : std::nullopt;
    }

    int vigour_of(const Unit& unit) const { return static_cast<int>(worth_of_unit(battle, rules, unit, 0)); }

    std::optional<Advice> advise(Scope scope) const {
        if (battle.phase == set_up_phase) return std::nullopt;
        const bool moves = Rules::in_phase(battle, rules.move_phase) && scope.side == battle.active;
        const auto plan = [&](const Unit& unit) {
            std::optional<Advice> advice = advise_book_action(unit, true);
            return advice || !moves ? advice : advise_move(unit);
        };
        if (auto advice = first_advice(battle, scope, plan)) return advice;
        for (const Unit& unit : battle.units) {
            if (!scope.includes(battle, unit) || (unit.on_table() && unit.placed)) continue;
            if (auto advice = advise_book_action(unit, false)) return advice;
        }
        return moves ? bring_on_reserve(battle, scope, act::enter) : std::nullopt;
    }

    static const Rules& rules_in(const RuleSet& set) { return rules_of(set); }
    static std::optional<Decision> decide(const Why& /*why*/, const Ask& /*ask*/) { return std::nullopt; }
};

}  // namespace

const Tactics tactics = tactics_by<Tactician>();

}  // namespace adjutant::club
