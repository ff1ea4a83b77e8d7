#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/model/unit.h"

// A brigade and its units as a scenario gives them. What the file leaves out stays empty.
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
    std::vector<Stat> stats;
    std::optional<Grade> grade;
    std::string player;
    std::string flag;                           ///< For its data sheet: a JPEG or PNG, in Base64.
    std::map<std::string, std::string> states;  ///< A rule book's, where they are not at their first values.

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
    std::optional<Point> enters;  ///< Where a late brigade comes on.

    bool operator==(const BrigadePlan&) const = default;
};

}  // namespace adjutant
