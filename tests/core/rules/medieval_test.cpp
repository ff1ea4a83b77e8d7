#include <gmock/gmock.h>

#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using ::testing::HasSubstr;

TEST(Medieval, FourDivisionsCostingSevenLeaveThreeOfTen) {
    std::string divisions = unit(11, "spear");
    for (const int number : {21, 31, 41})
        divisions += fmt::format("[[side.brigade]]\nname = \"Battle {}\"\n", number) + unit(number, "spear");
    Table table(skirmish("medieval", divisions, unit(51, "spear")));
    table.enter("next", "pools 50 50", "11 order", "21 order", "31 order", "41 order", "next cost 67 34 33 01");
    EXPECT_EQ(table.counter(Owner::side, "command_points"), 3);
    table.skip_to("next-half-bound").skip_to("next-half-bound").enter("11 order", "21 order", "31 order");
    EXPECT_THAT(table.refusal("41 order"), HasSubstr("no more divisions can be ordered"));
}

/// Blue's division has its order, and the melee phase has come.
void to_melee(Table& table) {
    table.enter("next", "pools best best", "11 order", "next cost best").skip_to("melee");
}

TEST(Medieval, PikeThatStrikeHeavyCavalryWinOnEightySeven) {
    Table table(skirmish("medieval", unit(11, "pike"), unit(51, "heavy-cavalry")));
    to_melee(table);
    const Grid chart = table.after("11 melee 51").charts.at(0);
    EXPECT_EQ(chart.rows.at(0).at(static_cast<std::size_t>(chart.lit.at(0).column)), "75");
    EXPECT_THAT(table.asks("11 melee 51 dice 75 26"), HasSubstr("needs 87"));
    table.enter("11 melee 51 dice 75 26 winner 87");
    EXPECT_EQ(table.counter(Owner::brigade, "efficiency", 0), 37);
    EXPECT_EQ(table.counter(Owner::brigade, "efficiency", 1), 28);
    EXPECT_EQ(table[51].lost.total(), 1);
}

TEST(Medieval, MoraleIsFortyFivePlusTheCommandersPoints) {
    const Table table(skirmish("medieval", unit(11, "pike"), "efficiency = 4\n" + unit(51, "pike")));
    EXPECT_EQ(table.morale(11), 85);
    EXPECT_EQ(table.morale(51), 49);
}

TEST(Medieval, ACommanderWhoLosesTwelveFourTimesTakesHisDivisionAway) {
    Table table(skirmish("medieval", unit(11, "pike"),
                         unit(51, "heavy-cavalry") + unit(52, "heavy-cavalry") + unit(53, "heavy-cavalry")));
    to_melee(table);
    for (const int target : {51, 52, 53})
        table.enter(fmt::format("11 melee {} hits 1-0 winner attacker", target)).skip_to("melee");
    EXPECT_TRUE(table[53].on_table());
    // The win counts chart 2's full number, though he had only 4 left.
    EXPECT_THAT(table.asks("11 melee 51 hits 1-0"), HasSubstr("needs 87"));
    table.enter("11 melee 51 hits 1-0 winner attacker");
    EXPECT_EQ(table.counter(Owner::brigade, "efficiency", 1), 0);
    EXPECT_EQ(table[53].presence, Presence::gone);
    EXPECT_TRUE(table.enter("53 correct efficiency 1")[53].on_table());
}

TEST(Medieval, AMissileUnitShootsRunsBackAndItsTargetTests) {
    Table table(skirmish("medieval", unit(11, "missile", at(20, 20, 180)), unit(51, "men-at-arms", at(20, 34, 0))));
    EXPECT_THAT(table.skip_to("missiles").asks("11 fire 51"), HasSubstr("needs 30"));
    table.enter("11 fire 51 dice 30 run 70");
    EXPECT_EQ(table[11].pose.at.y, inches(10));
    EXPECT_THAT(table.enter("next").asks("51 test"), HasSubstr("needs 82"));
    EXPECT_EQ(table.enter("51 test fail").counter(Owner::brigade, "efficiency", 1), 34);
}

TEST(Medieval, BothSidesDiceAgainOnlyAfterOneHasSatOut) {
    Table table(skirmish("medieval", unit(11, "pike"), unit(51, "pike")));
    table.enter("next", "pools best best", "overrule pool blue 0");
    EXPECT_THAT(table.skip_to("command").asked(), HasSubstr("no Command Points"));
    table.enter("next").skip_to("next-half-bound").skip_to("next-half-bound");
    EXPECT_THAT(table.asked(), HasSubstr("The Command Points of the Blue side"));
}

}  // namespace
}  // namespace adjutant::testing
