#include "core/scenario/script_file.h"

#include <fmt/format.h>

#include <array>

namespace adjutant {
namespace {

std::vector<UnitNumber> read_numbers(const TomlValue& table) {
    std::vector<UnitNumber> numbers;
    for (const TomlValue& number : table.list_at("numbers", limits::units, "[11, 12]"))
        numbers.emplace_back(number.number(1, limits::unit_number));
    return numbers;
}

void refuse_both(const TomlValue& table, std::string_view one, std::string_view other) {
    if (const auto second = table.find(other); second && table.find(one))
        second->refuse(fmt::format("Give \"{}\" or \"{}\", and not both.", one, other));
}

Goal read_goal(const TomlValue& table, const Scenario& scenario) {
    table.allow({"side", "kind", "text", "points", "wins", "terrain", "bound", "edge", "units", "numbers"});
    Goal goal{.kind = static_cast<GoalKind>(table["kind"].choice(goal_keys)),
              .text = table.prose_at("text"),
              .points = table.number_at("points", 0, limits::goal_points).value_or(1),
              .wins = table.flag_at("wins"),
              .terrain = table.name_at("terrain"),
              .bound = table.number_at("bound", 1, limits::bounds),
              .units = table.number_at("units", 1, limits::units).value_or(1),
              .numbers = read_numbers(table)};
    goal.side = *read_side_at(table, table["side"].key(), scenario);
    if (goal.wins) refuse_both(table, "wins", "points");
    refuse_both(table, "units", "numbers");
    const bool counts = goal.kind != GoalKind::hold && goal.kind != GoalKind::umpire;
    for (const auto& [key, applies] : {std::pair{"terrain", goal.kind == GoalKind::hold},
                                       {"bound", goal.kind == GoalKind::hold},
                                       {"edge", goal.kind == GoalKind::exit},
                                       {"units", counts},
                                       {"numbers", counts}}) {
        if (const auto value = table.find(key); value && !applies)
            value->refuse(
                fmt::format("A goal of kind \"{}\" has no \"{}\". Remove it.", key_of(goal_keys, goal.kind), key));
    }
    if (goal.kind == GoalKind::exit) goal.edge = static_cast<Edge>(table["edge"].choice(edge_keys));
    if (goal.kind != GoalKind::exit && counts && !table.find("units") && goal.numbers.empty())
        table.refuse("Say how many \"units\" this goal is about, or list their \"numbers\".");
    return goal;
}

ScriptEvent read_event(const TomlValue& table, const Scenario& scenario) {
    table.allow({"bound", "text", "phase", "side", "chance", "until", "secret_of", "brings_on", "rules", "lasts",
                 "ends_battle"});
    ScriptEvent event{.bound = table["bound"].number(1, limits::bounds),
                      .text = table["text"].prose(),
                      .phase = table.name_at("phase"),
                      .side = read_side_at(table, "side", scenario),
                      .chance = table.number_at("chance", 0, 100),
                      .until = table.number_at("until", 1, limits::bounds),
                      .secret_of = read_side_at(table, "secret_of", scenario),
                      .brings_on = table.name_at("brings_on"),
                      .lasts = table.number_at("lasts", 1, limits::bounds),
                      .ends_battle = table.flag_at("ends_battle")};
    if (const auto rules = table.find("rules")) read_settings(*rules, "", event.rules);
    return event;
}

ClubCard read_club_card(const TomlValue& table, const Scenario& scenario) {
    table.allow({"deck", "title", "text", "count", "tests", "markers", "stands_lost", "side", "type", "numbers"});
    ClubCard card{.deck = table["deck"].name(),
                  .title = table["title"].name(),
                  .text = table.prose_at("text"),
                  .count = table.number_at("count", 1, limits::card_copies).value_or(1),
                  .side = read_side_at(table, "side", scenario),
                  .type = table.name_at("type"),
                  .numbers = read_numbers(table),
                  .markers = table.number_at("markers", 0, limits::markers).value_or(0),
                  .stands_lost = table.number_at("stands_lost", 0, limits::stands).value_or(0)};
    if (!card.falls_on_units() && (card.side || !card.type.empty() || !card.numbers.empty())) card.tests = Testers::all;
    if (const auto tests = table.find("tests")) card.tests = static_cast<Testers>(tests->choice(testers_keys));
    if (!card.falls_on_units()) card = {card.deck, card.title, card.text, card.count};
    return card;
}

}  // namespace

std::optional<Side> read_side_at(const TomlValue& table, std::string_view key, const Scenario& scenario) {
    const std::optional<TomlValue> value = table.find(key);
    const std::array<std::string_view, 2> names{scenario.sides.first.name, scenario.sides.second.name};
    return value ? std::optional(static_cast<Side>(value->choice(names))) : std::nullopt;
}

void read_script(const TomlValue& top, Scenario& scenario) {
    if (const auto breaks = top.find("armies_break")) scenario.armies_break = breaks->flag();
    for (const TomlValue& goal : top.list_at("goal", limits::script_parts, "[[goal]]"))
        scenario.goals.push_back(read_goal(goal, scenario));
    for (const TomlValue& event : top.list_at("event", limits::script_parts, "[[event]]"))
        scenario.events.push_back(read_event(event, scenario));
    for (const TomlValue& reminder : top.list_at("reminder", limits::script_parts, "[[reminder]]")) {
        reminder.allow({"phase", "text"});
        scenario.reminders.push_back({reminder["phase"].name(), reminder["text"].prose()});
    }
    for (const TomlValue& card : top.list_at("card", limits::club_cards, "[[card]]"))
        scenario.cards.push_back(read_club_card(card, scenario));
}

}  // namespace adjutant
