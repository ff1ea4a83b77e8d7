#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/rule_value.h"
#include "core/model/terrain.h"
#include "core/model/unit.h"

// A scenario as its file gives it. What the file leaves out stays empty here, so that saving changes nothing.
namespace adjutant {

/// `stands = 4`, or a mix such as `stands = { tank = 2, infantry = 1 }`.
using StandsPlan = std::variant<int, Stands>;

struct UnitPlan {
    std::string name;
    std::string type;
    std::optional<UnitNumber> number;
    std::optional<StandsPlan> stands;
    std::optional<StandsPlan> stands_lost;
    std::optional<int> figures;
    std::optional<Formation> formation;
    std::optional<int> markers;
    std::optional<Point> at;
    std::optional<Facing> facing;
    bool hidden = false;
    bool reserve = false;
    std::optional<std::vector<ReserveLine>> reserves;  ///< Replaces its type's list of reserve Combat Points.

    bool operator==(const UnitPlan&) const = default;
};

struct BrigadePlan {
    std::string name;
    std::string division;
    std::string commander;
    std::string player;
    std::optional<int> officers;
    std::optional<int> efficiency;
    std::optional<UnitNumber> commander_with;  ///< The regiment that its commander starts with.
    bool late = false;                         ///< Starts off the table, whatever the set-up throw gives.
    std::optional<int> arrives;                ///< The first bound in which a late brigade may come on.
    std::vector<UnitPlan> units;

    bool operator==(const BrigadePlan&) const = default;
};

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
