#include <gmock/gmock.h>

#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

void to_actions(Table& table) {
    table.skip_to("actions").enter("actions best");
}

std::string battle_groups() {
    return skirmish("ww2", unit(11, "armor") + unit(12, "infantry") + unit(13, "reinforced-infantry"),
                    unit(51, "armor"));
}

TEST(Ww2, NineBattalionsGetSevenActionsOnTheMiddleResult) {
    std::string nine;
    for (int number = 11; number < 20; ++number) nine += unit(number, "infantry", number == 19 ? "reserve = true" : "");
    Table table(skirmish("ww2", nine, unit(51, "armor")));
    EXPECT_EQ(table.skip_to("actions").enter("actions 50").counter(Owner::side, "special_actions"), 7);
}

TEST(Ww2, FiveTanksThatAreHitFireBackOnThirty) {
    Table table(battle_groups());
    to_actions(table);
    EXPECT_THAT(table.asks("11 fire 51 dice 75"), HasSubstr("51 fires back at 11\nThrow d100. It needs 30"));
    table.enter("11 fire 51 dice 75 31");
    EXPECT_EQ(table.counter(Owner::side, "special_actions"), 2);
    EXPECT_EQ(table.counter(Owner::side, "victory_points"), 1);
}

TEST(Ww2, OfThreeTanksTwoRejoinAndOneStillWaits) {
    Table table(battle_groups());
    to_actions(table);
    table.enter("overrule pool blue special-actions 4", "11 correct zone 3")
        .enter("11 repair pass", "11 repair fail", "11 repair pass");
    EXPECT_EQ(table[11].stands.total(), 4);
    EXPECT_EQ(table[11].in_zone.total(), 1);
    EXPECT_THAT(table.refusal("11 repair"), HasSubstr("has had its try"));
}

TEST(Ww2, TheWorkedAssault) {
    Table table(battle_groups());
    to_actions(table);
    const std::string supported = "11 assault 51 support 12 joins pass";
    EXPECT_NEAR(table.after(supported).odds->shares[0].chance, 0.816888278, 1e-9);
    EXPECT_THAT(table.asks(supported + " hits 2-1"), HasSubstr("Blue ×11, and then Red ×4"));
    table.enter(supported + " hits 2-1 winner attacker");
    EXPECT_EQ(table[51].stands.total(), 2);
    EXPECT_EQ(table[11].stands.total(), 4);
    EXPECT_THAT(
        table.jobs(),
        ElementsAre("11: 4 tank stands on the table, and 1 tank stand in the Repair Zone. Move into contact with 51.",
                    "51: 2 tank stands on the table, and 3 tank stands in the Repair Zone. Fall back 10″."));
    EXPECT_EQ(table.counter(Owner::side, "special_actions"), 1);
}

TEST(Ww2, OnlyStandsInRangeFireAndAMixedBattalionLosesOneAtRandom) {
    Table table(skirmish("ww2", unit(11, "reinforced-infantry", at(20, 10, 180)), unit(51, "armor", at(20, 23, 0))));
    to_actions(table);
    EXPECT_THAT(table.asks("11 fire 51"), HasSubstr("needs 30"));
    table.enter("11 fire 51 hits 0 reply 1 stand tank");
    EXPECT_EQ(table[11].stands, (Stands{{3, 1, 0}}));
}

TEST(Ww2, AContactThatIsNotPaidForPullsBack) {
    Table table(skirmish("ww2", unit(11, "infantry", at(20, 20, 180)), unit(51, "armor", at(20, 21, 0))));
    to_actions(table);
    EXPECT_EQ(table.enter("next")[11].pose.at.y, inches(18));
}

