#pragma once

#include <memory>

#include "core/engine/rule_set.h"

namespace adjutant::civil_war {

std::shared_ptr<const RuleSet> make_rule_set(const RuleValues& values);

}  // namespace adjutant::civil_war
