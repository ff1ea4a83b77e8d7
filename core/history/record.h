#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/engine/event.h"
#include "core/model/ids.h"

// What is kept of a battle: plain text and numbers with no rule in them.
namespace adjutant {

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
    UnitNumber unit;
    std::string text;

    bool operator==(const TableMove&) const = default;
};

struct Answer {
    std::string fingerprint;  ///< The question, with its numbers. An answer is never applied to any other.
    std::string source;       ///< "dice", "outcome", "app", "player", "computer" or "overruled".
    std::vector<int> values;
    std::string text;

    bool operator==(const Answer&) const = default;
};

struct StepRecord {
    int bound = 1;
    std::string phase;
    Side active = Side::first;
    std::string order;  ///< JSON.
    std::vector<Answer> answers;
    std::vector<StoryLine> story;
    std::vector<ThrowRecord> throws;
    std::vector<Event> events;
    std::vector<TableMove> moves;
    std::vector<Change> changes;

    bool operator==(const StepRecord&) const = default;
};

enum class Standing : std::uint8_t {
    in_hand,
    interrupted,  ///< By a correction, after which it comes back by itself.
    set_aside,
};

/// A step that has begun and still wants answers.
struct PendingStep {
    std::string order;  ///< JSON.
    std::vector<Answer> answers;
    Standing standing = Standing::in_hand;
    int begun_at = 0;  ///< The head when it was last answered.

    bool operator==(const PendingStep&) const = default;
};

/// The game master's own words or photograph, for the report. Undo leaves notes alone.
struct Note {
    int id = 0;
    int bound = 0;  ///< 0 for the battle as a whole.
    std::string text;
    std::vector<std::uint8_t> picture;  ///< A JPEG or PNG file, or nothing.

    bool operator==(const Note&) const = default;
};

/// All that a battle file holds.
struct SavedBattle {
    std::string rules;
    std::string scenario;  ///< The TOML that it began from.
    std::uint64_t seed = 0;
    std::vector<Change> opening;    ///< From nothing to the battle before set-up.
    std::vector<StepRecord> steps;  ///< Those past the head can be redone.
    int head = 0;                   ///< How many steps stand.
    std::vector<PendingStep> pending;
    std::vector<Note> notes;

    bool operator==(const SavedBattle&) const = default;
};

}  // namespace adjutant
