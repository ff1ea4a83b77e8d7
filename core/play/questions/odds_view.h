#pragma once

#include "core/play/game/attempt.h"

namespace adjutant {

struct OddsView {
    struct Share {
        std::string label;  ///< "French win", "2 hits", "passes".
        double chance = 0;
        std::optional<Side> side;

        bool operator==(const Share&) const = default;
    };

    std::string title;
    std::vector<Share> shares;  ///< They add up to 1.
    bool estimate = false;

    bool operator==(const OddsView&) const = default;
};

/// The chances from where the step has stopped: of its whole result where the rule forecasts one, and else of the
/// throw that is waited for. It uses up no die.
std::optional<OddsView> odds_view(const Attempt& so_far, const Waiting& waiting);

}  // namespace adjutant
