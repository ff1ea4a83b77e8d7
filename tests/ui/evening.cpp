#include "tests/ui/evening.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTimer>
#include <QWindow>
#include <algorithm>

#include "core/play/game/automatic_steps.h"
#include "core/rules/catalogue.h"
#include "core/scenario/scenario_file.h"

namespace adjutant::ui {
namespace {

bool offers(const Prompt& prompt, char key) {
    const auto is_it = [key](const KeyHint& hint) { return hint.presses == std::string(1, key); };
    return std::ranges::any_of(prompt.choices, is_it) || std::ranges::any_of(prompt.keys, is_it);
}

std::string keys_for(UnitNumber unit, const Battle& battle) {
    const std::string digits = std::to_string(unit.value);
    const bool could_go_on = std::ranges::any_of(battle.units, [&](const Unit& other) {
        return other.number != unit && std::to_string(other.number.value).starts_with(digits);
    });
    return could_go_on ? digits + '\n' : digits;
}

}  // namespace

std::string scenario_test_name(const testing::TestParamInfo<const char*>& info) {
    std::string name = info.param;
    std::ranges::replace(name, '-', '_');
    return name;
}

Scenario scenario_of(const std::string& key) {
    return load_scenario(key).scenario;
}

Scenario cavalry_charge() {
    return scenario_of(ADJUTANT_SOURCE_DIR "/tests/data/cavalry-charge.toml");
}

Scenario ambush() {
    Scenario scenario = scenario_of("easton");
    for (BrigadePlan& brigade : scenario.sides.second.brigades) {
        for (UnitPlan& unit : brigade.units) {
            unit.hidden = unit.name == "5th Regiment";
            if (unit.hidden) unit.name = "Lurking Rifles";
        }
    }
    return scenario;
}

Session played(const Scenario& scenario, int steps) {
    Session session(begin_battle(scenario, {}, 7));
    while (session.head() < steps && play_step(session)) {
    }
    return session;
}

void bring_up(QWidget& window, QSize size) {
    window.resize(size);
    window.show();
    window.activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&window));
}

void type_into(QWidget& window, std::string_view keys) {
    for (const char key : keys) {
        if (key == keys::enter) {
            QTest::keyClick(window.windowHandle(), Qt::Key_Return);
        } else {
            QTest::keyClick(window.windowHandle(), key);
        }
    }
}

void click_at(QWidget& widget, QPoint at, Qt::KeyboardModifiers held) {
    QTest::mouseClick(widget.window()->windowHandle(), Qt::LeftButton, held, widget.mapTo(widget.window(), at));
}

void drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers held) {
    QWindow* window = widget.window()->windowHandle();
    const QPoint corner = widget.mapTo(widget.window(), QPoint());
    QTest::mousePress(window, Qt::LeftButton, held, corner + from);
    QTest::mouseMove(window, corner + (from + to) / 2);
    QTest::mouseMove(window, corner + to);
    QTest::mouseRelease(window, Qt::LeftButton, held, corner + to);
}

void click_spot(DrawingView& view, const QString& spot) {
    QApplication::processEvents();
    view.scroll_to(spot);
    ASSERT_FALSE(view.spot_area(spot).isEmpty()) << spot.toStdString();
    click_at(*view.viewport(), view.spot_area(spot).center());
}

void click_button(QWidget& window, const QString& name) {
    QApplication::processEvents();
    for (QAbstractButton* button : window.findChildren<QAbstractButton*>(name)) {
        if (button->isVisible()) return click_at(*button, {8, button->height() / 2});
    }
    ADD_FAILURE() << "No button is called " << name.toStdString();
}

bool desk_has_keyboard(const QWidget& window) {
    return part_of<QWidget>(window, "Desk").hasFocus() || part_of<QWidget>(window, "Entry").hasFocus();
}

std::string words_in(const QWidget& panel) {
    QStringList words{panel.accessibleDescription()};
    for (const QWidget* widget : panel.findChildren<QWidget*>()) {
        const auto* label = dynamic_cast<const QLabel*>(widget);
        if (!widget->isVisibleTo(&panel)) continue;
        if (label != nullptr) words << label->text();
        if (label != nullptr || dynamic_cast<const QAbstractButton*>(widget)) words << widget->accessibleName();
    }
    words.removeAll({});
    return words.join('\n').toStdString();
}

