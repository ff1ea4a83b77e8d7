#pragma once

#include <string>

#include "core/history/history.h"
#include "core/play/game/seat.h"
#include "core/text/errors.h"

namespace adjutant {

/// What became of a command. Unless it was accepted, nothing has changed.
struct Receipt {
    enum class Status : std::uint8_t {
        accepted,
        stale,      ///< It answers something that is no longer asked.
        queried,    ///< The rules or the dice do not allow it, but the umpire may insist.
        refused,    ///< It makes no sense as the battle stands.
        forbidden,  ///< Not from this seat.
        malformed,
    };

    Status status = Status::accepted;
    std::string why;
    StepId step;  ///< That it began, answered or finished.

    bool accepted() const { return status == Status::accepted; }
};

/// A command that is turned down, on its way to becoming a Receipt.
class Rejection : public InputError {
public:
    Rejection(Receipt::Status kind, const std::string& why) : InputError(why), status(kind) {}

    Receipt::Status status;
};

/// What a battle and a campaign do alike with a command. If its token is known, it is not carried out again. Otherwise
/// `carry_out` stores it and returns its step, or throws why not.
template <class CarryOut>
Receipt submit_once(const History& history, const Seat& seat, const std::string& token, CarryOut carry_out) try {
    const std::optional<StepId> earlier = history.accepted_as(seat.name, token);
    return {.step = earlier ? *earlier : carry_out()};
} catch (const Rejection& rejection) {
    return {rejection.status, rejection.what()};
} catch (const InputError& error) {
    return {Receipt::Status::refused, error.what()};
}

}  // namespace adjutant
