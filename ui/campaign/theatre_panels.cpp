// How the campaign editor is laid out, and which control calls what.
#include <QBoxLayout>
#include <QButtonGroup>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QShortcut>
#include <QSpinBox>

#include "core/rules/catalogue.h"
#include "core/scenario/scenario_file.h"
#include "core/text/wording.h"
#include "ui/campaign/situation.h"
#include "ui/campaign/theatre_window.h"
#include "ui/editor/controls.h"
#include "ui/editor/editor_window.h"
#include "ui/editor/house_rules_dialog.h"
#include "ui/look/dialogs.h"
#include "ui/look/drawing_view.h"
#include "ui/look/manual.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

using campaign::Theatre;

constexpr std::array<std::pair<const char*, const char*>, 8> pen_words{{
    {"Select", "Click a force, and then where it starts. Click a town, a depot or a river to name it."},
    {"Woods", "Click a square to plant it, and again to clear it."},
    {"Hills", "Click a square to raise it, and again to level it."},
    {"Road", "Click where it starts, and then each bend. Escape ends it. It bridges any river that it crosses."},
    {"River", "Click where it starts, and then each bend. Escape ends it."},
    {"Town", "Click a square, and type its name. The defender starts with every town."},
    {"Depot", "Click a square, and type its name. The invader scores by burning it."},
    {"Erase", "Each click takes the uppermost thing off a square."},
}};

campaign::RuleNumbers numbers_in(const std::vector<RuleSetting>& settings) {
    campaign::RuleNumbers numbers;
    for (const RuleSetting& setting : settings) numbers[setting.key] = std::get<int>(setting.value);
    return numbers;
}

void add_captioned(QLayout* column, const QString& caption, QWidget* control) {
    column->addWidget(editor::heading_label(caption));
    column->addWidget(control);
}

}  // namespace

QLayout* TheatreWindow::tool_row() {
    using editor::with_keys;
    auto* row = new QHBoxLayout;
    QMenu* fresh = editor::add_menu_button(row, "New");
    fresh->addAction("Copy of our campaign", this, [this] { begin({}); });
    fresh->addAction("Empty map, with these armies", this, [this] {
        file_.reset();
        edit([](Theatre& edited) {
            edited.title = "New campaign";
            edited.briefing.clear();
            const campaign::Country before = std::exchange(edited.country, {});
            resize_map(edited, before.width, before.height);
        });
    });
    const auto open = [this] {
        if (const auto file = ask_what_to_open(this, "Open a map and forces", "Campaign maps (*.toml)"))
            attempt(this, "That cannot be opened", [&] { begin(file); });
    };
    with_keys(add_button(row, "Open…", open), QKeySequence::Open);
    with_keys(add_button(row, "Save", [this] { save(false); }), QKeySequence::Save);
    add_button(row, "Save as…", [this] { save(true); });
    row->addSpacing(12);
    undo_ = with_keys(add_button(row, "Undo", [this] { travel(-1); }), QKeySequence::Undo);
    redo_ = with_keys(add_button(row, "Redo", [this] { travel(1); }), QKeySequence(Qt::CTRL | Qt::Key_Y));
    row->addSpacing(12);
    QMenu* armies = editor::add_menu_button(row, "Armies");
    armies->addAction("Edit them, or import a list…", this, [this] { edit_armies(); });
    const auto take_from = [this](const std::filesystem::path& file_or_key) {
        attempt(this, "That cannot be opened", [&] { use_armies(load_scenario(file_or_key).scenario); });
    };
    armies->addSeparator();
    for (const std::string_view key : built_in_scenarios()) {
        const Scenario scenario = load_scenario(key).scenario;
        const std::string rules(declaration_of(*make_rules(scenario.rules)).name);
        armies->addAction(as_caption(qs(rules + ", from " + scenario.title)), this, [=] { take_from(key); });
    }
    armies->addAction("From a scenario of your own…", this, [this, take_from] {
        if (const auto file = ask_what_to_open(this, "Take its rules and armies", "Scenarios (*.toml)"))
            take_from(*file);
    });
    add_button(row, "House rules…", [this] { edit_numbers(); });
    editor::name_widget(status_, "Status");
    status_->setAlignment(Qt::AlignCenter);
    row->addWidget(status_, 1);
    with_keys(add_button(row, "Help", [this] { open_manual(this, "campaign.md"); }), Qt::Key_F1);
    editor::make_primary(add_button(row, "Start the campaign", [this] { start(); }));
    return row;
}

QLayout* TheatreWindow::map_panel() {
    auto* column = new QVBoxLayout;
    auto* row = new QHBoxLayout;
    auto* pens = new QButtonGroup(this);
    QLabel* hint = editor::muted_label(pen_words.front().second);
    for (int place = 0; const auto& [caption, help] : pen_words) {
        QPushButton* button = add_button(row, caption, [this, hint, pen = static_cast<Pen>(place), text = help] {
            pen_ = pen;
            hint->setText(text);
            travel(0);
        });
        button->setCheckable(true);
        button->setChecked(place++ == 0);
        pens->addButton(button);
    }
    connect(new QShortcut(Qt::Key_Escape, this), &QShortcut::activated, this, [this] { travel(0); });
    map_->set_layout([this](QSizeF room) {
        if (versions_.empty()) return Drawing(room.width());
        Pointing pointing{chosen_, square_, {}, [this](campaign::Square square) { click_square(square); }};
        if (pen_ == Pen::select && !chosen_) {
            pointing.on_force = [this](campaign::ForceId force) {
                chosen_ = force;
                square_.reset();
                refresh(true);
            };
        }
        return campaign_map({theatre(), opening_view(theatre())}, room, theme(), pointing);
    });
    column->addLayout(row);
    column->addWidget(hint);
    column->addWidget(map_, 1);
    return column;
}

