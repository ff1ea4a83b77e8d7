#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QListView>
#include <QMessageBox>
#include <QSettings>
#include <QTableView>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTimer>

#include "core/text/errors.h"
#include "tests/support/scratch_folder.h"
#include "tests/ui/evening.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"
#include "ui/map/map_canvas.h"
#include "ui/window/main_window.h"
#include "ui/window/start_screen.h"

namespace adjutant::ui {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string rows_of(const QAbstractItemView& view) {
    QStringList rows;
    for (int row = 0; row < view.model()->rowCount(); ++row) rows << view.model()->index(row, 0).data().toString();
    return rows.join('\n').toStdString();
}

/// Every word and every counter in sight.
std::string all_shown(const QWidget& window) {
    std::string shown;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        if (!widget->isVisible() || widget->window() != &window) continue;
        shown += widget->accessibleDescription().toStdString() + words_in(*widget);
        if (const auto* list = dynamic_cast<const QAbstractItemView*>(widget)) shown += rows_of(*list);
        const auto* map = dynamic_cast<const MapCanvas*>(widget);
        for (const UnitView* unit : map ? all_units(map->view()) : std::vector<const UnitView*>()) shown += unit->name;
    }
    return shown;
}

/// A disk that can be filled.
class FragileJournal : public Journal {
public:
    explicit FragileJournal(const bool& full) : full_(full) {}

    void write(const Update& /*update*/) override { write(); }
    void put_note(const Note& /*note*/) override { write(); }
    void remove_note(int /*id*/) override { write(); }
    void put_seat_tokens(const std::map<std::string, std::string>& /*tokens*/) override { write(); }

private:
    void write() const {
        if (full_) throw StorageError("The disk is full.");
    }

    const bool& full_;
};

class Launching : public testing::Test {
protected:
    void SetUp() override {
        QSettings().remove("recent");
        bring_up(window);
    }

    /// Leaves the question of who is playing as it is.
    void skip_player_setup() {
        part_of<QDialog>(window, "Who is playing?").reject();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        bring_up(window);
    }

    ScratchFolder folder;
    db::SqliteBattleFiles files;
    int entry_runs = 0;
    MainWindow window{
        files, {.entries = {{"Plug & play", [this](Host&) { ++entry_runs; }}}}, folder / "Batailles gagnées"};
};

TEST_F(Launching, AScenarioGetsAFileUnaskedAndEnterResumesIt) {
    click_at(part_of<QAbstractButton>(window, qs(scenario_of("puerco-gordo-club").title)), {30, 30});
    ASSERT_NE(window.session(), nullptr);
    EXPECT_EQ(window.file().parent_path(), folder / "Batailles gagnées");
    skip_player_setup();
    type_into(window, "/n");
    const SavedBattle left = window.session()->saved();
    ASSERT_TRUE(left.cursor > 0 || !left.open.empty());

    QTest::keyClick(window.windowHandle(), Qt::Key_W, Qt::ControlModifier);
    ASSERT_TRUE(QTest::qWaitFor([this] { return window.session() == nullptr; }));
    type_into(window, "\n");
    ASSERT_NE(window.session(), nullptr);
    EXPECT_EQ(window.session()->saved(), left);
    EXPECT_TRUE(desk_has_keyboard(window));
    EXPECT_TRUE(window.findChildren<QDialog*>().isEmpty());
}

TEST_F(Launching, AfterACrashTheStartScreenSaysWhereTheBattleStoodAndEnterGoesThere) {
    window.open("puerco-gordo-club");
    skip_player_setup();
    type_into(window, "/n");
    ASSERT_EQ(window.session()->battle().bound, 1);
    EXPECT_THAT(recent_files().front().standing.toStdString(), testing::HasSubstr("Bound 1"));

    MainWindow next(files, {}, folder / "Elsewhere");
    bring_up(next);
    ASSERT_NE(next.focusWidget(), nullptr);
    EXPECT_TRUE(next.focusWidget()->objectName().startsWith("Resume "));
}

