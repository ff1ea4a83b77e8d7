#include "core/odds/enumerate.h"

#include <algorithm>
#include <memory>

#include "core/engine/dice/dice.h"

namespace adjutant {
namespace {

struct OverBudget {};

/// Gives each run the next path through the tree of throws, like an odometer.
class Walker final : public Chance {
public:
    explicit Walker(int budget) : budget_(budget) {}

    Outcome resolve(const Why& /*why*/, const Throw& what) override {
        if (Fork* fork = fresh_fork()) fork->open(what);
        return follow();
    }

    /// Ways to the same result are one branch, so that all that follows is walked once for them.
    Outcome add_up(const Why& /*why*/, const Tally& what, const Throws& throws) override {
        if (!what.says_all) return throws(*this);
        if (Fork* fork = fresh_fork()) fork->open(throws, budget_);
        return follow();
    }

    std::optional<std::size_t> by_odds(const Why& /*why*/, const Odds& chances) override {
        if (Fork* fork = fresh_fork()) fork->open(chances());
        return static_cast<std::size_t>(follow().first);
    }

    double chance() const { return chance_; }

    bool next_path() {
        depth_ = 0;
        chance_ = 1;
        for (; open_ > 0; --open_) {
            Fork& fork = forks_[open_ - 1];
            if (++fork.taken < fork.branches.size()) return true;
        }
        return false;
    }

private:
    struct Fork {
        std::vector<Branch> branches;
        std::size_t taken = 0;
        std::optional<Pool> pool;
        std::unique_ptr<Walker> within;

        /// The same pool comes up again under every branch above it, and is by far the dearest to work out.
        void open(const Throw& what) {
            taken = 0;
            const auto* next = std::get_if<Pool>(&what);
            if (next != nullptr && pool == *next) return;
            pool = next != nullptr ? std::optional(*next) : std::nullopt;
            list_branches(what, branches);
        }

        void open(const std::vector<double>& chances) {
            taken = 0;
            pool.reset();
            branches.clear();
            for (const double chance : chances) branches.push_back({{count_of(branches)}, chance});
        }

        void open(const Throws& throws, int budget) {
            taken = 0;
            pool.reset();
            branches.clear();
            if (!within) within = std::make_unique<Walker>(budget);
            int paths = 0;
            do {
                if (++paths > budget) throw OverBudget{};
                const Outcome outcome = throws(*within);
                const auto key = [](const Outcome& each) { return std::pair(each.first, each.second); };
                auto place = std::ranges::lower_bound(branches, key(outcome), {},
                                                      [&](const Branch& each) { return key(each.outcome); });
                if (place == branches.end() || key(place->outcome) != key(outcome))
                    place = branches.insert(place, {outcome, 0});
                place->chance += within->chance();
            } while (within->next_path());
        }
    };

    /// Null unless the path has come to a throw for the first time.
    Fork* fresh_fork() {
        if (depth_ < open_) return nullptr;
        if (open_ == forks_.size()) forks_.emplace_back();
        return &forks_[open_++];
    }

    Outcome follow() {
        const Fork& fork = forks_[depth_++];
        chance_ *= fork.branches[fork.taken].chance;
        return fork.branches[fork.taken].outcome;
    }

    int budget_;

    std::vector<Fork> forks_;
    std::size_t open_ = 0;
    std::size_t depth_ = 0;
    double chance_ = 1;
};

std::size_t run_trial(const Trial& trial, Chance& chance, Distribution& into) {
    const auto result = static_cast<std::size_t>(trial(chance));
    if (result >= into.chance.size()) into.chance.resize(result + 1);
    return result;
}

}  // namespace

Distribution enumerate(const Trial& trial, int budget) try {
    Distribution distribution;
    Walker walker(budget);
    int paths = 0;
    do {
        if (++paths > budget) throw OverBudget{};
        const std::size_t result = run_trial(trial, walker, distribution);
        distribution.chance[result] += walker.chance();
    } while (walker.next_path());
    return distribution;
} catch (const OverBudget&) {
    constexpr int samples_per_branch = 20;
    return sample(trial, budget / samples_per_branch + 1, 0);
}

Distribution sample(const Trial& trial, int trials, std::uint64_t seed) {
    Distribution distribution{.estimate = true};
    Dice dice(seed);
    for (int i = 0; i < trials; ++i) {
        const std::size_t result = run_trial(trial, dice, distribution);
        distribution.chance[result] += 1;
    }
    for (double& count : distribution.chance) count /= trials;
    return distribution;
}

}  // namespace adjutant
