#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QMenu>
#include <QPushButton>
#include <QSpinBox>
#include <QTest>

#include "db/battle_files.h"
#include "db/campaign_files.h"
#include "tests/support/post.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/valley.h"
#include "tests/ui/evening.h"
#include "ui/campaign/campaign_dialogs.h"
#include "ui/campaign/campaign_screen.h"
#include "ui/campaign/campaigns.h"
#include "ui/desk/desk_panel.h"
#include "ui/look/drawing_view.h"
#include "ui/window/battle_screen.h"
#include "ui/window/main_window.h"

namespace adjutant::ui {
namespace {

struct Umpiring : testing::Test {
    Umpiring() {
        Plugins plugins;
        plug_in_campaigns(plugins, campaigns);
        campaigns.create(file, campaign::valley({"C1", "G1"}, {"C2", "H8"}).whole());
        window = std::make_unique<MainWindow>(battles, plugins, folder.path());
        window->open(file);
        window->show();
        QApplication::processEvents();
    }

    template <class Widget>
    Widget* the(const QString& name = {}) const {
        const QList<QWidget*> all = window->findChildren<QWidget*>(name);
        for (QWidget* child : all) {
            if (auto* found = dynamic_cast<Widget*>(child)) return found;
        }
        throw std::runtime_error("There is no such widget: " + name.toStdString());
    }
    void type(const QString& keys) const { QTest::keyClicks(the<CampaignScreen>()->focusProxy(), keys); }
    void press(Qt::Key key, Qt::KeyboardModifier with = Qt::NoModifier) const {
        QTest::keyClick(the<CampaignScreen>()->focusProxy(), key, with);
        QApplication::processEvents();
    }
    void click(const QString& panel, const QString& spot) const {
        part_of<QAbstractButton>(*the<DrawingView>(panel), spot).click();
    }
    void push(const QString& button) const {
        the<QPushButton>(button)->click();
        QApplication::processEvents();
    }
    std::string words() const {
        QString all;
        for (const char* panel : {"Forces", "Campaign page", "Desk"})
            all += QString::fromStdString(words_in(*the<QWidget>(panel))).simplified();
        return all.toStdString();
    }
    campaign::State on_disk() { return open_campaign(campaigns, file).state(); }

    /// The Union orders by keyboard and the Confederates by mouse, and they meet at Upton.
    void meet() {
        type("1c3g2");
        press(Qt::Key_Return, Qt::ControlModifier);
        click("Views", "Confederate");
        click("Forces", "C H8");
        click("Campaign page", "H7");
        click_button(*window, "Seal the orders");
        press(Qt::Key_Return);
    }

