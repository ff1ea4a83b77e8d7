#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/book/book.h"
#include "core/book/formula.h"

// A rule book with every name in it looked up, as the rules play it. Its lists match those of the Book.
namespace adjutant::book {

enum class Party : std::uint8_t { unit, target };

constexpr Party other_than(Party party) {
    return party == Party::unit ? Party::target : Party::unit;
}

/// What a name in a formula stands for.
struct Name {
    enum class Is : std::uint8_t {
        stat,
        track,
        stands,
        lost,
        in_zone,
        move,
        grade,
        of_type,
        active,
        bound,
        score,
        // The rest are read from the map, or asked of the table.
        distance,
        cover,
        flank,
        moved,
        charged,
        engaged,
        fact,
    };

    Is is = Is::bound;
    Party party = Party::unit;
    std::size_t index = 0;  ///< Of the stat, track, type or fact.

    bool is_seen() const { return is >= Is::distance; }
    bool operator==(const Name&) const = default;
};

/// An expression whose names are known.
struct Phrasing {
    Expression expression;
    std::vector<Name> names;
    std::vector<std::string> words;  ///< What each is called in the working.
    int sign = 1;

    std::string in_words() const { return expression.in_words(words); }
};

struct Formula : Phrasing {
    std::vector<Phrasing> terms;
    int least = -most::value;
    int greatest = most::value;
    std::string complaint;  ///< What is said if it goes wild in play.

    bool mentions(Name::Is is) const;
    /// Its value, if it names nothing.
    std::optional<int> constant() const;
};

/// Rounded down, where a sum that should be whole may have come out a hair short.
int rounded_down(double value);

struct BoundAmount {
    Does does = Does::track;
    std::size_t track = 0;
    Formula formula;
};

struct BoundEffects {
    std::vector<BoundAmount> amounts;  ///< In the order of doing.
    bool leaves = false;
    std::optional<std::size_t> then;
};

struct BoundRow {
    std::optional<Formula> from;
    std::optional<Formula> to;
    BoundEffects unit;
    BoundEffects target;
    std::string span;  ///< "3 or more".
    std::string label;

    const BoundEffects& on(Party party) const { return party == Party::unit ? unit : target; }
};

struct BoundAction {
    std::string key;
    std::size_t phase = 0;
    std::optional<Formula> reach;
    std::optional<Formula> when;
    Numbers<std::optional<Formula>> numbers;
    std::vector<BoundRow> rows;
    std::vector<Name> seen;  ///< What must be known of the table before the throw.
    bool called = false;     ///< A card, a track or another action calls for it.
};

struct BoundTrack {
    std::string label;
    std::optional<std::size_t> clears;
    BoundEffects full;
    BoundEffects empty;
};

struct BoundCard {
    std::optional<std::size_t> action;
    std::optional<Formula> who;
};

struct BoundDeck {
    std::size_t phase = 0;
    std::vector<BoundCard> cards;
};

struct BoundBook {
    Book book;
    std::vector<std::string> phase_keys;
    std::size_t move_phase = 0;
    std::optional<Formula> move;
    std::vector<std::string> stats;               ///< Those of every type.
    std::vector<std::vector<double>> type_stats;  ///< By type, and then by stat. One that a type lacks is 0.
    std::vector<BoundTrack> tracks;
    std::vector<BoundAction> actions;
    std::vector<BoundDeck> decks;
};

/// It can be played only if nothing is added to `problems`.
BoundBook bind_book(Book book, std::vector<Problem>& problems);

/// What stops the book from being played.
std::vector<Problem> problems_of(const Book& book);

/// What a line and a battle file call a phase or an action: "push-of-pike".
std::string key_from(std::string_view name);

/// The names that the formulas of an action may use, or with none those of a track or a card.
std::vector<std::string> names_in_scope(const Book& book, const Action* action);

}  // namespace adjutant::book
