#include <fmt/core.h>

#include "core/model/limits.h"
#include "core/rules/common/common.h"
#include "core/text/errors.h"

namespace adjutant {

void require_playable(bool playable, std::string_view complaint) {
    if (!playable) throw InputError(fmt::format("These house rules would break play: {}", complaint));
}

Common::Common(const RuleBook& book)
    : fall_back(book.length(fall_back_key)),
      best_up_to(book.number("thirds.best")),
      middle_up_to(book.number("thirds.middle")),
      last_bound(book.number(last_bound_key)) {
    require_playable(std::min(book.length("base.width"), book.length("base.depth")) > Length{},
                     "a stand has no size. Raise base.width and base.depth.");
    require_playable(best_up_to <= middle_up_to, "thirds.best is above thirds.middle. Lower it.");
}

std::size_t by_thirds(Chance& chance, const Why& why, const Common& common, const std::array<Phrase, 3>& results) {
    return chance.band(why, {{common.best_up_to, results[0]}, {common.middle_up_to, results[1]}, {100, results[2]}});
}

int by_thirds(Chance& chance, const Why& why, const Common& common, const std::array<int, 3>& values,
              const char* pattern) {
    return values[by_thirds(chance, why, common,
                            {Phrase{pattern, values[0]}, {pattern, values[1]}, {pattern, values[2]}})];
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
            army.rating =
                by_thirds(step.chance(), {side, {"the senior commander of {}", side}}, common, ratings, pattern);
        for (Division& division : battle.divisions) {
            if (division.side != side || division.rating != 0) continue;
            const bool leads_it_himself =
                division.name.empty() || (!army.commander.empty() && division.commander == army.commander);
            division.rating = leads_it_himself
                                  ? army.rating
                                  : by_thirds(step.chance(), {side, {"{}", division.id}}, common, ratings, pattern);
        }
    }
}

void reshuffle(Deck& deck, const DeckSpec& spec) {
    deck.drawn.clear();
    for (CardId card; spec.cards.has(card); ++card.value) deck.left[card.index()] = spec.cards[card].count;
}

CardId draw_card(Step& step, const Why& why, DeckId id, const DeckSpec& spec) {
    Deck& deck = step.battle().decks[id];
    Pile pile{deck.left};
    if (step.narrator()) {
        for (const CardSpec& card : spec.cards) pile.names.emplace_back("{}", std::string_view(card.title));
    }
    const CardId card = step.chance().draw(why, std::move(pile));
    --deck.left[card.index()];
    deck.drawn.push_back(card);
    return card;
}

int points_to_dice(Chance& chance, Side side, std::optional<UnitId> unit, int points, int block, const char* noun) {
    const int whole = points / block;
    if (whole >= limits::dice) return limits::dice;
    const int share = points % block * 100 / block;
    if (share == 0) return whole;
    const std::string_view name = noun;
    const int next = whole + 1;
    const bool vowel = next == 8 || next == 11 || next == 18 || next / 10 == 8 || next / 100 == 8;
    const Why why{side,
                  whole == 0 ? Phrase{"{}% for a {}", share, name}
                             : Phrase{vowel ? "{}% for an {} {}" : "{}% for a {} {}", share, Ordinal{next}, name},
                  unit};
    return whole + (chance.test(why, {share, "gained", "not gained"}) ? 1 : 0);
}

Winner contest(Chance& chance, Side attacker, Contestant attack, Contestant defence, const char* detail) {
    if (attack.stands == 0 || defence.stands == 0) {
        return attack.stands > 0 ? Winner::attacker : defence.stands > 0 ? Winner::defender : Winner::nobody;
    }
    const Outcome outcome =
        chance.resolve({attacker, "the contest", {}, detail}, Contest{attack.factor, defence.factor});
    return outcome.first == 1 ? Winner::attacker : Winner::defender;
}

Experiment test_experiment(int level) {
    return {.trial = [level](Chance& chance) { return chance.test({}, {level}) ? 1 : 0; }, .level = level};
}

Experiment shot_experiment(int chance_to_hit) {
    return {test_experiment(chance_to_hit).trial};
}

void require_fire(const Unit& unit, bool can_fire) {
    if (!can_fire) throw InputError(fmt::format("Unit {} cannot fire as it stands. Name another.", unit.number.value));
}

int rough_chance(int attack, int defence) {
    // What the contest comes to with a die of very many sides.
    const long long own = std::max(1, attack);
    const long long theirs = std::max(1, defence);
    return static_cast<int>(own >= theirs ? 100 - 50 * theirs / own : 50 * own / theirs);
}

}  // namespace adjutant
