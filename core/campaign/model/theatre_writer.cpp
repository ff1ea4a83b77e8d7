// Writes a campaign's map and forces as TOML.
#include <fmt/core.h>

#include "core/campaign/model/theatre.h"
#include "core/scenario/rules_key.h"
#include "core/scenario/scenario_file.h"
#include "core/text/wording.h"
#include "core/toml/toml_writer.h"

namespace adjutant::campaign {
namespace {

std::string toml_squares(const Path& squares) {
    std::vector<std::string> names;
    names.reserve(squares.size());
    for (const Square square : squares) names.push_back(toml_string(name_of(square)));
    return '[' + joined(names, ", ") + ']';
}

std::string key_if_any(std::string_view key, const std::string& text) {
    return text.empty() ? "" : fmt::format("{} = {}\n", key, toml_string(text));
}

std::string key_if_any(std::string_view key, std::optional<int> number) {
    return number ? fmt::format("{} = {}\n", key, *number) : "";
}

std::string toml_country(const Country& country) {
    std::string text =
        fmt::format("map = {{ width = {}, height = {} }}\nwoods = {}\nhills = {}\nroads = [\n", country.width,
                    country.height, toml_squares(country.woods), toml_squares(country.hills));
    for (const Path& road : country.roads) text += "  " + toml_squares(road) + ",\n";
    text += "]\n";
    for (const River& river : country.rivers)
        text +=
            fmt::format("\n[[river]]\n{}squares = {}\n", key_if_any("name", river.name), toml_squares(river.squares));
    for (const auto& [kind, sites] : {std::pair("town", &country.towns), std::pair("depot", &country.depots)}) {
        for (const Site& site : *sites) {
            text += fmt::format("\n[[{}]]\nname = {}\nat = \"{}\"\n{}", kind, toml_string(site.name), name_of(site.at),
                                key_if_any("table", site.table));
        }
    }
    return text;
}

std::string toml_side(const SidePlan& side, const std::vector<Square>& starts) {
    std::string text =
        fmt::format("\n[[side]]\nname = {}\n{}", toml_string(side.name), key_if_any("color", side.color));
    for (std::size_t i = 0; const DivisionPlan& force : side.divisions) {
        text += fmt::format("\n[[side.force]]\nname = {}\n{}{}at = \"{}\"\n", toml_string(force.name),
                            key_if_any("commander", force.commander), key_if_any("rating", force.rating),
                            name_of(starts[i++]));
        for (const BrigadePlan& brigade : side.brigades) {
            if (brigade.division != force.name) continue;
            text += "\n[[side.force.brigades]]\nname = " + toml_string(brigade.name) + '\n' +
                    key_if_any("commander", brigade.commander) + key_if_any("player", brigade.player) +
                    key_if_any("officers", brigade.officers) + key_if_any("efficiency", brigade.efficiency) +
                    toml_units("[[side.force.brigades.unit]]", brigade.units);
        }
    }
    return text;
}

}  // namespace

std::string write_theatre(const Theatre& theatre) {
    std::string text = "title = " + toml_string(theatre.title) + '\n' + "rules = " + rules_toml(theatre.armies.rules) +
                       '\n' + key_if_any("briefing", theatre.briefing) + toml_country(theatre.country);
    if (!theatre.house.empty()) text += "\n[house_rules]\n";
    for (const auto& [key, value] : theatre.house) text += toml_line({key, value});
    if (!theatre.armies.house_rules.empty()) text += "\n[battle_rules]\n";
    for (const RuleSetting& setting : theatre.armies.house_rules) text += toml_line(setting);
    for (const Side side : both_sides) text += toml_side(theatre.armies.sides[side], theatre.starts[side]);
    return text;
}

}  // namespace adjutant::campaign
