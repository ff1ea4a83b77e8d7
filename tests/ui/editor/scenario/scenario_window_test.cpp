#include <QClipboard>
#include <QLineEdit>
#include <QToolTip>

#include "core/text/errors.h"
#include "tests/ui/editor/editor_driver.h"
#include "ui/editor/scenario/backdrop.h"
#include "ui/editor/scenario/drawing_board.h"

namespace adjutant::ui::editor {
namespace {

using testing::HasSubstr;

struct ScenarioEditor : Editor {
    DrawingBoard& board() const { return the<DrawingBoard>("Drawing board"); }
    static void drag(QWidget* widget, QPoint from, QPoint to, Qt::KeyboardModifiers keys = {}) {
        QTest::mousePress(widget, Qt::LeftButton, keys, from);
        QMouseEvent move(QEvent::MouseMove, to, widget->mapToGlobal(to), Qt::NoButton, Qt::LeftButton, keys);
        QApplication::sendEvent(widget, &move);
        QTest::mouseRelease(widget, Qt::LeftButton, keys, to);
        settle();
    }
    QPoint on_map(Point point) const { return board().frame().at(point).toPoint(); }
    QPoint on_map(int x, int y) const { return on_map({inches(x), inches(y)}); }
};

TEST_F(ScenarioEditor, AStraightDragDrawsTheAreaThatItSpans) {
    open_from_start_screen();
    click("Town");
    drag(&board(), on_map(30, 20), on_map(50, 35));
    settle();
    ASSERT_EQ(scenario().terrain.size(), 1U);
    const auto& outline = scenario().terrain[0].outline;
    ASSERT_EQ(outline.size(), 4U);
    EXPECT_NEAR(outline[1].x.in_inches(), 50, 0.3);
    EXPECT_NEAR(outline[1].y.in_inches(), 20, 0.3);
}

TEST_F(ScenarioEditor, WritesABreakOutWithAnArrivalAnEventAndItsPictureAsOneFile) {
    QImage photograph(40, 30, QImage::Format_RGB32);
    photograph.fill(Qt::green);
    ASSERT_TRUE(photograph.save(from_path(folder / "table.png")));
    Scenario begun = load_scenario("crumpton").scenario;
    begun.title = "Out of Crumpton";
    begun.backdrop = "table.png";
    open(begun, folder / "ours.toml");
    const auto add = [this](int kind) {
        the<QPushButton>("Add a goal, event, reminder or card").menu()->actions().at(kind)->trigger();
        settle();
    };
    add(0);
    choose("Kind", "Get units off an edge");
    type("How many units", "3");
    click("It wins the battle");
    add(1);
    EXPECT_THAT(first_problem(), HasSubstr("has no text"));
    type("What is announced", "Help arrives.");
    const std::string late = begun.sides.second.brigades.back().name;
    choose("Brings on", qs(late + " (American)"));
    add(2);
    type("The house rule, in words", "No smoking.");
    add(3);
    type("Title", "Panic");
    choose("Who tests", "Units that are hurt");
    select(qs(late));
    type("From the west", "0");
    type("From the north", "30");
    select("Out of Crumpton");
    drag(&board(), on_map(4, 30), on_map(4, 20));
    click("Bridge");
    drag(&board(), on_map(5, 40), on_map(5, 48));
    click("Save");

    const Scenario saved = load_scenario(folder / "ours.toml").scenario;
    EXPECT_EQ(saved, scenario());
    EXPECT_THAT(saved.goals, testing::ElementsAre(Goal{.kind = GoalKind::exit, .wins = true, .units = 3}));
    EXPECT_EQ(saved.events.at(0).brings_on, late);
    EXPECT_EQ(saved.reminders.at(0).text, "No smoking.");
    EXPECT_EQ(saved.cards.at(0).tests, Testers::hurt);
    EXPECT_NEAR(saved.sides.second.brigades.back().enters.value().y.in_inches(), 20, 0.5);
    EXPECT_EQ(saved.terrain.back().kind, TerrainKind::bridge);
    EXPECT_EQ(saved.backdrop, "");
    EXPECT_EQ(unpacked_picture(saved.picture).size(), photograph.size());

    editor().close();
    settle();
    window.show_start();
    click("Your own: Out of Crumpton");
    EXPECT_EQ(window.session()->battle().goals, saved.goals);
}

TEST_F(ScenarioEditor, BuildsAScenarioFromNothingAndPlaysABoundOfIt) {
    open_from_start_screen();
    type("Title", "O'Neil & <b>Ford</b> %1");
    type("Table width", "72");
    type("Notes on victory", "Hold the mill.");
    click("Town");
    for (const QPoint corner : {on_map(30, 25), on_map(42, 25), on_map(42, 35), on_map(30, 35)}) {
        QTest::mouseClick(&board(), Qt::LeftButton, {}, corner);
    }
    QTest::keyClick(&board(), Qt::Key_Return);
    settle();
    type("Name", "The Mill");
    click("An objective");
    choose("Held by", "Defender");
    EXPECT_THAT(first_problem(), HasSubstr("Attacker has no units"));

    select("Attacker");
    click("Add a standard brigade");
    click("Duplicate");
    select("Defender");
    type("Name", "Miller's Men");
    click("Add a standard brigade");
    click("Add a unit");
    type("Name", "Mill Guard");
    choose("Type", "Light");
    drag(&board(), on_map(*scenario().sides.second.brigades[0].units.back().at), on_map(36, 30));
    EXPECT_THAT(first_problem(), HasSubstr("ready to play"));

    const Scenario built = scenario();
    click("Start the battle");
    ASSERT_NE(window.session(), nullptr);
    const Battle& battle = window.session()->battle();
    EXPECT_EQ(battle.title, "O'Neil & <b>Ford</b> %1");
    EXPECT_EQ(battle.table.width, inches(72));
    EXPECT_EQ(battle.terrain.at(0).held_by, Side::second);
    ASSERT_EQ(battle.units.size(), 13);
    EXPECT_EQ(battle.units.back().type, "light");
    EXPECT_NEAR(battle.units.back().pose.at.y.in_inches(), 30, 0.5);
    EXPECT_EQ(load_scenario(std::filesystem::path(window.file()).replace_extension(".toml")).scenario, built);

    // Space lets the app throw, Enter takes the likely answer, and N ends a phase.
    window.activateWindow();
    settle();
    constexpr std::array keys{Qt::Key_Space, Qt::Key_Return, Qt::Key_N};
    for (std::size_t pressed = 0; pressed < 600 && battle.bound == 1; ++pressed) {
        QTest::keyClick(window.focusWidget(), keys[pressed % keys.size()]);
    }
    EXPECT_EQ(battle.bound, 2);
}

TEST_F(ScenarioEditor, VisitingEveryPartOfAFileAndSavingItChangesNothing) {
    for (const std::string_view key : built_in_scenarios()) {
        const Scenario original = load_scenario(key).scenario;
        open(original, folder / "copy.toml");
        auto& outline = the<QTreeWidget>("Outline");
        for (QTreeWidgetItemIterator item(&outline); *item != nullptr; ++item) outline.setCurrentItem(*item);
        settle();
        click("Save");
        EXPECT_EQ(load_scenario(folder / "copy.toml").scenario, original) << key;
        delete &editor();
    }
}

TEST_F(ScenarioEditor, AUnitIsDraggedBetweenBrigadesAndUndoTakesItBack) {
    const Scenario original = load_scenario("puerco-gordo-club").scenario;
    const std::vector<BrigadePlan>& brigades = original.sides.first.brigades;
    open(original);
    const QPoint from = line(qs(brigades[0].units[0].name));
    drag(tree(), from, line(qs(brigades[1].name)));
    EXPECT_EQ(scenario().sides.first.brigades[1].units.back(), brigades[0].units[0]);
    type("Name", "Several keys");
    click("Undo");
    click("Undo");
    EXPECT_EQ(scenario(), original);
    click("Redo");
    EXPECT_EQ(scenario().sides.first.brigades[0].units.size(), 3);
}

TEST_F(ScenarioEditor, TerrainIsReshapedAndABrigadeMovesTogether) {
    Scenario original = load_scenario("puerco-gordo-club").scenario;
    original.terrain = {{.outline = {{inches(20), inches(15)}, {inches(40), inches(15)}, {inches(30), inches(25)}}}};
    open(original);
    QTest::mouseClick(&board(), Qt::LeftButton, {}, on_map(30, 18));
    drag(&board(), on_map(30, 25), on_map(30, 28));
    EXPECT_NEAR(scenario().terrain[0].outline[2].y.in_inches(), 28, 0.3);
    drag(&board(), on_map(30, 15), on_map(30, 12));
    EXPECT_EQ(scenario().terrain[0].outline.size(), 4);
    QTest::mouseClick(&board(), Qt::RightButton, {}, on_map(30, 12));
    EXPECT_EQ(scenario().terrain[0].outline.size(), 3);

    const std::vector<UnitPlan>& units = original.sides.first.brigades[0].units;
    drag(&board(), on_map(*units[0].at), on_map({units[0].at->x, units[0].at->y + inches(6)}), Qt::ShiftModifier);
    EXPECT_NEAR((scenario().sides.first.brigades[0].units[3].at->y - units[3].at->y).in_inches(), 6, 0.3);
}

TEST_F(ScenarioEditor, UnsavedWorkOutlivesACrashEvenWithAFaultInIt) {
    open(load_scenario("puerco-gordo-club").scenario, folder / "mine.toml");
    select(qs(scenario().sides.first.brigades[0].units[0].name));
    type("Number", "12");
    EXPECT_THAT(first_problem(), HasSubstr("Number 12 already belongs"));
    const Scenario unsaved = scenario();
    open_from_start_screen();
    EXPECT_NE(scenario(), unsaved) << "A second editor must not take a live one's work.";
    delete &editor();

    delete &editor();
    open_from_start_screen();
    EXPECT_EQ(scenario(), unsaved);
    select(qs(scenario().sides.first.brigades[0].units[0].name));
    type("Number", "19");
    click("Save");
    EXPECT_EQ(load_scenario(folder / "mine.toml").scenario, scenario());
    delete &editor();
    open_from_start_screen();
    EXPECT_EQ(the<QLabel>("Status").text(), "");
}

TEST_F(ScenarioEditor, ABattlesMenuOpensItsScenarioOrItsSurvivors) {
    const Scenario original = load_scenario("simgrad").scenario;
    window.start_battle(original);
    editor_entries().at(1).run(window);
    EXPECT_EQ(scenario(), original);
    delete &editor();
    editor_entries().at(2).run(window);
    EXPECT_EQ(scenario(), survivors_of(window.session()->position()));
}

TEST_F(ScenarioEditor, ListsWhatItsBorrowerWouldRefuse) {
    open(load_scenario("easton").scenario);
    editor().hand_back(
        &window, "Use it", [](const Scenario& /*scenario*/) { throw InputError("Keep the title."); },
        [](const Scenario& /*scenario*/) {});
    type("Title", "Weston");
    EXPECT_EQ(first_problem(), "Keep the title.");
}

TEST_F(ScenarioEditor, ALongNameIsTakenWholeOrRefusedWithTheCause) {
    open_from_start_screen();
    const auto paste = [this](int letters) {
        QApplication::clipboard()->setText(QString(letters, 'x'));
        the<QLineEdit>("Title").selectAll();
        the<QLineEdit>("Title").paste();
    };
    paste(1000);
    EXPECT_EQ(scenario().title.size(), 1000U);
    type("Title", "Short");
    paste(1001);
    EXPECT_EQ(scenario().title, "Short");
    EXPECT_THAT(QToolTip::text().toStdString(), HasSubstr("1,000 bytes at most"));
    QToolTip::hideText();
}

TEST_F(ScenarioEditor, EachWindowFitsA1920By1080ScreenAt200Percent) {
    open(load_scenario("puerco-gordo").scenario);
    click("House rules…");
    the<QPushButton>("Army list").menu()->actions().front()->trigger();
    settle();
    for (const char* name : {"Scenario editor", "House rules", "Import"}) {
        const QSize least = the<QWidget>(name).minimumSizeHint();
        EXPECT_LE(least.width(), 960) << name;
        EXPECT_LE(least.height(), 500) << name;
    }
}

}  // namespace
}  // namespace adjutant::ui::editor
