#include <gmock/gmock.h>

#include "core/view/review.h"
#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Into the first phase, with Blue holding a +1 and Red a 0.
void deal(Table& table) {
    table.keys("n").choose("+1").choose("card 0");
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
    const double enters = table.keys("11_5\n").prompt().odds->shares[0].chance;
    const double deploys = table.keys("p_g11").prompt().odds->shares[0].chance;
    EXPECT_NEAR(enters * deploys, 0.49, 1e-12);
    table.keys("p");
    EXPECT_EQ(table[11].formation, Formation::line);
    EXPECT_EQ(table[11].pose.at.y, inches(15));
    table.keys("uu_11_5\nf");
    EXPECT_NEAR(table[11].pose.at.y.in_inches(), 13, 0.26);
    EXPECT_THAT(table.keys("g11").asked(), HasSubstr("halted"));
}

TEST(Revolution, ALineThatFailsToWheelDoesNotMove) {
    Table table(skirmish("revolution", unit(11, "infantry", at(20, 10, 180)), unit(51, "infantry", at(80, 50, 0))));
    deal(table);
    EXPECT_THAT(table.keys("11_5,30\n").asked(), HasSubstr("tests to wheel"));
    EXPECT_EQ(table.keys("71")[11].pose, (Pose{{inches(20), inches(10)}, Facing(180)}));
}

TEST(Revolution, TheThirdRallyNeedsFiftyAndAFailureIsForGood) {
    Table table(skirmish("revolution", unit(11, "infantry"), unit(51, "infantry")));
    deal(table);
    table.keys("c11z3").skip_to("Rally").keys("11p_11p");
    EXPECT_THAT(table.keys("11").asked(), HasSubstr("needs 50"));
    table.keys("51");
    EXPECT_THAT((std::array{table[11].stands.total(), table[11].in_zone.total(), table[11].lost.total()}),
                ElementsAre(4, 0, 1));
}

TEST(Revolution, CavalryGoesFortyInchesInABound) {
    Table table(skirmish("revolution", unit(11, "cavalry", at(20, 5, 180)), unit(51, "infantry", at(80, 50, 0))));
    deal(table);
    table.keys("11_20\n").skip_to("next half-bound").keys("  n_11_20\n");
    EXPECT_EQ(table[11].pose.at.y, inches(45));
    EXPECT_THAT(table.keys("m11_1\n").asked(), HasSubstr("has moved"));
}

TEST(Revolution, LosingThreePairsToOneSendsTwoStandsToTheZone) {
    Table table(skirmish("revolution", unit(11, "cavalry"), unit(51, "cavalry")));
    deal(table);
    table.skip_to("Melee").keys("11_51\n\n_b_y_n");
    EXPECT_THAT(table.asked(), HasSubstr("Blue 4 dice at +1, Red 4 dice."));
    table.keys("d_9234_5678");
    EXPECT_EQ(table[11].in_zone.total(), 2);
    EXPECT_EQ(table[51].in_zone.total(), 0);
}

TEST(Revolution, TheReviewCountsTheLossesOfUnattachedUnits) {
    Table table(skirmish("revolution", unit(11, "infantry"), unit(51, "infantry")));
    deal(table);
    table.keys("c11b").choose("Unattached").keys("c11s-");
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
        EXPECT_THAT(table.skip_to("Fire").keys("51_11_p_11_51").asked(),
                    HasSubstr(simultaneous ? "needs 50" : "needs 40"));
    }
}

TEST(Revolution, ATargetOffTheStripTakesAPivotAndTenOff) {
    Table table(skirmish("revolution", unit(11, "infantry", at(20, 10, 180)), unit(51, "infantry", at(32, 20, 0))));
    deal(table);
    table.skip_to("Fire").keys("11_51");
    EXPECT_NEAR(table.prompt().odds->shares[0].chance, 0.7 * 0.4, 1e-12);
    EXPECT_THAT(table.keys("p").asked(), HasSubstr("needs 40"));
}

}  // namespace
}  // namespace adjutant::testing
