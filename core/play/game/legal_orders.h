#pragma once

#include "core/engine/rule_set.h"

// What a seat could order now. Give each function the battle as that seat knows it.
namespace adjutant {

/// The units that the rules would allow next in an order that still lacks its unit, or its target.
std::vector<UnitId> legal_units(const Battle& battle, const RuleSet& rules, const Order& order);

/// As legal_units(), but without those that would then find no target.
std::vector<UnitId> useful_units(const Battle& battle, const RuleSet& rules, const Order& order);

/// Whether anybody could give any of the menu's orders, besides going on or giving up.
bool has_a_choice(const Battle& battle, const RuleSet& rules, const Menu& menu);

}  // namespace adjutant