TEST(Ww2, BattalionsThatMoveTogetherEachPayAnAction) {
    Table table(skirmish("ww2", unit(11, "armor", at(20, 10, 180)) + unit(12, "armor", at(30, 10, 180)),
                         unit(51, "armor", at(20, 40, 0))));
    to_actions(table);
    table.enter("overrule pool blue special-actions 1");
    EXPECT_THAT(table.refusal("11,12 move 2"), HasSubstr("take 2 special actions, with 1 left"));
    table.enter("overrule pool blue special-actions 2", "11,12 move 2");
    EXPECT_EQ(table.counter(Owner::side, "special_actions"), 0);
}

TEST(Ww2, UnitsThatMoveTogetherCannotOverfillATownHereOrInTheRevolution) {
    for (const char* rules : {"ww2", "revolution"}) {
        Table table(skirmish(rules, unit(11, "infantry", at(20, 10, 180)) + unit(12, "infantry", at(30, 10, 180)),
                             unit(51, "infantry", at(20, 40, 0)), terrain("town", 15, 12, 35, 20, "holds = 1")));
        table.skip_to("move");
        EXPECT_THAT(table.refusal("11,12 move 4"), HasSubstr("room for only 1 unit")) << rules;
    }
}

TEST(Ww2, VictoryPointsSendStandsThatScoreNothing) {
    Table table(battle_groups());
    table.skip_to("victory").enter("overrule pool blue victory-points 12", "51 points 50");
    EXPECT_EQ(table[51].in_zone.total(), 3);
    EXPECT_EQ(table.counter(Owner::side, "victory_points"), 2);
}

TEST(Ww2, NobodyRepliesToDefensiveArtilleryWhichReachesAllItSeesFromARidge) {
    Table table(skirmish("ww2", unit(11, "artillery", at(20, 5, 180)), unit(51, "artillery", at(20, 50, 0)),
                         terrain("ridge", 10, 45, 30, 55)));
    EXPECT_THAT(table.skip_to("artillery").asks("51 fire 11"), HasSubstr("needs 75"));
    EXPECT_THAT(table.refusal("51 fire 11 hits 1 reply 0"), HasSubstr("no use for “reply”"));
    EXPECT_EQ(table.enter("51 fire 11 hits 1")[11].in_zone.total(), 1);
}

TEST(Ww2, WithoutTheMapGunsCanStillFireFromARidge) {
    Table table(skirmish("ww2", unit(11, "artillery"), unit(51, "artillery")));
    to_actions(table);
    EXPECT_THAT(table.asks("11 fire 51 range farther"), HasSubstr("needs 75"));
    EXPECT_THAT(table.after("11 fire 51 range farther hits 0", Pilot::Decides::nothing).title,
                HasSubstr("Does 51 stand on a ridge?"));
    EXPECT_THAT(table.asks("11 fire 51 range farther hits 0 ridge 51 yes"), HasSubstr("needs 37"));
}

TEST(Ww2, AShotThatTheMapRefusedOffersTheMapsOwnRangeFirst) {
    Table table(skirmish("ww2", unit(11, "reinforced-infantry", at(20, 10, 180)), unit(51, "armor", at(20, 40, 0))));
    to_actions(table);
    const std::vector<KeyHint> facts = table.after("11 fire 51 anyway").facts;
    EXPECT_THAT(facts.at(0).label, ::testing::EndsWith("up to 15″"));
    EXPECT_THAT(facts.at(1).label, ::testing::EndsWith("in the open"));
}

TEST(Ww2, ASupportCanBeNamedThoughTheMapHasItFarAway) {
    Table table(skirmish("ww2", unit(11, "armor", at(20, 20, 180)) + unit(12, "infantry", at(60, 5, 180)),
                         unit(51, "armor", at(20, 21, 0))));
    to_actions(table);
    EXPECT_THAT(table.refusal("11,12 assault 51"), HasSubstr("12 is not one of the units that the rules allow"));
    EXPECT_EQ(table.after("11,12 assault 51 anyway").heading, "11, 12 against 51");
}

}  // namespace
}  // namespace adjutant::testing
