
#include <gmock/gmock.h>

#include "core/model/fall_back.h"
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

TEST(FallingBack, AUnitThatLeavesTheTableIsGoneAndKeepsItsStands) {
    Table table(skirmish("napoleonic", unit(11, "line", at(20, 5, 180)), unit(51, "line", at(20, 22, 0))));
    table.enter("11 test fail anyway");
    EXPECT_EQ(table[11].presence, Presence::gone);
    EXPECT_EQ(table[11].stands.total(), 2);
}

}  // namespace
}  // namespace adjutant::testing
