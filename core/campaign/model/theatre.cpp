#include "core/campaign/model/theatre.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <memory>

#include "core/model/resources.h"
#include "core/rules/catalogue.h"
#include "core/scenario/flags.h"
#include "core/scenario/problems.h"
#include "core/scenario/rules_key.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "core/text/wording.h"
#include "core/toml/toml_reader.h"

namespace adjutant::campaign {
namespace {

constexpr int most_squares = longest_edge * longest_edge;
constexpr int most_features = 100;
constexpr int most_forces = 20;
constexpr int most_brigades = 20;
constexpr int most_of_an_arm = 24;
constexpr std::size_t most_faults = 50;
constexpr std::string_view usual_rules = "civil-war";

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

Square read_ground(const TomlValue& value, const Country& country, std::string_view what) {
    const Square square = read_square(value, country);
    if (country.river_at(square) != nullptr && country.steps_from(square).empty())
        value.refuse(fmt::format("{} is in a river, with no road. Choose another square for the {} there.",
                                 name_of(square), what));
    return square;
}

/// Goes on past a fault wherever what follows does not depend on what was wrong.
class TheatreReader {
public:
    TheatreReader(std::string_view toml_text, std::string_view source, const std::optional<KeptRules>& kept)
        : kept_(kept) {
        attempt([&] {
            const toml::table document = parse_toml(toml_text, source);
            read(TomlValue(document, "campaign", source));
        });
    }

    Theatre theatre;
    std::vector<std::string> faults;

private:
    void attempt(const std::function<void()>& work) {
        try {
            if (faults.size() < most_faults) work();
        } catch (const InputError& error) {
            faults.emplace_back(error.what());
        }
    }

    void read(const TomlValue& top) {
        if (const auto rules = top.find("rules"); rules && !top.find("map"))
            rules->refuse("This is a battle's scenario, and not a campaign. Open it as a battle.");
        attempt([&] {
            top.allow({"title", "briefing", "rules", "map", "woods", "hills", "roads", "river", "town", "depot", "side",
                       "house_rules", "battle_rules"});
        });
        attempt([&] { theatre.title = given_name(top["title"]); });
        attempt([&] { theatre.briefing = top.prose_at("briefing"); });
        read_country(top);
        attempt([&] { read_armies(top); });
        attempt([&] { read_numbers(top); });
    }

    void read_country(const TomlValue& top) {
        Country& country = theatre.country;
        const TomlValue size = top["map"];
        size.allow({"width", "height"});
        country.width = size["width"].number(2, longest_edge);
        country.height = size["height"].number(2, longest_edge);
        attempt([&] { country.woods = read_squares(top.find("woods"), country); });
        attempt([&] { country.hills = read_squares(top.find("hills"), country); });
        for (const TomlValue& road : top.list_at("roads", most_features, R"([["A1", "A2"], ["B1", "C2"]])"))
            attempt([&] { country.roads.push_back(read_course(road, country, true)); });
        for (const TomlValue& river : top.list_at("river", most_features, "[[river]]")) {
            attempt([&] {
                river.allow({"name", "squares"});
                const Path squares = read_course(river["squares"], country, false);
                country.rivers.push_back({river.name_at("name"), squares});
            });
        }
        country.survey();
        read_sites(top, "town", country.towns);
        read_sites(top, "depot", country.depots);
    }

    void read_sites(const TomlValue& top, std::string_view kind, std::vector<Site>& sites) {
        std::set<std::string> names;
        for (const TomlValue& table : top.list_at(kind, most_features, fmt::format("[[{}]]", kind))) {
            attempt([&] {
                table.allow({"name", "at", "table"});
                Site site{own_name(table, names)};
                site.at = read_ground(table["at"], theatre.country, kind);
                if (site_at(sites, site.at)) {
                    table["at"].refuse(
                        fmt::format("{} has a {} already. Choose another square.", name_of(site.at), kind));
                }
                if (const auto key = table.find("table"))
                    site.table = built_in_scenarios()[key->choice(built_in_scenarios())];
                sites.push_back(std::move(site));
            });
        }
    }

    void read_battle_rules(const TomlValue& top) {
        Scenario& armies = theatre.armies;
        const std::optional<TomlValue> named = top.find("rules");
        const std::optional<TomlValue> house = top.find("battle_rules");
        const Decoded read = kept_   ? Decoded{kept_->battle_rules}
                             : named ? rules_named(*named, path_from(top.source()).parent_path())
                                     : Decoded{std::string(usual_rules)};
        armies.rules = read.text;
        theatre.book_note = read.note;
        if (house) read_settings(*house, "", armies.house_rules);
        const Scenario bare{.title = "Trial",
                            .rules = armies.rules,
                            .house_rules = armies.house_rules,
                            .sides = {{.name = "First"}, {.name = "Second"}}};
        for (const Problem& fault : faults_of(bare))
            (fault.key == "rules" ? named : house).value_or(top).refuse(fault.text);
        rules_ = make_rules(armies.rules, armies.house_rules);
    }

