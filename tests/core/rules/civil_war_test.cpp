#include <gmock/gmock.h>

#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using ::testing::HasSubstr;

/// Past the set-up throws, with everybody present.
void set_up(Table& table) {
    table.enter("set-up 50", "set-up 50");
}

TEST(CivilWar, ARegimentTwentyInchesFromItsCommanderTestsAtSixty) {
    Table table(skirmish("civil-war", unit(11, "infantry", at(50, 5, 180)),
                         unit(51, "infantry", at(10, 40, 0)) + unit(52, "infantry", at(36, 40, 0))));
    set_up(table);
    table.skip_to("rally").enter("rally pass ride best");
    EXPECT_THAT(table.asks("52 test"), HasSubstr("Morale level = 60"));
    table.enter("52 test 61");
    EXPECT_EQ(table[52].markers, 1);
    EXPECT_NEAR(distance(table[52].pose.at, Point{inches(36), inches(40)}).in_inches(), 10, 0.02);
}

TEST(CivilWar, FourStandsInMeleeAreOneHitDieAndSixtyPercent) {
    Table table(skirmish("civil-war", unit(11, "infantry"), unit(51, "infantry")));
    set_up(table);
    table.skip_to("melee");
    const std::string melee = "11 melee 51 radius best volley fail volley fail";
    EXPECT_THAT(table.asks(melee), HasSubstr("Blue melee points = 16"));
    EXPECT_THAT(table.asks(melee), HasSubstr("60% for a 2nd Hit Die"));
    // Blue's second die ties with the block, and so scores.
    const std::string thrown = melee + " odd pass odd fail pairs 7,5,3,5";
    EXPECT_THAT(table.asks(thrown), HasSubstr("Blue ×6, and then Red ×4"));
    table.enter(thrown + " winner attacker");
    EXPECT_EQ(table[51].stands.total(), 3);
    EXPECT_EQ(table[51].markers, 0);
}

TEST(CivilWar, TheCommanderNeedsSeventySixtyFiftyAtOneRegiment) {
    Table table(skirmish("civil-war", unit(11, "infantry", "markers = 3"), unit(51, "infantry"),
                         "[house_rules]\nfire.markers_a_stand = 6"));
    set_up(table);
    table.skip_to("rally").enter("rally pass ride best");
    const std::string once = "11 visit distance 5 remove pass again yes";
    EXPECT_THAT(table.asks("11 visit distance 5"), HasSubstr("needs 70"));
    EXPECT_THAT(table.asks(once), HasSubstr("needs 60"));
    EXPECT_THAT(table.asks(once + " remove pass again yes"), HasSubstr("needs 50"));
    EXPECT_THAT(table.enter(once + " remove pass again yes remove fail").asked(), HasSubstr("31″ left"));
    EXPECT_EQ(table[11].markers, 2);
}

TEST(CivilWar, ARegimentMayFleeFromTheFifthStandLostOn) {
    for (const auto& [already, needs] : {std::pair{3, ""}, {4, "needs 25"}, {7, "needs 40"}, {8, "needs 45"}}) {
        Table table(
            skirmish("civil-war", unit(11, "infantry"), unit(51, "infantry", "markers = 2") + unit(52, "infantry")));
        set_up(table);
        table.enter("next", "actions best", fmt::format("overrule pool red stands-lost {}", already));
        if (already == 3) {
            EXPECT_EQ(table.enter("11 fire 51 for 3 hits 1")[51].stands.total(), 3);
            EXPECT_THAT(table.log(), ::testing::Not(HasSubstr("flight")));
            continue;
        }
        EXPECT_THAT(table.asks("11 fire 51 for 3 hits 1"), HasSubstr(needs));
        table.enter("11 fire 51 for 3 hits 1 flight pass flees 51");
        EXPECT_EQ(table[51].presence, Presence::gone);
        EXPECT_EQ(table.counter(Owner::division, "stands_lost", 1), already + 1);
    }
}

TEST(CivilWar, TheCombatRadiusDrawsInWhoeverIsWithinIt) {
    Table table(skirmish("civil-war", unit(11, "infantry", at(50, 27, 180)) + unit(12, "infantry", at(50, 20, 180)),
                         unit(51, "infantry", at(50, 30, 0)) + unit(52, "infantry", at(50, 35, 0))));
    set_up(table);
    const Prompt prompt = table.skip_to("melee").after("11 melee 51 radius middle");
    EXPECT_EQ(prompt.heading, "11 against 51, 52");
    EXPECT_EQ(prompt.overlays.at(0).radius, inches(6));
}

TEST(CivilWar, ABadSetUpThrowMakesBrigadesLateButNeverAll) {
    Table table(skirmish("civil-war",
                         unit(11, "infantry") + "[[side.brigade]]\nname = \"Second\"\n" + unit(21, "infantry"),
                         unit(51, "infantry")));
    table.enter("set-up 91 late second", "set-up 91");
    EXPECT_EQ(table[21].presence, Presence::reserve);
    EXPECT_TRUE(table[11].on_table() && table[51].on_table());
    EXPECT_THAT(table.enter("next").prompt().title, HasSubstr("Actions"));
    table.skip_to("next-half-bound").skip_to("next-half-bound").enter("arrive 70");
    EXPECT_TRUE(table[21].on_table());
}

TEST(CivilWar, PointingAtAWoodSaysTheSameWhetherItIsEmptyOrTheRegimentPasses) {
    const auto pointed = [](double hidden_at) {
        Table table(
            skirmish("civil-war", unit(11, "infantry", at(50, 5, 180)),
                     unit(51, "infantry", at(50, 50, 0)) + unit(52, "infantry", at(hidden_at, 45, 0) + "hidden = true"),
                     terrain("woods", 0, 40, 30, 50) + terrain("woods", 70, 40, 100, 50)));
        set_up(table);
        table.skip_to("rally").enter("rally pass ride best").desk.enter_line("point #1");
        const Prompt asked = table.desk.public_prompt();
        table.choose(hidden_at < 50 ? "Passes" : "No matter");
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
    EXPECT_TRUE(table.enter("next", "actions best", "11 move 4")[52].hidden);
    EXPECT_FALSE(table.enter("11 move 4")[52].hidden);
}

}  // namespace
}  // namespace adjutant::testing
