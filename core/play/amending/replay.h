#pragma once

#include "core/history/session.h"

// The log as lines that play the battle again under today's rules, whichever version first played it.
namespace adjutant {

/// The line of an amendment, in a log whose steps are amended already.
std::vector<StoryLine> remark_of(const StepRecord& amendment);

bool is_amendment(const StepRecord& step, const Position& position);

/// The step with such a line, and with its working if it is from format 1, as far as its answers allow.
StepRecord explained(StepRecord step, const Position& before, std::uint64_t seed);

/// The whole story so. If it would go otherwise without our former rulings, a step with the id 0 sets those first.
std::vector<StepRecord> explained_steps(const Session& session);

}  // namespace adjutant