TEST_F(Launching, ACopyIsToldFromItsOriginalOnTheStartScreen) {
    window.open("simgrad");
    const QString title = qs(window.session()->battle().title);
    std::filesystem::create_directory(folder / "Stick");
    std::filesystem::copy_file(window.file(), folder / "Stick" / "Friday.battle");
    window.open(folder / "Stick" / "Friday.battle");
    window.show_start();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    EXPECT_EQ(part_of<QWidget>(window, "Resume " + title).accessibleDescription(), "Stick › Friday");
}

TEST(Keys, RubbingOutANumberThatWasTakenGoesBackToItsOwnQuestionOnly) {
    Evening evening(scenario_of("puerco-gordo"));
    evening.type("40");
    const std::string second = evening.prompt().title;
    evening.type("85");
    ASSERT_NE(evening.prompt().title, second);
    evening.press(Qt::Key_Backspace);
    evening.press(Qt::Key_Backspace);
    EXPECT_EQ(evening.prompt().title, second);
    evening.press(Qt::Key_Backspace);
    EXPECT_NE(evening.prompt().title, second);
}

TEST(Keys, RubbingOutARefusedEntryUndoesNothing) {
    Evening evening(scenario_of("puerco-gordo-club"));
    evening.nod_to_phase("move");
    const int cursor = evening.session.cursor();
    evening.type("9");
    ASSERT_THAT(evening.prompt().warning, testing::HasSubstr("no unit 9"));
    evening.press(Qt::Key_Backspace);
    evening.press(Qt::Key_Backspace);
    EXPECT_EQ(evening.session.cursor(), cursor);
    click_button(evening.screen, "Back");
    EXPECT_LT(evening.session.cursor(), cursor);
}

TEST_F(Launching, OpeningABThenACarriesNothingOver) {
    window.start_battle(cavalry_charge());
    const std::filesystem::path a = window.file();
    skip_player_setup();
    type_into(window, " n");
    const auto shown_now = [this] {
        return rows_of(part_of<QTableView>(window, "Log")) + rows_of(part_of<QListView>(window, "Order of battle")) +
               window.battle()->desk().prompt().title + window.battle()->desk().prompt().entry;
    };
    const std::string as_left = shown_now();
    window.open("puerco-gordo-club");
    skip_player_setup();
    type_into(window, "  v1");
    EXPECT_NE(shown_now(), as_left);
    window.open(a);
    EXPECT_EQ(shown_now(), as_left);
    EXPECT_EQ(window.battle()->desk().viewer(), Viewer::umpire());
}

TEST_F(Launching, ANewBattleAsksOnceWhoIsPlayingAndHidesSecretsToSuit) {
    window.open("crumpton");
    auto& asked = part_of<QDialog>(window, "Who is playing?");
    bring_up(asked, asked.size());
    click_button(asked, "Two players: secrets stay hidden until it is handed over");
    click_button(asked, "Keep the map up to date");
    click_button(asked, "The app throws the dice for the British");
    asked.findChild<QLineEdit*>()->setText(hostile_name);
    type_into(asked, "\n");
    const Battle& battle = window.session()->battle();
    EXPECT_EQ(window.battle()->desk().viewer(), Viewer::everyone());
    EXPECT_EQ(std::tuple(battle.uses_map, battle.sides.first.app_dice, battle.sides.second.app_dice, battle.app_cards),
              std::tuple(false, true, false, true));
    EXPECT_EQ(battle.brigades.front().player, hostile_name);
}

TEST_F(Launching, ASoloPlayerSeesOnlyHisOwnSide) {
    window.open("crumpton");
    auto& asked = part_of<QDialog>(window, "Who is playing?");
    bring_up(asked, asked.size());
    click_button(asked, "Solo, as the Americans, against the computer");
    click_button(asked, "Play");
    EXPECT_TRUE(window.session()->battle().sides.first.computer);
    EXPECT_EQ(window.battle()->desk().viewer(), Viewer::of(Side::second));
}

