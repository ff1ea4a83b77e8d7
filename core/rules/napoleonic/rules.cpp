#include "core/rules/napoleonic/rules.h"

#include <fmt/format.h>

#include "core/text/wording.h"

namespace adjutant::napoleonic {
namespace {

Type read_type(const Section& type) {
    constexpr std::array<std::string_view, 4> arms{"line", "light", "cavalry", "artillery"};
    return {"", type.word<Arm>("arm", arms), type.length("move"), type.number("melee"), read_firepower(type)};
}

TypeSpec type_spec(const RuleValues& values, const Type& type) {
    const Section section(values, "types." + type.key);
    constexpr std::array symbols{Symbol::foot, Symbol::light_foot, Symbol::horse, Symbol::gun};
    TypeSpec spec{
        type.key, symbols[static_cast<std::size_t>(type.arm)], {{section.number("stands")}}, section.number("figures")};
    spec.formations = formations_for(spec.symbol);
    if (type.is_infantry()) spec.formations.push_back(Formation::square);
    for (const SituationSpec& situation : situations) {
        const std::string key = fmt::format("reserves.{}", situation.key);
        if (section.has(key) && section.number(key) > 0)
            spec.reserves.push_back({std::string(situation.key), section.number(key)});
    }
    return spec;
}

/// The cards are numbered from 1, and End of Phase, which is the last, is 0.
DeckSpec with_keys(DeckSpec deck) {
    for (char key = '1'; CardSpec & card : deck.cards) card.key = key++;
    deck.cards.back().key = '0';
    return deck;
}

DeckSpec fire_deck_spec(const RuleValues& values, const Rules& rules) {
    const Section counts(values, "fire_deck");
    DeckSpec deck{"fire", "Fire Deck"};
    int owned = 0;
    for (const Side side : both_sides) {
        deck.cards.push_back({"1 unit fires", "1", "unit fires", counts.number("one"), side});
        deck.cards.push_back({"2 units fire", "2", "units fire", counts.number("two"), side});
        deck.cards.push_back({"3 units fire", "3", "units fire", counts.number("three"), side});
        deck.cards.push_back({"all units fire", "All", "units fire", counts.number("all"), side});
    }
    for (const CardSpec& card : deck.cards) owned += card.side == Side::first ? card.count : 0;
    require_playable(owned >= std::ranges::max(rules.fire.cards),
                     "a side can be given more fire cards than it owns. Add to fire_deck, or lower fire_cards.");
    deck.cards.push_back({"End of Phase", "End", "of Phase", counts.number("end")});
    return with_keys(std::move(deck));
}

DeckSpec status_deck_spec(const RuleValues& values) {
    const Section counts(values, "status_deck");
    return with_keys(
        {"status",
         "Status Deck",
         {{"The attack falters", "", "every marked unit of the active side tests", counts.number("attack_falters")},
          {"The line wavers", "", "every marked unit of the other side tests", counts.number("line_wavers")},
          {"Butcher's bill", "", "every unit with 2 or more markers tests", counts.number("butchers_bill")},
          {"Point the finger", "", "each side names one enemy unit", counts.number("point_the_finger")},
          {"Point twice", "", "each side names two marked enemy units", counts.number("point_twice")},
          {"Worst hit", "", "each side's most-marked unit tests", counts.number("worst_hit")},
          {"Three at most", "", "each side tests three of its own marked units", counts.number("three_at_most")},
          {"Thin staff", "", "each side names a unit in the enemy brigade with the fewest officers",
           counts.number("thin_staff")},
          {"Lull", "", "nothing happens", counts.number("lull")},
          {"End of Phase", "End", "of Phase", counts.number("end")}}});
}

}  // namespace

Situation situation_of(const ReserveLine& line) {
    return static_cast<Situation>(std::ranges::find(situations, line.situation, &SituationSpec::key) -
                                  situations.begin());
}

Rules::Rules(const RuleValues& values)
    : common(values),
      types(read_types<Type>(values, read_type)),
      staff{values.number("staff.officers"), values.number("staff.most"), values.number("staff.reserve_officers"),
            values.flag("staff.spent_brigade_leaves")},
      ratings(three_results(values, "rating")),
      move{values.number("move.actions"), values.length("move.stop_short")},
      fire{values.number("fire.block"), values.number("fire.column_percent"), values.number("fire.woods_hits_on"),
           values.number("fire.town_hits_on"), three_results(values, "fire_cards")},
      casualty_die{values.number("casualty_die.sides"), values.number("casualty_die.hits_on")},
      melee{values.number("melee.block"), values.number("melee.support_ladder"),
            values.number("melee.least_multiplier"), values.length("melee.support_march")},
      reserves{values.flag("reserves.diced"), values.number("reserves.swing")},
      morale{values.number("morale.base"), values.number("morale.officer_bonus"),
             values.number("morale.marker_penalty")},
      end{values.number("end.broken_percent"), values.number("end.objective_points"),
          values.number("end.officer_points")} {
    require_playable(casualty_die.hits_on <= casualty_die.sides,
                     "casualty_die.hits_on is more than casualty_die.sides. Lower it.");
}

Declaration declare_rules(const RuleValues& values, const Rules& rules) {
    Declaration declaration{
        .key = "napoleonic",
        .name = "Napoleonic",
        .credit = "After Wally Simon, PW Review, July/August 1993",
        .rating_word = "MC",
        .uses_markers = true,
        .phases = {{"set-up", "Set-up",
                    "Lay out the table and hand round the data sheets. Drag any counter to where its figures stand.",
                    "Forces"},
                   {"markers", "Markers",
                    "The active side removes its own markers, and each of its divisions calls for a reserve officer.",
                    "Reserve officers"},
                   {"move", "Move", "The active side moves. Each unit stops short of the enemy.", "Movement"},
                   {"fire", "Fire", "Both sides fire as the cards of the Fire Deck allow, each unit once.", "Fire"},
                   {"close", "Close", "Active units that are near an enemy may close with it.", "Melee"},
                   {"melee", "Melee",
                    "Supports, reserves, Casualty Dice and the contest. The loser falls back and loses an officer.",
                    "Melee"},
                   {"status", "Status",
                    "Draw from the Status Deck until End of Phase. A unit that fails its test falls back and costs an "
                    "officer.",
                    "Status Deck"}},
        .actions = {{.key = "dice_ratings",
                     .label = "Dice for the commanders",
                     .line = {"rating", "35 70"},
                     .compelled = true},
                    {.key = "dice_reserves",
                     .label = "Dice for the reserve points",
                     .line = {"reserves", "", Names::side},
                     .compelled = true},
                    {.key = "call_officer",
                     .label = "Call for a reserve officer",
                     .line = {"call", "pass", Names::division},
                     .compelled = true},
                    {"post", 'P', "Post an officer", Needs::own_unit, "Any unit of the brigade", "",
                     "has an officer posted to its brigade"},
                    {"move", 'M', "Move", Needs::unit_and_place, "Who moves?", "", "", {"", "12"}},
                    {"formation",
                     'G',
                     "Change formation",
                     Needs::own_unit,
                     "Who changes formation?",
                     "",
                     "changes formation",
                     {"form", "column", Names::formation}},
                    {"enter", 'E', "Bring on a reserve", Needs::own_unit, "Who comes on?", "",
                     "comes on at its baseline"},
                    {.key = "deal", .label = "Dice for fire cards", .line = {"cards", "35 61"}, .compelled = true},
                    {"draw_fire",
                     'D',
                     "Draw the next card",
                     Needs::nothing,
                     "",
                     "",
                     "",
                     {"card", "end", Names::nothing, "draw"},
                     true},
                    {"fire", 'F', "Fire", Needs::unit_and_target, "Who fires?", "At whom?", "fires on", {"", "hits 2"}},
                    {"close", 'A', "Close", Needs::unit_and_target, "Who closes?", "With whom?", "closes with"},
                    {"melee",
                     'H',
                     "Fight a melee",
                     Needs::unit_and_target,
                     "Who attacks?",
                     "Whom?",
                     "fights",
                     {"", "hits 5-2 winner attacker"}},
                    {.key = "draw_status",
                     .label = "Draw a status card",
                     .line = {"card", "lull", Names::nothing, "draw"},
                     .compelled = true},
                    {"test", 'T', "Test morale", Needs::own_unit, "Who tests?", "", "tests morale", {"", "68"}, true}},
        .post_action = act::post,
        .counters = {declared(actions_used, {.key = "actions_used"}), declared(fired, {.key = "fired"}),
                     declared(foe, {.key = "foe", .holds = Holds::unit}), declared(fought, {.key = "fought"}),
                     declared(must_test, {.key = "must_test"}), declared(tested, {.key = "tested"}),
                     declared(officers, {.key = "officers",
                                         .label = "staff officers",
                                         .most = most_officers,
                                         .shown = Shown::as_pips,
                                         .full = rules.staff.most,
                                         .hotkey = 'O',
                                         .event = "officer"}),
                     declared(officers_lost, {.key = "officers_lost"}),
                     declared(
                         officers_held,
                         {.key = "officers_held", .label = "Reserve officers", .most = 99, .shown = Shown::when_set}),
                     declared(call_due, {.key = "call_due"}),
                     declared(fire_cards, {.key = "fire_cards", .label = "Fire cards dealt", .most = 20}),
                     declared(volleys,
                              {.key = "volleys", .label = "Units still to fire on this card", .most = all_units}),
                     declared(reserves_diced, {.key = "reserves_diced"}), declared(dealt, {.key = "dealt"})},
        .decks = {fire_deck_spec(values, rules), status_deck_spec(values)},
        .situations = {situations.begin(), situations.end()},
        .standard_brigade = {"line", "line", "line", "line"},
        .fire_action = act::fire,
        .melee_parts = {{"Who is in it", {"with", "support", "march", "touches", "again"}},
                        {"Bids", {"bid", "no-bid", "reserve"}, "bid"},
                        {"Hits", {"hits", "odd", "dice"}, "hits"},
                        {"Winner", {"winner"}, "winner"}}};
    for (const Type& type : rules.types) declaration.types.push_back(type_spec(values, type));
    return declaration;
}

}  // namespace adjutant::napoleonic
