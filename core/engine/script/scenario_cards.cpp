#include "core/engine/script/scenario_cards.h"

#include <algorithm>
#include <numeric>

#include "core/model/limits.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

bool falls_on(const ClubCard& card, const Unit& unit) {
    return card.falls_on_units() && unit.in_view() && card.side.value_or(unit.side) == unit.side &&
           (card.type.empty() || card.type == unit.type) &&
           (card.numbers.empty() || std::ranges::count(card.numbers, unit.number) > 0);
}

void suffer_card(Step& step, const ClubCard& card, Unit& unit) {
    if (const int markers = std::min(card.markers, limits::markers - unit.markers); markers > 0) {
        unit.markers += markers;
        step.tell({"{} takes {}", unit.id, Count{markers, "marker"}});
    }
    const int had = unit.stands.total();
    const int losses = std::min(card.stands_lost, had);
    if (losses == 0) return;
    for (int owed = losses; const StandKind kind : stand_kinds) {
        const int taken = std::min(owed, unit.stands[kind]);
        unit.stands[kind] -= taken;
        unit.lost[kind] += taken;
        owed -= taken;
    }
    step.tell({losses == had ? "{} loses {}, and has none left on the table" : "{} loses {}", unit.id,
               Count{losses, "stand"}});
    step.record("stand_lost", unit, -losses, "card", false);
    if (losses < had) unit.figures -= unit.figures * losses / had;
    if (losses == had) unit.presence = unit.in_zone.total() > 0 ? Presence::emptied : Presence::gone;
}

void play_club_card(Step& step, ClubCard& card, const MoraleTest& test) {
    Battle& battle = step.battle();
    ++card.drawn;
    step.tell({card.text.empty() ? "{}" : "{}: {}", std::string_view(card.title), std::string_view(card.text)});
    if (!card.text.empty()) step.leave_to_table(card.title, card.text);
    std::vector<UnitId> units = units_where(battle, [&](const Unit& unit) { return falls_on(card, unit); });
    for (const UnitId id : units) suffer_card(step, card, battle[id]);
    std::erase_if(units, [&](UnitId id) {
        const bool hurt = battle[id].markers > 0 || battle[id].stands.total() < battle[id].full_strength();
        return !battle[id].on_table() || card.tests == Testers::nobody || (card.tests == Testers::hurt && !hurt);
    });
    if (!units.empty()) step.tell({"To test: {}", std::span<const UnitId>(units)});
    for (const UnitId id : units) {
        if (test && battle[id].on_table()) test(battle[id]);
    }
}

}  // namespace

bool belongs_to(const ClubCard& card, const DeckSpec& deck) {
    return card.deck == deck.key || lowered(card.deck) == lowered(deck.key) || lowered(card.deck) == lowered(deck.name);
}

DeckSpec with_club_cards(const Battle& battle, DeckSpec deck) {
    // None of these means anything else while a card is asked for.
    std::string keys = "ABEGHJMRSW";
    std::erase_if(keys, [&](char key) { return std::ranges::count(deck.cards, key, &CardSpec::key) > 0; });
    for (std::size_t next = 0; const ClubCard& card : battle.cards) {
        if (!belongs_to(card, deck)) continue;
        deck.cards.push_back({card.title, "", card.text, card.count, {}, next < keys.size() ? keys[next] : '\0'});
        ++next;
    }
    return deck;
}

void return_club_cards(Battle& battle, const DeckSpec& deck) {
    for (ClubCard& card : battle.cards) {
        if (card.drawn > 0 && belongs_to(card, deck)) card.drawn = 0;
    }
}

std::optional<CardId> draw_among_club_cards(Step& step, Why why, const DeckSpec& deck, Pile pile, int cards,
                                            const MoraleTest& test) {
    std::vector<ClubCard*> own;
    for (ClubCard& card : step.battle().cards) {
        if (belongs_to(card, deck)) own.push_back(&card);
    }
    if (own.empty()) return step.chance().draw(why, std::move(pile));

    const std::size_t usual = pile.weights.size();
    const int weight = std::max(1, std::reduce(pile.weights.begin(), pile.weights.end()) / std::max(1, cards));
    const DeckSpec whole = step.narrator() ? with_club_cards(step.battle(), deck) : DeckSpec();
    for (std::size_t i = usual; i < whole.cards.size(); ++i) {
        pile.names.emplace_back("{}", std::string_view(whole.cards[CardId(i)].title));
        pile.keys += whole.cards[CardId(i)].key;
    }
    for (;;) {
        pile.weights.resize(usual);
        for (const ClubCard* card : own) pile.weights.push_back((card->count - card->drawn) * weight);
        const CardId card = step.chance().draw(why, pile);
        if (card.value == not_given) return std::nullopt;
        if (card.index() < usual) return card;
        ClubCard& club_card = *own[card.index() - usual];
        play_club_card(step, club_card, test);
        // A card that is dealt face down does nothing until later, so the deal need not wait.
        why.if_given = !club_card.text.empty() && !deck.secret;
    }
}

}  // namespace adjutant
