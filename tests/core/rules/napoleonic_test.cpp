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
    table.skip_to("Fire").keys("01_01").choose("Blue, 1 unit").keys("11_51\n");
    EXPECT_THAT(table.asked(), HasSubstr("40% for a 3rd die"));
    EXPECT_THAT(table.asked(), HasSubstr("Fire points = 240"));
    EXPECT_THAT(table.keys("41").asked(), HasSubstr("throw 2 dice"));
    table.keys("2");
    EXPECT_EQ(table[51].markers, 2);
    EXPECT_THAT(table.prompt().title, HasSubstr("draw a fire card"));
    EXPECT_THAT(table.prompt().on_the_table, ElementsAre("51: add 2 markers"));
}

TEST(Napoleonic, McSeventyGivesFourThreeThreeAndTwoFireCards) {
    for (const auto& [thrown, cards] : {std::pair{"35", 4}, {"36", 3}, {"70", 3}, {"71", 2}}) {
        Table table(battalions());
        table.skip_to("Fire").keys(thrown).keys("01");
        EXPECT_EQ(table.counter(Owner::side, "fire_cards"), cards) << thrown;
    }
}

TEST(Napoleonic, ASideTurnsUpNoMoreFireCardsThanItPutIn) {
    Table table(battalions());
    table.skip_to("Fire").keys("99_01").choose("Blue, 2 units").keys("d").choose("Blue, all").keys("d");
    for (const KeyHint& card : table.prompt().choices) EXPECT_THAT(card.label, ::testing::Not(HasSubstr("Blue")));
    EXPECT_EQ(view_of(table.battle(), table.session.rules(), Viewer::everyone()).decks[0].left, 5);
}

TEST(Napoleonic, SupportsNeedSeventySixtyFiftyAndTheFirstFailureEndsThem) {
    Table table(battalions());
    table.skip_to("Close").keys("11_51_n_s");
    EXPECT_THAT(table.keys("12").asked(), HasSubstr("needs 70"));
    EXPECT_THAT(table.keys("p_y_13").asked(), HasSubstr("needs 60"));
    EXPECT_THAT(table.keys("p_y_14").asked(), HasSubstr("needs 50"));
    EXPECT_THAT(table.keys("f").asked(), HasSubstr("Red: who marches to support 51, needing 70"));
}

TEST(Napoleonic, ASupportThatIsNotThereYetTestsAgainUnasked) {
    Table table(skirmish("napoleonic", unit(11, "line", at(50, 27, 180)) + unit(12, "line", at(50, 20, 180)),
                         unit(51, "line", at(50, 30, 0))));
    EXPECT_THAT(table.skip_to("Close").keys("11_51_n_s_12_70").asked(), HasSubstr("needs 60"));
    EXPECT_THAT(table.prompt().so_far.back(), HasSubstr("12 still has 4″ to go"));
    EXPECT_EQ(table.keys("60").prompt().heading, "11, 12 against 51");
}

TEST(Napoleonic, ABattalionWithFourOfficersHas320Points) {
    Table table(battalions());
    EXPECT_THAT(table.skip_to("Close").keys("11_51_n").asked(), HasSubstr("Blue Combat Points = 320"));
}

TEST(Napoleonic, TheWorkedCavalryCharge) {
    Table table(charge());
    table.skip_to("Close").keys("11_51_n_s").keys("12_44").keys("52_12").keys("b_500_500\n");
    EXPECT_THAT(table.asked(), HasSubstr("Blue Combat Points = 1,480"));
    EXPECT_THAT(table.asked(), HasSubstr("Red Combat Points = 640"));
    EXPECT_THAT(table.asked(), HasSubstr("80% for a 15th die"));
    EXPECT_NEAR(table.prompt().odds->shares[0].chance, 0.676218978, 1e-9);
    EXPECT_THAT(table.keys("37").asked(), HasSubstr("throw 15 dice"));
    EXPECT_THAT(table.keys("7").asked(), HasSubstr("40% for a 7th die"));
    EXPECT_THAT(table.keys("f_3").asked(), HasSubstr("Blue ×11, and then Red ×7"));
    table.keys("6_9_y");
    for (const int cavalry : {11, 12}) EXPECT_EQ(table[cavalry].reserves[0].left(), 500);
    EXPECT_THAT((std::array{table[51].markers, table[52].markers, table[11].markers, table[12].markers}),
                ElementsAre(4, 3, 2, 1));
    EXPECT_EQ(table.counter(Owner::brigade, "officers", 1), 3);
    EXPECT_EQ(table[51].pose.at.y, inches(46));
    EXPECT_EQ(table[11].pose.at.y, inches(36));
}

