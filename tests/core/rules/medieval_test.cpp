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
    table.keys("n_50_50").keys("11_21_31_41_n").keys("67_34_33_01");
    EXPECT_EQ(table.counter(Owner::side, "command_points"), 3);
    table.skip_to("next half-bound").skip_to("next half-bound").keys("11_21_31_41");
    EXPECT_THAT(table.asked(), HasSubstr("no more divisions can be ordered"));
}

/// Blue's division has its order, and the melee phase has come.
void to_melee(Table& table) {
    table.keys("n_a_a_11_n_a").skip_to("Melee");
}

TEST(Medieval, PikeThatStrikeHeavyCavalryWinOnEightySeven) {
    Table table(skirmish("medieval", unit(11, "pike"), unit(51, "heavy-cavalry")));
    to_melee(table);
    table.keys("11_51\n\n");
    const Grid chart = table.prompt().charts.at(0);
    EXPECT_EQ(chart.rows.at(0).at(static_cast<std::size_t>(chart.lit.at(0).column)), "75");
    EXPECT_THAT(table.keys("75_26").asked(), HasSubstr("needs 87"));
    table.keys("87");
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
    for (const char* target : {"51", "52", "53"}) table.keys("11").keys(target).keys("\n\n_p_f_p").skip_to("Melee");
    EXPECT_TRUE(table[53].on_table());
    // The win counts chart 2's full number, though he had only 4 left.
    EXPECT_THAT(table.keys("11_51\n\n_p_f").asked(), HasSubstr("needs 87"));
    table.keys("p");
    EXPECT_EQ(table.counter(Owner::brigade, "efficiency", 1), 0);
    EXPECT_EQ(table[53].presence, Presence::gone);
    EXPECT_TRUE(table.keys("c53e+")[53].on_table());
}

TEST(Medieval, AMissileUnitShootsRunsBackAndItsTargetTests) {
    Table table(skirmish("medieval", unit(11, "missile", at(20, 20, 180)), unit(51, "men-at-arms", at(20, 34, 0))));
    EXPECT_THAT(table.skip_to("Missiles").keys("11_51").asked(), HasSubstr("needs 30"));
    table.keys("30_70");
    EXPECT_EQ(table[11].pose.at.y, inches(10));
    EXPECT_THAT(table.keys("n").asked(), HasSubstr("needs 82"));
    EXPECT_EQ(table.keys("f").counter(Owner::brigade, "efficiency", 1), 34);
}

TEST(Medieval, BothSidesDiceAgainOnlyAfterOneHasSatOut) {
    Table table(skirmish("medieval", unit(11, "pike"), unit(51, "pike")));
    table.keys("n_a_a_os1_0");
    EXPECT_THAT(table.skip_to("Command").asked(), HasSubstr("no Command Points"));
    table.keys("n").skip_to("next half-bound").skip_to("next half-bound");
    EXPECT_THAT(table.asked(), HasSubstr("The Command Points of Blue"));
}

}  // namespace
}  // namespace adjutant::testing
