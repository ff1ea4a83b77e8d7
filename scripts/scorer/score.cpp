// Measures the generator and the veteran, on one thread, for docs/performance.md.
//   score generator RULES FIRST_SEED SCENARIOS BATTLES [MOST_TRIALS]
//   score veteran RULES FIRST_SEED SCENARIOS BATTLES, where "network" in place of "veteran" does not look ahead
// The seeds take the kinds of battle in turn. RULES may instead be a built-in scenario, for that one alone.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ctime>
#include <map>
#include <set>

#include "core/book/book_file.h"
#include "core/engine/dice/dice.h"
#include "core/generator/generator.h"
#include "core/opponent/commander.h"
#include "core/opponent/simulate/simulate.h"
#include "core/opponent/veteran/move_network.h"
#include "core/scenario/scenario_file.h"

namespace adjutant {
namespace {

using generator::kind_keys;

generator::Wishes wishes_for(const std::string& rules, int seed) {
    return {.rules = std::ranges::count(book::built_in_books(), rules) > 0 ? book::load_book_text(rules) : rules,
            .seed = static_cast<std::uint64_t>(seed),
            .kind = static_cast<generator::Kind>(seed % count_of(kind_keys))};
}

void score_generator(const std::string& rules, int first, int count, int battles, int most_trials) {
    int faulty = 0;
    int unbalanced = 0;
    int lopsided = 0;
    int trials = 0;
    double making = 0;
    double playing = 0;
    double dearest = 0;
    for (int seed = first; seed < first + count; ++seed) {
        generator::Wishes wishes = wishes_for(rules, seed);
        wishes.most_trials = most_trials;
        const std::clock_t start = std::clock();
        const generator::Generated made = generator::generate(wishes);
        const std::clock_t middle = std::clock();
        const std::string text = write_scenario(made.scenario);
        const Findings findings = check_scenario(text, "It", {});
        const Position position = muster(read_scenario(text, "It"));
        const std::clock_t read = std::clock();
        const SimulationResult result = simulate(position, {battles, 1, 1});
        const auto a_battle = static_cast<double>(std::clock() - read) / battles;
        const bool is_faulty = !findings.faults.empty() || !findings.warnings.empty();
        const bool is_lopsided = 10 * std::min(result.wins.first, result.wins.second) < 3 * battles;
        faulty += is_faulty ? 1 : 0;
        unbalanced += made.is_balanced() ? 0 : 1;
        lopsided += is_lopsided ? 1 : 0;
        trials += made.trials;
        making += static_cast<double>(middle - start);
        playing += a_battle;
        dearest = std::max(dearest, static_cast<double>(middle - start) / a_battle);
        if (is_faulty) {
            fmt::print("seed {}, {}: {} to {} of {} after {} trials, then {} to {}. {}{}\n", seed,
                       key_of(kind_keys, made.kind), made.wins.first, made.wins.second, made.battles, made.trials,
                       result.wins.first, result.wins.second, fmt::join(findings.faults, " "),
                       fmt::join(findings.warnings, " "));
        }
    }
    fmt::print(
        "{}: {} faulty, {} not balanced, {} under 30% in {} more battles; {} trials each; the time of {:.0f} battles, "
        "and at most {:.0f}\n",
        rules, faulty, unbalanced, lopsided, battles, trials / count, making / playing, dearest);
}

struct FirstThoughts final : MoveChooser {
    std::size_t choose(const MoveNetwork& network, const Unit& /*unit*/, std::span<const Idea> ideas) override {
        return network.first_choice(ideas);
    }
};

struct Tally {
    int battles = 0;
    int won = 0;
    int lost = 0;
    int melees = 0;

