#include <gmock/gmock.h>

#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

void to_actions(Table& table) {
    table.skip_to("Actions").keys("a");
}

std::string battle_groups() {
    return skirmish("ww2", unit(11, "armor") + unit(12, "infantry") + unit(13, "reinforced-infantry"),
                    unit(51, "armor"));
}

TEST(Ww2, NineBattalionsGetSevenActionsOnTheMiddleResult) {
    std::string nine;
    for (int number = 11; number < 20; ++number) nine += unit(number, "infantry", number == 19 ? "reserve = true" : "");
    Table table(skirmish("ww2", nine, unit(51, "armor")));
    EXPECT_EQ(table.skip_to("Actions").keys("50").counter(Owner::side, "special_actions"), 7);
}

TEST(Ww2, FiveTanksThatAreHitFireBackOnThirty) {
    Table table(battle_groups());
    to_actions(table);
    EXPECT_THAT(table.keys("11_51\n_75\n").asked(), HasSubstr("51 fires back at 11\nThrow d100. It needs 30"));
    table.keys("31");
    EXPECT_EQ(table.counter(Owner::side, "special_actions"), 2);
    EXPECT_EQ(table.counter(Owner::side, "victory_points"), 1);
}

TEST(Ww2, OfThreeTanksTwoRejoinAndOneStillWaits) {
    Table table(battle_groups());
    to_actions(table);
    table.keys("os1").choose("Special actions").keys("4\n_c11z3").keys("r11p_r11f_r11p");
    EXPECT_EQ(table[11].stands.total(), 4);
    EXPECT_EQ(table[11].in_zone.total(), 1);
    EXPECT_THAT(table.keys("r11").asked(), HasSubstr("has had its try"));
}

TEST(Ww2, TheWorkedAssault) {
    Table table(battle_groups());
    to_actions(table);
    table.keys("a11_51_s_12_p");
    EXPECT_NEAR(table.prompt().odds->shares[0].chance, 0.816888278, 1e-9);
    EXPECT_THAT(table.keys("p_p_p").asked(), HasSubstr("Blue ×11, and then Red ×4"));
    table.keys("a");
    EXPECT_EQ(table[51].stands.total(), 2);
    EXPECT_EQ(table[11].stands.total(), 4);
    EXPECT_THAT(table.prompt().on_the_table,
                ElementsAre("11: move 1 tank stand to the Repair Zone, move into contact with 51",
                            "51: move 3 tank stands to the Repair Zone, fall back 10″"));
    EXPECT_EQ(table.counter(Owner::side, "special_actions"), 1);
}

TEST(Ww2, OnlyStandsInRangeFireAndAMixedBattalionLosesOneAtRandom) {
    Table table(skirmish("ww2", unit(11, "reinforced-infantry", at(20, 10, 180)), unit(51, "armor", at(20, 23, 0))));
    to_actions(table);
    EXPECT_THAT(table.keys("11_51").asked(), HasSubstr("needs 30"));
    table.keys("f_p").choose("Tank");
    EXPECT_EQ(table[11].stands, (Stands{{3, 1, 0}}));
}

TEST(Ww2, AContactThatIsNotPaidForPullsBack) {
    Table table(skirmish("ww2", unit(11, "infantry", at(20, 20, 180)), unit(51, "armor", at(20, 21, 0))));
    to_actions(table);
    EXPECT_EQ(table.keys("n")[11].pose.at.y, inches(18));
}

TEST(Ww2, VictoryPointsSendStandsThatScoreNothing) {
    Table table(battle_groups());
    table.skip_to("Victory").keys("os1").choose("Victory points").keys("12\n").keys("51_50");
    EXPECT_EQ(table[51].in_zone.total(), 3);
    EXPECT_EQ(table.counter(Owner::side, "victory_points"), 2);
}

TEST(Ww2, NobodyRepliesToDefensiveArtilleryWhichReachesAllItSeesFromARidge) {
    Table table(skirmish("ww2", unit(11, "artillery", at(20, 5, 180)), unit(51, "artillery", at(20, 50, 0)),
                         terrain("ridge", 10, 45, 30, 55)));
    EXPECT_THAT(table.skip_to("Artillery").keys("51_11").asked(), HasSubstr("needs 75"));
    table.keys("p");
    EXPECT_TRUE(table.session.pending().empty());
    EXPECT_EQ(table[11].in_zone.total(), 1);
}

TEST(Ww2, WithoutTheMapGunsCanStillFireFromARidge) {
    Table table(skirmish("ww2", unit(11, "artillery"), unit(51, "artillery")));
    to_actions(table);
    EXPECT_THAT(table.keys("11_51").choose("Farther, in the open").asked(), HasSubstr("needs 75"));
    EXPECT_THAT(table.keys("f").asked(), HasSubstr("Does 51 stand on a ridge?"));
    EXPECT_THAT(table.keys("y\n").asked(), HasSubstr("needs 37"));
}

TEST(Ww2, AShotThatTheMapRefusedOffersTheMapsOwnRangeFirst) {
    Table table(skirmish("ww2", unit(11, "reinforced-infantry", at(20, 10, 180)), unit(51, "armor", at(20, 40, 0))));
    to_actions(table);
    EXPECT_EQ(table.keys("11_51_y").prompt().placeholder, "up to 15″, in the open");
}

TEST(Ww2, ASupportCanBeNamedThoughTheMapHasItFarAway) {
    Table table(skirmish("ww2", unit(11, "armor", at(20, 20, 180)) + unit(12, "infantry", at(60, 5, 180)),
                         unit(51, "armor", at(20, 21, 0))));
    to_actions(table);
    EXPECT_THAT(table.keys("a11_51_s").asked(), HasSubstr("On the map nobody is so near"));
    EXPECT_EQ(table.keys("12_p").prompt().heading, "11, 12 against 51");
}

}  // namespace
}  // namespace adjutant::testing
