// Writes a scenario as TOML.
#include <fmt/core.h>

#include <algorithm>

#include "core/scenario/rules_key.h"
#include "core/scenario/scenario_file.h"
#include "core/text/wording.h"
#include "core/toml/toml_writer.h"

namespace adjutant {
namespace {

std::string toml_of(std::string_view text) {
    return toml_string(text);
}

std::string toml_of(int number) {
    return std::to_string(number);
}

std::string toml_of(UnitNumber number) {
    return toml_of(number.value);
}

std::string toml_of(Facing facing) {
    return toml_of(facing.degrees());
}

std::string toml_of(Formation formation) {
    return toml_of(key_of(formation_keys, formation));
}

std::string toml_of(Edge edge) {
    return toml_of(key_of(edge_keys, edge));
}

std::string toml_of(Grade grade) {
    return toml_of(key_of(grade_keys, grade));
}

std::string toml_of(Point point) {
    return fmt::format("[{}, {}]", point.x.in_inches(), point.y.in_inches());
}

std::string toml_of(Size size) {
    return fmt::format("{{ width = {}, depth = {} }}", size.width.in_inches(), size.depth.in_inches());
}

std::string toml_of(const StandsPlan& plan) {
    if (const int* count = std::get_if<int>(&plan)) return toml_of(*count);
    std::vector<std::string> pairs;
    for (const StandKind kind : stand_kinds) {
        const int count = std::get<Stands>(plan)[kind];
        if (count != 0) pairs.push_back(fmt::format("{} = {}", key_of(stand_keys, kind), count));
    }
    return inline_table(pairs);
}

std::string toml_of(const std::vector<ReserveLine>& reserves) {
    std::vector<std::string> pairs;
    pairs.reserve(reserves.size());
    for (const ReserveLine& line : reserves)
        pairs.push_back(fmt::format("{} = {}", toml_key(line.situation), line.points));
    return inline_table(pairs);
}

std::string toml_of(const std::vector<Stat>& stats) {
    std::vector<std::string> pairs;
    pairs.reserve(stats.size());
    for (const Stat& stat : stats) pairs.push_back(fmt::format("{} = {}", toml_key(stat.name), stat.value));
    return inline_table(pairs);
}

std::string toml_of(const std::vector<Point>& outline) {
    constexpr std::size_t points_a_line = 7;
    const bool wrapped = outline.size() > points_a_line;
    std::string text = "[";
    for (std::size_t i = 0; i < outline.size(); ++i) {
        if (i > 0) text += ',';
        text += wrapped && i % points_a_line == 0 ? "\n  " : i > 0 ? " " : "";
        text += toml_of(outline[i]);
    }
    return text + (wrapped ? ",\n]" : "]");
}

std::string toml_setting(const RuleValue& value) {
    if (const int* number = std::get_if<int>(&value)) return toml_of(*number);
    if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    if (const Length* length = std::get_if<Length>(&value)) return fmt::format("{:.2f}", length->in_inches());
    return toml_of(std::get<std::string>(value));
}

/// Lines of TOML, leaving out every value that is empty.
class TomlLines {
public:
    void heading(std::string_view name) { text_ += fmt::format("\n{}\n", name); }
    void raw(std::string_view key, std::string_view toml) { text_ += fmt::format("{} = {}\n", key, toml); }
    void required(std::string_view key, std::string_view text) { raw(key, toml_of(text)); }
    void put(std::string_view key, const std::string& text) {
        if (!text.empty()) required(key, text);
    }
    void put(std::string_view key, bool flag) {
        if (flag) raw(key, "true");
    }
    template <class T>
    void put(std::string_view key, const std::optional<T>& value) {
        if (value) raw(key, toml_of(*value));
    }
    const std::string& text() const { return text_; }

private:
    std::string text_;
};

void write_settings(TomlLines& out, std::span<const RuleSetting> settings) {
    if (!settings.empty()) out.heading("[house_rules]");
    for (const RuleSetting& setting : settings) out.raw(toml_key(setting.key), toml_setting(setting.value));
}

void write_units(TomlLines& out, std::string_view heading, std::span<const UnitPlan> units) {
    for (const UnitPlan& unit : units) {
        out.heading(heading);
        out.put("number", unit.number);
        out.required("name", unit.name);
        out.required("type", unit.type);
        out.put("grade", unit.grade);
        out.put("stands", unit.stands);
        out.put("stands_lost", unit.stands_lost);
        out.put("figures", unit.figures);
        out.put("formation", unit.formation);
        out.put("markers", unit.markers);
        out.put("at", unit.at);
        out.put("facing", unit.facing);
        out.put("hidden", unit.hidden);
        out.put("reserve", unit.reserve);
        out.put("reserves", unit.reserves);
        if (!unit.stats.empty()) out.raw("stats", toml_of(unit.stats));
    }
}

void write_side(TomlLines& out, const SidePlan& side) {
    out.heading("[[side]]");
    out.required("name", side.name);
    out.put("commander", side.commander);
    out.put("rating", side.rating);
    out.put("color", side.color);
    out.put("baseline", side.baseline);
    out.put("briefing", side.briefing);
    for (const DivisionPlan& division : side.divisions) {
        out.heading("[[side.division]]");
        out.required("name", division.name);
        out.put("commander", division.commander);
        out.put("rating", division.rating);
    }
    for (const BrigadePlan& brigade : side.brigades) {
        out.heading("[[side.brigade]]");
        out.required("name", brigade.name);
        out.put("division", brigade.division);
        out.put("commander", brigade.commander);
        out.put("player", brigade.player);
        out.put("officers", brigade.officers);
        out.put("efficiency", brigade.efficiency);
        out.put("commander_with", brigade.commander_with);
        out.put("late", brigade.late);
        if (brigade.late) out.put("arrives", brigade.arrives);
        if (brigade.late) out.put("enters", brigade.enters);
        write_units(out, "[[side.brigade.unit]]", brigade.units);
    }
    write_units(out, "[[side.unit]]", side.units);
}

void put_numbers(TomlLines& out, std::span<const UnitNumber> numbers) {
    std::vector<std::string> items;
    items.reserve(numbers.size());
    for (const UnitNumber number : numbers) items.push_back(toml_of(number));
    if (!items.empty()) out.raw("numbers", fmt::format("[{}]", joined(items, ", ")));
}

void write_goal(TomlLines& out, const Goal& goal) {
    out.required("kind", key_of(goal_keys, goal.kind));
    out.put("text", goal.text);
    goal.wins ? out.put("wins", true) : out.raw("points", toml_of(goal.points));
    if (goal.kind == GoalKind::hold) {
        out.put("terrain", goal.terrain);
        out.put("bound", goal.bound);
    } else if (goal.kind != GoalKind::umpire) {
        if (goal.kind == GoalKind::exit) out.raw("edge", toml_of(goal.edge));
        goal.numbers.empty() ? out.raw("units", toml_of(goal.units)) : put_numbers(out, goal.numbers);
    }
}

void write_script(TomlLines& out, const Scenario& scenario) {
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
        out.raw("bound", toml_of(event.bound));
        out.required("text", event.text);
        out.put("phase", event.phase);
        put_side("side", event.side);
        out.put("chance", event.chance);
        out.put("until", event.until);
        put_side("secret_of", event.secret_of);
        out.put("brings_on", event.brings_on);
        for (const RuleSetting& setting : event.rules)
            out.raw("rules." + toml_key(setting.key), toml_setting(setting.value));
        out.put("lasts", event.lasts);
        out.put("ends_battle", event.ends_battle);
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
        out.put("text", card.text);
        out.raw("count", toml_of(card.count));
        if (!card.falls_on_units()) continue;
        if (card.markers > 0) out.raw("markers", toml_of(card.markers));
        if (card.stands_lost > 0) out.raw("stands_lost", toml_of(card.stands_lost));
        out.required("tests", key_of(testers_keys, card.tests));
        put_side("side", card.side);
        out.put("type", card.type);
        put_numbers(out, card.numbers);
    }
}

}  // namespace

