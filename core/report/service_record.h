#pragma once

#include <span>

#include "core/engine/sheet.h"
#include "core/report/battle_events.h"

// What each unit has done, and what has become of each officer.
namespace adjutant {

/// A staff officer lost or gained.
struct OfficerChange {
    int bound = 0;
    Side side = Side::first;
    BrigadeId brigade;
    bool lost = false;
    int staff = 0;      ///< After it.
    std::string fight;  ///< For a loss: "The 24th Foot lost a melee to the 1st Hussars on the Ridge".
    std::string cost;   ///< For a loss: "2 left: morale 60, melee ×2".
};

/// Oldest first. `all` are the session's battle events.
std::vector<OfficerChange> officer_changes(const Session& session, std::span<const BattleEvent> all);

/// Gives sheets that are as the battle stands their units' deeds, their officers' fates, and when each brigade left.
void add_service(std::span<BrigadeSheet> sheets, const Session& session, Viewer viewer);

}  // namespace adjutant