void answer_next_box(QMessageBox::StandardButton button) {
    QTimer::singleShot(0, [button] {
        auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        ASSERT_NE(box, nullptr);
        box->button(button)->click();
    });
}

void answer_next_save(const std::filesystem::path& file) {
    QTimer::singleShot(0, [file] {
        auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
        ASSERT_NE(dialog, nullptr);
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(QString::fromStdString(file.string()));
        static_cast<QDialog*>(dialog)->accept();
    });
}

Evening::Evening(const Scenario& scenario, std::unique_ptr<Journal> journal)
    : Evening(Session(begin_battle(scenario, {}, 7), std::move(journal))) {}

Evening::Evening(Session begun) : session(std::move(begun)) {
    bring_up(screen);
}

std::string Evening::phase() const {
    return std::string(declaration_of(session.rules()).phases[battle().phase].key);
}

int Evening::type(std::string_view keys) {
    type_into(screen, keys);
    return count_of(keys);
}

void Evening::press(Qt::Key key, Qt::KeyboardModifiers held) {
    QTest::keyClick(screen.windowHandle(), key, held);
}

void Evening::name_card(std::string_view title) {
    const std::vector<KeyHint> cards = prompt().choices;
    const auto card =
        std::ranges::find_if(cards, [title](const KeyHint& hint) { return hint.label.starts_with(title); });
    if (card == cards.end()) throw std::logic_error("That card is not offered at: " + prompt().title);
    type(card->presses);
}

void Evening::nod() {
    for (const char key : {'/', keys::space, keys::enter, 'N'}) {
        if (offers(prompt(), key)) return void(type({&key, 1}));
    }
    if (!prompt().candidates.empty()) return void(type(keys_for(prompt().candidates.front(), battle())));
    if (prompt().choices.empty()) throw std::logic_error("The desk offers no way on from: " + prompt().title);
    type(std::string(prompt().choices.front().presses));
}

void Evening::nod_until(const std::function<bool()>& arrived) {
    for (int count = 0; !arrived(); ++count) {
        if (count == 3000 || battle().verdict) throw std::logic_error("The desk stopped at: " + prompt().title);
        nod();
    }
}

void Evening::nod_to_phase(std::string_view key) {
    nod_until([&] { return phase() == key; });
}

void Evening::finish_step() {
    nod_until([this] { return session.open().empty(); });
}

bool Evening::give_an_order() {
    if (!session.open().empty() || !prompt().list.empty()) return false;
    const int head = session.head();
    // The phase's usual order needs no letter. Failing that, any unit can be moved.
    // Where units take turns, that order is to move, and nobody would ever shoot.
    const bool takes_turns = prompt().title.find("activate") != std::string::npos;
    for (const std::string_view letter : {takes_turns ? "F" : "", "M"}) {
        if (session.head() > head || (letter.empty() ? prompt().candidates.empty() : !offers(prompt(), letter[0])))
            continue;
        type(letter);
        while (session.head() == head && session.open().empty() && (prompt().moving || !prompt().candidates.empty())) {
            const Prompt asked = prompt();
            type(asked.moving ? "3\n" : keys_for(asked.candidates.front(), battle()));
            if (prompt().title == asked.title) break;
        }
        if (session.open().empty() && offers(prompt(), keys::escape)) type({&keys::escape, 1});
        finish_step();
    }
    return session.head() > head;
}

void Evening::enter(std::initializer_list<std::string_view> lines) {
    for (const std::string_view line : lines) {
        type(":");
        part_of<QLineEdit>(screen, "Line").setText(QString::fromUtf8(line));
        type("\n");
        ASSERT_TRUE(prompt().warning.empty() && prompt().title != "The rules say no") << line;
    }
}

std::string Evening::words(const QString& panel) const {
    return words_in(part_of<QWidget>(screen, panel));
}

}  // namespace adjutant::ui
