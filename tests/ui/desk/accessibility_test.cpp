#include <QAccessible>
#include <QAction>
#include <QApplication>
#include <QKeyEvent>
#include <set>

#include "tests/ui/evening.h"
#include "ui/look/typed_key.h"

namespace adjutant::ui {
namespace {

using testing::HasSubstr;

/// All that a screen reader would meet, in its order.
std::vector<QAccessibleInterface*> tree_of(QAccessibleInterface* root) {
    std::vector<QAccessibleInterface*> nodes;
    for (std::vector stack{root}; !stack.empty();) {
        QAccessibleInterface* node = stack.back();
        stack.pop_back();
        if (node == nullptr || node->state().invisible) continue;
        nodes.push_back(node);
        for (int child = node->childCount(); child-- > 0;) stack.push_back(node->child(child));
    }
    return nodes;
}

class ScreenReader : public testing::Test {
protected:
    ScreenReader() { evening.enter({"overrule phase fire", "cards 01 01", "card british all"}); }

    QAccessibleInterface& find(QAccessible::Role role, const QString& name) {
        for (QAccessibleInterface* node : tree_of(QAccessible::queryAccessibleInterface(&evening.screen))) {
            if (node->role() == role && node->text(QAccessible::Name).startsWith(name)) return *node;
        }
        throw std::logic_error("A screen reader finds no " + name.toStdString());
    }
    void press(QAccessible::Role role, const QString& name) {
        const Prompt before = evening.prompt();
        QAccessibleActionInterface& button = *find(role, name).actionInterface();
        button.doAction(QAccessibleActionInterface::pressAction());
        ASSERT_TRUE(QTest::qWaitFor([&] { return evening.prompt() != before; }));
    }

    Evening evening{cavalry_charge()};
};

TEST_F(ScreenReader, AnswersAVolleyAndTicksItsJob) {
    press(QAccessible::Button, "51 24th Foot");
    press(QAccessible::Button, "11 1st Hussars");
    EXPECT_THAT(find(QAccessible::EditableText, "Hits").text(QAccessible::Description).toStdString(),
                HasSubstr("British: Casualty Dice on 11"));
    find(QAccessible::StaticText, "Fire points");
    press(QAccessible::Button, "2 hits");
    EXPECT_EQ(evening.unit(11).markers, 2);
    press(QAccessible::CheckBox, "11: 2 markers in all.");
    EXPECT_TRUE(evening.prompt().on_the_table.empty());
}

TEST_F(ScreenReader, WritesAnEntryAsText) {
    find(QAccessible::EditableText, "Who fires?").setText(QAccessible::Value, "5111");
    find(QAccessible::EditableText, "Hits").setText(QAccessible::Value, "1");
    EXPECT_EQ(evening.unit(11).markers, 1);
}

TEST_F(ScreenReader, FindsEveryButtonNamedAndReachesEachWithTab) {
    std::set<QObject*> reached;
    for (int presses = 0; presses < 80; ++presses) {
        evening.press(Qt::Key_Tab);
        reached.insert(QApplication::focusWidget());
    }
    int buttons = 0;
    for (QAccessibleInterface* node : tree_of(QAccessible::queryAccessibleInterface(&evening.screen))) {
        if (node->role() != QAccessible::Button || node->state().disabled) continue;
        ++buttons;
        EXPECT_FALSE(node->text(QAccessible::Name).isEmpty());
        EXPECT_TRUE(reached.contains(node->object())) << node->text(QAccessible::Name).toStdString();
    }
    EXPECT_GT(buttons, 12);
}

TEST(Keys, ALetterOfARussianLayoutIsTheOneAtItsPlace) {
    Evening evening(cavalry_charge());
    constexpr quint32 place_of_n = 57;
    QKeyEvent press(QEvent::KeyPress, u'Т', Qt::NoModifier, place_of_n, 0, 0, "т");
    QApplication::sendEvent(QApplication::focusWidget(), &press);
    EXPECT_NE(evening.battle().phase, set_up_phase);
}

TEST(Keys, ASignIsTypedWithAltGrWhichWindowsSendsAsCtrlAndAlt) {
    const Qt::KeyboardModifiers alt_gr = Qt::ControlModifier | Qt::AltModifier;
    EXPECT_EQ(typed_key({QEvent::KeyPress, Qt::Key_8, alt_gr, "["}), '[');
    EXPECT_EQ(typed_key({QEvent::KeyPress, Qt::Key_N, alt_gr, "n"}), std::nullopt);
    EXPECT_EQ(typed_key({QEvent::KeyPress, Qt::Key_BracketLeft, Qt::ControlModifier, "["}), std::nullopt);
}

TEST(Keys, EveryCommandHasOneThatASmallLaptopHas) {
    const Evening evening(cavalry_charge());
    int checked = 0;
    for (const QAction* action : evening.screen.actions()) {
        if (action->shortcuts().isEmpty()) continue;
        ++checked;
        EXPECT_LT(action->shortcuts().front()[0].key(), Qt::Key_Escape) << action->text().toStdString();
    }
    EXPECT_GT(checked, 15);
}

}  // namespace
}  // namespace adjutant::ui
