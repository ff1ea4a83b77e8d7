#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/rule_value.h"

namespace adjutant {

/// "A", "R" and "D" in a rules file.
enum class Origin { author, ruling, ours };

/// One line of a rules file: `marker_penalty = { value = 5, origin = "R", help = "...", min = 0, max = 50 }`.
struct Rule {
    std::string key;
    RuleValue value;
    RuleValue standard;  ///< Before any house rule.
    Origin origin = Origin::ours;
    std::string help;
    int least = 0;  ///< `min` and `max` bound a number, or a length in inches. They default to 0 and 100.
    int most = 100;
    std::vector<std::string> choices;  ///< The words that a string may be.
    bool house = false;
};

/// A rule set's numbers, with the user's house rules laid over them.
///
/// Unit types live under `types.KEY.`. The house rule `types.NEW.like = "OLD"` adds a type: it copies every key
/// under `types.OLD.`, and each chart cell `types.ANY.strikes.OLD` to `types.ANY.strikes.NEW`.
class RuleValues {
public:
    /// Reads a rule set's own file, keeping its order. Throws InputError.
    static RuleValues parse(std::string_view toml_text);

    /// Throws InputError, naming the key, for a wrong type, a value out of range, or an unknown key (with the
    /// nearest valid one). A whole number serves for a length. `like` keys are applied first.
    void lay_over(std::span<const RuleSetting> settings);

    /// Every value, `like` keys included, such that laying them over this rule set's file gives these again.
    std::vector<RuleSetting> settings() const;

    const std::vector<Rule>& rules() const { return rules_; }
    const Rule* find(std::string_view key) const;

    /// Whether the key is a length's, also for a type that a house rule adds.
    bool is_length(std::string_view key) const;

    // A missing key or another type is a fault in the program, and throws std::logic_error.
    int number(std::string_view key) const;
    bool flag(std::string_view key) const;
    Length length(std::string_view key) const;
    const std::string& word(std::string_view key) const;

    /// The distinct next parts of the keys below `prefix`, in order: "types" gives "line", "light" and so on.
    std::vector<std::string> names_under(std::string_view prefix) const;

private:
    std::vector<Rule> rules_;
};

/// A whole number serves for a length.
std::optional<Length> as_length(const RuleValue& value);

/// As a person reads it: "5", "yes", "20″".
std::string to_text(const RuleValue& value);

/// "Wally Simon", "our ruling", "our default", or "house rule" once it is overridden.
std::string_view origin_text(const Rule& rule);

}  // namespace adjutant
