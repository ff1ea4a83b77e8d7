#pragma once

#include "core/engine/rule_book.h"
#include "core/model/length.h"

namespace adjutant {

/// The numbers that every rules file has.
struct Common {
    explicit Common(const RuleBook& book);

    Length fall_back;
    int best_up_to;
    int middle_up_to;
    int last_bound;
};

}  // namespace adjutant
