#include <gmock/gmock.h>

#include <numeric>

#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::string marked(int number, int markers) {
    return unit(number, "line", fmt::format("markers = {}", markers));
}

/// Blue is active. Each side's second brigade is the thinner in officers.
struct StatusDeck : ::testing::Test {
    StatusDeck() { table.skip_to("Status"); }

    std::vector<int> to_test_after(std::string_view line) {
        table.enter(line);
        std::vector<int> numbers;
        for (const Unit& each : table.battle().units) {
            if (table.counter(Owner::unit, "must_test", each.id.value) != 0) numbers.push_back(each.number.value);
        }
        return numbers;
    }

    const std::string thin = "[[side.brigade]]\nname = \"Thin Brigade\"\nofficers = 2\n";
    Table table{skirmish("napoleonic",
                         marked(11, 0) + marked(12, 1) + marked(13, 2) + marked(14, 1) + thin + marked(21, 3),
                         marked(51, 0) + marked(52, 1) + marked(53, 4) + thin + marked(61, 0) + marked(62, 2))};
};

TEST_F(StatusDeck, HasTwelveCardsOfWhichOneIsEndOfPhase) {
    const std::vector<int>& cards = table.battle().decks.back().left;
    EXPECT_EQ(std::reduce(cards.begin(), cards.end()), 12);
    EXPECT_EQ(cards.back(), 1);
}

TEST_F(StatusDeck, TheAttackFaltersTestsTheActiveSidesMarkedUnits) {
    EXPECT_THAT(to_test_after("card the-attack-falters"), ElementsAre(12, 13, 14, 21));
}

TEST_F(StatusDeck, TheLineWaversTestsTheOtherSidesMarkedUnits) {
    EXPECT_THAT(to_test_after("card the-line-wavers"), ElementsAre(52, 53, 62));
}

TEST_F(StatusDeck, ButchersBillTestsEveryUnitWithTwoMarkers) {
    EXPECT_THAT(to_test_after("card butchers-bill"), ElementsAre(13, 21, 53, 62));
}

TEST_F(StatusDeck, PointTheFingerLetsEachSideNameAnyOneEnemy) {
    EXPECT_THAT(to_test_after("card point-the-finger name 51 11"), ElementsAre(11, 51));
}

TEST_F(StatusDeck, PointTwiceLetsEachSideNameTwoMarkedEnemies) {
    EXPECT_THAT(to_test_after("card point-twice name 52 62 12 14"), ElementsAre(12, 14, 52, 62));
}

TEST_F(StatusDeck, WorstHitTestsEachSidesMostMarkedUnit) {
    EXPECT_THAT(to_test_after("card worst-hit"), ElementsAre(21, 53));
}

TEST_F(StatusDeck, ThreeAtMostTestsThreeOfASidesOwnChoiceOrAllIfFewer) {
    EXPECT_THAT(to_test_after("card three-at-most name 12 13 21"), ElementsAre(12, 13, 21, 52, 53, 62));
}

TEST_F(StatusDeck, ThinStaffTestsAUnitOfTheEnemyBrigadeWithFewestOfficers) {
    EXPECT_THAT(to_test_after("card thin-staff name 61"), ElementsAre(21, 61));
}

TEST_F(StatusDeck, LullTestsNobodyAndEndOfPhaseStopsTheDrawing) {
    const auto must_draw = [&] { return table.session.rules().menu(table.battle()).leading.has_value(); };
    EXPECT_THAT(to_test_after("card lull"), IsEmpty());
    EXPECT_TRUE(must_draw());
    EXPECT_THAT(to_test_after("card end"), IsEmpty());
    EXPECT_FALSE(must_draw());
}

TEST_F(StatusDeck, AUnitTestsAtMostOnceInAPhase) {
    table.enter("card worst-hit").enter("21 test pass").enter("53 test pass");
    EXPECT_THAT(to_test_after("card butchers-bill"), ElementsAre(13, 62));
}

}  // namespace
}  // namespace adjutant::testing
