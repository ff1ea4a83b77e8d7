#include <gmock/gmock.h>

#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string charge() {
    return skirmish("napoleonic", unit(11, "cavalry", at(70, 33, 180)) + unit(12, "cavalry", at(76, 33, 180)),
                    unit(51, "line", at(70, 36, 0)) + unit(52, "line", at(76, 36, 0)));
}

std::string battalions(std::string_view blue = {}, std::string_view red = {}) {
    return skirmish("napoleonic",
                    std::string(blue) + unit(11, "line") + unit(12, "line") + unit(13, "line") + unit(14, "line"),
                    std::string(red) + unit(51, "line") + unit(52, "line"));
}

TEST(Napoleonic, ABattalionFiresTwoDiceAndFortyPercentForAThird) {
    Table table(battalions());
    table.skip_to("fire").enter("cards 01 01", "card blue 1");
    EXPECT_THAT(table.asks("11 fire 51"), HasSubstr("40% for a 3rd die"));
    EXPECT_THAT(table.asks("11 fire 51"), HasSubstr("Fire points = 240"));
    EXPECT_THAT(table.asks("11 fire 51 odd 41"), HasSubstr("throw 2 d10"));
    table.enter("11 fire 51 odd 41 dice 4,1");
    EXPECT_EQ(table[51].markers, 2);
    EXPECT_THAT(table.prompt().title, HasSubstr("draw a fire card"));
    EXPECT_THAT(table.jobs(), ElementsAre("51: 2 markers in all."));
}

TEST(Napoleonic, McSeventyGivesFourThreeThreeAndTwoFireCards) {
    for (const auto& [thrown, cards] : {std::pair{35, 4}, {36, 3}, {70, 3}, {71, 2}}) {
        Table table(battalions());
        table.skip_to("fire").enter(fmt::format("cards {} 01", thrown));
        EXPECT_EQ(table.counter(Owner::side, "fire_cards"), cards) << thrown;
    }
}

TEST(Napoleonic, ASideTurnsUpNoMoreFireCardsThanItPutIn) {
    Table table(battalions());
    table.skip_to("fire").enter("cards 99 01", "card blue 2", "card blue all");
    EXPECT_THAT(table.refusal("card blue 3"), HasSubstr("None of those is left"));
    for (const KeyHint& card : table.after("card").choices) EXPECT_THAT(card.label, ::testing::Not(HasSubstr("Blue")));
    EXPECT_EQ(view_of(table.battle(), table.session.rules(), Viewer::everyone()).decks[0].left, 5);
}

TEST(Napoleonic, SupportsNeedSeventySixtyFiftyAndTheFirstFailureEndsThem) {
    Table table(battalions());
    table.skip_to("close");
    EXPECT_THAT(table.asks("11 melee 51 support 12"), HasSubstr("needs 70"));
    EXPECT_THAT(table.asks("11 melee 51 support 12 march pass support 13"), HasSubstr("needs 60"));
    EXPECT_THAT(table.asks("11 melee 51 support 12 march pass support 13 march pass support 14"),
                HasSubstr("needs 50"));
    EXPECT_THAT(
        table.after("11 melee 51 support 12 march pass touches yes support 13 march fail", Pilot::Decides::nothing)
            .title,
        HasSubstr("Red: who marches to support 51, needing 70"));
}

TEST(Napoleonic, ASupportThatIsNotThereYetTestsAgainUnasked) {
    Table table(skirmish("napoleonic", unit(11, "line", at(50, 27, 180)) + unit(12, "line", at(50, 20, 180)),
                         unit(51, "line", at(50, 30, 0))));
    const Prompt again = table.skip_to("close").after("11 melee 51 support 12 march 70");
    EXPECT_THAT(again.detail, HasSubstr("needs 60"));
    EXPECT_THAT(again.so_far.back(), HasSubstr("12 marches 4″, and still has 4″ to go"));
    EXPECT_EQ(table.after("11 melee 51 support 12 march 70 march 60").heading, "11, 12 against 51");
}

TEST(Napoleonic, ABattalionWithFourOfficersHas320Points) {
    Table table(battalions());
    EXPECT_THAT(table.skip_to("close").asks("11 melee 51"), HasSubstr("Blue Combat Points = 320"));
}

