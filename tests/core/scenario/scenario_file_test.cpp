#include "core/scenario/scenario_file.h"

#include <gmock/gmock.h>

#include <set>

#include "core/opponent/simulate/simulate.h"
#include "core/rules/catalogue.h"
#include "core/scenario/editing.h"
#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "tests/support/scratch_folder.h"

namespace adjutant {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string small_scenario = R"(title = "Légère"
rules = "napoleonic"
[house_rules]
morale.marker_penalty = 10
[[terrain]]
kind = "town"
outline = [[83, 37], [100.5, 37], [100, 50]]
held_by = "British"
[[side]]
name = "French"
[[side.brigade]]
name = "Cavalry"
officers = 3
[[side.brigade.unit]]
number = 11
name = "1st Hussars"
type = "cavalry"
at = [70, 33.25]
[[side]]
name = "British"
[[side.unit]]
name = "24th Foot"
type = "line"
)";

std::string with(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

std::string fault_in(const std::string& text) {
    return message_of<InputError>([&] { read_scenario(text, "my.toml"); });
}

TEST(ScenarioFile, WhatIsLeftOutStaysOut) {
    const Scenario scenario = read_scenario(small_scenario, "");
    const UnitPlan hussars{
        .name = "1st Hussars", .type = "cavalry", .number = UnitNumber(11), .at = Point{inches(70), inches(33.25)}};
    EXPECT_EQ(scenario.sides.first.brigades.at(0).units.at(0), hussars);
    EXPECT_EQ(scenario.terrain.at(0).held_by, Side::second);
    EXPECT_EQ(scenario.house_rules, (std::vector<RuleSetting>{{"morale.marker_penalty", 10}}));
    EXPECT_FALSE(scenario.table);
}

TEST(ScenarioFile, HalfASizeIsCompletedFromTheRules) {
    EXPECT_EQ(read_scenario("table.width = 72\n" + small_scenario, "").table, (Size{inches(72), inches(60)}));
}

TEST(ScenarioFile, EachFaultNamesItsLineAndItsCure) {
    struct Case {
        const char* from;
        const char* to;
        int line;
        const char* cure;
    };
    for (const Case& bad : std::initializer_list<Case>{
             {"title", "titel", 1, "Did you mean \"title\"?"},
             {"napoleonic", "napoleon", 2, "Did you mean \"napoleonic\"?"},
             {"marker_penalty", "marker_penalti", 4, "\"morale.marker_penalty\"?"},
             {"morale.marker_penalty = 10", "status_deck.end = 0", 4, "from 1"},
             {"= 10", "= \"ten\"", 4, "whole number"},
             {"\"town\"", "\"towm\"", 6, "Did you mean \"town\"?"},
             {", [100, 50]]", "]", 7, "3 points"},
             {"held_by = \"British\"", "held_by = \"Brits\"", 8, "Did you mean \"British\"?"},
             {"officers = 3", "oficers = 3", 13, "Did you mean \"officers\"?"},
             {"officers = 3", "officers = \"3\"", 13, "without quotes"},
             {"officers = 3", "officers = 99", 13, "at most"},
             {"officers = 3", "efficiency = 3", 13, "Remove it"},
             {"officers = 3", "division = \"First\"", 13, "[[side.division]]"},
             {"officers = 3", "commander_with = 12", 13, "no unit 12"},
             {"name = \"1st Hussars\"\n", "", 14, "no \"name\""},
             {"\"1st Hussars\"", "“1st Hussars”", 16, "straight quotes"},
             {"\"cavalry\"", "\"cavalery\"", 17, "Did you mean \"cavalry\"?"},
             {"[70, 33.25]", "[170, 33]", 18, "off the table"},
             {"[70, 33.25]", "[70, nan]", 18, "inches"},
             {"[70, 33.25]", "[70]", 18, "pairs"},
             {"at = [70, 33.25]", "formation = \"square\"", 18, "mounted"},
             {"at = [70, 33.25]", "stands = { tank = 2 }", 18, "one number"},
             {"at = [70, 33.25]", "stands = 99999999999", 18, "from 0 to 99"},
             {"at = [70, 33.25]", "reserves = { picnic = 100 }", 18, "Did you mean"},
             {"type = \"line\"", "type = \"line\"\nnumber = 11", 24, "already belongs to 1st Hussars"},
             {"type = \"line\"", "type = \"line\"\n[[side]]\nname = \"Swedes\"", 24, "two sides"},
         }) {
        EXPECT_THAT(fault_in(with(small_scenario, bad.from, bad.to)),
                    AllOf(HasSubstr("my.toml, line " + std::to_string(bad.line) + ":"), HasSubstr(bad.cure)))
            << bad.to;
    }
}

TEST(ScenarioFile, HoweverWindowsSavesItItReadsTheSame) {
    std::string crlf;
    for (const char letter : small_scenario) crlf += letter == '\n' ? "\r\n" : std::string(1, letter);
    const std::string ansi = with(crlf, "Légère", "L\xE9g\xE8re");
    std::string little;
    std::string big;
    for (const char letter : ansi) {
        little += {letter, '\0'};
        big += {'\0', letter};
    }
    for (const std::string& text : {crlf, "\xEF\xBB\xBF" + crlf, ansi, "\xFF\xFE" + little, "\xFE\xFF" + big}) {
        EXPECT_EQ(read_scenario(decoded(text, "").text, ""), read_scenario(small_scenario, ""));
    }
    EXPECT_THAT(message_of<InputError>([&] { decoded(little, ""); }), HasSubstr("save it as UTF-8"));
}

TEST(ScenarioFile, TextThatIsEmptyDeepOrDenseIsRefused) {
    std::string dotted;
    std::string dense = "a = [";
    for (int i = 0; i < 700'000; ++i) {
        dotted += "a.";
        dense += "1,";
    }
    EXPECT_THAT(fault_in(" \n"), HasSubstr("is empty"));
    EXPECT_THAT(fault_in(dotted + "a = 1"), HasSubstr("nested"));
    EXPECT_THAT(fault_in("a = " + std::string(100'000, '[')), HasSubstr("nested"));
    EXPECT_THAT(fault_in(dense), HasSubstr("limit"));
}

TEST(ScenarioFile, EveryValueSurvivesWritingAndReading) {
    const std::string awkward = "O'Neil & \"Søn\" \\ <b>.1.2.3.4.5.6.7.8.9.0.1.2.3.4.5.6.7.8</b> # %1";
    Scenario scenario = read_scenario(small_scenario, "");
    const std::string situation(declaration_of(*make_rules("napoleonic")).situations.at(0).key);
    scenario.briefing = "\n" + awkward + "\n\n\t\"\"\" ends in a quote\"";
    scenario.victory = scenario.backdrop = scenario.terrain[0].name = awkward;
    scenario.table = {inches(120.25), inches(48)};
    scenario.base = {inches(0.79), inches(1)};
    scenario.house_rules.push_back({"types.old guard.like", std::string("line")});
    scenario.house_rules.push_back({"base.width", inches(2)});
    scenario.terrain[0].holds = 2;
    scenario.terrain[0].objective = true;
    const UnitPlan unit{awkward,
                        "old guard",
                        UnitNumber(7),
                        3,
                        1,
                        12,
                        Formation::square,
                        2,
                        Point{inches(0.07), inches(48)},
                        Facing(359),
                        false,
                        true,
                        std::vector<ReserveLine>{{situation, 700}}};
    const BrigadePlan brigade{"B", awkward, "C", "P", 2, {}, UnitNumber(7), true, 3, {unit}};
    scenario.sides.second = {awkward, "C", 60, "#aa0000", "Hold.", Edge::east, {{awkward, "D", 50}}, {brigade}, {}};
    EXPECT_EQ(read_scenario(write_scenario(scenario), ""), scenario);
}

TEST(ScenarioFile, AClubsHouseRulesAreAFileOfTheirOwn) {
    const HouseRules club{"napoleonic", {{"morale.marker_penalty", 10}}};
    EXPECT_EQ(read_house_rules(write_house_rules(club), ""), club);
    EXPECT_EQ(read_house_rules(small_scenario, ""), club);
    EXPECT_THROW(read_house_rules("rules = \"napoleonic\"\nmorale.marker_penalty = 10", ""), InputError);
}

TEST(ScenarioFile, AnotherKindOfFileIsNamedForWhatItIs) {
    const std::string club = write_house_rules({"napoleonic", {{"morale.marker_penalty", 10}}});
    EXPECT_THAT(message_of<InputError>([&] { read_scenario(club, ""); }), HasSubstr("a set of house rules"));
    EXPECT_THAT(message_of<InputError>([] { read_scenario("title = 'V'\nmap = {width = 6}", ""); }),
                HasSubstr("a campaign's map"));
    EXPECT_THAT(message_of<InputError>([] { load_scenario("ours.CSV"); }), HasSubstr("an army list"));
}

TEST(Editing, TerrainThatASmallerTableLeavesOutIsAProblem) {
    Scenario scenario = load_scenario("puerco-gordo-club").scenario;
    scenario.table->width = inches(48);
    for (const Side side : both_sides) take_off_map(scenario, side);
    EXPECT_THAT(warnings_about(scenario),
                testing::Contains(testing::Field(&Problem::text, HasSubstr("Puerco Gordo lies off the table"))));
}

TEST(BuiltInScenarios, HaveNothingDoubtfulAndSurviveSaving) {
    for (const std::string_view key : built_in_scenarios()) {
        const Scenario scenario = load_scenario(key).scenario;
        for (const Problem& doubt : warnings_about(scenario)) ADD_FAILURE() << key << ": " << doubt.text;
        EXPECT_EQ(read_scenario(write_scenario(scenario), key), scenario);
    }
}

TEST(BuiltInScenarios, PuercoGordoIsEightBrigadesAgainstSix) {
    const Scenario scenario = load_scenario("puerco-gordo").scenario;
    EXPECT_EQ(scenario.sides.first.brigades.size(), 8);
    EXPECT_EQ(scenario.sides.second.brigades.size(), 6);
    EXPECT_EQ(muster(scenario).battle.units.size(), 56);
}

TEST(Editing, AnyScenarioCanChangeToAnyRules) {
    for (const std::string_view key : built_in_scenarios()) {
        for (const std::string_view rules : rule_set_keys()) {
            Scenario scenario = load_scenario(key).scenario;
            change_rules(scenario, rules);
            for (const Problem& fault : faults_of(scenario))
                ADD_FAILURE() << key << " as " << rules << ": " << fault.text;
        }
    }
}

TEST(Editing, ACopiedBrigadeGetsItsOwnNameNumbersAndGround) {
    Scenario scenario = load_scenario("puerco-gordo-club").scenario;
    const Place copy = duplicate_part(scenario, {.side = Side::first, .brigade = 0});
    EXPECT_EQ(scenario.sides.first.brigades.at(*copy.brigade).name, scenario.sides.first.brigades[0].name + " (2)");
    ASSERT_TRUE(faults_of(scenario).empty());
    for (const Problem& doubt : warnings_about(scenario)) ADD_FAILURE() << doubt.text;
}

TEST(Editing, AStandardBrigadeJoinsTheDivisionThatIsSelected) {
    Scenario scenario = blank_scenario("civil-war");
    const Position position = muster_draft(scenario);
    const Declaration& rules = declaration_of(*position.rules);
    const Place first = add_division(scenario, Side::second);
    add_division(scenario, Side::second);
    add_standard_brigade(scenario, add_standard_brigade(scenario, first, rules), rules);
    add_standard_brigade(scenario, {.side = Side::second}, rules);
    std::vector<std::string> divisions;
    std::ranges::transform(scenario.sides.second.brigades, std::back_inserter(divisions), &BrigadePlan::division);
    EXPECT_THAT(divisions, testing::ElementsAre("1st Division", "1st Division", "2nd Division"));
}

Scenario armies_of(int brigades, Edge baseline) {
    Scenario scenario = blank_scenario("civil-war");
    scenario.terrain = load_scenario("easton").scenario.terrain;
    scenario.sides = {{.name = "Blue", .baseline = baseline}, {.name = "Grey"}};
    for (const Side side : both_sides) {
        for (int n = 0; n < brigades; ++n) {
            scenario.sides[side].brigades.push_back(
                {.name = std::to_string(n),
                 .units = std::vector(static_cast<std::size_t>(3 + n % 3), UnitPlan{"1st", "infantry"})});
        }
    }
    deploy_armies(scenario);
    return scenario;
}

TEST(Editing, ArmiesAreDrawnUpInWholeBrigadesAtMostThreeDeep) {
    for (const Edge baseline : {Edge::north, Edge::west}) {
        for (const int brigades : {1, 5, 60}) {
            const Scenario scenario = armies_of(brigades, baseline);
            EXPECT_THAT(faults_of(scenario), testing::IsEmpty());
            EXPECT_THAT(warnings_about(scenario), testing::IsEmpty());
            const auto depth = [&](const UnitPlan& unit) { return baseline == Edge::north ? unit.at->y : unit.at->x; };
            std::set<Length> lines;
            for (const BrigadePlan& brigade : scenario.sides.first.brigades) {
                EXPECT_EQ(depth(brigade.units.front()), depth(brigade.units.back()));
                lines.insert(depth(brigade.units.front()));
            }
            EXPECT_LE(lines.size(), 3U);
        }
    }
    EXPECT_FALSE(armies_of(9, Edge::north).table);
}

TEST(Editing, AFinishedBattlesSurvivorsStartAnother) {
    for (const std::string_view key : built_in_scenarios()) {
        Position position = muster(load_scenario(key).scenario);
        play_out(position.battle, *position.rules, 1);
        const Scenario next = survivors_of(position);
        EXPECT_EQ(read_scenario(write_scenario(next), key), next);
        const Battle again = muster(next).battle;
        for (const Unit& unit : position.battle.units) {
            const std::optional<UnitId> kept = find_unit(again, unit.number);
            const int stands = unit.presence == Presence::gone ? 0 : unit.stands.total() + unit.in_zone.total();
            EXPECT_EQ(kept ? again[*kept].stands.total() : 0, stands) << key << ' ' << unit.name;
        }
    }
}

TEST(Editing, SurvivorsKeepTheirLossesAndLeaveTheFledBehind) {
    Position position = muster(load_scenario("puerco-gordo-club").scenario);
    Battle& battle = position.battle;
    battle[UnitId(0)].presence = Presence::gone;
    battle[UnitId(1)].markers = 3;
    battle[UnitId(1)].reserves.at(0).spent = 100;
    battle[BrigadeId(0)].counters.slots[declaration_of(*position.rules).counter(Owner::brigade, "officers")->slot] = 2;

    const Scenario next = read_scenario(write_scenario(survivors_of(position)), "");
    const BrigadePlan& brigade = next.sides.first.brigades.at(0);
    EXPECT_EQ(brigade.officers, 2);
    ASSERT_EQ(brigade.units.size(), 3);
    EXPECT_EQ(brigade.units[0].number, battle[UnitId(1)].number);
    EXPECT_FALSE(brigade.units[0].markers);
    EXPECT_THAT(*brigade.units[0].reserves, testing::Contains(ReserveLine{battle[UnitId(1)].reserves[0].situation,
                                                                          battle[UnitId(1)].reserves[0].left()}));
}

}  // namespace
}  // namespace adjutant
