// The scenario editor's own buttons, its outline and its map, and which control calls what.

#include <QButtonGroup>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

#include "core/rules/catalogue.h"
#include "core/scenario/scenario_file.h"
#include "core/text/wording.h"
#include "ui/editor/army/import_dialog.h"
#include "ui/editor/house_rules_dialog.h"
#include "ui/editor/scenario/drawing_board.h"
#include "ui/editor/scenario/outline_tree.h"
#include "ui/editor/scenario/scenario_window.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"
#include "ui/review/balance_window.h"

namespace adjutant::ui::editor {
namespace {

QString hint_for(std::optional<TerrainKind> pen) {
    if (!pen) return "Drag a unit, or with Shift its brigade. Its knob turns it. The wheel zooms.";
    if (is_crossing(*pen)) return "Click on each bank of the river. Escape stops.";
    return QString("Click each ") + (may_be_path(*pen) ? "bend" : "corner") + " and press Enter, " +
           (may_be_path(*pen) ? "or trace it" : "trace it, or drag corner to corner") + ". Escape stops.";
}

}  // namespace

void ScenarioWindow::add_tools() {
    for (const std::string_view key : rule_set_keys()) {
        new_menu().addAction("Blank: " + as_caption(qs(declaration_of(*make_rules(key)).name)), this,
                             [this, key] { begin([&] { start_with(blank_scenario(key)); }); });
    }
    new_menu().addSeparator();
    for (const std::string_view key : built_in_scenarios()) {
        const Scenario scenario = load_scenario(key).scenario;
        new_menu().addAction("Copy of " + as_caption(qs(scenario.title)), this,
                             [this, scenario] { begin([&] { start_with(scenario); }); });
    }
    QMenu* lists = add_menu_button(tools(), "Army list");
    lists->addAction("Import…", this, [this] { (new ImportDialog(this, draft_))->open(); });
    lists->addAction("Export…", this, [this] { export_list(); });
    add_button(tools(), "House rules…", [this] {
        open_house_rules(this, scenario().rules, scenario().house_rules, [this](const std::vector<RuleSetting>& house) {
            draft_.adjust([&](Scenario& edited) { edited.house_rules = house; });
        });
    });
    add_button(last_tools(), "Check the balance", [this] {
        attempt(this, "Balance", [this] {
            require_playable();
            open_balance_window(muster(scenario()), this);
        });
    });
}

QWidget* ScenarioWindow::outline_panel() {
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
        const auto enable = [=, this](News /*news*/) { button->setEnabled(applies(draft_.selected())); };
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

QWidget* ScenarioWindow::map_panel() {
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
    column->addLayout(row);
    column->addWidget(hint);
    column->addWidget(board_, 1);
    column->addWidget(problems());
    return panel;
}

}  // namespace adjutant::ui::editor
