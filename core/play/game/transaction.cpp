#include "core/play/game/transaction.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/engine/overrules/overrules.h"
#include "core/engine/sequence.h"
#include "core/history/changes.h"
#include "core/opponent/common/order_wording.h"
#include "core/play/game/authority.h"
#include "core/play/game/finishing.h"
#include "core/play/game/receipt.h"
#include "core/play/questions/question.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "core/view/jobs.h"
#include "core/view/known.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

[[noreturn]] void reject(Receipt::Status status, const std::string& why) {
    throw Rejection(status, why);
}

/// What is the same whether or not it was insisted on, or caught up with.
Order plain(Order order) {
    order.forced = order.catches_up = false;
    return order;
}

/// Whether a clause tells how a fight went on, which a line may do before the enemy has decided anything.
bool is_for_later(const std::string& word, const Attempt& so_far, const Declaration& rules) {
    const auto is_to_come = [&](const MeleePartSpec& part) {
        const auto has = [&](std::string_view each) { return std::ranges::count(part.words, each) > 0; };
        return has(word) &&
               std::ranges::none_of(so_far.settled, [&](const Settled& each) { return has(each.request.word); });
    };
    return word == "hits" || word == "dice" || word == "winner" || word == "advance" ||
           std::ranges::any_of(rules.melee_parts, is_to_come);
}

/// Nobody has made the computer's move on the table yet. It is worded as it came out, which a test may have cut short.
void list_as_a_move(StepRecord& record, Order order, const Position& before, const Battle& after) {
    if (!order.unit || !(order.to || order.ahead) || !after[*order.unit].in_view()) return;
    const Unit& unit = after[*order.unit];
    const auto is_its = [&](const TableMove& move) { return move.unit == unit.number; };
    if (order.to ? unit.pose == before.battle[unit.id].pose : std::ranges::any_of(record.moves, is_its)) return;
    if (order.to) order.to = unit.pose;
    OrderWording wording(before.rules->declaration());
    wording.add(order, before.battle);
    std::erase_if(record.moves, is_its);
    record.moves.push_back({unit.number, wording.rows(before.battle).at(0).what});
}

/// The numbers of an open step that a finished one has changed.
std::string what_changed(const Attempt& before, const Attempt& after) {
    std::vector<std::string> changes;
    for (const Settled& now : after.settled) {
        const Settled* was = before.settled_as(now.request.key);
        if (was != nullptr && was->value != now.value && !now.request.secret_of && !now.request.is_throw() &&
            was->request.what == now.request.what)
            changes.push_back(fmt::format("{} is now {}, and was {}", now.request.what, now.value, was->value));
    }
    for (const Waiting& now : after.waiting) {
        if (before.settled_as(now.request.key) != nullptr && !now.request.secret_of)
            changes.push_back(now.request.what + " must be given again");
    }
    return changes.empty()
               ? ""
               : fmt::format("Since this began: {}. The dice that still apply are kept.", joined(changes, "; "));
}

}  // namespace

StepId next_step_id(const Session& session) {
    StepId last;
    for (const StepRecord& step : std::span(session.saved().steps).first(static_cast<std::size_t>(session.cursor())))
        last = std::max(last, step.id);
    for (const OpenStep& step : session.open()) last = std::max(last, step.id);
    return StepId(last.value + 1);
}

Transaction::Transaction(const Session& session, const Seat& seat)
    : update{.cursor = session.cursor(),
             .open = session.open(),
             .jobs = session.saved().jobs,
             .talk = session.saved().talk},
      session_(session),
      seat_(seat) {
    if (seat.role == Seat::Role::spectator) reject(Receipt::Status::forbidden, "A spectator only watches.");
}

bool Transaction::owns(const OpenStep& step) const {
    return step.seat == seat_.name || (seat_.is_umpire() && is_umpires(step.seat));
}

void Transaction::require_umpire() const {
    if (!seat_.is_umpire()) reject(Receipt::Status::forbidden, "Only the game master may do that.");
}

OpenStep& Transaction::open_step(StepId id) {
    const auto step = std::ranges::find(update.open, id, &OpenStep::id);
    if (step == update.open.end()) reject(Receipt::Status::stale, "That step is no longer open.");
    return *step;
}

Battle Transaction::known() const {
    return known_to(battle(), names(), seat_.viewer);
}