std::string write_scenario(const Scenario& scenario) {
    TomlLines out;
    out.required("title", scenario.title);
    out.raw("rules", rules_toml(scenario.rules));
    out.put("table", scenario.table);
    out.put("base", scenario.base);
    out.put("backdrop", scenario.backdrop);
    out.put("briefing", scenario.briefing);
    out.put("victory", scenario.victory);
    if (!scenario.armies_break) out.raw("armies_break", "false");
    write_settings(out, scenario.house_rules);
    write_script(out, scenario);
    for (const Terrain& terrain : scenario.terrain) {
        out.heading("[[terrain]]");
        out.put("name", terrain.name);
        out.required("kind", key_of(terrain_keys, terrain.kind));
        out.put("objective", terrain.objective);
        if (terrain.held_by) out.required("held_by", scenario.sides[*terrain.held_by].name);
        out.put("holds", terrain.holds);
        if (terrain.points > 0) out.raw("points", toml_of(terrain.points));
        out.raw("outline", toml_of(terrain.outline));
    }
    for (const Side side : both_sides) write_side(out, scenario.sides[side]);
    if (!scenario.picture.empty()) out.heading("[picture]");
    out.put("jpeg", scenario.picture);
    return out.text();
}

std::string write_house_rules(const HouseRules& house_rules) {
    TomlLines out;
    out.raw("rules", rules_toml(house_rules.rules));
    write_settings(out, house_rules.settings);
    return out.text();
}

std::string toml_text(std::string_view text) {
    return toml_of(text);
}

std::string toml_stands(const StandsPlan& stands) {
    return toml_of(stands);
}

std::string toml_units(std::string_view heading, std::span<const UnitPlan> units) {
    TomlLines out;
    write_units(out, heading, units);
    return out.text();
}

std::string toml_line(const RuleSetting& setting) {
    return fmt::format("{} = {}\n", toml_key(setting.key), toml_setting(setting.value));
}

}  // namespace adjutant
