#pragma once

#include "core/phone/lobby.h"

namespace adjutant::phone {

struct Visit {
    std::string method;
    std::string path;  ///< "/TOKEN/state".
    std::map<std::string, std::string> query;
    std::string body;
};

struct Reply {
    int status = 200;
    std::string body;
    std::string_view type = "application/json";
    std::string seat;        ///< Whose token it bore, if anyone's.
    bool unchanged = false;  ///< It asked to wait for a change, and there has been none.
    bool played = false;     ///< Something was posted and accepted.
};

/// What the phones' routes mean, apart from any socket.
class Site {
public:
    Site(Session& session, std::function<std::string()> new_token) : lobby(session, std::move(new_token)) {}

    /// Whatever it accepts is on disk when it returns.
    Reply answer(const Visit& visit);
    /// Takes the steps that need nobody, if a page has played since this was last called. A script that posts lines
    /// is left to say `next` for itself.
    void play_on();
    /// Something else has changed the battle or the lobby.
    void forget_states();

    Lobby lobby;

private:
    struct State {
        std::string revision;
        std::string body;
    };

    Reply get(const Invitation& guest, std::string_view route, const Visit& visit);
    Reply post(const Invitation& guest, std::string_view route, const Visit& visit);

    std::map<std::string, State> states_;
    bool page_played_ = false;
};

/// {"error": why}.
Reply refusal(int status, const std::string& why);

}  // namespace adjutant::phone
