// What each of the commands that a battle takes means to a campaign.
#include <fmt/format.h>

#include <algorithm>

#include "core/campaign/campaign.h"
#include "core/campaign/lines/vocabulary.h"
#include "core/campaign/rules/thrower.h"
#include "core/play/lines/clauses.h"

namespace adjutant::campaign {
namespace {

/// What follows "throw", as a battle's line would give it, or nothing for the app to throw.
Answer thrown_in(std::string_view line, Request request, const Battle& named) {
    // A handful of dice is given by its hits.
    if (std::holds_alternative<Pool>(request.dice)) request.form = Request::Form::tally;
    const std::vector<LineWord> words = words_of(line);
    if (words.size() == 1) return {request.key, Source::app};
    std::optional<ValueRead> read = read_value(request, named, std::span(words).subspan(1), 0, false);
    if (!read || words.size() > 2 || words[1].numbers.size() > 1)
        throw Rejection(Receipt::Status::malformed,
                        fmt::format("After \"throw\", write {}.",
                                    is_counted(request) ? "the number of hits" : "the d100, \"pass\" or \"fail\""));
    read->answer.key = request.key;
    return std::move(read->answer);
}

void require_all_knowing(const Seat& seat) {
    if (!seat.is_umpire() || seat.viewer != Viewer::umpire())
        throw Rejection(Receipt::Status::forbidden, "The campaign's dice are thrown in the umpire's view.");
}

}  // namespace

Receipt Campaign::submit(const Seat& seat, const Command& command) {
    return submit_once(*this, seat, command.token, [&] {
        if (command.meant && command.meant->bound != state().turn)
            throw Rejection(Receipt::Status::stale, "The campaign has moved on.");
        Entry entry = std::visit(
            [&](const auto& what) -> Entry {
                if constexpr (requires { this->entry_for(seat, what); }) {
                    return entry_for(seat, what);
                } else {
                    throw Rejection(Receipt::Status::malformed, "That is for a battle, and not for a campaign.");
                }
            },
            command.what);
        const StepId step = entry.step;
        if (!command.token.empty()) entry.update.accepted = {seat.name, command.token, step};
        store(std::move(entry));
        return step;
    });
}

Campaign::Entry Campaign::run(const Seat& seat, const OpenStep& step, bool asks) const {
    Thrower dice(theatre_, saved_.seed, state().turn, step.answers, asks);
    try {
        Entry entry = finished(step, carry_out(seat, step.order, dice));
        if (entry.update.step) {
            entry.update.step->answers = std::move(dice.answers);
            entry.update.step->working = std::move(dice.working);
        }
        return entry;
    } catch (const Unanswered&) {
        return {step.id, {.cursor = cursor(), .open = {step}}};
    }
}

std::optional<Request> Campaign::question() const {
    if (open().empty()) return std::nullopt;
    Thrower dice(theatre_, saved_.seed, state().turn, open().front().answers, state().real_dice);
    try {
        carry_out(umpire_seat(), open().front().order, dice);
    } catch (const Unanswered&) {
        return dice.question;
    } catch (const InputError&) {
        return std::nullopt;
    }
    return std::nullopt;
}

Campaign::Entry Campaign::entry_for(const Seat& seat, const commands::Enter& command) const {
    if (seat.role == Seat::Role::spectator) throw Rejection(Receipt::Status::forbidden, "A spectator gives no orders.");
    Words words(command.line);
    if (words.take("throw")) {
        require_all_knowing(seat);
        const std::optional<Request> request = question();
        if (!request) throw Rejection(Receipt::Status::stale, "No throw is waiting.");
        return entry_for(seat,
                         commands::Continue{open().front().id, {thrown_in(command.line, *request, theatre_.named())}});
    }
    require_no_throws();
    if (!words.take("overrule")) return run(seat, {next_id(), seat.name, command.line}, state().real_dice);
    require_all_knowing(seat);
    const std::span<const StepRecord> taken = steps();
    const std::vector<Answer>& thrown = taken.back().answers;
    if (thrown.empty()) throw InputError("The last step threw no dice. Undo to the one that did.");
    const int place = words.take_number().value_or(0);
    if (place < 1 || place > count_of(thrown) || !words.done())
        throw InputError(fmt::format("Say which of the last step's throws, from 1 to {}.", thrown.size()));
    return entry_for(seat, commands::TakeBack{steps().back().id, thrown[static_cast<std::size_t>(place - 1)].key});
}

const OpenStep& Campaign::throwing(const Seat& seat, StepId step) const {
    require_all_knowing(seat);
    if (open().empty() || open().front().id != step) throw Rejection(Receipt::Status::stale, "No throw is waiting.");
    return open().front();
}

Campaign::Entry Campaign::entry_for(const Seat& seat, const commands::Continue& command) const {
    OpenStep step = throwing(seat, command.step);
    if (command.answers.empty()) {
        std::erase_if(step.answers, [](const Answer& answer) { return answer.source == Source::detail; });
        return run(seat, step, false);
    }
    const std::optional<Request> request = question();
    if (!request || command.answers.size() > 1 || command.answers.front().key != request->key)
        throw Rejection(Receipt::Status::stale, "That throw is no longer asked for.");
    std::erase_if(step.answers, [&](const Answer& answer) { return answer.key == request->key; });
    step.answers.push_back(adjutant::vetted(*request, command.answers.front(), theatre_.named(), seat, false));
    return run(seat, step, state().real_dice);
}

Campaign::Entry Campaign::entry_for(const Seat& seat, const commands::TakeBack& command) const {
    require_all_knowing(seat);
    const StepRecord& last = steps().back();
    const bool reopens = open().empty() && head() > 0 && last.id == command.step;
    OpenStep step = reopens ? OpenStep{last.id, last.seat, last.order, last.answers} : throwing(seat, command.step);
    const auto answer = command.key.empty() && !step.answers.empty()
                            ? step.answers.end() - 1
                            : std::ranges::find(step.answers, command.key, &Answer::key);
    if (answer == step.answers.end()) throw InputError("There is no such throw to take back.");
    if (command.key.empty() && state().real_dice) {
        step.answers.pop_back();
    } else {
        *answer = {answer->key, Source::detail};
    }
    return {step.id, {.cursor = cursor() - (reopens ? 1 : 0), .open = {step}}};
}

Campaign::Entry Campaign::entry_for(const Seat& seat, const commands::Drop& command) const {
    // A step that was opened again, to overrule a throw, stands as it did.
    const bool stood =
        cursor() < count_of(saved_.steps) && saved_.steps[standing()].id == throwing(seat, command.step).id;
    return {throwing(seat, command.step).id, {.cursor = cursor() + (stood ? 1 : 0)}};
}

bool Campaign::may_go_to(const Seat& seat, int head) const {
    if (head < 0 || head >= count_of(saved_.steps)) return false;
    if (seat.is_umpire() && seat.viewer == Viewer::umpire()) return true;
    const auto may_cross = [&](const StepRecord& step) {
        if (!seat.is_umpire()) return step.seat == seat.name;
        return step.seat != side_seat(invader).name && step.seat != side_seat(defender).name &&
               step.phase != ruling_phase &&
               std::ranges::none_of(step.line, [](const StoryLine& part) { return part.secret_of.has_value(); });
    };
    const auto first = saved_.steps.begin() + 1;
    return open().empty() &&
           std::all_of(first + std::min(head, this->head()), first + std::max(head, this->head()), may_cross);
}

Campaign::Entry Campaign::entry_for(const Seat& seat, const commands::GoTo& command) const {
    if (!may_go_to(seat, command.cursor)) {
        throw Rejection(Receipt::Status::forbidden,
                        seat.viewer == Viewer::umpire()
                            ? "There is no step there."
                            : "There is no step there that this view may change. The umpire's view can change any.");
    }
    return {.update = {.cursor = command.cursor + 1}};
}

}  // namespace adjutant::campaign
