// Improves a veteran's judgement by play: it chooses with some chance, and leans toward the choices that turned out
// well. It plays only generated scenarios, from seeds that nothing is scored on.
//   train FILE BATTLES RATE ZEAL RULES...
#include <fmt/format.h>
#include <fmt/os.h>
#include <fmt/ranges.h>

#include <random>
#include <utility>

#include "core/book/book_file.h"
#include "core/generator/generator.h"
#include "core/opponent/simulate/simulate.h"
#include "core/opponent/veteran/move_network.h"
#include "core/text/text_file.h"
#include "scripts/trainer/critic.h"

namespace adjutant::training {
namespace {

using Policy = Network<sign_count, MoveNetwork::pattern_count>;

/// What a move earns whatever comes of it. Where the result does not care, this keeps a brigade together, in line and
/// facing the enemy, spares the game master small moves, and brings on the melees that a club comes for.
float good_order(const MoveFeatures& move, int zeal) {
    const int points = 2 * move[Sign::keeps_line] + 2 * move[Sign::stays] + move[Sign::faces] - 3 * move[Sign::alone] +
                       std::min(move[Sign::nearer_post], 100) +
                       (move[Sign::chance] >= -20 ? zeal * move[Sign::charge] : 0);
    return static_cast<float>(points) * 1e-5F;
}

class Pupil final : public MoveChooser {
public:
    Pupil(const MoveNetwork& network, int zeal) : zeal_(zeal) {
        const auto copy = [](const auto& from, auto& to) {
            std::ranges::transform(from, to.begin(), [](float weight) { return weight / MoveNetwork::one; });
        };
        copy(network.plain, policy_.weights.plain);
        copy(network.shares, policy_.weights.shares);
        for (std::size_t each = 0; each < MoveNetwork::pattern_count; ++each)
            copy(network.patterns[each], policy_.weights.patterns[each]);
        policy_.settle(1);
    }

    int charges = 0;  ///< That it has chosen.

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
            orders_.push_back(good_order(features, zeal_));
        }
        const auto readings = std::span(readings_).subspan(first);
        const auto best = std::ranges::max_element(readings, {}, &Policy::Reading::worth);
        for (const Policy::Reading& reading : readings) odds_.push_back(std::exp(reading.worth - best->worth));
        if (unit.side != side_) return static_cast<std::size_t>(best - readings.begin());
        const auto odds = std::span(odds_).subspan(first);
        const std::size_t made = std::discrete_distribution<std::size_t>(odds.begin(), odds.end())(whims_);
        charges += moves[made].move.target ? 1 : 0;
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
        // The patterns have many more weights, and need many more battles to learn what the plain ones do.
        policy_.step(rate, 4);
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

    int zeal_;
    Policy policy_;
    std::mt19937 whims_{std::random_device()()};
    Side side_ = Side::first;
    std::size_t half_bound_ = 0;
    std::vector<Choice> choices_;
    std::vector<Policy::Reading> readings_;
    std::vector<float> odds_;
    std::vector<float> orders_;
};

struct Lesson {
    Position start;
    std::size_t kind = 0;
};

/// Roughly balanced, on tables and with armies of several sizes.
std::vector<Lesson> lessons_in(std::span<char* const> all_rules, Dice& dice) {
    constexpr std::size_t count = 150;
    constexpr int first_seed = 1'000'000;
    constexpr std::array tables{Size{inches(72), inches(48)}, Size{inches(72), inches(48)},
                                Size{inches(96), inches(48)}, Size{inches(108), inches(60)}};
    std::vector<Lesson> lessons;
    for (std::size_t number = 0; number < count; ++number) {
        const std::string rules = all_rules[number % all_rules.size()];
        const bool is_book = std::ranges::count(book::built_in_books(), rules) > 0;
        const std::size_t kind = number % generator::kind_keys.size();
        const generator::Wishes wishes{.rules = is_book ? book::load_book_text(rules) : rules,
                                       .seed = static_cast<std::uint64_t>(first_seed + dice.roll(first_seed)),
                                       .kind = static_cast<generator::Kind>(kind),
                                       .table = tables[dice.any_of(tables.size())],
                                       .hours = 1 + dice.roll(3),
                                       .most_trials = 12};
        lessons.push_back({muster(generator::generate(wishes).scenario), kind});
    }
    return lessons;
}

void train(const std::string& path, int battles, float rate, int zeal, std::span<char* const> rules) {
    constexpr int batch = 10;
    // The critic has these to itself.
    constexpr int first_battles = 900;
    Dice dice(std::random_device{}());
    const std::vector<Lesson> lessons = lessons_in(rules, dice);
    Pupil pupil(read_network(read_text(path).text, path), zeal);
    Critic critic(dice);
    KindsOfThrow kinds_of_throw;
    std::array<PerSide<std::array<int, 2>>, generator::kind_keys.size()> records{};
    for (int number = 1; number <= battles; ++number) {
        const auto& [start, kind] = lessons[static_cast<std::size_t>(number / 2) % lessons.size()];
        const auto side = static_cast<Side>(number % 2);
        // Mostly against a recruit. The rest keep it from learning only that.
        const bool meets_recruit = dice.roll(8) > 1;
        Battle battle = start.battle;
        battle[side].level = Level::veteran;
        battle[enemy_of(side)].level = meets_recruit ? Level::recruit : Level::veteran;
        Recorder recorder(start, side, kind, static_cast<std::uint64_t>(dice.roll(1 << 30)), kinds_of_throw);
        pupil.begin_battle(side);
        recorder.begin_half_bound(battle);
        play_until(
            battle, *start.rules, recorder,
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
        if (meets_recruit && battle.verdict->winner) ++records[kind][side][battle.verdict->winner == side ? 0 : 1];
        if (number % std::max(1, battles / 6) != 0) continue;
        const auto share = [](std::array<int, 2> record) {
            return 100 * record[0] / std::max(1, record[0] + record[1]);
        };
        fmt::print("{:>7} battles:", number);
        for (std::size_t each = 0; each < records.size(); ++each)
            fmt::print(" {} {}% {}%", generator::kind_keys[each], share(records[each].first),
                       share(records[each].second));
        fmt::print(", {:.1f} charges\n", 6.0 * std::exchange(pupil.charges, 0) / battles);
        std::fflush(stdout);
        records = {};
        pupil.save(path);
    }
}

}  // namespace
}  // namespace adjutant::training

int main(int count, char** arguments) try {
    const std::span<char* const> words(arguments, static_cast<std::size_t>(count));
    if (count < 6) throw std::invalid_argument("train FILE BATTLES RATE ZEAL RULES...");
    adjutant::training::train(words[1], std::stoi(words[2]), std::stof(words[3]), std::stoi(words[4]),
                              words.subspan(5));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
