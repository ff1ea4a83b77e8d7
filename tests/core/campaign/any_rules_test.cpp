#include "core/model/placement.h"
#include "core/rules/catalogue.h"
#include "core/scenario/scenario_file.h"
#include "tests/support/valley.h"

namespace adjutant::campaign {
namespace {

/// The valley, with the armies of a built-in scenario: each side's first two brigades, as a force each.
Campaign valley_with(std::string_view scenario, std::uint64_t seed = 1) {
    Theatre theatre = read_theatre(
        valley_text({"E1", "H1"}, {"E2", "H8"}, "[house_rules]\nend.turns = 3\noverrun.odds = 0"), "valley");
    Scenario armies = load_scenario(scenario).scenario;
    for (const Side side : both_sides) {
        SidePlan& plan = armies.sides[side];
        plan.brigades.resize(std::min<std::size_t>(2, plan.brigades.size()));
        plan.units.resize(plan.brigades.size() < 2 ? std::min<std::size_t>(3, plan.units.size()) : 0);
        plan.divisions.clear();
        for (BrigadePlan& brigade : plan.brigades) brigade.division.clear();
    }
    take_armies(theatre, armies);
    return Campaign(begin_campaign(write_theatre(theatre), "written", seed));
}

TEST(Detachments, RejoinTheirBrigadeWithItsOfficers) {
    Campaign played = valley_with("puerco-gordo-club");
    const Force before = force(played, 0);
    played.enter(fmt::format("split {} \"Picket\"", before.regiments.back().number.value));
    ASSERT_LT(force(played, 0).staffs.at(0).officers, before.staffs.at(0).officers);
    played.enter("join French 3 into 1");
    EXPECT_EQ(force(played, 0).regiments, before.regiments);
    EXPECT_EQ(force(played, 0).staffs, before.staffs);
}

class AnyRules : public testing::TestWithParam<std::string_view> {};

TEST_P(AnyRules, PlayToAVerdictWithEveryStandAccountedForAndEveryNumberKept) {
    Campaign played = valley_with(GetParam());
    turn(played, {{0, "E2"}});
    const Battle battle = played.fight(MeetingId(0)).battle();
    for (const Regiment& each : force(played, 0).regiments) {
        const Unit& unit = battle[find_unit(battle, each.number).value()];
        EXPECT_EQ(std::tie(unit.name, unit.stands), std::tie(each.name, each.stands));
    }
    while (played.play_step()) expect_stands_accounted_for(played);
    EXPECT_GE(played.state().battles_fought(), 1);
    EXPECT_EQ(Campaign(played.whole()).state(), played.state());
}

TEST_P(AnyRules, KeepOneSidesUnseenOrdersFromTheOther) {
    const auto seen_by_invader = [](bool marches) {
        Campaign played = valley_with(GetParam());
        const int last = count_of(played.state().forces) - 1;
        if (marches) give(played, last, {.supports = false, .stance = Stance::hold});
        turn(played, {{0, "E2"}});
        played.play_step();
        const View view = view_of(played, Viewer::of(invader));
        return std::pair(view, sections_text(history_of(played.theatre(), view)));
    };
    EXPECT_TRUE(seen_by_invader(false) == seen_by_invader(true));
}

INSTANTIATE_TEST_SUITE_P(Campaigns, AnyRules,
                         testing::ValuesIn(built_in_scenarios().begin(), built_in_scenarios().end()));

TEST(Continuity, ABrigadeCarriesItsOfficerLossesToTheNextBattleAndBreaksUpWithNone) {
    Campaign played = valley_with("puerco-gordo");
    const Regiment first = force(played, 0).regiments.front();
    const auto fight_and_lose = [&](int officers) {
        played.enter("move " + side_word(played.theatre(), invader) + " 1 E1");
        played.enter("move " + side_word(played.theatre(), defender) + " 1 E2");
        turn(played, {{0, "E2"}});
        const std::optional<int> brought =
            played.table_of(*played.next_meeting()).sides.first.brigades.front().officers;
        played.enter("dice real");
        played.enter(fmt::format("battle E2 drawn officers {} {}", first.number.value, officers));
        played.enter("throw 0");
        if (!played.open().empty()) played.play_step();
        played.enter("dice app");
        return brought;
    };
    EXPECT_EQ(fight_and_lose(3), 4);
    EXPECT_EQ(fight_and_lose(1), 1);
    EXPECT_EQ(force(played, 0).fate, Fate::destroyed);
}

TEST(Continuity, ARegimentKeepsItsNumberAndItsRecord) {
    Campaign played = valley({"A1", "F1"}, {"F2"}, "[house_rules]\nrecovery = { winner = 0, loser = 0 }");
    turn(played, {{1, "F2"}});
    played.enter("battle F2 winner Union lost 13 4 14 1");
    turn(played, {{1, "F3"}});
    const Scenario second = played.table_of(MeetingId(1));
    EXPECT_EQ(second.sides.first.brigades.at(0).units.at(0).number, UnitNumber(14));
    EXPECT_EQ(second.sides.second.brigades.at(0).units.at(0).number, UnitNumber(51));
    played.enter("battle F3 winner Confederate lost 14 1");
    const View view = view_of(played, Viewer::of(invader));
    EXPECT_THAT(roster_of(view, force(played, 1)).rows.at(1),
                testing::ElementsAre("14", "2nd", "F1", "infantry", "2 of 4", "won 1 of 2, 2 stands fell"));
    EXPECT_EQ(commander_record(view, view.sides.first.forces.at(1)), "U F1: 2 battles, 1 won and 1 lost.");
}

TEST(TheatreToml, ReadsBackAsItWasWritten) {
    const Theatre shipped = read_theatre(shipped_campaign(), "shipped");
    const Theatre again = read_theatre(write_theatre(shipped), "written");
    EXPECT_EQ(again.armies, shipped.armies);
    EXPECT_EQ(forces_of(again), forces_of(shipped));
    EXPECT_EQ(again.country.roads, shipped.country.roads);
    EXPECT_EQ(write_theatre(again), write_theatre(shipped));
}

TEST(TheatreToml, HasAllItsFaultsListed) {
    std::string text = valley_text({"C1"}, {"H8"}, "[house_rules]\nsight.four = 1");
    for (const auto& [from, to] :
         {std::pair("\"A2\"", "\"K2\""), std::pair("Downton", "Upton"), std::pair("infantry", "infantri")})
        text.replace(text.find(from), std::string_view(from).size(), to);
    EXPECT_THAT(faults_in(text, "v.toml"),
                testing::ElementsAre(testing::HasSubstr("line 3"), testing::HasSubstr("used twice"),
                                     testing::HasSubstr("\"infantry\""), testing::HasSubstr("sight.four")));
}

TEST_P(AnyRules, StandTheSideThatWasThereFirstInTheObjective) {
    Campaign played = valley_with(GetParam());
    turn(played, {{0, "E2"}});
    const Battle battle = played.fight(MeetingId(0)).battle();
    const auto inside = [&](Side side) {
        return std::ranges::count_if(battle.units, [&](const Unit& unit) {
            return unit.side == side && lies_in(battle, battle.terrain_index.objectives.at(0), unit.pose.at);
        });
    };
    EXPECT_GE(inside(defender), 1);
    EXPECT_EQ(inside(invader), 0);
    for (const Unit& unit : battle.units) EXPECT_FALSE(stands_on_another(battle, unit)) << unit.name;
}

}  // namespace
}  // namespace adjutant::campaign
