#pragma once

#include <functional>
#include <set>

#include "core/play/game.h"

namespace adjutant::phone {

/// A seat that a phone can take, if it knows the token.
struct Invitation {
    std::string name;  ///< As people know it: a side's, a player's, "umpire" or "spectator".
    Seat seat;
    std::string token;
};

/// The seats of one battle, and what their players have said that is not a step. Only the tokens outlive the program.
class Lobby {
public:
    /// `new_token` gives 128 bits from the system's random source, as text that suits a URL.
    Lobby(Session& session, std::function<std::string()> new_token);

    Session& session() const { return session_; }

    /// The umpire's, each side's, each named player's and a spectator's. Writes a token for any that has none, so it
    /// may throw StorageError.
    std::vector<Invitation> invitations();
    std::optional<Invitation> find(std::string_view token) const;
    /// Shuts out every phone that has this seat's token, by giving it another.
    void revoke(const std::string& seat);

    void say_finished(const Seat& seat, bool finished);
    /// Forgets who had finished, once play has gone on, so that an undo does not bring it back.
    void follow_play();
    bool has_finished(const Seat& seat) const;
    /// Whether the side has said so, or every one of its brigades' players.
    bool has_finished(Side side) const;
    /// The names of those who have finished this phase, or this card of it.
    std::vector<std::string> finished() const;

    /// The names of those who have asked for the game master, until he clears them.
    std::set<std::string> calling;

private:
    std::vector<Invitation> seats() const;
    /// What a player can have finished with.
    std::pair<Moment, std::size_t> turn() const;

    Session& session_;
    std::function<std::string()> new_token_;
    std::map<std::string, std::pair<Moment, std::size_t>> finished_;
};

}  // namespace adjutant::phone
