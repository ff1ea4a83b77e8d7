#include "core/rules/civil_war/rules.h"

namespace adjutant::civil_war {
namespace {

Type read_type(const Section& type) {
    constexpr std::array<std::string_view, 3> arms{"infantry", "cavalry", "artillery"};
    const bool rides = type.has("mounted_move");
    return {"",
            type.word<Arm>("arm", arms),
            type.length("move"),
            type.number("melee"),
            read_firepower(type),
            type.length(rides ? "mounted_move" : "move"),
            type.number(rides ? "mounted_melee" : "melee")};
}

std::array<Length, 3> three_lengths(const RuleValues& values, const char* key) {
    const Section results(values, key);
    return {results.length("best"), results.length("middle"), results.length("worst")};
}

}  // namespace

Rules::Rules(const RuleValues& values)
    : common(values),
      types(read_types<Type>(values, read_type)),
      ratings(three_results(values, "rating")),
      set_up{values.number("set_up.hidden"), values.number("set_up.one_late"), values.number("set_up.arrive_from"),
             values.length("set_up.show_within")},
      actions(three_results(values, "actions")),
      stop_short(values.length("move.stop_short")),
      fire{values.number("fire.block"), values.number("fire.cover_percent"), values.number("fire.markers_a_stand")},
      morale{values.number("morale.base"), values.number("morale.stand_penalty"),
             values.number("morale.marker_penalty"), values.number("morale.inch_penalty"),
             values.number("morale.named")},
      melee{values.number("melee.volley_chance"), values.number("melee.block"), values.number("melee.cover_bonus"),
            three_lengths(values, "combat_radius")},
      ride{three_lengths(values, "ride"), values.number("ride.ladder"), values.length("ride.reach")},
      flight{values.number("flight.from_stand"), values.number("flight.percent")},
      withdraw_percent(values.number("end.withdraw_percent")) {}

Declaration declare_rules(const RuleValues& values, const Rules& rules) {
    Declaration declaration{
        .key = "civil-war",
        .name = "American Civil War",
        .credit = "After Wally Simon, PW Review, September 1994",
        .rating_word = "Rating",
        .uses_markers = true,
        .hides_units = true,
        .phases = {{"set-up", "Set-up",
                    "Each commander throws for late brigades and hidden regiments. Drag any counter to where its "
                    "figures stand.",
                    "Set-up"},
                   {"move", "Move and fire",
                    "The active side dices for actions. Each unit spends each on moving or firing, and stops short of "
                    "the enemy.",
                    "Move and fire"},
                   {"melee", "Melee", "A unit that is near an enemy may close. The combat radius draws others in.",
                    "Melee"},
                   {"rally", "Rally",
                    "If the side passes its commander's rating, he rides to remove markers, and then it names enemy "
                    "units to test.",
                    "The Rally Phase"}},
        .actions =
            {{.key = "dice_ratings",
              .label = "Dice for the commanders",
              .line = {"rating", "35 70"},
              .compelled = true},
             {.key = "set_up_throw",
              .label = "The set-up throw",
              .line = {"set-up", "50", Names::division},
              .compelled = true},
             {"general", 'D', "Place a division commander", Needs::any_unit, "Beside whom?", "",
              "has the division commander beside it"},
             {.key = "arrive",
              .label = "Test for a late brigade",
              .line = {"", "pass", Names::brigade},
              .compelled = true},
             {.key = "dice_actions", .label = "Dice for actions", .line = {"actions", "50"}, .compelled = true},
             {"fire", 'F', "Fire", Needs::unit_and_target, "Who fires?", "At whom?", "fires on", {"", "hits 1"}},
             {"move", 'M', "Move", Needs::unit_and_place, "Who moves?", "", "", {"", "12"}},
             {"formation",
              'G',
              "Change formation",
              Needs::own_unit,
              "Who changes formation?",
              "",
              "changes formation",
              {"form", "column", Names::formation}},
             {"commander", 'B', "Move a brigade commander", Needs::own_unit, "To which regiment?", "",
              "is joined by its brigade commander"},
             {"enter", 'E', "Bring on a unit", Needs::own_unit, "Who comes on?", "", "comes on at its baseline"},
             {"melee",
              'A',
              "Close",
              Needs::unit_and_target,
              "Who closes?",
              "With whom?",
              "closes with",
              {"", "hits 2-1 winner attacker"}},
             {.key = "dice_rally", .label = "Throw for the Rally Phase", .line = {"rally", "pass"}, .compelled = true},
             {"visit",
              'R',
              "Ride to a regiment",
              Needs::own_unit,
              "Ride to whom?",
              "",
              "is visited by the division commander",
              {"", "remove pass"}},
             {"name",
              'T',
              "Name an enemy to test",
              Needs::enemy_unit,
              "Which enemy tests?",
              "",
              "is named, and tests morale",
              {"test", "68"}},
             {"point", 'X', "Point at a terrain feature"}},
        .counters = {declared(actions_used, {.key = "actions_used"}), declared(fired, {.key = "fired"}),
                     declared(fought, {.key = "fought"}), declared(visited, {.key = "visited"}),
                     declared(named, {.key = "named"}), declared(moved, {.key = "moved"}),
                     declared(commander_with, {.key = "commander_with", .holds = Holds::unit}),
                     declared(arrival_due, {.key = "arrival_due"}),
                     declared(commander_moved, {.key = "commander_moved"}),
                     declared(stands_lost,
                              {.key = "stands_lost", .label = "Stands lost", .most = 9'999, .shown = Shown::when_set}),
                     declared(set_up_done, {.key = "set_up_done"}), declared(ride_left, {.key = "ride_left"}),
                     declared(riding, {.key = "riding"}), declared(may_be_hidden, {.key = "may_be_hidden"}),
                     declared(
                         actions_each,
                         {.key = "actions", .label = "Actions for each unit", .most = 12, .shown = Shown::when_set}),
                     declared(picks_left,
                              {.key = "picks_left", .label = "Enemies to name", .most = 10, .shown = Shown::when_set}),
                     declared(diced, {.key = "diced"})},
        .standard_brigade = {"infantry", "infantry", "infantry"},
        .fire_action = act::fire,
        .melee_parts = {{"Who is in it", {"with", "radius", "within"}},
                        {"Hits", {"volley", "shot", "odd", "hits", "pairs"}, "hits"},
                        {"Winner", {"winner"}, "winner"}},
        .deployed_when = "set_up_done"};
    for (const Type& type : rules.types) {
        const Symbol symbol = std::array{Symbol::foot, Symbol::horse, Symbol::gun}[static_cast<std::size_t>(type.arm)];
        declaration.types.push_back(
            {type.key, symbol, {{values.number("types." + type.key + ".stands")}}, 0, formations_for(symbol)});
        if (type.arm == Arm::cavalry)
            declaration.types.back().formations = {Formation::mounted, Formation::dismounted, Formation::column};
    }
    return declaration;
}

}  // namespace adjutant::civil_war
