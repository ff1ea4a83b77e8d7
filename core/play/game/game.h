#pragma once

#include "core/play/game/command.h"
#include "core/play/game/receipt.h"
#include "core/play/questions/question.h"

namespace adjutant {

/// The only way to change a battle. The desk, a typed line, the computer and a test are all its clients. It keeps
/// nothing of its own, so any number may share a session.
class Game {
public:
    Game(Session& session) : session_(session) {}

    const Session& session() const { return session_; }

    /// If it is accepted, it is on disk. Throws StorageError, having changed nothing, if it cannot be written.
    Receipt submit(const Seat& seat, const Command& command);

    std::vector<Question> questions_for(const Seat& seat) const { return adjutant::questions_for(session_, seat); }

    // From the umpire's seat. Each throws InputError where submit() would not accept it.
    StepId enter(std::string_view line);
    void go_to(int cursor);

private:
    Session& session_;
};

/// Throws Rejection unless it was accepted.
StepId accepted(const Receipt& receipt);

}  // namespace adjutant