TEST(Napoleonic, TheWorkedCavalryCharge) {
    Table table(charge());
    table.skip_to("close");
    const std::string charge = "11 melee 51 support 12 march 44 support 52 march 12 bid 11 500 bid 12 500";
    EXPECT_THAT(table.asks(charge), HasSubstr("Blue Combat Points = 1,480"));
    EXPECT_THAT(table.asks(charge), HasSubstr("Red Combat Points = 640"));
    EXPECT_THAT(table.asks(charge), HasSubstr("80% for a 15th die"));
    EXPECT_NEAR(table.after(charge).odds->shares[0].chance, 0.676218978, 1e-9);
    EXPECT_THAT(table.asks(charge + " odd 11 37"), HasSubstr("throw 15 d10"));
    EXPECT_THAT(table.asks(charge + " hits 7"), HasSubstr("40% for a 7th die"));
    EXPECT_THAT(table.asks(charge + " hits 7-3"), HasSubstr("Blue ×11, and then Red ×7"));
    table.enter(charge + " hits 7-3 winner 6-9 advance yes");
    for (const int cavalry : {11, 12}) EXPECT_EQ(table[cavalry].reserves[0].left(), 500);
    EXPECT_THAT((std::array{table[51].markers, table[52].markers, table[11].markers, table[12].markers}),
                ElementsAre(4, 3, 2, 1));
    EXPECT_EQ(table.officers_of(51), 3);
    EXPECT_EQ(table[51].pose.at.y, inches(46));
    EXPECT_EQ(table[11].pose.at.y, inches(36));
}

TEST(Napoleonic, AFailedTestLowersItsSistersMorale) {
    Table table(battalions());
    EXPECT_EQ(table.morale(11), 80);
    table.skip_to("status").enter("11 correct markers 6");
    EXPECT_EQ(table.morale(11), 50);
    table.enter("card the attack falters").jobs();
    table.enter("11 test 51");
    EXPECT_EQ(table.morale(12), 70);
    EXPECT_THAT(table.jobs().at(0), HasSubstr("11: Fall back 10″"));
}

TEST(Napoleonic, ASpentBrigadeMayNotCloseAndItsUnitLeavesWhenItFails) {
    Table table(battalions("officers = 0\n"));
    EXPECT_THAT(table.skip_to("close").refusal("11 close 51"), HasSubstr("spent"));
    table.skip_to("status").enter("11 correct markers 1", "card worst hit", "11 test fail");
    EXPECT_EQ(table[11].presence, Presence::gone);
    EXPECT_EQ(table[11].stands.total(), 2);
}

TEST(Napoleonic, OnlyTheActiveSideRemovesMarkersAndAStaffIsNotRaisedPastFour) {
    Table table(battalions("officers = 3\n"));
    table.enter("11 correct markers 1", "51 correct markers 1", "next");
    EXPECT_EQ(table[11].markers, 0);
    EXPECT_EQ(table[51].markers, 1);
    table.enter("call 70", "12 post");
    EXPECT_EQ(table.officers_of(12), 4);
    EXPECT_THAT(table.skip_to("markers").enter("call pass").refusal("12 post"), HasSubstr("full staff"));
}

TEST(Napoleonic, WoodsHalveAMoveExceptForLightInfantryAndUnitsStopShort) {
    Table table(skirmish(
        "napoleonic",
        unit(11, "line", at(10, 10, 180)) + unit(12, "light", at(16, 10, 180)) + unit(13, "cavalry", at(40, 10, 180)),
        unit(51, "line", at(40, 30, 0)), terrain("woods", 0, 12, 30, 40)));
    EXPECT_THAT(table.skip_to("move").refusal("11 move 9"), HasSubstr("takes 5 actions"));
    table.enter("11 move 8", "12 move 16");
    EXPECT_EQ(table[11].pose.at.y, inches(18));
    EXPECT_EQ(table[12].pose.at.y, inches(26));
    EXPECT_THAT(table.refusal("13 move 18"), HasSubstr("must stop 2″ short of 51"));
    EXPECT_EQ(table.enter("13 move 17")[13].pose.at.y, inches(27));
}

TEST(Napoleonic, TheLastBoundScoresObjectivesAndOfficers) {
    Table table(
        skirmish("napoleonic", unit(11, "line"), unit(51, "line"), terrain("town", 0, 0, 9, 9, "objective = true")));
    table.enter("11 correct officers -1", "11 correct officers -1", "overrule end");
    table.skip_to("next-half-bound").skip_to("status").enter("card end", "next holder blue");
    ASSERT_TRUE(table.battle().verdict);
    EXPECT_EQ(table.battle().verdict->winner, Side::first);
    EXPECT_THAT(table.battle().verdict->reason, HasSubstr("Blue 3, Red 2"));
}

TEST(Napoleonic, OnlyTheUnitThatFailsLeavesASpentBrigadeUnlessByAHouseRule) {
    for (const bool whole : {false, true}) {
        Table table(skirmish("napoleonic", "officers = 1\n" + unit(11, "line") + unit(12, "line") + unit(13, "line"),
                             unit(51, "line"), fmt::format("house_rules.staff.spent_brigade_leaves = {}", whole)));
        EXPECT_TRUE(table.enter("11 test fail anyway")[11].on_table());
        table.enter("12 test fail anyway");
        EXPECT_EQ(table[12].presence, Presence::gone);
        EXPECT_EQ(table[11].on_table(), !whole);
        if (whole) continue;
        table.enter("51 melee 13 hits 0-0 winner attacker anyway");
        EXPECT_EQ(std::pair(table[13].presence, table[11].presence), std::pair(Presence::gone, Presence::on_table));
    }
}

}  // namespace
}  // namespace adjutant::testing
