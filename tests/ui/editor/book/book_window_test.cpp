#include <QClipboard>
#include <QLineEdit>

#include "core/book/book_file.h"
#include "tests/ui/editor/editor_driver.h"
#include "ui/editor/book/book_window.h"

namespace adjutant::ui::editor {
namespace {

using testing::AllOf;
using testing::HasSubstr;

struct BookForm : EditorDriver {
    const book::Book& rules() const { return the<BookWindow>("Rule book").book(); }
    void turn_to(const QString& part) const {
        auto& contents = the<QListWidget>("Contents");
        contents.setCurrentItem(contents.findItems(part, Qt::MatchEndsWith).at(0));
        settle();
    }
    void open_example() const {
        click("Write a rule book");
        from_menu("New", "Copy of Pike");
    }
    /// From the menu at the end of a box.
    void pick(const QString& box, const QString& text) const {
        auto* menu = the<QLineEdit>(box).findChild<QMenu*>();
        Q_EMIT menu->aboutToShow();
        const QList<QAction*> actions = menu->findChildren<QAction*>();
        const auto found = std::ranges::find(actions, text, &QAction::text);
        ASSERT_NE(found, actions.end()) << text.toStdString();
        (*found)->trigger();
        settle();
    }
    std::string chances() const { return the<QLabel>("Chances").text().toStdString(); }
};

TEST_F(BookForm, BuildsABookAndAScenarioFromNothingAndPlaysABound) {
    click("Write a rule book");
    from_menu("New", "Blank");
    type("Title", "O'Neil & <b>Co</b> %1");
    type("Phase 2", "Shoot");
    turn_to("Infantry");
    click("Add a stat");
    type("Stat 1", "aim");
    type("Stat 1 value", "2");
    from_menu("Add", "A track");
    type("Name", "fear");
    choose("Add to when full", "Leaves the field");
    from_menu("Add", "An action");
    type("Name", "Long shot");
    type("Reach", "90");
    choose("Role", "Fire");
    click("Compulsory");
    type("Sides", "8");
    type("Add", "unit.aim");
    type("Row 1 from", "9");
    type("Row 1 says", "<i>hit");
    choose("Add to row 1 target", "Fear, + or −");
    EXPECT_THAT(chances(), AllOf(HasSubstr("25%"), HasSubstr("&lt;i&gt;hit")));
    answer_next_save(folder / "ours.rules.toml");
    click("Save");
    const book::Book written = rules();
    EXPECT_EQ(book::read_book(bytes_of(folder / "ours.rules.toml"), ""), written);

    click("Make a scenario");
    the<BookWindow>("Rule book").close();
    settle();
    for (const char* side : {"Attacker", "Defender"}) {
        auto& outline = the<QTreeWidget>("Outline");
        outline.setCurrentItem(outline.findItems(side, Qt::MatchEndsWith | Qt::MatchRecursive).at(0));
        settle();
        click("Add a standard brigade");
    }
    click("Add a unit");
    type("Aim (2)", "8");
    click("Start the battle");
    ASSERT_NE(window.session(), nullptr);
    const Battle& battle = window.session()->battle();
    EXPECT_EQ(book::read_book(battle.rules, ""), written);

    window.activateWindow();
    settle();
    constexpr std::array keys{Qt::Key_Space, Qt::Key_Return, Qt::Key_N};
    for (std::size_t pressed = 0; pressed < 300 && battle.bound == 1; ++pressed)
        QTest::keyClick(window.focusWidget(), keys[pressed % keys.size()]);
    EXPECT_EQ(battle.bound, 2);
    std::string log;
    for (const StepRecord& step : window.session()->steps()) {
        for (const StoryLine& line : step.story) log += line.text + '\n';
    }
    EXPECT_THAT(log, AllOf(HasSubstr("+ 8 = "), HasSubstr("fear +1")));
}

TEST_F(BookForm, TheOddsFollowTheFormulaAndWhatIsSupposed) {
    open_example();
    turn_to("Nerve");
    EXPECT_THAT(chances(), HasSubstr("92%"));
    click("Odds: general");
    EXPECT_THAT(chances(), HasSubstr("97%"));
    type("Add", "0");
    EXPECT_THAT(chances(), HasSubstr("42%"));
    type("Add", "unit.nerv");
    EXPECT_THAT(first_problem(), HasSubstr("Did you mean \"unit.nerve\"?"));
    EXPECT_THAT(the<QLineEdit>("Add").toolTip().toStdString(), HasSubstr("unit.nerv"));
}

TEST_F(BookForm, ARenamingFollowsEveryMentionAndUndoTakesItBack) {
    open_example();
    const book::Book example = rules();
    turn_to("Disorder");
    type("Name", "fire_shock");
    turn_to("Nerve");
    type("Name", "Volley test");
    EXPECT_THAT(first_problem(), HasSubstr("No problems"));
    EXPECT_EQ(rules().actions[0].result[1].target.then, "Volley test");
    EXPECT_EQ(rules().actions[0].modifiers[0].per, "unit.fire_shock");
    click("Undo");
    click("Undo");
    EXPECT_EQ(rules(), example);
}

TEST_F(BookForm, TrialBattlesReportAnActionThatNeverOccursAndUnsavedWorkComesBack) {
    open_example();
    turn_to("Dress the ranks");
    type("Only when value", "9");
    ASSERT_TRUE(QTest::qWaitFor([&] { return first_problem().starts_with("Action"); }, 120'000));
    EXPECT_THAT(first_problem(), HasSubstr("\"Dress the ranks\" never occurred"));
    delete &the<BookWindow>("Rule book");
    click("Write a rule book");
    EXPECT_EQ(rules().actions[3].when, "unit.disorder > 9");
}

TEST_F(BookForm, ABattlesBookIsChangedFromItsMenu) {
    window.start_battle(scenario_of("harnby-moor"));
    const QList<QAction*> actions = window.findChildren<QAction*>();
    (*std::ranges::find(actions, "Rule book…", &QAction::text))->trigger();
    turn_to("Volley");
    type("Hits on", "3");
    click("Use in this battle");
    EXPECT_THAT(window.session()->battle().rules, HasSubstr("hit_on = 3"));
    EXPECT_EQ(window.session()->steps().back().story.at(1).text, "Changed: Volley");
}

TEST_F(BookForm, AnActionWithModifiersAndAChartIsBuiltWithNoFormulaTyped) {
    click("Write a rule book");
    type("Title", "Thursday rules");
    choose("Who acts when?", "The sides take turns, a unit at a time");
    EXPECT_EQ(rules().title, "Thursday rules");
    EXPECT_EQ(rules().activation.phase, "Orders");
    turn_to("Cavalry");
    type("Stat 4", "Armour save");
    type("Stat 4 value", "4+");
    from_menu("Add", "A chart");
    type("Name", "Strike power");
    QApplication::clipboard()->setText(
        "\tInfantry\tCavalry\tArtillery\nInfantry\t2\t1\t3\nCavalry\t3\t2\t4\nArtillery\t1\t1\t1\n");
    click("Paste from a spreadsheet");
    from_menu("Add", "An action");
    type("Name", "Lunge");
    type("Reach", "0\"");
    choose("Kind of throw", "A pool: count the hits");
    pick("Dice", "The Strike power chart");
    type("Hits on", "4+");
    pick("Saved on", "The target's armour save");
    click("Add a modifier");
    choose("Modifier 1 when what", "it is on the target's flank or rear");
    choose("Modifier 1 does", "Multiply by");
    choose("Modifier 1 on", "the number of dice");
    click("Add a modifier");
    choose("Modifier 2 does", "Halve, up");
    choose("Modifier 2 on", "the hits scored");
    choose("Add to row 1 target", "Hits, + or −");
    pick("Row 1 target Hits", "The score");
    EXPECT_THAT(first_problem(), HasSubstr("No problems"));

    // Infantry throw one die at cavalry, which hits half the time and is saved half of that.
    choose("Odds: Target", "Cavalry");
    const auto happens = [this] { return the<QLabel>("What happens").text().toStdString(); };
    EXPECT_THAT(happens(), HasSubstr("<b>25%</b></td><td>Hits +1"));
    click("Odds: it is on the target's flank or rear");
    EXPECT_THAT(happens(), AllOf(HasSubstr("<b>38%</b></td><td>Hits +1"), HasSubstr("Hits +2")));
    click("Odds: the target is in cover");
    EXPECT_THAT(happens(), HasSubstr("<b>44%</b></td><td>Hits +1"));
    type("Odds: the target's hits", "5");
    EXPECT_THAT(happens(), HasSubstr("<b>44%</b></td><td>Is gone"));
    EXPECT_EQ(book::read_book(book::write_book(rules()), ""), rules());
}

TEST_F(BookForm, ANameThatIsTypedReachesTheMenusOfItsOwnPage) {
    open_example();
    type("Phase 1", "March");
    EXPECT_EQ(the<QComboBox>("Units move in").currentText(), "March");
    turn_to("Nerve");
    type("Fact 1", "Colonel near");
    EXPECT_EQ(the<QComboBox>("Modifier 1 when what").currentText(), "Colonel near");
    type("Name", "Courage");
    choose("Add to row 3 unit", "Then Courage");
    EXPECT_EQ(rules().actions[2].result[2].unit.then, "Courage");
}

}  // namespace
}  // namespace adjutant::ui::editor
