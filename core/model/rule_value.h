#pragma once

#include <string>
#include <variant>

#include "core/model/length.h"

namespace adjutant {

/// In TOML: an integer, a boolean, a float (inches) or a string.
using RuleValue = std::variant<int, bool, Length, std::string>;

/// One value by its dotted key, such as "morale.marker_penalty".
struct RuleSetting {
    std::string key;
    RuleValue value;
    bool house = true;  ///< Set by the user, and not by the rule set's own file.

    bool operator==(const RuleSetting&) const = default;
};

}  // namespace adjutant