std::string Transaction::named(const OpenStep& step) const {
    const Battle seen = known_to(battle(), names(), Viewer::everyone());
    const std::optional<Order> order = translated(run_of(session_, step).order, battle(), seen);
    return order ? fmt::format("“{}”", order_in_words(*order, seen, names())) : "a secret step";
}

Run Transaction::new_run(Order order) const {
    return seated({.id = next_step_id(session_), .order = std::move(order)}, session_, seat_);
}

Run Transaction::take_up(Order order, bool answers_what_is_due) {
    if (seat_.viewer != Viewer::umpire() && order.unit) {
        const std::optional<Order> real = translated(order, known(), battle());
        if (!real) reject(Receipt::Status::stale, "There is no such unit.");
        order = *real;
    }
    // A player ends only his own turn.
    if (seat_.is_player() && order.action == actions::next && !menu_of(battle(), session_.rules()).passes_on.empty())
        order.value = hand_over;
    const auto unknown = [&](std::optional<UnitId> id) { return id && !battle().units.has(*id); };
    if (!names().actions.has(order.action) || unknown(order.unit) || unknown(order.target) ||
        std::ranges::any_of(order.others, unknown, &Placement::unit))
        reject(Receipt::Status::malformed, "There is no such order.");
    const auto open = std::ranges::find(update.open, plain(order),
                                        [this](const OpenStep& step) { return plain(run_of(session_, step).order); });
    const auto is_due = [&] { return std::ranges::count(due_orders(battle(), session_.rules()), order) > 0; };
    if (answers_what_is_due && !is_due()) reject(Receipt::Status::stale, "That is no longer due.");
    // He who is attacked gives his part of the fight by the same order.
    const bool defends = seat_.is_player() && order == plain(order) && order.numbers.empty() && order.target &&
                         seat_.commands(battle()[*order.target]) && (open != update.open.end() || is_due());
    if (!answers_what_is_due && !defends) require_may_order(seat_, order, session_.position());
    return open != update.open.end() ? run_of(session_, *open, seat_) : new_run(std::move(order));
}

StepId Transaction::operator()(const commands::Begin& command) {
    if (seat_.brigades && command.order == Order{actions::next} && !command.occurrence)
        return (*this)(commands::Finish{});
    const bool is_due = command.occurrence && (seat_.is_umpire() || !command.answers.empty());
    Run run = take_up(command.order, is_due);
    if (command.occurrence && command.occurrence != occurrence_of(session_, run.order))
        reject(Receipt::Status::stale, "That has been done already.");
    add_answers(run, command.answers, command.order.forced || (command.insists && seat_.is_umpire()));
    run.pilot = command.pilot;
    return carry_on(std::move(run), command.order.forced);
}

StepId Transaction::operator()(const commands::Continue& command) {
    if (command.insists) require_umpire();
    const OpenStep& step = open_step(command.step);
    if (command.answers.empty() && !owns(step)) require_umpire();
    Run run = run_of(session_, step, seat_);
    add_answers(run, command.answers, command.insists);
    run.pilot = command.pilot;
    return carry_on(std::move(run), command.insists);
}

StepId Transaction::operator()(const commands::Enter& command) {
    if (command.line.starts_with(remark_sign)) return remark(command.line);
    Line line = read_line(command.line, known(), session_.rules());
    const bool insists = line.order.forced;
    if (seat_.brigades && line.order.action == actions::next && !insists) return (*this)(commands::Finish{});
    Run run = take_up(line.order, false);
    run.pilot = command.pilot;
    run.clauses = &line.clauses;
    run.order.catches_up = !insists && command.pilot == pilots::finish && judge(battle(), session_.rules(), run.order);
    return seat_.is_umpire() ? carry_on(std::move(run), insists, &line) : enter_for_player(run, command);
}

