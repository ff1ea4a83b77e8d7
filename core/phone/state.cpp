#include "core/phone/state.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "core/engine/activation.h"
#include "core/engine/script/events.h"
#include "core/engine/sequence.h"
#include "core/play/game/authority.h"
#include "core/play/game/finishing.h"
#include "core/play/game/last_result.h"
#include "core/play/game/legal_orders.h"
#include "core/play/questions/form.h"
#include "core/text/unicode.h"
#include "core/text/wording.h"
#include "core/view/known.h"
#include "core/view/story.h"

namespace adjutant::phone {
namespace {

/// Every order that the seat could begin now, with the units that could be given it.
Json orders_json(const Battle& known, const RuleSet& rules, const Menu& menu, const Seat& seat) {
    const bool alone = activation::is_on(known, rules.declaration()) && !rules.declaration().activation->by_brigade;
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
                          {"alone", alone},
                          {"units", std::move(units)}});
    }
    std::vector<int> hiding;
    for (const Unit& unit : known.units) {
        if (known.phase == set_up_phase && unit.hidden && mapped(known, unit) && seat.commands(unit))
            hiding.push_back(unit.number.value);
    }
    if (!hiding.empty())
        orders.push_back({{"action", rules.declaration().actions[actions::place].key},
                          {"label", "Hide"},
                          {"which", "Which regiment hides elsewhere?"},
                          {"which_target", ""},
                          {"then", "place"},
                          {"units", hiding}});
    return orders;
}

/// Whom the table is waiting for, and for what, as anyone could see.
Json waiting_json(const Session& session, const Battle& known, const Menu& menu, const Seat& seat) {
    constexpr std::size_t most = 12;
    Json waiting = Json::array();
    for (const Question& question : questions_for(session, {})) {
        const Request& request = question.request;
        const bool is_veiled = question.kind == Question::Kind::veiled;
        if (!is_veiled && seat.is_player() && is_asked(seat, request, known)) continue;
        const bool is_players = is_veiled || std::ranges::any_of(both_sides, [&](Side side) {
                                    return is_asked(side_seat(side), request, known);
                                });
        const auto* test = request.form == Request::Form::dice ? std::get_if<Test>(&request.dice) : nullptr;
        const std::string text = fmt::format("{}: {}{}",
                                             !is_players           ? "The game master"
                                             : request.is_shared() ? "Both sides"
                                                                   : person_asked(request, known),
                                             is_veiled ? "something secret" : request.what,
                                             test != nullptr ? fmt::format(", needing {}", test->level) : "");
        if (waiting.size() < most) waiting.push_back(text);
    }
    if (!waiting.empty() || known.verdict || menu.leading) return waiting;
    std::vector<std::string> names = still_playing(session.saved().talk, known, menu);
    if (known[menu.side].computer) names = {"The computer"};
    const std::string own = seat.brigades ? seat.player : seat.is_player() ? known[*seat.viewer.side()].name : "";
    std::erase(names, own);
    if (!names.empty()) waiting.push_back(fmt::format("{}: {}", joined(names, ", "), render(menu.title, known)));
    return waiting;
}

Json turn_json(const Session& session, const Battle& known, const Menu& menu, const Seat& seat) {
    const auto ends_phase = [&](const OpenStep& step) { return run_of(session, step).order.action == actions::next; };
    if (known.verdict || menu.leading || std::ranges::any_of(session.open(), ends_phase)) return {};
    const std::string title = render(menu.title, known);
    Json turn{{"title", menu.both_sides ? capitalized(title) : known[menu.side].name + ": " + title},
              {"finished", has_finished(session.saved().talk, known, seat)}};
    const bool is_anothers = menu.in_hand && !seat.is_umpire() && !seat.commands(known[*menu.in_hand]);
    if (has_the_turn(seat, menu) && !is_anothers && !has_order_under_way(session, seat))
        turn["finish"] = !menu.passes_on.empty() ? render(menu.passes_on, known)
                         : menu.on_space         ? "Done: the next card"
                                                 : "I have finished this phase";
    return turn;
}

