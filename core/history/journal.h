#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "core/history/record.h"

namespace adjutant {

/// All that one command changes.
struct Update {
    int cursor = 0;
    std::optional<StepRecord> step;  ///< Becomes step number `cursor`, from 1, and any later ones are dropped.
    std::vector<OpenStep> open;
    std::vector<Job> jobs;
    std::optional<Accepted> accepted;
    std::string played_on;
    TableTalk talk;
};

/// Where a battle is written. Each call is one transaction, which is on disk when the call returns. A call that
/// fails throws StorageError and has written nothing.
class Journal {
public:
    virtual ~Journal() = default;

    virtual void write(const Update& update) = 0;
    /// Adds the note, or replaces the one with its id.
    virtual void put_note(const Note& note) = 0;
    virtual void remove_note(int id) = 0;
    /// Replaces them all.
    virtual void put_seat_tokens(const std::map<std::string, std::string>& tokens) = 0;
    /// Whether what was written is no longer where it was put.
    virtual bool has_gone() const { return false; }
    /// Its file, if another program has written to that since this last did.
    virtual std::optional<std::filesystem::path> changed_file() const { return std::nullopt; }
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
    /// Throws InputError for a bad file. Opening never alters it: an older format is upgraded by the first write.
    virtual OpenedBattle open(const std::filesystem::path& file) = 0;
};

}  // namespace adjutant
