#include "core/generator/generator.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/generator/forces.h"
#include "core/generator/situation.h"
#include "core/opponent/simulate/simulate.h"
#include "core/rules/catalogue.h"
#include "core/scenario/problems.h"
#include "core/text/errors.h"
#include "core/text/wording.h"

namespace adjutant::generator {
namespace {

constexpr int furthest_lean = 24;

/// One version of the scenario, and how its trials have gone.
struct Version {
    Scenario scenario;
    Position start;
    int battles = 0;
    PerSide<int> wins;

    /// By how many tenths of a standard error the weaker side's share is above `percent`, squared and with its sign.
    int margin_over(int percent) const {
        const long long over = 100LL * std::min(wins.first, wins.second) - static_cast<long long>(percent) * battles;
        return static_cast<int>(100 * over * std::abs(over) / std::max(1, battles * percent * (100 - percent)));
    }
    bool is_proven() const { return battles >= 48 && margin_over(30) >= 25 * 25; }
    bool is_doubtful() const { return margin_over(43) <= -12 * 12; }
};

void check_wishes(const Wishes& wishes) {
    const auto [width, depth] = wishes.table;
    if (std::min(width, depth) < least_table.width || std::max(width, depth) > largest_table.width) {
        throw InputError(fmt::format("Each side of the table must be from {} to {}.", to_text(least_table.width),
                                     to_text(largest_table.width)));
    }
    if (!wishes.forces || wishes.forces->rules == wishes.rules) return;
    const auto rules = make_rules(wishes.rules);
    const Declaration& declared = declaration_of(*rules);
    bool fits = rules_key(wishes.forces->rules) == rules_key(wishes.rules);
    for_each_unit(*wishes.forces, [&](const Place& /*place*/, const UnitPlan& unit) {
        fits = fits && declared.type(unit.type) != nullptr;
    });
    if (fits) return;
    throw InputError(
        fmt::format("The forces are for the {} rules, and not the {}. Choose those rules, or other forces.",
                    declaration_of(*make_rules(wishes.forces->rules)).name, declared.name));
}

/// The armies and the table, with no ground yet.
Situation muster_for(const Wishes& wishes, const Period& period, Dice& dice) {
    const auto diced = static_cast<Kind>(dice.any_of(kind_keys.size()));
    Situation situation{wishes.kind.value_or(diced), {.rules = wishes.rules, .table = wishes.table}};
    situation.commands = {(wishes.players + 1) / 2, std::max(1, wishes.players / 2)};
    const int by_time = period.units * wishes.hours * (wishes.players + 4) / 24;
    const int by_room = period.units * wishes.table.width.whole_inches() * wishes.table.depth.whole_inches() / 1'700;
    situation.units = wishes.units.value_or(std::max({std::min(by_time, by_room), 3 * situation.commands.first, 4}));
    if (wishes.forces) {
        situation.blank.base = wishes.forces->base;
        if (wishes.forces->rules == wishes.rules) situation.blank.house_rules = wishes.forces->house_rules;
        situation.armies = own_armies(*wishes.forces, period, dice);
    } else {
        situation.armies = raise_armies(period, declaration_of(*make_rules(wishes.rules)), situation.units, dice);
    }
    // An army that is short of figures had better be the one that balancing would make the smaller.
    const PerSide<int> owned{std::min(situation.units, units_of(situation.armies.first)),
                             std::min(situation.units, units_of(situation.armies.second))};
    const bool attacker_is_larger = period.leans[static_cast<std::size_t>(situation.kind)] >= 0;
    const bool changes_sides = one_in(dice, 2);
    if (owned.first == owned.second ? changes_sides : (owned.first < owned.second) == attacker_is_larger)
        std::swap(situation.armies.first, situation.armies.second);
    situation.units = std::max(owned.first, owned.second);
    return situation;
}

void choose_ground(Situation& situation, const Period& period, Dice& dice) {
    // A chase wants the length of the table, and a line of battle its width.
    const Size table = *situation.blank.table;
    const bool is_chase = situation.kind == Kind::rearguard || situation.kind == Kind::break_out;
    const bool is_long = std::max(table.width, table.depth) > inches(84);
    const bool from_west = (is_chase && !is_long) == (table.width > table.depth) && table.width != table.depth;
    const bool reversed = one_in(dice, 2);
    situation.attackers_edge =
        from_west ? (reversed ? Edge::east : Edge::west) : (reversed ? Edge::south : Edge::north);
    situation.country = lay_country(from_west ? Size{table.depth, table.width} : table, situation.kind, period, dice);
    situation.either_place = !one_in(dice, 3) && (situation.kind == Kind::defence || situation.kind == Kind::crossing);
}

/// Leans one way and the other, in ever smaller steps, until a version's trials leave little doubt.
class Balancer {
public:
    Balancer(const Situation& situation, const Wishes& wishes, const TrialProgress& progress)
        : situation_(situation), wishes_(wishes), progress_(progress) {}

