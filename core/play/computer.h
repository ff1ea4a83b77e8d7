#pragma once

#include "core/history/session.h"

namespace adjutant {

/// The computer plays one step, for whichever side is to act, with the app's dice. It first finishes any step that
/// has begun. Returns false, doing nothing, once there is a verdict.
bool play_step(Session& session);

}  // namespace adjutant
