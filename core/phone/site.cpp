#include "core/phone/site.h"

#include "core/history/json_values.h"
#include "core/model/resources.h"

namespace adjutant::phone {
namespace {

constexpr const char* no_such_seat = "There is no such seat or page. Ask the game master for your code.";

int status_of(Receipt::Status status) {
    if (status == Receipt::Status::forbidden) return 403;
    return status == Receipt::Status::malformed ? 400 : 409;
}

Reply no_such_page() {
    return refusal(404, no_such_seat);
}

Reply page_file(std::string_view route) {
    const std::optional<std::string_view> file = resource("phone/" + std::string(route));
    if (!file) return no_such_page();
    return {200, std::string(*file),
            route.ends_with(".js")    ? "text/javascript; charset=utf-8"
            : route.ends_with(".css") ? "text/css; charset=utf-8"
                                      : "text/html; charset=utf-8"};
}

}  // namespace

Reply refusal(int status, const std::string& why) {
    return {status, stored::text_of({{"error", why}})};
}

Reply Site::answer(const Visit& visit) {
    const std::string_view path = visit.path;
    const std::size_t slash = path.find('/', 1);
    const std::optional<Invitation> guest = path.empty() ? std::nullopt : seating().find(path.substr(1, slash - 1));
    if (guest && slash == std::string_view::npos) return {.status = 308, .body = "{}", .location = visit.path + '/'};
    if (!guest && path.ends_with('/')) return {404, no_such_seat, "text/plain; charset=utf-8"};
    if (!guest) return no_such_page();
    Reply reply;
    try {
        const std::string_view route = path.substr(slash + 1);
        reply = visit.method == "GET" || visit.method == "HEAD" ? get(*guest, route, visit)
                : visit.method == "POST"                        ? post(*guest, route, visit)
                                                                : refusal(405, "Only GET, HEAD and POST are served.");
    } catch (const Rejection& rejection) {
        reply = refusal(status_of(rejection.status), rejection.what());
    } catch (const stored::Json::exception&) {
        reply = refusal(400, R"(The body must be JSON, such as {"id": "any text", "line": "31 fire 73 hits 2"}.)");
    } catch (const StorageError& error) {
        reply = refusal(507, "The laptop could not save that, so it was not done. Tell the game master.");
        reply.trouble = error.what();
    }
    reply.seat = guest->seat.name;
    return reply;
}

Reply Site::get(const Invitation& guest, std::string_view route, const Visit& visit) {
    if (std::optional<std::string> json = read(guest, route, visit)) return {200, std::move(*json)};
    if (route != "state") return page_file(route.empty() ? page() : route);
    if (!states_.contains(guest.seat.name)) states_[guest.seat.name] = state_for(guest);
    const State& state = states_[guest.seat.name];
    return {.body = state.body, .unchanged = visit.asked("after") == state.revision};
}

Reply Site::post(const Invitation& guest, std::string_view route, const Visit& visit) {
    const std::optional<Receipt> receipt = carry_out(guest, route, visit);
    if (!receipt) return no_such_page();
    forget_states();
    if (!receipt->accepted()) return refusal(status_of(receipt->status), receipt->why);
    return {.body = stored::text_of({{"accepted", true}}), .played = true};
}

}  // namespace adjutant::phone
