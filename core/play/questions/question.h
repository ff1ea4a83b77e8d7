#pragma once

#include <functional>

#include "core/play/questions/odds_view.h"

namespace adjutant {

/// Something that a seat is asked, with all that is shown around it. It holds only what that seat may know.
struct Question {
    enum class Kind : std::uint8_t {
        request,
        veiled,   ///< The step waits for a secret of `request.side`, which the viewer may not see.
        ready,    ///< The step needs nothing but to be carried on.
        blocked,  ///< The step cannot go on, for the reason in `request.detail`. It can be dropped.
    };

    Kind kind = Kind::request;
    StepId step;         ///< 0 for an order that is due and has not begun.
    Order order;         ///< With the ids of the battle as the seat knows it.
    int occurrence = 0;  ///< How often that order has been carried out in this phase.
    Request request;
    Page page;
    std::vector<std::string> so_far;  ///< The story of the step, oldest first.
    std::vector<Settled> settled;
    std::string notice;          ///< What another step has changed in this one.
    bool may_take_back = false;  ///< The seat's last answer in it.
    /// Dear, so it is worked out only when it is wanted. It lasts as long as the battle's rules do.
    std::function<std::optional<OddsView>()> odds;
};

/// The questions of the open steps, oldest step first, and then those of the orders that are due.
std::vector<Question> questions_for(const Session& session, const Seat& seat);

/// How often the order has been carried out in this phase.
int occurrence_of(const Session& session, const Order& order);

/// An open step, ready for a seat to run.
Run run_of(const Session& session, const OpenStep& step, const Seat& seat = umpire_seat());
Run seated(Run run, const Session& session, const Seat& seat);

/// An open step as far as its answers go. One that the umpire began stands whatever has happened since, but the rules
/// may have come to object to a player's.
Attempt attempt_open(const Session& session, const OpenStep& step, Run& run);

}  // namespace adjutant
