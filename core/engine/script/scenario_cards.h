#pragma once

#include <functional>

#include "core/engine/declaration.h"
#include "core/engine/step.h"

// The cards that a scenario adds to the decks of its rules.
namespace adjutant {

/// A card names its deck by its key or its name, in any letter case.
bool belongs_to(const ClubCard& card, const DeckSpec& deck);

/// The deck's own cards, and then the club's, each with a key that no other has.
DeckSpec with_club_cards(const Battle& battle, DeckSpec deck);

void return_club_cards(Battle& battle, const DeckSpec& deck);

/// Makes a unit take its rules' morale test.
using MoraleTest = std::function<void(Unit&)>;

/// Draws from `pile`, which stands for `cards` real cards of the deck, and from the club's. Each of the club's is
/// played as it comes, until one of the deck's own is drawn. One with a text ends the draw with no card, since
/// the table must carry that out first.
std::optional<CardId> draw_among_club_cards(Step& step, Why why, const DeckSpec& deck, Pile pile, int cards,
                                            const MoraleTest& test);

}  // namespace adjutant
