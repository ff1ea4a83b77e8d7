#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/engine/declaration.h"
#include "core/engine/dice/throws.h"

// A club's rule book as its file or its form gives it. Every formula is still text, and may be wrong.
namespace adjutant::book {

/// What a rule book may hold. Real rules lie far below these.
namespace most {
inline constexpr std::size_t bytes = 200'000;
inline constexpr std::size_t name_bytes = 60;
inline constexpr std::size_t formula_bytes = 500;
inline constexpr int phases = 20;
inline constexpr int tracks = 16;  ///< With the states.
inline constexpr int values = 12;  ///< Of a state.
inline constexpr int charts = 20;
inline constexpr int headings = 60;
inline constexpr int modifiers = 30;
inline constexpr int choices = 6;
inline constexpr int again = 100;
inline constexpr int boxes = 99;
inline constexpr int types = 60;
inline constexpr int inches = 240;
inline constexpr int actions = 60;
inline constexpr int actions_a_phase = 12;
inline constexpr int facts = 8;
inline constexpr int rows = 40;
inline constexpr int decks = 8;
inline constexpr int cards = 20;
inline constexpr int copies = 99;
inline constexpr int sides = 100;
inline constexpr int pool_dice = 200;
inline constexpr int added_pips = 300;  ///< Dice times sides, where they are added up.
inline constexpr int times = 20;
inline constexpr int value = 9'999;  ///< Of any formula, either way.
inline constexpr int links = 200;    ///< Effects that one action may set off in all.
}  // namespace most

struct Amount {
    std::string of;       ///< A track's key, a state's, or one of `amount_keys`, and meant in that order.
    std::string formula;  ///< For a state, its new value.

    bool operator==(const Amount&) const = default;
};

/// In the order of doing.
enum class Does : std::uint8_t { from_zone, track, state, stands, to_zone, fall_back, move, spent, advance };
inline constexpr std::array<std::string_view, 9> amount_keys{"from_zone", "",     "",      "stands", "to_zone",
                                                             "fall_back", "move", "spent", "advance"};

struct Effects {
    std::vector<Amount> amounts;
    bool leaves = false;
    std::string then;

    bool operator==(const Effects&) const = default;
};

enum class Keeper : std::uint8_t { unit, brigade, side };
inline constexpr std::array<std::string_view, 3> keeper_keys{"unit", "brigade", "side"};

struct Track {
    std::string key;
    std::string label;
    int most = 1;
    int start = 0;
    Keeper of = Keeper::unit;
    std::string clears;
    Effects full;
    Effects empty;

    bool operator==(const Track&) const = default;
};

/// One of a few named conditions that each unit is in, such as its formation.
struct State {
    std::string key;
    std::vector<std::string> values;

    bool operator==(const State&) const = default;
};

struct Chart {
    /// Read by a type, a state or a formula. A chart of one column has none for its columns.
    struct Axis {
        std::string by;
        std::vector<std::string> headings;

        bool operator==(const Axis&) const = default;
    };

    std::string key;
    Axis rows;
    Axis columns;
    std::vector<std::vector<std::string>> cells;

    bool operator==(const Chart&) const = default;
};

inline constexpr std::array<std::string_view, 5> symbol_keys{"foot", "light_foot", "horse", "gun", "tank"};

struct Type {
    std::string key;
    Symbol symbol = Symbol::foot;
    int stands = 1;
    Length move;
    std::vector<Stat> stats;
    bool leader = false;

    bool operator==(const Type&) const = default;
};

enum class Role : std::uint8_t { none, fire, melee, morale, rally };
inline constexpr std::array<std::string_view, 5> role_keys{"none", "fire", "melee", "morale", "rally"};

enum class TakenBy : std::uint8_t { active, other, both, call, reaction };
inline constexpr std::array<std::string_view, 5> taken_by_keys{"active", "other", "both", "call", "reaction"};

enum class Trigger : std::uint8_t { moved, charged, fired_on };
inline constexpr std::array<std::string_view, 3> trigger_keys{"moved", "charged", "fired_on"};

enum class ThrowKind : std::uint8_t { pool, sum, opposed, none };
inline constexpr std::array<std::string_view, 3> throw_keys{"pool", "sum", "opposed"};
inline constexpr std::array<std::string_view, 3> reroll_keys{"none", "ones", "misses"};

/// The numbers of a throw, as text or as formulas. Each kind has only some of them.
template <class Number>
struct Numbers {
    Number dice;
    Number sides;
    Number hit_on;
    Number extra_on;
    Number wound_on;
    Number save_on;
    Number times;
    Number add;

