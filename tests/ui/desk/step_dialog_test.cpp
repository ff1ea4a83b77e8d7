#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QTableView>

#include "tests/ui/evening.h"

namespace adjutant::ui {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// 11 took one hit from 51, and later passed its test on 70, needing 75.
class PastVolley : public testing::Test {
protected:
    PastVolley() {
        evening.enter({"overrule phase fire", "cards 01 01", "card british all", "51 fire 11 hits 1",
                       "overrule phase next-half-bound", "overrule phase status", "card the line wavers",
                       "11 test 70"});
    }

    /// Opens it from the log, by the keyboard.
    QDialog& open() {
        const auto& log = part_of<QTableView>(evening.screen, "Log");
        evening.press(Qt::Key_L, Qt::ControlModifier);
        for (int rows = 0; rows < 40 && !log.currentIndex().data().toString().contains("fires on"); ++rows)
            evening.press(Qt::Key_Up);
        evening.type("\n");
        auto& dialog = part_of<QDialog>(evening.screen, "Step");
        bring_up(dialog, dialog.size());
        return dialog;
    }
    static void retype(QDialog& dialog, const QString& field, std::string_view text) {
        part_of<QWidget>(dialog, field).setFocus();
        QTest::keyClick(dialog.windowHandle(), Qt::Key_A, Qt::ControlModifier);
        type_into(dialog, text);
    }
    int officers() const { return evening.screen.view().sides.first.brigades[0].gauge->value; }

    Evening evening{cavalry_charge()};
};

TEST_F(PastVolley, OpensToItsFullSum) {
    EXPECT_THAT(words_in(open()), AllOf(HasSubstr("8 figures × 30"), HasSubstr("Fire points\n240"),
                                        HasSubstr("In the open: a die hits on\n4")));
}

TEST_F(PastVolley, ShowsWhatWouldDifferBeforeAnythingIsStoredAndOneUndoTakesItBack) {
    const SavedBattle before = evening.session.saved();
    QDialog& dialog = open();
    retype(dialog, "hits", "3");
    EXPECT_THAT(words_in(dialog),
                AllOf(HasSubstr("needed 65: fails"), HasSubstr("an officer"), HasSubstr("markers in all")));
    EXPECT_TRUE(evening.session.saved() == before);
    type_into(dialog, "\n");
    EXPECT_EQ(officers(), 3);
    EXPECT_THAT(evening.words("Desk"), HasSubstr("ON THE TABLE"));
    bring_up(evening.screen);
    evening.type("u");
    EXPECT_EQ(officers(), 4);
}

TEST_F(PastVolley, KeepsWhatHappenedOnTheTable) {
    QDialog& dialog = open();
    retype(dialog, "hits", "3");
    click_button(dialog, "Keep step 8");
    click_button(dialog, "Amend");
    EXPECT_EQ(std::pair(evening.unit(11).markers, officers()), std::pair(3, 4));
}

TEST_F(PastVolley, AsksForAThrowThatAForgottenStepMakesNeeded) {
    evening.enter({"card lull"});
    QDialog& dialog = open();
    part_of<QComboBox>(dialog, "Kind of amendment").setCurrentIndex(2);
    retype(dialog, "As a line", "52 fire 12 hits 2");
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    retype(dialog, "New throw: test 12", "99\n");
    click_button(dialog, "Amend");
    EXPECT_EQ(std::pair(evening.unit(12).markers, officers()), std::pair(2, 3));
}

TEST_F(PastVolley, IsStruckOut) {
    QDialog& dialog = open();
    part_of<QComboBox>(dialog, "Kind of amendment").setCurrentIndex(1);
    click_button(dialog, "Amend");
    EXPECT_EQ(evening.unit(11).markers, 0);
}

}  // namespace
}  // namespace adjutant::ui
