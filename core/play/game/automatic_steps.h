#pragma once

#include "core/play/game/game.h"

namespace adjutant {

/// The computer plays one step, for whichever side is to act, with the app's dice. It first finishes any step that
/// has begun. Returns false, doing nothing, once there is a verdict.
bool play_step(Game game);

/// The computer gives the next order of a side or brigade that is its own, if it has one now and no step is open.
bool play_computers_step(Game& game);

/// The words of a card that the table must carry out, if nothing has happened since it was turned but corrections.
/// Until somebody goes on, nothing is done by itself.
std::optional<std::string> card_in_hand(const Session& session);

/// Takes every step in which nobody has anything to throw or decide, until somebody has.
void move_on(Game& game);

}  // namespace adjutant
