#include "core/play/game/finishing.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/engine/activation.h"
#include "core/engine/sequence.h"
#include "core/play/game/authority.h"
#include "core/play/game/receipt.h"
#include "core/play/game/transaction.h"

namespace adjutant {

std::string turn_name(const Battle& battle) {
    auto cards = static_cast<std::size_t>(battle[activation::turns]);
    for (const Deck& deck : battle.decks) cards += deck.drawn.size();
    return fmt::format("{} {} {:d} {}", half_bound_of(battle), battle.phase.value, battle.second_turn, cards);
}

bool has_finished(const TableTalk& talk, const Battle& battle, const Seat& seat) {
    const auto said = talk.finished.find(seat.name);
    return said != talk.finished.end() && said->second == turn_name(battle);
}

std::vector<std::string> still_playing(const TableTalk& talk, const Battle& battle, const Menu& menu) {
    std::vector<std::string> names;
    const std::vector<Seat> players = player_seats(battle);
    for (const Side side : both_sides) {
        if (battle[side].computer || !has_the_turn(side_seat(side), menu) ||
            has_finished(talk, battle, side_seat(side)))
            continue;
        bool has_players = false;
        for (const Seat& seat : players) {
            if (seat.viewer.side() != side) continue;
            has_players = true;
            if (menu.in_hand ? seat.commands(battle[*menu.in_hand]) : !has_finished(talk, battle, seat))
                names.push_back(seat.player);
        }
        if (menu.in_hand && !names.empty()) continue;
        const auto has_none = [&](const Brigade& brigade) {
            return brigade.side == side && brigade.player.empty() && !brigade.computer;
        };
        if (!has_players || std::ranges::any_of(battle.brigades, has_none)) names.push_back(battle[side].name);
    }
    return names;
}

StepId Transaction::operator()(const commands::Finish& command) {
    const Menu menu = menu_of(battle(), session_.rules());
    if (!has_the_turn(seat_, menu) || (menu.in_hand && !seat_.is_umpire() && !seat_.commands(battle()[*menu.in_hand])))
        throw Rejection(Receipt::Status::forbidden, "It is not your turn.");
    if (menu.leading || battle().verdict) throw Rejection(Receipt::Status::stale, "Something else must be done first.");
    update.talk.finished.erase(seat_.name);
    if (!command.finished) return {};
    if (!menu.in_hand) {
        update.talk.finished[seat_.name] = turn_name(battle());
        if (!seat_.is_umpire() && !still_playing(update.talk, battle(), menu).empty()) return {};
        // The others' word stands if he takes this back.
        update.talk.finished.erase(seat_.name);
    }
    Run run = new_run(menu.on_space.value_or(end_of_turn(battle(), session_.rules())));
    run.pilot = {};
    return carry_on(std::move(run), false);
}

}  // namespace adjutant