/// A refusal changes nothing, so it must not depend on the enemy's secret. Once the line has sealed one of its own,
/// that much stands whatever becomes of the rest.
StepId Transaction::enter_for_player(const Run& given, const commands::Enter& command) {
    Line line = read_line(command.line, known(), session_.rules());
    if (line.clauses.attacker_won().has_value() && battle()[*seat_.viewer.side()].app_dice)
        reject(Receipt::Status::forbidden, "The app throws for the winner.");
    Run run = given;
    run.clauses = nullptr;
    run.pilot = pilots::nothing;
    if (!run.answers.empty()) {
        const Attempt before = attempt(session_.position(), session_.saved().seed, run);
        for (const Settled& each : before.settled) {
            if (!why_fixed(seat_, before, each.request.key).empty()) run.fixed.insert(each.request.key);
        }
    }
    run.pilot = command.pilot;
    const auto play = [&](bool stops_when_sealed) {
        Line fresh = line;
        Run again = run;
        again.clauses = &fresh.clauses;
        again.stops_when_sealed = stops_when_sealed;
        return carry_on(std::move(again), false, &fresh);
    };
    const Update untouched = update;
    const StepId id = play(true);
    if (!std::exchange(sealed_, false) || after) return id;
    const Update sealed = std::exchange(update, untouched);
    try {
        return play(false);
    } catch (const InputError&) {
        update = sealed;
        return id;
    }
}

StepId Transaction::remark(std::string line) {
    require_umpire();
    if (words_of(line).size() < 2) reject(Receipt::Status::malformed, "The remark is empty.");
    std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, ' ');
    const StepId id = next_step_id(session_);
    StepRecord record{battle().bound,
                      std::string(names().phases[battle().phase].key),
                      battle().active,
                      order_text({actions::amend}, names()),
                      id,
                      seat_.name};
    record.story = {{line.substr(remark_sign.size())}};
    record.line = {{std::move(line)}};
    finish(std::move(record), session_.position());
    return id;
}

void Transaction::add_answers(Run& run, std::span<const Answer> answers, bool insists) const {
    for (const Answer& answer : answers) {
        Run so_far = run;
        const Attempt reached = attempt_anyway(session_.position(), session_.saved().seed, so_far);
        const auto waiting =
            std::ranges::find(reached.waiting, answer.key, [](const Waiting& each) { return each.request.key; });
        const Settled* settled = reached.settled_as(answer.key);
        // What was only presumed can be put right, and the umpire can overrule what was worked out.
        const bool changeable =
            settled != nullptr && (settled->request.presumed != 0 || settled->request.nature == Ask::Nature::assumed);
        const Request* request = waiting != reached.waiting.end() ? &waiting->request
                                 : changeable                     ? &settled->request
                                                                  : nullptr;
        if (request == nullptr || !seat_.viewer.may_see(request->secret_of))
            reject(Receipt::Status::stale, "That is no longer asked.");
        if (!may_report(seat_, *request, battle()))
            reject(Receipt::Status::forbidden, "That is not for you to answer.");
        if (const std::string_view why = why_fixed(seat_, reached, answer.key); !why.empty())
            reject(Receipt::Status::forbidden, std::string(why));

        run.answers = reached.answers;
        std::erase_if(run.answers, [&](const Answer& old) { return old.key == answer.key; });
        const bool by_app = answer.source == Source::app && request->is_throw();
        run.answers.push_back(by_app ? Answer{answer.key, Source::app, {}, {}, seat_.name}
                                     : vetted(*request, answer, reached.battle, seat_, insists));
    }
}

