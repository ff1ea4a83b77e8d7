#include "core/play/amending/rerun.h"

#include <algorithm>

#include "core/engine/sequence.h"
#include "core/history/changes.h"
#include "core/play/game/receipt.h"
#include "core/play/lines/clauses.h"

namespace adjutant {
namespace {

bool has_a_result_of_its_own(const Settled& settled) {
    return settled.request.is_throw() && !settled.within;
}

/// What to insist on for the first throw of `now` that came out otherwise than on the table, if any did.
std::optional<Answer> first_to_keep(const Attempt& now, const Attempt& was) {
    for (const Settled& settled : now.settled) {
        if (!settled.request.is_throw()) continue;
        const Settled* old = was.settled_as(settled.request.key);
        const auto* test =
            settled.request.form == Request::Form::dice ? std::get_if<Test>(&settled.request.dice) : nullptr;
        // A test that nobody took did nobody any harm.
        const bool untaken = old == nullptr && test != nullptr && !test->counts && !settled.within;
        const std::optional<Outcome> result = old != nullptr ? old->outcome
                                              : untaken      ? std::optional(Outcome{test->wanted ? 1 : 0})
                                                             : std::nullopt;
        if (!result || result == settled.outcome) continue;
        Answer kept{settled.request.key, Source::insisted, {result->first, result->second}, {}, umpire_seat().name};
        if (outcome_of(settled.request, kept)) return kept;
    }
    return std::nullopt;
}

}  // namespace

std::optional<Rerun> run_again(const StepRecord& step, const Position& before, std::uint64_t seed) {
    Rerun again{{step.id,
                 read_order(step.order, before.battle, before.rules->declaration()),
                 step.answers,
                 {Pilot::Throws::none, Pilot::Decides::as_is_likely}}};
    again.run.seat.name = step.seat;
    again.attempt = attempt_anyway(before, seed, again.run);
    if (!again.attempt.finished() || again.attempt.record.throws.size() != step.throws.size()) return std::nullopt;
    again.run.answers = again.attempt.record.answers;
    return again;
}

Rerun run_amended(const Rerun& was, const Battle& old, const Position& now, std::uint64_t seed, bool keeps_results,
                  const std::string& thrown) {
    Rerun again{was.run};
    Run& run = again.run;
    const std::optional<Order> order = translated(was.run.order, old, now.battle);
    if (!order) {
        again.attempt.objection = {"Its unit is no longer in the battle.", true};
        return again;
    }
    run.order = aimed(*order, now.battle);
    // Where a unit was said to end holds only if it sets out from the same place.
    const auto has_moved = [&](const Placement& each) {
        const std::optional<UnitId> id = find_unit(now.battle, old[each.unit].number);
        return !id || now.battle[*id].pose != old[each.unit].pose;
    };
    const std::vector<Placement> places = final_places(was.run.order, old);
    if (std::ranges::any_of(places, has_moved)) run.order.numbers.clear();
    run.pilot = pilots::finish;
    const auto run_it = [&](bool anyway) {
        Clauses clauses(words_of(thrown), {}, false);
        run.clauses = &clauses;
        again.attempt = anyway ? attempt_anyway(now, seed, run) : attempt(now, seed, run);
        run.clauses = nullptr;
        if (const auto leftover = again.attempt.objection ? std::nullopt : clauses.leftover(again.attempt, run.order))
            throw Rejection(Receipt::Status::malformed, leftover->why);
    };

    // A step that people chose stands, though the rules now object. One that the rules called for lapses.
    const bool compelled = now.rules->declaration().actions[run.order.action].compelled;
    const bool objected = !run.order.forced && judge(now.battle, *now.rules, run.order);
    run.order.catches_up = objected && (run.order.catches_up || (!keeps_results && !run.order.unit));
    run_it(run.order.forced);
    if (again.attempt.objection && !again.attempt.objection->firm && (keeps_results || !compelled)) {
        run.order.catches_up = false;
        run_it(true);
    }
    for (std::optional<Answer> kept; keeps_results && (kept = first_to_keep(again.attempt, was.attempt));) {
        run.answers.push_back(std::move(*kept));
        again.attempt = attempt(now, seed, run);
    }
    if (!places.empty() && again.attempt.finished() && !same_results(was, again)) {
        run.order.numbers.clear();
        run_it(run.order.forced);
    }
    if (!again.attempt.waiting.empty()) again.attempt.objection = {"What it corrected is no longer there.", true};
    return again;
}

bool same_results(const Rerun& one, const Rerun& other) {
    const auto results = [](const Attempt& attempt) {
        std::vector<std::pair<std::string, std::optional<Outcome>>> found;
        for (const Settled& each : attempt.settled) {
            if (has_a_result_of_its_own(each)) found.emplace_back(each.request.key, each.outcome);
        }
        return found;
    };
    const auto same_event = [](const Event& a, const Event& b) {
        return a.kind == b.kind && a.unit == b.unit && a.change == b.change;
    };
    return one.run.order.forced >= other.run.order.forced && results(one.attempt) == results(other.attempt) &&
           std::ranges::equal(one.attempt.record.events, other.attempt.record.events, same_event) &&
           one.attempt.record.moves == other.attempt.record.moves &&
           one.attempt.battle.verdict == other.attempt.battle.verdict;
}

void restore_dice(Rerun& now, const Rerun& was, const Position& before, std::uint64_t seed) {
    Run run = now.run;
    run.answers.clear();
    for (const Settled& settled : now.attempt.settled) {
        const Settled* old = was.attempt.settled_as(settled.request.key);
        if (!settled.answer) continue;
        const bool same = old != nullptr && old->answer &&
                          (old->answer->values == settled.answer->values ||
                           (settled.answer->source == Source::outcome && old->outcome == settled.outcome));
        run.answers.push_back(same ? *old->answer : *settled.answer);
    }
    for (const Settled& old : was.attempt.settled) {
        if (old.within && old.answer && now.attempt.settled_as(old.request.key) == nullptr)
            run.answers.push_back(*old.answer);
    }
    Rerun restored{run, attempt(before, seed, run)};
    if (restored.attempt.finished() && restored.attempt.battle == now.attempt.battle && same_results(restored, now))
        now = std::move(restored);
}

}  // namespace adjutant
