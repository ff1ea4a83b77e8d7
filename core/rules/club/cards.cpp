// Draws and plays the cards of a rule book's decks.
#include <algorithm>
#include <bit>
#include <numeric>

#include "core/rules/club/scene.h"
#include "core/rules/common/throwing.h"

namespace adjutant::club {
namespace {

bool has_stop(const book::Deck& deck) {
    return std::ranges::any_of(deck.cards, &book::Card::stop);
}

bool is_spent(const Deck& deck) {
    return std::reduce(deck.left.begin(), deck.left.end()) == 0;
}

}  // namespace

void open_decks(Battle& battle, const Rules& rules, const Declaration& declared) {
    battle[drawing] = 0;
    for (std::size_t deck = 0; deck < rules.decks.size(); ++deck) {
        if (!Rules::in_phase(battle, rules.decks[deck].phase)) continue;
        battle[drawing] |= 1 << deck;
        if (has_stop(rules.book.decks[deck])) reshuffle(battle, DeckId(deck), declared.decks[DeckId(deck)]);
    }
}

void draw_next_card(Step& step, const Rules& rules, const Declaration& declared) {
    Battle& battle = step.battle();
    // If the game master insists on a card when none is due, it comes from this phase's deck or else the first.
    auto index = static_cast<std::size_t>(std::countr_zero(static_cast<unsigned>(battle[drawing])));
    if (index >= rules.decks.size()) {
        battle[drawing] = 0;
        const auto here = std::ranges::find(rules.decks, battle.phase.index() - 1, &book::BoundDeck::phase);
        index = static_cast<std::size_t>(here - rules.decks.begin()) % rules.decks.size();
    }
    const DeckId id(index);
    const book::Deck& deck = rules.book.decks[index];
    if (is_spent(battle.decks[id])) reshuffle(battle, id, declared.decks[id]);
    const std::string_view name = deck.name;
    step.begin("Cards", {"{}", name});
    const auto drawn = draw_card(step, {{"card"}, battle.active, {"a card from the {} deck", name}}, id,
                                 declared.decks[id], [&](Unit& unit) { test_morale(step, rules, unit); });
    if (!drawn) return;
    const book::Card& card = deck.cards[drawn->index()];
    if (!card.text.empty()) step.tell({"{}", std::string_view(card.text)});
    if (!card.text.empty() && card.action.empty()) step.leave_to_table(card.title, card.text);
    if (card.stop || !has_stop(deck) || is_spent(battle.decks[id])) battle[drawing] &= ~(1 << index);

    const book::BoundCard& bound = rules.decks[index].cards[drawn->index()];
    for (Unit& unit : battle.units) {
        if (!bound.action || !unit.on_table()) continue;
        const Ruling ruling = check_means(battle, rules, *bound.action, unit, nullptr);
        if ((!ruling || ruling->firm) && Scene{battle, rules, unit}.holds(bound.who))
            unit[called] = static_cast<int>(*bound.action) + 1;
    }
}

}  // namespace adjutant::club
