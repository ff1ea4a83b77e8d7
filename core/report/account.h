#pragma once

#include <string>
#include <vector>

#include "core/report/battle_events.h"
#include "core/report/trends.h"

// The battle told in sentences and arrows. Nothing is said that the record does not hold.
namespace adjutant {

/// A sentence or a few, with the facts that they were written from.
struct Telling {
    std::vector<BattleEvent> facts;
    std::string text;
};

struct BoundAccount {
    std::string headline;
    std::vector<std::string> paragraphs;
    std::vector<Overlay> arrows;    ///< Its marches, attacks and telling volleys, where the map knew them.
    std::vector<Telling> fighting;  ///< What the paragraphs say of it, in the order in which it happened.
};

struct TurningPoint {
    enum class Kind : std::uint8_t { capture, collapse, spent, storm, upset, ambush, destruction, melee };

    Kind kind = Kind::melee;
    int step = 0;
    int bound = 0;
    std::string headline;
    std::string text;  ///< What led up to it and what came of it. The story has told it already.
};

struct Account {
    std::string verdict;  ///< "The French won in bound 6." and why, or how far an unfinished battle has come.
    std::string summary;  ///< Who met whom, for what, and what it cost.
    std::vector<BoundAccount> bounds;           ///< One for each milestone after the first.
    std::vector<TurningPoint> turning_points;   ///< The weightiest of each kind, five at most, oldest first.
    PerSide<std::vector<std::string>> players;  ///< Whoever gave a side's orders: names, and "the computer".
};

Account account_of(const Session& session, const std::vector<Milestone>& milestones, Viewer viewer);

}  // namespace adjutant
