// How many keys each common job takes.

#include <QApplication>
#include <QLineEdit>
#include "core/view/review.h"
#include "core/view/story.h"
#include "tests/ui/evening.h"

namespace adjutant::ui {
namespace {

int officers_of(const Evening& evening, std::string_view brigade) {
    const Review review = review_of(evening.session, Viewer::umpire());
    return std::ranges::find(review.rows, brigade, &ReviewRow::name)->series.back();
}

int steps_by_hand(const Evening& evening) {
    return count_of(evening.session.steps()) -
           static_cast<int>(std::ranges::count(evening.session.steps(), automatic_seat().name, &StepRecord::seat));
}

/// Whether the keys made exactly one whole step, within the budget.
testing::AssertionResult takes(Evening& evening, std::string_view keys, int budget) {
    const int before = steps_by_hand(evening);
    if (!evening.session.open().empty()) return testing::AssertionFailure() << "The desk was not at rest.";
    if (evening.type(keys) > budget) return testing::AssertionFailure() << "That is over the budget.";
    if (steps_by_hand(evening) == before + 1 && evening.session.open().empty()) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "The desk is at: " << evening.prompt().title;
}

TEST(Budget, NextPhaseUndoAThrowAndACardTakeOneKeyEach) {
    Evening evening(cavalry_charge());
    EXPECT_TRUE(takes(evening, "n", 1));
    EXPECT_TRUE(takes(evening, " ", 1));
    evening.type("u");
    EXPECT_EQ(evening.session.head(), 1);
    evening.nod_to_phase("fire");
    evening.type("3561");
    EXPECT_TRUE(takes(evening, " ", 1));
    EXPECT_EQ(evening.battle().decks.front().drawn.size(), 1U);
}

TEST(Budget, AnyTestOfAListTakesItsUnitAndItsThrow) {
    Evening evening(cavalry_charge());
    evening.nod_to_phase("close");
    evening.type("c51m+c52m+");
    evening.nod_to_phase("status");
    evening.name_card("The line wavers");
    EXPECT_TRUE(takes(evening, "5299", 4));
    EXPECT_TRUE(takes(evening, "d07", 3));
    EXPECT_EQ(officers_of(evening, "Ridge Brigade"), 3);
}

TEST(Budget, ASheetIsLookedUpInThree) {
    Evening evening(cavalry_charge());
    EXPECT_LE(evening.type("l52"), 3);
    EXPECT_TRUE(part_of<DrawingView>(evening.screen, "Data sheet").isVisible());
    EXPECT_THAT(evening.words("Data sheet"), testing::HasSubstr("31st Foot"));
}

TEST(Budget, AMarkerAStandOrAnOfficerIsCorrectedInFive) {
    Evening evening(cavalry_charge());
    evening.nod_to_phase("move");
    EXPECT_TRUE(takes(evening, "c51m+", 5));
    EXPECT_EQ(evening.unit(51).markers, 1);
    EXPECT_TRUE(takes(evening, "c51s1", 5));
    EXPECT_EQ(evening.unit(51).stands.total(), 1);
    EXPECT_TRUE(takes(evening, "c51o2", 5));
    EXPECT_EQ(officers_of(evening, "Ridge Brigade"), 2);
}

TEST(Budget, AReserveOfficerIsPostedInFour) {
    Evening evening(cavalry_charge());
    evening.type("nc11o3p");
    EXPECT_TRUE(takes(evening, "12", 4));
    EXPECT_EQ(officers_of(evening, "Cavalry Brigade"), 4);
}

TEST(Budget, ARallyAttemptTakesFourOrAClickOnTheStand) {
    Evening evening(scenario_of("crumpton"));
    evening.nod_to_phase("fire");
    evening.type("c11z2");
    evening.enter({"overrule phase rally"});
    EXPECT_THAT(evening.words("Cards and zones"), testing::HasSubstr("next needs 70"));
    EXPECT_TRUE(takes(evening, "1165", 4));
    EXPECT_EQ(evening.unit(11).stands.total(), 4);
    EXPECT_THAT(evening.words("Cards and zones"), testing::HasSubstr("next needs 60"));
    click_spot(part_of<DrawingView>(evening.screen, "Cards and zones"), "stand 11");
    evening.type("65");
    EXPECT_EQ(evening.unit(11).lost.total(), 1);
}

TEST(Budget, ARepairAttemptTakesFour) {
    Evening evening(scenario_of("simgrad"));
    evening.nod_to_phase("move");
    evening.type("c12z1");
    evening.nod_to_phase("actions");
    evening.type("10\n");
    ASSERT_EQ(evening.unit(12).in_zone.total(), 1);
    EXPECT_TRUE(takes(evening, "r12p", 4));
    EXPECT_EQ(evening.unit(12).in_zone.total(), 0);
}

TEST(Budget, AVolleyTakesFive) {
    Evening evening(cavalry_charge());
    evening.nod_to_phase("fire");
    evening.type("3561");
    evening.name_card("British, 1");
    EXPECT_TRUE(takes(evening, "51113", 5));
    EXPECT_EQ(evening.unit(11).markers, 3);
}

TEST(Budget, AResultStaysOnTheDeskThoughTheAppHasTurnedTheNextCard) {
    Evening evening(cavalry_charge());
    evening.enter({"overrule phase fire", "cards 01 01", "card british 1", "set cards app"});
    evening.type("51112");
    EXPECT_THAT(evening.words("Desk"),
                testing::AllOf(testing::HasSubstr("fires on 11"), testing::HasSubstr("Draw a ")));
}

TEST(Budget, ALineIsTypedWithCompletion) {
    Evening evening(cavalry_charge());
    evening.enter({"overrule phase fire", "cards 01 01", "card british all"});
    evening.type(":51 fi");
    QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Tab);
    auto& line = part_of<QLineEdit>(evening.screen, "Line");
    EXPECT_EQ(line.text(), "51 fire ");
    QTest::keyClicks(&line, "11 hist 2");
    QTest::keyClick(&line, Qt::Key_Return);
    EXPECT_THAT(evening.words("Desk"), testing::HasSubstr("51 fire 11 hits 2"));
    EXPECT_EQ(line.text(), "51 fire 11 hist 2");
    line.setText("51 fire 11 hits 2");
    evening.type("\n");
    EXPECT_EQ(evening.unit(11).markers, 2);
    EXPECT_TRUE(desk_has_keyboard(evening.screen));
}

}  // namespace
}  // namespace adjutant::ui
