#pragma once

#include "core/play/game/command.h"
#include "core/play/lines/line.h"

namespace adjutant {

/// Works out what one command changes, without changing anything. Each call throws Rejection, or returns the step
/// that the command concerns.
class Transaction {
public:
    Transaction(const Session& session, const Seat& seat);

    // transaction.cpp
    StepId operator()(const commands::Begin& command);
    StepId operator()(const commands::Continue& command);
    StepId operator()(const commands::Enter& command);
    // finishing.cpp
    StepId operator()(const commands::Finish& command);
    // taking_back.cpp
    StepId operator()(const commands::TakeBack& command);
    StepId operator()(const commands::Drop& command);
    StepId operator()(const commands::SetAside& command);
    StepId operator()(const commands::GoTo& command);
    StepId operator()(const commands::Tick& command);
    StepId operator()(const Amendment& amendment);

    Update update;
    std::optional<Position> after;

private:
    const Battle& battle() const { return session_.battle(); }
    const Declaration& names() const { return session_.rules().declaration(); }
    bool owns(const OpenStep& step) const;
    void require_umpire() const;
    OpenStep& open_step(StepId id);
    Battle known() const;
    std::string named(const OpenStep& step) const;

    Run new_run(Order order) const;
    /// The open step with this order, or else a new one.
    Run take_up(Order order, bool answers_what_is_due);
    StepId remark(std::string line);
    StepId enter_for_player(const Run& given, const commands::Enter& command);
    void add_answers(Run& run, std::span<const Answer> answers, bool insists) const;
    StepId carry_on(Run run, bool insists, const Line* line = nullptr);
    void require_units_free(const Run& run, const Attempt& so_far, bool insists) const;
    void keep_open(const Run& run, std::vector<Answer> answers);
    void finish(StepRecord record, Position position);
    void move_cursor(const commands::GoTo& command);
    StepId take_back_finished(StepId id);
    /// The log is to say so if the umpire takes back what a player no longer could.
    void note_taken_back(const StepRecord& step);

    const Session& session_;
    const Seat& seat_;
    bool sealed_ = false;  ///< The last attempt added a secret answer.
};

/// The id that the next step to begin will have.
StepId next_step_id(const Session& session);

}  // namespace adjutant
