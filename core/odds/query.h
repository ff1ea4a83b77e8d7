#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/engine/odds_case.h"
#include "core/scenario/muster.h"

namespace adjutant {

/// A case to find the odds of. What is left out is read from the map, or else is the open, short range, and front
/// to front.
struct OddsQuery {
    OddsKind kind = OddsKind::fire;
    std::vector<UnitNumber> units;    ///< The firer, the attackers (lead first), or the unit that tests.
    std::vector<UnitNumber> targets;  ///< The target, or the defenders (lead first).
    std::optional<Length> distance;
    std::optional<std::string> cover;  ///< A kind of terrain, or "open" or "none".
    std::optional<int> actions;
    bool return_fire = false;
    std::vector<std::pair<UnitNumber, int>> commits;
    bool attacker_card = false;
    bool defender_card = false;
    std::string action;       ///< For OddsKind::action: its name in the rule book.
    std::vector<Stat> given;  ///< Values for the names in its formulas.
    Told told = Told::scores;
    int budget = 2'000'000;  ///< Past so many branches the odds are an estimate.
};

struct ScoreChance {
    int score = 0;
    double chance = 0;
    std::string result;  ///< What the rule book calls it.
};

struct OddsReport {
    std::vector<double> hits;          ///< Fire: the chance of 0, of 1, and so on.
    std::vector<std::string> counted;  ///< What each of those is, where a rule book's fire gives no hits as such.
    double attacker_wins = 0;          ///< Melee.
    double defender_wins = 0;
    std::optional<int> attacker_points;  ///< Before any volley, where the rules count points.
    std::optional<int> defender_points;
    int level = 0;  ///< Morale.
    double passes = 0;
    bool estimate = false;            ///< There were too many branches, so they were sampled.
    std::vector<ScoreChance> scores;  ///< An action: each that can come up, lowest first, once for each result.
};

/// Throws InputError for a case that the rules do not have, saying why.
OddsReport exact_odds(const Position& position, const OddsQuery& query);

/// Plays the case `trials` times with dice, and reports frequencies.
OddsReport tried_odds(const Position& position, const OddsQuery& query, int trials, std::uint64_t seed);

}  // namespace adjutant