    const Version& best_from(Lean lean) {
        int longest_step = 8;
        int last_way = 0;
        for (Version* version = &version_at(lean); !version->is_proven() && play(*version);) {
            if (version->battles < 6 || !version->is_doubtful()) continue;
            const int lead = version->wins.first - version->wins.second;
            const int way = lead > 0 ? -1 : 1;
            if (std::exchange(last_way, way) == -way) longest_step = std::max(1, longest_step / 2);
            const int step = std::clamp(7 * std::abs(lead) / version->battles, 1, longest_step);
            const Lean next{std::clamp(lean.size + way * step, -furthest_lean, furthest_lean)};
            const auto tried = versions_.find(next);
            const bool is_no_better =
                tried != versions_.end() && tried->second.battles >= 12 && tried->second.is_doubtful();
            lean = is_no_better && lean.nudge != way ? Lean{lean.size, lean.nudge + way} : next;
            version = &version_at(lean);
        }
        const auto merit = [](const auto& each) {
            return each.second.battles == 0 ? -1'000'000 : each.second.margin_over(each.second.battles < 24 ? 90 : 30);
        };
        return std::ranges::max_element(versions_, {}, merit)->second;
    }

    int trials() const { return trials_; }

private:
    Version& version_at(Lean lean) {
        if (const auto known = versions_.find(lean); known != versions_.end()) return known->second;
        std::optional<Scenario> scenario = scenario_of(situation_, lean);
        if (!scenario) {
            throw InputError(
                fmt::format("There is no room to deploy {} a side on that table. Have fewer, or a larger table.",
                            counted(situation_.units, "unit")));
        }
        Position start = muster(*scenario);
        return versions_[lean] = {std::move(*scenario), std::move(start)};
    }

    bool play(Version& version) {
        if (trials_ == wishes_.most_trials || (trials_ > 0 && progress_ && !progress_(trials_))) return false;
        Battle battle = version.start.battle;
        play_out(battle, *version.start.rules, ~wishes_.seed * 1'000 + static_cast<std::uint64_t>(++trials_));
        ++version.battles;
        if (const std::optional<Side> winner = battle.verdict.value().winner) ++version.wins[*winner];
        return true;
    }

    const Situation& situation_;
    const Wishes& wishes_;
    const TrialProgress& progress_;
    std::map<Lean, Version> versions_;
    int trials_ = 0;
};

}  // namespace

std::string Generated::balance_in_words() const {
    return fmt::format("{}: in {} between recruits of the computer, {} won {} and {} {}. The aim is 30% or more each.",
                       is_balanced() ? "Balanced" : "Not balanced", counted(battles, "trial battle"),
                       side_subject(scenario.sides.first.name), wins.first, side_subject(scenario.sides.second.name),
                       wins.second);
}

Generated generate(const Wishes& wishes, const TrialProgress& progress) {
    check_wishes(wishes);
    const Period period = period_of(wishes.rules);
    Dice dice(wishes.seed);
    Situation situation = muster_for(wishes, period, dice);
    choose_ground(situation, period, dice);
    Balancer balancer(situation, wishes, progress);
    const Version& best = balancer.best_from({period.leans[static_cast<std::size_t>(situation.kind)]});
    Generated made{best.scenario, situation.kind, balancer.trials(), best.battles, best.wins};
    made.scenario.briefing += "\n\n" + made.balance_in_words();
    const PerSide<SidePlan>& sides = made.scenario.sides;
    if (const int larger = std::max(units_of(sides.first), units_of(sides.second)); wishes.units > larger)
        made.notes.push_back(fmt::format("The forces allow the larger side only {}.", counted(larger, "unit")));
    if (count_of(sides.first.brigades) + count_of(sides.second.brigades) < wishes.players)
        made.notes.emplace_back("There are too few units to give every player a command.");
    return made;
}

}  // namespace adjutant::generator
