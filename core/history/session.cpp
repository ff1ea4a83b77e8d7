#include "core/history/session.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/engine/rule_set.h"
#include "core/history/changes.h"
#include "core/history/former_rulings.h"
#include "core/rules/catalogue.h"
#include "core/text/errors.h"

namespace adjutant {
namespace {

std::shared_ptr<const RuleSet> rules_of(const Battle& battle) {
    return make_rules(battle.rules, battle.settings);
}

void apply_checked(Position& position, std::span<const Change> changes) {
    const std::shared_ptr<const RuleSet> before = position.rules;
    apply_changes(position.battle, changes, before->declaration());
    if (changes_rules(changes)) position.rules = rules_of(position.battle);
    if (std::ranges::count(changes, "rules", &Change::field) > 0) {
        const std::string why = why_cannot_follow(before->declaration(), position.rules->declaration());
        if (!why.empty()) throw InputError("it takes up rules in which " + why);
    }
    check_changed(position.battle, changes, position.rules->declaration());
}

void check_step(Position& running, const StepRecord& step) {
    apply_checked(running, step.changes);
    const auto in_battle = [&](const Event& event) {
        return !event.brigade || running.battle.brigades.has(*event.brigade);
    };
    if (!std::ranges::all_of(step.events, in_battle)) throw InputError("it names a brigade that does not exist");
    if (step.bound < 1 || (step.bound > running.battle.bound && !step.amends_after))
        throw InputError("its bound is out of range");
}

/// An amendment as the story has it: its words alone, since the steps before it now lead to the same battle.
StepRecord as_told(const StepRecord& amendment) {
    return {.bound = amendment.bound,
            .phase = amendment.phase,
            .active = amendment.active,
            .order = amendment.order,
            .id = amendment.id,
            .seat = amendment.seat,
            .line = amendment.line,
            .story = amendment.story};
}

/// The story that these stored steps tell, as the amendments among them leave it.
std::vector<const StepRecord*> story_told_by(std::span<const StepRecord> stored) {
    std::vector<const StepRecord*> story;
    for (const StepRecord& step : stored) {
        if (step.amends_after) {
            if (*step.amends_after < 0 || *step.amends_after > count_of(story))
                throw InputError("it amends a step that does not exist");
            const std::vector<const StepRecord*> old(story.begin() + *step.amends_after, story.end());
            story.resize(story.size() - old.size());
            auto next = old.begin();
            for (const StepRecord& again : step.retold) {
                if (again.stands_as_it_was()) next = std::ranges::find(next, old.end(), again.id, &StepRecord::id);
                if (again.stands_as_it_was() && next == old.end())
                    throw InputError("it keeps a step that does not exist");
                story.push_back(again.stands_as_it_was() ? *next++ : &again);
            }
        }
        story.push_back(&step);
    }
    return story;
}

}  // namespace

SavedBattle begin_battle(const Scenario& scenario, std::string scenario_text, std::uint64_t seed) {
    const Position start = muster(scenario);
    SavedBattle saved{scenario.rules, std::move(scenario_text), seed,
                      changes_between({}, start.battle, start.rules->declaration())};
    check_changed(start.battle, saved.opening, start.rules->declaration());
    return saved;
}

void go_past(Position& position, const StepRecord& step) {
    apply_changes(position.battle, step.changes, position.rules->declaration());
    if (changes_rules(step.changes)) position.rules = rules_of(position.battle);
}

void go_before(Position& position, const StepRecord& step) {
    revert_changes(position.battle, step.changes, position.rules->declaration());
    if (changes_rules(step.changes)) position.rules = rules_of(position.battle);
}

Session::Session(SavedBattle saved, std::unique_ptr<Journal> journal)
    : History(with_former_rulings(std::move(saved)), std::move(journal)) {
    Position running{{}, make_rules(saved_.rules)};
    std::string where = "its opening";
    try {
        if (saved_.cursor < 0 || saved_.cursor > count_of(saved_.steps))
            throw InputError("it stands at a step that it does not have");
        apply_checked(running, saved_.opening);
        int done = 0;
        for (const StepRecord& step : saved_.steps) {
            if (done == saved_.cursor) position_ = running;
            where = fmt::format("step {}", ++done);
            check_step(running, step);
        }
        if (done == saved_.cursor) position_ = std::move(running);
        where = "an amendment";
        retell();
        where = "its unfinished step";
        for (const OpenStep& step : saved_.open) read_order(step.order, battle(), rules().declaration());
    } catch (const InputError& error) {
        throw InputError(
            fmt::format("This battle's history is damaged at {}: {}. Open a copy of it instead.", where, error.what()));
    }
}

std::span<const StepRecord> Session::steps() const {
    if (amended_story_) return *amended_story_;
    return std::span(saved_.steps).first(static_cast<std::size_t>(saved_.cursor));
}

void Session::retell() {
    amended_story_.reset();
    const std::span<const StepRecord> stored = steps();
    if (std::ranges::none_of(stored, [](const StepRecord& step) { return step.amends_after.has_value(); })) return;
    Position running{{}, make_rules(saved_.rules)};
    apply_checked(running, saved_.opening);
    std::vector<StepRecord> story;
    for (const StepRecord* step : story_told_by(stored)) {
        StepRecord& told = story.emplace_back(step->amends_after ? as_told(*step) : *step);
        // Version 1.0 left a step its old bound when the end of an earlier one was struck out.
        told.bound = std::min(told.bound, running.battle.bound);
        check_step(running, told);
    }
    if (running.battle != position_.battle) throw InputError("its amended steps lead elsewhere than it does");
    amended_story_ = std::move(story);
}

Position Session::position_at(int head) const {
    Position position = position_;
    const std::span<const StepRecord> story = steps();
    for (int at = count_of(story); at > std::max(head, 0); --at)
        go_before(position, story[static_cast<std::size_t>(at - 1)]);
    return position;
}

Position Session::position_with(int cursor) const {
    Position position = position_;
    for (int at = saved_.cursor; at > cursor; --at) go_before(position, saved_.steps[static_cast<std::size_t>(at - 1)]);
    for (int at = saved_.cursor; at < cursor; ++at) go_past(position, saved_.steps[static_cast<std::size_t>(at)]);
    return position;
}

int Session::cursor_after(StepId step) const {
    const auto holds = [&](const StepRecord& each) {
        return each.id == step || std::ranges::find(each.retold, step, &StepRecord::id) != each.retold.end();
    };
    const auto found = std::ranges::find_if(saved_.steps, holds);
    return found == saved_.steps.end() ? saved_.cursor : static_cast<int>(found - saved_.steps.begin()) + 1;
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

void Session::store(Update update, std::optional<Position> position) {
    if (update.step) {
        if (changes_rules(update.step->changes)) position->rules = rules_of(position->battle);
        // What could not be read back is never written.
        check_changed(position->battle, update.step->changes, position->rules->declaration());
    }
    write(update);

    const int from = saved_.cursor;
    keep(std::move(update));
    if (position) position_ = std::move(*position);
    const std::span<const StepRecord> passed = std::span(saved_.steps)
                                                   .subspan(static_cast<std::size_t>(std::min(from, cursor())),
                                                            static_cast<std::size_t>(std::abs(cursor() - from)));
    if (std::ranges::any_of(passed, [](const StepRecord& step) { return step.amends_after.has_value(); }))
        return retell();
    if (amended_story_ && cursor() > from) amended_story_->insert(amended_story_->end(), passed.begin(), passed.end());
    if (amended_story_ && cursor() < from) amended_story_->resize(amended_story_->size() - passed.size());
}

bool follow_file(Session& session, BattleFiles& files) {
    const std::optional<std::filesystem::path> file = session.changed_file();
    if (!file) return false;
    OpenedBattle opened = files.open(*file);
    session = Session(std::move(opened.saved), std::move(opened.journal));
    return true;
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