TEST(Napoleonic, AFailedTestLowersItsSistersMorale) {
    Table table(battalions());
    EXPECT_EQ(table.morale(11), 80);
    table.skip_to("Status").keys("c11m6\n");
    EXPECT_EQ(table.morale(11), 50);
    table.choose("The attack falters").keys("51");
    EXPECT_EQ(table.morale(12), 70);
    EXPECT_THAT(table.prompt().on_the_table[0], HasSubstr("11: fall back 10″"));
}

TEST(Napoleonic, ASpentBrigadeMayNotCloseAndLeavesWhenItOwesAnOfficer) {
    Table table(battalions("officers = 0\n"));
    EXPECT_THAT(table.skip_to("Close").keys("11_51").asked(), HasSubstr("spent"));
    table.keys("\x1b").skip_to("Status").keys("c11m+").choose("Worst hit").keys("f");
    EXPECT_EQ(table[14].presence, Presence::gone);
    EXPECT_EQ(table[14].stands.total(), 2);
}

TEST(Napoleonic, OnlyTheActiveSideRemovesMarkersAndAStaffIsNotRaisedPastFour) {
    Table table(battalions("officers = 3\n"));
    table.keys("c11m+_c51m+_n");
    EXPECT_EQ(table[11].markers, 0);
    EXPECT_EQ(table[51].markers, 1);
    table.keys("70_12");
    EXPECT_EQ(table.counter(Owner::brigade, "officers"), 4);
    EXPECT_THAT(table.skip_to("Markers").keys("p_p12").asked(), HasSubstr("full staff"));
}

TEST(Napoleonic, WoodsHalveAMoveExceptForLightInfantryAndUnitsStopShort) {
    Table table(skirmish(
        "napoleonic",
        unit(11, "line", at(10, 10, 180)) + unit(12, "light", at(16, 10, 180)) + unit(13, "cavalry", at(40, 10, 180)),
        unit(51, "line", at(40, 30, 0)), terrain("woods", 0, 12, 30, 40)));
    EXPECT_THAT(table.skip_to("Move").keys("11_9\n").asked(), HasSubstr("takes 5 actions"));
    table.keys("\x1b_11_8\n_12_16\n");
    EXPECT_EQ(table[11].pose.at.y, inches(18));
    EXPECT_EQ(table[12].pose.at.y, inches(26));
    EXPECT_THAT(table.keys("13_18\n").asked(), HasSubstr("must stop 2″ short of 51"));
    EXPECT_EQ(table.keys("\x1b_13_17\n")[13].pose.at.y, inches(27));
}

TEST(Napoleonic, TheLastBoundScoresObjectivesAndOfficers) {
    Table table(
        skirmish("napoleonic", unit(11, "line"), unit(51, "line"), terrain("town", 0, 0, 9, 9, "objective = true")));
    table.keys("c11o-_c11o-_oe")
        .skip_to("next half-bound")
        .skip_to("Status")
        .choose("End of Phase")
        .keys("n")
        .choose("Blue");
    ASSERT_TRUE(table.battle().verdict);
    EXPECT_EQ(table.battle().verdict->winner, Side::first);
    EXPECT_THAT(table.battle().verdict->reason, HasSubstr("Blue 3, Red 2"));
}

}  // namespace
}  // namespace adjutant::testing
