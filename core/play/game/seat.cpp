#include "core/play/game/seat.h"

#include <algorithm>

namespace adjutant {

bool Seat::commands(const Unit& unit) const {
    if (role != Role::player) return is_umpire();
    if (unit.side != viewer.side() || !brigades) return unit.side == viewer.side();
    return unit.brigade ? std::ranges::count(*brigades, *unit.brigade) > 0
                        : unit.player.empty() || unit.player == player;
}

Seat umpire_seat(Viewer viewer) {
    return {"umpire", Seat::Role::umpire, viewer};
}

Seat side_seat(Side side) {
    return {side == Side::first ? "first side" : "second side", Seat::Role::player, Viewer::of(side)};
}

Seat player_seat(const Battle& battle, Side side, const std::string& player) {
    Seat seat = side_seat(side);
    seat.name += ": " + player;
    seat.player = player;
    seat.brigades.emplace();
    for (const Brigade& brigade : battle.brigades) {
        if (brigade.side == side && brigade.player == player) seat.brigades->push_back(brigade.id);
    }
    return seat;
}

std::vector<Seat> player_seats(const Battle& battle) {
    std::vector<Seat> seats;
    const auto add = [&](Side side, const std::string& player) {
        const auto is_his = [&](const Seat& seat) { return seat.player == player && seat.viewer.side() == side; };
        if (!player.empty() && std::ranges::none_of(seats, is_his)) seats.push_back(player_seat(battle, side, player));
    };
    for (const Brigade& brigade : battle.brigades) add(brigade.side, brigade.player);
    for (const Unit& unit : battle.units) add(unit.side, unit.player);
    return seats;
}

Seat umpires_phone_seat() {
    return {"umpire's phone", Seat::Role::umpire, Viewer::umpire()};
}

Seat computer_seat() {
    return {"computer", Seat::Role::umpire, Viewer::umpire()};
}

Seat automatic_seat() {
    return {"app", Seat::Role::umpire, Viewer::umpire()};
}

bool is_umpires(const std::string& seat) {
    return seat == umpire_seat().name || seat == umpires_phone_seat().name || seat == computer_seat().name ||
           seat == automatic_seat().name;
}

}  // namespace adjutant