StepId Transaction::carry_on(Run run, bool insists, const Line* line) {
    using Status = Receipt::Status;
    const Position& position = session_.position();
    if (!seat_.is_umpire() && line == nullptr && run.pilot != Pilot{}) require_umpire();
    // An order that the umpire has begun stands, whatever has happened since.
    const bool stands = insists || (seat_.is_umpire() && std::ranges::count(update.open, run.id, &OpenStep::id) > 0) ||
                        run.order.forced;
    const Attempt so_far =
        stands ? attempt_anyway(position, session_.saved().seed, run) : attempt(position, session_.saved().seed, run);
    if (const std::optional<Objection>& objection = so_far.objection)
        reject(objection->firm ? Status::refused : Status::queried,
               seat_.viewer.may_see(objection->secret_of) ? objection->why : "The rules do not allow that.");
    sealed_ = so_far.sealed;
    const bool waits_for_others =
        seat_.is_player() && line != nullptr && !so_far.finished() &&
        (so_far.sealed || so_far.ran_ahead || !is_asked(seat_, so_far.waiting[0].request, battle()));
    const std::string unused = waits_for_others ? line->clauses.first_unused() : "";
    if (!unused.empty() && !is_for_later(unused, so_far, names()))
        reject(Status::malformed,
               fmt::format("“{}” is not for this side to give, or not yet. Leave it out.", excerpt(unused)));
    if (!waits_for_others && !so_far.finished() && run.pilot == pilots::finish) {
        const Request& request = so_far.waiting[0].request;
        const std::vector<std::string> words = value_words(request);
        if (line != nullptr && words.empty()) require_all_used(*line, so_far, run.order, names());
        reject(Status::malformed, fmt::format("The line must also answer “{}”{}.", capitalized(request.what),
                                              words.empty() ? "" : ", with one of: " + joined(words, ", ")));
    }
    if (line != nullptr && !waits_for_others) require_all_used(*line, so_far, run.order, names());
    require_units_free(run, so_far, insists);

    std::vector<std::string> others;
    for (const OpenStep& step : update.open) {
        if (step.id != run.id) others.push_back(named(step));
    }
    const bool ends_phase = run.order.action == actions::next || moment_of(so_far.battle) != moment_of(battle());
    if (run.order.action == actions::next && !others.empty() && !insists && !run.order.forced &&
        std::ranges::count(update.open, run.id, &OpenStep::id) == 0)
        reject(Status::queried, fmt::format("Still open: {}. Finish that first.", joined(others, ", ")));

    if (!so_far.finished()) {
        keep_open(run, so_far.answers);
        if (!unused.empty()) update.open.back().notice = "A line's result was not taken. Give it when it is asked for.";
        return run.id;
    }
    StepRecord record = record_of(so_far, run, position);
    if (const auto step = std::ranges::find(update.open, run.id, &OpenStep::id); step != update.open.end())
        record.seat = step->seat;
    if (ends_phase && !others.empty())
        record.story.insert(record.story.begin(), {"Left open: " + joined(others, ", ")});
    if (record.seat == computer_seat().name && run.pilot != pilots::computer)
        list_as_a_move(record, run.order, position, so_far.battle);
    if (run.pilot != pilots::computer)
        add_jobs(update.jobs, table_changes(battle(), so_far.battle, names(), record.moves), so_far.battle);
    finish(std::move(record), {so_far.battle, position.rules});
    return run.id;
}

void Transaction::require_units_free(const Run& run, const Attempt& so_far, bool insists) const {
    if (is_overrule(run.order.action) || (so_far.finished() && insists)) return;
    for (const OpenStep& step : update.open) {
        Run other = run_of(session_, step, seat_);
        if (step.id == run.id || is_overrule(other.order.action)) continue;
        const std::vector<UnitId> busy = attempt_anyway(session_.position(), session_.saved().seed, other).units;
        for (const UnitId id : so_far.units) {
            // A step that is done at once may fire on a busy unit, which only changes the other's numbers.
            const bool only_hit = so_far.finished() && id == run.order.target && names().is_fire(run.order.action);
            if (only_hit || std::ranges::count(busy, id) == 0) continue;
            throw Rejection(
                so_far.finished() ? Receipt::Status::queried : Receipt::Status::refused,
                fmt::format("{} is in {}, which is still open. Finish that first.",
                            knows_of(seat_.viewer, battle()[id]) ? std::to_string(battle()[id].number.value) : "A unit",
                            named(step)));
        }
    }
}

void Transaction::keep_open(const Run& run, std::vector<Answer> answers) {
    OpenStep step{run.id, seat_.name, order_text(run.order, names()), std::move(answers), false, update.cursor};
    if (const auto old = std::ranges::find(update.open, run.id, &OpenStep::id); old != update.open.end()) {
        step.seat = old->seat;
        update.open.erase(old);
    }
    update.open.push_back(std::move(step));
}

void Transaction::finish(StepRecord record, Position position) {
    std::erase_if(update.open, [&](const OpenStep& step) { return step.id == record.id; });
    for (OpenStep& step : update.open) {
        Run run = run_of(session_, step, seat_);
        if (!translated(run.order, battle(), position.battle))
            reject(Receipt::Status::refused,
                   fmt::format("{} is still open. Finish that first.", capitalized(named(step))));
        const Attempt was = attempt_anyway(session_.position(), session_.saved().seed, run);
        if (std::string notice = what_changed(was, attempt_anyway(position, session_.saved().seed, run));
            !notice.empty())
            step.notice = std::move(notice);
    }
    if (record.seat != automatic_seat().name) {
        if (!update.talk.untold.empty()) record.story.push_back({std::exchange(update.talk.untold, {})});
        std::erase_if(update.talk.finished,
                      [now = turn_name(battle())](const auto& said) { return said.second != now; });
    }
    ++update.cursor;
    update.step = std::move(record);
    after = std::move(position);
}

}  // namespace adjutant
