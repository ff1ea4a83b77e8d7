#include <gmock/gmock.h>

#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using ::testing::HasSubstr;

struct StaleMap : ::testing::Test {
    bool is_stale(int number) const {
        return find_unit(view_of(table.battle(), table.session.rules(), Viewer::everyone()), UnitNumber(number))->stale;
    }

    Table table{skirmish("napoleonic", unit(11, "line", at(20, 20, 180)), unit(51, "line", at(20, 32, 0)),
                         terrain("town", 15, 28, 25, 38))};
};

TEST_F(StaleMap, TheComputerLeavesItPutAwayAndTakingItOutSaysWhichCountersWereNotFollowed) {
    table.skip_to("Move").enter("set map off").enter("11 move").enter("set computer-brigade red-brigade on");
    EXPECT_FALSE(table.battle().uses_map);
    table.enter("set map on");
    EXPECT_THAT(table.log(), HasSubstr("The map is in use\n2 counters with a ? may not be where the figures are"));
    EXPECT_TRUE(is_stale(11));
    table.enter("11 place to 20,26");
    EXPECT_FALSE(is_stale(11));
    EXPECT_TRUE(is_stale(51));
    table.enter("overrule counters");
    EXPECT_FALSE(is_stale(51));
}

TEST_F(StaleMap, OneThatIsTakenOutAgainAtOnceIsStillRight) {
    table.skip_to("Move").enter("set map off").enter("set map on");
    EXPECT_EQ(stale_counters(table.battle()), 0);
}

TEST_F(StaleMap, PuttingItAwayRemembersWhoIsInCover) {
    table.enter("set map off").enter("11 fire 51 anyway");
    EXPECT_EQ(table[51].said_to_be_in, TerrainKind::town);
    EXPECT_THAT(table.session.steps().back().working,
                ::testing::Contains(::testing::AllOf(::testing::Field(&WorkingLine::label, HasSubstr("In a town")),
                                                     ::testing::Field(&WorkingLine::value, "2"))));
}

}  // namespace
}  // namespace adjutant::testing
