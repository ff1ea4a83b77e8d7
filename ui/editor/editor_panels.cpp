#include <QApplication>
#include <QButtonGroup>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>

#include "core/rules/catalogue.h"
#include "core/scenario/scenario_file.h"
#include "core/text/wording.h"
#include "ui/editor/controls.h"
#include "ui/editor/drawing_board.h"
#include "ui/editor/editor_window.h"
#include "ui/editor/outline_tree.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"
#include "ui/review/balance_window.h"

// How the editor's window is laid out, and which control calls what.
namespace adjutant::ui::editor {
namespace {

QString hint_for(std::optional<TerrainKind> pen) {
    if (!pen) return "Drag a unit, or with Shift its brigade. Its knob turns it. The wheel zooms.";
    if (is_crossing(*pen)) return "Click on each bank of the river. Escape stops.";
    return QString("Click each ") + (may_be_path(*pen) ? "bend" : "corner") + " and press Enter, " +
           (may_be_path(*pen) ? "or trace it" : "trace it, or drag corner to corner") + ". Escape stops.";
}

}  // namespace

QLayout* EditorWindow::tool_row() {
    auto* row = new QHBoxLayout;
    QMenu* fresh = add_menu_button(row, "New");
    for (const std::string_view key : rule_set_keys()) {
        fresh->addAction("Blank: " + as_caption(qs(declaration_of(*make_rules(key)).name)), this,
                         [this, key] { begin([key] { return SafeCopy::Work{blank_scenario(key), {}}; }); });
    }
    fresh->addSeparator();
    for (const std::string_view key : built_in_scenarios()) {
        const Scenario scenario = load_scenario(key).scenario;
        fresh->addAction("Copy of " + as_caption(qs(scenario.title)), this,
                         [this, scenario] { begin([&] { return SafeCopy::Work{scenario, {}}; }); });
    }
    with_keys(add_button(row, "Open…",
                         [this] {
                             const auto file = ask_what_to_open(this, "Open a scenario", "Scenarios (*.toml)");
                             if (file)
                                 begin([&] {
                                     const LoadedScenario loaded = load_scenario(*file);
                                     tell_encoding(QApplication::activeWindow(), loaded.note);
                                     return SafeCopy::Work{loaded.scenario, file};
                                 });
                         }),
              QKeySequence::Open);
    with_keys(add_button(row, "Save", [this] { save(false); }), QKeySequence::Save);
    add_button(row, "Save as…", [this] { save(true); });
    row->addSpacing(12);
    undo_ = with_keys(add_button(row, "Undo", [this] { draft_.undo(); }), QKeySequence::Undo);
    redo_ = with_keys(add_button(row, "Redo", [this] { draft_.redo(); }), QKeySequence(Qt::CTRL | Qt::Key_Y));
    row->addSpacing(12);
    QMenu* lists = add_menu_button(row, "Army list");
    lists->addAction("Import…", this, [this] { import_list(); });
    lists->addAction("Export…", this, [this] { export_list(); });
    add_button(row, "House rules…", [this] { edit_house_rules(); });
    status_ = muted_label();
    name_widget(status_, "Status");
    status_->setAlignment(Qt::AlignCenter);
    row->addWidget(status_, 1);
    add_button(row, "Check the balance", [this] {
        attempt(this, "Balance", [this] {
            require_playable();
            open_balance_window(muster(scenario()), this);
        });
    });
    make_primary(add_button(row, "Start the battle", [this] { start_battle(); }));
    return row;
}

QWidget* EditorWindow::outline_panel() {
    auto* panel = new QWidget;
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins({});
    column->addWidget(new OutlineTree(draft_));
    auto* adding = new QHBoxLayout;
    auto* changing = new QHBoxLayout;
    column->addLayout(adding);
    column->addLayout(changing);
    auto* scripting = new QHBoxLayout;
    column->addLayout(scripting);
    QMenu* script = add_menu_button(scripting, "Add a goal, event, reminder or card");
    for (int kind = 0; const std::string_view key : script_keys) {
        script->addAction(key_as_words(key), this, [this, kind] {
            attempt(this, "Not added", [&] {
                draft_.edit([&](Scenario& scenario) {
                    return add_script_part(scenario, static_cast<ScriptKind>(kind), draft_.rules());
                });
            });
        });
        ++kind;
    }
    const auto add_edit = [this](QLayout* row, const QString& caption, bool (*applies)(const Place&),
                                 const std::function<Place(Scenario&, const Place&)>& change) {
        QPushButton* button = add_button(row, caption, [=, this] {
            draft_.edit([&](Scenario& scenario) { return change(scenario, draft_.selected()); });
        });
        const auto enable = [=, this](Draft::News /*news*/) { button->setEnabled(applies(draft_.selected())); };
        draft_.listen(enable);
        enable({});
        return button;
    };
    const auto always = [](const Place& /*place*/) { return true; };
    add_edit(adding, "Add a standard brigade", always, [this](Scenario& scenario, const Place& place) {
        return add_standard_brigade(scenario, place, draft_.rules());
    });
    add_edit(
        adding, "Add a unit", [](const Place& place) { return place.side.has_value(); },
        [this](Scenario& scenario, const Place& place) { return add_unit(scenario, place, draft_.rules()); });
    add_edit(changing, "Add a division", always, [](Scenario& scenario, const Place& place) {
        return add_division(scenario, place.side.value_or(Side::first));
    });
    with_keys(add_edit(
                  changing, "Duplicate",
                  [](const Place& place) { return place.terrain || place.brigade || place.unit; }, duplicate_part),
              QKeySequence(Qt::CTRL | Qt::Key_D));
    with_keys(
        add_edit(
            changing, "Delete", [](const Place& place) { return place != Place{.side = place.side}; }, remove_part),
        QKeySequence::Delete);
    return panel;
}

QWidget* EditorWindow::map_panel() {
    auto* panel = new QWidget;
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins({});
    board_ = new DrawingBoard(draft_);
    auto* row = new QGridLayout;
    row->setSpacing(4);
    auto* pens = new QButtonGroup(panel);
    const int pointer = count_of(terrain_keys);
    // Areas are in the first row, and lines in the second.
    const auto add_pen = [&](const QString& caption, std::optional<TerrainKind> pen) {
        const int id = pen ? static_cast<int>(*pen) : pointer;
        const int place = (id + 1) % (pointer + 1);
        auto* cell = new QHBoxLayout;
        row->addLayout(cell, place / 6, place % 6);
        pens->addButton(add_button(cell, caption, [this, pen] { board_->set_pen(pen); }), id);
    };
    add_pen("Select", {});
    for (int kind = 0; const std::string_view key : terrain_keys)
        add_pen(key_as_words(key), static_cast<TerrainKind>(kind++));
    for (QAbstractButton* button : pens->buttons()) button->setCheckable(true);
    QLabel* hint = muted_label();
    board_->pen_changed = [=](std::optional<TerrainKind> pen) {
        pens->button(pen ? static_cast<int>(*pen) : pointer)->setChecked(true);
        hint->setText(hint_for(pen));
    };
    board_->set_pen({});
    problem_list_ = new QListWidget;
    name_widget(problem_list_, "Problems");
    problem_list_->setWordWrap(true);
    problem_list_->setFixedHeight(fontMetrics().lineSpacing() * 11 / 2);
    connect(problem_list_, &QListWidget::currentRowChanged, this, [this](int line) {
        if (line >= 0 && line < count_of(problems_)) draft_.select(problems_[static_cast<std::size_t>(line)].place);
    });
    column->addLayout(row);
    column->addWidget(hint);
    column->addWidget(board_, 1);
    column->addWidget(problem_list_);
    return panel;
}

}  // namespace adjutant::ui::editor
