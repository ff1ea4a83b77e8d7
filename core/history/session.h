#pragma once

#include <functional>
#include <memory>
#include <span>

#include "core/history/history.h"
#include "core/scenario/muster.h"

namespace adjutant {

/// What a new battle file holds. Throws InputError as muster() does.
SavedBattle begin_battle(const Scenario& scenario, std::string scenario_text, std::uint64_t seed);

/// Moves a position past one step, or back before it. No rule is run.
void go_past(Position& position, const StepRecord& step);
void go_before(Position& position, const StepRecord& step);

/// A battle, its history and its file. Only a Game changes the battle.
///
/// The *stored* steps are all that were taken, in order, and undo moves a *cursor* among them. The *story* is the
/// steps that stand, as the amendments among them tell it. Until something is amended the two are the same.
class Session : public History {
public:
    /// Throws InputError if the history does not hold together.
    explicit Session(SavedBattle saved, std::unique_ptr<Journal> journal = nullptr);

    const Position& position() const { return position_; }
    const Battle& battle() const { return position_.battle; }
    const RuleSet& rules() const { return *position_.rules; }

    /// The story.
    std::span<const StepRecord> steps() const;
    /// How many steps the story has.
    int head() const { return count_of(steps()); }
    /// The battle after so many steps of the story.
    Position position_at(int head) const;
    /// Calls `visit(head, battle)` for the battle before set-up, and after each step of the story.
    void replay(const std::function<void(int, const Battle&)>& visit) const;

    /// The battle with the cursor elsewhere, on either side of the present.
    Position position_with(int cursor) const;
    /// The cursor at which this step had just been stored.
    int cursor_after(StepId step) const;

    /// Adds a note, if its id is 0, or replaces one.
    void put_note(Note note);
    void remove_note(int id);

private:
    friend class Game;

    /// Writes the update, which leads to `position` if it moves the cursor or holds a step.
    void store(Update update, std::optional<Position> position);
    /// Throws InputError unless the story leads to the present.
    void retell();

    Position position_;
    std::optional<std::vector<StepRecord>> amended_story_;
};

/// Reads the file again if another program has written to it, and returns whether it has. Throws InputError.
bool follow_file(Session& session, BattleFiles& files);

}  // namespace adjutant
