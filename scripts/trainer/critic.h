#pragma once

#include <map>
#include <span>
#include <string>

#include "core/engine/dice/dice.h"
#include "core/scenario/muster.h"
#include "scripts/trainer/network.h"

namespace adjutant::training {

/// How a battle stood as one half-bound began, and how the dice then fell.
struct Moment {
    static constexpr std::size_t size = 48;
    static constexpr std::size_t kinds_of_luck = 128;

    std::array<float, size> standing{};
    std::array<float, kinds_of_luck> luck{};  ///< For each kind of throw, how far it beat what was to be expected.
};

/// A number for each topic and manner of throw that has been met.
using KindsOfThrow = std::map<std::pair<std::string_view, std::size_t>, std::size_t>;

/// Dice that keep the account of one side's battle.
class Recorder final : public Chance {
public:
    /// `kind` tells this kind of scenario from the others. `kinds_of_throw` lasts from one battle to the next.
    Recorder(const Position& start, Side side, std::size_t kind, std::uint64_t seed, KindsOfThrow& kinds_of_throw);

    void begin_half_bound(const Battle& battle);
    Outcome resolve(const Why& why, const Throw& what) override;

    std::span<const Moment> moments() const { return moments_; }
    /// 1 for a win and -1 for a defeat, and half as much again for the share of the armies by which it came off better.
    float result(const Battle& end) const;

private:
    float strength(const Battle& battle, Side side) const;
    void note_luck(const Why& why, const Throw& what, Outcome outcome, float weight);

    const Position& start_;
    Side side_;
    std::size_t kind_;
    Dice dice_;
    KindsOfThrow& kinds_of_throw_;
    std::vector<Moment> moments_;
};

/// Learns what a battle promises, and so tells good play from good luck.
class Critic {
public:
    explicit Critic(Dice& dice);

    /// For each half-bound, how much better than it promised the battle went on, with the luck taken out.
    std::vector<float> review(std::span<const Moment> moments, float result);
    void step();

private:
    Network<Moment::size, 32> promise_;
    Network<Moment::kinds_of_luck * 2, 0> luck_;
};

}  // namespace adjutant::training