void TheatreWindow::click_square(campaign::Square square) {
    const campaign::Square last = std::exchange(square_, square).value_or(square);
    edit([&](Theatre& edited) {
        campaign::Country& country = edited.country;
        switch (pen_) {
        case Pen::woods: return toggle_square(country.woods, square);
        case Pen::hills: return toggle_square(country.hills, square);
        case Pen::road: return lay_road(country, last, square);
        case Pen::river: return lay_river(country, last, square);
        case Pen::town: return add_site(country.towns, "Town", square);
        case Pen::depot: return add_site(country.depots, "Depot", square);
        case Pen::erase: return erase_at(country, square);
        case Pen::select: break;
        }
        if (!chosen_) return;
        const campaign::Force force = forces_of(edited)[*std::exchange(chosen_, {})];
        edited.starts[force.side][static_cast<std::size_t>(force.number - 1)] = square;
        square_.reset();
    });
    if (pen_ != Pen::town && pen_ != Pen::depot) return;
    form_->widget()
        ->findChild<QLineEdit*>(pen_ == Pen::town ? "Town's name" : "Depot's name")
        ->setFocus(Qt::TabFocusReason);
}

void TheatreWindow::add_names(QLayout* column, campaign::Square square) {
    const auto add = [&](const QString& kind, auto list, std::optional<std::size_t> place) {
        if (!place) return;
        const QString field = kind + "'s name";
        add_captioned(
            column, kind + " at " + qs(name_of(square)),
            editor::name_box(field, qs((theatre().country.*list)[*place].name), [=, this](const std::string& name) {
                edit([&](Theatre& edited) { (edited.country.*list)[*place].name = name; }, field);
            }));
    };
    const campaign::Country& country = theatre().country;
    add("Town", &campaign::Country::towns, site_at(country.towns, square));
    add("Depot", &campaign::Country::depots, site_at(country.depots, square));
    if (const campaign::River* river = country.river_at(square))
        add("River", &campaign::Country::rivers, static_cast<std::size_t>(river - country.rivers.data()));
}

QWidget* TheatreWindow::form() {
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    if (square_) add_names(column, *square_);
    add_captioned(column, "Title", editor::name_box("Title", qs(theatre().title), [this](const std::string& title) {
                      edit([&](Theatre& edited) { edited.title = title; }, "Title");
                  }));
    auto* briefing = new QPlainTextEdit(qs(theatre().briefing));
    editor::name_widget(briefing, "Briefing");
    briefing->setTabChangesFocus(true);
    briefing->setFixedHeight(fontMetrics().lineSpacing() * 7);
    connect(briefing, &QPlainTextEdit::textChanged, this, [this, briefing] {
        edit([&](Theatre& edited) { edited.briefing = briefing->toPlainText().toStdString(); }, "Briefing");
    });
    add_captioned(column, "Briefing", briefing);
    column->addWidget(editor::heading_label("Squares across and down"));
    auto* size = new QHBoxLayout;
    column->addLayout(size);
    for (const auto& [name, edge] :
         {std::pair("Width", &campaign::Country::width), {"Height", &campaign::Country::height}}) {
        QSpinBox* box = editor::number_box(name, theatre().country.*edge, 2, campaign::longest_edge,
                                           [this, edge = edge](int squares) {
                                               square_.reset();
                                               edit([&](Theatre& edited) {
                                                   edited.country.*edge = squares;
                                                   resize_map(edited, edited.country.width, edited.country.height);
                                               });
                                           });
        // On the way to typing 14, a map of one square would lose everything on it.
        box->setKeyboardTracking(false);
        size->addWidget(box);
    }
    const campaign::View view = opening_view(theatre());
    for (const Side side : both_sides) {
        column->addWidget(
            editor::heading_label(qs(theatre().name(side)) +
                                  (side == campaign::invader ? ": the invader, from the north" : ": the defender")));
        QStringList lines;
        for (const campaign::ForceView& force : view.sides[side].forces)
            lines << qs(std::to_string(force.number) + "  " + force.name + ", " + counted(force.stands, "stand"));
        column->addWidget(editor::muted_label(lines.join('\n')));
    }
    column->addWidget(
        editor::muted_label("Rules for battles: " + qs(declaration_of(*make_rules(theatre().armies.rules)).name)));
    column->addStretch();
    return page;
}

void TheatreWindow::use_armies(const Scenario& armies) {
    chosen_.reset();
    edit([&](Theatre& edited) {
        take_armies(edited, armies);
        forces_of(edited);
    });
}

void TheatreWindow::edit_armies() {
    auto* window = new editor::EditorWindow(host_, {theatre().armies, {}});
    window->setParent(this, Qt::Window);
    window->setWindowModality(Qt::WindowModal);
    window->hand_back("Use these armies", {}, [this](const Scenario& armies) { use_armies(armies); });
    window->show();
}

void TheatreWindow::edit_numbers() {
    std::vector<RuleSetting> settings;
    for (const auto& [key, value] : theatre().house) settings.push_back({key, value});
    const auto rules_of = [](const std::vector<RuleSetting>& house) {
        return campaign::rules_from(campaign::numbers_for_new(numbers_in(house)));
    };
    const auto apply = [this, rules_of](const std::vector<RuleSetting>& house) {
        edit([&](Theatre& edited) {
            edited.house = numbers_in(house);
            edited.rules = rules_of(house);
        });
    };
    open_rule_form(this, {"the campaign", campaign::rule_values(), rules_of, apply}, settings);
}

}  // namespace adjutant::ui