    int share() const { return (200 * won / std::max(1, won + lost) + 1) / 2; }
    void add(const Tally& more) {
        *this = {battles + more.battles, won + more.won, lost + more.lost, melees + more.melees};
    }
};

enum class Enemy : std::uint8_t { recruit, veteran, sits_still };

/// As `side` sees them. One who sits still shoots and fights back as a recruit does, but never moves a unit.
Tally play(const Position& start, Side side, Level level, Enemy enemy, int battles, int seed, MoveChooser* chooser) {
    const Declaration& rules = start.rules->declaration();
    Tally tally{battles};
    for (int number = 0; number < battles; ++number) {
        Battle battle = start.battle;
        battle[side].level = level;
        if (enemy == Enemy::veteran) battle[enemy_of(side)].level = Level::veteran;
        Dice dice(static_cast<std::uint64_t>(seed), static_cast<std::uint64_t>(2 * number) + (side == Side::first));
        std::set<std::tuple<int, PhaseId, UnitId>> halted;
        play_until(battle, *start.rules, dice, {}, chooser, [&](Order& order) {
            if (!order.unit) return;
            if (order.target && !rules.is_fire(order.action) && rules.actions[order.action].key != "close")
                ++tally.melees;
            if (enemy != Enemy::sits_still || !order.to || battle[*order.unit].side == side) return;
            order.to = battle[*order.unit].pose;
            if (!halted.emplace(half_bound_of(battle), battle.phase, *order.unit).second) order = end_of_phase().order;
        });
        if (battle.verdict->winner) ++(battle.verdict->winner == side ? tally.won : tally.lost);
    }
    return tally;
}

void score_veteran(const std::string& rules, int first, int count, int battles, MoveChooser* chooser) {
    const bool is_built_in = std::ranges::count(built_in_scenarios(), rules) > 0;
    std::map<std::string_view, PerSide<std::pair<Tally, Tally>>> seats;
    Tally all;
    Tally veterans;
    Tally recruits;
    Tally sitters;
    Tally runners;
    for (int seed = first; seed < first + count; ++seed) {
        const generator::Wishes wishes = wishes_for(rules, seed);
        const Position start =
            muster(is_built_in ? load_scenario(rules).scenario : generator::generate(wishes).scenario);
        for (const Side side : both_sides) {
            const Tally veteran = play(start, side, Level::veteran, Enemy::recruit, battles, seed, chooser);
            const Tally recruit = play(start, side, Level::recruit, Enemy::recruit, 4 * battles, seed, chooser);
            auto& seat = seats[is_built_in ? "it" : key_of(kind_keys, *wishes.kind)][side];
            seat.first.add(veteran);
            seat.second.add(recruit);
            all.add(veteran);
            recruits.add(recruit);
            // A recruit who wins by getting away runs for the edge, and fights only where his way is barred.
            if (std::ranges::any_of(start.battle.goals, [&](const Goal& goal) {
                    return goal.kind == GoalKind::exit && goal.wins && goal.side != side;
                }))
                runners.add(veteran);
        }
        // The second side is the one that has anything to gain by it.
        sitters.add(play(start, Side::first, Level::veteran, Enemy::sits_still, (battles + 1) / 2, seed, chooser));
        veterans.add(play(start, Side::first, Level::veteran, Enemy::veteran, (battles + 3) / 4, seed, chooser));
    }
    fmt::print("{}: won {} of {} decided, {}%. By seat, with a recruit's share:", rules, all.won, all.won + all.lost,
               all.share());
    for (const auto& [kind, seat] : seats) {
        fmt::print(" {} {} ({}), {} ({});", kind, seat.first.first.share(), seat.first.second.share(),
                   seat.second.first.share(), seat.second.second.share());
    }
    fmt::print("\n  melees {:.1f} to recruits' {:.1f}; lost {} of {} to sitting still, and {} of {} to running\n",
               1.0 * veterans.melees / veterans.battles, 1.0 * recruits.melees / recruits.battles, sitters.lost,
               sitters.battles, runners.lost, runners.battles);
}

}  // namespace
}  // namespace adjutant

int main(int count, char** arguments) try {
    using namespace adjutant;
    const std::vector<std::string> words(arguments, arguments + count);
    if (count < 6 || (words[1] != "generator" && words[1] != "veteran" && words[1] != "network"))
        throw std::invalid_argument("score generator|veteran|network RULES FIRST_SEED SCENARIOS BATTLES");
    FirstThoughts first_thoughts;
    if (words[1] == "generator") {
        score_generator(words[2], std::stoi(words[3]), std::stoi(words[4]), std::stoi(words[5]),
                        count > 6 ? std::stoi(words[6]) : generator::Wishes().most_trials);
    } else {
        score_veteran(words[2], std::stoi(words[3]), std::stoi(words[4]), std::stoi(words[5]),
                      words[1] == "network" ? &first_thoughts : nullptr);
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
