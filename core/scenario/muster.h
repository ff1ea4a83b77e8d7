#pragma once

#include <memory>

#include "core/model/battle.h"
#include "core/scenario/scenario.h"

namespace adjutant {

class RuleSet;

/// A battle together with the rules that its settings make.
struct Position {
    Battle battle;
    std::shared_ptr<const RuleSet> rules;
};

/// The battle as it stands before set-up: omitted values filled in from the rules, and numbers given out.
/// Throws InputError for unknown rules, bad house rules, or a type or division that does not exist.
Position muster(const Scenario& scenario);

}  // namespace adjutant
