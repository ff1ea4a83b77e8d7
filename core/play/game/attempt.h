#pragma once

#include <set>

#include "core/engine/order.h"
#include "core/engine/sheet.h"
#include "core/engine/step.h"
#include "core/history/session.h"
#include "core/play/questions/request.h"

namespace adjutant {

class Clauses;

/// How much the app answers by itself. The computer always makes its own decisions and secret throws.
struct Pilot {
    enum class Throws : std::uint8_t {
        none,
        own,  ///< Those of a side that has left its dice to the app, and the cards if it turns them.
        all,
    };
    enum class Decides : std::uint8_t { nothing, as_is_likely, as_advised };

    Throws throws = Throws::own;
    Decides decides = Decides::nothing;

    bool operator==(const Pilot&) const = default;
};

namespace pilots {
inline constexpr Pilot nothing{Pilot::Throws::none};
inline constexpr Pilot all_dice{Pilot::Throws::all};
/// Leaves nothing to ask.
inline constexpr Pilot finish{Pilot::Throws::all, Pilot::Decides::as_is_likely};
inline constexpr Pilot computer{Pilot::Throws::all, Pilot::Decides::as_advised};
}  // namespace pilots

/// Something that the step settled on its way.
struct Settled {
    Request request;
    std::string value;                  ///< In words.
    std::optional<Answer> answer;       ///< None if it was taken from the map or the rules, presumed, or foregone.
    std::optional<Outcome> outcome;     ///< Of a throw, or of a tally that is complete.
    std::optional<std::size_t> within;  ///< The tally that it is part of.
    bool says_all = true;
    bool catching_up = false;
    bool fixed = false;  ///< In a Question: its seat can no longer change it.

    std::span<const int> values() const { return answer ? answer->values : *request.likely; }
};

/// What is shown above a question.
struct Page {
    std::string topic;
    std::string heading;
    std::optional<Side> secret_of;
    std::vector<UnitNumber> involved;
    std::vector<WorkingLine> working;
    std::vector<Grid> charts;
    std::vector<Overlay> overlays;
};

/// A request that has no answer yet, with the page as it then stood.
struct Waiting {
    Request request;
    Page page;
    std::optional<Forecast> forecast;
    std::size_t forecast_from = 0;  ///< How much had been settled before the forecast.
};

/// Why the rules did not allow the order.
struct Objection {
    std::string why;
    bool firm = false;
    std::optional<Side> secret_of;
};

/// A step to run.
struct Run {
    StepId id;
    Order order;
    std::vector<Answer> answers;
    Pilot pilot = pilots::nothing;
    Seat seat = umpire_seat();
    Clauses* clauses = nullptr;      ///< Of a line. The umpire's come before `answers`.
    std::set<std::string> fixed;     ///< The keys of what was presumed, and a player's line can no longer change.
    bool stops_when_sealed = false;  ///< Once it has answered a secret, it judges and throws nothing in the open.
    bool asks_for_show = false;      ///< Phones may be watching, so even the umpire is asked what has one answer.
};

/// A step, run on a copy of the battle for as far as its answers go.
struct Attempt {
    Battle battle;
    StepRecord record;  ///< Its answers are those that were used, in the order given. It has no line or changes yet.
    std::optional<Objection> objection;  ///< If there is one, the order was not carried out.
    std::vector<Waiting> waiting;        ///< All that can be answered now, in any order.
    std::vector<Answer> answers;         ///< All that it was given, and then those that were added.
    std::vector<Settled> settled;
    std::vector<UnitId> units;  ///< All that take part so far.
    bool sealed = false;        ///< It added an answer that is a secret.
    bool ran_ahead = false;     ///< A player's line went past another's decision, to take his own.

    bool finished() const { return !objection && waiting.empty() && !ran_ahead; }
    const Settled* settled_as(const std::string& key) const;
};

/// The app's dice depend on the seed, the step's id and the question's key, so asking again gives the same dice.
/// Throws Rejection if a clause cannot stand.
Attempt attempt(const Position& position, std::uint64_t seed, const Run& run);

/// As attempt(), but the order is forced if the rules now object to it, and otherwise is not.
Attempt attempt_anyway(const Position& position, std::uint64_t seed, Run& run);

/// The record of a finished attempt, with its line and its changes.
StepRecord record_of(const Attempt& finished, const Run& run, const Position& before);

/// Where the game master has said that units end the step, whatever the rules make of it. An order that is no setting
/// keeps them in its `numbers`: a unit's number, x, y and facing for each.
std::vector<Placement> final_places(const Order& order, const Battle& battle);

/// The same order in a battle whose units have other ids, if it has them all.
std::optional<Order> translated(Order order, const Battle& from, const Battle& to);

}  // namespace adjutant
