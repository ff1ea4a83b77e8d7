#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/engine/declaration.h"

// A club's rule book as its file or its form gives it. Every formula is still text, and may be wrong.
namespace adjutant::book {

/// What a rule book may hold. Real rules lie far below these.
namespace most {
inline constexpr std::size_t bytes = 200'000;
inline constexpr std::size_t name_bytes = 60;
inline constexpr std::size_t formula_bytes = 500;
inline constexpr int phases = 20;
inline constexpr int tracks = 16;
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
    std::string of;  ///< A track's key, or one of `amount_keys`.
    std::string formula;

    bool operator==(const Amount&) const = default;
};

enum class Does : std::uint8_t { from_zone, track, stands, to_zone, fall_back };  ///< In the order of doing.
inline constexpr std::array<std::string_view, 5> amount_keys{"from_zone", "", "stands", "to_zone", "fall_back"};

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

inline constexpr std::array<std::string_view, 5> symbol_keys{"foot", "light_foot", "horse", "gun", "tank"};

struct Type {
    std::string key;
    Symbol symbol = Symbol::foot;
    int stands = 1;
    Length move;
    std::vector<Stat> stats;

    bool operator==(const Type&) const = default;
};

enum class Role : std::uint8_t { none, fire, melee, morale, rally };
inline constexpr std::array<std::string_view, 5> role_keys{"none", "fire", "melee", "morale", "rally"};

enum class TakenBy : std::uint8_t { active, other, both, call };
inline constexpr std::array<std::string_view, 4> taken_by_keys{"active", "other", "both", "call"};

enum class ThrowKind : std::uint8_t { pool, sum, opposed };
inline constexpr std::array<std::string_view, 3> throw_keys{"pool", "sum", "opposed"};

/// The numbers of a throw, as text or as formulas. Each kind has only some of them.
template <class Number>
struct Numbers {
    Number dice;
    Number sides;
    Number hit_on;
    Number save_on;
    Number times;
    Number add;

    bool operator==(const Numbers&) const = default;
};

/// Calls `visit(key, required, number...)` for each number that this kind of throw has, in each of `all`.
template <class Visit, class... All>
void each_number(ThrowKind kind, Visit visit, All&... all) {
    visit("dice", true, all.dice...);
    visit("sides", true, all.sides...);
    if (kind == ThrowKind::pool) {
        visit("hit_on", true, all.hit_on...);
        visit("save_on", false, all.save_on...);
        return;
    }
    if (kind == ThrowKind::opposed) visit("times", false, all.times...);
    visit("add", false, all.add...);
}

struct Fact {
    std::string key;
    std::string question;

    bool operator==(const Fact&) const = default;
};

struct Row {
    std::string from;
    std::string to;
    std::string say;
    Effects unit;
    Effects target;

    bool operator==(const Row&) const = default;
};

struct Action {
    std::string name;
    std::string phase;
    Role role = Role::none;
    TakenBy by = TakenBy::active;
    bool must = false;
    std::string text;
    std::string reach;
    std::string when;
    std::vector<Fact> ask;
    ThrowKind kind = ThrowKind::sum;
    Numbers<std::string> numbers;
    std::vector<Row> result;

    bool operator==(const Action&) const = default;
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
    int last_bound = 8;
    int break_percent = 50;
    std::string zone;
    std::vector<Track> tracks;
    std::vector<Type> types;
    std::vector<Action> actions;
    std::vector<Deck> decks;

    bool operator==(const Book&) const = default;
};

enum class Part : std::uint8_t { top, track, type, action, deck };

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
