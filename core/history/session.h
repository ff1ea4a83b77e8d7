#pragma once

#include <functional>
#include <memory>
#include <span>

#include "core/history/journal.h"
#include "core/scenario/muster.h"

namespace adjutant {

/// What a new battle file holds. Throws InputError as muster() does.
SavedBattle begin_battle(const Scenario& scenario, std::string scenario_text, std::uint64_t seed);

/// A battle, its history and its file. Every change is written first: if that throws StorageError, nothing here has
/// changed. Without a journal the battle lives in memory.
class Session {
public:
    /// Throws InputError if the history does not hold together.
    explicit Session(SavedBattle saved, std::unique_ptr<Journal> journal = nullptr);

    const Position& position() const { return position_; }
    const Battle& battle() const { return position_.battle; }
    const RuleSet& rules() const { return *position_.rules; }
    const SavedBattle& saved() const { return saved_; }
    int head() const { return saved_.head; }
    /// The steps that stand.
    std::span<const StepRecord> steps() const;
    const std::vector<PendingStep>& pending() const { return saved_.pending; }

    /// Undoes or redoes until `head` steps stand, as far as there are any. Drops the step in hand, unless it was begun
    /// before the steps that are undone, and takes up `taken_up`.
    void go_to(int head, std::span<const PendingStep> taken_up = {});
    /// Stores a finished step that led to `after`. Whatever could be redone is dropped.
    void commit(StepRecord step, Battle after, std::vector<PendingStep> pending);
    void keep(std::vector<PendingStep> pending);

    /// The battle after `head` steps, which may lie on either side of the present.
    Position position_at(int head) const;
    /// Calls `visit(head, battle)` for the battle before set-up, and after each step that stands.
    void replay(const std::function<void(int, const Battle&)>& visit) const;

    /// Adds a note, if its id is 0, or replaces one.
    void put_note(Note note);
    void remove_note(int id);

    bool file_has_gone() const { return journal_ && journal_->has_gone(); }
    /// Carries on in another file, which already holds saved().
    void continue_in(std::unique_ptr<Journal> journal) { journal_ = std::move(journal); }

private:
    SavedBattle saved_;
    std::unique_ptr<Journal> journal_;
    Position position_;
};

}  // namespace adjutant
