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

/// Repeats the throws that have been made, and passes on the rest.
class Resumed final : public Chance {
public:
    Resumed(SoFar so_far, Chance& rest) : so_far_(so_far), rest_(rest) {}

    Outcome resolve(const Why& why, const Throw& what) override {
        const std::size_t place = thrown_++;
        if (place < so_far_.outcomes.size()) return so_far_.outcomes[place];
        return rest_.resolve(why, place == so_far_.outcomes.size() && so_far_.next != nullptr ? *so_far_.next : what);
    }

private:
    SoFar so_far_;
    Chance& rest_;
    std::size_t thrown_ = 0;
};

std::size_t run_trial(const Trial& trial, SoFar so_far, Chance& chance, Distribution& into) {
    Resumed resumed(so_far, chance);
    const bool fresh = so_far.outcomes.empty() && so_far.next == nullptr;
    const auto result = static_cast<std::size_t>(trial(fresh ? chance : resumed));
    if (result >= into.chance.size()) into.chance.resize(result + 1);
    return result;
}

}  // namespace

Distribution enumerate(const Trial& trial, SoFar so_far, int budget) {
    constexpr int samples_per_branch = 20;
    Distribution distribution;
    Walker walker;
    int paths = 0;
    do {
        if (++paths > budget) return sample(trial, budget / samples_per_branch + 1, 0, so_far);
        const std::size_t result = run_trial(trial, so_far, walker, distribution);
        distribution.chance[result] += walker.chance();
    } while (walker.next_path());
    return distribution;
}

Distribution sample(const Trial& trial, int trials, std::uint64_t seed, SoFar so_far) {
    Distribution distribution{.estimate = true};
    Dice dice(seed);
    for (int i = 0; i < trials; ++i) {
        const std::size_t result = run_trial(trial, so_far, dice, distribution);
        distribution.chance[result] += 1;
    }
    for (double& count : distribution.chance) count /= trials;
    return distribution;
}

}  // namespace adjutant