TEST_F(Launching, TheVeteranThinksWithoutHoldingUpTheWindow) {
    window.open("simgrad");
    auto& asked = part_of<QDialog>(window, "Who is playing?");
    bring_up(asked, asked.size());
    click_button(asked, "Solo, as the Germans, against the computer");
    click_button(asked, "Play");
    Desk& desk = window.battle()->desk();
    window.battle()->act([&] { desk.enter_line("set rule end.last_bound 2"); });
    window.battle()->act([&] { desk.enter_line("next"); });
    EXPECT_EQ(desk.prompt().title, "Allied: the computer is thinking");
    ASSERT_TRUE(QTest::qWaitFor([&] { return !desk.prompt().orders.empty(); }, 120'000));
    EXPECT_EQ(window.session()->battle().sides.first.planned_in, 1);
}

TEST_F(Launching, ABattleOpensWhateverItIsCalled) {
    window.open("simgrad");
    for (const char* name : {"Mont St. Jean", "copy.toml"}) {
        std::filesystem::copy_file(window.file(), folder / name);
        window.open(folder / name);
        EXPECT_EQ(window.file(), folder / name);
    }
}

TEST_F(Launching, ASavedFileGetsItsEndingThoughItsNameHasADot) {
    for (const auto& [typed, saved] : {std::pair{"Mont St. Jean", "Mont St. Jean.pdf"},
                                       {"club.xlsx", "club.xlsx.pdf"},
                                       {"report.HTML", "report.HTML"}}) {
        answer_next_save(folder / typed);
        EXPECT_EQ(ask_where_to_save(&window, "Save", "Pages", "PDF (*.pdf);;Web page (*.html)"), folder / saved);
    }
}

TEST_F(Launching, PicturesAreListedInCapitalsToo) {
    QTimer::singleShot(0, [] {
        auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
        EXPECT_EQ(dialog->nameFilters(), (QStringList{"Pictures (*.jpg *.JPG)", "All files (*)"}));
        dialog->reject();
    });
    EXPECT_FALSE(ask_what_to_open(&window, "Open", "Pictures (*.jpg)"));
}

TEST_F(Launching, ABadFileIsExplainedAndTheBattleGoesOn) {
    window.start_battle(cavalry_charge());
    const Session* playing = window.session();
    write_bytes(folder / "notes.battle", "not a battle");
    window.open(folder / "notes.battle");
    const auto* box = window.findChild<QMessageBox*>();
    ASSERT_NE(box, nullptr);
    EXPECT_THAT(box->text().toStdString(), HasSubstr("notes.battle"));
    EXPECT_EQ(window.session(), playing);
}

TEST_F(Launching, ABattleWhoseFileHasGoneIsNotClosedUnasked) {
    window.open("simgrad");
    const Session* session = window.session();
    std::filesystem::remove(window.file());
    const std::array<std::function<void()>, 3> ways_out{[this] { window.show_start(); },
                                                        [this] { window.open("easton"); }, [this] { window.close(); }};
    for (const auto& leave : ways_out) {
        answer_next_box(QMessageBox::Cancel);
        leave();
        ASSERT_EQ(window.session(), session);
        ASSERT_TRUE(window.isVisible());
    }
    window.battle()->save_as(folder / "stick.battle", true);
    EXPECT_THAT(all_shown(window), HasSubstr("now goes on in stick.battle"));
    window.show_start();
    EXPECT_EQ(window.session(), nullptr);
}

TEST_F(Launching, TwoBattlesOfOneNameGetTwoFilesWhateverTheName) {
    Scenario scenario = cavalry_charge();
    scenario.title = std::string("../") + hostile_name;
    window.start_battle(scenario);
    const std::filesystem::path first = window.file();
    window.start_battle(scenario);
    EXPECT_NE(window.file(), first);
    EXPECT_EQ(first.parent_path(), folder / "Batailles gagnées");
    EXPECT_TRUE(exists(first) && exists(window.file()));
}

TEST_F(Launching, APluggedInEntryIsOnTheStartScreen) {
    click_at(part_of<QAbstractButton>(window, "Plug & play"), {5, 5});
    EXPECT_EQ(entry_runs, 1);
}

TEST(Window, AFailedWriteIsToldAtOnceAndTheBattleGoesOnElsewhere) {
    bool full = false;
    Evening evening(cavalry_charge(), std::make_unique<FragileJournal>(full));
    evening.nod_to_phase("move");
    const SavedBattle before = evening.session.saved();
    full = true;
    evening.type("n");
    EXPECT_EQ(evening.session.saved(), before);
    EXPECT_THAT(evening.words("Notice"), AllOf(HasSubstr("The disk is full."), HasSubstr("Save elsewhere")));
    EXPECT_THAT(evening.words("Phases"), HasSubstr("Not saved"));

    const ScratchFolder folder;
    evening.screen.save_as(folder / "stick.battle", true);
    evening.type("n");
    EXPECT_GT(evening.session.head(), before.cursor);
    EXPECT_EQ(evening.files.open(folder / "stick.battle").saved, evening.session.saved());
    EXPECT_THAT(evening.words("Phases"), Not(HasSubstr("Not saved")));
}

TEST(Window, TheLogGoesBackToAnyStepAndForgetsThoseThatANewOneReplaces) {
    Evening evening(played(cavalry_charge(), 12));
    const auto& log = part_of<QTableView>(evening.screen, "Log");
    evening.press(Qt::Key_L, Qt::ControlModifier);
    for (int row = 0; row < 30; ++row) evening.press(Qt::Key_Up);
    evening.type("\n");
    part_of<QAbstractButton>(evening.screen, "Undo all after this step").click();
    bring_up(evening.screen);
    EXPECT_LT(evening.session.head(), 12);
    EXPECT_EQ(evening.session.saved().steps.size(), 12U);

    const int head = evening.session.head();
    evening.nod_until([&] { return evening.session.head() > head; });
    const Evening afresh(Session(evening.session.saved()));
    EXPECT_EQ(rows_of(log), rows_of(part_of<QTableView>(afresh.screen, "Log")));
}

TEST(Window, SixHundredUnitsStartFoldedAndAreFoundByName) {
    Scenario scenario = cavalry_charge();
    scenario.table = {inches(400), inches(100)};
    for (int count = 0; count < 150; ++count) {
        scenario.sides.second.brigades.push_back(
            {.name = "Brigade " + std::to_string(count), .units = {4, {.name = "Militia", .type = "line"}}});
    }
    scenario.sides.second.brigades[120].units[2].name = "19th Indiana";
    Evening evening(scenario);
    const auto& roster = part_of<QListView>(evening.screen, "Order of battle");
    EXPECT_THAT(rows_of(roster), AllOf(HasSubstr("Brigade 149"), Not(HasSubstr("Militia"))));
    evening.press(Qt::Key_F, Qt::ControlModifier);
    evening.type("indiana\n");
    EXPECT_THAT(rows_of(roster),
                AllOf(HasSubstr("19th Indiana"), HasSubstr("Brigade 119"), Not(HasSubstr("Brigade 149"))));
    evening.type("n");
    EXPECT_EQ(evening.session.head(), 1);
}

TEST(Window, ANameIsTypedInARealTextFieldAndTheDeskThenHasTheKeysAgain) {
    Evening evening(cavalry_charge());
    evening.type("c11n");
    evening.type("Nansouty's 2nd, new\n");
    EXPECT_EQ(evening.unit(11).name, "Nansouty's 2nd, new");
    evening.type("u");
    EXPECT_EQ(evening.unit(11).name, "1st Hussars");
}

TEST(Window, NamesStayPlainTextOnScreen) {
    Scenario scenario = cavalry_charge();
    scenario.title = scenario.sides.first.brigades[0].units[0].name = hostile_name;
    Evening evening(scenario);
    evening.nod_to_phase("move");
    evening.type("l11");
    EXPECT_THAT(evening.words("Data sheet"), HasSubstr(hostile_name));
    const auto& roster = part_of<QListView>(evening.screen, "Order of battle");
    const QModelIndexList found = roster.model()->match(roster.model()->index(0, 0), Qt::DisplayRole, "11 ");
    ASSERT_EQ(found.size(), 1);
    QTextDocument tooltip;
    tooltip.setHtml(found.front().data(Qt::ToolTipRole).toString());
    EXPECT_THAT(tooltip.toPlainText().toStdString(), HasSubstr(hostile_name));
}

TEST(Window, NoPanelShowsAHiddenRegimentToItsEnemyOrToTheRoom) {
    Evening evening(played(ambush(), 3));
    EXPECT_THAT(all_shown(evening.screen), HasSubstr("Lurking"));
    evening.press(Qt::Key_F7);
    const QWidgetList windows = QApplication::topLevelWidgets();
    const auto players = std::ranges::find(windows, "Players' screen", &QWidget::objectName);
    ASSERT_NE(players, windows.end());
    EXPECT_THAT(all_shown(**players), AllOf(HasSubstr("Easton"), Not(HasSubstr("Lurking"))));
    (*players)->close();
    bring_up(evening.screen);
    evening.nod_until([&] { return evening.battle().phase != set_up_phase; });
    evening.press(Qt::Key_F6);
    ASSERT_EQ(evening.screen.desk().viewer(), Viewer::of(Side::first));
    EXPECT_THAT(evening.words("Notice"), HasSubstr("only what the Union may know"));
    for (const Qt::Key tab : {Qt::Key_F3, Qt::Key_F4, Qt::Key_F5, Qt::Key_F2}) {
        evening.press(tab);
        EXPECT_THAT(all_shown(evening.screen), Not(HasSubstr("Lurking")));
    }
    evening.press(Qt::Key_G, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_THAT(all_shown(evening.screen), AllOf(HasSubstr("Hand the laptop to"), Not(HasSubstr("Lurking"))));
    evening.type("v");
    EXPECT_EQ(evening.screen.desk().viewer(), Viewer::of(Side::second));
}

TEST(Window, ATableTooBigToReadWholeShowsAPartAndItsOverviewGoesElsewhere) {
    Scenario scenario = cavalry_charge();
    scenario.table = {inches(600), inches(100)};
    Evening evening(scenario);
    const auto& map = part_of<MapCanvas>(evening.screen, "Map");
    auto& overview = part_of<QWidget>(evening.screen, "The whole table");
    ASSERT_TRUE(overview.isVisible());
    EXPECT_GE(map.frame().scale, least_scale_for_numbers);
    click_at(overview, {overview.width() - 2, overview.height() / 2});
    EXPECT_TRUE(map.rect().contains(map.frame().at(Point{inches(590), inches(50)}).toPoint()));
}

TEST(Window, CentimetresReplaceEveryInch) {
    Evening evening(cavalry_charge());
    evening.nod_to_phase("move");
    evening.enter({"set inch 2.5cm"});
    evening.type("11");
    const std::string shown = all_shown(evening.screen);
    const Length before = evening.unit(11).pose.at.y;
    evening.type("2,5r180\n");
    EXPECT_THAT(shown, AllOf(HasSubstr("60 cm"), Not(HasSubstr("″"))));
    EXPECT_EQ(evening.unit(11).pose.at.y, before - inches(1));
}

TEST(Window, F1OpensTheRuleAtTheHeadingForTheQuestion) {
    Evening evening(cavalry_charge());
    evening.nod_to_phase("fire");
    evening.press(Qt::Key_F1);
    const QTextBlock block = evening.screen.findChild<QTextBrowser*>()->textCursor().block();
    EXPECT_EQ(block.text().toStdString(), evening.prompt().topic);
    EXPECT_GT(block.blockFormat().headingLevel(), 1);
}

TEST(Window, EveryTabFitsAFullHdScreenAtDoubleScale) {
    Evening evening(played(scenario_of("puerco-gordo-club"), 60));
    evening.screen.resize(960, 500);
    for (const Qt::Key tab : {Qt::Key_F2, Qt::Key_F3, Qt::Key_F4, Qt::Key_F5}) {
        evening.press(tab);
        QApplication::processEvents();
        ASSERT_EQ(evening.screen.size(), QSize(960, 500));
        for (const QWidget* widget : evening.screen.findChildren<QWidget*>()) {
            const bool scrolls =
                dynamic_cast<const QAbstractScrollArea*>(widget->parentWidget()->parentWidget()) != nullptr;
            if (!widget->isVisible() || widget->size().isEmpty() || scrolls) continue;
            EXPECT_TRUE(widget->parentWidget()->rect().contains(widget->geometry()))
                << widget->metaObject()->className() << ' ' << widget->objectName().toStdString();
        }
    }
}

}  // namespace
}  // namespace adjutant::ui