    void read_armies(const TomlValue& top) {
        read_battle_rules(top);
        const std::vector<TomlValue> sides = top["side"].list(2, "[[side]]");
        if (sides.size() != 2) top["side"].refuse("A campaign has two sides: the invader, and then the defender.");
        std::set<std::string> names;
        for (const Side side : both_sides) {
            const TomlValue& table = side == invader ? sides.front() : sides.back();
            table.allow({"name", "color", "flag", "force"});
            theatre.armies.sides[side] = {.name = own_name(table, names)};
            theatre.armies.sides[side].color = table.name_at("color");
            theatre.armies.sides[side].flag = read_flag(table);
            read_forces(table, side);
        }
        theatre.armies.title = "The armies";
        number_regiments(theatre.armies);
        // What a battle would refuse is refused now, and not at the first meeting.
        for (const Problem& fault : faults_of(theatre.armies)) {
            const Side side = fault.place.side.value_or(invader);
            const TomlValue& whole = side == invader ? sides.front() : sides.back();
            attempt([&] { (fault.place.brigade ? brigades_[side][*fault.place.brigade] : whole).refuse(fault.text); });
        }
    }

    void read_forces(const TomlValue& table, Side side) {
        std::set<std::string> force_names;
        std::set<std::string> brigade_names;
        const std::vector<TomlValue> forces = table["force"].list(most_forces, "[[side.force]]");
        if (forces.empty()) table.refuse("This side has no forces. Add a [[side.force]].");
        for (const TomlValue& force : forces) {
            attempt([&] {
                force.allow({"name", "commander", "rating", "at", "brigades"});
                DivisionPlan plan{own_name(force, force_names)};
                plan.commander = force.name_at("commander");
                plan.rating = force.number_at("rating", 1, 100);
                theatre.armies.sides[side].divisions.push_back(plan);
                attempt([&] { read_start(force["at"], side); });
                const auto brigades = force["brigades"].list(most_brigades, R"([{ name = "…", infantry = ["…"] }])");
                if (brigades.empty()) force.refuse("This force has no brigades. Give it one or more.");
                for (const TomlValue& brigade : brigades)
                    attempt([&] { read_brigade(brigade, side, plan.name, brigade_names); });
            });
        }
    }

    void read_start(const TomlValue& value, Side side) {
        const Square at = read_ground(value, theatre.country, "force");
        if (among(theatre.starts[enemy_of(side)], at))
            value.refuse(fmt::format("An enemy force starts at {}. Choose another square.", name_of(at)));
        theatre.starts[side].push_back(at);
    }

    void read_brigade(const TomlValue& table, Side side, const std::string& force, std::set<std::string>& names) {
        std::vector<std::string> keys{"name", "commander", "player", "officers", "efficiency", "unit"};
        BrigadePlan brigade{own_name(table, names), force};
        brigade.commander = table.name_at("commander");
        brigade.player = table.name_at("player");
        brigade.officers = table.number_at("officers", 1, 999);
        brigade.efficiency = table.number_at("efficiency", 1, 999);
        for (const TypeSpec& type : declaration_of(*rules_).types) {
            if (among(keys, type.key)) continue;
            keys.push_back(type.key);
            for (const TomlValue& unit : table.list_at(type.key, most_of_an_arm, R"(["1st Ohio", "2nd Ohio"])"))
                brigade.units.push_back({given_name(unit), type.key});
        }
        for (const TomlValue& entry : table.entries()) {
            if (among(keys, entry.key())) continue;
            entry.refuse(fmt::format("A brigade has no \"{}\" in these rules. {}", excerpt(entry.key()),
                                     did_you_mean(entry.key(), keys)));
        }
        for (const TomlValue& unit : table.list_at("unit", most_of_an_arm, R"([{ name = "…", type = "…" }])")) {
            for (const char* key : {"stands_lost", "markers", "at", "facing", "hidden", "reserve"}) {
                if (const auto value = unit.find(key))
                    value->refuse(fmt::format("\"{}\" belongs to one battle, and not to a campaign. Remove it.", key));
            }
            brigade.units.push_back(read_unit_plan(unit));
        }
        if (brigade.units.empty()) table.refuse("This brigade is empty. Give it a regiment or more.");
        theatre.armies.sides[side].brigades.push_back(std::move(brigade));
        brigades_[side].push_back(table);
    }

    void read_numbers(const TomlValue& top) {
        const std::optional<TomlValue> house = top.find("house_rules");
        for (const TomlValue& section : house ? house->entries() : std::vector<TomlValue>()) {
            for (const TomlValue& entry : section.entries()) {
                attempt([&] {
                    const RuleNumbers one{
                        {fmt::format("{}.{}", section.key(), entry.key()), entry.number(0, 1'000'000)}};
                    try {
                        rule_values(one);
                    } catch (const InputError& error) {
                        entry.refuse(error.what());
                    }
                    theatre.house.insert(*one.begin());
                });
            }
        }
        theatre.numbers = kept_ ? numbers_for_begun(kept_->numbers) : numbers_for_new(theatre.house);
        try {
            theatre.rules = rules_from(theatre.numbers);
        } catch (const InputError& error) {
            house.value_or(top).refuse(error.what());
        }
    }

    const std::optional<KeptRules>& kept_;
    std::shared_ptr<const RuleSet> rules_;
    PerSide<std::vector<TomlValue>> brigades_;  ///< Where each of the armies' brigades is written.
};

}  // namespace

Theatre read_theatre(std::string_view toml_text, std::string_view source, const std::optional<KeptRules>& kept) {
    TheatreReader reader(toml_text, source, kept);
    if (!reader.faults.empty()) throw InputError(reader.faults.front());
    return std::move(reader.theatre);
}

std::vector<std::string> faults_in(std::string_view toml_text, std::string_view source) {
    const std::optional<KeptRules> none;
    return TheatreReader(toml_text, source, none).faults;
}

std::string_view shipped_campaign() {
    return *resource("campaigns/easton.toml");
}

}  // namespace adjutant::campaign