/// "Take back: 31 moves 5″".
Json take_back_json(const Session& session, const Seat& seat, std::span<const Question> asked) {
    const std::optional<LastEntry> last = to_take_back(session, seat);
    // A question of the step offers it itself.
    if (!last || (last->is_open && std::ranges::count(asked, last->step, &Question::step) > 0)) return {};
    const auto step = std::ranges::find(session.steps(), last->step, &StepRecord::id);
    if (last->is_open) return "Take back my last answer";
    const std::vector<std::string> story = story_of(*step, seat.viewer);
    return story.empty() || is_phase_heading(*step, story.front()) ? "Take back my last entry"
                                                                   : "Take back: " + story.front();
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

bool has_order_under_way(const Session& session, const Seat& seat) {
    return seat.is_player() && std::ranges::any_of(session.open(), [&](const OpenStep& step) {
               return step.seat == seat.name && std::ranges::any_of(step.answers, [&](const Answer& answer) {
                          return is_given_by(answer, seat);
                      });
           });
}

std::vector<JobRow> jobs_of(const Session& session, const Seat& seat) {
    std::vector<Job> jobs = session.battle().verdict ? std::vector<Job>() : session.saved().jobs;
    std::erase_if(jobs, [&](const Job& job) {
        if (seat.brigades && job.brigade) return std::ranges::count(*seat.brigades, *job.brigade) == 0;
        return seat.is_player() ? job.side != seat.viewer.side() : job.secret && !seat.is_umpire();
    });
    return job_rows(jobs);
}

Json state_of(const Session& session, const Invitation& guest, bool is_calling) {
    const Seat& seat = guest.seat;
    const RuleSet& rules = session.rules();
    const Battle known = known_to(session.battle(), rules.declaration(), seat.viewer);
    const Menu menu = menu_of(known, rules);
    const bool plays = seat.role != Seat::Role::spectator;

    Json state = view_json(view_of(session.battle(), rules, seat.viewer), known, rules.declaration(), seat);
    const std::optional<Side> side = seat.viewer.side();
    const std::string who = seat.brigades ? guest.name + ", " + guest.side
                            : side        ? guest.name
                            : plays       ? "The game master"
                                          : "Watching";
    state["seat"] = {
        {"name", guest.name}, {"who", who}, {"side", side ? Json(static_cast<int>(*side)) : Json()}, {"plays", plays}};
    state["moment"] = moment_name(known);
    state["questions"] = Json::array();
    const std::vector<Question> asked = plays ? questions_for(session, seat) : std::vector<Question>();
    for (const Question& question : asked) state["questions"].push_back(question_json(question, known, session, seat));
    state["orders"] = plays && !menu.leading && !has_order_under_way(session, seat)
                          ? orders_json(known, rules, menu, seat)
                          : Json::array();
    state["turn"] = turn_json(session, known, menu, seat);
    state["waiting"] = waiting_json(session, known, menu, seat);
    state["notices"] = notices_of(known, rules.declaration());
    state["jobs"] = Json::array();
    for (const JobRow& row : jobs_of(session, seat)) state["jobs"].push_back(row.whole());
    state["latest"] = last_result(session, seat.viewer, session.head());
    state["take_back"] = plays ? take_back_json(session, seat, asked) : Json();
    // A card whose step is still open is not among those drawn, and the one before it is no longer in play.
    const auto has_no_unit = [&](const OpenStep& step) { return !run_of(session, step).order.unit; };
    if (std::ranges::any_of(session.open(), has_no_unit)) state["cards"] = Json::array();
    state["calling"] = is_calling;
    state["revision"] = revision_of(state, session, seat.viewer);
    return state;
}

}  // namespace adjutant::phone
