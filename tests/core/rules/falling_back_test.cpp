
#include <gmock/gmock.h>

#include <random>

#include "core/model/fall_back.h"
#include "core/model/obstacles.h"
#include "core/model/placement.h"
#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using ::testing::HasSubstr;

/// Where 11, at 20, 20 and beaten by 51 to its south, ends among these others.
Pose beaten_among(std::string_view friends, std::string_view enemies) {
    const Table table(skirmish("napoleonic", unit(11, "line", at(20, 20, 180)) + std::string(friends),
                               unit(51, "line", at(20, 21.05, 0)) + std::string(enemies)));
    return fall_back_pose(table.battle(), table[11], way_back(table.battle(), table[11], &table[51]), {inches(10)});
}

TEST(FallingBack, GoesThroughFriendsAndStopsAnInchShortOfAnEnemyInItsWay) {
    EXPECT_EQ(beaten_among(unit(12, "line", at(20, 17, 180)), unit(52, "line", at(20, 12, 180))),
              (Pose{{inches(20), inches(14)}, Facing(180)}));
}

TEST(FallingBack, AnEnemyAlongsideDoesNotStopIt) {
    const std::string on_both_flanks = unit(52, "line", at(22.05, 19, 270)) + unit(53, "line", at(17.95, 19, 90));
    EXPECT_EQ(beaten_among("", on_both_flanks).at, (Point{inches(20), inches(10)}));
}

TEST(FallingBack, NeverEndsOnAFriend) {
    EXPECT_EQ(beaten_among(unit(12, "line", at(20, 10, 180)), "").at, (Point{inches(20), inches(8)}));
}

TEST(FallingBack, OneThatIsBlockedTakesTheNearestFreeHeading) {
    const Point end = beaten_among("", unit(52, "line", at(21, 18.95, 180))).at;
    EXPECT_EQ(end, (Point{inches(30), inches(20)}));
}

TEST(FallingBack, OneThatIsSurroundedStillEndsOutOfContact) {
    const std::string ring = unit(52, "line", at(20, 18.95, 180)) + unit(53, "line", at(22.05, 20, 270)) +
                             unit(54, "line", at(17.95, 20, 90));
    EXPECT_EQ(beaten_among("", ring).at, (Point{inches(20), inches(10)}));
}

TEST(FallingBack, BeatenSupportsGoTheWayOfTheirLeadUnitAndTheLogSaysHowFar) {
    Table table(skirmish("napoleonic", unit(11, "line", at(50, 27, 180)),
                         unit(51, "line", at(50, 30, 0)) + unit(52, "line", at(54, 30, 0))));
    table.skip_to("Close").enter("11 melee 51,52 hits 0-0 winner attacker anyway");
    EXPECT_EQ(table[51].pose.at, (Point{inches(50), inches(40)}));
    EXPECT_EQ(table[52].pose.at, (Point{inches(53.1), inches(40)}));
    EXPECT_THAT(table.log(), HasSubstr("52 falls back 10″"));
}

TEST(FallingBack, StopsAtTheEdgeAndLeavesOnlyFromThere) {
    Table table(skirmish("napoleonic", unit(11, "line", at(20, 5, 180)) + unit(12, "line", at(60, 5, 180)),
                         unit(51, "line", at(20, 22, 0))));
    table.enter("11 test fail anyway");
    EXPECT_EQ(table[11].pose.at, (Point{inches(20), inches(0.5)}));
    EXPECT_THAT(table.log(), HasSubstr("11 falls back 4.5″, to the table's edge"));
    table.enter("11 test fail anyway");
    EXPECT_EQ(table[11].presence, Presence::gone);
    EXPECT_EQ(table[11].stands.total(), 2);
}

TEST(FallingBack, ByAHouseRuleAUnitThatCrossesTheEdgeIsGone) {
    Table table(skirmish("napoleonic", unit(11, "line", at(20, 5, 180)), unit(51, "line", at(20, 22, 0)),
                         "house_rules.ground.stop_at_edge = false"));
    EXPECT_EQ(table.enter("11 test fail anyway")[11].presence, Presence::gone);
}

TEST(FallingBack, AShortRecoilOutOfACloseLineGoesNoFurther) {
    const Table table(skirmish(
        "napoleonic",
        unit(11, "line", at(20, 20, 180)) + unit(12, "line", at(23, 20, 180)) + unit(13, "line", at(17, 20, 180)),
        unit(51, "line", at(20, 21.05, 0))));
    EXPECT_EQ(fall_back_pose(table.battle(), table[11], Facing(0), {inches(1)}).at, (Point{inches(20), inches(19)}));
}

const std::string river_behind = "[[terrain]]\nkind = 'river'\noutline = [[0, 24], [20, 24]]\n";

TEST(FallingBack, ALoserStandsOnTheBank) {
    Table table(
        skirmish("ww2", unit(11, "infantry", at(10, 18, 180)), unit(51, "infantry", at(10, 21, 0)), river_behind));
    table.enter("next", "11 move 2", "next", "next", "actions 1", "11 melee 51 hits 1-0 winner attacker");
    EXPECT_EQ(table[51].pose.at, (Point{inches(10), inches(22.5)}));
}

TEST(FallingBack, FromAnyPlaceAndHeadingNoPartEndsInTheWaterOrOverTheEdge) {
    const Table table(skirmish("napoleonic", unit(11, "line", at(10, 10, 180)), unit(51, "line", at(90, 50, 0)),
                               "[[terrain]]\nkind = 'river'\noutline = [[0, 24], [20, 20], [30, 0]]\n"));
    Battle battle = table.battle();
    Unit& runner = battle.units.front();
    std::mt19937 random(1);
    const auto upto = [&](unsigned most) { return static_cast<int>(random() % most); };
    for (int trial = 0; trial < 500; ++trial) {
        runner.pose = {{Length{250 + upto(1500)}, Length{250 + upto(1400)}}, Facing(upto(360))};
        const Pose end = fall_back_pose(battle, runner, Facing(upto(360)), {inches(10)});
        EXPECT_FALSE(river_bars(battle, runner.pose.at, end.at)) << trial;
        for (const Point corner : footprint(end, size_of(battle, runner))) {
            EXPECT_TRUE((Box{{}, {inches(108), inches(60)}}.grown(leeway).holds(corner))) << trial;
            EXPECT_GE(distance_to_segment(corner, {{}, inches(24)}, {inches(20), inches(20)}), inches(0.9)) << trial;
        }
    }
}

}  // namespace
}  // namespace adjutant::testing
