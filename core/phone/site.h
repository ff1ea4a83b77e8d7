#pragma once

#include "core/phone/seating.h"
#include "core/play/game/receipt.h"

namespace adjutant::phone {

struct Visit {
    std::string method;
    std::string path;  ///< "/TOKEN/state".
    std::map<std::string, std::string> query;
    std::string body;

    std::string asked(const char* name) const { return query.contains(name) ? query.at(name) : ""; }
};

struct Reply {
    int status = 200;
    std::string body;
    std::string_view type = "application/json";
    std::string seat;        ///< Whose token it bore, if anyone's.
    bool unchanged = false;  ///< It asked to wait for a change, and there has been none.
    bool played = false;     ///< Something was posted and accepted.
    std::string location;    ///< Of a redirection.
    std::string trouble;     ///< Why it could not be saved, for the game master.
};

/// What the phones' routes mean, apart from any socket.
class Site {
public:
    virtual ~Site() = default;

    virtual Seating& seating() = 0;
    /// Whatever it accepts is on disk when it returns.
    Reply answer(const Visit& visit);
    /// Takes the steps that need nobody, if a page has played since this was last called. A script that posts lines
    /// is left to say `next` for itself. Returns whether the computer has played, and so may have more to do.
    virtual bool play_on() { return false; }
    /// Something else has changed the game or the seating.
    virtual void forget_states() { states_.clear(); }

protected:
    struct State {
        std::string revision;
        std::string body;
    };

    /// The file in resources/phone that a seat's url opens.
    virtual std::string_view page() const = 0;
    virtual State state_for(const Invitation& guest) const = 0;
    /// The JSON of any other route that it has.
    virtual std::optional<std::string> read(const Invitation& /*guest*/, std::string_view /*route*/,
                                            const Visit& /*visit*/) const {
        return std::nullopt;
    }
    /// Nothing if there is no such route. Throws Rejection, StorageError or a JSON exception.
    virtual std::optional<Receipt> carry_out(const Invitation& guest, std::string_view route, const Visit& visit) = 0;

private:
    Reply get(const Invitation& guest, std::string_view route, const Visit& visit);
    Reply post(const Invitation& guest, std::string_view route, const Visit& visit);

    std::map<std::string, State> states_;
};

/// {"error": why}.
Reply refusal(int status, const std::string& why);

}  // namespace adjutant::phone
