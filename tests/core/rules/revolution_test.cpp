#include <gmock/gmock.h>

#include "core/view/review.h"
#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Into the first phase, with Blue holding a +1 and Red a 0.
void deal(Table& table) {
    table.enter("next", "deal 1 0");
}

TEST(Revolution, ARegimentTwoStandsDownTestsAtFifty) {
    const Table table(
        skirmish("revolution", unit(11, "infantry", "stands = 3\nstands_lost = 2"), unit(51, "infantry")));
    EXPECT_EQ(table.morale(11), 50);
}

TEST(Revolution, AColumnThatEntersWoodsAndDeploysTakesTwoTests) {
    Table table(skirmish("revolution", unit(11, "infantry", at(20, 10, 180) + "formation = \"column\""),
                         unit(51, "infantry", at(80, 50, 0)), terrain("woods", 0, 13, 40, 30)));
    deal(table);
    const int before = table.session.cursor();
    const double enters = table.after("11 move 5").odds->shares[0].chance;
    const double deploys = table.enter("11 move 5 control pass").after("11 form line").odds->shares[0].chance;
    EXPECT_NEAR(enters * deploys, 0.49, 1e-12);
    table.enter("11 form line control pass");
    EXPECT_EQ(table[11].formation, Formation::line);
    EXPECT_EQ(table[11].pose.at.y, inches(15));
    table.desk.go_to(before);
    EXPECT_NEAR(table.enter("11 move 5 control fail")[11].pose.at.y.in_inches(), 13, 0.26);
    EXPECT_THAT(table.refusal("11 form line"), HasSubstr("halted"));
}

TEST(Revolution, ALineThatFailsToWheelDoesNotMove) {
    Table table(skirmish("revolution", unit(11, "infantry", at(20, 10, 180)), unit(51, "infantry", at(80, 50, 0))));
    deal(table);
    EXPECT_THAT(table.asks("11 move 5 right 30"), HasSubstr("tests to wheel"));
    EXPECT_EQ(table.enter("11 move 5 right 30 control 71")[11].pose, (Pose{{inches(20), inches(10)}, Facing(180)}));
}

TEST(Revolution, TheThirdRallyNeedsFiftyAndAFailureIsForGood) {
    Table table(skirmish("revolution", unit(11, "infantry"), unit(51, "infantry")));
    deal(table);
    table.enter("11 correct zone 3").skip_to("rally").enter("11 rally pass", "11 rally pass");
    EXPECT_THAT(table.asks("11 rally"), HasSubstr("needs 50"));
    table.enter("11 rally 51");
    EXPECT_THAT((std::array{table[11].stands.total(), table[11].in_zone.total(), table[11].lost.total()}),
                ElementsAre(4, 0, 1));
}

TEST(Revolution, CavalryGoesFortyInchesInABound) {
    Table table(skirmish("revolution", unit(11, "cavalry", at(20, 5, 180)), unit(51, "infantry", at(80, 50, 0))));
    deal(table);
    table.enter("11 move 20").skip_to("next-half-bound").enter("next", "11 move 20");
    EXPECT_EQ(table[11].pose.at.y, inches(45));
    EXPECT_THAT(table.refusal("11 move 1"), HasSubstr("has moved"));
}

TEST(Revolution, LosingThreePairsToOneSendsTwoStandsToTheZone) {
    Table table(skirmish("revolution", unit(11, "cavalry"), unit(51, "cavalry")));
    deal(table);
    EXPECT_THAT(table.skip_to("melee").asks("11 melee 51 play 11 yes"), HasSubstr("Blue 4 dice at +1, Red 4 dice."));
    table.enter("11 melee 51 play 11 yes hits 9,2,3,4,5,6,7,8");
    EXPECT_EQ(table[11].in_zone.total(), 2);
    EXPECT_EQ(table[51].in_zone.total(), 0);
}

TEST(Revolution, TheReviewCountsTheLossesOfUnattachedUnits) {
    Table table(skirmish("revolution", unit(11, "infantry"), unit(51, "infantry")));
    deal(table);
    table.enter("11 correct brigade unattached", "11 correct stands -1");
    const ReviewRow worst = review_of(table.session, Viewer::umpire()).rows.at(0);
    EXPECT_EQ(worst.name, "Unattached units");
    EXPECT_THAT(worst.cells, ElementsAre("4", "1", "1", "0", "0", "0"));
    EXPECT_EQ(worst.entries.size(), 1U);
}

TEST(Revolution, AStandHitInThePhaseStillFiresUnlessFireIsInTurn) {
    for (const bool simultaneous : {true, false}) {
        Table table(skirmish("revolution", unit(11, "infantry", at(20, 10, 180)), unit(51, "infantry", at(20, 20, 0)),
                             fmt::format("[house_rules]\nfire.simultaneous = {}", simultaneous)));
        deal(table);
        EXPECT_THAT(table.skip_to("fire").enter("51 fire 11 hits 1").asks("11 fire 51"),
                    HasSubstr(simultaneous ? "needs 50" : "needs 40"));
    }
}

TEST(Revolution, ATargetOffTheStripTakesAPivotAndTenOff) {
    Table table(skirmish("revolution", unit(11, "infantry", at(20, 10, 180)), unit(51, "infantry", at(32, 20, 0))));
    deal(table);
    EXPECT_NEAR(table.skip_to("fire").after("11 fire 51").odds->shares[0].chance, 0.7 * 0.4, 1e-12);
    EXPECT_THAT(table.asks("11 fire 51 control pass"), HasSubstr("needs 40"));
}

}  // namespace
}  // namespace adjutant::testing
