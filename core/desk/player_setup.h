#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/model/battle.h"

namespace adjutant {

/// Who is playing, and with what.
struct PlayerSetup {
    bool umpired = true;
    PerSide<bool> computer;
    bool uses_map = true;
    PerSide<bool> app_dice;
    bool app_cards = false;
    std::map<BrigadeId, std::string> players;  ///< A brigade that is not here keeps its player.
    Measure measure;
    PerSide<std::optional<Level>> level;  ///< Each of these is left as it is unless it is given.
    PerSide<std::string> temper;          ///< Its word in a line.
};

PlayerSetup player_setup_of(const Battle& battle);

/// A line for each thing in which the battle differs from `wanted`.
std::vector<std::string> lines_for(const PlayerSetup& wanted, const Battle& battle);

}  // namespace adjutant
