#include "core/rules/common/throwing.h"

#include <algorithm>

#include <numeric>
#include "core/model/limits.h"

namespace adjutant {

std::size_t by_thirds(Chance& chance, const Why& why, const Common& common, const std::array<Phrase, 3>& results) {
    return chance.band(why, {{common.best_up_to, results[0]}, {common.middle_up_to, results[1]}, {100, results[2]}});
}

int by_thirds(Chance& chance, const Why& why, const Common& common, const std::array<int, 3>& values,
              const char* pattern) {
    return values[by_thirds(chance, why, common,
                            {Phrase{pattern, values[0]}, {pattern, values[1]}, {pattern, values[2]}})];
}

void show_grade(Step& step, const Common& common, const Unit& unit) {
    step.modify({"Graded {}", key_of(grade_keys, unit.grade)}, common.for_grade(unit));
}

bool ratings_undiced(const Battle& battle) {
    return battle.sides.first.rating == 0 || battle.sides.second.rating == 0 ||
           std::ranges::count(battle.divisions, 0, &Division::rating) > 0;
}

void dice_for_ratings(Step& step, const Common& common, const std::array<int, 3>& ratings, const char* pattern) {
    Battle& battle = step.battle();
    step.begin("Forces", "The commanders");
    for (const Side side : both_sides) {
        Army& army = battle[side];
        if (army.rating == 0)
            army.rating = by_thirds(step.chance(), {{"rating", side}, side, {"the senior commander of {}", The{side}}},
                                    common, ratings, pattern);
        for (Division& division : battle.divisions) {
            if (division.side != side || division.rating != 0) continue;
            const bool leads_it_himself =
                division.name.empty() || (!army.commander.empty() && division.commander == army.commander);
            division.rating = leads_it_himself
                                  ? army.rating
                                  : by_thirds(step.chance(), {{"rating", division.id}, side, {"{}", division.id}},
                                              common, ratings, pattern);
        }
    }
}

void reshuffle(Battle& battle, DeckId id, const DeckSpec& spec) {
    Deck& deck = battle.decks[id];
    return_club_cards(battle, spec);
    deck.drawn.clear();
    for (CardId card; spec.cards.has(card); ++card.value) deck.left[card.index()] = spec.cards[card].count;
}

std::optional<CardId> draw_card(Step& step, const Why& why, DeckId id, const DeckSpec& spec, const MoraleTest& test) {
    Deck& deck = step.battle().decks[id];
    Pile pile{deck.left};
    if (step.narrator()) {
        for (const CardSpec& card : spec.cards) {
            pile.names.emplace_back("{}", std::string_view(card.title));
            pile.keys += card.key;
        }
    }
    const std::optional<CardId> card =
        draw_among_club_cards(step, why, spec, std::move(pile), std::reduce(deck.left.begin(), deck.left.end()), test);
    if (!card) return card;
    --deck.left[card->index()];
    deck.drawn.push_back(*card);
    return card;
}

Blocks::Blocks(int points, int block)
    : whole(std::min(points / block, limits::dice)), share(whole == limits::dice ? 0 : points % block * 100 / block) {}

int points_to_dice(Chance& chance, Side side, UnitId unit, Blocks blocks, const char* noun) {
    const auto [whole, share] = blocks;
    if (share == 0) return whole;
    const std::string_view name = noun;
    const int next = whole + 1;
    const bool vowel = next == 8 || next == 11 || next == 18 || next / 10 == 8 || next / 100 == 8;
    const Why why{{"odd", unit},
                  side,
                  whole == 0 ? Phrase{"{}% for a {}", share, name}
                             : Phrase{vowel ? "{}% for an {} {}" : "{}% for a {} {}", share, Ordinal{next}, name},
                  unit};
    return whole + (chance.test(why, {share, "gained", "not gained"}) ? 1 : 0);
}

Winner contest(Chance& chance, Side attacker, Contestant attack, Contestant defence, const char* rest) {
    if (attack.stands == 0 || defence.stands == 0) {
        return attack.stands > 0 ? Winner::attacker : defence.stands > 0 ? Winner::defender : Winner::nobody;
    }
    const Outcome outcome =
        chance.resolve({{"winner"}, attacker, "the contest"},
                       Contest{attack.factor, defence.factor, {attack.stands, defence.stands}, rest});
    return outcome.first == 1 ? Winner::attacker : Winner::defender;
}

int rough_chance(int attack, int defence) {
    // What the contest comes to with a die of very many sides.
    const long long own = std::max(1, attack);
    const long long theirs = std::max(1, defence);
    return static_cast<int>(own >= theirs ? 100 - 50 * theirs / own : 50 * own / theirs);
}

}  // namespace adjutant
