#pragma once

#include "core/engine/dice/dice.h"
#include "core/engine/rule_set.h"

namespace adjutant {

/// One of the legal orders, each unit's each action being as likely as the next phase. It never gives up.
Order random_order(const Battle& battle, const RuleSet& rules, const Menu& menu, Dice& dice);

/// One of the legal answers to a decision.
Reply random_reply(const Ask& question, Dice& dice);

}  // namespace adjutant
