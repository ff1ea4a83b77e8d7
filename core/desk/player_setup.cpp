#include "core/desk/player_setup.h"

#include <fmt/format.h>

#include "core/engine/overrules/overrules.h"
#include "core/play/lines/line.h"

namespace adjutant {

PlayerSetup player_setup_of(const Battle& battle) {
    return {battle.umpired,   {battle.sides.first.computer, battle.sides.second.computer},
            battle.uses_map,  {battle.sides.first.app_dice, battle.sides.second.app_dice},
            battle.app_cards, {},
            battle.measure,   {battle.sides.first.level, battle.sides.second.level}};
}

std::vector<std::string> lines_for(const PlayerSetup& wanted, const Battle& battle) {
    std::vector<std::string> lines;
    for (const auto& [id, player] : wanted.players) {
        if (player == battle[id].player) continue;
        lines.push_back(fmt::format("overrule player {} {} {}",
                                    word_for(static_cast<int>(battle[id].side), side_choices(battle)),
                                    line_from(std::array{LineWord{.typed = battle[id].name, .quoted = true}}),
                                    line_from(std::array{LineWord{.typed = player, .quoted = true}})));
    }
    const auto set = [&](Setting setting, Side side, bool now, bool on) {
        if (now != on)
            lines.push_back(write_setting(setting_order(setting, {static_cast<int>(side), on ? 1 : 0}), battle));
    };
    set(Setting::umpired, Side::first, battle.umpired, wanted.umpired);
    set(Setting::app_cards, Side::first, battle.app_cards, wanted.app_cards);
    for (const Side side : both_sides) {
        set(Setting::computer_side, side, battle[side].computer, wanted.computer[side]);
        set(Setting::app_dice, side, battle[side].app_dice, wanted.app_dice[side]);
    }
    for (const Side side : both_sides) {
        if (!wanted.computer[side]) continue;
        const int number = static_cast<int>(side) + 1;
        if (wanted.level[side] && wanted.level[side] != battle[side].level)
            lines.push_back(fmt::format("set level #{} {}", number, key_of(level_keys, *wanted.level[side])));
        if (!wanted.temper[side].empty())
            lines.push_back(fmt::format("set temper #{} {}", number, wanted.temper[side]));
    }
    if (wanted.measure != battle.measure) lines.push_back("set inch " + to_text(wanted.measure));
    set(Setting::map, Side::first, battle.uses_map, wanted.uses_map);
    return lines;
}

}  // namespace adjutant
