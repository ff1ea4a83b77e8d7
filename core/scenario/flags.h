#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/model/battle.h"

namespace adjutant {

class TomlValue;

/// The user's own flags and photographs, in Base64. They stay in the scenario's text, which a battle keeps, since a
/// Battle is copied far too often to carry them.
struct Flags {
    PerSide<std::string> sides;
    std::map<UnitNumber, std::string> units;
};

/// The `flag` of a side's or a unit's table. Throws InputError.
std::string read_flag(const TomlValue& table);

/// `battle` began from the scenario that has this text.
Flags flags_of(std::string_view scenario_text, const Battle& battle);

}  // namespace adjutant
