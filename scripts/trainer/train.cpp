// Improves a veteran's judgement by play: it chooses with some chance, and leans toward the choices that turned out
// well.
//   train FILE BATTLES RATE SCENARIO...
#include <fmt/format.h>
#include <fmt/os.h>

#include <random>

#include "core/opponent/simulate/simulate.h"
#include "core/opponent/veteran/move_network.h"
#include "core/rules/catalogue.h"
#include "core/scenario/scenario_file.h"
#include "scripts/trainer/critic.h"

namespace adjutant::training {
namespace {

using Policy = Network<sign_count, MoveNetwork::pattern_count>;

/// What a move earns whatever comes of it. Where the result does not care, this keeps a brigade together, in line and
/// facing the enemy, and spares the game master small moves.
float good_order(const MoveFeatures& move) {
    const int points = 2 * move[Sign::keeps_line] + 2 * move[Sign::stays] + move[Sign::faces] - 3 * move[Sign::alone] +
                       std::min(move[Sign::nearer_post], 100);
    return static_cast<float>(points) * 1e-5F;
}

class Pupil final : public MoveChooser {
public:
    explicit Pupil(const MoveNetwork& network) {
        const auto copy = [](const auto& from, auto& to) {
            std::ranges::transform(from, to.begin(), [](float weight) { return weight / MoveNetwork::one; });
        };
        copy(network.plain, policy_.weights.plain);
        copy(network.shares, policy_.weights.shares);
        for (std::size_t each = 0; each < MoveNetwork::pattern_count; ++each)
            copy(network.patterns[each], policy_.weights.patterns[each]);
        policy_.settle(1);
    }

    void begin_battle(Side side) {
        side_ = side;
        half_bound_ = 0;
        choices_.clear();
        readings_.clear();
        odds_.clear();
        orders_.clear();
    }
    void begin_half_bound() { ++half_bound_; }

    std::size_t choose(const MoveNetwork& /*network*/, const Unit& unit, std::span<const Idea> moves) override {
        const std::size_t first = readings_.size();
        for (const auto& [move, features] : moves) {
            Policy::Input input{};
            std::ranges::transform(features.signs, input.begin(), [](float sign) { return sign / 100; });
            readings_.push_back(policy_.read(input));
            orders_.push_back(good_order(features));
        }
        const auto readings = std::span(readings_).subspan(first);
        const auto best = std::ranges::max_element(readings, {}, &Policy::Reading::worth);
        for (const Policy::Reading& reading : readings) odds_.push_back(std::exp(reading.worth - best->worth));
        if (unit.side != side_) return static_cast<std::size_t>(best - readings.begin());
        const auto odds = std::span(odds_).subspan(first);
        const std::size_t made = std::discrete_distribution<std::size_t>(odds.begin(), odds.end())(whims_);
        choices_.push_back({half_bound_, first, moves.size(), made});
        return made;
    }

    /// The policy gradient, and a slight wish to keep an open mind.
    void learn(std::span<const float> gains) {
        constexpr float for_doubt = 0.0004F;
        // In a large battle each choice matters less to the result.
        const float weight = 80.0F / static_cast<float>(80 + choices_.size()) * 2;
        for (const Choice& choice : choices_) {
            const auto odds = std::span(odds_).subspan(choice.first, choice.count);
            const float total = std::accumulate(odds.begin(), odds.end(), 0.0F);
            const auto earns = [&](std::size_t i) {
                return weight * (orders_[choice.first + i] - for_doubt * std::log(odds[i] + 1e-9F));
            };
            float mean = 0;
            for (std::size_t i = 0; i < odds.size(); ++i) mean += odds[i] / total * earns(i);
            for (std::size_t i = 0; i < odds.size(); ++i) {
                const float chance = odds[i] / total;
                const float surprise = (i == choice.made ? 1.0F : 0.0F) - chance;
                if (std::abs(surprise) > 0.002F)
                    policy_.push(readings_[choice.first + i],
                                 surprise * gains[choice.half_bound] + chance * (earns(i) - mean));
            }
        }
    }

    void step(float rate, float settling) {
        policy_.step(rate);
        policy_.settle(settling);
    }

    void save(const std::string& path) const {
        const auto row = [](const auto& weights) {
            std::vector<long> whole(weights.size());
            std::ranges::transform(weights, whole.begin(),
                                   [](float weight) { return std::lround(weight * MoveNetwork::one); });
            return fmt::format("[{}]", fmt::join(whole, ", "));
        };
        auto file = fmt::output_file(path);
        file.print(
            "# Written by scripts/trainer. See core/opponent/veteran/move_network.h.\nplain = {}\nshares = "
            "{}\npatterns = [\n",
            row(policy_.settled.plain), row(policy_.settled.shares));
        for (const auto& pattern : policy_.settled.patterns) file.print("  {},\n", row(pattern));
        file.print("]\n");
    }

private:
    struct Choice {
        std::size_t half_bound;
        std::size_t first;  ///< Of its moves, in the three lists below.
        std::size_t count;
        std::size_t made;
    };

