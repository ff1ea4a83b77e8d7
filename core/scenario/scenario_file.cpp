#include "core/scenario/scenario_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/book/book_file.h"
#include "core/engine/rule_set.h"
#include "core/model/resources.h"
#include "core/rules/catalogue.h"
#include "core/scenario/flags.h"
#include "core/scenario/problems.h"
#include "core/scenario/rules_key.h"
#include "core/scenario/script_file.h"
#include "core/text/errors.h"
#include "core/text/file_kind.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "core/toml/toml_reader.h"

namespace adjutant {
namespace {

constexpr auto built_in_keys = std::to_array<std::string_view>(
    {"puerco-gordo", "puerco-gordo-club", "easton", "crumpton", "abbey-of-puy", "simgrad", "hallams-bridge",
     "harnby-moor", "kassar-wells", "plain-of-lykos", "essen-mill", "ferme-du-bois"});

Point read_point(const TomlValue& value, Measure measure) {
    const toml::array* pair = value.node().as_array();
    if (pair == nullptr || pair->size() != 2) value.must_be("given in pairs of lengths, such as [70, 33]");
    const std::vector<TomlValue> parts = value.list(2, "[x, y]");
    const Length farthest = inches(limits::table_inches);
    return {parts[0].length(-farthest, farthest, measure), parts[1].length(-farthest, farthest, measure)};
}

/// A width or depth that is left out is 0.
std::optional<Size> read_size(const std::optional<TomlValue>& value, Length least, Length most, Measure measure) {
    if (!value) return std::nullopt;
    value->allow({"width", "depth"});
    Size size;
    if (const auto width = value->find("width")) size.width = width->length(least, most, measure);
    if (const auto depth = value->find("depth")) size.depth = depth->length(least, most, measure);
    return size;
}

void complete_size(std::optional<Size>& size, Size usual) {
    if (size && size->width == Length{}) size->width = usual.width;
    if (size && size->depth == Length{}) size->depth = usual.depth;
}

Terrain read_terrain(const TomlValue& table, const Scenario& scenario) {
    table.allow({"kind", "outline", "name", "objective", "held_by", "holds", "points"});
    Terrain terrain{.kind = static_cast<TerrainKind>(table["kind"].choice(terrain_keys)),
                    .name = table.name_at("name"),
                    .objective = table.flag_at("objective"),
                    .held_by = read_side_at(table, "held_by", scenario),
                    .holds = table.number_at("holds", 1, limits::units),
                    .points = table.number_at("points", 0, limits::goal_points).value_or(0)};
    if (terrain.points > 0) terrain.objective = true;
    for (const TomlValue& point : table["outline"].list(limits::outline_points, "[[0, 0], [9, 0], [9, 6]]")) {
        terrain.outline.push_back(read_point(point, scenario.measure));
    }
    return terrain;
}

Facing read_facing(const TomlValue& value) {
    const std::optional<double> degrees = value.node().is_number() ? value.node().value<double>() : std::nullopt;
    if (degrees && std::abs(*degrees) <= 360) return Facing(static_cast<int>(std::lround(*degrees)));
    value.must_be("degrees clockwise from north, from 0 to 360");
}

std::optional<UnitNumber> read_unit_number(const TomlValue& table, std::string_view key) {
    const std::optional<int> number = table.number_at(key, 1, limits::unit_number);
    return number ? std::optional(UnitNumber(*number)) : std::nullopt;
}

UnitPlan read_unit(const TomlValue& table, Measure measure) {
    table.allow({"name", "type", "number", "stands", "stands_lost", "figures", "formation", "markers", "at", "facing",
                 "hidden", "reserve", "reserves", "stats", "states", "grade", "player", "flag"});
    UnitPlan unit;
    unit.name = table["name"].name();
    unit.type = table["type"].name();
    unit.player = table.name_at("player");
    unit.flag = read_flag(table);
    unit.number = read_unit_number(table, "number");
    unit.stands = read_stands(table.find("stands"));
    unit.stands_lost = read_stands(table.find("stands_lost"));
    unit.figures = table.number_at("figures", 1, limits::figures);
    unit.markers = table.number_at("markers", 0, limits::markers);
    unit.hidden = table.flag_at("hidden");
    unit.reserve = table.flag_at("reserve");
    if (const auto states = table.find("states")) {
        for (const TomlValue& state : states->entries()) unit.states[std::string(state.key())] = state.name();
    }
    if (const auto word = table.find("formation")) {
        unit.formation = from_key<Formation>(formation_keys, lowered(word->name()));
        if (!unit.formation) unit.states["formation"] = word->name();
    }
    if (const auto grade = table.find("grade")) unit.grade = static_cast<Grade>(grade->choice(grade_keys));
    if (const auto at = table.find("at")) unit.at = read_point(*at, measure);
    if (const auto facing = table.find("facing")) unit.facing = read_facing(*facing);
    if (const auto stats = table.find("stats")) unit.stats = stats->stats();
    if (const auto reserves = table.find("reserves")) {
        unit.reserves.emplace();
        for (const TomlValue& line : reserves->entries()) {
            unit.reserves->push_back({std::string(line.key()), line.number(0, limits::reserve_points)});
        }
    }
    return unit;
}

std::vector<UnitPlan> read_units(const TomlValue& owner, std::string_view heading, Measure measure) {
    std::vector<UnitPlan> units;
    for (const TomlValue& unit : owner.list_at("unit", limits::units, heading))
        units.push_back(read_unit(unit, measure));
    return units;
}

BrigadePlan read_brigade(const TomlValue& table, Measure measure) {
    table.allow({"name", "division", "commander", "player", "officers", "efficiency", "commander_with", "late",
                 "arrives", "enters", "unit"});
    BrigadePlan brigade;
    brigade.name = table["name"].name();
    brigade.division = table.name_at("division");
    brigade.commander = table.name_at("commander");
    brigade.player = table.name_at("player");
    brigade.officers = table.number_at("officers", 0, 999);
    brigade.efficiency = table.number_at("efficiency", 1, 999);
    brigade.commander_with = read_unit_number(table, "commander_with");
    brigade.arrives = table.number_at("arrives", 1, limits::bounds);
    if (const auto enters = table.find("enters")) brigade.enters = read_point(*enters, measure);
    brigade.late = table.flag_at("late") || brigade.arrives || brigade.enters;
    brigade.units = read_units(table, "[[side.brigade.unit]]", measure);
    return brigade;
}

SidePlan read_side(const TomlValue& table, Measure measure) {
    table.allow(
        {"name", "commander", "rating", "color", "briefing", "baseline", "division", "brigade", "unit", "flag"});
    SidePlan side;
    side.flag = read_flag(table);
    side.name = table["name"].name();
    side.commander = table.name_at("commander");
    side.rating = table.number_at("rating", 1, 100);
    side.color = table.name_at("color");
    side.briefing = table.prose_at("briefing");
    if (const auto edge = table.find("baseline")) side.baseline = static_cast<Edge>(edge->choice(edge_keys));
    for (const TomlValue& division : table.list_at("division", limits::brigades, "[[side.division]]")) {
        division.allow({"name", "commander", "rating"});
        DivisionPlan& plan = side.divisions.emplace_back();
        plan.name = division["name"].name();
        plan.commander = division.name_at("commander");
        plan.rating = division.number_at("rating", 1, 100);
    }
    for (const TomlValue& brigade : table.list_at("brigade", limits::brigades, "[[side.brigade]]")) {
        side.brigades.push_back(read_brigade(brigade, measure));
    }
    side.units = read_units(table, "[[side.unit]]", measure);
    return side;
}

using Folder = std::optional<std::filesystem::path>;

/// The value that a fault is about, or as near to it as the file has.
TomlValue value_at(const Problem& fault, const toml::table& document, std::string_view source) {
    toml::node_view<const toml::node> node(&document);
    if (fault.place.terrain) node = node["terrain"][*fault.place.terrain];
    if (const auto& part = fault.place.script) node = node[key_of(script_keys, part->kind)][part->index];
    if (fault.place.side) node = node["side"][static_cast<std::size_t>(*fault.place.side)];
    if (fault.place.division) node = node["division"][*fault.place.division];
    if (fault.place.brigade) node = node["brigade"][*fault.place.brigade];
    if (fault.place.unit) node = node["unit"][*fault.place.unit];
    for (std::string_view rest = fault.key; !rest.empty();) {
        // A dotted key may have been written whole, in quotes.
        const std::string_view part = node[rest] ? rest : rest.substr(0, rest.find('.'));
        if (!node[part]) break;
        node = node[part];
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    }
    return {node ? *node.node() : document, fault.key, source};
}

/// Refuses the file at the line of the first fault in what was read from it.
void refuse_faults(const Scenario& scenario, const toml::table& document, std::string_view source) {
    const std::vector<Problem> faults = faults_of(scenario);
    if (!faults.empty()) value_at(faults.front(), document, source).refuse(faults.front().text);
}

/// The file gave them in its own measure.
void take_lengths_as_measured(std::vector<RuleSetting>& settings, const Scenario& scenario) {
    if (scenario.measure == Measure() || settings.empty()) return;
    const auto rules = make_rules(scenario.rules);
    for (RuleSetting& setting : settings) {
        if (const auto length = as_length(setting.value); length && rules->values().is_length(setting.key))
            setting.value = scenario.measure.length(length->in_inches());
    }
}

/// The rules and house rules of a file, checked.
Scenario read_rules_in(const TomlValue& top, const toml::table& document, std::string_view source,
                       const Folder& folder = {}, std::string* book_note = nullptr) {
    Scenario rules_only{.title = "Rules", .sides = {{.name = "First"}, {.name = "Second"}}};
    Decoded rules = rules_named(top["rules"], folder);
    rules_only.rules = std::move(rules.text);
    if (book_note != nullptr) *book_note = rules.note;
    if (const auto inch = top.find("inch")) {
        const std::optional<Measure> measure = inch->node().is_string() ? read_measure(inch->name()) : std::nullopt;
        if (!measure) inch->must_be(measure_wanted);
        rules_only.measure = *measure;
    }
    if (rules_only.measure != Measure()) refuse_faults(rules_only, document, source);
    if (const auto settings = top.find("house_rules")) read_settings(*settings, "", rules_only.house_rules);
    take_lengths_as_measured(rules_only.house_rules, rules_only);
    refuse_faults(rules_only, document, source);
    return rules_only;
}

Scenario read_document(const toml::table& document, std::string_view source, const Folder& folder = {},
                       std::string* book_note = nullptr) {
    const TomlValue top(document, "scenario", source);
    if (const auto map = top.find("map"); map && map->node().is_table())
        map->refuse("This is a campaign's map, and not a scenario. Start a campaign from it.");
    if (const auto house = top.find("house_rules"); house && !top.find("title") && !top.find("side"))
        house->refuse("This is a set of house rules, and not a scenario. Load it in the house-rule form.");
    if (const auto phases = top.find("phases"); phases && !top.find("side"))
        phases->refuse("This is a rule book, and not a scenario. Name it as the \"rules\" of a scenario.");
    top.allow({"title", "rules", "table", "base", "briefing", "victory", "backdrop", "house_rules", "terrain", "side",
               "goal", "event", "reminder", "card", "armies_break", "picture", "inch"});
    Scenario scenario = read_rules_in(top, document, source, folder, book_note);
    const Position usual = empty_table(scenario);
    scenario.title = top["title"].name();
    scenario.briefing = top.prose_at("briefing");
    scenario.victory = top.prose_at("victory");
    scenario.backdrop = top.prose_at("backdrop");
    scenario.table = read_size(top.find("table"), inches(6), inches(limits::table_inches), scenario.measure);
    scenario.base = read_size(top.find("base"), inches(0.1), inches(limits::base_inches), scenario.measure);
    complete_size(scenario.table, usual.battle.table);
    complete_size(scenario.base, usual.battle.base);

    const std::vector<TomlValue> sides = top.list_at("side", limits::brigades, "[[side]]");
    if (sides.size() != 2) {
        (sides.empty() ? top : sides.back())
            .refuse(fmt::format("A scenario has two sides, and this has {}. Begin each with [[side]].", sides.size()));
    }
    scenario.sides.first = read_side(sides[0], scenario.measure);
    scenario.sides.second = read_side(sides[1], scenario.measure);
    for (const TomlValue& terrain : top.list_at("terrain", limits::terrain_features, "[[terrain]]")) {
        scenario.terrain.push_back(read_terrain(terrain, scenario));
    }
    read_script(top, scenario);
    for (ScriptEvent& event : scenario.events) take_lengths_as_measured(event.rules, scenario);
    if (const auto picture = top.find("picture")) {
        picture->allow({"jpeg"});
        scenario.picture = (*picture)["jpeg"].prose();
    }
    return scenario;
}

}  // namespace

Findings check_scenario(std::string_view toml_text, std::string_view source, const Folder& folder) {
    const toml::table document = parse_toml(toml_text, source);
    std::string book_note;
    const Scenario scenario = read_document(document, source, folder, &book_note);
    const auto with_lines = [&](const std::vector<Problem>& problems) {
        std::vector<std::string> texts;
        for (const Problem& problem : problems) {
            const auto line = value_at(problem, document, source).node().source().begin.line;
            texts.push_back(fmt::format("{}, line {}: {}", source, std::max(line, 1U), problem.text));
        }
        return texts;
    };
    Findings findings{with_lines(faults_of(scenario))};
    if (findings.faults.empty()) findings.warnings = with_lines(warnings_about(scenario));
    if (!book_note.empty()) findings.warnings.push_back(book_note);
    return findings;
}

Scenario read_scenario(std::string_view toml_text, std::string_view source, const Folder& folder,
                       std::string* book_note) {
    const toml::table document = parse_toml(toml_text, source);
    Scenario scenario = read_document(document, source, folder, book_note);
    refuse_faults(scenario, document, source);
    return scenario;
}

Scenario read_draft(std::string_view toml_text, std::string_view source) {
    return read_document(parse_toml(toml_text, source), source);
}

UnitPlan read_unit_plan(const TomlValue& table) {
    return read_unit(table, {});
}

HouseRules read_house_rules(std::string_view toml_text, std::string_view source) {
    const toml::table document = parse_toml(toml_text, source);
    const TomlValue top(document, "house-rule file", source);
    if (!top.find("side")) top.allow({"rules", "house_rules"});
    Scenario scenario = read_rules_in(top, document, source);
    return {std::move(scenario.rules), std::move(scenario.house_rules)};
}

std::span<const std::string_view> built_in_scenarios() {
    return built_in_keys;
}

LoadedScenario load_scenario(const std::filesystem::path& key_or_file) {
    const std::string name = path_text(key_or_file);
    if (const auto text = resource(fmt::format("scenarios/{}.toml", name))) {
        return {read_scenario(*text, name), std::string(*text)};
    }
    std::error_code error;
    if (!key_or_file.has_extension() && !key_or_file.has_parent_path() &&
        !std::filesystem::exists(key_or_file, error)) {
        const std::vector<std::string> keys(built_in_keys.begin(), built_in_keys.end());
        throw InputError(
            fmt::format("\"{}\" is neither a file nor a built-in scenario. {}", name, did_you_mean(name, keys)));
    }
    const std::string ending = lowered(path_text(key_or_file.extension()));
    if (std::ranges::count(std::array{".csv", ".tsv", ".xlsx", ".ods"}, ending) > 0 &&
        kind_of(key_or_file) != FileKind::scenario) {
        throw InputError(name +
                         " is an army list, and not a scenario. Import it in the editor, or with \"adjutant import\".");
    }
    if (const auto held = kind_of(key_or_file);
        held == FileKind::pdf || held == FileKind::web_page || held == FileKind::markdown)
        throw InputError(name +
                         " is a document, and not a battle or a scenario. Their names end in .battle and .toml.");
    const Decoded file = read_text(key_or_file);
    std::string book_note;
    Scenario scenario = read_scenario(file.text, name, key_or_file.parent_path(), &book_note);
    // A battle keeps this text, and must not depend on a rule book that lies beside it.
    std::string text = book::is_rule_book(scenario.rules) ? write_scenario(scenario) : file.text;
    return {std::move(scenario), std::move(text), joined(std::array{file.note, book_note}, "\n")};
}

}  // namespace adjutant
