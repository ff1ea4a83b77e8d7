#pragma once

#include <map>
#include <set>
#include <variant>

#include "core/engine/activation.h"
#include "core/play/game/attempt.h"

namespace adjutant {

/// A change to a finished step.
struct Amendment {
    enum class Kind : std::uint8_t { replace, strike, insert_before };

    Kind kind = Kind::replace;
    StepId step;
    std::string line;
    /// Later steps follow their dice, unless they are to keep what happened on the table.
    bool keep_all = false;
    std::set<StepId> keep;
    /// Clauses for the throws that a step newly needs. The app makes those that are not given.
    std::map<StepId, std::string> thrown;
};

/// In each, units have the ids of the battle as the seat knows it.
namespace commands {

/// Starts a step, or takes it up if it is open already. A forced order is insisted on.
struct Begin {
    Order order;
    std::vector<Answer> answers;
    Pilot pilot;
    std::optional<int> occurrence;  ///< Of a Question that was due: the command is stale if that is past.
    bool insists = false;           ///< On its answers.
};

/// Answers questions of an open step, by their keys. Source::app asks the app to throw.
struct Continue {
    StepId step;
    std::vector<Answer> answers;
    Pilot pilot;
    bool insists = false;
};

struct Enter {
    std::string line;
    Pilot pilot = pilots::finish;
};

/// Takes back the answer with this key, or else the seat's last. If that finished the step, the step is opened again.
struct TakeBack {
    StepId step;
    std::string key;
};

/// Gives up an open step, with its dice.
struct Drop {
    StepId step;
};

struct SetAside {
    StepId step;
};

/// Undoes or redoes.
struct GoTo {
    int cursor = 0;
    bool reopens = false;  ///< The first step that is undone is opened again, less its last answer.
};

struct Tick {
    std::vector<JobId> jobs;
};

/// A player has finished this phase, or this card of it. Play goes on once all who have the turn have.
struct Finish {
    bool finished = true;
};

}  // namespace commands

/// A phase of the battle, or one turn of it.
struct Moment {
    int bound = 0;
    Side active = Side::first;
    PhaseId phase;
    bool second_turn = false;
    int turns = 0;

    bool operator==(const Moment&) const = default;
};

inline Moment moment_of(const Battle& battle) {
    return {battle.bound, battle.active, battle.phase, battle.second_turn, battle[activation::turns]};
}

struct Command {
    std::variant<commands::Begin, commands::Continue, commands::Enter, commands::TakeBack, commands::Drop,
                 commands::SetAside, commands::GoTo, commands::Tick, commands::Finish, Amendment>
        what;
    std::string token;            ///< If it has one, sending it again changes nothing.
    std::optional<Moment> meant;  ///< If it has one, it is stale in any other.
};

}  // namespace adjutant
