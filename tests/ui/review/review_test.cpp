#include <QAbstractButton>
#include <QAccessible>
#include <QChartView>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QLineSeries>
#include <QRegularExpression>
#include <QSlider>
#include <QSpinBox>
#include <QTabBar>

#include "core/engine/rule_set.h"
#include "core/opponent/simulate/simulate.h"
#include "core/play/game/automatic_steps.h"
#include "core/report/trends.h"
#include "core/text/errors.h"
#include "core/text/wording.h"
#include "tests/support/scratch_folder.h"
#include "tests/ui/evening.h"
#include "ui/look/text.h"
#include "ui/map/map_canvas.h"
#include "ui/print/print_job.h"
#include "ui/review/balance_window.h"
#include "ui/review/brigade_table.h"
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

BrigadeTable& table_in(Evening& evening) {
    return part_of<BrigadeTable>(evening.screen, "Review by brigade");
}

QTreeWidgetItem* row_of(Evening& evening, const std::string& brigade) {
    return table_in(evening).findItems(qs(brigade), Qt::MatchExactly | Qt::MatchRecursive).value(0);
}

/// Puerco Gordo, at a moment when an officer can be posted.
Session with_an_officer_to_post() {
    Session session = played(scenario_of("puerco-gordo"), 100);
    const auto is_ready = [](const ReviewRow& row) { return row.can_post && row.advised; };
    while (session.battle().phase != PhaseId(1) || session.rules().menu(session.battle()).leading ||
           std::ranges::none_of(review_of(session, Viewer::umpire()).rows, is_ready))
        if (!play_step(session)) throw std::logic_error("No officer was ever free.");
    return session;
}

TEST(OfficerReview, ARowOpensToEachLoss) {
    Evening evening(played(scenario_of("puerco-gordo-club"), 250));
    evening.press(Qt::Key_F4);
    const Review review = review_of(evening.session, Viewer::umpire());
    const ReviewRow worst = std::ranges::max(review.rows, {}, [](const ReviewRow& row) { return row.entries.size(); });
    QTreeWidgetItem& row = *row_of(evening, worst.name);
    EXPECT_FALSE(row.isExpanded());
    table_in(evening).scrollToItem(&row);
    click_at(*table_in(evening).viewport(), table_in(evening).visualItemRect(&row).center());
    EXPECT_TRUE(row.isExpanded());
    ASSERT_EQ(row.childCount(), count_of(worst.entries) + 1);
    const std::string last = row.child(row.childCount() - 1)->text(0).toLower().toStdString();
    for (const std::size_t cell : {0U, 1U, 3U, 4U, 5U, 6U})
        EXPECT_THAT(last, HasSubstr(lowered(worst.entries.back().cells[cell])));
}

TEST(OfficerReview, EveryBrigadeIsUnderItsDivisionWithAChartThatAScreenReaderCanRead) {
    Evening evening(with_an_officer_to_post());
    evening.press(Qt::Key_F4);
    BrigadeTable& table = table_in(evening);
    ASSERT_EQ(table.topLevelItemCount(), 5);
    EXPECT_THAT(table.topLevelItem(0)->text(0).toStdString(),
                testing::MatchesRegex("French · Centre Division · .* in reserve"));
    EXPECT_EQ(row_of(evening, "Armenian Brigade")->parent(), table.topLevelItem(1));
    QAccessibleInterface* reader = QAccessible::queryAccessibleInterface(&table);
    EXPECT_EQ(reader->role(), QAccessible::Tree);
    int charts = 0;
    for (int child = 0; child < reader->childCount(); ++child) {
        static const QRegularExpression course(R"(^\d(, \d)+$)");
        if (course.match(reader->child(child)->text(QAccessible::Name)).hasMatch()) ++charts;
    }
    EXPECT_EQ(charts, 14);
}

TEST(OfficerReview, ShiftAndEnterFollowsTheAdvice) {
    Evening evening(with_an_officer_to_post());
    const Review before = review_of(evening.session, Viewer::umpire());
    const ReviewRow& advised =
        *std::ranges::find_if(before.rows, [](const ReviewRow& row) { return row.can_post && row.advised; });
    evening.press(Qt::Key_F4);
    EXPECT_THAT(part_of<QLabel>(evening.screen,
                                advised.side == Side::first ? "Advice to the first side" : "Advice to the second side")
                    .text()
                    .toStdString(),
                HasSubstr(advised.name));
    evening.press(Qt::Key_Return, Qt::ShiftModifier);
    const Review after = review_of(evening.session, Viewer::umpire());
    EXPECT_EQ(std::ranges::find(after.rows, advised.brigade, &ReviewRow::brigade)->standing(), advised.standing() + 1);
}

TEST(OfficerReview, ThePlayerPutsHisBrigadesInHisOwnOrder) {
    Evening evening(played(scenario_of("puerco-gordo-club"), 3));
    evening.press(Qt::Key_F4);
    part_of<QComboBox>(evening.screen, "Order of the brigades").setCurrentIndex(1);
    const auto brigade = [&evening](int id) { return evening.battle()[BrigadeId(id)]; };
    table_in(evening).setCurrentItem(row_of(evening, brigade(2).name));
    part_of<QAbstractButton>(evening.screen, "Raise").click();
    EXPECT_LT(brigade(2).priority, brigade(0).priority);
    EXPECT_EQ(brigade(1).priority, 1);  // It is in another division.
}

TEST(OfficerReview, TheArrowsOpenARowAndChangeItsPriority) {
    Evening evening(played(scenario_of("puerco-gordo-club"), 3));
    const auto brigade = [&evening](int id) { return evening.battle()[BrigadeId(id)]; };
    evening.press(Qt::Key_F4);
    evening.press(Qt::Key_Right, Qt::ShiftModifier);
    evening.press(Qt::Key_Down);
    evening.press(Qt::Key_Down);
    evening.press(Qt::Key_Up, Qt::ShiftModifier);
    EXPECT_LT(brigade(2).priority, brigade(0).priority);
    const int head = evening.session.head();
    evening.press(Qt::Key_Up, Qt::ShiftModifier);
    EXPECT_EQ(evening.session.head(), head);

    evening.press(Qt::Key_Right);
    EXPECT_TRUE(row_of(evening, brigade(2).name)->isExpanded());
    evening.press(Qt::Key_Left);
    EXPECT_FALSE(row_of(evening, brigade(2).name)->isExpanded());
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
    evening.press(Qt::Key_Up, Qt::ShiftModifier);
    evening.press(Qt::Key_Down, Qt::ShiftModifier);
    EXPECT_EQ(timeline.value(), first_bound);
    evening.press(Qt::Key_Down, Qt::ShiftModifier);
    EXPECT_GT(timeline.value(), first_bound);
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
    PrintJob report(evening.session, {Printout::report});
    report.lay_out_rest();
    EXPECT_THAT(report.page(1).words().toStdString(), HasSubstr("pizza came late"));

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

TEST(Names, OneThatIsCutEndsInAnEllipsis) {
    EXPECT_EQ(abridged("Parliament", 10), "Parliament");
    EXPECT_EQ(abridged("The Emir's Host", 10), "The Emir'…");
    EXPECT_EQ(abridged("🐎🐎🐎🐎", 3), "🐎🐎…");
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
