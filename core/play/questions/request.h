#pragma once

#include "core/engine/players.h"
#include "core/history/record.h"
#include "core/play/game/seat.h"

namespace adjutant {

/// An option, a band or a card.
struct Choice {
    int value = 0;
    std::string label;
    std::string word;  ///< What a line calls it, if not by its label.
    char key = 0;

    bool operator==(const Choice&) const = default;
};

/// One thing that a rule wants to know, put into words so that it outlives the rule. Units are given by their numbers.
struct Request {
    /// The first six are those of an Ask.
    enum class Form : std::uint8_t { choice, unit, units, number, length, text, dice, tally };

    std::string key;  ///< Its word, subject and occurrence. It has none of its wording, and none of its numbers.
    std::string word;
    std::optional<UnitNumber> about;  ///< Its subject, if that is a unit.
    Side side = Side::first;
    std::optional<Side> secret_of;
    std::optional<UnitNumber> unit;  ///< Whose player is asked.
    std::string what;
    std::string detail;
    Form form = Form::choice;
    Ask::Nature nature = Ask::Nature::result;

    Throw dice;                    ///< Its own phrases may dangle: see `choices`.
    std::vector<Branch> branches;  ///< Of a tally.
    bool both_score = false;

    std::vector<Choice> choices;
    std::vector<UnitNumber> units;
    std::optional<Side> units_of;  ///< The umpire may insist on any other unit of this side, or else of either.
    bool may_decline = false;
    int least = 0;
    int most = 0;
    int multiple = 1;
    bool nudges = false;
    std::vector<int> advised;
    std::optional<std::vector<int>> likely;  ///< What goes without saying, if anything does.
    std::string reason;
    char presumed = 0;
    std::string in_detail;
    std::vector<UnitNumber> concerns;  ///< Every unit of its step so far.
    Measure measure;

    bool is_throw() const { return form >= Form::dice; }
    /// Whether it stands for other questions, which are asked if it is not answered outright.
    bool has_detail() const { return form == Form::tally || !in_detail.empty(); }
    /// Whether both sides throw for it.
    bool is_shared() const;
};

/// Whether the answer asks for the questions behind a request that has some.
bool goes_into_detail(const Request& request, const Answer& answer);

/// The faces that count, if the answer gives any.
std::span<const int> faces_of(const Request& request, const Answer& answer);

/// What the answer makes of a throw or a tally, or nothing if it does not fit it.
std::optional<Outcome> outcome_of(const Request& request, const Answer& answer);

/// Whether a rule can go on with this answer.
bool fits(const Request& request, const Answer& answer, const Battle& battle);

/// A new answer as it is to be stored. Throws Rejection unless it fits, or could if the umpire `insists`.
Answer vetted(const Request& request, Answer answer, const Battle& battle, const Seat& seat, bool insists);

/// The most that each side can score in a throw or tally that is given as a count.
Outcome most_of(const Request& request);

/// "threw 83, needed 60: fails", "7 hits from 15 dice". `faces` may be empty.
std::string result_in_words(const Request& request, Outcome outcome, std::span<const int> faces, const Battle& battle);

/// "2d6 + 5", "d10 × 3".
std::string hand_in_words(const Sum::Hand& hand);
/// Whether it is a pool whose top faces or ones are counted beside its hits.
bool notes_faces(const Request& request);

/// "12″", "in woods", "11, 12".
std::string reply_in_words(const Request& request, std::span<const int> values);

}  // namespace adjutant
