#include "core/rules/revolution/rules.h"

#include <fmt/format.h>

namespace adjutant::revolution {
namespace {

Type read_type(const Section& type) {
    constexpr std::array<std::string_view, 3> arms{"infantry", "cavalry", "artillery"};
    return {"", type.word<Arm>("arm", arms), type.length("move"), read_firepower(type)};
}

DeckSpec melee_deck_spec(const RuleValues& values, int bonus) {
    const int plus = values.number("melee_deck.plus");
    const int blank = values.number("melee_deck.blank");
    require_playable(plus + blank >= 2,
                     "the melee deck has too few cards to deal one to each side. Add to melee_deck.");
    const std::string face = fmt::format("+{}", bonus);
    return {"melee",
            "Melee cards",
            {{"Melee card " + face, face, "to each die in one melee", plus, {}, '1'},
             {"Melee card 0", "0", "adds nothing", blank, {}, '0'}},
            true};
}

}  // namespace

Rules::Rules(const RuleValues& values)
    : common(values),
      types(read_types<Type>(values, read_type)),
      move{values.number("move.formation_percent"), values.number("move.house_holds")},
      control(values.number("control.chance")),
      fire{values.flag("fire.simultaneous"),    values.number("fire.replies"),
           values.number("fire.pivot_penalty"), values.number("fire.cover_percent"),
           values.number("fire.column_stands"), values.number("fire.least")},
      morale{values.number("morale.base"), values.number("morale.stand_penalty")},
      melee{values.number("melee.cavalry_bonus"), values.number("melee.ground_bonus"),
            values.number("melee.column_penalty"), values.number("melee_deck.bonus")},
      rally{values.number("rally.chance"), values.number("rally.ladder")},
      break_percent(values.number("end.break_percent")) {}

Declaration declare_rules(const RuleValues& values, const Rules& rules) {
    Declaration declaration{
        .key = "revolution",
        .name = "American Revolution",
        .credit = "After Wally Simon, PW Review, October 1999",
        .zone = "Rally Zone",
        .phases =
            {{"set-up", "Set-up",
              "Lay out the table and hand round the data sheets. Drag any counter to where its figures stand.",
              "Forces"},
             {"move", "Move",
              "Each side is dealt a melee card, and the active side moves. Wheeling, rough ground and a change of "
              "formation each take a control test.",
              "Control tests"},
             {"cavalry", "Cavalry", "The other side's cavalry moves. It may charge, but not leave a contact.",
              "Control tests"},
             {"fire", "Fire",
              rules.fire.simultaneous ? "Both sides fire at once: a stand that is hit now still fires."
                                      : "The other side fires first, and then a few active units reply.",
              "Fire"},
             {"morale", "Morale", "Each unit that was hit tests once, and falls back if it fails.", "Morale"},
             {"melee", "Melee",
              "Stands pair off and throw a d10 each. The loser sends the margin to the Rally Zone and falls back.",
              "Melee"},
             {"rally", "Rally",
              "Both sides may try stands in the Rally Zone. Each attempt is harder than the last, and a failure is for "
              "good.",
              "Rally"}},
        .actions = {{.key = "deal", .label = "Deal the melee cards", .line = {"", "1 0"}, .compelled = true},
                    {"move", 'M', "Move", Needs::unit_and_place, "Who moves?", "", "", {"", "12"}},
                    {"formation",
                     'G',
                     "Change formation",
                     Needs::own_unit,
                     "Who changes formation?",
                     "",
                     "changes formation",
                     {"form", "column", Names::formation}},
                    {"enter", 'E', "March on", Needs::own_unit, "Who comes on?", "", "comes on at its baseline"},
                    {"fire", 'F', "Fire", Needs::unit_and_target, "Who fires?", "At whom?", "fires on", {"", "hits 1"}},
                    {"test", 'T', "Test morale", Needs::own_unit, "Who tests?", "", "tests morale", {"", "68"}, true},
                    {"melee",
                     'A',
                     "Fight a melee",
                     Needs::unit_and_target,
                     "Who attacks?",
                     "Whom?",
                     "fights",
                     {"", "hits 3-1"}},
                    {"rally",
                     'R',
                     "Rally a stand",
                     Needs::own_unit,
                     "Whose stand?",
                     "",
                     "tries to rally a stand",
                     {"", "68"}}},
        .zone_action = act::rally,
        .counters = {declared(moved, {.key = "moved"}), declared(move_spent, {.key = "move_spent"}),
                     declared(reformed, {.key = "reformed"}), declared(fired, {.key = "fired"}),
                     declared(hit, {.key = "hit"}), declared(foe, {.key = "foe", .holds = Holds::unit}),
                     declared(fought, {.key = "fought"}), declared(gun_lost, {.key = "gun_lost"}),
                     declared(card_played, {.key = "card_played", .label = "Melee cards played"}),
                     declared(
                         rally_tries,
                         {.key = "rally_tries", .label = "Rally attempts made", .most = 99, .shown = Shown::when_set}),
                     declared(shots, {.key = "shots"})},
        .decks = {melee_deck_spec(values, rules.melee.card_bonus)},
        .standard_brigade = {"infantry", "infantry"},
        .fire_action = act::fire,
        .melee_parts = {{"Who is in it", {"with"}}, {"Cards", {"play"}, "play"}, {"Pairs won", {"hits"}, "hits"}}};
    for (const Type& type : rules.types) {
        const Symbol symbol = std::array{Symbol::foot, Symbol::horse, Symbol::gun}[static_cast<std::size_t>(type.arm)];
        declaration.types.push_back(
            {type.key, symbol, {{values.number("types." + type.key + ".stands")}}, 0, formations_for(symbol)});
    }
    return declaration;
}

}  // namespace adjutant::revolution
