#include "core/campaign/theatre.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/engine/rule_values.h"
#include "core/model/resources.h"
#include "core/scenario/problems.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "core/toml/toml_reader.h"

namespace adjutant::campaign {
namespace {

constexpr int longest_edge = 26;
constexpr int most_squares = longest_edge * longest_edge;
constexpr int most_features = 100;
constexpr int most_forces = 20;
constexpr int most_brigades = 8;
constexpr int most_of_an_arm = 8;

/// The strengths are part of the file format, so that a change in the battle rules cannot alter an old campaign.
constexpr std::array<std::pair<std::string_view, int>, 3> arms{{{"infantry", 4}, {"cavalry", 4}, {"artillery", 2}}};

std::string given_name(const TomlValue& value) {
    std::string name = value.name();
    if (name.find_first_not_of(" \t") == std::string::npos) value.must_be("a name, and not blank");
    return name;
}

std::string own_name(const TomlValue& table, std::set<std::string>& taken) {
    std::string name = given_name(table["name"]);
    if (!taken.insert(lowered(name)).second)
        table["name"].refuse(fmt::format("The name \"{}\" is used twice. Give each its own.", excerpt(name)));
    return name;
}

Square read_square(const TomlValue& value, const Country& country) {
    const std::optional<Square> square = square_named(value.name());
    if (!square || !country.holds(*square)) {
        value.refuse(fmt::format("\"{}\" is not a square of the map. Give one from A1 to {}.", excerpt(value.name()),
                                 name_of({country.width - 1, country.height - 1})));
    }
    return *square;
}

Path read_squares(const std::optional<TomlValue>& list, const Country& country) {
    Path path;
    if (!list) return path;
    for (const TomlValue& value : list->list(most_squares, R"(["A1", "A2"])"))
        path.push_back(read_square(value, country));
    return path;
}

/// A river may not run corner to corner, or a force could slip between its squares.
Path read_course(const TomlValue& list, const Country& country, bool diagonals) {
    Path path = read_squares(list, country);
    if (path.size() < 2) list.refuse("A road or river needs two squares or more. Add some.");
    for (std::size_t i = 1; i < path.size(); ++i) {
        const Square a = path[i - 1];
        const Square b = path[i];
        if (squares_between(a, b) == 1 && (diagonals || a.x == b.x || a.y == b.y)) continue;
        list.refuse(fmt::format("{} and {} do not {}. List every square on the way.", name_of(a), name_of(b),
                                diagonals ? "touch" : "share a side"));
    }
    return path;
}

Square read_ground(const TomlValue& value, const Country& country) {
    const Square square = read_square(value, country);
    if (country.river_at(square) != nullptr && country.steps_from(square).empty())
        value.refuse(fmt::format("{} is in a river, with no road. Choose another square.", name_of(square)));
    return square;
}

std::vector<Site> read_sites(const TomlValue& top, std::string_view kind, const Country& country) {
    std::vector<Site> sites;
    std::set<std::string> names;
    for (const TomlValue& table : top.list_at(kind, most_features, fmt::format("[[{}]]", kind))) {
        table.allow({"name", "at", "table"});
        Site site{own_name(table, names), read_ground(table["at"], country)};
        if (site_at(sites, site.at))
            table["at"].refuse(fmt::format("{} has a {} already. Choose another square.", name_of(site.at), kind));
        if (const auto key = table.find("table")) site.table = built_in_scenarios()[key->choice(built_in_scenarios())];
        sites.push_back(std::move(site));
    }
    return sites;
}

Country read_country(const TomlValue& top) {
    Country country;
    const TomlValue size = top["map"];
    size.allow({"width", "height"});
    country.width = size["width"].number(2, longest_edge);
    country.height = size["height"].number(2, longest_edge);
    country.woods = read_squares(top.find("woods"), country);
    country.hills = read_squares(top.find("hills"), country);
    for (const TomlValue& road : top.list_at("roads", most_features, R"([["A1", "A2"], ["B1", "C2"]])"))
        country.roads.push_back(read_course(road, country, true));
    for (const TomlValue& river : top.list_at("river", most_features, "[[river]]")) {
        river.allow({"name", "squares"});
        country.rivers.push_back({river.name_at("name"), read_course(river["squares"], country, false)});
    }
    country.survey();
    country.towns = read_sites(top, "town", country);
    country.depots = read_sites(top, "depot", country);
    return country;
}

std::vector<Regiment> read_regiments(const TomlValue& force, std::set<std::string>& brigade_names) {
    std::vector<Regiment> regiments;
    for (const TomlValue& brigade : force["brigades"].list(most_brigades, R"([{ name = "…", infantry = ["…"] }])")) {
        brigade.allow({"name", "infantry", "cavalry", "artillery"});
        const std::string name = own_name(brigade, brigade_names);
        const std::size_t before = regiments.size();
        for (const auto& [arm, stands] : arms) {
            for (const TomlValue& unit : brigade.list_at(arm, most_of_an_arm, R"(["1st Ohio", "2nd Ohio"])"))
                regiments.push_back({given_name(unit), name, std::string(arm), stands});
        }
        if (regiments.size() == before)
            brigade.refuse("This brigade is empty. Give it infantry, cavalry or artillery.");
    }
    if (regiments.empty()) force.refuse("This force has no brigades. Give it one or more.");
    return regiments;
}

void read_side(Theatre& theatre, const TomlValue& table, Side side) {
    std::set<std::string> force_names;
    std::set<std::string> brigade_names;
    for (const TomlValue& force : table["force"].list(most_forces, "[[side.force]]")) {
        force.allow({"name", "commander", "rating", "at", "brigades"});
        ForcePlan plan{side,
                       own_name(force, force_names),
                       force.name_at("commander"),
                       force.number_at("rating", 1, 100),
                       read_ground(force["at"], theatre.country),
                       read_regiments(force, brigade_names)};
        const auto is_in_the_way = [&](const ForcePlan& other) { return other.side != side && other.at == plan.at; };
        if (std::ranges::any_of(theatre.forces, is_in_the_way))
            force["at"].refuse(fmt::format("An enemy force starts at {}. Choose another square.", name_of(plan.at)));
        theatre.forces.push_back(std::move(plan));
    }
    if (force_names.empty()) table.refuse("This side has no forces. Add a [[side.force]].");
}

void read_sides(Theatre& theatre, const TomlValue& top) {
    const std::vector<TomlValue> sides = top["side"].list(2, "[[side]]");
    if (sides.size() != 2) top["side"].refuse("A campaign has two sides: the invader, and then the defender.");
    std::set<std::string> names;
    Scenario trial{.title = theatre.title, .rules = std::string(battle_rules)};
    for (const Side side : both_sides) {
        const TomlValue& table = side == invader ? sides.front() : sides.back();
        table.allow({"name", "color", "force"});
        trial.sides[side].name = theatre.names[side] = own_name(table, names);
        trial.sides[side].color = theatre.colors[side] = table.name_at("color");
        read_side(theatre, table, side);
    }
    // What a battle would refuse is refused now, and not at the first meeting.
    for (const Problem& fault : faults_of(trial))
        (fault.place.side == defender ? sides.back() : sides.front()).refuse(fault.text);
}

RuleValues read_rule_values(const TomlValue& top, const RuleNumbers& kept) {
    RuleValues values = RuleValues::parse(*resource("campaigns/rules.toml"));
    const std::optional<TomlValue> house = top.find("house_rules");
    for (const TomlValue& section : house ? house->entries() : std::vector<TomlValue>()) {
        for (const TomlValue& entry : section.entries()) {
            const std::array setting{
                RuleSetting{fmt::format("{}.{}", section.key(), entry.key()), entry.number(0, 1'000'000)}};
            try {
                values.lay_over(setting);
            } catch (const InputError& error) {
                entry.refuse(error.what());
            }
        }
    }
    for (const auto& [key, value] : kept) values.lay_over(std::array{RuleSetting{key, value}});
    if (values.number("end.draw") > values.number("end.win"))
        house.value_or(top).refuse("end.draw is above end.win. Lower the one or raise the other.");
    return values;
}

Rules rules_in(const RuleValues& values) {
    return {.sight = {values.number("sight.one"), values.number("sight.two"), values.number("sight.three")},
            .neighbour_bound = values.number("battle.neighbour_bound"),
            .winner_recovers = values.number("recovery.winner"),
            .loser_recovers = values.number("recovery.loser"),
            .draw_recovers = values.number("recovery.draw"),
            .rest = values.number("recovery.rest"),
            .beaten_retires = values.number("retreat.beaten"),
            .broken_retires = values.number("retreat.broken"),
            .depot_points = values.number("score.depot"),
            .town_points = values.number("score.town"),
            .exit_points = values.number("score.exit"),
            .turns = values.number("end.turns"),
            .win = values.number("end.win"),
            .draw = values.number("end.draw")};
}

}  // namespace

int ForcePlan::full_strength() const {
    int total = 0;
    for (const Regiment& regiment : regiments) total += regiment.stands;
    return total;
}

Theatre read_theatre(std::string_view toml_text, std::string_view source, const RuleNumbers& kept) {
    const toml::table document = parse_toml(toml_text, source);
    const TomlValue top(document, "campaign", source);
    if (const auto rules = top.find("rules"); rules && !top.find("map"))
        rules->refuse("This is a battle's scenario, and not a campaign. Open it as a battle.");
    top.allow({"title", "briefing", "map", "woods", "hills", "roads", "river", "town", "depot", "side", "house_rules"});
    Theatre theatre{given_name(top["title"]), top.prose_at("briefing"), read_country(top)};
    read_sides(theatre, top);
    const RuleValues values = read_rule_values(top, kept);
    theatre.rules = rules_in(values);
    for (const Rule& rule : values.rules()) theatre.numbers[rule.key] = values.number(rule.key);
    return theatre;
}

std::string_view shipped_campaign() {
    return *resource("campaigns/easton.toml");
}

}  // namespace adjutant::campaign
