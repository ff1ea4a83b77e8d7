#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "core/history/record.h"

namespace adjutant {

/// Where a battle is written. Each call is one transaction, which is on disk when the call returns. A call that
/// fails throws StorageError and has written nothing.
class Journal {
public:
    virtual ~Journal() = default;

    /// Makes `step` step number `head` (from 1), drops any later ones, and moves the head to it.
    virtual void append(int head, const StepRecord& step, std::span<const PendingStep> pending) = 0;
    /// Stores the head and the pending steps.
    virtual void stand_at(int head, std::span<const PendingStep> pending) = 0;
    /// Adds the note, or replaces the one with its id.
    virtual void put_note(const Note& note) = 0;
    virtual void remove_note(int id) = 0;
    /// Whether what was written is no longer where it was put.
    virtual bool has_gone() const { return false; }
};

struct OpenedBattle {
    SavedBattle saved;
    std::unique_ptr<Journal> journal;
};

/// How the window reaches battle files without knowing how they are made.
class BattleFiles {
public:
    virtual ~BattleFiles() = default;

    /// Writes a whole new file, or none. Throws InputError if the file exists, and otherwise StorageError.
    virtual std::unique_ptr<Journal> create(const std::filesystem::path& file, const SavedBattle& saved) = 0;
    /// Throws InputError for a bad file. Opening never alters a file of the present format.
    virtual OpenedBattle open(const std::filesystem::path& file) = 0;
};

}  // namespace adjutant
