#pragma once

#include <memory>
#include <span>
#include <string_view>

#include <functional>
#include "core/engine/declaration.h"
#include "core/engine/rule_values.h"

namespace adjutant {

class RuleSet;

/// The keys of the rule sets that the program plays.
std::span<const std::string_view> rule_set_keys();

/// The key of the set that plays `rules`, which is itself a key or else the text of a rule book.
std::string_view rules_key(std::string_view rules);

/// The rule set `key`, or the rules of the rule book that `key` is the text of, with `settings` laid over its own
/// file. Throws InputError for an unknown key, a bad book, a bad setting, or values that would break play.
std::shared_ptr<const RuleSet> make_rules(std::string_view key, std::span<const RuleSetting> settings = {});

/// The rules of a rule book, for one thread, which tell `watcher` the place in the book of each action thrown for.
std::shared_ptr<const RuleSet> watched_rules(std::string_view book_text, std::function<void(std::size_t)> watcher);

// For code that only describes a rule set, and need not include all of it.
const Declaration& declaration_of(const RuleSet& rules);
const RuleValues& values_of(const RuleSet& rules);

}  // namespace adjutant
