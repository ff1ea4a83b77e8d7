#include <QAbstractButton>
#include <QChartView>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QLineSeries>
#include <QSlider>
#include <QSpinBox>
#include <QTabBar>

#include "core/opponent/simulate.h"
#include "core/report/trends.h"
#include "core/text/errors.h"
#include "tests/support/scratch_folder.h"
#include "tests/ui/evening.h"
#include "ui/look/text.h"
#include "ui/map/map_canvas.h"
#include "ui/print/pages.h"
#include "ui/review/balance_window.h"
#include "ui/review/notes_panel.h"
#include "ui/review/officer_tab.h"

namespace adjutant::ui {
namespace {

using testing::HasSubstr;

template <class Panel>
Panel& panel_in(const QWidget& window) {
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        if (auto* panel = dynamic_cast<Panel*>(widget)) return *panel;
    }
    throw std::logic_error("The window has no such panel.");
}

TEST(OfficerReview, ARowOpensToEachLoss) {
    Evening evening(played(scenario_of("puerco-gordo-club"), 250));
    evening.press(Qt::Key_F4);
    const ReviewRow worst = review_of(evening.session, Viewer::umpire()).rows.front();
    ASSERT_FALSE(worst.entries.empty());
    const std::string closed = evening.words("Review by brigade");
    click_spot(part_of<DrawingView>(evening.screen, "Review by brigade"), "row " + qs(worst.name));
    const std::string open = evening.words("Review by brigade");
    EXPECT_GT(open.size(), closed.size());
    for (const std::string& cell : worst.entries.back().cells) EXPECT_THAT(open, HasSubstr(cell));
}

TEST(OfficerReview, ThePlayerPutsHisBrigadesInHisOwnOrder) {
    Evening evening(played(scenario_of("puerco-gordo-club"), 3));
    evening.press(Qt::Key_F4);
    part_of<QComboBox>(evening.screen, "Order of the brigades").setCurrentIndex(1);
    const auto brigade = [&evening](int id) { return evening.battle()[BrigadeId(id)]; };
    click_spot(part_of<DrawingView>(evening.screen, "Review by brigade"), "raise " + qs(brigade(1).name));
    EXPECT_LT(brigade(1).priority, brigade(0).priority);
    EXPECT_LT(brigade(0).priority, brigade(2).priority);
}

TEST(OfficerReview, TheArrowsOpenARowAndChangeItsPriority) {
    Evening evening(played(scenario_of("puerco-gordo-club"), 3));
    const auto brigade = [&evening](int id) { return evening.battle()[BrigadeId(id)]; };
    evening.press(Qt::Key_F4);
    evening.press(Qt::Key_Right, Qt::ShiftModifier);
    evening.press(Qt::Key_Down);
    evening.press(Qt::Key_Up, Qt::ShiftModifier);
    EXPECT_LT(brigade(1).priority, brigade(0).priority);
    const int head = evening.session.head();
    evening.press(Qt::Key_Up, Qt::ShiftModifier);
    EXPECT_EQ(evening.session.head(), head);

    const std::string shut = evening.words("Review by brigade");
    evening.press(Qt::Key_Right);
    EXPECT_GT(evening.words("Review by brigade").size(), shut.size());
    evening.press(Qt::Key_Left);
    EXPECT_EQ(evening.words("Review by brigade"), shut);
}

TEST(ReviewTab, TheKeysMoveTheTimelineByStepsAndBounds) {
    Evening evening(played(scenario_of("puerco-gordo-club"), 150));
    evening.press(Qt::Key_F5);
    const auto& timeline = part_of<QSlider>(evening.screen, "Timeline");
    const int first_bound = milestones_of(evening.session, Viewer::umpire())[1].step;
    evening.press(Qt::Key_Left);
    EXPECT_EQ(timeline.value(), evening.session.head() - 1);
    evening.press(Qt::Key_Home);
    EXPECT_EQ(timeline.value(), 0);
    evening.press(Qt::Key_End);
    while (timeline.value() > first_bound) {
        const int before = timeline.value();
        evening.press(Qt::Key_PageUp);
        ASSERT_LT(timeline.value(), before);
    }
    EXPECT_EQ(timeline.value(), first_bound);
}

TEST(OfficerReview, AFormulaInANameIsExportedAsText) {
    Scenario scenario = cavalry_charge();
    scenario.sides.first.brigades[0].name = "=2+5";
    Evening evening(scenario);
    evening.press(Qt::Key_F4);
    const ScratchFolder folder;
    panel_in<OfficerTab>(evening.screen).export_csv(folder / "review.csv", false);
    EXPECT_THAT(bytes_of(folder / "review.csv"), HasSubstr("'=2+5"));
}

TEST(ReviewTab, TheTimelineShowsThePastWithoutChangingTheBattle) {
    Evening evening(played(scenario_of("puerco-gordo-club"), 150));
    const SavedBattle before = evening.session.saved();
    evening.press(Qt::Key_F5);
    auto& timeline = part_of<QSlider>(evening.screen, "Timeline");
    timeline.setValue(30);
    const Position then = evening.session.position_at(30);
    EXPECT_EQ(part_of<MapCanvas>(evening.screen, "Map at the step shown").view(),
              view_of(then.battle, *then.rules, Viewer::umpire()));

    auto& chart = part_of<QChartView>(evening.screen, "Chart 2");
    auto* line = static_cast<QLineSeries*>(chart.chart()->series().front());
    click_at(*chart.viewport(), chart.mapFromScene(chart.chart()->mapToPosition(line->at(1), line)));
    EXPECT_EQ(timeline.value(), milestones_of(evening.session, Viewer::umpire())[1].step);
    EXPECT_EQ(evening.session.saved(), before);
}

TEST(ReviewTab, NotesAndPhotographsReachTheReport) {
    Evening evening(played(cavalry_charge(), 5));
    evening.press(Qt::Key_F5);
    auto& tabs = *panel_in<NotesPanel>(evening.screen).parentWidget()->parentWidget()->findChild<QTabBar*>();
    click_at(tabs, tabs.tabRect(3).center());
    click_at(part_of<QLineEdit>(evening.screen, "Note"), {9, 9});
    evening.type("pizza came late\n");
    ASSERT_EQ(evening.session.saved().notes.size(), 1U);
    EXPECT_EQ(evening.session.head(), 5);
    EXPECT_THAT(pages_of(evening.session, {Printout::report}).front().words().toStdString(),
                HasSubstr("pizza came late"));

    const ScratchFolder folder;
    QImage photograph(4000, 3000, QImage::Format_RGB32);
    photograph.fill(Qt::darkGreen);
    photograph.save(from_path(folder / "table.jpg"));
    panel_in<NotesPanel>(evening.screen).add_photograph(folder / "table.jpg");
    EXPECT_EQ(QImage::fromData(QByteArrayView(evening.session.saved().notes.back().picture)).size(), QSize(1600, 1200));
    print_file(evening.session, {Printout::report}, folder / "report.html");
    EXPECT_THAT(bytes_of(folder / "report.html"), HasSubstr("data:image/jpeg;base64,"));

    write_bytes(folder / "empty.png", "");
    EXPECT_THAT(
        message_of<InputError>([&] { panel_in<NotesPanel>(evening.screen).add_photograph(folder / "empty.png"); }),
        HasSubstr("JPEG or PNG"));
}

TEST(Balance, RunsBesidePlayAndCanBeCancelled) {
    Evening evening(cavalry_charge());
    const QWidget& window = *open_balance_window(evening.session.position(), &evening.screen);
    auto& run = part_of<QAbstractButton>(window, "Run");
    const auto ended = [&run] { return QTest::qWaitFor([&run] { return run.text() == "Run"; }, 300'000); };
    const auto summary = [&window] { return part_of<QLabel>(window, "Summary").text().toStdString(); };
    ASSERT_TRUE(ended());
    const SimulationResult result = simulate(evening.session.position(), {.battles = 500, .seed = 1});
    EXPECT_THAT(summary(), HasSubstr("Of 500 battles: French " + percent(result.wins.first / 500.0).toStdString()));

    window.findChild<QSpinBox*>()->setValue(1'000'000);
    run.click();
    bring_up(evening.screen);
    evening.nod_to_phase("move");
    EXPECT_EQ(run.text(), "Cancel");
    run.click();
    ASSERT_TRUE(ended());
    EXPECT_THAT(summary(), testing::Not(HasSubstr("Of 1000000")));
}

}  // namespace
}  // namespace adjutant::ui
