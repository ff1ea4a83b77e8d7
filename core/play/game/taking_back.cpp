// The commands that take something back.
#include <fmt/format.h>

#include <algorithm>

#include "core/engine/sequence.h"
#include "core/history/changes.h"
#include "core/play/amending/amending.h"
#include "core/play/game/authority.h"
#include "core/play/game/receipt.h"
#include "core/play/game/transaction.h"
#include "core/play/questions/question.h"
#include "core/text/wording.h"
#include "core/view/jobs.h"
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

/// An open step as far as it has gone. Its line says only whether a secret has been shown.
StepRecord as_seen(const Attempt& so_far, const OpenStep& step) {
    StepRecord record = so_far.record;
    record.seat = step.seat;
    for (const Settled& each : so_far.settled) record.line.push_back({"", each.request.secret_of});
    if (is_still_sealing(so_far)) record.line.clear();
    return record;
}

bool can_be_read(const OpenStep& step, const Position& position) try {
    read_order(step.order, position.battle, position.rules->declaration());
    return true;
} catch (const InputError&) {
    return false;
}

}  // namespace

StepId Transaction::take_back_finished(StepId id) {
    const std::span<const StepRecord> stored =
        std::span(session_.saved().steps).first(static_cast<std::size_t>(update.cursor));
    const auto last = std::find_if(stored.rbegin(), stored.rend(), [id](const StepRecord& step) {
        return step.id == id || step.seat != automatic_seat().name;
    });
    if (last != stored.rend() && last->id == id) {
        move_cursor({static_cast<int>(stored.rend() - last) - 1, true});
        return id;
    }
    // Others have played since, so it is struck out from under their steps.
    const StepRecord step = *std::ranges::find(session_.steps(), id, &StepRecord::id);
    Preview preview = preview_of(session_, {Amendment::Kind::strike, id});
    if (!preview.differences.empty() || !preview.new_throws.empty())
        throw Rejection(Receipt::Status::stale, "Another step has built on it. Ask the game master.");
    StepRecord& record = *preview.record;
    const std::optional<Side> keeper = step.line.empty() ? std::nullopt : step.line.front().secret_of;
    record.seat = seat_.name;
    record.story = {
        {fmt::format("Its player takes back “{}”", line_of(step, keeper ? Viewer::of(*keeper) : Viewer::everyone())),
         keeper}};
    record.line = remark_of(record);
    const StepId reopened(record.id.value + 1);
    add_jobs(update.jobs, std::move(preview.on_the_table), preview.after.battle);
    finish(std::move(record), std::move(preview.after));
    if (std::vector<Answer> answers = step.answers; drop_last_given(answers))
        update.open.push_back({reopened, step.seat, step.order, std::move(answers), false, update.cursor});
    return reopened;
}

void Transaction::note_taken_back(const StepRecord& step) {
    const bool is_players = !is_umpires(step.seat) || std::ranges::any_of(step.answers, [](const Answer& answer) {
        return !is_umpires(answer.seat);
    });
    const bool had_a_secret =
        std::ranges::any_of(step.line, [](const StoryLine& part) { return part.secret_of.has_value(); });
    const std::vector<std::string> story = story_of(step, Viewer::everyone());
    if (!seat_.is_umpire() || !is_players || story.empty() ||
        !(had_a_secret || std::ranges::any_of(step.throws, &ThrowRecord::by_app)))
        return;
    update.talk.untold = fmt::format(
        "Before this, the game master took back dice, cards or bids that had been seen, in “{}”", story.front());
}

StepId Transaction::operator()(const commands::TakeBack& command) {
    const std::optional<LastEntry> last = to_take_back(session_, seat_);
    if (last && !last->is_open && last->step == command.step) return take_back_finished(command.step);
    OpenStep& step = open_step(command.step);
    Run run = run_of(session_, step, seat_);
    const Attempt so_far = attempt_anyway(session_.position(), session_.saved().seed, run);
    std::vector<Answer> answers = command.key.empty() && seat_.is_umpire() ? so_far.record.answers : so_far.answers;
    if (!seat_.is_umpire()) {
        const auto own = std::find_if(answers.rbegin(), answers.rend(),
                                      [&](const Answer& answer) { return is_given_by(answer, seat_); });
        if (own == answers.rend() || !command.key.empty())
            throw Rejection(Receipt::Status::stale, "You have no answer there to take back.");
        if (const std::string_view why = why_fixed(seat_, so_far, own->key); !why.empty())
            throw Rejection(Receipt::Status::forbidden, std::string(why));
        answers.erase(std::prev(own.base()));
    } else if (!command.key.empty()) {
        std::erase_if(answers, [&](const Answer& answer) { return answer.key == command.key; });
    } else if (!drop_last_given(answers)) {
        return (*this)(commands::Drop{command.step});
    }
    note_taken_back(as_seen(so_far, step));
    // An order that is due is asked for anyway, so it need not stay open with nothing in it.
    if (answers.empty() && owns(step) && std::ranges::count(due_orders(battle(), session_.rules()), run.order) > 0)
        return (*this)(commands::Drop{command.step});
    keep_open(run, std::move(answers));
    return command.step;
}

StepId Transaction::operator()(const commands::Drop& command) {
    const OpenStep& step = open_step(command.step);
    Run run = run_of(session_, step, seat_);
    const Attempt so_far = attempt_open(session_, step, run);
    // One that cannot go on would otherwise hold everybody up.
    const bool is_dead = (seat_.is_umpire() || owns(step)) && so_far.objection;
    if (!owns(step) && !is_dead)
        throw Rejection(Receipt::Status::forbidden,
                        "That step is another's. It can be finished for him, but not dropped.");
    const auto is_fixed = [&](const Answer& answer) {
        return answer.seat != seat_.name || !why_fixed(seat_, so_far, answer.key).empty();
    };
    if (!is_dead && std::ranges::any_of(step.answers, is_fixed)) require_umpire();
    note_taken_back(as_seen(so_far, step));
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
    update.talk.finished.clear();
    if (update.cursor > session_.cursor()) update.talk.untold.clear();
    for (int place = update.cursor; place < session_.cursor(); ++place)
        note_taken_back(session_.saved().steps[static_cast<std::size_t>(place)]);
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
        add_jobs(update.jobs,
                 table_changes(battle(), after->battle, names(), moves_only_in(other.steps(), session_.steps()),
                               moves_only_in(session_.steps(), other.steps())),
                 after->battle);
    } else {
        const std::vector<TableMove> moves = moves_only_in(between, {});
        add_jobs(update.jobs,
                 to < from ? table_changes(battle(), after->battle, names(), {}, moves)
                           : table_changes(battle(), after->battle, names(), moves),
                 after->battle);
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
    add_jobs(update.jobs, std::move(preview.on_the_table), preview.after.battle);
    const StepId id = preview.record->id;
    finish(std::move(*preview.record), std::move(preview.after));
    return id;
}

}  // namespace adjutant
