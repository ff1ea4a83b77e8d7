#pragma once

#include <string>
#include <vector>

#include "core/report/trends.h"

// The battle told in sentences and arrows. Nothing is said that the record does not hold.
namespace adjutant {

struct BoundAccount {
    std::string headline;
    std::vector<std::string> paragraphs;
    std::vector<Overlay> arrows;  ///< Its marches, attacks and telling volleys, where the map knew them.
};

struct TurningPoint {
    enum class Kind : std::uint8_t {
        capture,
        collapse,
        spent,
        storm,
        upset,
        ambush,
        destruction,
        rescue,
        melee,
        volley
    };

    Kind kind = Kind::volley;
    int step = 0;
    int bound = 0;
    std::string headline;
    std::string text;
};

struct Account {
    std::string verdict;  ///< "The French won in bound 6." and why, or how far an unfinished battle has come.
    std::string summary;  ///< Who met whom, for what, and what it cost.
    std::vector<BoundAccount> bounds;          ///< One for each milestone after the first.
    std::vector<TurningPoint> turning_points;  ///< The weightiest of each kind, five at most, oldest first.
};

Account account_of(const Session& session, const std::vector<Milestone>& milestones, Viewer viewer);

}  // namespace adjutant
