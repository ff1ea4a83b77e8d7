#pragma once

#include <string>
#include <vector>

#include "core/model/battle.h"
#include "core/model/viewer.h"

namespace adjutant {

/// Somebody who takes part: what he may know, and what he may do.
struct Seat {
    enum class Role : std::uint8_t {
        umpire,  ///< Orders anything, and alone may undo, overrule, insist and amend.
        player,
        spectator,
    };

    std::string name;  ///< Battle files hold it, as the owner of a step.
    Role role = Role::spectator;
    Viewer viewer = Viewer::everyone();
    std::optional<std::vector<BrigadeId>> brigades;  ///< A player's own, if he has less than his whole side.
    bool throw_by_throw = false;                     ///< He is asked for each throw, and not for what they came to.
    std::string player;                              ///< His name, if he has less than his whole side.

    bool is_umpire() const { return role == Role::umpire; }
    bool is_player() const { return role == Role::player; }
    bool commands(const Unit& unit) const;
};

/// The umpire keeps his powers whoever is looking at his screen.
Seat umpire_seat(Viewer viewer = Viewer::umpire());
Seat side_seat(Side side);
/// The brigades and units of `side` that have this player's name.
Seat player_seat(const Battle& battle, Side side, const std::string& player);
/// One for each player whom a brigade or a unit names.
std::vector<Seat> player_seats(const Battle& battle);
/// A name of its own, so that the desk does not take up its steps.
Seat umpires_phone_seat();
Seat computer_seat();
/// For the steps that are taken because nobody has anything to decide.
Seat automatic_seat();

/// Whether the steps of the seat with this name are the umpire's to finish or drop.
bool is_umpires(const std::string& seat);

}  // namespace adjutant
