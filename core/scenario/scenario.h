#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/engine/unit_plan.h"
#include "core/model/rule_value.h"
#include "core/model/script.h"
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
    std::string flag;             ///< As a unit's.

    bool operator==(const SidePlan&) const = default;
};

struct Scenario {
    std::string title;
    std::string rules;
    std::string briefing;
    std::string victory;
    std::string backdrop;  ///< The file of a picture to draw the terrain over in the editor.
    std::optional<Size> table;
    std::optional<Size> base;
    std::vector<RuleSetting> house_rules;
    std::vector<Terrain> terrain;
    PerSide<SidePlan> sides;
    std::vector<Goal> goals;
    std::vector<ScriptEvent> events;
    std::vector<Reminder> reminders;
    std::vector<ClubCard> cards;
    bool armies_break = true;
    std::string picture;  ///< In place of `backdrop`: a JPEG, in Base64.
    Measure measure;

    bool operator==(const Scenario&) const = default;
};

}  // namespace adjutant
