#include <QApplication>
#include <QScrollBar>

#include <QAbstractButton>
#include <QAction>
#include <QProgressDialog>
#include <QScrollArea>

#include "core/play/game/automatic_steps.h"
#include "core/view/review.h"
#include "tests/ui/evening.h"
#include "ui/map/map_canvas.h"

namespace adjutant::ui {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Napoleonic, AFullBoundWithTheWorkedCavalryChargeThrowByThrow) {
    Evening evening(cavalry_charge());
    evening.screen.act([&] { evening.screen.desk().set_throws_one_by_one(true); });
    evening.type("n");   // Set-up.
    evening.type("95");  // No reserve officer comes.
    evening.type("n");   // The cavalry are where they want to be.

    evening.type("3561");  // Four fire cards at MC 70, and two at MC 60.
    evening.name_card("British, 1");
    evening.type("5111");
    EXPECT_THAT(evening.words("Desk"), AllOf(HasSubstr("240"), HasSubstr("40")));
    evening.type("372");  // The third die is granted, and two of them hit.
    EXPECT_EQ(evening.unit(11).markers, 2);
    evening.name_card("End of Phase");
    EXPECT_THAT(evening.words("Cards and zones"), HasSubstr("2 drawn"));

    auto& map = part_of<MapCanvas>(evening.screen, "Map");
    click_at(map, map.frame().at(evening.unit(11).pose.at).toPoint());
    evening.type("n");
    evening.type("12445212");  // 12 marches up on 44, and 52 on 12.
    evening.type("500\n500\n");
    EXPECT_THAT(evening.words("Desk"), AllOf(HasSubstr("1,480"), HasSubstr("640")));
    evening.type("37");
    EXPECT_THAT(evening.words("Desk"), HasSubstr("French: throw 15 d10"));
    evening.type("7");
    evening.type("902");  // The British miss their seventh die, and hit twice.
    EXPECT_THAT(evening.words("Desk"), AllOf(HasSubstr("×11"), HasSubstr("×8")));
    evening.type("55y");
    EXPECT_THAT(evening.words("Desk"),
                AllOf(HasSubstr("ON THE TABLE"), HasSubstr("Fall back 10″"), HasSubstr("Won by")));
    evening.type("\n");
    EXPECT_EQ(evening.unit(51).markers + evening.unit(52).markers, 7);
    EXPECT_EQ(evening.unit(11).reserves.front().left(), 500);
    EXPECT_EQ(evening.unit(12).reserves.front().left(), 500);

    evening.name_card("The line wavers");
    EXPECT_THAT(evening.words("Desk"), HasSubstr("needs 50"));  // Three officers and four markers.
    evening.type("51p");
    evening.name_card("End of Phase");
    EXPECT_EQ(review_of(evening.session, Viewer::umpire()).rows.front().series.back(), 2);

    EXPECT_EQ(evening.unit(51).markers, 0);
    evening.type("20");  // A British reserve officer comes, and is posted from the review.
    evening.press(Qt::Key_3, Qt::ControlModifier);
    part_of<QAbstractButton>(evening.screen, "Post an officer to Ridge Brigade").click();
    EXPECT_EQ(review_of(evening.session, Viewer::umpire()).rows.front().series.back(), 3);
    evening.nod_until([&] { return evening.battle().bound == 2; });
    EXPECT_THAT(evening.words("Phases"), HasSubstr("Bound 2 of 8 · French active"));
}

TEST(Napoleonic, PuercoGordoIsPlayedOutAPhaseABoundAndThenToItsVerdict) {
    Evening evening(played(scenario_of("puerco-gordo"), 12));
    const auto play_out = [&](const QString& caption) {
        for (QAction* action : evening.screen.actions()) {
            if (action->text() == caption) action->trigger();
        }
        ASSERT_TRUE(QTest::qWaitFor([&] { return evening.screen.findChild<QProgressDialog*>() == nullptr; }, 600'000));
    };
    const PhaseId phase = evening.battle().phase;
    play_out("To the end of the phase");
    EXPECT_EQ(evening.battle().phase.value, phase.value + 1);
    play_out("To the end of the bound");
    EXPECT_EQ(std::pair(evening.battle().bound, evening.phase()), std::pair(2, std::string("markers")));
    EXPECT_THAT(
        evening.words("Score"),
        AllOf(HasSubstr("French"), HasSubstr("breaks on losing " + evening.screen.view().sides.second.breaks_in)));
    play_out("To the end of the battle");
    EXPECT_THAT(evening.words("Desk"), HasSubstr("THE VERDICT"));
}

class Playing : public testing::TestWithParam<const char*> {
protected:
    /// Gives an order in each phase that takes one, and nods through the rest.
    static void play_until(Evening& evening, const std::function<bool()>& arrived) {
        std::optional<std::pair<int, PhaseId>> ordered_in;
        for (int count = 0; !arrived() && !evening.battle().verdict; ++count) {
            ASSERT_LT(count, 3000) << evening.prompt().title;
            const std::pair phase(evening.battle().bound, evening.battle().phase);
            if (ordered_in != phase && evening.give_an_order()) {
                ordered_in = phase;
            } else {
                evening.nod();
            }
            const auto& desk = part_of<QWidget>(evening.screen, "Desk");
            ASSERT_TRUE(desk_has_keyboard(evening.screen));
            ASSERT_EQ(desk.findChild<QScrollArea*>()->verticalScrollBar()->maximum(), 0)
                << "The desk overflows at: " << evening.prompt().title;
            ASSERT_EQ(evening.words("Notice"), "");
        }
    }
};
INSTANTIATE_TEST_SUITE_P(EachSet, Playing, each_set(), scenario_test_name);

TEST_P(Playing, ABoundInTheThickOfItIsPlayedOnTheMapAndUndone) {
    Session session = played(scenario_of(GetParam()), 0);
    while (session.battle().bound < 2 && play_step(session)) {
    }
    Evening evening(std::move(session));
    const Battle before = evening.battle();
    const int head = evening.session.head();
    play_until(evening, [&] { return evening.battle().bound > before.bound; });
    EXPECT_FALSE(evening.battle().units == before.units);
    EXPECT_THAT(evening.words("Phases"), HasSubstr(evening.battle().verdict ? "in bound 2" : "Bound 3"));
    while (evening.session.head() > head) evening.press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(evening.battle() == before);
}

TEST_P(Playing, ABattleWithoutTheMapReachesItsVerdictByKeysAlone) {
    Evening evening(scenario_of(GetParam()));
    evening.nod_until([&] { return evening.battle().phase != set_up_phase; });
    evening.type("o");
    // In the middle of a throw, the battle's own overrules are one key further in.
    if (evening.words("Desk").find("without the map") == std::string::npos) evening.type("o");
    evening.type("m");
    ASSERT_FALSE(evening.battle().uses_map);
    EXPECT_FALSE(part_of<MapCanvas>(evening.screen, "Map").isVisible());
    play_until(evening, [] { return false; });
    ASSERT_TRUE(evening.battle().verdict);
    EXPECT_THAT(evening.words("Desk"), HasSubstr("THE VERDICT"));
    EXPECT_TRUE(std::ranges::any_of(evening.session.steps(), [](const StepRecord& step) {
        return std::ranges::any_of(step.events, [](const Event& event) { return event.change < 0; });
    })) << "Nobody lost anything.";
}

}  // namespace
}  // namespace adjutant::ui