    bool operator==(const Numbers&) const = default;
};

/// Calls `visit(key, required, number...)` for each number that this kind of throw has, in each of `all`.
template <class Visit, class... All>
void each_number(ThrowKind kind, Visit visit, All&... all) {
    if (kind == ThrowKind::none) return;
    visit("dice", true, all.dice...);
    visit("sides", true, all.sides...);
    if (kind == ThrowKind::pool) {
        visit("hit_on", true, all.hit_on...);
        visit("extra_on", false, all.extra_on...);
        visit("wound_on", false, all.wound_on...);
        visit("save_on", false, all.save_on...);
        return;
    }
    if (kind == ThrowKind::opposed) visit("times", false, all.times...);
    visit("add", false, all.add...);
}

/// What a modifier changes.
enum class Changes : std::uint8_t { the_throw, dice, wound, save, score };
inline constexpr std::array<std::string_view, 5> changes_keys{"throw", "dice", "wound", "save", "score"};

struct Modifier {
    std::string say;
    std::string when;  ///< The file's `if`.
    std::string per;
    Adjustment::How how = Adjustment::How::add;
    std::string by;  ///< Unless it halves.
    Changes on = Changes::the_throw;

    bool halves() const { return how >= Adjustment::How::halve_up; }
    bool operator==(const Modifier&) const = default;
};

struct Fact {
    std::string key;
    std::string question;
    int most = 1;  ///< Above 1 it is a count.

    bool operator==(const Fact&) const = default;
};

/// What a result does, or one of the things that it may.
struct Consequence {
    std::string say;
    Effects unit;
    Effects target;

    bool operator==(const Consequence&) const = default;
};

struct Row : Consequence {
    std::string from;
    std::string to;
    std::string when;
    std::vector<Consequence> choose;
    bool again = false;
    bool ends_turn = false;

    bool operator==(const Row&) const = default;
};

struct Action {
    std::string name;
    std::string phase;
    Role role = Role::none;
    TakenBy by = TakenBy::active;
    Trigger on = Trigger::moved;  ///< For a reaction.
    bool must = false;
    std::string text;
    std::string reach;
    std::string when;
    std::string joins;
    bool both = false;
    std::vector<Fact> ask;
    ThrowKind kind = ThrowKind::sum;
    Numbers<std::string> numbers;
    Reroll reroll = Reroll::none;
    bool natural = false;
    bool odd = false;
    std::vector<Modifier> modifiers;
    std::vector<Row> result;

    bool is_two_sided() const { return both || kind == ThrowKind::opposed; }
    /// Whether a unit takes it in its phase, as against being called to it.
    bool is_ordered() const { return by < TakenBy::call; }
    bool operator==(const Action&) const = default;
};

inline constexpr std::array<std::string_view, 3> turn_order_keys{"alternate", "draw", "until_fail"};

struct Turns {
    std::string phase;  ///< Without one, the book has no activation.
    TurnOrder order = TurnOrder::alternate;
    bool by_brigade = false;

    bool operator==(const Turns&) const = default;
};

struct Card {
    std::string title;
    int count = 1;
    std::string text;
    bool stop = false;
    std::string action;
    std::string who;

    bool operator==(const Card&) const = default;
};

struct Deck {
    std::string name;
    std::string phase;
    std::vector<Card> cards;

    bool operator==(const Deck&) const = default;
};

struct Book {
    std::string title;
    std::string credit;
    std::string notes;
    std::vector<std::string> phases;
    std::string move_phase;
    std::string move;  ///< How far a unit may go, where that is not always its type's move.
    std::vector<Modifier> move_modifiers;
    Turns activation;
    Length support_range = inches(1);
    int last_bound = 8;
    int break_percent = 50;
    std::string zone;
    std::vector<Track> tracks;
    std::vector<Type> types;
    std::vector<Action> actions;
    std::vector<Deck> decks;
    std::vector<State> states;
    std::vector<Chart> charts;

    bool operator==(const Book&) const = default;
};

enum class Part : std::uint8_t { top, track, type, action, deck, state, chart };
inline constexpr std::size_t kinds_of_parts = 7;

struct Place {
    Part part = Part::top;
    std::size_t index = 0;
    std::string path;  ///< The keys below that part, as in "result[2].target.then".

    bool operator==(const Place&) const = default;
};

struct Problem {
    Place place;
    std::string text;  ///< The place in words, the cause and the cure.
};

}  // namespace adjutant::book
