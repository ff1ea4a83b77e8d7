#pragma once

#include "core/engine/sheet.h"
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
    std::optional<Pose> pose;  ///< Where the map would bring it on, if no gate marks that.
};

std::vector<Latecomer> latecomers_of(const Battle& battle, const RuleSet& rules, Viewer viewer);

/// An arrow for each place where the scenario brings troops on, and for each edge that a side is to leave by.
std::vector<Overlay> gates_of(const Battle& known);

}  // namespace adjutant
