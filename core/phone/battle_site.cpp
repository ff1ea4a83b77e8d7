#include "core/phone/battle_site.h"

#include <utility>

#include "core/engine/sequence.h"
#include "core/history/json_values.h"
#include "core/phone/posts.h"
#include "core/play/game/automatic_steps.h"
#include "core/play/lines/tokenizer.h"

namespace adjutant::phone {
namespace {

class BattleSeating final : public Seating {
public:
    BattleSeating(Session& session, Codes codes) : Seating(session, std::move(codes)), session_(session) {}

private:
    std::vector<Invitation> seats() const override {
        const Battle& battle = session_.battle();
        std::vector<Invitation> players;
        for (const Seat& seat : player_seats(battle))
            players.push_back({seat.player, seat, battle[*seat.viewer.side()].name});
        return usual_seats({battle.sides.first.name, battle.sides.second.name}, std::move(players));
    }

    const Session& session_;
};

class BattleSite final : public Site {
public:
    BattleSite(Session& session, Codes codes, ComputerRuns computer)
        : session_(session), seating_(session, std::move(codes)), computer_(computer) {}

    Seating& seating() override { return seating_; }

    bool play_on() override {
        Game game(session_);
        const bool runs_computer = computer_ == ComputerRuns::by_itself && computer_plays(session_.battle());
        forget_states();
        if (std::exchange(page_played_, false) || runs_computer) move_on(game);
        return runs_computer && play_computers_step(game);
    }

private:
    std::string_view page() const override { return "index.html"; }

    std::string text_of(const Json& json) const {
        return in_measure(stored::text_of(json), session_.battle().measure, measured_names(session_.battle()));
    }

    State state_for(const Invitation& guest) const override {
        const Json state = state_of(session_, guest, seating_.calling.contains(guest.name));
        return {state["revision"].dump(), text_of(state)};
    }

    std::optional<std::string> read(const Invitation& guest, std::string_view route,
                                    const Visit& visit) const override {
        constexpr std::size_t steps_sent = 200;
        const Session& session = session_;
        if (route == "sheets") return text_of(sheets_json(session, guest.seat));
        if (route == "log") return text_of(log_json(session, guest.seat.viewer, steps_sent));
        if (route == "move") return text_of(move_json(session, guest.seat, Json::parse(visit.asked("order"))));
        if (route != "targets") return std::nullopt;
        const UnitNumber unit(whole_number_in(visit.asked("unit")).value_or(0));
        return text_of(targets_json(session, guest.seat, visit.asked("action"), unit));
    }

    std::optional<Receipt> carry_out(const Invitation& guest, std::string_view route, const Visit& visit) override {
        std::optional<Receipt> receipt = carry_out_post(session_, guest.seat, route, Json::parse(visit.body));
        if (receipt)
            receipt->why = in_measure(receipt->why, session_.battle().measure, measured_names(session_.battle()));
        if (route == "call") seating_.calling.insert(guest.name);
        const bool plays = route == "answer" || route == "begin" || route == "finish" || route == "cancel";
        page_played_ = page_played_ || (plays && receipt && receipt->accepted());
        return receipt;
    }

    Session& session_;
    BattleSeating seating_;
    ComputerRuns computer_;
    bool page_played_ = false;
};

}  // namespace

std::unique_ptr<Site> battle_site(Session& session, Codes codes, ComputerRuns computer) {
    return std::make_unique<BattleSite>(session, std::move(codes), computer);
}

}  // namespace adjutant::phone
