#pragma once

#include <array>
#include "core/engine/rule_values.h"
#include "core/model/unit.h"

namespace adjutant {

/// The numbers that every rules file has.
struct Common {
    explicit Common(const RuleValues& values);

    Length fall_back;
    int best_up_to;
    int middle_up_to;
    int last_bound;
    std::array<int, grade_keys.size()> grades;

    /// What its grade adds to a unit's tests.
    int for_grade(const Unit& unit) const { return grades[static_cast<std::size_t>(unit.grade)]; }
};

}  // namespace adjutant
