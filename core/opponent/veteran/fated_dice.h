#pragma once

#include <array>
#include <cstdint>

#include "core/engine/dice/chance.h"
#include "core/model/battle.h"

namespace adjutant {

/// Dice for comparing courses of action. In one `round`, the same throw by the same unit in the same half-bound shows
/// the same faces whatever else has happened, so luck cancels out. From round to round its faces are spread evenly.
class FatedDice final : public Chance {
public:
    FatedDice(const Battle& battle, int round) : battle_(battle), start_(half_bound_of(battle)), round_(round) {}

    Outcome resolve(const Why& why, const Throw& what) override;

private:
    const Battle& battle_;
    int start_;
    int round_;
    std::array<std::uint8_t, 1024> times_thrown_{};
    std::vector<int> faces_;
};

}  // namespace adjutant
