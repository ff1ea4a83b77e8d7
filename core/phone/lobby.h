#pragma once

#include "core/phone/seating.h"
#include "core/play/game/game.h"

namespace adjutant::phone {

/// The seats of one battle, and what their players have said that is not a step. Only the tokens outlive the program.
class Lobby final : public Seating {
public:
    Lobby(Session& session, NewToken new_token);

    Session& session() const { return session_; }

    void say_finished(const Seat& seat, bool finished);
    /// Forgets who had finished, once play has gone on, so that an undo does not bring it back.
    void follow_play();
    bool has_finished(const Seat& seat) const;
    /// Whether the side has said so, or every one of its brigades' players.
    bool has_finished(Side side) const;
    std::vector<std::string> finished() const override;

private:
    std::vector<Invitation> seats() const override;
    /// What a player can have finished with.
    std::pair<Moment, std::size_t> turn() const;

    Session& session_;

    std::map<std::string, std::pair<Moment, std::size_t>> finished_;
};

}  // namespace adjutant::phone
