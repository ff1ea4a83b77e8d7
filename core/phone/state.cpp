#include "core/phone/state.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "core/engine/script/events.h"
#include "core/engine/sequence.h"
#include "core/play/game/last_result.h"
#include "core/play/game/legal_orders.h"
#include "core/play/game/transaction.h"
#include "core/text/unicode.h"
#include "core/view/known.h"

namespace adjutant::phone {
namespace {

/// Every order that the seat could begin now, with the units that could be given it.
Json orders_json(const Battle& known, const RuleSet& rules, const Menu& menu, const Seat& seat) {
    Json orders = Json::array();
    for (const ActionId action : menu.actions) {
        const ActionSpec& spec = rules.declaration().actions[action];
        if (spec.gives_up || spec.compelled || (menu.on_space && menu.on_space->action == action)) continue;
        std::vector<int> units;
        for (const UnitId id :
             spec.needs == Needs::nothing ? std::vector<UnitId>() : useful_units(known, rules, {action})) {
            if (spec.needs == Needs::enemy_unit ? has_the_turn(seat, menu) : seat.commands(known[id]))
                units.push_back(known[id].number.value);
        }
        if (spec.needs == Needs::nothing ? !has_the_turn(seat, menu) : units.empty()) continue;
        const char* then = spec.needs == Needs::unit_and_target                    ? "target"
                           : spec.needs == Needs::unit_and_place && known.uses_map ? "place"
                                                                                   : "";
        orders.push_back({{"action", spec.key},
                          {"label", spec.label},
                          {"which", spec.which_unit},
                          {"which_target", spec.which_target},
                          {"then", then},
                          {"units", std::move(units)}});
    }
    return orders;
}

/// What the table is waiting for, as anyone could see.
Json waiting_json(const Session& session) {
    constexpr std::size_t most = 12;
    Json waiting = Json::array();
    for (const Question& question : questions_for(session, {})) {
        const Request& request = question.request;
        const auto* test = request.form == Request::Form::dice ? std::get_if<Test>(&request.dice) : nullptr;
        const std::string text =
            fmt::format("{}: {}{}", session.battle()[request.side].name,
                        question.kind == Question::Kind::veiled ? "something secret" : request.what,
                        test != nullptr ? fmt::format(", needing {}", test->level) : "");
        if (waiting.size() < most) waiting.push_back(text);
    }
    return waiting;
}

Json turn_json(const Lobby& lobby, const Battle& known, const Menu& menu, const Seat& seat) {
    const auto ends_phase = [&](const OpenStep& step) {
        return run_of(lobby.session(), step).order.action == actions::next;
    };
    if (known.verdict || menu.leading || std::ranges::any_of(lobby.session().open(), ends_phase)) return {};
    const std::string title = render(menu.title, known);
    Json turn{{"title", menu.both_sides ? capitalized(title) : known[menu.side].name + ": " + title},
              {"finished", lobby.has_finished(seat)}};
    if (has_the_turn(seat, menu)) turn["finish"] = menu.on_space ? "Done: the next card" : "I have finished this phase";
    return turn;
}

/// It grows as the battle does, and depends on nothing but what the seat is sent.
std::int64_t revision_of(const Json& state, const Session& session, Viewer viewer) {
    constexpr std::size_t per_step = 1U << 28U;
    const auto seen = std::ranges::count_if(session.steps(), [&](const StepRecord& step) {
        return std::ranges::any_of(step.story, [&](const StoryLine& line) { return viewer.may_see(line.secret_of); });
    });
    const std::size_t hash = std::hash<std::string>()(state.dump(-1, ' ', false, Json::error_handler_t::replace));
    return seen * static_cast<std::int64_t>(per_step) + static_cast<std::int64_t>(hash % per_step);
}

}  // namespace

bool has_the_turn(const Seat& seat, const Menu& menu) {
    return seat.is_umpire() ||
           (seat.role == Seat::Role::player && (menu.both_sides || seat.viewer.side() == menu.side));
}

std::optional<StepId> step_to_take_back(const Session& session, const Seat& seat, std::span<const Question> asked) {
    const auto is_his = [&](const Answer& answer) {
        return answer.seat == seat.name && answer.source != Source::computer;
    };
    for (const OpenStep& step : std::views::reverse(session.open())) {
        if (std::ranges::none_of(step.answers, is_his)) continue;
        return std::ranges::count(asked, step.id, &Question::step) == 0 ? std::optional(step.id) : std::nullopt;
    }
    const std::optional<int> place = step_to_reopen(session, seat);
    return place ? std::optional(session.saved().steps[static_cast<std::size_t>(*place)].id) : std::nullopt;
}

std::vector<Job> jobs_of(const Session& session, const Seat& seat) {
    std::vector<Job> jobs = session.saved().jobs;
    std::erase_if(jobs, [&](const Job& job) {
        if (seat.brigades && job.brigade) return std::ranges::count(*seat.brigades, *job.brigade) == 0;
        return seat.role == Seat::Role::player ? job.side != seat.viewer.side() : job.secret && !seat.is_umpire();
    });
    return jobs;
}

Json state_of(const Lobby& lobby, const Invitation& guest) {
    const Session& session = lobby.session();
    const Seat& seat = guest.seat;
    const RuleSet& rules = session.rules();
    const Battle known = known_to(session.battle(), rules.declaration(), seat.viewer);
    const Menu menu = menu_of(known, rules);
    const bool plays = seat.role != Seat::Role::spectator;

    Json state = view_json(view_of(session.battle(), rules, seat.viewer), known, seat);
    const std::optional<Side> side = seat.viewer.side();
    state["seat"] = {{"name", guest.name}, {"side", side ? Json(static_cast<int>(*side)) : Json()}, {"plays", plays}};
    state["moment"] = moment_name(known);
    state["questions"] = Json::array();
    const std::vector<Question> asked = plays ? questions_for(session, seat) : std::vector<Question>();
    for (const Question& question : asked) state["questions"].push_back(question_json(question, known, session, seat));
    state["orders"] = plays && !menu.leading ? orders_json(known, rules, menu, seat) : Json::array();
    state["turn"] = turn_json(lobby, known, menu, seat);
    state["waiting"] = waiting_json(session);
    state["notices"] = notices_of(known, rules.declaration());
    state["jobs"] = Json::array();
    for (const Job& job : jobs_of(session, seat)) state["jobs"].push_back(job.text);
    state["latest"] = last_result(session, seat.viewer, session.head());
    state["take_back"] = plays && step_to_take_back(session, seat, asked).has_value();
    // A card whose step is still open is not among those drawn, and the one before it is no longer in play.
    const auto has_no_unit = [&](const OpenStep& step) { return !run_of(session, step).order.unit; };
    if (std::ranges::any_of(session.open(), has_no_unit)) state["cards"] = Json::array();
    state["calling"] = lobby.calling.contains(guest.name);
    state["revision"] = revision_of(state, session, seat.viewer);
    return state;
}

}  // namespace adjutant::phone
