#pragma once

#include "core/play/amending/replay.h"
#include "core/play/game/command.h"
#include "core/play/lines/line.h"

namespace adjutant {

/// A later step that an amendment makes come out otherwise.
struct Difference {
    StepId step;
    std::string line;            ///< As it was.
    std::vector<StoryLine> was;  ///< What no longer happens.
    std::vector<StoryLine> now;  ///< What happens instead.
    bool lapses = false;
    bool kept = false;  ///< It would differ, but keeps what happened on the table.
    bool can_keep = true;
};

/// A throw that nobody has made yet.
struct NewThrow {
    StepId step;
    std::string what;
    std::string needs;
    std::string word;   ///< That begins its clause in Amendment::thrown.
    std::string value;  ///< As the app threw it, or as it was given.
    std::optional<Side> secret_of;
};

struct Preview {
    std::vector<StoryLine> story;  ///< Of the amended step, as it now is.
    std::vector<Difference> differences;
    std::vector<NewThrow> new_throws;
    std::vector<Job> on_the_table;
    std::optional<StepRecord> record;  ///< What would be stored. None if the amendment changes nothing.
    Position after;
};

/// Runs the later steps again, on a copy, from their orders and answers. Throws Rejection.
Preview preview_of(const Session& session, const Amendment& amendment);

/// The moves on the table that one story has and the other lacks.
std::vector<TableMove> moves_only_in(std::span<const StepRecord> story, std::span<const StepRecord> other);

/// A finished step, taken apart for amending. Throws Rejection if its answers do not allow that.
StepForm form_of(const Session& session, StepId step);

/// See explained().
StepRecord explained_step(const Session& session, StepId step);

}  // namespace adjutant
