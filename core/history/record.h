#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/engine/event.h"
#include "core/model/ids.h"

// What is kept of a battle: plain text and numbers with no rule in them.
namespace adjutant {

/// A step keeps its id for life, from 1. No step has 0.
using StepId = Id<struct StepTag>;

/// One field of one part of the battle, before and after. Values are JSON. A part that is added or taken away is a
/// single change with an empty field, whose other value is "null".
struct Change {
    std::string part;  ///< "battle", "side", "unit" and so on.
    int index = 0;
    std::string field;
    std::string before;
    std::string after;

    bool operator==(const Change&) const = default;
};

struct StoryLine {
    std::string text;
    std::optional<Side> secret_of;

    bool operator==(const StoryLine&) const = default;
};

struct WorkingLine {
    std::string label;
    std::string value;
    bool total = false;
    std::optional<Side> secret_of;

    bool operator==(const WorkingLine&) const = default;
};

/// A throw or a draw. For a test, a pool of dice or a contest, `score` is what `side` got (passes, hits, wins), and
/// `expected` and `variance` are what chance gives. The others have no better or worse, and a variance of 0.
struct ThrowRecord {
    std::string kind;  ///< "test", "hits", "contest", "bands", "draw" or "pairs".
    std::string what;
    Side side = Side::first;
    std::string faces;  ///< Empty when only the outcome was given.
    bool by_app = false;
    bool secret = false;
    int score = 0;
    double expected = 0;
    double variance = 0;

    bool operator==(const ThrowRecord&) const = default;
};

/// A move for the players to make on the table, such as "fall back 10″".
struct TableMove {
    UnitNumber unit;  ///< 0 for a card's words, which are no one unit's.
    std::string text;

    bool operator==(const TableMove&) const = default;
};

/// Where an answer came from.
enum class Source : std::uint8_t {
    dice,     ///< Real dice. Its values are their faces.
    outcome,  ///< What real dice came to.
    app,      ///< The app was asked to throw.
    player,
    computer,   ///< The app answered by itself.
    overruled,  ///< In place of what the map or the rules gave.
    detail,     ///< No result is given: the questions behind it are answered one by one.
    insisted,   ///< Not what the dice or the rules allow, but what happened on the table.
};
inline constexpr std::array<std::string_view, 8> source_keys{"dice",     "outcome",   "app",    "player",
                                                             "computer", "overruled", "detail", "insisted"};

struct Answer {
    std::string key;  ///< Of its question: the word, the subject and the occurrence, as in "march 12 #2".
    Source source = Source::player;
    std::vector<int> values;  ///< Units are given by their numbers.
    std::string text;
    std::string seat;  ///< Who gave it.

    bool operator==(const Answer&) const = default;
};

struct StepRecord {
    int bound = 1;
    std::string phase;
    Side active = Side::first;
    std::string order;  ///< JSON.
    StepId id;
    std::string seat;             ///< Whose it was.
    std::vector<StoryLine> line;  ///< Its parts. A step from format 1 has none, nor any working.
    std::vector<WorkingLine> working;
    std::vector<Answer> answers;
    std::vector<StoryLine> story;
    std::vector<ThrowRecord> throws;
    std::vector<Event> events;
    std::vector<TableMove> moves;
    std::vector<Change> changes;

    /// For an amendment: so many steps of the story stay, and `retold` takes the place of the rest. A step that
    /// comes out as it did is there by its id alone: see stands_as_it_was().
    std::optional<int> amends_after;
    std::vector<StepRecord> retold;

    bool stands_as_it_was() const { return order.empty(); }
    bool operator==(const StepRecord&) const = default;
};

/// A step that has begun and still wants answers.
struct OpenStep {
    StepId id;
    std::string seat;   ///< Its owner.
    std::string order;  ///< JSON.
    std::vector<Answer> answers;
    bool set_aside = false;
    int answered_at = 0;  ///< The cursor when it was last answered.
    std::string notice;   ///< What another step has changed in it since then.

    bool operator==(const OpenStep&) const = default;
};

using JobId = Id<struct JobTag>;

/// Something to do to the figures or the sheets. It stays until it is ticked, or another takes its place.
struct Job {
    JobId id;
    Side side = Side::first;
    std::string text;
    bool secret = false;
    std::optional<BrigadeId> brigade;  ///< Whose player is to do it.
    UnitNumber unit;                   ///< 0 if it is no one unit's.
    std::string topic;                 ///< What it settles, such as "markers". See core/view/jobs.h.
    std::string was;                   ///< What `text` would be, for what the table still shows.

    bool operator==(const Job&) const = default;
};

/// A command that was carried out, so that it is not carried out again when it is sent again.
struct Accepted {
    std::string seat;
    std::string token;
    StepId step;

    bool operator==(const Accepted&) const = default;
};

/// How many of the latest are remembered.
inline constexpr int accepted_kept = 2'000;

/// The game master's own words or photograph, for the report. Undo leaves notes alone.
struct Note {
    int id = 0;
    int bound = 0;  ///< 0 for the battle as a whole.
    std::string text;
    std::vector<std::uint8_t> picture;  ///< A JPEG or PNG file, or nothing.

    bool operator==(const Note&) const = default;
};

/// What the players have said, or are owed, that is not a step.
struct TableTalk {
    std::map<std::string, std::string> finished;  ///< By seat: the turn that it has finished with.
    std::string untold;                           ///< What the game master has taken back, for the next step to tell.

    bool operator==(const TableTalk&) const = default;
};

/// All that a battle file holds.
struct SavedBattle {
    std::string rules;
    std::string scenario;  ///< The TOML that it began from.
    std::uint64_t seed = 0;
    std::vector<Change> opening;    ///< From nothing to the battle before set-up.
    std::vector<StepRecord> steps;  ///< As they were stored. Those past the cursor can be redone.
    int cursor = 0;                 ///< How many of them stand.
    std::vector<OpenStep> open;
    std::vector<Note> notes;
    std::vector<Job> jobs;
    std::vector<Accepted> accepted;
    std::map<std::string, std::string> seat_tokens;  ///< By seat: what its phone's code is made from.
    std::string played_on;                           ///< The day of the last step, as "2026-03-14". Format 1 has none.
    TableTalk talk;

    bool operator==(const SavedBattle&) const = default;
};

}  // namespace adjutant
