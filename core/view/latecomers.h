#pragma once

#include "core/model/battle.h"
#include "core/model/viewer.h"

namespace adjutant {

class RuleSet;

/// A brigade, or a unit, that has yet to come on.
struct Latecomer {
    Side side = Side::first;
    std::string who;
    std::string numbers;
    std::string when;
    std::string where;
    int bound = 0;             ///< The first in which it may come, if the scenario names one.
    std::optional<Pose> pose;  ///< Where the map would bring it on.
};

std::vector<Latecomer> latecomers_of(const Battle& battle, const RuleSet& rules, Viewer viewer);

}  // namespace adjutant
