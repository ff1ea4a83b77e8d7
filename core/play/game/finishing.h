#pragma once

#include "core/play/game/command.h"

// Who has said that he has finished the phase, or its present card.
namespace adjutant {

/// What a player can have finished with.
std::string turn_name(const Battle& battle);

bool has_finished(const TableTalk& talk, const Battle& battle, const Seat& seat);

/// Those who have the turn and have not finished: players by their names, and a side for any brigade that has none.
std::vector<std::string> still_playing(const TableTalk& talk, const Battle& battle, const Menu& menu);

}  // namespace adjutant
