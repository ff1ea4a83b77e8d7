#pragma once

#include "core/model/field.h"
#include "core/odds/query.h"

namespace adjutant {

/// An OddsQuery whose units have been found and whose sides have been checked.
struct OddsCase {
    OddsQuery::Kind kind = OddsQuery::Kind::fire;
    std::vector<UnitId> units;
    std::vector<UnitId> targets;
    std::optional<Length> distance;  ///< As typed. For fire, else as the map has it, or 0.
    Ground ground;                   ///< The first target's.
    std::optional<int> actions;
    bool return_fire = false;
    std::vector<std::pair<UnitId, int>> commits;
    PerSide<bool> cards;  ///< The attacker's first.
};

/// The options that only some rules have.
enum class OddsOption : std::uint8_t { actions, return_fire, commits, cards, commander_distance };

/// Throws InputError if the case uses an option that is not among `allowed`.
void allow_only(const OddsCase& odds, std::initializer_list<OddsOption> allowed);

}  // namespace adjutant
