#pragma once

#include <string>

#include "core/history/record.h"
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

}  // namespace adjutant
