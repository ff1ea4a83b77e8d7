#pragma once

#include "core/engine/rule_values.h"
#include "core/model/length.h"

namespace adjutant {

/// The numbers that every rules file has.
struct Common {
    explicit Common(const RuleValues& values);

    Length fall_back;
    int best_up_to;
    int middle_up_to;
    int last_bound;
};

}  // namespace adjutant
