// The commands that take something back.
#include <fmt/core.h>

#include <algorithm>

#include "core/engine/sequence.h"
#include "core/history/changes.h"
#include "core/play/amending/amending.h"
#include "core/play/game/receipt.h"
#include "core/play/game/transaction.h"
#include "core/play/questions/question.h"
#include "core/text/wording.h"
#include "core/view/story.h"

namespace adjutant {
namespace {

/// Drops the last answer that was not the app's own doing, with all that followed it. False if there is none.
bool drop_last_given(std::vector<Answer>& answers) {
    while (!answers.empty()) {
        const bool given = answers.back().source != Source::computer;
        answers.pop_back();
        if (given) return true;
    }
    return false;
}

bool can_be_read(const OpenStep& step, const Position& position) try {
    read_order(step.order, position.battle, position.rules->declaration());
    return true;
} catch (const InputError&) {
    return false;
}

}  // namespace

std::optional<int> step_to_reopen(const Session& session, const Seat& seat) {
    for (int place = session.cursor(); place-- > 0;) {
        const StepRecord& step = session.saved().steps[static_cast<std::size_t>(place)];
        if (step.seat == automatic_seat().name && step.throws.empty()) continue;
        const auto last = std::find_if(step.answers.rbegin(), step.answers.rend(),
                                       [](const Answer& answer) { return answer.source != Source::computer; });
        const bool is_his = last != step.answers.rend() && last->seat == seat.name && last->source != Source::app;
        const bool answered_since =
            std::ranges::any_of(session.open(), [&](const OpenStep& open) { return open.answered_at > place; });
        const bool shows_a_throw = last != step.answers.rbegin() && !step.throws.empty() && step.throws.back().by_app;
        return is_his && !answered_since && !shows_a_throw ? std::optional(place) : std::nullopt;
    }
    return std::nullopt;
}

StepId Transaction::operator()(const commands::TakeBack& command) {
    const std::optional<int> place = step_to_reopen(session_, seat_);
    if (place && session_.saved().steps[static_cast<std::size_t>(*place)].id == command.step) {
        move_cursor({*place, true});
        return command.step;
    }
    OpenStep& step = open_step(command.step);
    Run run = run_of(session_, step);
    const Attempt so_far = attempt_anyway(session_.position(), session_.saved().seed, run);
    std::vector<Answer> answers = command.key.empty() ? so_far.record.answers : so_far.answers;
    if (!seat_.is_umpire()) {
        const auto last = std::find_if(answers.rbegin(), answers.rend(), [&](const Answer& answer) {
            return answer.seat == seat_.name && answer.source != Source::computer;
        });
        if (last == answers.rend() || !command.key.empty())
            throw Rejection(Receipt::Status::stale, "You have no answer there to take back.");
        const auto is_secret = [](const Waiting& waiting) { return waiting.request.secret_of.has_value(); };
        const Settled* settled = so_far.settled_as(last->key);
        if (settled != nullptr && settled->request.secret_of && std::ranges::none_of(so_far.waiting, is_secret))
            throw Rejection(Receipt::Status::forbidden, "Both sides have shown their hands. Ask the game master.");
        answers.erase(std::prev(last.base()));
    } else if (!command.key.empty()) {
        std::erase_if(answers, [&](const Answer& answer) { return answer.key == command.key; });
    } else if (!drop_last_given(answers)) {
        return (*this)(commands::Drop{command.step});
    }
    // An order that is due is asked for anyway, so it need not stay open with nothing in it.
    if (answers.empty() && owns(step) && std::ranges::count(due_orders(battle(), session_.rules()), run.order) > 0)
        return (*this)(commands::Drop{command.step});
    keep_open(run, std::move(answers));
    return command.step;
}

StepId Transaction::operator()(const commands::Drop& command) {
    const OpenStep& step = open_step(command.step);
    Run run = run_of(session_, step);
    // One that cannot go on would otherwise hold everybody up.
    const bool is_dead = (seat_.is_umpire() || owns(step)) && attempt_open(session_, step, run).objection;
    if (!owns(step) && !is_dead)
        throw Rejection(Receipt::Status::forbidden,
                        "That step is another's. It can be finished for him, but not dropped.");
    const auto is_anothers = [&](const Answer& answer) { return answer.seat != seat_.name; };
    if (!is_dead && std::ranges::any_of(step.answers, is_anothers)) require_umpire();
    std::erase_if(update.open, [&](const OpenStep& each) { return each.id == command.step; });
    return command.step;
}

StepId Transaction::operator()(const commands::SetAside& command) {
    OpenStep& step = open_step(command.step);
    if (!owns(step)) require_umpire();
    step.set_aside = true;
    return command.step;
}

StepId Transaction::operator()(const commands::GoTo& command) {
    require_umpire();
    move_cursor(command);
    return {};
}

void Transaction::move_cursor(const commands::GoTo& command) {
    const std::vector<StepRecord>& stored = session_.saved().steps;
    const int from = session_.cursor();
    const int to = std::clamp(command.cursor, 0, count_of(stored));
    if (to == from) return;
    const std::span<const StepRecord> between = std::span(stored).subspan(
        static_cast<std::size_t>(std::min(from, to)), static_cast<std::size_t>(std::abs(to - from)));
    after = session_.position_with(to);

    std::erase_if(update.open, [&](const OpenStep& step) {
        const bool clashes =
            (to > from && std::ranges::count(between, step.id, &StepRecord::id) > 0) || !can_be_read(step, *after);
        if (owns(step)) return clashes || step.answered_at > to || (to > from && !step.set_aside);
        if (clashes || moment_of(after->battle) != moment_of(battle()))
            throw Rejection(Receipt::Status::refused,
                            fmt::format("A player still has {} open. Finish that first.", named(step)));
        return false;
    });
    for (OpenStep& step : update.open) step.answered_at = std::min(step.answered_at, to);
    if (const StepRecord& step = between.front(); command.reopens && to < from && !step.amends_after) {
        Run run{step.id, read_order(step.order, after->battle, names()), step.answers};
        std::vector<Answer> answers = attempt_anyway(*after, session_.saved().seed, run).record.answers;
        if (drop_last_given(answers))
            update.open.push_back(
                {step.id, seat_.is_umpire() ? seat_.name : step.seat, step.order, std::move(answers), false, to});
    }

    if (std::ranges::any_of(between, [](const StepRecord& step) { return step.amends_after.has_value(); })) {
        // An amendment both makes moves and unmakes them, so the two stories are compared.
        SavedBattle there = session_.saved();
        there.cursor = to;
        there.open.clear();
        const Session other(std::move(there));
        add_jobs(table_changes(battle(), after->battle, names(), moves_only_in(other.steps(), session_.steps()),
                               moves_only_in(session_.steps(), other.steps())));
    } else {
        const std::vector<TableMove> moves = moves_only_in(between, {});
        add_jobs(to < from ? table_changes(battle(), after->battle, names(), {}, moves)
                           : table_changes(battle(), after->battle, names(), moves));
    }
    update.cursor = to;
}

StepId Transaction::operator()(const commands::Tick& command) {
    std::erase_if(update.jobs, [&](const Job& job) {
        return std::ranges::count(command.jobs, job.id) > 0 && (seat_.is_umpire() || job.side == seat_.viewer.side());
    });
    return {};
}

StepId Transaction::operator()(const Amendment& amendment) {
    require_umpire();
    Preview preview = preview_of(session_, amendment);
    if (!preview.record) return amendment.step;
    add_jobs(std::move(preview.on_the_table));
    const StepId id = preview.record->id;
    finish(std::move(*preview.record), std::move(preview.after));
    return id;
}

}  // namespace adjutant
