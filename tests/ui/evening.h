#pragma once

#include <gmock/gmock.h>

#include <QMessageBox>
#include <QTest>
#include <QWidget>

#include "core/history/session.h"
#include "db/battle_files.h"
#include "ui/look/drawing_view.h"
#include "ui/window/battle_screen.h"

namespace adjutant::ui {

/// One built-in scenario for each rule set and rule book.
inline auto each_set() {
    return testing::Values("puerco-gordo-club", "simgrad", "crumpton", "easton", "abbey-of-puy", "harnby-moor",
                           "kassar-wells", "ferme-du-bois");
}
std::string scenario_test_name(const testing::TestParamInfo<const char*>& info);

inline constexpr const char* hostile_name = R"(O'Neil & "Søn" <b>1/95th</b> %1)";

Scenario scenario_of(const std::string& key);
Scenario cavalry_charge();
/// Easton, with the Confederates' hidden regiment named "Lurking Rifles".
Scenario ambush();

/// A battle in memory after the computer has played so many steps, or to its verdict.
Session played(const Scenario& scenario, int steps);

template <class Widget>
Widget& part_of(const QWidget& window, const QString& name) {
    // Our widgets have no Q_OBJECT, by which findChild() could tell their class.
    for (QWidget* child : window.findChildren<QWidget*>(name)) {
        if (auto* found = dynamic_cast<Widget*>(child)) return *found;
    }
    throw std::logic_error("The window has no " + name.toStdString());
}

/// Shows the window, and waits until it has the keyboard.
void bring_up(QWidget& window, QSize size = {1366, 768});

// Events go in where the window system's do, so that focus and shortcuts work as they would for a person.
void type_into(QWidget& window, std::string_view keys);
void click_at(QWidget& widget, QPoint at, Qt::KeyboardModifiers held = {});
void drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers held = {});
void click_spot(DrawingView& view, const QString& spot);
/// Clicks the button in sight that has this name.
void click_button(QWidget& window, const QString& name);

/// Whether the desk would get the next key.
bool desk_has_keyboard(const QWidget& window);

/// All the text that a widget and its children show.
std::string words_in(const QWidget& panel);

/// Presses this button of the next message box that waits for an answer.
void answer_next_box(QMessageBox::StandardButton button);
/// Gives this name to the next file dialog that waits for one.
void answer_next_save(const std::filesystem::path& file);

/// A battle in memory, in the real window.
class Evening {
public:
    explicit Evening(const Scenario& scenario, std::unique_ptr<Journal> journal = nullptr);
    explicit Evening(Session begun);

    const Battle& battle() const { return session.battle(); }
    const Unit& unit(int number) const { return battle()[*find_unit(battle(), UnitNumber(number))]; }
    const Prompt& prompt() { return screen.desk().prompt(); }
    std::string phase() const;

    /// Presses each key, and returns how many there were.
    int type(std::string_view keys);
    void press(Qt::Key key, Qt::KeyboardModifiers held = {});
    /// Says which card came from the real deck.
    void name_card(std::string_view title);
    /// The one key that moves things on with least said: the app's throw, the likely answer, or the next phase.
    void nod();
    /// Nods until `arrived`, and fails the test if that never comes.
    void nod_until(const std::function<bool()>& arrived);
    void nod_to_phase(std::string_view key);
    /// Carries out each line, typed into the line field.
    void enter(std::initializer_list<std::string_view> lines);
    /// Nods through the step in hand.
    void finish_step();
    /// Gives the first order that the desk lists units for. Returns false if it lists none.
    bool give_an_order();

    /// All the text that a panel shows.
    std::string words(const QString& panel) const;

    Session session;
    db::SqliteBattleFiles files;
    BattleScreen screen{session, files};
};

}  // namespace adjutant::ui
