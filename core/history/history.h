#pragma once

#include "core/history/journal.h"

namespace adjutant {

/// The stored steps of a battle or a campaign, the cursor that undo moves among them, and their file. Every change is
/// written first: if that throws StorageError, nothing here has changed. Without a journal it lives in memory.
class History {
public:
    const SavedBattle& saved() const { return saved_; }
    int cursor() const { return saved_.cursor; }
    const std::vector<OpenStep>& open() const { return saved_.open; }

    /// The step of the command that this seat sent with this token, if that was carried out.
    std::optional<StepId> accepted_as(const std::string& seat, const std::string& token) const;
    void put_seat_tokens(std::map<std::string, std::string> tokens);

    bool file_has_gone() const { return journal_ && journal_->has_gone(); }
    std::optional<std::filesystem::path> changed_file() const {
        return journal_ ? journal_->changed_file() : std::nullopt;
    }
    /// Carries on in another file, which already holds saved().
    void continue_in(std::unique_ptr<Journal> journal) { journal_ = std::move(journal); }

protected:
    History(SavedBattle saved, std::unique_ptr<Journal> journal)
        : saved_(std::move(saved)), journal_(std::move(journal)) {}

    /// Gives the update its date, and writes it.
    void write(Update& update) const;
    /// Takes in an update that has been written.
    void keep(Update update);

    SavedBattle saved_;
    std::unique_ptr<Journal> journal_;
};

}  // namespace adjutant
