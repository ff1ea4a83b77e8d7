#include <gmock/gmock.h>

#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using ::testing::HasSubstr;

/// Past the set-up throws, with everybody present.
void set_up(Table& table) {
    table.keys("50_50");
}

TEST(CivilWar, ARegimentTwentyInchesFromItsCommanderTestsAtSixty) {
    Table table(skirmish("civil-war", unit(11, "infantry", at(50, 5, 180)),
                         unit(51, "infantry", at(10, 40, 0)) + unit(52, "infantry", at(36, 40, 0))));
    set_up(table);
    EXPECT_THAT(table.skip_to("Rally").keys("p_a_t52").asked(), HasSubstr("Morale level = 60"));
    table.keys("61");
    EXPECT_EQ(table[52].markers, 1);
    EXPECT_NEAR(distance(table[52].pose.at, Point{inches(36), inches(40)}).in_inches(), 10, 0.02);
}

TEST(CivilWar, FourStandsInMeleeAreOneHitDieAndSixtyPercent) {
    Table table(skirmish("civil-war", unit(11, "infantry"), unit(51, "infantry")));
    set_up(table);
    table.skip_to("Melee").keys("11_51\n\n_f_f_a");
    EXPECT_THAT(table.asked(), HasSubstr("Blue melee points = 16"));
    EXPECT_THAT(table.asked(), HasSubstr("60% for a 2nd Hit Die"));
    // Blue's second die ties with the block, and so scores.
    EXPECT_THAT(table.keys("p_f_d_75_35").asked(), HasSubstr("Blue ×6, and then Red ×4"));
    table.keys("a");
    EXPECT_EQ(table[51].stands.total(), 3);
    EXPECT_EQ(table[51].markers, 0);
}

TEST(CivilWar, TheCommanderNeedsSeventySixtyFiftyAtOneRegiment) {
    Table table(skirmish("civil-war", unit(11, "infantry", "markers = 3"), unit(51, "infantry"),
                         "[house_rules]\nfire.markers_a_stand = 6"));
    set_up(table);
    EXPECT_THAT(table.skip_to("Rally").keys("p_a_11_5\n").asked(), HasSubstr("needs 70"));
    EXPECT_THAT(table.keys("p_y").asked(), HasSubstr("needs 60"));
    EXPECT_THAT(table.keys("p_y").asked(), HasSubstr("needs 50"));
    EXPECT_THAT(table.keys("f").asked(), HasSubstr("31″ left"));
    EXPECT_EQ(table[11].markers, 2);
}

TEST(CivilWar, ARegimentMayFleeFromTheFifthStandLostOn) {
    for (const auto& [already, needs] : {std::pair{3, ""}, {4, "needs 25"}, {7, "needs 40"}, {8, "needs 45"}}) {
        Table table(
            skirmish("civil-war", unit(11, "infantry"), unit(51, "infantry", "markers = 2") + unit(52, "infantry")));
        set_up(table);
        table.keys("n_a_os2").choose("Stands lost").keys(fmt::format("{}\n", already)).keys("11_51\n3_f");
        if (already == 3) {
            EXPECT_EQ(table[51].stands.total(), 3);
            EXPECT_TRUE(table.session.pending().empty());
            continue;
        }
        EXPECT_THAT(table.asked(), HasSubstr(needs));
        table.keys("p_51");
        EXPECT_EQ(table[51].presence, Presence::gone);
        EXPECT_EQ(table.counter(Owner::division, "stands_lost", 1), already + 1);
    }
}

TEST(CivilWar, TheCombatRadiusDrawsInWhoeverIsWithinIt) {
    Table table(skirmish("civil-war", unit(11, "infantry", at(50, 27, 180)) + unit(12, "infantry", at(50, 20, 180)),
                         unit(51, "infantry", at(50, 30, 0)) + unit(52, "infantry", at(50, 35, 0))));
    set_up(table);
    table.skip_to("Melee").keys("11_51_f_f_b");
    EXPECT_EQ(table.prompt().heading, "11 against 51, 52");
    EXPECT_EQ(table.prompt().overlays.at(0).radius, inches(6));
}

TEST(CivilWar, ABadSetUpThrowMakesBrigadesLateButNeverAll) {
    Table table(skirmish("civil-war",
                         unit(11, "infantry") + "[[side.brigade]]\nname = \"Second\"\n" + unit(21, "infantry"),
                         unit(51, "infantry")));
    table.keys("91").choose("Second").keys("91");
    EXPECT_EQ(table[21].presence, Presence::reserve);
    EXPECT_TRUE(table[11].on_table() && table[51].on_table());
    EXPECT_THAT(table.keys("n").prompt().title, HasSubstr("actions"));
    table.skip_to("next half-bound").skip_to("next half-bound").keys("70");
    EXPECT_TRUE(table[21].on_table());
}

TEST(CivilWar, PointingAtAWoodSaysTheSameWhetherItIsEmptyOrTheRegimentPasses) {
    const auto pointed = [](double hidden_at) {
        Table table(
            skirmish("civil-war", unit(11, "infantry", at(50, 5, 180)),
                     unit(51, "infantry", at(50, 50, 0)) + unit(52, "infantry", at(hidden_at, 45, 0) + "hidden = true"),
                     terrain("woods", 0, 40, 30, 50) + terrain("woods", 70, 40, 100, 50)));
        set_up(table);
        table.skip_to("Rally").keys("p_a_x1");
        const Prompt asked = table.desk.public_prompt();
        table.keys("p");
        return std::pair(asked, table.log(Viewer::of(Side::first)));
    };
    EXPECT_EQ(pointed(20), pointed(80));
    EXPECT_THAT(pointed(20).second, HasSubstr("Nothing stirs"));
}

TEST(CivilWar, AHiddenRegimentShowsItselfToAnEnemyWithinThreeInches) {
    Table table(skirmish("civil-war", unit(11, "infantry", at(20, 30, 180)),
                         unit(51, "infantry", at(80, 50, 0)) + unit(52, "infantry", at(20, 41, 0) + "hidden = true"),
                         terrain("woods", 0, 40, 30, 50)));
    set_up(table);
    EXPECT_TRUE(table.keys("n_a_m11_4\n")[52].hidden);
    EXPECT_FALSE(table.keys("m11_4\n")[52].hidden);
}

}  // namespace
}  // namespace adjutant::testing
