// The commands that work out chances: odds and simulate.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cmath>
#include <sstream>

#include <algorithm>
#include "app/arguments.h"
#include "app/commands.h"
#include "app/json_output.h"
#include "core/book/book_file.h"
#include "core/model/limits.h"
#include "core/odds/query.h"
#include "core/opponent/simulate/simulate.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"

namespace adjutant::app {
namespace {

using Case = OddsKind;

struct OddsArguments {
    std::string file;
    std::string kind;
    std::string units;
    std::optional<std::string> targets;
    std::optional<std::string> third;  ///< An action's name comes first, which moves its units one along.
    std::vector<std::string> facts;
    std::optional<std::string> distance;
    std::optional<std::string> cover;
    std::optional<int> actions;
    bool return_fire = false;
    std::vector<std::string> commits;
    std::vector<std::string> cards;
    std::optional<int> trials;
    std::optional<std::uint64_t> seed;
    bool json = false;
};

struct SimulateArguments {
    std::string scenario;
    std::optional<int> battles;
    std::optional<std::uint64_t> seed;
    std::optional<int> threads;
    std::optional<std::string> random;
    std::vector<std::string> levels;
    bool json = false;
};

UnitNumber unit_from(std::string_view text) {
    return UnitNumber(whole_number(text, 1, limits::unit_number, "A unit"));
}

std::vector<UnitNumber> units_from(std::string_view text) {
    std::vector<UnitNumber> units;
    for (std::size_t start = 0; start <= text.size();) {
        const std::string_view word = text.substr(start, text.find(',', start) - start);
        units.push_back(unit_from(word));
        start += word.size() + 1;
    }
    return units;
}

Length distance_from(const std::string& text, Measure measure) {
    std::istringstream in(text);
    in.imbue(std::locale::classic());
    double measured = 0;
    const Length most = inches(2 * limits::table_inches);
    if (in >> measured && in.eof() && measured >= 0 && measured <= measure.of(most)) return measure.length(measured);
    throw InputError(fmt::format("--distance must be {} from 0 to {}, such as 7.5, not \"{}\".",
                                 measure.metric ? "centimetres" : "inches", number_in(most, measure), excerpt(text)));
}

Stat fact_from(std::string_view text) {
    const auto [name, value] = split_pair(text, "--set as FACT=N, such as cover=1");
    std::istringstream in(value);
    in.imbue(std::locale::classic());
    double number = 0;
    if (in >> number && in.eof() && std::abs(number) <= limits::stat_size) return {name, number};
    throw InputError(fmt::format("--set {} must be a number from -{} to {}, not \"{}\".", excerpt(name),
                                 limits::stat_size, limits::stat_size, excerpt(value)));
}

void require_fitting_options(const OddsArguments& given, const OddsQuery& query) {
    const auto refuse_if = [&](bool misplaced, std::string_view option) {
        if (misplaced) throw InputError(fmt::format("{} does not apply to {}. Leave it out.", option, given.kind));
    };
    refuse_if(given.targets && query.kind == Case::morale, "A second unit");
    refuse_if(given.distance && query.kind == Case::melee, "--distance");
    refuse_if(given.cover && query.kind != Case::fire && (query.kind != Case::action || !given.third), "--cover");
    refuse_if(given.third && query.kind != Case::action, "A third unit");
    refuse_if(!given.facts.empty() && query.kind != Case::action, "--set");
    refuse_if(given.actions && query.kind != Case::fire, "--actions");
    refuse_if(given.return_fire && query.kind != Case::fire, "--return");
    refuse_if(!given.commits.empty() && query.kind != Case::melee, "--commit");
    refuse_if(!given.cards.empty() && query.kind != Case::melee, "--card");
    refuse_if(
        (query.units.size() > 1 || query.targets.size() > 1) && query.kind != Case::melee && query.kind != Case::action,
        "A list of units");
    if (!given.targets && query.kind != Case::morale) {
        throw InputError(fmt::format("The enemy is missing. Write it as: odds FILE {} 11 51", given.kind));
    }
}

OddsQuery query_from(const OddsArguments& given, Measure measure) {
    constexpr std::array<std::string_view, 4> kinds{"fire", "melee", "morale", "action"};
    constexpr std::array<std::string_view, 2> holders{"attacker", "defender"};
    OddsQuery query;
    query.kind = static_cast<Case>(chosen_word(given.kind, kinds, "KIND"));
    const bool named = query.kind == Case::action;
    if (named && !given.targets)
        throw InputError("The unit is missing. Write it as: odds FILE action NAME UNIT [TARGET]");
    if (named) query.action = given.units;
    query.units = units_from(named ? *given.targets : given.units);
    if (const std::optional<std::string>& enemy = named ? given.third : given.targets)
        query.targets = units_from(*enemy);
    std::ranges::transform(given.facts, std::back_inserter(query.given), fact_from);
    require_fitting_options(given, query);
    if (given.distance) query.distance = distance_from(*given.distance, measure);
    if (given.cover) query.cover = lowered(*given.cover);
    query.actions = given.actions;
    query.return_fire = given.return_fire;
    for (const std::string_view commit : given.commits) {
        const auto [unit, points] = split_pair(commit, "--commit as UNIT=POINTS, such as 11=500");
        const UnitNumber number = unit_from(unit);
        query.commits.emplace_back(number, whole_number(points, 0, limits::reserve_points, "POINTS"));
    }
    for (const std::string& card : given.cards) {
        (chosen_word(card, holders, "--card") == 0 ? query.attacker_card : query.defender_card) = true;
    }
    return query;
}

Json odds_json(Case kind, const OddsReport& report) {
    Json json;
    if (kind == Case::fire) json = {{"hits", report.hits}};
    if (!report.counted.empty()) json["counted"] = report.counted;
    if (kind == Case::morale) json = {{"level", report.level}, {"passes", report.passes}};
    if (kind == Case::melee) json = {{"attacker_wins", report.attacker_wins}, {"defender_wins", report.defender_wins}};
    for (const ScoreChance& each : report.scores) {
        const auto add = [&](Json& sum) { sum = each.chance + (sum.is_null() ? 0 : sum.get<double>()); };
        add(json["scores"][std::to_string(each.score)]);
        add(json["results"][each.result]);
    }
    if (report.attacker_points) json["attacker_points"] = *report.attacker_points;
    if (report.defender_points) json["defender_points"] = *report.defender_points;
    if (report.estimate) json["estimate"] = true;
    return json;
}

std::string share_text(double chance) {
    return fmt::format("{:6.2f}%", chance * 100);
}

void say_odds(Case kind, const OddsReport& report, bool by_book) {
    const auto points = [](std::optional<int> count) { return count ? counted(*count, "point") : ""; };
    std::vector<std::vector<std::string>> rows;
    if (kind == Case::fire) {
        for (const double chance : report.hits)
            rows.push_back({report.counted.empty() ? counted(count_of(rows), "hit") : report.counted[rows.size()],
                            share_text(chance)});
    } else if (kind == Case::action) {
        for (const ScoreChance& each : report.scores)
            rows.push_back({fmt::format("Score {}", each.score), share_text(each.chance), each.result});
    } else if (kind == Case::melee) {
        rows.push_back({"Attacker wins", share_text(report.attacker_wins), points(report.attacker_points)});
        rows.push_back({"Defender wins", share_text(report.defender_wins), points(report.defender_points)});
    } else {
        rows.push_back(
            {by_book ? "Passes" : fmt::format("Passes at level {}", report.level), share_text(report.passes)});
    }
    say_table(rows);
}

void show_odds(const OddsArguments& given) {
    const Session session = open_battle_or_scenario(given.file);
    const OddsQuery query = query_from(given, session.battle().measure);
    const OddsReport report = given.trials
                                  ? tried_odds(session.position(), query, *given.trials, given.seed.value_or(0))
                                  : exact_odds(session.position(), query);
    if (given.json) {
        say_json(odds_json(query.kind, report));
        return;
    }
    say_odds(query.kind, report, book::is_rule_book(session.battle().rules));
    if (given.trials) {
        say(fmt::format("These are frequencies in {}.", counted(*given.trials, "trial")));
    } else if (report.estimate) {
        say("This is an estimate: there were too many branches to count them all.");
    }
}

/// With Wilson's 95% interval, which stays honest near 0% and 100%.
std::vector<std::string> outcome_row(const std::string& label, int count, int battles) {
    constexpr double z = 1.96;
    const double scale = battles + z * z;
    const double middle = (count + z * z / 2) / scale;
    const double margin = z * std::sqrt(static_cast<double>(count) * (battles - count) / battles + z * z / 4) / scale;
    return {label, with_commas(count), fmt::format("{:5.1f}%", 100.0 * count / battles),
            fmt::format("({:.1f}% to {:.1f}%)", 100 * std::max(middle - margin, 0.0), 100 * (middle + margin))};
}

void simulate_battles(const SimulateArguments& given) {
    const Session session = open_battle_or_scenario(given.scenario);
    const Battle& battle = session.battle();
    SimulationPlan plan{
        .battles = *given.battles, .seed = given.seed.value_or(0), .threads = given.threads.value_or(0)};
    if (given.random) plan.random = side_named(battle, *given.random);
    for (const std::string& text : given.levels) {
        const auto [side, level] = split_pair(text, "SIDE=LEVEL");
        plan.levels[side_named(battle, side)] = static_cast<Level>(chosen_word(level, level_keys, "--level"));
    }
    const SimulationResult result = [&] {
        Progress progress;
        return simulate(session.position(), plan, [&](int done) {
            progress.show(fmt::format("{} of {}", with_commas(done), counted(plan.battles, "battle")));
            return true;
        });
    }();
    if (given.json) {
        Json wins;
        for (const Side side : both_sides) wins[battle[side].name] = result.wins[side];
        say_json({{"battles", result.battles},
                  {"wins", std::move(wins)},
                  {"draws", result.draws},
                  {"mean_bounds", result.mean_bounds()},
                  {"fought", result.fought}});
        return;
    }
    say(fmt::format("{}: {} of computer play, with 95% intervals", battle.title, counted(result.battles, "battle")));
    say_table({outcome_row(battle.sides.first.name, result.wins.first, result.battles),
               outcome_row(battle.sides.second.name, result.wins.second, result.battles),
               outcome_row("Drawn", result.draws, result.battles)},
              "  ");
    say(fmt::format("They lasted {:.1f} bounds on average. Both sides took losses in {}.", result.mean_bounds(),
                    with_commas(result.fought)));
}

void add_odds(CLI::App& program) {
    auto [command, given] =
        add_command(program, "odds", "Work out the exact odds of a volley, a melee or a test", show_odds);
    add_operand(command, "FILE", given.file, "A battle file, a scenario file or a built-in key");
    add_operand(command, "KIND", given.kind,
                "fire, melee or morale; or for a club's own rules, action NAME UNIT [TARGET]");
    add_operand(command, "UNITS", given.units,
                "The firer, the unit that tests, or the attackers as 11,12 with the lead first");
    add_text(command, "ENEMY", given.targets, "", "The target, or the defenders with the lead first");
    add_text(command, "TARGET", given.third, "", "action: the target, after the action's name and the unit");
    add_repeated(command, "--set", given.facts, "FACT=N",
                 "action: the value of a fact, or of any name in its formulas");
    add_text(command, "--distance", given.distance, "IN", "fire: to the target. morale: to the brigade commander");
    add_text(command, "--cover", given.cover, "KIND", "fire: the terrain that the target is in, or open");
    add_count(command, "--actions", given.actions, 1, 99, "fire: how many actions are spent firing");
    command.add_flag("--return", given.return_fire, "fire: it is return fire");
    add_repeated(command, "--commit", given.commits, "UNIT=POINTS",
                 "melee: reserve points, from the largest reserve that applies");
    add_repeated(command, "--card", given.cards, "WHO", "melee: the attacker or the defender plays a +1 card");
    add_count(command, "--trials", given.trials, 1, 100'000'000,
              "Play it so many times with dice, and report frequencies");
    add_seed(command, given.seed, "Fixes the dice of --trials (default: 0)");
    command.add_flag("--json", given.json, "Write JSON");
}

}  // namespace

void add_odds_commands(CLI::App& program) {
    add_odds(program);
    auto [command, given] =
        add_command(program, "simulate", "Play many battles to check a scenario's balance", simulate_battles);
    add_operand(command, "SCENARIO", given.scenario, "A scenario file, a built-in key, or a battle as it stands");
    add_count(command, "--battles", given.battles, 1, 100'000'000, "How many to play")->required();
    add_seed(command, given.seed, "One seed gives one result on any number of threads (default: 0)");
    add_count(command, "--threads", given.threads, 1, 256, "How many to play at once (default: one for each core)");
    add_text(command, "--random", given.random, "SIDE", "This side chooses at random among its legal moves");
    add_repeated(command, "--level", given.levels, "SIDE=LEVEL",
                 "How well a side plays: recruit (the default) or veteran");
    command.add_flag("--json", given.json, "Write JSON");
}

}  // namespace adjutant::app
