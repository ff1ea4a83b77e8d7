// Writes a scenario as TOML.
#include <fmt/format.h>

#include "core/engine/rule_set.h"
#include "core/rules/catalogue.h"
#include "core/scenario/rules_key.h"
#include "core/scenario/scenario_file.h"
#include "core/toml/toml_writer.h"

namespace adjutant {
namespace {

std::string toml_of(UnitNumber number) {
    return std::to_string(number.value);
}

std::string toml_of(Facing facing) {
    return std::to_string(facing.degrees());
}

std::string toml_of(Point point, Measure measure) {
    return fmt::format("[{}, {}]", number_in(point.x, measure), number_in(point.y, measure));
}

std::string toml_of(Size size, Measure measure) {
    return fmt::format("{{ width = {}, depth = {} }}", number_in(size.width, measure), number_in(size.depth, measure));
}

std::string toml_of(const StandsPlan& plan) {
    if (const int* count = std::get_if<int>(&plan)) return std::to_string(*count);
    TomlWriter out;
    for (const StandKind kind : stand_kinds) out.number(key_of(stand_keys, kind), std::get<Stands>(plan)[kind], 0);
    return out.on_a_line();
}

std::string toml_of(const std::vector<ReserveLine>& reserves) {
    TomlWriter out;
    for (const ReserveLine& line : reserves) out.number(toml_key(line.situation), line.points);
    return out.on_a_line();
}

std::string toml_of(const std::vector<Point>& outline, Measure measure) {
    constexpr std::size_t points_a_line = 7;
    const bool wrapped = outline.size() > points_a_line;
    std::string text = "[";
    for (std::size_t i = 0; i < outline.size(); ++i) {
        if (i > 0) text += ',';
        text += wrapped && i % points_a_line == 0 ? "\n  " : i > 0 ? " " : "";
        text += toml_of(outline[i], measure);
    }
    return text + (wrapped ? ",\n]" : "]");
}

template <class T, class... InMeasure>
std::string toml_of(const std::optional<T>& value, InMeasure... measure) {
    return value ? toml_of(*value, measure...) : "";
}

template <class Enum, std::size_t N>
std::string_view key_if_any(const std::array<std::string_view, N>& keys, std::optional<Enum> value) {
    return value ? key_of(keys, *value) : std::string_view();
}

std::string toml_setting(const RuleValue& value) {
    if (const int* number = std::get_if<int>(&value)) return std::to_string(*number);
    if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    if (const Length* length = std::get_if<Length>(&value)) return fmt::format("{:.2f}", length->in_inches());
    return toml_string(std::get<std::string>(value));
}

/// With each length as the number that the scenario's file gives for it.
std::vector<RuleSetting> as_measured(std::vector<RuleSetting> settings, const Scenario& scenario) {
    if (scenario.measure == Measure() || settings.empty()) return settings;
    const auto rules = make_rules(scenario.rules);
    for (RuleSetting& setting : settings) {
        if (const auto length = as_length(setting.value); length && rules->values().is_length(setting.key))
            setting.value = inches(scenario.measure.of(*length));
    }
    return settings;
}

void write_side(TomlWriter& out, const SidePlan& side, Measure measure) {
    out.heading("[[side]]")
        .required("name", side.name)
        .text("commander", side.commander)
        .number("rating", side.rating)
        .text("color", side.color)
        .text("baseline", key_if_any(edge_keys, side.baseline))
        .text("briefing", side.briefing)
        .text("flag", side.flag);
    for (const DivisionPlan& division : side.divisions) write_division(out.heading("[[side.division]]"), division);
    for (const BrigadePlan& brigade : side.brigades) {
        out.heading("[[side.brigade]]").required("name", brigade.name).text("division", brigade.division);
        write_command(out, brigade);
        out.raw("commander_with", toml_of(brigade.commander_with)).flag("late", brigade.late);
        if (brigade.late) out.number("arrives", brigade.arrives).raw("enters", toml_of(brigade.enters, measure));
        write_units(out, "[[side.brigade.unit]]", brigade.units, measure);
    }
    write_units(out, "[[side.unit]]", side.units, measure);
}

void put_numbers(TomlWriter& out, std::span<const UnitNumber> numbers) {
    if (!numbers.empty()) out.raw("numbers", toml_array(numbers, [](UnitNumber number) { return toml_of(number); }));
}

void write_goal(TomlWriter& out, const Goal& goal) {
    out.required("kind", key_of(goal_keys, goal.kind));
    out.text("text", goal.text);
    goal.wins ? out.flag("wins", true) : out.number("points", goal.points);
    if (goal.kind == GoalKind::hold) {
        out.text("terrain", goal.terrain);
        out.number("bound", goal.bound);
    } else if (goal.kind != GoalKind::umpire) {
        if (goal.kind == GoalKind::exit) out.required("edge", key_of(edge_keys, goal.edge));
        if (goal.numbers.empty()) out.number("units", goal.units);
        put_numbers(out, goal.numbers);
    }
}

void write_script(TomlWriter& out, const Scenario& scenario) {
    const auto put_side = [&](std::string_view key, std::optional<Side> side) {
        if (side) out.required(key, scenario.sides[*side].name);
    };
    for (const Goal& goal : scenario.goals) {
        out.heading("[[goal]]");
        put_side("side", goal.side);
        write_goal(out, goal);
    }
    for (const ScriptEvent& event : scenario.events) {
        out.heading("[[event]]");
        out.number("bound", event.bound);
        out.required("text", event.text);
        out.text("phase", event.phase);
        put_side("side", event.side);
        out.number("chance", event.chance);
        out.number("until", event.until);
        put_side("secret_of", event.secret_of);
        out.text("brings_on", event.brings_on);
        for (const RuleSetting& setting : as_measured(event.rules, scenario))
            out.raw("rules." + toml_key(setting.key), toml_setting(setting.value));
        out.number("lasts", event.lasts);
        out.flag("ends_battle", event.ends_battle);
    }
    for (const Reminder& reminder : scenario.reminders) {
        out.heading("[[reminder]]");
        out.required("phase", reminder.phase);
        out.required("text", reminder.text);
    }
    for (const ClubCard& card : scenario.cards) {
        out.heading("[[card]]");
        out.required("deck", card.deck);
        out.required("title", card.title);
        out.text("text", card.text);
        out.number("count", card.count);
        if (!card.falls_on_units()) continue;
        out.number("markers", card.markers, 0).number("stands_lost", card.stands_lost, 0);
        out.required("tests", key_of(testers_keys, card.tests));
        put_side("side", card.side);
        out.text("type", card.type);
        put_numbers(out, card.numbers);
    }
}

}  // namespace

std::string write_scenario(const Scenario& scenario) {
    TomlWriter out;
    out.required("title", scenario.title);
    out.raw("rules", rules_toml(scenario.rules));
    if (scenario.measure != Measure()) out.required("inch", to_text(scenario.measure));
    out.raw("table", toml_of(scenario.table, scenario.measure));
    out.raw("base", toml_of(scenario.base, scenario.measure));
    out.text("backdrop", scenario.backdrop);
    out.text("briefing", scenario.briefing);
    out.text("victory", scenario.victory);
    if (!scenario.armies_break) out.raw("armies_break", "false");
    write_settings(out, "[house_rules]", as_measured(scenario.house_rules, scenario));
    write_script(out, scenario);
    for (const Terrain& terrain : scenario.terrain) {
        out.heading("[[terrain]]");
        out.text("name", terrain.name);
        out.required("kind", key_of(terrain_keys, terrain.kind));
        out.flag("objective", terrain.objective);
        if (terrain.held_by) out.required("held_by", scenario.sides[*terrain.held_by].name);
        out.number("holds", terrain.holds);
        out.number("points", terrain.points, 0);
        out.raw("outline", toml_of(terrain.outline, scenario.measure));
    }
    for (const Side side : both_sides) write_side(out, scenario.sides[side], scenario.measure);
    if (!scenario.picture.empty()) out.heading("[picture]");
    out.text("jpeg", scenario.picture);
    return out.document();
}

std::string write_house_rules(const HouseRules& house_rules) {
    TomlWriter out;
    out.raw("rules", rules_toml(house_rules.rules));
    write_settings(out, "[house_rules]", house_rules.settings);
    return out.document();
}

void write_settings(TomlWriter& out, std::string_view heading, std::span<const RuleSetting> settings) {
    if (!settings.empty()) out.heading(heading);
    for (const RuleSetting& setting : settings) out.raw(toml_key(setting.key), toml_setting(setting.value));
}

void write_division(TomlWriter& out, const DivisionPlan& division) {
    out.required("name", division.name).text("commander", division.commander).number("rating", division.rating);
}

void write_command(TomlWriter& out, const BrigadePlan& brigade) {
    out.text("commander", brigade.commander)
        .text("player", brigade.player)
        .number("officers", brigade.officers)
        .number("efficiency", brigade.efficiency);
}

void write_units(TomlWriter& out, std::string_view heading, std::span<const UnitPlan> units, Measure measure) {
    for (const UnitPlan& unit : units) {
        TomlWriter stats;
        for (const Stat& stat : unit.stats) stats.raw(toml_key(stat.name), fmt::format("{}", stat.value));
        TomlWriter states;
        for (const auto& [state, value] : unit.states) states.required(toml_key(state), value);
        out.heading(heading)
            .raw("number", toml_of(unit.number))
            .required("name", unit.name)
            .required("type", unit.type)
            .text("player", unit.player)
            .text("grade", key_if_any(grade_keys, unit.grade))
            .raw("stands", toml_of(unit.stands))
            .raw("stands_lost", toml_of(unit.stands_lost))
            .number("figures", unit.figures)
            .text("formation", key_if_any(formation_keys, unit.formation))
            .number("markers", unit.markers)
            .raw("at", toml_of(unit.at, measure))
            .raw("facing", toml_of(unit.facing))
            .flag("hidden", unit.hidden)
            .flag("reserve", unit.reserve)
            .raw("reserves", toml_of(unit.reserves))
            .text("flag", unit.flag)
            .table("stats", stats)
            .table("states", states);
    }
}

}  // namespace adjutant
