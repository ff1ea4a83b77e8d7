#include "core/rules/ww2/rules.h"

#include <fmt/format.h>

namespace adjutant::ww2 {
namespace {

Weapon read_weapon(const RuleValues& values, StandKind kind) {
    const Section stand(values, fmt::format("stands.{}", key_of(stand_keys, kind)));
    return {stand.number("chance"), stand.length("range")};
}

TypeSpec type_spec(const RuleValues& values, const std::string& key) {
    const Section type(values, "types." + key);
    TypeSpec spec{.key = key, .formations = {Formation::line, Formation::column}};
    for (const StandKind kind : stand_kinds) spec.stands[kind] = type.number(key_of(stand_keys, kind));
    require_playable(spec.stands.total() > 0, fmt::format("the type {} has no stands. Give it some.", key));
    const auto mostly = [&](StandKind kind) { return spec.stands[kind] * 2 > spec.stands.total(); };
    spec.symbol = mostly(StandKind::tank) ? Symbol::tank : mostly(StandKind::artillery) ? Symbol::gun : Symbol::foot;
    if (spec.symbol == Symbol::gun) spec.formations.push_back(Formation::unlimbered);
    return spec;
}

}  // namespace

Rules::Rules(const RuleValues& values)
    : common(values),
      weapons{read_weapon(values, StandKind::infantry), read_weapon(values, StandKind::tank),
              read_weapon(values, StandKind::artillery)},
      move{values.length("move.distance"), values.length("move.pull_back"), values.number("move.town_holds")},
      fire{values.number("fire.cover_penalty"), values.number("fire.least"), values.number("fire.return_percent")},
      actions{three_results(values, "actions"), values.number("actions.least")},
      support{values.number("support.chance"), values.length("support.reach")},
      repair_chance(values.number("repair.chance")),
      victory_points{values.number("victory_points.stand"), values.number("victory_points.cost"),
                     values.number("victory_points.middle"), values.number("victory_points.worst")},
      withdraw_percent(values.number("end.withdraw_percent")) {}

Declaration declare_rules(const RuleValues& values, const Rules& rules) {
    Declaration declaration{
        .key = "ww2",
        .name = "Second World War",
        .credit = "After Wally Simon, PW Review, May 1999",
        .zone = "Repair Zone",
        .mixed_stands = true,
        .phases = {{"set-up", "Set-up",
                    "Lay out the table and hand round the data sheets. Drag any counter to where its stands are.",
                    "Forces"},
                   {"move", "Move", "Every active battalion may move. Woods halve it.", "Movement"},
                   {"artillery", "Artillery", "The other side's artillery fires, and nobody replies.", "Fire"},
                   {"actions", "Actions",
                    "Each special action buys fire, an assault, a support, a repair, a move or a reserve. A contact "
                    "that is not paid for pulls back.",
                    "Special actions"},
                   {"victory", "Victory points",
                    "Each side with enough points may dice against an enemy battalion, the active side first.",
                    "Victory points"}},
        .actions =
            {{"move", 'M', "Move", Needs::unit_and_place, "Who moves?", "", "", {"", "12"}},
             {"fire",
              'F',
              "Fire",
              Needs::unit_and_target,
              "Who fires?",
              "At whom?",
              "fires on",
              {"", "hits 1 reply 0"}},
             {.key = "dice_actions", .label = "Dice for special actions", .line = {"actions", "50"}, .compelled = true},
             {"assault",
              'A',
              "Close assault",
              Needs::unit_and_target,
              "Who assaults?",
              "Whom?",
              "assaults",
              {"melee", "hits 1-0 winner attacker"}},
             {"repair",
              'R',
              "Repair a stand",
              Needs::own_unit,
              "Whose stand?",
              "",
              "tries to repair a stand",
              {"", "68", Names::stand}},
             {"reserve",
              'E',
              "Bring on a reserve",
              Needs::own_unit,
              "Who comes on?",
              "",
              "comes on at its baseline",
              {"enter"}},
             {"use_points",
              'T',
              "Spend victory points",
              Needs::enemy_unit,
              "Against whom?",
              "",
              "is named for the victory points",
              {"points", "50"}}},
        .zone_action = act::repair,
        .counters = {declared(moved, {.key = "moved"}), declared(fought, {.key = "fought"}),
                     declared(just_arrived, {.key = "just_arrived"}),
                     declared(tried(StandKind::infantry), {.key = "infantry_tried"}),
                     declared(tried(StandKind::tank), {.key = "tanks_tried"}),
                     declared(tried(StandKind::artillery), {.key = "guns_tried"}),
                     declared(special_actions, {.key = "special_actions",
                                                .label = "Special actions",
                                                .most = 9'999,
                                                .shown = Shown::when_set,
                                                .out_of = "actions_granted"}),
                     declared(actions_granted, {.key = "actions_granted", .most = 9'999}),
                     declared(victory_points, {.key = "victory_points",
                                               .label = "Victory points",
                                               .most = 9'999,
                                               .shown = Shown::as_number,
                                               .full = rules.victory_points.cost}),
                     declared(points_used, {.key = "points_used"}), declared(actions_diced, {.key = "actions_diced"})},
        .standard_brigade = {"infantry", "infantry", "armor"},
        .fire_action = act::fire,
        .melee_parts = {{"Who is in it", {"with", "support", "joins"}},
                        {"Hits", {"hits", "shot"}, "hits"},
                        {"Winner", {"winner"}, "winner"}}};
    for (const std::string& key : values.names_under("types")) declaration.types.push_back(type_spec(values, key));
    return declaration;
}

}  // namespace adjutant::ww2
