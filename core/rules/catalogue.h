#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "core/engine/declaration.h"
#include "core/engine/rule_values.h"

namespace adjutant {

class RuleSet;

/// The keys of the rule sets that the program plays.
std::span<const std::string_view> rule_set_keys();

/// The rule set `key`, with `settings` laid over its own file. Throws InputError for an unknown key, a bad setting,
/// or values that would break play.
std::shared_ptr<const RuleSet> make_rules(std::string_view key, std::span<const RuleSetting> settings = {});

// For code that only describes a rule set, and need not include all of it.
const Declaration& declaration_of(const RuleSet& rules);
const RuleValues& values_of(const RuleSet& rules);

}  // namespace adjutant