    Policy policy_;
    std::mt19937 whims_{std::random_device()()};
    Side side_ = Side::first;
    std::size_t half_bound_ = 0;
    std::vector<Choice> choices_;
    std::vector<Policy::Reading> readings_;
    std::vector<float> odds_;
    std::vector<float> orders_;
};

enum class Match : std::uint8_t { usual, against_a_veteran, set_out_afresh };

/// Mostly the scenario against a recruit. The rest keep it from learning only that, and a side that does badly against
/// a veteran gets more practice at it.
Match vary(Battle& battle, Side side, Dice& dice, bool is_outmatched) {
    const int lot = dice.roll(12);
    const Match match = lot == 1                          ? Match::set_out_afresh
                        : lot <= (is_outmatched ? 10 : 2) ? Match::against_a_veteran
                                                          : Match::usual;
    battle[side].level = Level::veteran;
    battle[enemy_of(side)].level = match == Match::against_a_veteran ? Level::veteran : Level::recruit;
    if (match == Match::set_out_afresh) {
        for (Unit& unit : battle.units) unit.placed = false;
    }
    return match;
}

void train(const std::string& path, int battles, float rate, std::span<char* const> scenarios) {
    constexpr int batch = 12;
    // The critic has these to itself.
    constexpr int first_battles = 600;
    std::vector<Position> starts;
    for (const char* scenario : scenarios) starts.push_back(muster(load_scenario(scenario).scenario));
    const std::string_view key = rules_key(starts[0].battle.rules);
    if (std::ranges::any_of(starts, [&](const Position& start) { return rules_key(start.battle.rules) != key; }))
        throw std::invalid_argument("The scenarios must all be of one rule set.");
    Dice dice(std::random_device{}());
    Pupil pupil(network_for(key));
    Critic critic(dice);
    KindsOfThrow kinds_of_throw;
    std::vector<std::array<int, 2>> records(starts.size());
    // The share of late that each side has won between veterans.
    std::vector<PerSide<float>> shares(starts.size());
    for (int number = 1; number <= battles; ++number) {
        const std::size_t kind = static_cast<std::size_t>(number / 2) % starts.size();
        const auto side = static_cast<Side>(number % 2);
        Battle battle = starts[kind].battle;
        const Match match = vary(battle, side, dice, shares[kind][side] < 0.33F);
        Recorder recorder(starts[kind], side, kind, static_cast<std::uint64_t>(dice.roll(1 << 30)), kinds_of_throw);
        pupil.begin_battle(side);
        recorder.begin_half_bound(battle);
        play_until(
            battle, *starts[kind].rules, recorder,
            [&] {
                recorder.begin_half_bound(battle);
                pupil.begin_half_bound();
                return false;
            },
            &pupil);
        const std::vector<float> gains = critic.review(recorder.moments(), recorder.result(battle));
        if (number > first_battles) pupil.learn(gains);
        if (number % batch == 0) {
            critic.step();
            // What is saved is about the mean of the last fifth.
            if (number > first_battles) pupil.step(rate, std::min(1.0F, 5.0F * batch / static_cast<float>(battles)));
        }
        if (match == Match::against_a_veteran) {
            for (const Side each : both_sides)
                shares[kind][each] += 0.01F * ((battle.verdict->winner == each ? 1.0F : 0.0F) - shares[kind][each]);
        }
        if (match == Match::usual && battle.verdict->winner) ++records[kind][battle.verdict->winner == side ? 0 : 1];
        if (number % std::max(1, battles / 6) != 0) continue;
        fmt::print("{:>7} battles:", number);
        for (std::size_t each = 0; each < starts.size(); ++each) {
            const auto [won, lost] = records[each];
            fmt::print(" {}% (between veterans {:.0f} to {:.0f})", 100 * won / std::max(1, won + lost),
                       100 * shares[each].first, 100 * shares[each].second);
        }
        fmt::print("\n");
        std::fflush(stdout);
        std::ranges::fill(records, std::array<int, 2>{});
        pupil.save(path);
    }
}

}  // namespace
}  // namespace adjutant::training

int main(int count, char** arguments) try {
    const std::span<char* const> words(arguments, static_cast<std::size_t>(count));
    if (count < 5) throw std::invalid_argument("train FILE BATTLES RATE SCENARIO...");
    adjutant::training::train(words[1], std::stoi(words[2]), std::stof(words[3]), words.subspan(4));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
