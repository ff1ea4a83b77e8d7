#include <QDir>
#include <QLabel>
#include <QSettings>

#include "core/scenario/scenario_file.h"
#include "tests/ui/editor/editor_driver.h"
#include "ui/look/text.h"
#include "ui/print/print_dialog.h"

namespace adjutant::ui::editor {
namespace {

struct ClubNight : EditorDriver {
    void go(const QString& caption) const {
        for (QAbstractButton* button : window.findChildren<QAbstractButton*>()) {
            if (button->isVisible() && (button->text() == caption || button->objectName() == caption)) {
                QTest::mouseClick(button, Qt::LeftButton);
                return settle();
            }
        }
        FAIL() << caption.toStdString();
    }
    bool comes_to(const std::function<bool()>& state) const { return QTest::qWaitFor(state, 120'000); }
    QString status() const { return the<QLabel>("Status").text(); }
    bool is_printing() const {
        return std::ranges::any_of(window.findChildren<QDialog*>(), [](QDialog* each) {
            return dynamic_cast<PrintDialog*>(each) != nullptr && each->close();
        });
    }
};

TEST_F(ClubNight, ABattleOnOfferCanBePrintedEditedAndPlayedAndIsThenInTheRecord) {
    QSettings().setValue("tonight/Hours", 1);
    QSettings().setValue("tonight/Players", 1);
    go("Tonight's game");
    EXPECT_FALSE(the<QPushButton>("Play 1").isEnabled());
    ASSERT_TRUE(comes_to([this] { return the<QPushButton>("Play 1").isEnabled(); }));
    for (int times = 0; times < 2; ++times) {
        go("Print… 1");
        EXPECT_TRUE(is_printing());
    }
    go("Edit or save… 1");
    const std::string title = the<ScenarioWindow>("Scenario editor").scenario().title;
    the<ScenarioWindow>("Scenario editor").hide();
    const QFileInfoList kept = QDir(from_path(window.documents())).entryInfoList({"*.toml"});
    ASSERT_EQ(kept.size(), 1);
    EXPECT_EQ(load_scenario(to_path(kept[0].filePath())).scenario.title, title);
    go("Play 1");
    ASSERT_TRUE(comes_to([this] { return window.session() != nullptr; }));
    EXPECT_EQ(window.session()->battle().title, title);

    write_bytes(folder / "bad.battle", "not one");
    window.show_start();
    go("The club's record");
    ASSERT_TRUE(comes_to([this] { return status().startsWith("1 battle in"); }));
    EXPECT_EQ(the<QTreeWidget>("Battles").topLevelItem(0)->text(0).toStdString(), title);
    EXPECT_TRUE(the<QTreeWidget>("Left out").topLevelItem(0)->text(0).contains("bad.battle"));
    go("Its report…");
    EXPECT_TRUE(is_printing());
    go("Open the battle");
    EXPECT_TRUE(comes_to([this] { return window.session() != nullptr; }));
}

TEST_F(ClubNight, LeavingOrChangingTheWishesDropsTheWorkInHand) {
    go("Tonight's game");
    type("Players", "2");
    EXPECT_FALSE(the<QPushButton>("Play 3").isEnabled());
    go("Back");
    EXPECT_TRUE(comes_to([this] { return window.windowTitle() == "Adjutant"; }));
}

}  // namespace
}  // namespace adjutant::ui::editor
