#pragma once

#include <memory>

#include "core/engine/describer.h"
#include "core/engine/rule_set.h"

namespace adjutant {

/// A rule set whose numbers are a `Rules`. Its namespace supplies declare_rules() and make_describer().
template <class Rules>
class RuleSetOf : public RuleSet {
public:
    explicit RuleSetOf(const RuleValues& values) : RuleSetOf(values, Rules(values)) {}

    const Describer& describer() const final { return *describer_; }

    const Rules rules;

private:
    RuleSetOf(const RuleValues& values, Rules numbers)
        : RuleSet(values, declare_rules(values, numbers)),
          rules(std::move(numbers)),
          describer_(make_describer(rules)) {}

    std::unique_ptr<Describer> describer_;
};

/// The numbers of a rule set that is known, by its key, to be of this kind.
template <class Rules>
const Rules& numbers_of(const RuleSet& set) {
    return static_cast<const RuleSetOf<Rules>&>(set).rules;
}

}  // namespace adjutant
