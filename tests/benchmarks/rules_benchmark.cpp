#include <benchmark/benchmark.h>

#include <pcg_random.hpp>

#include "core/engine/dice/dice.h"
#include "core/engine/sequence.h"
#include "core/model/nearby.h"
#include "core/odds/query.h"
#include "core/opponent/commander.h"
#include "core/opponent/simulate/simulate.h"
#include "core/play/amending/amending.h"
#include "core/play/game/automatic_steps.h"
#include "core/view/story.h"
#include "tests/benchmarks/battles.h"

namespace adjutant::benchmarks {
namespace {

constexpr int units_a_side = 20;

/// Ten times the worked melee: 14,800 points against 6,400.
void exact_melee_odds(benchmark::State& state) {
    Scenario scenario{.title = "Melee", .rules = "napoleonic"};
    OddsQuery query{OddsKind::melee};
    for (const Side side : both_sides) scenario.sides[side].brigades.emplace_back();
    for (int i = 0; i < units_a_side; ++i) {
        scenario.sides.first.brigades[0].units.push_back({"Horse", "cavalry", query.units.emplace_back(100 + i)});
        scenario.sides.second.brigades[0].units.push_back({"Foot", "line", query.targets.emplace_back(200 + i)});
        query.commits.emplace_back(query.units.back(), 500);
    }
    const Position position = muster(scenario);
    for ([[maybe_unused]] auto iteration : state)
        state.counters["attacker_wins"] = exact_odds(position, query).attacker_wins;
}
BENCHMARK(exact_melee_odds)->Unit(benchmark::kMillisecond);

/// The same melee as a bare loop, with one random number a die and none of the engine's overhead.
void million_sampled_melees(benchmark::State& state) {
    constexpr int trials = 1'000'000;
    constexpr int stands = 2 * units_a_side;
    pcg32 random(1);
    const auto factor = [&](int dice) {
        std::uint32_t sum = stands;
        for (int die = 0; die < dice; ++die) sum += random(10) < 4 ? 1 : 0;
        return sum;
    };
    for ([[maybe_unused]] auto iteration : state) {
        int wins = 0;
        for (int trial = 0; trial < trials; ++trial) {
            const std::array factors{factor(148), factor(64)};
            std::array<std::uint32_t, 2> products{};
            while (products[0] == products[1])
                products = {factors[0] * (random(10) + 1), factors[1] * (random(10) + 1)};
            wins += products[0] > products[1] ? 1 : 0;
        }
        state.counters["attacker_wins"] = static_cast<double>(wins) / trials;
    }
}
BENCHMARK(million_sampled_melees)->Unit(benchmark::kMillisecond);

void battles_on_threads(benchmark::State& state) {
    const Position start = muster(puerco_gordo(1));
    for ([[maybe_unused]] auto iteration : state) {
        benchmark::DoNotOptimize(
            simulate(start, {.battles = 400, .seed = 1, .threads = static_cast<int>(state.range(0))}));
    }
}
BENCHMARK(battles_on_threads)->Arg(1)->Arg(2)->UseRealTime()->Unit(benchmark::kMillisecond);

void bound_with_copies(benchmark::State& state, const char* scenario) {
    Position start = muster(tiled(scenario, static_cast<int>(state.range(1))));
    for (const Side side : both_sides) start.battle[side].level = state.range(0) == 0 ? Level::recruit : Level::veteran;
    double bounds = 0;
    std::uint64_t seed = 0;
    for ([[maybe_unused]] auto iteration : state) {
        Battle battle = start.battle;
        play_out(battle, *start.rules, ++seed);
        bounds += battle.bound;
    }
    state.counters["a_bound"] = benchmark::Counter(bounds, benchmark::Counter::kIsRate | benchmark::Counter::kInvert);
}

/// The first volley of a battle of two bounds gets one more hit.
void amend_first_volley(benchmark::State& state) {
    Session session(begin_battle(puerco_gordo(static_cast<int>(state.range(0))), {}, 1));
    while (session.battle().bound < 3 && play_step(session)) {
    }
    const auto line_in = [](const StepRecord& step) { return line_of(step, Viewer::umpire()); };
    const StepRecord& volley = *std::ranges::find_if(
        session.steps(), [&](const StepRecord& step) { return line_in(step).find(" fire ") != std::string::npos; });
    const std::string line = line_in(volley);
    const std::size_t hits = line.find(" hits ") + 6;
    const Amendment amendment{Amendment::Kind::replace, volley.id,
                              line.substr(0, hits) + std::to_string(std::stoi(line.substr(hits)) + 1) + " anyway"};
    state.counters["steps"] = session.head();
    for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(preview_of(session, amendment));
}
BENCHMARK(amend_first_volley)->Arg(1)->Arg(10)->Iterations(3)->Unit(benchmark::kMillisecond);

/// The Civil War set-up, with every commander hiding all that he may.
void set_up_with_copies(benchmark::State& state) {
    Position start = muster(tiled("easton", static_cast<int>(state.range(0))));
    for (Division& division : start.battle.divisions) division.rating = 200;
    keep_ranks(start.battle);
    Dice dice(1);
    for ([[maybe_unused]] auto iteration : state) {
        Battle battle = start.battle;
        ComputerPlayers players(battle, *start.rules);
        Step step(battle, dice, players);
        while (const auto order = start.rules->menu(battle).leading) carry_out(step, *start.rules, *order);
    }
}
BENCHMARK(set_up_with_copies)->Arg(10)->Arg(100)->Iterations(100)->Unit(benchmark::kMillisecond);

void three_and_thirty(benchmark::internal::Benchmark* each) {
    each->ArgNames({"veteran", "copies"})->ArgsProduct({{0, 1}, {3, 30}})->Iterations(5)->Unit(benchmark::kMillisecond);
}
BENCHMARK_CAPTURE(bound_with_copies, napoleonic, "puerco-gordo")->Apply(three_and_thirty);
BENCHMARK_CAPTURE(bound_with_copies, civil_war, "easton")->Apply(three_and_thirty);
BENCHMARK_CAPTURE(bound_with_copies, revolution, "crumpton")->Apply(three_and_thirty);
BENCHMARK_CAPTURE(bound_with_copies, medieval, "abbey-of-puy")->Apply(three_and_thirty);
BENCHMARK_CAPTURE(bound_with_copies, ww2, "simgrad")->Apply(three_and_thirty);

}  // namespace
}  // namespace adjutant::benchmarks
