#pragma once

#include "core/history/session.h"
#include "core/play/game/seat.h"

namespace adjutant {

/// Whole lines that go one word further than `typed`, or finish its last word. At most a few dozen.
std::vector<std::string> completions(const Session& session, const Seat& seat, std::string_view typed);

}  // namespace adjutant
