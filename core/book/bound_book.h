#pragma once

#include <algorithm>
#include <memory>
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
        activated,
        bound,
        type,
        state,
        in_state,
        chart,
        // These come of the throw.
        score,
        own,
        theirs,
        tops,
        ones,
        // The rest are read from the map, or asked of the table.
        distance,
        cover,
        flank,
        rear,
        moved,
        charged,
        engaged,
        uphill,
        rough,
        second_rank,
        overlaps,
        supports,
        leader_distance,
        fact,
    };

    Is is = Is::bound;
    Party party = Party::unit;
    std::uint8_t value = 0;  ///< Of the state.
    bool all = false;        ///< Added up over the party's units.
    std::size_t index = 0;   ///< Of the stat, track, type, state or fact, or of the phrasing's chart.

    constexpr Name() = default;
    constexpr Name(Is what, Party whose = Party::unit, std::size_t which = 0) : is(what), party(whose), index(which) {}

    bool is_seen() const { return is >= Is::distance; }
    bool is_thrown() const { return is >= Is::score && is <= Is::ones; }
    /// As the other side would know it.
    Name turned() const {
        Name other = *this;
        if (is != Is::distance) other.party = other_than(party);
        return other;
    }
    bool operator==(const Name&) const = default;
};

struct Lookup;

/// An expression whose names are known.
struct Phrasing {
    Expression expression;
    std::vector<Name> names;
    std::vector<std::string> words;  ///< What each is called in the working.
    int sign = 1;
    std::vector<std::shared_ptr<const Lookup>> charts;
    std::vector<Name> needs;  ///< Its names, with those that a chart is read by in place of the chart.

    std::string in_words() const { return expression.in_words(words); }
    bool mentions(Name::Is is) const { return std::ranges::count(needs, is, &Name::is) > 0; }

    /// Not rounded, given `value_of(name)`. Nothing if it divides by zero.
    template <class Value>
    std::optional<double> exact(const Value& value_of) const;
    template <class Value>
    std::optional<double> value_at(std::size_t name, const Value& value_of) const;
};

/// A chart as one formula reads it.
struct Lookup {
    struct Axis {
        Phrasing by;
        std::vector<double> headings;

        std::optional<std::size_t> place_of(double value) const;
    };

    std::vector<Axis> axes;
    std::vector<std::vector<double>> cells;
};

template <class Value>
std::optional<double> Phrasing::exact(const Value& value_of) const {
    std::array<double, Expression::most_names> values;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::optional<double> value = value_at(i, value_of);
        if (!value) return value;
        values[i] = *value;
    }
    return expression.value(std::span(values).first(names.size()));
}

template <class Value>
std::optional<double> Phrasing::value_at(std::size_t name, const Value& value_of) const {
    if (names[name].is != Name::Is::chart) return value_of(names[name]);
    const Lookup& chart = *charts[names[name].index];
    std::array<std::size_t, 2> cell{};
    for (std::size_t axis = 0; axis < chart.axes.size(); ++axis) {
        const std::optional<double> value = chart.axes[axis].by.exact(value_of);
        if (!value) return value;
        const std::optional<std::size_t> place = chart.axes[axis].place_of(*value);
        if (!place) return 0;
        cell[axis] = *place;
    }
    return chart.cells[cell[0]][cell[1]];
}

struct Formula : Phrasing {
    std::vector<Phrasing> terms;
    int least = -most::value;
    int greatest = most::value;
    std::string complaint;  ///< What is said if it goes wild in play.

    /// Its value, if it names nothing.
    std::optional<int> constant() const;
};

struct BoundAmount {
    Does does = Does::track;
    std::size_t track = 0;  ///< Or the state, whose new value the formula gives.
    Formula formula;
};

struct BoundEffects {
    std::vector<BoundAmount> amounts;  ///< In the order of doing.
    bool leaves = false;
    std::optional<std::size_t> then;

    bool empty() const { return amounts.empty() && !leaves && !then; }
    bool has(Does does) const { return std::ranges::count(amounts, does, &BoundAmount::does) > 0; }
};

struct BoundConsequence {
    BoundEffects unit;
    BoundEffects target;
    std::string label;
    std::string word;  ///< What a line calls it.

    const BoundEffects& on(Party party) const { return party == Party::unit ? unit : target; }
};

struct BoundRow : BoundConsequence {
    std::optional<Formula> from;
    std::optional<Formula> to;
    std::optional<Formula> when;
    std::vector<BoundConsequence> choose;
    bool again = false;
    bool ends_turn = false;
    std::string span;          ///< "3 or more".
    bool needs_throw = false;  ///< What it does depends on just what was thrown.

    /// It only calls for the dice to be thrown again.
    bool is_rethrow() const { return again && !ends_turn && choose.empty() && unit.empty() && target.empty(); }
    /// Calls `visit` for what it does, and for each thing that may be chosen.
    template <class Visit>
    void each_consequence(Visit visit) const {
        visit(static_cast<const BoundConsequence&>(*this));
        for (const BoundConsequence& choice : choose) visit(choice);
    }
};

struct BoundModifier {
    std::optional<Formula> when;
    std::optional<Formula> per;
    std::optional<Formula> by;
    Adjustment::How how = Adjustment::How::add;
    Changes on = Changes::the_throw;
    std::string label;
};

struct BoundAction {
    std::string key;
    std::size_t phase = 0;
    std::optional<Formula> reach;
    std::optional<Formula> when;
    std::optional<Formula> joins;
    Numbers<std::optional<Formula>> numbers;
    std::vector<BoundModifier> modifiers;
    std::vector<BoundRow> rows;
    std::string condition;            ///< Its `when`, in words.
    std::vector<Name> names;          ///< All that bear on its throw and its results.
    std::vector<Name> seen;           ///< What must be known of the table before the throw.
    std::vector<std::size_t> charts;  ///< Those that it reads.
    bool called = false;              ///< A card, a track or another action calls for it.

    bool mentions(Name::Is is) const { return std::ranges::count(names, is, &Name::is) > 0; }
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
    std::vector<BoundModifier> move_modifiers;
    std::optional<std::size_t> activation_phase;
    std::vector<std::string> stats;               ///< Those of every type.
    std::vector<std::vector<double>> type_stats;  ///< By type, and then by stat. One that a type lacks is 0.
    std::vector<BoundTrack> tracks;
    std::vector<BoundAction> actions;
    std::vector<BoundDeck> decks;
    // For checking.
    std::vector<std::string> named;  ///< By any formula: stats, and charts as "chart.KEY".
    std::vector<std::string> runs;   ///< The places of formulas that have a run such as a < b > c.
};

/// It can be played only if nothing is added to `problems`.
BoundBook bind_book(Book book, std::vector<Problem>& problems);

/// What stops the book from being played.
std::vector<Problem> problems_of(const Book& book);

/// What a line and a battle file call a phase or an action: "push-of-pike".
std::string key_from(std::string_view name);

}  // namespace adjutant::book
