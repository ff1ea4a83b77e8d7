#include "core/opponent/veteran.h"

#include <algorithm>

#include "core/engine/describer.h"
#include "core/engine/rule_fault.h"
#include "core/model/nearby.h"
#include "core/model/placement.h"
#include "core/opponent/simulate.h"
#include "core/opponent/staff_work.h"
#include "core/view/known.h"

namespace adjutant {
namespace {

constexpr int bounds_between_reviews = 2;
/// How many bounds it plays through in its head. The first review has twice as many.
constexpr int bounds_a_review = 50;
/// The trials of one review are cut in proportion for armies larger than this.
constexpr int units_in_full = 60;

/// The battle as the side supposes it to be: no hidden enemy, standard data sheets, and a recruit to play against.
Battle imagined_by(const Battle& battle, const Declaration& rules, Side side) {
    Battle imagined = known_to(battle, rules, Viewer::of(side));
    if (!imagined.events.empty()) imagined.settings = battle.settings;
    imagined[enemy_of(side)].level = Level::recruit;
    imagined[side].planned_in = imagined.last_bound;
    for (Unit& unit : imagined.units) {
        if (unit.side != side) unit.reserves = rules.type(unit.type)->reserves;
    }
    deploy(imagined);
    keep_ranks(imagined);
    return imagined;
}

/// The style of the rule set, and then its neighbours.
std::vector<Style> styles_to_try(Style usual, Temper temper) {
    constexpr int bounds_for_temper = 1;
    constexpr int at_once = 99;
    usual.assault_bounds += bounds_for_temper * (static_cast<int>(temper) - static_cast<int>(Temper::steady));
    std::vector<Style> styles(5, usual);
    styles[1].massing = usual.massing > 10 ? 0 : 40;
    styles[2].assault_bounds = usual.assault_bounds > 5 || temper == Temper::cautious ? 3 : at_once;
    styles[3].defence = usual.defence == Style::Defence::closes_up ? Style::Defence::stands : Style::Defence::closes_up;
    if (temper != Temper::cautious)
        styles[4].defence = usual.defence == Style::Defence::sallies ? Style::Defence::stands : Style::Defence::sallies;
    return styles;
}

/// The verdict counts most. The share of the losses tells a near thing from a rout, and so steadies a few trials.
int worth_of(const Battle& end, const RuleSet& rules, Side side) {
    PerSide<int> losses;
    for (const Brigade& brigade : end.brigades) losses[brigade.side] += rules.describer().losses(end, brigade);
    const int for_losses = end[side].temper == Temper::cautious ? 150 : end[side].temper == Temper::rash ? 50 : 100;
    const std::optional<Side> winner = end.verdict->winner;
    return (!winner          ? 0
            : winner == side ? 50
                             : -50) +
           for_losses * (losses[enemy_of(side)] - losses[side]) / (losses.first + losses.second + 4);
}

struct Candidate {
    Plan plan;
    int worth = 0;
};

/// Every plan meets the same dice. The worst is dropped after each share of the trials.
Plan best_of_trials(std::vector<Candidate> candidates, const Battle& imagined, const RuleSet& rules, Side side,
                    int trials) {
    Battle battle;
    auto seed = static_cast<std::uint64_t>(half_bound_of(imagined)) << 16U;
    while (candidates.size() > 1) {
        const int rounds = trials / (count_of(candidates) - 1) / count_of(candidates);
        for (int round = 0; round < std::max(1, rounds) && trials >= count_of(candidates); ++round) {
            ++seed;
            for (Candidate& candidate : candidates) {
                battle = imagined;
                for (const auto& [unit, task] : candidate.plan) battle[unit].task = task;
                try {
                    play_out(battle, rules, seed);
                    candidate.worth += worth_of(battle, rules, side);
                } catch (const RuleFault&) {  // NOLINT(bugprone-empty-catch): it is said if the real battle meets it.
                }
                --trials;
            }
        }
        std::ranges::stable_sort(candidates, std::greater(), &Candidate::worth);
        candidates.pop_back();
    }
    return std::move(candidates[0].plan);
}

}  // namespace

bool review_is_due(const Battle& battle, Side side) {
    const Army& army = battle[side];
    if (!is_veteran(battle, side) || !battle.uses_map || battle.phase == set_up_phase) return false;
    return army.planned_in == 0 || (side == battle.active && battle.bound >= army.planned_in + bounds_between_reviews);
}

Order review_plan(const Battle& battle, const RuleSet& rules, Side side) {
    // A few trials may mislead, so the plan in hand, or else the usual one, starts with a lead.
    constexpr int for_the_first = 100;
    const int bounds_of_trials = bounds_a_review * (battle[side].planned_in == 0 ? 2 : 1);

    const Battle imagined = imagined_by(battle, rules.declaration(), side);
    std::vector<Candidate> candidates;
    if (battle[side].planned_in != 0 && plan_still_fits(imagined, side)) candidates.emplace_back();
    for (const Style& style : styles_to_try(rules.style(), battle[side].temper)) {
        Plan plan = draft_plan(imagined, rules.declaration(), side, style);
        if (std::ranges::count(candidates, plan, &Candidate::plan) == 0) candidates.push_back({std::move(plan)});
    }
    candidates[0].worth = for_the_first;
    const int trials = bounds_of_trials * units_in_full / std::max(units_in_full, count_of(imagined.units)) /
                       std::max(2, battle.last_bound - battle.bound + 1);
    Plan plan = best_of_trials(std::move(candidates), imagined, rules, side, trials);

    const std::vector<UnitId> real =
        units_where(battle, [&](const Unit& unit) { return knows_of(Viewer::of(side), unit); });
    for (Assignment& each : plan) each.unit = real[each.unit.index()];
    return plan_order(side, plan);
}

}  // namespace adjutant
