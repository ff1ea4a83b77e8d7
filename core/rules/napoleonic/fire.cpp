// The Fire Deck, and volleys.
#include <numeric>

#include "core/rules/common/sighting.h"
#include "core/rules/napoleonic/rules.h"

namespace adjutant::napoleonic {
namespace {

std::span<const int> unseen_cards(const Deck& deck, Side side) {
    return std::span(deck.left).subspan(side == Side::first ? 0 : fire_kinds, fire_kinds);
}

int count_unseen(const Deck& deck, Side side) {
    const std::span<const int> cards = unseen_cards(deck, side);
    return std::reduce(cards.begin(), cards.end());
}

Side owner_of(CardId card) {
    return card.value < fire_kinds ? Side::first : Side::second;
}

bool in_column(const Unit& unit) {
    return unit.formation == Formation::column || unit.formation == Formation::square;
}

}  // namespace

int fire_points(const Rules& rules, const Unit& unit, Length range) {
    const int points = unit.figures * rules.types.of(unit).fire.at(range);
    return in_column(unit) ? points * rules.fire.column_percent / 100 : points;
}

int hits_on(const Rules& rules, Ground target_ground) {
    const int in_cover = target_ground.has_any({TerrainKind::town, TerrainKind::works}) ? rules.fire.town_hits_on
                         : target_ground.has(TerrainKind::woods)                        ? rules.fire.woods_hits_on
                                                                                        : rules.casualty_die.hits_on;
    return std::min(in_cover, rules.casualty_die.sides);
}

int throw_casualties(Chance& chance, const Rules& rules, const Why& why, Blocks dice, int hits_on) {
    const int sides = rules.casualty_die.sides;
    const Tally hits{.dice = {dice.share == 0 ? "{0} d{3}, hitting on 1 to {2}"
                                              : "{0} d{3}, and {1}% on d100 for one more, hitting on 1 to {2}",
                              dice.whole, dice.share, hits_on, sides}};
    return chance.tally(why, hits, [&](Chance& each) {
        const int thrown = points_to_dice(each, why.side, *why.unit, dice);
        return each.hits({{"dice", *why.unit}, why.side, why.what, why.unit},
                         {thrown, rules.casualty_die.sides, hits_on});
    });
}

int throw_volley(Chance& chance, const Rules& rules, const Volley& volley) {
    const Why why{{"hits", volley.firer}, volley.side, {"Casualty Dice on {}", volley.target}, volley.firer};
    return throw_casualties(chance, rules, why, {volley.points, rules.fire.block}, volley.hits_on);
}

int cards_in_fire_deck(const Battle& battle, Side side) {
    const Deck& deck = battle.decks[fire_deck];
    const auto drawn =
        std::ranges::count_if(deck.drawn, [&](CardId card) { return card != end_of_fire && owner_of(card) == side; });
    return std::clamp(battle[side][fire_cards] - static_cast<int>(drawn), 0, count_unseen(deck, side));
}

bool has_ended(const Deck& deck, CardId end_card) {
    return std::ranges::count(deck.drawn, end_card) > 0 || deck.left[end_card.index()] == 0;
}

void deal_fire_cards(Step& step, const Rules& rules) {
    Battle& battle = step.battle();
    battle[dealt] = 1;
    together(starting_with(battle.active), [&](Side side) {
        const int rating = battle[side].rating;
        const std::array<int, 3>& cards = rules.fire.cards;
        step.begin("Fire", "Building the Fire Deck");
        step.total({"MC of the senior commander, {}", side}, rating);
        const std::size_t band = step.chance().band({{"cards", side}, side, {"fire cards for {}", The{side}}},
                                                    {{rating / 2, {"{}", Count{cards[0], "card"}}},
                                                     {rating, {"{}", Count{cards[1], "card"}}},
                                                     {100, {"{}", Count{cards[2], "card"}}}});
        battle[side][fire_cards] = cards[band];
    });
    step.tell("The cards are picked unseen, and shuffled with End of Phase");
}

// Nobody sees which of its cards a side put in, so that is not settled until one is turned up. The odds are the
// same, the file has nothing to leak, and whichever card comes from a real deck can be named.
void draw_fire_card(Step& step, const Rules& rules, const DeckSpec& spec) {
    Battle& battle = step.battle();
    Deck& deck = battle.decks[fire_deck];
    const PerSide<int> unseen{std::max(1, count_unseen(deck, Side::first)),
                              std::max(1, count_unseen(deck, Side::second))};
    Pile pile;
    for (const Side side : both_sides) {
        battle[side][volleys] = 0;
        const int in_deck = cards_in_fire_deck(battle, side);
        for (const int count : unseen_cards(deck, side))
            pile.weights.push_back(in_deck * count * unseen[enemy_of(side)]);
    }
    if (has_ended(deck, end_of_fire)) return;
    pile.weights.push_back(deck.left[end_of_fire.index()] * unseen.first * unseen.second);
    if (step.narrator()) {
        for (const CardSpec& card : spec.cards) {
            const std::string_view title = card.title;
            pile.names.push_back(card.side ? Phrase{"{}, {}", *card.side, title} : Phrase{"{}", title});
            pile.keys += card.key;
        }
    }
    const int cards = cards_in_fire_deck(battle, Side::first) + cards_in_fire_deck(battle, Side::second) +
                      deck.left[end_of_fire.index()];
    const std::optional<CardId> drawn =
        draw_among_club_cards(step, {{"card"}, battle.active, "draw a fire card"}, spec, std::move(pile), cards,
                              [&](Unit& unit) { test_morale(step, rules, unit); });
    if (!drawn) return;
    const CardId card = *drawn;
    --deck.left[card.index()];
    deck.drawn.push_back(card);
    if (card == end_of_fire) return;
    const int kind = card.value % fire_kinds;
    battle[owner_of(card)][volleys] = kind == fire_kinds - 1 ? all_units : kind + 1;
    battle.last_actor.reset();
}

Ruling check_can_fire(const Rules& rules, const Unit& unit) {
    if (unit[fired] != 0) return Refusal{{"{} has fired in this phase.", unit.id}};
    if (rules.types.of(unit).fire.close == 0) return Refusal{{"{} has no fire.", unit.id}, true};
    if (unit.formation == Formation::limbered) return Refusal{{"{} is limbered.", unit.id}};
    return std::nullopt;
}

Ruling check_fire(const Battle& battle, const Rules& rules, const Order& order) {
    const Unit& unit = battle[*order.unit];
    if (rules.types.of(unit).fire.close > 0 && battle[unit.side][volleys] == 0)
        return Refusal{{"No card lets {} fire now.", The{unit.side}}};
    if (Ruling ruling = check_can_fire(rules, unit)) return ruling;
    if (!order.target) return std::nullopt;
    const Unit& target = battle[*order.target];
    if (mapped(battle, unit, target) && unit.formation != Formation::square && !in_arc(battle, unit, target)) {
        return Refusal{{"On the map {} is outside the arc of {}.", target.id, unit.id}};
    }
    return must_have_shot(battle, unit, target, rules.types.of(unit).fire.range);
}

void fire_volley(Step& step, const Rules& rules, const Order& order) {
    static constexpr std::array<Footing, 2> covers{
        {{"in a town or works", {TerrainKind::town, TerrainKind::works}, "town"},
         {"in woods", {TerrainKind::woods}, "woods"}}};
    Unit& unit = step.battle()[*order.unit];
    Unit& target = step.battle()[*order.target];
    const Type& type = rules.types.of(unit);
    begin_shot(step, unit, target);
    const Shot shot = observe_shot(step, order, type.fire.bands(), covers);

    const int each = type.fire.at(shot.range);
    int points = fire_points(rules, unit, shot.range);
    step.work({"{} × {}", Count{unit.figures, "figure"}, each}, unit.figures * each);
    step.modify({"In {}", key_of(formation_keys, unit.formation)}, points - unit.figures * each);
    points = step.worked_out({{"points", unit.id}, unit.side, "Fire points"}, points, 99'999);
    step.total("Fire points", points);

    const Volley volley{unit.side, unit.id, target.id, points, hits_on(rules, shot.ground)};
    step.work(shot.ground == Ground{}               ? "In the open: a die hits on"
              : shot.ground.has(TerrainKind::woods) ? "In woods: a die hits on"
                                                    : "In a town or works: a die hits on",
              volley.hits_on);
    step.forecast(Forecast::Of::hits, unit.side,
                  [&rules, volley](Chance& chance) { return throw_volley(chance, rules, volley); });
    take_markers(step, target, throw_volley(step.chance(), rules, volley));
    unit[fired] = 1;
    if (int& left = step.battle()[unit.side][volleys]; left != all_units) spend(left);
}

}  // namespace adjutant::napoleonic
