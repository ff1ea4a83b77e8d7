#pragma once

#include "core/play/game/attempt.h"

// Who may do what, for every way in.
namespace adjutant {

/// Throws Rejection unless the seat may give the order.
void require_may_order(const Seat& seat, const Order& order, const Position& position);

/// Whether the seat gives the orders of this phase that belong to no unit.
bool has_the_turn(const Seat& seat, const Menu& menu);

/// Whether it is put to this seat: it belongs to the players of the units that it concerns.
bool is_asked(const Seat& seat, const Request& request, const Battle& battle);

/// Whether the seat may answer it: also whatever is plain to see in a fight that he is in.
bool may_report(const Seat& seat, const Request& request, const Battle& battle);

/// Whether the app gave it, asked or unasked.
bool is_apps(const Answer& answer);

/// Whether the step waits for a secret, so that none of its secrets has been shown.
bool is_still_sealing(const Attempt& so_far);

/// Whether it turns or builds a deck.
bool is_of_cards(const Request& request);

/// Whether it is dice or a card that this seat may only ask the app for.
bool is_left_to_app(const Seat& seat, const Request& request, const Battle& battle);

/// Why the seat can no longer change what the step has settled under this key. Empty if it can.
std::string_view why_fixed(const Seat& seat, const Attempt& so_far, const std::string& key);

/// Whether the answer is the seat's own doing.
inline bool is_given_by(const Answer& answer, const Seat& seat) {
    return answer.seat == seat.name && answer.source != Source::computer;
}

/// A player's last answer in an open step, or else the last step that he finished.
struct LastEntry {
    StepId step;
    bool is_open = false;
};

/// What the player could take back: nothing once another step has built on it, or it has shown him something new.
std::optional<LastEntry> to_take_back(const Session& session, const Seat& seat);

/// Of an open step: the key of the seat's last answer, if that can be taken back.
std::optional<std::string> answer_to_take_back(const Seat& seat, const Attempt& so_far);

}  // namespace adjutant
