#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "core/engine/phrase.h"

// Every kind of throw that the rules make: how its dice are read, and the chance of each outcome.
namespace adjutant {

/// One d100, passed on the level or lower. Its outcome is 1 for a pass.
struct Test {
    int level = 0;
    const char* passed = "passes";
    const char* failed = "fails";
    bool wanted = true;   ///< Whether the thrower hopes to pass.
    bool counts = false;  ///< A pass is a hit, and is called as one.
};

enum class Reroll : std::uint8_t { none, ones, misses };

/// Its outcome is the number of dice that show `hits_on` or lower, or if `high` that show it or more. Its faces are
/// those that lie after any re-roll.
struct Pool {
    enum class Counts : std::uint8_t { hits, wounds, saves };
    /// Faces whose number is the second of its outcome. Both are `tops * per_top + ones`.
    enum class Notes : std::uint8_t { nothing, tops, ones, both };
    static constexpr int per_top = 1'000;

    int dice = 0;
    int sides = 10;
    int hits_on = 0;
    bool high = false;
    Counts counts = Counts::hits;
    Reroll reroll = Reroll::none;
    Notes notes = Notes::nothing;
    int extra_on = 0;  ///< If it is set, a die that shows so much or more is one more hit.

    int faces_that_hit() const { return std::clamp(high ? sides - hits_on + 1 : hits_on, 0, sides); }
    bool hits(int face) const { return high ? face >= hits_on : face <= hits_on; }
    bool throws_again(int face) const {
        return reroll == Reroll::ones ? face == 1 : reroll == Reroll::misses && !hits(face);
    }
    /// Whether a die is only a hit or a miss.
    bool is_plain() const { return extra_on == 0 && notes == Notes::nothing; }
    const char* noun() const { return counts == Counts::hits ? "hit" : counts == Counts::wounds ? "wound" : "save"; }
    bool operator==(const Pool&) const = default;
};

/// What one modifier does to a number.
struct Adjustment {
    enum class How : std::uint8_t { add, times, halve_up, halve_down };

    How how = How::add;
    double by = 0;  ///< For halving, how often.

    bool operator==(const Adjustment&) const = default;
};

/// By each in turn. Only halving rounds.
double adjusted(double value, std::span<const Adjustment> adjustments);

/// Rounded down, where a sum that should be whole may have come out a hair short.
int rounded_down(double value);

/// A d10 each, multiplied by its factor, with a tie thrown again. Its outcome is 1 if the first side wins.
struct Contest {
    int first = 1;
    int second = 1;
    PerSide<int> stands;    ///< Each factor is these, and then the rest.
    const char* rest = "";  ///< What the rest counts: "Markers on the enemy".
};

struct Band {
    int up_to = 100;
    Phrase label;
};

/// One d100. Its outcome is the position of the first band that it does not exceed.
struct Bands {
    std::vector<Band> bands;
};

/// One card, or one stand, at random. Its outcome is a position in `weights`.
struct Pile {
    std::vector<int> weights;
    std::vector<Phrase> names;
    std::string keys;  ///< The fixed key of each, where they are cards.
};

/// D10s thrown one against one. The higher scores, and a spare die scores unless a blocking die beats it. Its
/// outcome is each side's hits.
struct HitDice {
    int first = 0;
    int second = 0;
};

/// A d10 for each stand, with its modifier. The larger side deals its dice round the pairs and counts its best in
/// each. Its outcome is the pairs that each side won, and a draw is thrown again.
struct Pairing {
    std::vector<int> first;
    std::vector<int> second;
};

/// Dice that are added up, less the enemy's if he throws too, and read on a table. Its outcome is what each side's
/// faces come to. Where people only call the line of the table, it is called() that.
struct Sum {
    struct Hand {
        int dice = 0;
        int sides = 6;
        int times = 1;
        int add = 0;
        std::vector<Adjustment> then;

        int total(int faces) const {
            return then.empty() ? faces * times + add : rounded_down(adjusted(faces * times + add, then));
        }
    };
    struct Line {
        int up_to = 0;  ///< The last line has no end.
        std::string_view label;
        const char* word = "";  ///< "pass" or "fail", if it is either.
        bool callable = true;   ///< Nothing depends on which of its scores was thrown.
    };

    Hand own;
    std::optional<Hand> enemy;
    std::vector<Line> lines;
    /// The line for each side's total, where the score alone does not say.
    std::function<std::size_t(int own, int theirs)> line_for;
};

using Throw = std::variant<Test, Pool, Contest, Bands, Pile, HitDice, Pairing, Sum>;

struct Outcome {
    int first = 0;
    int second = 0;  ///< Only where both sides score.

    bool operator==(const Outcome&) const = default;
};

struct Branch {
    Outcome outcome;
    double chance = 0;
};

struct Handful {
    int dice = 0;
    int sides = 0;      ///< Of the largest.
    int first = 0;      ///< Where the two sides' dice differ, so many are the first side's,
    PerSide<int> each;  ///< and these are their sizes.

    int sides_of(std::size_t die) const {
        return each.first == 0 ? sides : static_cast<int>(die) < first ? each.first : each.second;
    }
    /// Whether these dice could show them.
    bool shows(std::span<const int> faces) const;
};

constexpr Outcome called(int line) {
    return {-1 - line};
}

/// What each side's dice come to with their modifiers. For a line that was called, its likeliest totals.
Outcome totals_of(const Sum& sum, Outcome outcome);
int score_of(const Sum& sum, Outcome outcome);
/// What one face of a pool counts for.
Outcome read_die(const Pool& pool, int face);
/// The position of the line that it falls on.
std::size_t line_of(const Sum& sum, Outcome outcome);
/// The chance of each line.
std::vector<double> line_chances(const Sum& sum);

/// The dice to throw. Where both sides throw, the first side's come first.
Handful dice_for(const Throw& what);

/// What these faces mean, or nothing if they must be thrown again.
std::optional<Outcome> read_dice(const Throw& what, std::span<const int> faces);

/// The outcome, if there is no need to throw.
std::optional<Outcome> foregone(const Throw& what);

/// Throws with `roll(sides)` until the dice can be read. They are left in `faces`.
template <class Roll>
Outcome throw_dice(const Throw& what, std::vector<int>& faces, Roll roll) {
    const Handful handful = dice_for(what);
    faces.resize(static_cast<std::size_t>(handful.dice));
    for (;;) {
        for (std::size_t die = 0; die < faces.size(); ++die) faces[die] = roll(handful.sides_of(die));
        if (const auto* pool = std::get_if<Pool>(&what); pool != nullptr && pool->reroll != Reroll::none) {
            for (int& face : faces) face = pool->throws_again(face) ? roll(pool->sides) : face;
        }
        if (const auto outcome = read_dice(what, faces)) return *outcome;
    }
}

/// Whether the dice could give this outcome.
bool possible(const Throw& what, Outcome outcome);

/// Replaces `branches` with every outcome that has a chance.
void list_branches(const Throw& what, std::vector<Branch>& branches);

/// The chance that the first side wins.
double contest_chance(Contest contest);

template <class... Handlers>
struct Overloaded : Handlers... {
    using Handlers::operator()...;
};

template <class... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

}  // namespace adjutant
