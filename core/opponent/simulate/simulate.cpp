#include "core/opponent/simulate/simulate.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

#include "core/engine/describer.h"
#include "core/engine/sequence.h"
#include "core/model/nearby.h"
#include "core/model/placement.h"
#include "core/opponent/commander.h"
#include "core/opponent/simulate/random_player.h"
#include "core/rules/catalogue.h"

namespace adjutant {
namespace {

class Automata final : public Players {
public:
    Automata(const Battle& battle, const RuleSet*& rules, std::optional<Side> random, Dice& dice)
        : battle_(battle), rules_(rules), random_(random), dice_(dice) {}

    Reply ask(const Why& why, const Ask& question) override {
        return why.side == random_ ? random_reply(question, dice_)
                                   : Reply{computer_answer(battle_, *rules_, why, question).values};
    }

private:
    const Battle& battle_;
    const RuleSet*& rules_;
    std::optional<Side> random_;
    Dice& dice_;
};

void play_with(Battle& battle, const RuleSet& first_rules, Chance& chance, Dice& dice, std::optional<Side> random,
               const std::function<bool()>& enough = {}, MoveChooser* chooser = nullptr,
               const Overseer& overseer = {}) {
    deploy(battle);
    for (Unit& unit : battle.units) {
        unit.stale = false;
        if (!is_veteran(battle, unit.side)) unit.task.reset();
    }
    if (!battle.ranks) keep_ranks(battle);
    const RuleSet* in_force = &first_rules;
    Automata players(battle, in_force, random, dice);
    Step step(battle, chance, players);
    // An event may change the rules.
    const bool may_change =
        std::ranges::any_of(battle.events, [](const ScriptEvent& event) { return !event.rules.empty(); });
    std::vector<RuleSetting> settings = may_change ? battle.settings : std::vector<RuleSetting>();
    std::shared_ptr<const RuleSet> later_rules;
    for (int half = half_bound_of(battle); !battle.verdict;) {
        if (enough && std::exchange(half, half_bound_of(battle)) != half_bound_of(battle) && enough()) break;
        if (may_change && !battle.last_actor && battle.settings != settings) {
            settings = battle.settings;
            later_rules = make_rules(battle.rules, settings);
            in_force = later_rules.get();
        }
        const RuleSet& rules = *in_force;
        const Menu menu = rules.menu(battle);
        Order order = menu.leading          ? *menu.leading
                      : menu.side == random ? random_order(battle, rules, menu, dice)
                                            : computer_order(battle, rules, menu, chooser).order;
        if (overseer) overseer(order);
        carry_out(step, rules, order);
    }
    battle.ranks.reset();
}

void count_battle(SimulationResult& result, const Position& from, const Battle& battle) {
    const Describer& describer = from.rules->describer();
    ++result.battles;
    ++(battle.verdict->winner ? result.wins[*battle.verdict->winner] : result.draws);
    const auto bound = static_cast<std::size_t>(battle.bound);
    if (result.ended_in.size() <= bound) result.ended_in.resize(bound + 1);
    ++result.ended_in[bound];
    PerSide<bool> hurt;
    for (const Brigade& brigade : battle.brigades) {
        const int losses = describer.losses(battle, brigade);
        result.losses[brigade.id.index()] += losses;
        if (losses > 0) hurt[brigade.side] = true;
    }
    if (hurt.first && hurt.second) ++result.fought;
}

}  // namespace

double SimulationResult::mean_bounds() const {
    double sum = 0;
    for (std::size_t bound = 0; bound < ended_in.size(); ++bound) sum += static_cast<double>(bound) * ended_in[bound];
    return battles == 0 ? 0 : sum / battles;
}

void play_out(Battle& battle, const RuleSet& rules, std::uint64_t seed, std::optional<Side> random) {
    Dice dice(seed);
    play_with(battle, rules, dice, dice, random);
}

void play_until(Battle& battle, const RuleSet& rules, Chance& chance, const std::function<bool()>& enough,
                MoveChooser* chooser, const Overseer& overseer) {
    Dice unused(0);
    play_with(battle, rules, chance, unused, {}, enough, chooser, overseer);
}

SimulationResult simulate(const Position& from, const SimulationPlan& plan, const SimulationProgress& progress) {
    SimulationResult result{.loss_label = from.rules->describer().review().loss_label};
    result.losses.resize(from.battle.brigades.size());
    std::atomic<long long> next{0};
    std::atomic<bool> cancelled{false};
    std::mutex counting;
    // Each battle has its own dice, and the totals are whole numbers, so the order of finishing does not matter.
    const auto work = [&] {
        Battle battle;
        for (long long number = next++; number < plan.battles && !cancelled; number = next++) {
            battle = from.battle;
            for (const Side side : both_sides) {
                if (plan.levels[side]) battle[side].level = plan.levels[side];
            }
            Dice dice(plan.seed, static_cast<std::uint64_t>(number));
            play_with(battle, *from.rules, dice, dice, plan.random);
            const std::scoped_lock lock(counting);
            count_battle(result, from, battle);
            if (progress && !progress(result.battles)) cancelled = true;
        }
    };
    const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    const int threads = std::min(plan.threads > 0 ? plan.threads : cores, plan.battles);
    std::vector<std::future<void>> workers(static_cast<std::size_t>(std::max(0, threads)));
    for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
    for (std::future<void>& worker : workers) worker.get();
    return result;
}

}  // namespace adjutant
