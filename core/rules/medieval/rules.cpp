#include "core/rules/medieval/rules.h"

namespace adjutant::medieval {
namespace {

Types<Type> read_chart(const RuleValues& values) {
    const std::vector<std::string> keys = values.names_under("types");
    return read_types<Type>(values, [&](const Section& section) {
        constexpr std::array<std::string_view, 3> arms{"foot", "cavalry", "missile"};
        Type type{"", section.word<Arm>("arm", arms), section.length("move"), section.flag("armoured")};
        for (const std::string& enemy : keys) type.strikes.push_back(section.number("strikes." + enemy));
        return type;
    });
}

}  // namespace

Rules::Rules(const RuleValues& values)
    : common(values),
      types(read_chart(values)),
      efficiency(values.number("commander.efficiency")),
      command_points(three_results(values, "command_points")),
      command_cost(three_results(values, "command_cost")),
      missile{values.length("missile.advance"), values.length("missile.range"),   values.number("missile.run_back"),
              values.number("missile.chance"),  values.number("missile.penalty"), values.number("missile.cost")},
      morale{values.number("morale.base"), values.number("morale.cost")},
      melee{values.number("melee.advantage"), values.number("melee.least"), values.number("melee.most")},
      losses{values.number("losses.both_strike"),   values.number("losses.attacker_alone"),
             values.number("losses.attacker_pays"), values.number("losses.defender_alone"),
             values.number("losses.defender_pays"), values.number("losses.neither")},
      end{values.number("end.lost_percent"), values.number("end.objective_points")} {
    require_playable(melee.least <= melee.most, "melee.least is above melee.most. Lower it.");
}

Declaration declare_rules(const RuleValues& values, const Rules& rules) {
    Declaration declaration{
        .key = "medieval",
        .name = "Medieval",
        .credit = "After Wally Simon, PW Review, February 2002",
        .brigade_word = "division",
        .phases = {{"set-up", "Set-up",
                    "Lay out the table and hand round the data sheets. Drag any counter to where its figures stand.",
                    "Forces"},
                   {"command", "Command",
                    "Order at most one division for each Command Point held, and then dice what each one cost.",
                    "Command Points"},
                   {"move", "Move", "The ordered divisions move, and so may missile units. The others may only turn.",
                    "Movement"},
                   {"missiles", "Missiles", "Each active missile unit may run up, shoot, and test to run back.",
                    "Missiles"},
                   {"morale", "Morale",
                    "A unit tests once for each hit. A failure falls back and costs Efficiency Points.", "Morale"},
                   {"melee", "Melee",
                    "Each side tests to strike, chart 2 gives the losses, and the attacker tests to win.", "Melee"}},
        .actions =
            {{.key = "dice_pools", .label = "Dice for Command Points", .line = {"pools", "35 70"}, .compelled = true},
             {"order", 'D', "Order a division", Needs::own_unit, "Any unit of the division", "",
              "has its division ordered to move"},
             {"move", 'M', "Move", Needs::unit_and_place, "Who moves?", "", "", {"", "12"}},
             {"enter", 'E', "Bring on a reserve", Needs::own_unit, "Who comes on?", "", "comes on at its baseline"},
             {"shoot",
              'F',
              "Shoot",
              Needs::unit_and_target,
              "Who shoots?",
              "At whom?",
              "shoots at",
              {"fire", "hits 1"}},
             {"test", 'T', "Test morale", Needs::own_unit, "Who tests?", "", "tests morale", {"", "68"}, true},
             {"melee",
              'A',
              "Fight a melee",
              Needs::unit_and_target,
              "Who attacks?",
              "Whom?",
              "attacks",
              {"", "hits 1-0 winner attacker"}}},
        .counters = {declared(moved, {.key = "moved"}), declared(shot, {.key = "shot"}),
                     declared(tests_due, {.key = "tests_due"}), declared(foe, {.key = "foe", .holds = Holds::unit}),
                     declared(fought, {.key = "fought"}),
                     declared(efficiency, {.key = "efficiency",
                                           .label = "Efficiency Points",
                                           .most = most_efficiency,
                                           .shown = Shown::as_number,
                                           .full = rules.efficiency,
                                           .hotkey = 'E',
                                           .event = "efficiency"}),
                     declared(full_efficiency, {.key = "full_efficiency"}), declared(ordered, {.key = "ordered"}),
                     declared(command_points, {.key = "command_points",
                                               .label = "Command Points",
                                               .most = 99,
                                               .shown = Shown::as_number,
                                               .full = rules.command_points[0]}),
                     declared(sat_out, {.key = "sat_out"}), declared(pools_due, {.key = "pools_due"})},
        .standard_brigade = {"men-at-arms", "spear", "spear"},
        .fire_action = act::shoot,
        .melee_parts = {{"Who is in it"}, {"Hits", {"hits"}, "hits"}, {"Winner", {"winner"}, "winner"}}};
    for (const Type& type : rules.types) {
        const Symbol symbol =
            std::array{Symbol::foot, Symbol::horse, Symbol::light_foot}[static_cast<std::size_t>(type.arm)];
        declaration.types.push_back(
            {type.key, symbol, {{values.number("types." + type.key + ".stands")}}, 0, formations_for(symbol)});
    }
    return declaration;
}

}  // namespace adjutant::medieval
