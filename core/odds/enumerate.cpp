#include "core/odds/enumerate.h"

#include "core/engine/dice.h"

namespace adjutant {
namespace {

/// Gives each run the next path through the tree of throws, like an odometer.
class Walker final : public Chance {
public:
    Outcome resolve(const Why& /*why*/, const Throw& what) override {
        if (depth_ == open_) {
            if (open_ == forks_.size()) forks_.emplace_back();
            forks_[open_++].open(what);
        }
        const Fork& fork = forks_[depth_++];
        chance_ *= fork.branches[fork.taken].chance;
        return fork.branches[fork.taken].outcome;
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

        /// The same pool comes up again under every branch above it, and is by far the dearest to work out.
        void open(const Throw& what) {
            taken = 0;
            const auto* next = std::get_if<Pool>(&what);
            if (next != nullptr && pool == *next) return;
            pool = next != nullptr ? std::optional(*next) : std::nullopt;
            list_branches(what, branches);
        }
    };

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

Distribution enumerate(const Trial& trial, int budget) {
    constexpr int samples_per_branch = 20;
    Distribution distribution;
    Walker walker;
    int paths = 0;
    do {
        if (++paths > budget) return sample(trial, budget / samples_per_branch + 1, 0);
        const std::size_t result = run_trial(trial, walker, distribution);
        distribution.chance[result] += walker.chance();
    } while (walker.next_path());
    return distribution;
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
