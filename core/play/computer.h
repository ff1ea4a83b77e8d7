#pragma once

#include "core/play/game.h"

namespace adjutant {

/// The computer plays one step, for whichever side is to act, with the app's dice. It first finishes any step that
/// has begun. Returns false, doing nothing, once there is a verdict.
bool play_step(Game game);

/// Takes every step in which nobody has anything to throw or decide, until somebody has.
void move_on(Game& game);

}  // namespace adjutant
