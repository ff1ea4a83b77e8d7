#pragma once

#include <optional>

#include "core/model/ids.h"

namespace adjutant {

/// Who is looking, and so which secrets may be shown.
class Viewer {
public:
    static constexpr Viewer umpire() { return Viewer({true, true}); }
    static constexpr Viewer everyone() { return Viewer({false, false}); }
    static constexpr Viewer of(Side side) { return Viewer({side == Side::first, side == Side::second}); }

    constexpr bool knows(Side side) const { return knows_[side]; }
    /// Whether it may see something that is the secret of `keeper`, or of nobody.
    constexpr bool may_see(std::optional<Side> keeper) const { return !keeper || knows(*keeper); }
    /// The one side whose view this is.
    constexpr std::optional<Side> side() const {
        if (knows_.first == knows_.second) return std::nullopt;
        return knows_.first ? Side::first : Side::second;
    }
    bool operator==(const Viewer&) const = default;

private:
    constexpr explicit Viewer(PerSide<bool> knows) : knows_(knows) {}

    PerSide<bool> knows_;
};

}  // namespace adjutant
