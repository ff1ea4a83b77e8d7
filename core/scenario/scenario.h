#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/engine/plan.h"
#include "core/model/rule_value.h"
#include "core/model/terrain.h"
#include "core/model/unit.h"

// A scenario as its file gives it. What the file leaves out stays empty here, so that saving changes nothing.
namespace adjutant {

struct DivisionPlan {
    std::string name;
    std::string commander;
    std::optional<int> rating;

    bool operator==(const DivisionPlan&) const = default;
};

struct SidePlan {
    std::string name;
    std::string commander;
    std::optional<int> rating;
    std::string color;  ///< "#rrggbb" or a colour's name.
    std::string briefing;
    std::optional<Edge> baseline;
    std::vector<DivisionPlan> divisions;
    std::vector<BrigadePlan> brigades;
    std::vector<UnitPlan> units;  ///< Unattached.

    bool operator==(const SidePlan&) const = default;
};

struct Scenario {
    std::string title;
    std::string rules;
    std::string briefing;
    std::string victory;
    std::string backdrop;  ///< A picture to draw the terrain over in the editor.
    std::optional<Size> table;
    std::optional<Size> base;
    std::vector<RuleSetting> house_rules;
    std::vector<Terrain> terrain;
    PerSide<SidePlan> sides;

    bool operator==(const Scenario&) const = default;
};

}  // namespace adjutant
