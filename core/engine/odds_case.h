#pragma once

#include <initializer_list>

#include "core/model/field.h"

namespace adjutant {

enum class OddsKind : std::uint8_t { fire, melee, morale, action };

/// What the odds of an action are of: its own scores, or what becomes of one unit when all that it calls for is done.
enum class Told : std::uint8_t { scores, unit, target };

/// A case to find the odds of, whose units have been found and whose sides have been checked.
struct OddsCase {
    OddsKind kind = OddsKind::fire;
    std::vector<UnitId> units;
    std::vector<UnitId> targets;
    std::optional<Length> distance;  ///< As typed. For fire, else as the map has it, or 0.
    Ground ground;                   ///< The first target's.
    std::optional<int> actions;
    bool return_fire = false;
    std::vector<std::pair<UnitId, int>> commits;
    PerSide<bool> cards;      ///< The attacker's first.
    std::string action;       ///< For OddsKind::action: its name in a club's own rules.
    std::vector<Stat> given;  ///< Values for the names in its formulas.
    Told told = Told::scores;
};

/// The options that only some rules have.
enum class OddsOption : std::uint8_t { actions, return_fire, commits, cards, commander_distance };

/// Throws InputError if the case uses an option that is not among `allowed`.
void allow_only(const OddsCase& odds, std::initializer_list<OddsOption> allowed);

}  // namespace adjutant
