// Lists each outcome of a throw, with its exact chance.
#include <algorithm>
#include <map>

#include "core/engine/dice/throws.h"

namespace adjutant {
namespace {

/// The chance of 0, 1, 2… successes. Adding one die at a time never underflows where it matters, as powers do.
std::vector<double> binomial(int dice, double each) {
    std::vector<double> chance(static_cast<std::size_t>(dice) + 1);
    chance[0] = 1;
    for (std::size_t thrown = 1; thrown < chance.size(); ++thrown) {
        for (std::size_t hits = thrown; hits > 0; --hits)
            chance[hits] = chance[hits] * (1 - each) + chance[hits - 1] * each;
        chance[0] *= 1 - each;
    }
    return chance;
}

/// The chance of each score, when each round gives one side a point or neither.
class ScoreTable {
public:
    explicit ScoreTable(int rounds) : size_(static_cast<std::size_t>(rounds) + 1), chance_(size_ * size_) {
        chance_[0] = 1;
    }

    void add_round(double first_scores, double second_scores) {
        ++played_;
        for (std::size_t first = played_ + 1; first-- > 0;) {
            for (std::size_t second = played_ - first + 1; second-- > 0;) {
                double& cell = chance_[first * size_ + second];
                cell *= std::max(0.0, 1 - first_scores - second_scores);
                if (first > 0) cell += first_scores * chance_[(first - 1) * size_ + second];
                if (second > 0) cell += second_scores * chance_[first * size_ + second - 1];
            }
        }
    }

