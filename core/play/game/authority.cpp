#include "core/play/game/authority.h"

#include <algorithm>
#include <ranges>

#include "core/engine/overrules/overrules.h"
#include "core/engine/sequence.h"
#include "core/history/changes.h"
#include "core/model/obstacles.h"
#include "core/play/game/receipt.h"
#include "core/play/questions/question.h"

namespace adjutant {
namespace {

[[noreturn]] void forbid(const Phrase& why, const Battle& battle) {
    throw Rejection(Receipt::Status::forbidden, render(why, battle));
}

/// Before the battle begins, a player says where his hidden regiment is.
void require_may_hide(const Seat& seat, const Order& order, const Battle& battle) {
    const Unit& unit = battle[*order.unit];
    if (battle.phase != set_up_phase || !unit.hidden || !seat.commands(unit) || !order.to || !order.others.empty())
        forbid("Only the game master may do that.", battle);
    const auto from_edge = [&](Side side) { return distance_to_edge(battle, order.to->at, battle[side].baseline); };
    if (!ground_at(battle, order.to->at).has_any(cover_ground) || from_edge(unit.side) > from_edge(enemy_of(unit.side)))
        throw Rejection(Receipt::Status::refused, "It hides in woods, a town or works, in your own half of the table.");
}

/// Whether the seat commands one of its side's units among these. Nothing if its side has none there.
std::optional<bool> commands_any(const Seat& seat, std::span<const UnitNumber> units, const Battle& battle) {
    std::optional<bool> commands;
    for (const UnitNumber number : units) {
        const std::optional<UnitId> id = find_unit(battle, number);
        if (id && battle[*id].side == seat.viewer.side())
            commands = commands.value_or(false) || seat.commands(battle[*id]);
    }
    return commands;
}

bool is_plain_to_see(const Request& request) {
    return !request.secret_of && (request.nature == Ask::Nature::result || request.nature == Ask::Nature::fact);
}

bool changes(const StepRecord& step, std::string_view part, std::string_view field = {}) {
    return std::ranges::any_of(step.changes, [&](const Change& change) {
        return change.part == part && (field.empty() || change.field == field);
    });
}

/// The ids of the units that it names or changes.
std::set<int> units_in(const StepRecord& step, const Session& session) {
    std::set<int> units;
    for (const Change& change : step.changes) {
        if (change.part == "unit") units.insert(change.index);
    }
    const Order order = read_order(step.order, session.battle(), session.rules().declaration());
    for (const std::optional<UnitId> id : {order.unit, order.target}) {
        if (id) units.insert(id->value);
    }
    return units;
}

std::optional<StepId> last_finished_step(const Session& session, const Seat& seat) {
    constexpr std::size_t furthest = 60;
    std::set<int> built_on;
    for (const OpenStep& step : session.open()) built_on.merge(units_in({.order = step.order}, session));
    bool others_played = !session.open().empty();
    bool moved_on = false;
    for (const StepRecord& step : session.steps() | std::views::reverse | std::views::take(furthest)) {
        const ActionId action = action_of(step.order, session.rules().declaration());
        if (action == actions::amend) continue;
        const auto last = std::find_if(step.answers.rbegin(), step.answers.rend(),
                                       [](const Answer& answer) { return answer.source != Source::computer; });
        const bool ends_turn = action == actions::next || changes(step, "deck");
        if ((last != step.answers.rend() ? last->seat : step.seat) == seat.name) {
            const bool app_threw_last =
                !step.throws.empty() && step.throws.back().by_app && is_apps(step.answers.back());
            const bool shares_a_unit =
                std::ranges::any_of(units_in(step, session), [&](int id) { return built_on.contains(id); });
            const bool is_fixed = app_threw_last || changes(step, "unit", "hidden") || shares_a_unit ||
                                  (others_played && (moved_on || ends_turn));
            return is_fixed ? std::nullopt : std::optional(step.id);
        }
        const bool is_automatic = step.seat == automatic_seat().name;
        if (is_automatic ? !step.throws.empty() : ends_turn || is_overrule(action)) return std::nullopt;
        moved_on = moved_on || ends_turn;
        others_played = others_played || !is_automatic;
        if (!is_automatic) built_on.merge(units_in(step, session));
    }
    return std::nullopt;
}

}  // namespace

void require_may_order(const Seat& seat, const Order& order, const Position& position) {
    if (seat.is_umpire()) return;
    const Battle& battle = position.battle;
    const bool is_plain = !order.forced && order.numbers.empty();
    if (is_plain && order.action == actions::place && order.unit) return require_may_hide(seat, order, battle);
    if (!is_plain || is_overrule(order.action)) forbid("Only the game master may do that.", battle);
    const Side own = *seat.viewer.side();
    if (!order.unit) {
        const Menu menu = menu_of(battle, *position.rules);
        const bool its_turn =
            menu.side == own || (order.action == actions::next && battle.active == own && menu.passes_on.empty());
        if (!battle.verdict && !its_turn) forbid({"That is for {} to do.", menu.side}, battle);
        return;
    }
    const bool names_enemy = position.rules->declaration().actions[order.action].needs == Needs::enemy_unit;
    const auto require_own = [&](UnitId id) {
        if (names_enemy ? battle[id].side == own : !seat.commands(battle[id]))
            forbid({names_enemy ? "It is for the enemy to name {}." : "{} is not yours to order.", id}, battle);
    };
    require_own(*order.unit);
    for (const Placement& other : order.others) require_own(other.unit);
}

bool has_the_turn(const Seat& seat, const Menu& menu) {
    return seat.is_umpire() || (seat.is_player() && (menu.both_sides || seat.viewer.side() == menu.side));
}

bool is_asked(const Seat& seat, const Request& request, const Battle& battle) {
    if (!seat.viewer.may_see(request.secret_of)) return false;
    if (!seat.is_player()) return seat.is_umpire();
    if (request.nature != Ask::Nature::decision && request.nature != Ask::Nature::fact &&
        request.nature != Ask::Nature::result)
        return false;
    // The computer has no hands, so its enemy throws for it.
    const bool is_anyones = request.is_shared() || (battle[request.side].computer && is_plain_to_see(request));
    if (request.side != seat.viewer.side() && !is_anyones) return false;
    const std::optional<bool> is_his =
        request.unit && !is_anyones ? commands_any(seat, {&*request.unit, 1}, battle) : std::nullopt;
    return is_his.value_or(commands_any(seat, request.concerns, battle).value_or(true));
}

bool may_report(const Seat& seat, const Request& request, const Battle& battle) {
    // Who comes up in support is each side's own affair, though it is given as a result.
    const bool is_choice = request.has_detail() && !request.is_throw();
    return is_asked(seat, request, battle) || (seat.is_player() && is_plain_to_see(request) && !is_choice &&
                                               commands_any(seat, request.concerns, battle).value_or(false));
}

bool is_apps(const Answer& answer) {
    return answer.source == Source::app || answer.source == Source::computer;
}

bool is_still_sealing(const Attempt& so_far) {
    return std::ranges::any_of(so_far.waiting, [](const Waiting& each) { return each.request.secret_of.has_value(); });
}

bool is_of_cards(const Request& request) {
    const auto* pile = request.form == Request::Form::dice ? std::get_if<Pile>(&request.dice) : nullptr;
    return (pile != nullptr && !pile->keys.empty()) || request.word == "cards";
}

bool is_left_to_app(const Seat& seat, const Request& request, const Battle& battle) {
    if (!seat.is_player() || !(request.is_throw() || request.has_detail())) return false;
    if (is_of_cards(request)) return battle.app_cards;
    return battle[request.is_shared() ? *seat.viewer.side() : request.side].app_dice;
}

std::string_view why_fixed(const Seat& seat, const Attempt& so_far, const std::string& key) {
    const Settled* from = so_far.settled_as(key);
    if (seat.is_umpire() || from == nullptr) return {};
    const auto given_at = [&](const Settled& each) {
        return std::ranges::find(so_far.answers, each.request.key, &Answer::key);
    };
    const bool still_sealing = is_still_sealing(so_far);
    for (const Settled& later : std::span(from, so_far.settled.data() + so_far.settled.size())) {
        const Request& request = later.request;
        if (!later.answer) continue;
        if (request.secret_of && !still_sealing) return "Both sides have shown their hands. Ask the game master.";
        // These were asked together, so neither hangs on the other.
        if (&later != from && request.side != from->request.side &&
            (request.word == from->request.word || (request.secret_of && from->request.secret_of)))
            continue;
        if (request.is_throw() && is_apps(*later.answer)) return "The app has thrown. Ask the game master.";
        const bool is_computers = later.answer->source == Source::computer &&
                                  (request.nature != Ask::Nature::decision || so_far.battle[request.side].computer);
        const bool came_later = !from->answer || given_at(later) >= given_at(*from);
        if (later.answer->seat != seat.name && !is_computers && came_later)
            return "Another player has answered since. Ask the game master.";
    }
    return {};
}

std::optional<std::string> answer_to_take_back(const Seat& seat, const Attempt& so_far) {
    const auto last = std::find_if(so_far.answers.rbegin(), so_far.answers.rend(),
                                   [&](const Answer& answer) { return is_given_by(answer, seat); });
    const bool can = last != so_far.answers.rend() && why_fixed(seat, so_far, last->key).empty();
    return can ? std::optional(last->key) : std::nullopt;
}

std::optional<LastEntry> to_take_back(const Session& session, const Seat& seat) {
    for (const OpenStep& step : std::views::reverse(session.open())) {
        if (std::ranges::none_of(step.answers, [&](const Answer& answer) { return is_given_by(answer, seat); }))
            continue;
        Run run = run_of(session, step, seat);
        if (!answer_to_take_back(seat, attempt_anyway(session.position(), session.saved().seed, run)))
            return std::nullopt;
        return LastEntry{step.id, true};
    }
    const std::optional<StepId> step = last_finished_step(session, seat);
    return step ? std::optional(LastEntry{*step}) : std::nullopt;
}

}  // namespace adjutant
