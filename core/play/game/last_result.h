#pragma once

#include "core/history/session.h"
#include "core/model/viewer.h"

namespace adjutant {

/// The story of the latest step that somebody took, of the last `steps_back`, and then the latest thing that the app
/// did by itself. A new phase is no result.
std::vector<std::string> last_result(const Session& session, Viewer viewer, int steps_back);

/// How a fight came out.
struct FightResult {
    StepId step;
    std::optional<Side> winner;
    std::string headline;  ///< "Won by 11 · 1st Hussars".
    std::vector<std::string> lines;

    bool operator==(const FightResult&) const = default;
};

/// Nothing unless the step was hand to hand.
std::optional<FightResult> fight_result(const StepRecord& step, const Session& session, Viewer viewer);

struct CardTurned {
    std::string title;
    std::string effect;  ///< With why it did nothing, if play went straight on.

    bool operator==(const CardTurned&) const = default;
};

/// Oldest first: those that were turned since anybody last entered anything, or else the one that is in play.
std::vector<CardTurned> cards_turned(const Session& session);

}  // namespace adjutant