    void list(std::vector<Branch>& branches) const {
        for (std::size_t i = 0; i < chance_.size(); ++i) {
            branches.push_back({{static_cast<int>(i / size_), static_cast<int>(i % size_)}, chance_[i]});
        }
    }

private:
    std::size_t size_;
    std::vector<double> chance_;
    std::size_t played_ = 0;
};

void hit_dice_branches(HitDice dice, std::vector<Branch>& branches) {
    constexpr double higher = 0.45;
    constexpr double not_lower = 0.55;
    const int rounds = std::max(dice.first, dice.second);
    ScoreTable table(rounds);
    for (int round = 0; round < rounds; ++round) {
        const bool first = round < dice.first;
        const bool second = round < dice.second;
        const double scores = first && second ? higher : not_lower;
        table.add_round(first ? scores : 0, second ? scores : 0);
    }
    table.list(branches);
}

void pairing_branches(const Pairing& pairing, std::vector<Branch>& branches) {
    const std::size_t pairs = std::min(pairing.first.size(), pairing.second.size());
    ScoreTable table(static_cast<int>(pairs));
    for (std::size_t pair = 0; pair < pairs; ++pair) {
        const auto at_most = [&](const std::vector<int>& modifiers, int score) {
            double chance = 1;
            for (std::size_t i = pair; i < modifiers.size(); i += pairs)
                chance *= std::clamp(score - modifiers[i], 0, 10) / 10.0;
            return chance;
        };
        const auto beats = [&](const std::vector<int>& one, const std::vector<int>& other) {
            double chance = 0;
            for (int score = -10; score <= 30; ++score) {
                chance += (at_most(one, score) - at_most(one, score - 1)) * at_most(other, score - 1);
            }
            return chance;
        };
        table.add_round(beats(pairing.first, pairing.second), beats(pairing.second, pairing.first));
    }
    table.list(branches);
    std::erase_if(branches, [](const Branch& branch) { return branch.outcome.first == branch.outcome.second; });
    double decided = 0;
    for (const Branch& branch : branches) decided += branch.chance;
    for (Branch& branch : branches) branch.chance /= decided;
}

/// The chance of each total of the faces, from 0.
std::vector<double> faces_added(const Sum::Hand& hand) {
    std::vector<double> chance{1};
    const auto sides = static_cast<std::size_t>(hand.sides);
    for (int die = 0; die < hand.dice; ++die) {
        std::vector<double> next(chance.size() + sides);
        for (std::size_t total = 0; total < chance.size(); ++total) {
            for (std::size_t face = 1; face <= sides; ++face) next[total + face] += chance[total] / hand.sides;
        }
        chance = std::move(next);
    }
    return chance;
}

/// Where a die may count twice, or its face is noted.
void rich_pool_branches(const Pool& pool, double thrown_again, std::vector<Branch>& branches) {
    using Chances = std::map<std::pair<int, int>, double>;
    Chances die;
    for (int face = 1; face <= pool.sides; ++face) {
        const auto [hits, noted] = read_die(pool, face);
        die[{hits, noted}] += ((pool.throws_again(face) ? 0 : 1) + thrown_again) / pool.sides;
    }
    Chances all{{{0, 0}, 1}};
    for (int thrown = 0; thrown < pool.dice; ++thrown) {
        Chances next;
        for (const auto& [so_far, chance] : all) {
            for (const auto& [more, share] : die)
                next[{so_far.first + more.first, so_far.second + more.second}] += chance * share;
        }
        all = std::move(next);
    }
    for (const auto& [outcome, chance] : all) branches.push_back({{outcome.first, outcome.second}, chance});
}

void pool_branches(const Pool& pool, std::vector<Branch>& branches) {
    double each = static_cast<double>(pool.faces_that_hit()) / pool.sides;
    const double again = pool.reroll == Reroll::none ? 0 : pool.reroll == Reroll::ones ? 1.0 / pool.sides : 1 - each;
    if (!pool.is_plain()) return rich_pool_branches(pool, again, branches);
    if (again > 0 && !pool.hits(1)) each += again * each;
    for (const double chance : binomial(pool.dice, each)) branches.push_back({{count_of(branches)}, chance});
}

void sum_branches(const Sum& sum, std::vector<Branch>& branches) {
    const std::vector<double> own = faces_added(sum.own);
    const std::vector<double> enemy = faces_added(sum.enemy.value_or(Sum::Hand{}));
    for (std::size_t first = 0; first < own.size(); ++first) {
        for (std::size_t second = 0; second < enemy.size(); ++second)
            branches.push_back({{static_cast<int>(first), static_cast<int>(second)}, own[first] * enemy[second]});
    }
}

}  // namespace

double contest_chance(Contest contest) {
    int wins = 0;
    int ties = 0;
    int beaten = 0;  // How many of the second side's faces the present face beats.
    for (int face = 1; face <= 10; ++face) {
        while (beaten < 10 && (beaten + 1) * contest.second < face * contest.first) ++beaten;
        wins += beaten;
        if (beaten < 10 && (beaten + 1) * contest.second == face * contest.first) ++ties;
    }
    return static_cast<double>(wins) / (100 - ties);
}

void list_branches(const Throw& what, std::vector<Branch>& branches) {
    branches.clear();
    const auto add = [&](double chance) { branches.push_back({{count_of(branches)}, chance}); };
    std::visit(Overloaded{
                   [&](const Test& test) {
                       const int level = std::clamp(test.level, 0, 100);
                       add((100 - level) / 100.0);
                       add(level / 100.0);
                   },
                   [&](const Pool& pool) { pool_branches(pool, branches); },
                   [&](const Contest& contest) {
                       const double wins = contest_chance(contest);
                       add(1 - wins);
                       add(wins);
                   },
                   [&](const Bands& table) {
                       int below = 0;
                       for (const Band& band : table.bands) {
                           const int top = &band == &table.bands.back() ? 100 : std::clamp(band.up_to, below, 100);
                           add((top - below) / 100.0);
                           below = top;
                       }
                   },
                   [&](const Pile& pile) {
                       const int total = dice_for(what).sides;
                       for (const int weight : pile.weights) add(static_cast<double>(weight) / total);
                   },
                   [&](const HitDice& dice) { hit_dice_branches(dice, branches); },
                   [&](const Pairing& pairing) { pairing_branches(pairing, branches); },
                   [&](const Sum& sum) { sum_branches(sum, branches); },
               },
               what);
    std::erase_if(branches, [](const Branch& branch) { return branch.chance <= 0; });
}

}  // namespace adjutant