    ScratchFolder folder;
    std::filesystem::path file = folder / "valley.campaign";
    db::SqliteBattleFiles battles;
    db::SqliteCampaignFiles campaigns;
    std::unique_ptr<MainWindow> window;
};

TEST_F(Umpiring, GoesFromOrdersThroughABattleToTheNextTurnsDispatches) {
    using testing::HasSubstr;
    meet();
    EXPECT_THAT(words(), HasSubstr("battle at Upton (C2)"));
    type("t");
    auto* table = the<BattleScreen>();
    EXPECT_FALSE(the<QPushButton>("Carry the result back")->isVisible());
    table->act([&] {
        for (const Side side : both_sides) table->desk().set_computer(side, true);
    });
    for (int key = 0; key < 2000 && !the<QPushButton>("Carry the result back")->isVisible(); ++key)
        QTest::keyClick(table->focusProxy(), Qt::Key_Space);
    push("Carry the result back");
    EXPECT_EQ(on_disk().turn, 2);
    EXPECT_EQ(on_disk().meetings.at(0).settled, campaign::Settled::on_table);

    type("1");
    EXPECT_THAT(words(), testing::AllOf(HasSubstr("U G1 reached G2"), HasSubstr("The battle at Upton (C2) was"),
                                        HasSubstr("fell back")));
    press(Qt::Key_C, Qt::ControlModifier);
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(), HasSubstr("Union dispatch, turn 1"));
    for (const Qt::Key tab : {Qt::Key_F2, Qt::Key_F3, Qt::Key_F4, Qt::Key_F5, Qt::Key_F6, Qt::Key_F7}) {
        press(tab);
        EXPECT_THAT(words(), testing::Not(HasSubstr("C H8")));
    }
    press(Qt::Key_Escape);
    type("2");
    EXPECT_THAT(words(), testing::AllOf(HasSubstr("C H8 reached H7"), testing::Not(HasSubstr("U G1 reached"))));
}

TEST_F(Umpiring, TakesAnEditedTableAndATypedResultAndUndoesThem) {
    meet();
    type("e");
    push("Use this table");
    EXPECT_FALSE(on_disk().meetings.at(0).table.empty());
    EXPECT_THAT(words(), testing::HasSubstr("Its table has been edited"));
    type("r");
    the<QDialog>("Result")->findChild<QComboBox*>()->setCurrentIndex(1);
    the<QSpinBox>("Lost by 12")->setValue(3);
    push("Carry the result back");
    EXPECT_EQ(on_disk().meetings.at(0).winner, campaign::defender);
    EXPECT_EQ(on_disk().meetings.at(0).contingents.at(0).troops.at(1).lost, 3);
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(on_disk().meetings.at(0).open());
    EXPECT_THAT(words(), testing::HasSubstr("Took back the result of the battle at Upton (C2)"));
}

TEST_F(Umpiring, SettlesATurnsBattlesInAnyOrder) {
    campaign::Campaign two = campaign::valley({"A1", "G1"}, {"A2", "G2"});
    turn(two, {{0, "A2"}, {1, "G2"}});
    campaigns.create(file = folder / "two.campaign", two.whole());
    window->open(file);
    QApplication::processEvents();
    EXPECT_THAT(words(), testing::HasSubstr("2 battles are to be settled"));
    type("t");
    push("Back to the campaign");
    click("Campaign page", "The battle at G2");
    type("..c");
    EXPECT_TRUE(on_disk().meetings.at(0).open());
    EXPECT_FALSE(on_disk().meetings.at(1).open());
    EXPECT_THAT(words(), testing::HasSubstr("Back to the table"));
}

TEST_F(Umpiring, LeavesTheComputerInCommandOfItsSideOnTheTable) {
    meet();
    for (QAction* action : window->findChildren<QAction*>()) {
        if (action->text() == "The computer commands: Confederate") action->trigger();
    }
    type("t");
    const Battle& battle = the<CampaignScreen>()->played().battle_of(campaign::MeetingId(0))->battle();
    EXPECT_FALSE(battle[campaign::invader].computer);
    EXPECT_TRUE(battle[campaign::defender].computer);
}

TEST_F(Umpiring, LetsNoSideUndoTheOthersOrders) {
    type("1c3");
    press(Qt::Key_Escape);
    type("2");
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(on_disk().forces.at(0).orders.to);
    click("Views", "Union");
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_FALSE(on_disk().forces.at(0).orders.to);
}

TEST_F(Umpiring, SaysAtOnceThatAnOrderWasNotSavedAndGoesOnElsewhere) {
    std::filesystem::remove(file);
    type("1c3");
    EXPECT_THAT(words(), testing::HasSubstr("not saved"));
    press(Qt::Key_Escape);
    type("1");
    EXPECT_THAT(words(), testing::HasSubstr("Save elsewhere"));
    the<CampaignScreen>()->save_as(file = folder / "other.campaign", true);
    type("c3");
    EXPECT_EQ(on_disk().forces.at(0).orders.to, campaign::at("C3"));
}

TEST_F(Umpiring, SavingElsewhereFromABattleSavesTheWholeCampaign) {
    meet();
    type("t");
    std::filesystem::remove(file);
    answer_next_box(QMessageBox::Cancel);
    window->show_start();
    auto* table = the<BattleScreen>();
    QTest::keyClicks(table->focusProxy(), "b");
    answer_next_save(file = folder / "stick.campaign");
    click("Notice", "Save elsewhere…");
    QTest::keyClicks(table->focusProxy(), "b");
    EXPECT_EQ(open_campaign(campaigns, file).battle_of(campaign::MeetingId(0))->head(), 1);
}

TEST_F(Umpiring, ABattleHalfFoughtKeepsItsLossesAndIsNotUndoneUnasked) {
    meet();
    type("t");
    // Both divisions are all present, and then 11 loses a stand.
    QTest::keyClicks(the<BattleScreen>()->focusProxy(), "bbc11s-");
    push("Back to the campaign");
    answer_next_box(QMessageBox::Cancel);
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(on_disk().meetings.at(0).fight);
    type("r");
    EXPECT_EQ(the<QSpinBox>("Lost by 11")->value(), 1);
}

TEST_F(Umpiring, OpensABattleFromASidesViewInThatView) {
    meet();
    type("1t");
    EXPECT_EQ(the<BattleScreen>()->desk().viewer(), Viewer::of(campaign::invader));
}

TEST_F(Umpiring, ShowsAPastedFormBeforeSealingIt) {
    type("1");
    press(Qt::Key_C, Qt::ControlModifier);
    const std::string dispatch = QApplication::clipboard()->text().toStdString();
    QApplication::clipboard()->setText(
        QString::fromStdString(campaign::as_mailed(campaign::filled_in(dispatch, {"to C3, hold"}))));
    press(Qt::Key_Escape);
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_THAT(words(),
                testing::AllOf(testing::HasSubstr("A form holds secrets"), testing::Not(testing::HasSubstr("To C3"))));
    type("0");
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_THAT(words_in(*the<QDialog>("Letter")), testing::HasSubstr("To C3: 1 turn. Will hold."));
    EXPECT_FALSE(on_disk().sealed[campaign::invader]);
    QTest::keyClick(the<QDialog>("Letter"), Qt::Key_Return);
    EXPECT_TRUE(on_disk().sealed[campaign::invader]);
    EXPECT_EQ(on_disk().forces.at(0).orders.stance, campaign::Stance::hold);
}

TEST_F(Umpiring, PutsALetterRightByMouse) {
    type("1");
    press(Qt::Key_C, Qt::ControlModifier);
    std::string letter = campaign::filled_in(QApplication::clipboard()->text().toStdString(), {"to Dowton", "dig in"});
    letter.insert(letter.rfind("[1]"), "Good luck\n");
    QApplication::clipboard()->setText(QString::fromStdString(letter + "\nor else to A1"));
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_THAT(words_in(*the<QDialog>("Letter")),
                testing::AllOf(testing::HasSubstr("3 things to put right"), testing::HasSubstr("or else to A1")));
    push("Take “to Downton”");
    auto* menu = the<QMenu>("Choices for [2] U G1");
    for (const char* choice : {"Store (E2)", "Hold"}) {
        Q_EMIT menu->aboutToShow();
        const QList<QAction*> actions = menu->findChildren<QAction*>();
        const auto found = std::ranges::find(actions, QString(choice), &QAction::text);
        ASSERT_NE(found, actions.end());
        (*found)->trigger();
    }
    auto& seal = part_of<QPushButton>(*the<QDialog>("Letter"), "Seal the orders");
    EXPECT_FALSE(seal.isEnabled());
    the<QAbstractButton>("Pass over")->click();
    seal.click();
    EXPECT_EQ(on_disk().forces.at(0).orders.to, campaign::at("C7"));
    EXPECT_EQ(on_disk().forces.at(1).orders,
              (campaign::March{.to = campaign::at("E2"), .stance = campaign::Stance::hold}));
}

TEST_F(Umpiring, MovesAForceByTwoClicks) {
    type("0om");
    click("Forces", "C H8");
    click("Campaign page", "E6");
    EXPECT_EQ(on_disk().forces.at(3).at, campaign::at("E6"));
    press(Qt::Key_F7);
    EXPECT_THAT(words(), testing::HasSubstr("move Confederate 2 E6"));
}

TEST_F(Umpiring, WritesADispatchWithNoneOfTheEnemysSecrets) {
    meet();
    const campaign::Campaign& played = the<CampaignScreen>()->played();
    const campaign::View view = view_of(played, Viewer::of(campaign::invader));
    for (const char* name : {"d.txt", "d.html", "d.pdf"}) write_dispatch({played.theatre(), view}, folder / name);
    write_history({played.theatre(), view}, folder / "history.html");
    EXPECT_THAT(bytes_of(folder / "history.html"),
                testing::AllOf(testing::HasSubstr("U G1 reached G2"), testing::Not(testing::HasSubstr("C H8"))));
    EXPECT_TRUE(bytes_of(folder / "d.pdf").starts_with("%PDF"));
    for (const char* name : {"d.txt", "d.html"}) {
        EXPECT_NE(bytes_of(folder / name).find("U G1 reached G2"), std::string::npos);
        EXPECT_EQ(bytes_of(folder / name).find("C H8"), std::string::npos);
    }
}

TEST_F(Umpiring, ATurnIsPlayedByMouseAlone) {
    for (const char* side : {"Union", "Confederate"}) {
        click_spot(*the<DrawingView>("Views"), side);
        click_spot(*the<DrawingView>("Campaign page"), side[0] == 'U' ? "C3" : "H7");
        click_button(*window, "Seal the orders");
    }
    click_button(*window, "Carry out the turn's orders");
    if (on_disk().turn == 1) click_button(*window, "Let the computer play it");
    EXPECT_EQ(on_disk().turn, 2);
}

}  // namespace
}  // namespace adjutant::ui
