#include "core/play/game/seat.h"

#include <algorithm>

namespace adjutant {

bool Seat::commands(const Unit& unit) const {
    if (role != Role::player) return is_umpire();
    return unit.side == viewer.side() &&
           (!brigades || (unit.brigade && std::ranges::count(*brigades, *unit.brigade) > 0));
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
    seat.brigades.emplace();
    for (const Brigade& brigade : battle.brigades) {
        if (brigade.side == side && brigade.player == player) seat.brigades->push_back(brigade.id);
    }
    return seat;
}

Seat computer_seat() {
    return {"computer", Seat::Role::umpire, Viewer::umpire()};
}

Seat automatic_seat() {
    return {"app", Seat::Role::umpire, Viewer::umpire()};
}

bool is_umpires(const std::string& seat) {
    return seat == umpire_seat().name || seat == computer_seat().name || seat == automatic_seat().name;
}

}  // namespace adjutant
