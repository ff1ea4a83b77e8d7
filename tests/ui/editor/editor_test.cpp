#include "ui/editor/editor.h"

#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>
#include <gmock/gmock.h>

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QSpinBox>
#include <QTableWidget>
#include <QTreeWidget>

#include "core/rules/catalogue.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "db/battle_files.h"
#include "tests/support/scratch_folder.h"
#include "ui/editor/backdrop.h"
#include "ui/editor/drawing_board.h"
#include "ui/editor/editor_window.h"
#include "ui/editor/house_rules_dialog.h"
#include "ui/look/text.h"
#include "ui/window/main_window.h"

namespace adjutant::ui::editor {
namespace {

using testing::HasSubstr;

void settle() {
    QApplication::processEvents();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

/// Drives the real controls of a main window and of whatever it has opened.
struct Editor : testing::Test {
    Editor() {
        qputenv("XDG_DATA_HOME", from_path(folder / "data").toUtf8());
        window.show();
    }

    void open(const Scenario& scenario, std::optional<std::filesystem::path> file = {}) {
        (new EditorWindow(window, {scenario, std::move(file)}))->show();
        settle();
    }
    void open_from_start_screen() {
        editor_entries().front().run(window);
        settle();
    }

    template <class Control>
    Control& the(const QString& name) const {
        for (QWidget* widget : window.findChildren<QWidget*>(name)) {
            if (auto* control = dynamic_cast<Control*>(widget); control != nullptr && control->isVisible())
                return *control;
        }
        throw std::logic_error("No control is showing as " + name.toStdString());
    }
    EditorWindow& editor() const { return the<EditorWindow>("Scenario editor"); }
    const Scenario& scenario() const { return editor().scenario(); }
    DrawingBoard& board() const { return the<DrawingBoard>("Drawing board"); }
    QWidget* tree() const { return the<QTreeWidget>("Outline").viewport(); }

    void click(const QString& name) const {
        QTest::mouseClick(&the<QAbstractButton>(name), Qt::LeftButton, {}, {8, 8});
        settle();
    }
    void type(const QString& name, const QString& text) const {
        auto& control = the<QWidget>(name);
        QTest::keySequence(&control, QKeySequence::SelectAll);
        QTest::keyClicks(&control, text);
        settle();
    }
    void choose(const QString& name, const QString& text) const {
        auto& box = the<QComboBox>(name);
        ASSERT_GE(box.findText(text), 0);
        box.setCurrentText(text);
        settle();
    }
    QPoint line(const QString& text) const {
        auto& outline = the<QTreeWidget>("Outline");
        QTreeWidgetItem* item = outline.findItems(text, Qt::MatchEndsWith | Qt::MatchRecursive).at(0);
        outline.scrollToItem(item);
        return outline.visualItemRect(item).center();
    }
    void select(const QString& text) const {
        QTest::mouseClick(tree(), Qt::LeftButton, {}, line(text));
        settle();
    }
    static void drag(QWidget* widget, QPoint from, QPoint to, Qt::KeyboardModifiers keys = {}) {
        QTest::mousePress(widget, Qt::LeftButton, keys, from);
        QMouseEvent move(QEvent::MouseMove, to, widget->mapToGlobal(to), Qt::NoButton, Qt::LeftButton, keys);
        QApplication::sendEvent(widget, &move);
        QTest::mouseRelease(widget, Qt::LeftButton, keys, to);
        settle();
    }
    QPoint on_map(Point point) const { return board().frame().at(point).toPoint(); }
    QPoint on_map(int x, int y) const { return on_map({inches(x), inches(y)}); }
    std::string first_problem() const { return the<QListWidget>("Problems").item(0)->text().toStdString(); }

    ScratchFolder folder;
    db::SqliteBattleFiles files;
    MainWindow window{files, {.entries = editor_entries()}, folder.path()};
};

TEST_F(Editor, AStraightDragDrawsTheAreaThatItSpans) {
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

TEST_F(Editor, WritesABreakOutWithAnArrivalAnEventAndItsPictureAsOneFile) {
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

TEST_F(Editor, BuildsAScenarioFromNothingAndPlaysABoundOfIt) {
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

TEST_F(Editor, VisitingEveryPartOfAFileAndSavingItChangesNothing) {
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

TEST_F(Editor, AUnitIsDraggedBetweenBrigadesAndUndoTakesItBack) {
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

TEST_F(Editor, TerrainIsReshapedAndABrigadeMovesTogether) {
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

TEST_F(Editor, UnsavedWorkOutlivesACrashEvenWithAFaultInIt) {
    open(load_scenario("puerco-gordo-club").scenario, folder / "mine.toml");
    select(qs(scenario().sides.first.brigades[0].units[0].name));
    type("Number", "12");
    EXPECT_THAT(first_problem(), HasSubstr("Number 12 already belongs"));
    const Scenario unsaved = scenario();
    EXPECT_FALSE(SafeCopy().recover()) << "A second editor must not take a live one's work.";

    delete &editor();
    open_from_start_screen();
    EXPECT_EQ(scenario(), unsaved);
    select(qs(scenario().sides.first.brigades[0].units[0].name));
    type("Number", "19");
    click("Save");
    EXPECT_EQ(load_scenario(folder / "mine.toml").scenario, scenario());
    delete &editor();
    EXPECT_FALSE(SafeCopy().recover());
}

TEST_F(Editor, ABattlesMenuOpensItsScenarioOrItsSurvivors) {
    const Scenario original = load_scenario("simgrad").scenario;
    window.start_battle(original);
    editor_entries().at(1).run(window);
    EXPECT_EQ(scenario(), original);
    delete &editor();
    editor_entries().at(2).run(window);
    EXPECT_EQ(scenario(), survivors_of(window.session()->position()));
}

TEST_F(Editor, APastedListIsCorrectedBeforeItIsImported) {
    open_from_start_screen();
    the<QPushButton>("Army list").menu()->actions().front()->trigger();
    settle();
    QApplication::clipboard()->setText(
        "Side\tBrigade\tWer\tType\tMen\nBlue\tA\tZouaves\tzouave\t600\nBlue\tB\tOthers\tline\t600\n"
        "Red\tC\tGuard\tline\t900\n");
    click("Paste");
    EXPECT_FALSE(the<QPushButton>("Import the units").isEnabled());
    choose("Column C", "Name");
    choose("Type zouave", "light");
    type("Men to a stand", "150");
    the<QListWidget>("Brigades wanted").item(1)->setCheckState(Qt::Unchecked);
    click("Import the units");

    const Battle battle = muster(scenario()).battle;
    ASSERT_EQ(battle.units.size(), 2);
    EXPECT_EQ(battle.units.front().type, "light");
    EXPECT_EQ(battle.units.back().stands.total(), 6);
    EXPECT_TRUE(battle.units.back().placed);
}

TEST_F(Editor, TheUserSaysWhatARowOfAListIs) {
    open(blank_scenario("napoleonic"));
    the<QPushButton>("Army list").menu()->actions().front()->trigger();
    settle();
    QApplication::clipboard()->setText("Side\tName\nRed\tThe Van\nRed\tGuard\nBlue\tMilitia\n");
    click("Paste");
    auto& cells = the<QTableWidget>("Cells");
    EXPECT_EQ(cells.verticalHeaderItem(2)->text(), "2 unit");
    cells.selectRow(2);
    choose("The selected rows are", "A brigade's heading");
    EXPECT_EQ(cells.verticalHeaderItem(2)->text(), "2 brigade");
    click("Import the units");
    ASSERT_EQ(scenario().sides.first.brigades.size(), 1);
    EXPECT_EQ(scenario().sides.first.brigades[0].name, "The Van");
    EXPECT_EQ(scenario().sides.first.brigades[0].units.size(), 1);
}

TEST_F(Editor, AListOfOneSideGoesToTheSideSelectedAndOneOfTwoKeepsTheBriefings) {
    Scenario blank = blank_scenario("napoleonic");
    blank.sides.second.briefing = "Hold the ford.";
    open(blank);
    const auto paste = [this](const QString& list) {
        the<QPushButton>("Army list").menu()->actions().front()->trigger();
        settle();
        QApplication::clipboard()->setText(list);
        click("Paste");
        click("Import the units");
    };
    select(qs(blank.sides.second.name));
    paste("Brigade,Name\nA,Guard\n");
    EXPECT_EQ(scenario().sides.second.brigades.size(), 1);
    paste("Side,Brigade,Name\nBlue,A,Guard\nRed,B,Militia\n");
    EXPECT_EQ(scenario().sides.second.name, "Red");
    EXPECT_EQ(scenario().sides.second.briefing, "Hold the ford.");
}

TEST_F(Editor, ListsWhatItsBorrowerWouldRefuse) {
    open(load_scenario("easton").scenario);
    editor().hand_back(
        "Use it", [](const Scenario& /*scenario*/) { throw InputError("Keep the title."); },
        [](const Scenario& /*scenario*/) {});
    type("Title", "Weston");
    EXPECT_EQ(first_problem(), "Keep the title.");
}

TEST_F(Editor, AHouseRuleShowsItsOriginAndCanBeReset) {
    open_from_start_screen();
    click("House rules…");
    type("Search", "marker_penalty");
    EXPECT_EQ(the<QLabel>("Origin of morale.marker_penalty").text(), "Our ruling");
    type("morale.marker_penalty", "9");
    EXPECT_EQ(the<QLabel>("Origin of morale.marker_penalty").text(), "House rule\nOur ruling: 5");
    click("Reset morale.marker_penalty");
    EXPECT_EQ(the<QSpinBox>("morale.marker_penalty").value(), 5);
    type("morale.marker_penalty", "10");
    type("New type", "Old Guard");
    click("Add type");
    click("Use these rules");
    const std::vector<RuleSetting> expected{{"morale.marker_penalty", 10},
                                            {"types.old-guard.like", std::string("line")}};
    EXPECT_EQ(scenario().house_rules, expected);
}

TEST_F(Editor, EachWindowFitsA1920By1080ScreenAt200Percent) {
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

TEST_F(Editor, EveryValueOfEveryRuleSetHasAControl) {
    for (const std::string_view key : rule_set_keys()) {
        QDialog* dialog = open_house_rules(&window, std::string(key), {}, {});
        auto& sections = the<QListWidget>("Sections");
        QStringList names;
        for (int row = 0; row < sections.count(); ++row) {
            sections.setCurrentRow(row);
            for (const QWidget* control : dialog->findChildren<QWidget*>()) names << control->objectName();
        }
        const auto rules = make_rules(key);
        for (const Rule& rule : values_of(*rules).rules()) EXPECT_TRUE(names.contains(qs(rule.key))) << rule.key;
        delete dialog;
    }
}

}  // namespace
}  // namespace adjutant::ui::editor
