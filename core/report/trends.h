#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/view/battle_view.h"

namespace adjutant {

class Session;

/// The battle at the end of a bound, or as it stands in the last. Bound 0 is the end of set-up.
struct Milestone {
    int bound = 0;
    int step = 0;
    BattleView view;
};

/// From bound 0, with none left out.
std::vector<Milestone> milestones_of(const Session& session, Viewer viewer);

/// One number for each side, at each milestone.
struct Trend {
    std::string title;
    PerSide<std::vector<double>> values;  ///< Empty for a side that it does not cover.

    /// Whether neither side's number ever changed.
    bool is_flat() const;
};

/// Those that the rules have: the brigades' gauge, stands, mean morale and the score. With `brigade`, its own.
std::vector<Trend> trends_of(const std::vector<Milestone>& milestones, std::optional<BrigadeId> brigade = {});

}  // namespace adjutant
