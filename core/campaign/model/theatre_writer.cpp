// Writes a campaign's map and forces as TOML.
#include <algorithm>

#include "core/campaign/model/theatre.h"
#include "core/scenario/rules_key.h"
#include "core/scenario/scenario_file.h"
#include "core/toml/toml_writer.h"

namespace adjutant::campaign {
namespace {

std::string toml_squares(const Path& squares) {
    return toml_array(squares, [](Square square) { return toml_string(name_of(square)); });
}

void write_country(TomlWriter& out, const Country& country) {
    std::vector<std::string> roads;
    std::ranges::transform(country.roads, std::back_inserter(roads), toml_squares);
    out.table("map", TomlWriter().number("width", country.width).number("height", country.height))
        .raw("woods", toml_squares(country.woods))
        .raw("hills", toml_squares(country.hills))
        .list("roads", roads);
    for (const River& river : country.rivers)
        out.heading("[[river]]").text("name", river.name).raw("squares", toml_squares(river.squares));
    for (const auto& [heading, sites] :
         {std::pair("[[town]]", &country.towns), std::pair("[[depot]]", &country.depots)}) {
        for (const Site& site : *sites)
            out.heading(heading).required("name", site.name).required("at", name_of(site.at)).text("table", site.table);
    }
}

void write_forces(TomlWriter& out, const SidePlan& side, const std::vector<Square>& starts) {
    out.heading("[[side]]").required("name", side.name).text("color", side.color).text("flag", side.flag);
    for (std::size_t i = 0; const DivisionPlan& force : side.divisions) {
        write_division(out.heading("[[side.force]]"), force);
        out.required("at", name_of(starts[i++]));
        for (const BrigadePlan& brigade : side.brigades) {
            if (brigade.division != force.name) continue;
            write_command(out.heading("[[side.force.brigades]]").required("name", brigade.name), brigade);
            write_units(out, "[[side.force.brigades.unit]]", brigade.units);
        }
    }
}

}  // namespace

std::string write_theatre(const Theatre& theatre) {
    TomlWriter out;
    out.required("title", theatre.title)
        .raw("rules", rules_toml(theatre.armies.rules))
        .text("briefing", theatre.briefing);
    write_country(out, theatre.country);
    std::vector<RuleSetting> house;
    house.reserve(theatre.house.size());
    for (const auto& [key, value] : theatre.house) house.push_back({key, value});
    write_settings(out, "[house_rules]", house);
    write_settings(out, "[battle_rules]", theatre.armies.house_rules);
    for (const Side side : both_sides) write_forces(out, theatre.armies.sides[side], theatre.starts[side]);
    return out.document();
}

}  // namespace adjutant::campaign
