#pragma once

#include <cstdint>
#include <memory>

#include "core/engine/dice/chance.h"

namespace adjutant {

/// The app's own dice. One seed and stream give the same faces on every machine.
class Dice final : public Chance {
public:
    explicit Dice(std::uint64_t seed, std::uint64_t stream = 0);
    ~Dice() override;
    Dice(const Dice&) = delete;
    Dice& operator=(const Dice&) = delete;

    /// From 1 to `sides`.
    int roll(int sides);
    /// A position in a list of `size` things.
    std::size_t any_of(std::size_t size) { return static_cast<std::size_t>(roll(static_cast<int>(size)) - 1); }

    Outcome resolve(const Why& why, const Throw& what) override;
    /// Those that decided the last throw.
    const std::vector<int>& faces() const { return faces_; }

private:
    struct Generator;
    std::unique_ptr<Generator> generator_;
    std::vector<int> faces_;
};

}  // namespace adjutant
