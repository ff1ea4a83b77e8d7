#pragma once

#include "core/engine/declaration.h"
#include "core/engine/script/scenario_cards.h"
#include "core/engine/step.h"
#include "core/rules/common/numbers.h"

// Throws and draws that several rule sets make alike.
namespace adjutant {

/// 0 for the best of three results, 1 for the middle and 2 for the worst.
std::size_t by_thirds(Chance& chance, const Why& why, const Common& common, const std::array<Phrase, 3>& results);

/// One of three numbers, best first. `pattern` words each.
int by_thirds(Chance& chance, const Why& why, const Common& common, const std::array<int, 3>& values,
              const char* pattern);

/// Adds a line to the working, if the unit's grade makes a difference.
void show_grade(Step& step, const Common& common, const Unit& unit);

bool ratings_undiced(const Battle& battle);

/// Dices for each commander who has no rating yet. `pattern` words a rating.
void dice_for_ratings(Step& step, const Common& common, const std::array<int, 3>& ratings, const char* pattern);

/// Puts every card back.
void reshuffle(Battle& battle, DeckId id, const DeckSpec& spec);

/// Draws one of the cards that are left. There must be one. See draw_among_club_cards().
std::optional<CardId> draw_card(Step& step, const Why& why, DeckId id, const DeckSpec& spec, const MoraleTest& test);

/// Points in blocks: one for each full block, and the remainder's share of a block as the chance of one more.
struct Blocks {
    Blocks(int points, int block);

    int whole;
    int share;  ///< In percent.
};

/// Throws for the odd one, if there is a remainder.
int points_to_dice(Chance& chance, Side side, UnitId unit, Blocks blocks, const char* noun = "die");

/// A side in a contest.
struct Contestant {
    int stands = 0;
    int factor = 0;
};

/// A side with no stands left loses without a throw. `rest` names what a factor counts besides stands.
Winner contest(Chance& chance, Side attacker, Contestant attack, Contestant defence, const char* rest);

/// The attacker's chance in percent of winning a contest. The factors may be in any scale.
int rough_chance(int attack, int defence);

}  // namespace adjutant
