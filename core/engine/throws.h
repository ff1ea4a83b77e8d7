#pragma once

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

/// Its outcome is the number of dice that show `hits_on` or lower.
struct Pool {
    int dice = 0;
    int sides = 10;
    int hits_on = 0;

    bool operator==(const Pool&) const = default;
};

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

using Throw = std::variant<Test, Pool, Contest, Bands, Pile, HitDice, Pairing>;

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
    int sides = 0;
};

/// The dice to throw. Where both sides throw, the first side's come first.
Handful dice_for(const Throw& what);

/// What these faces mean, or nothing if they must be thrown again.
std::optional<Outcome> read_dice(const Throw& what, std::span<const int> faces);

/// The outcome, if there is no need to throw.
std::optional<Outcome> foregone(const Throw& what);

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
