// Whole battles by mouse events alone.
#include <QAbstractButton>
#include <QApplication>
#include <QLineEdit>
#include <QListView>
#include <QListWidget>
#include <QScrollArea>
#include <QTextBrowser>

#include "tests/support/clicker.h"
#include "tests/support/scratch_folder.h"
#include "tests/ui/evening.h"
#include "ui/look/manual.h"
#include "ui/look/text.h"
#include "ui/window/main_window.h"

namespace adjutant::ui {
namespace {

void click_on_desk(BattleScreen& screen, const QString& name) {
    auto& desk = part_of<QWidget>(screen, "Desk");
    for (QAbstractButton* button : desk.findChildren<QAbstractButton*>(name)) {
        if (!button->isVisible()) continue;
        ASSERT_GE(button->height(), 25) << name.toStdString();
        desk.findChild<QScrollArea*>()->ensureWidgetVisible(button);
        return click_at(*button, button->rect().center());
    }
    FAIL() << "No button is called " << name.toStdString() << " at " << screen.desk().prompt().title;
}

void click_in_roster(BattleScreen& screen, UnitNumber unit) {
    auto& roster = part_of<QListView>(screen, "Order of battle");
    const QModelIndex row =
        roster.model()->match(roster.model()->index(0, 0), Qt::DisplayRole, QString::number(unit.value) + ' ').at(0);
    roster.scrollTo(row);
    click_at(*roster.viewport(), roster.visualRect(row).center());
}

void click_next(BattleScreen& screen, const Battle& battle, Clicker& clicker) {
    const Prompt& prompt = screen.desk().prompt();
    if (prompt.title == "The rules say no") return click_on_desk(screen, "Leave it");
    const Clicker::Click click = clicker.next(prompt, battle);
    if (const auto* unit = std::get_if<UnitNumber>(&click)) return click_in_roster(screen, *unit);
    if (const auto* hint = std::get_if<KeyHint>(&click)) return click_on_desk(screen, shown(hint->label));
    for (const std::string& key : std::get<Clicker::Keypad>(click)) click_on_desk(screen, qs(key));
}

class ByMouse : public ::testing::TestWithParam<const char*> {};

TEST_P(ByMouse, ABattleIsPlayedToItsVerdict) {
    Scenario scenario = scenario_of(GetParam());
    scenario.house_rules.push_back({"end.last_bound", 1});
    scenario.events.clear();
    Session session(begin_battle(scenario, {}, 7));
    for (const char* line : {"set map off", "set cards app"}) Game(session).enter(line);
    Evening evening(std::move(session));
    Clicker clicker;
    bool saw_a_result = false;
    for (int clicks = 0; !evening.battle().verdict && !HasFailure(); ++clicks) {
        ASSERT_LT(clicks, 900) << evening.prompt().title;
        saw_a_result = saw_a_result || evening.prompt().result;
        click_next(evening.screen, evening.battle(), clicker);
    }
    EXPECT_GT(evening.session.head(), 12);
    EXPECT_TRUE(saw_a_result || evening.battle().rules != "napoleonic");
}

INSTANTIATE_TEST_SUITE_P(Window, ByMouse, each_set(), scenario_test_name);

struct GuidedBound : ::testing::Test {
    void SetUp() override {
        bring_up(window);
        click_button(window, "New here? Play a guided first bound");
        ASSERT_NE(window.battle(), nullptr);
        QApplication::processEvents();
    }

    ScratchFolder folder;
    db::SqliteBattleFiles files;
    MainWindow window{files, {}, folder.path()};
};

TEST_F(GuidedBound, HasAWordAtEachStep) {
    Clicker clicker;
    std::set<std::string> met;
    for (int clicks = 0; window.session()->battle().bound == 1 && !HasFailure(); ++clicks) {
        ASSERT_LT(clicks, 200);
        const Prompt& prompt = window.battle()->desk().prompt();
        met.insert(prompt.word);
        ASSERT_THAT(words_in(part_of<QWidget>(window, "Desk")), ::testing::HasSubstr("Stop the guide"))
            << prompt.title << prompt.word;
        if (prompt.word == "order" && prompt.section == "Move") {
            click_on_desk(*window.battle(), qs(std::ranges::find(prompt.choices, "N", &KeyHint::name)->label));
        } else {
            click_next(*window.battle(), window.session()->battle(), clicker);
        }
    }
    EXPECT_THAT(met, ::testing::IsSupersetOf({"hits", "bid", "winner", "result"}));
}

TEST_F(GuidedBound, TheKeypadWaitsForItsEnterWhichAnswersNothingElse) {
    BattleScreen& screen = *window.battle();
    for (const char* key : {"Next phase: Markers", "9", "9"}) click_on_desk(screen, key);
    EXPECT_EQ(screen.desk().prompt().entry, "99");
    click_on_desk(screen, "Enter");
    EXPECT_EQ(screen.desk().prompt().section, "Move");
}

TEST(Manual, IsSearchedAcrossItsPages) {
    QWidget parent;
    QWidget* manual = open_manual(&parent, "keys.md");
    auto& pages = part_of<QListWidget>(*manual, "Pages");
    const int all = pages.count();
    part_of<QLineEdit>(*manual, "Search the manual").setText("guest network");
    ASSERT_TRUE(all > 15 && pages.count() == 1);
    pages.setCurrentRow(0);
    EXPECT_EQ(manual->findChild<QTextBrowser*>()->textCursor().selectedText(), "guest network");
}

}  // namespace
}  // namespace adjutant::ui
