#include "core/phone/battle_site.h"

#include <utility>

#include "core/history/json_values.h"
#include "core/phone/posts.h"
#include "core/play/game/automatic_steps.h"
#include "core/play/lines/tokenizer.h"

namespace adjutant::phone {
namespace {

class BattleSite final : public Site {
public:
    BattleSite(Session& session, NewToken new_token) : lobby_(session, std::move(new_token)) {}

    Seating& seating() override { return lobby_; }

    void forget_states() override {
        Site::forget_states();
        lobby_.follow_play();
    }

    void play_on() override {
        if (!std::exchange(page_played_, false)) return;
        Game game(lobby_.session());
        forget_states();
        move_on(game);
    }

private:
    std::string_view page() const override { return "index.html"; }

    State state_for(const Invitation& guest) const override {
        const Json state = state_of(lobby_, guest);
        return {state["revision"].dump(), stored::text_of(state)};
    }

    std::optional<std::string> read(const Invitation& guest, std::string_view route,
                                    const Visit& visit) const override {
        constexpr std::size_t steps_sent = 200;
        const Session& session = lobby_.session();
        if (route == "sheets") return stored::text_of(sheets_json(session, guest.seat));
        if (route == "log") return stored::text_of(log_json(session, guest.seat.viewer, steps_sent));
        if (route != "targets") return std::nullopt;
        const UnitNumber unit(whole_number_in(visit.asked("unit")).value_or(0));
        return stored::text_of(targets_json(session, guest.seat, visit.asked("action"), unit));
    }

    std::optional<Receipt> carry_out(const Invitation& guest, std::string_view route, const Visit& visit) override {
        std::optional<Receipt> receipt = carry_out_post(lobby_, guest, route, Json::parse(visit.body));
        const bool plays = route == "answer" || route == "begin" || route == "finish" || route == "cancel";
        page_played_ = page_played_ || (plays && receipt && receipt->accepted());
        return receipt;
    }

    Lobby lobby_;
    bool page_played_ = false;
};

}  // namespace

std::unique_ptr<Site> battle_site(Session& session, NewToken new_token) {
    return std::make_unique<BattleSite>(session, std::move(new_token));
}

}  // namespace adjutant::phone
