#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "core/engine/rule_set.h"

namespace adjutant::club {

/// Told of each action that is thrown for, by its place in the book. Rules that have one are for a single thread.
using Watcher = std::function<void(std::size_t action)>;

/// The rules that a rule book makes. Throws InputError for a bad book or a bad setting.
std::shared_ptr<const RuleSet> make_rule_set(std::string_view book_text, std::span<const RuleSetting> settings,
                                             Watcher watcher = {});

}  // namespace adjutant::club
