#include "core/history/session.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/engine/overrules.h"
#include "core/engine/sequence.h"
#include "core/history/changes.h"
#include "core/rules/catalogue.h"
#include "core/text/errors.h"

namespace adjutant {
namespace {

std::shared_ptr<const RuleSet> rules_of(const Battle& battle) {
    return make_rules(battle.rules, battle.settings);
}

void apply_checked(Position& position, std::span<const Change> changes) {
    apply_changes(position.battle, changes, position.rules->declaration());
    if (changes_rules(changes)) position.rules = rules_of(position.battle);
    check_changed(position.battle, changes, position.rules->declaration());
}

std::vector<PendingStep> still_possible(const Position& position, std::vector<PendingStep> pending) {
    std::erase_if(pending, [&](const PendingStep& step) {
        const Ruling ruling = judge(position.battle, *position.rules,
                                    read_order(step.order, position.battle, position.rules->declaration()));
        return ruling && ruling->firm;
    });
    if (std::ranges::find(pending, Standing::in_hand, &PendingStep::standing) == pending.end()) {
        const auto last = std::find_if(pending.rbegin(), pending.rend(),
                                       [](const PendingStep& step) { return step.standing == Standing::interrupted; });
        if (last != pending.rend()) last->standing = Standing::in_hand;
    }
    return pending;
}

}  // namespace

SavedBattle begin_battle(const Scenario& scenario, std::string scenario_text, std::uint64_t seed) {
    const Position start = muster(scenario);
    SavedBattle saved{scenario.rules, std::move(scenario_text), seed,
                      changes_between({}, start.battle, start.rules->declaration())};
    check_changed(start.battle, saved.opening, start.rules->declaration());
    return saved;
}

Session::Session(SavedBattle saved, std::unique_ptr<Journal> journal)
    : saved_(std::move(saved)), journal_(std::move(journal)) {
    Position running{{}, make_rules(saved_.rules)};
    std::string where = "its opening";
    try {
        if (saved_.head < 0 || saved_.head > count_of(saved_.steps))
            throw InputError("it stands at a step that it does not have");
        apply_checked(running, saved_.opening);
        int done = 0;
        for (const StepRecord& step : saved_.steps) {
            if (done == saved_.head) position_ = running;
            where = fmt::format("step {}", ++done);
            apply_checked(running, step.changes);
            const auto in_battle = [&](const Event& event) {
                return !event.brigade || running.battle.brigades.has(*event.brigade);
            };
            if (!std::ranges::all_of(step.events, in_battle))
                throw InputError("it names a brigade that does not exist");
            if (step.bound < 1 || step.bound > running.battle.bound) throw InputError("its bound is out of range");
        }
        if (done == saved_.head) position_ = std::move(running);
        where = "its unfinished step";
        for (const PendingStep& step : saved_.pending) read_order(step.order, battle(), rules().declaration());
    } catch (const InputError& error) {
        throw InputError(
            fmt::format("This battle's history is damaged at {}: {}. Open a copy of it instead.", where, error.what()));
    }
}

std::span<const StepRecord> Session::steps() const {
    return std::span(saved_.steps).first(static_cast<std::size_t>(saved_.head));
}

Position Session::position_at(int head) const {
    head = std::clamp(head, 0, count_of(saved_.steps));
    Position position = position_;
    bool other_rules = false;
    for (int at = saved_.head; at != head; at += head > at ? 1 : -1) {
        const std::vector<Change>& changes = saved_.steps[static_cast<std::size_t>(head > at ? at : at - 1)].changes;
        (head > at ? apply_changes : revert_changes)(position.battle, changes, rules().declaration());
        other_rules = other_rules || changes_rules(changes);
    }
    if (other_rules) position.rules = rules_of(position.battle);
    return position;
}

void Session::replay(const std::function<void(int, const Battle&)>& visit) const {
    Battle battle;
    apply_changes(battle, saved_.opening, rules().declaration());
    int done = 0;
    visit(done, battle);
    for (const StepRecord& step : steps()) {
        apply_changes(battle, step.changes, rules().declaration());
        visit(++done, battle);
    }
}

void Session::go_to(int head, std::span<const PendingStep> taken_up) {
    head = std::clamp(head, 0, count_of(saved_.steps));
    Position position = position_at(head);
    std::vector<PendingStep> pending = saved_.pending;
    std::erase_if(pending, [&](const PendingStep& step) {
        return step.begun_at > head ||
               (step.standing == Standing::in_hand && (step.begun_at == saved_.head || head > saved_.head));
    });
    for (const PendingStep& step : taken_up) {
        for (PendingStep& other : pending) {
            if (other.standing == Standing::in_hand) other.standing = Standing::interrupted;
        }
        pending.push_back(step);
    }
    pending = still_possible(position, std::move(pending));
    if (journal_) journal_->stand_at(head, pending);
    saved_.head = head;
    saved_.pending = std::move(pending);
    position_ = std::move(position);
}

void Session::commit(StepRecord step, Battle after, std::vector<PendingStep> pending) {
    step.changes = changes_between(battle(), after, rules().declaration());
    Position position{std::move(after), position_.rules};
    if (changes_rules(step.changes)) position.rules = rules_of(position.battle);
    // What could not be read back is never written.
    check_changed(position.battle, step.changes, position.rules->declaration());
    pending = still_possible(position, std::move(pending));
    if (journal_) journal_->append(saved_.head + 1, step, pending);
    saved_.steps.resize(static_cast<std::size_t>(saved_.head++));
    saved_.steps.push_back(std::move(step));
    saved_.pending = std::move(pending);
    position_ = std::move(position);
}

void Session::keep(std::vector<PendingStep> pending) {
    pending = still_possible(position_, std::move(pending));
    if (journal_) journal_->stand_at(saved_.head, pending);
    saved_.pending = std::move(pending);
}

void Session::put_note(Note note) {
    if (note.id == 0) note.id = saved_.notes.empty() ? 1 : std::ranges::max(saved_.notes, {}, &Note::id).id + 1;
    if (journal_) journal_->put_note(note);
    const auto old = std::ranges::find(saved_.notes, note.id, &Note::id);
    (old == saved_.notes.end() ? saved_.notes.emplace_back() : *old) = std::move(note);
}

void Session::remove_note(int id) {
    if (journal_) journal_->remove_note(id);
    std::erase_if(saved_.notes, [&](const Note& note) { return note.id == id; });
}

}  // namespace adjutant
