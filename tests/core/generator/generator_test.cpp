#include "core/generator/generator.h"

#include <gmock/gmock.h>

#include <map>

#include "core/generator/forces.h"
#include "core/model/obstacles.h"
#include "core/opponent/simulate/simulate.h"
#include "core/scenario/problems.h"
#include "core/text/errors.h"
#include "tests/support/every_set.h"
#include "tests/support/generated.h"
#include "tests/support/scratch_folder.h"

namespace adjutant::testing {
namespace {

using generator::generate;
using generator::units_of;
using generator::Wishes;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

void expect_sound(const Scenario& scenario) {
    const std::string text = write_scenario(scenario);
    const Findings findings = check_scenario(text, "It", {});
    ASSERT_THAT(findings.faults, IsEmpty()) << text;
    EXPECT_THAT(findings.warnings, IsEmpty());
    const Battle battle = muster(read_scenario(text, "It")).battle;
    for (const Terrain& feature : battle.terrain) {
        const std::vector<Point>& line = feature.outline;
        EXPECT_TRUE(std::ranges::all_of(line, [&](Point point) { return on_the_table(battle, point); }));
        if (feature.kind == TerrainKind::town) {
            EXPECT_TRUE(std::ranges::any_of(battle.terrain, [&](const Terrain& road) {
                return road.kind == TerrainKind::road &&
                       std::ranges::any_of(road.outline, [&](Point point) { return contains(line, point); });
            })) << feature.name;
        }
        for (std::size_t i = 1; feature.kind == TerrainKind::road && i < line.size(); ++i)
            EXPECT_FALSE(river_bars(battle, line[i - 1], line[i])) << text;
    }
    for (const Unit& unit : battle.units)
        EXPECT_FALSE(unit.on_table() && in_the_water(battle, unit.pose, size_of(battle, unit))) << unit.name;
}

std::map<std::string, int> types_in(const SidePlan& side) {
    std::map<std::string, int> types;
    const Scenario alone{.sides = {side}};
    for_each_unit(alone, [&](const Place& /*place*/, const UnitPlan& unit) { ++types[unit.type]; });
    return types;
}

class Generating : public SetTest {};

TEST_P(Generating, GivesASoundScenarioWithACommandForEachPlayerOnAnyTable) {
    Dice dice(7);
    for (int seed = 0; seed < 15 && !HasFailure(); ++seed) {
        Wishes wishes = quick_wishes(GetParam().rules, seed);
        wishes.table = {inches(35 + dice.roll(100)), inches(35 + dice.roll(40))};
        wishes.players = dice.roll(8);
        if (seed % 2 == 0) wishes.units = 3 + dice.roll(12);
        SCOPED_TRACE(seed);
        const Scenario scenario = generate(wishes).scenario;
        expect_sound(scenario);
        EXPECT_EQ(scenario.table, wishes.table);
        if (wishes.units)
            EXPECT_EQ(std::max(units_of(scenario.sides.first), units_of(scenario.sides.second)), wishes.units);
        const auto present = [&](Side side) {
            return std::ranges::count(scenario.sides[side].brigades, false, &BrigadePlan::late);
        };
        EXPECT_GE(present(Side::first), (wishes.players + 1) / 2);
        EXPECT_GE(present(Side::second), wishes.players / 2);
    }
}

TEST_P(Generating, NeverFieldsMoreOfATypeThanTheClubOwns) {
    for (int seed = 0; seed < 5; ++seed) {
        Wishes wishes = quick_wishes(GetParam().rules, seed);
        wishes.forces = built_in();
        wishes.table = {inches(96), inches(60)};
        wishes.units = seed % 2 == 0 ? 40 : 4;
        const generator::Generated made = generate(wishes);
        expect_sound(made.scenario);
        EXPECT_EQ(made.notes.size(), wishes.units == 40 ? 1U : 0U);
        for (const Side side : both_sides) {
            const SidePlan& fielded = made.scenario.sides[side];
            const PerSide<SidePlan>& own = wishes.forces->sides;
            std::map<std::string, int> owned = types_in(own.first.name == fielded.name ? own.first : own.second);
            for (const auto& [type, count] : types_in(fielded)) EXPECT_LE(count, owned[type]) << type;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Generator, Generating, every_set());

TEST(Generator, SharesAListOfOneArmyBetweenTheSides) {
    const ScratchFolder folder;
    write_bytes(folder / "ours.csv",
                "Name,Type\nA,infantry\nB,infantry\nC,infantry\nD,cavalry\nE,infantry\nF,artillery\n");
    Wishes wishes = quick_wishes("civil-war", 0);
    wishes.forces = generator::load_forces(folder / "ours.csv", "civil-war").scenario;
    const Scenario scenario = generate(wishes).scenario;
    expect_sound(scenario);
    std::string names;
    for_each_unit(scenario, [&](const Place& /*place*/, const UnitPlan& unit) { names += unit.name; });
    std::ranges::sort(names);
    EXPECT_EQ(names, "ABCDEF");
    EXPECT_EQ(units_of(scenario.sides.first), 3);
}

TEST(Generator, ABalancedBattleIsStillBalancedWithOtherDice) {
    Wishes wishes = quick_wishes("napoleonic", 1);
    wishes.most_trials = Wishes().most_trials;
    wishes.units = 8;
    int reports = 0;
    const generator::Generated made = generate(wishes, [&](int trials) { return trials == ++reports; });
    EXPECT_THAT(made.scenario.briefing, HasSubstr("Balanced: in " + std::to_string(made.battles)));
    EXPECT_EQ(reports + 1, made.trials);
    EXPECT_LT(made.trials, 300);
    const SimulationResult result = simulate(muster(made.scenario), {100, 1, 1});
    EXPECT_GE(std::min(result.wins.first, result.wins.second), 30);
}

TEST(Generator, EachSideOfARuleBookHasOneLeader) {
    for (int seed = 0; seed < 5; ++seed) {
        const Scenario scenario = generate(quick_wishes("hedgerow-patrol", seed)).scenario;
        for (const Side side : both_sides) EXPECT_EQ(types_in(scenario.sides[side])["officer"], 1) << seed;
    }
}

TEST(Generator, SaysSoWhenItIsNotBalanced) {
    Wishes wishes = quick_wishes("ww2", 0);
    wishes.most_trials = 50;
    const generator::Generated made = generate(wishes, [](int /*trials*/) { return false; });
    EXPECT_EQ(made.trials, 1);
    EXPECT_THAT(made.balance_in_words(), ::testing::StartsWith("Not balanced: in 1 trial battle "));
}

// These pin the order in which the dice are thrown, which must be the same with every compiler.
TEST(Generator, OneSeedGivesOneScenario) {
    const Scenario scenario = generate(quick_wishes("ww2", 2)).scenario;
    EXPECT_EQ(scenario, generate(quick_wishes("ww2", 2)).scenario);
    EXPECT_NE(scenario.terrain, generate(quick_wishes("ww2", 7)).scenario.terrain);
    int sum = 0;
    for (const Terrain& feature : scenario.terrain) {
        for (const Point point : feature.outline) sum += point.x.hundredths + 2 * point.y.hundredths;
    }
    EXPECT_EQ(fmt::format("{}, {}, {}", scenario.title, scenario.sides.second.brigades[0].units[0].name, sum),
              "The Crossing at Krasichi, 4th Rifles, 1086720");
}

TEST(Generator, RefusesWhatCannotBeDoneAndSaysWhy) {
    const auto refusal = [](const std::function<void(Wishes&)>& change) {
        return [change] {
            Wishes wishes = quick_wishes("revolution", 1);
            change(wishes);
            generate(wishes);
        };
    };
    EXPECT_THAT(refusal([](Wishes& wishes) { wishes.table = {inches(6), inches(4)}; }),
                ThrowsMessage<InputError>(HasSubstr("from 24″")));
    EXPECT_THAT(refusal([](Wishes& wishes) {
                    wishes.table = generator::least_table;
                    wishes.units = 40;
                }),
                ThrowsMessage<InputError>(HasSubstr("no room to deploy 40 units")));
    EXPECT_THAT(refusal([](Wishes& wishes) { wishes.forces = load_scenario("simgrad").scenario; }),
                ThrowsMessage<InputError>(HasSubstr("are for the Second World War rules")));
    EXPECT_THAT(refusal([](Wishes& wishes) { wishes.forces = Scenario{.rules = "revolution"}; }),
                ThrowsMessage<InputError>(HasSubstr("fewer than two units")));
}

}  // namespace
}  // namespace adjutant::testing
