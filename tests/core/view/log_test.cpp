// The log reads like a club member's notes.
#include <gmock/gmock.h>

#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<std::string> last_story(const Table& table) {
    return story_of(table.session.steps().back(), Viewer::umpire());
}

TEST(Log, NamesAUnitOnceInAStepAndTellsTheMarkerThatAFailedTestAdds) {
    Table table(skirmish("civil-war", unit(11, "infantry"), unit(51, "infantry")));
    table.skip_to("Rally").enter("rally pass").enter("51 test 95");
    EXPECT_THAT(last_story(table), ElementsAre("51 Unit 51 tests morale: threw 95, needed 80: fails",
                                               "51 takes 1 marker", "51 falls back 10″"));
}

TEST(Log, GivesTheContestsProductsAndWhoseTheyAre) {
    Table table(skirmish("napoleonic", unit(11, "line"), unit(51, "line")));
    table.skip_to("Close").enter("11 melee 51 hits 1-0 winner 6-4 anyway");
    EXPECT_THAT(table.log(), HasSubstr("The contest: Blue 6 × 3 = 18, Red 4 × 2 = 8: won by the Blue side"));
}

TEST(Log, AMissIsNotFollowedByNoMarkers) {
    Table table(skirmish("civil-war", unit(11, "infantry"), unit(51, "infantry")));
    table.skip_to("Move").enter("actions 99").enter("11 fire 51 hits 0");
    EXPECT_THAT(table.log(), ::testing::Not(HasSubstr("takes")));
}

TEST(Log, AUnitThatFailsAtRoughGroundMovesUpToItAndHalts) {
    Table table(skirmish("revolution", unit(11, "infantry", at(20, 10, 180)), unit(51, "infantry", at(80, 50, 0)),
                         terrain("rough", 0, 15, 40, 30)));
    table.skip_to("Move").enter("deal 0 0").enter("11 move 10 control fail");
    EXPECT_THAT(last_story(table), ElementsAre("11 Unit 11 tests to cross rough ground: needed 70: fails",
                                               "11 moves 5″", "11 halts at the rough ground"));
}

}  // namespace
}  // namespace adjutant::testing
