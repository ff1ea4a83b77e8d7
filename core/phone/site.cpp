#include "core/phone/site.h"

#include <utility>

#include "core/model/resources.h"
#include "core/phone/posts.h"
#include "core/play/computer.h"
#include "core/play/words.h"

namespace adjutant::phone {
namespace {

constexpr const char* no_such_seat = "There is no such seat or page. Ask the game master for your code.";

std::string json_text(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

int status_of(Receipt::Status status) {
    if (status == Receipt::Status::forbidden) return 403;
    return status == Receipt::Status::malformed ? 400 : 409;
}

Reply no_such_page() {
    return refusal(404, no_such_seat);
}

Reply page_file(std::string_view route) {
    const std::optional<std::string_view> file = resource("phone/" + std::string(route.empty() ? "index.html" : route));
    if (!file) return no_such_page();
    return {200, std::string(*file),
            route.ends_with(".js")    ? "text/javascript; charset=utf-8"
            : route.ends_with(".css") ? "text/css; charset=utf-8"
                                      : "text/html; charset=utf-8"};
}

}  // namespace

Reply refusal(int status, const std::string& why) {
    return {status, json_text({{"error", why}})};
}

Reply Site::answer(const Visit& visit) {
    const std::string_view path = visit.path;
    const std::size_t slash = path.find('/', 1);
    const std::optional<Invitation> guest =
        slash == std::string_view::npos ? std::nullopt : lobby.find(path.substr(1, slash - 1));
    if (!guest && path.ends_with('/')) return {404, no_such_seat, "text/plain; charset=utf-8"};
    if (!guest) return no_such_page();
    Reply reply;
    try {
        const std::string_view route = path.substr(slash + 1);
        reply = visit.method == "GET"    ? get(*guest, route, visit)
                : visit.method == "POST" ? post(*guest, route, visit)
                                         : refusal(405, "Only GET and POST are served.");
    } catch (const Rejection& rejection) {
        reply = refusal(status_of(rejection.status), rejection.what());
    } catch (const Json::exception&) {
        reply = refusal(400, R"(The body must be JSON, such as {"id": "any text", "line": "31 fire 73 hits 2"}.)");
    } catch (const StorageError&) {
        reply = refusal(507, "The laptop could not save that, so it was not done. Tell the game master.");
    }
    reply.seat = guest->seat.name;
    return reply;
}

Reply Site::get(const Invitation& guest, std::string_view route, const Visit& visit) {
    constexpr std::size_t steps_sent = 200;
    const Session& session = lobby.session();
    const auto asked = [&](const char* name) { return visit.query.contains(name) ? visit.query.at(name) : ""; };
    if (route == "sheets") return {200, json_text(sheets_json(session, guest.seat))};
    if (route == "log") return {200, json_text(log_json(session, guest.seat.viewer, steps_sent))};
    if (route == "targets") {
        const UnitNumber unit(whole_number_in(asked("unit")).value_or(0));
        return {200, json_text(targets_json(session, guest.seat, asked("action"), unit))};
    }
    if (route != "state") return page_file(route);
    if (!states_.contains(guest.seat.name)) {
        const Json state = state_of(lobby, guest);
        states_[guest.seat.name] = {state["revision"].dump(), json_text(state)};
    }
    const State& state = states_[guest.seat.name];
    return {.body = state.body, .unchanged = asked("after") == state.revision};
}

Reply Site::post(const Invitation& guest, std::string_view route, const Visit& visit) {
    const std::optional<Receipt> receipt = carry_out_post(lobby, guest, route, Json::parse(visit.body));
    if (!receipt) return no_such_page();
    forget_states();
    accepted(*receipt);
    page_played_ = page_played_ || route == "answer" || route == "begin" || route == "finish" || route == "cancel";
    return {.body = json_text({{"accepted", true}}), .played = true};
}

void Site::forget_states() {
    states_.clear();
    lobby.follow_play();
}

void Site::play_on() {
    if (!std::exchange(page_played_, false)) return;
    Game game(lobby.session());
    forget_states();
    move_on(game);
}

}  // namespace adjutant::phone
