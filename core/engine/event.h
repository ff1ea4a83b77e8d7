#pragma once

#include <optional>
#include <string>

#include "core/model/ids.h"

namespace adjutant {

/// Something that a review counts.
struct Event {
    /// "officer", "efficiency", "stand_lost", "stand_to_zone", "stand_returned", "ride", "melee_joined",
    /// "melee_won", "unit_gone" or "objective".
    std::string kind;
    Side side = Side::first;
    std::optional<BrigadeId> brigade;
    std::optional<UnitNumber> unit;
    int change = 0;
    std::string cause;
    std::string needed;  ///< Of the throw that decided it, if there was one.
    std::string thrown;
    bool secret = false;

    bool operator==(const Event&) const = default;
};

}  // namespace adjutant
