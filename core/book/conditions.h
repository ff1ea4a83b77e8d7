#pragma once

#include "core/book/scope.h"

// A test as a few plain clauses, which a form can offer as pickers and a play sheet can print as a sentence.
namespace adjutant::book {

struct Clause {
    enum class Sign : std::uint8_t { holds, fails, at_least, at_most, other_than, over, under, equals };

    std::string name;
    Sign sign = Sign::holds;
    std::string value;  ///< What it is compared with.
};

/// How each comparison reads, from `at_least` on.
inline constexpr std::array<const char*, 6> comparison_words{"is at least", "is at most", "is not",
                                                             "is over",     "is under",   "is"};

struct Condition {
    std::vector<Clause> clauses;
    bool any = false;  ///< One of them is enough.
};

/// Nothing if the formula is more intricate than that.
std::optional<Condition> condition_in(std::string_view formula, const Scope& scope);
std::string formula_of(const Condition& condition);

/// "it is not in cover", for an entry whose caption is "it is in cover".
std::string denial_of(const Scope::Entry& entry);

/// "it has not moved and the distance is over 12″", or else the formula as it is read aloud.
std::string condition_in_words(const std::string& text, const Formula& formula, const Scope& scope);

}  // namespace adjutant::book
