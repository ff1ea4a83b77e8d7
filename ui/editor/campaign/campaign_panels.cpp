// The campaign editor's own buttons, its map and its form, and which control calls what.

#include <QButtonGroup>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QShortcut>
#include <QSpinBox>

#include "core/rules/catalogue.h"
#include "core/scenario/scenario_file.h"
#include "core/text/wording.h"
#include "ui/editor/campaign/campaign_window.h"
#include "ui/editor/house_rules_dialog.h"
#include "ui/editor/scenario/scenario_window.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/dialogs.h"
#include "ui/look/drawing_view.h"
#include "ui/look/text.h"
#include "ui/map/campaign/campaign_map.h"

namespace adjutant::ui::editor {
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
    column->addWidget(heading_label(caption));
    column->addWidget(control);
}

}  // namespace

void CampaignWindow::add_tools() {
    new_menu().addAction("Copy of our campaign", this, [this] {
        begin([this] { load(std::string(campaign::shipped_campaign()), "Our campaign"); });
    });
    new_menu().addAction("Empty map, with these armies", this, [this] {
        forget_file();
        draft_.edit([](Theatre& edited) {
            edited.title = "New campaign";
            edited.briefing.clear();
            const campaign::Country before = std::exchange(edited.country, {});
            resize_map(edited, before.width, before.height);
            return CampaignSelection{};
        });
    });
    QMenu* armies = add_menu_button(tools(), "Armies");
    armies->addAction("Edit them, or import a list…", this, [this] {
        (new ScenarioWindow(host_, theatre().armies))
            ->hand_back(this, "Use these armies", {}, [this](const Scenario& edited) { use_armies(edited); });
    });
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
    add_button(tools(), "House rules…", [this] { edit_numbers(); });
}

QLayout* CampaignWindow::map_panel() {
    auto* column = new QVBoxLayout;
    auto* row = new QHBoxLayout;
    auto* pens = new QButtonGroup(this);
    QLabel* hint = muted_label(pen_words.front().second);
    for (int place = 0; const auto& [caption, help] : pen_words) {
        QPushButton* button = add_button(row, caption, [this, hint, pen = static_cast<Pen>(place), text = help] {
            pen_ = pen;
            hint->setText(text);
            draft_.select({});
            map_->refresh();
        });
        button->setCheckable(true);
        button->setChecked(place++ == 0);
        pens->addButton(button);
    }
    connect(new QShortcut(Qt::Key_Escape, this), &QShortcut::activated, this, [this] { draft_.select({}); });
    add_map_keys();
    map_->set_layout([this](QSizeF room) {
        const CampaignSelection& selected = draft_.selected();
        Pointing pointing{selected.force, cursor_ ? cursor_ : selected.square, {}, [this](campaign::Square square) {
                              cursor_.reset();
                              click_square(square);
                          }};
        if (pen_ == Pen::select && !selected.force)
            pointing.on_force = [this](campaign::ForceId force) { draft_.select({force, {}}); };
        return campaign_map({theatre(), opening_view(theatre())}, room, theme(), pointing);
    });
    column->addLayout(row);
    column->addWidget(hint);
    column->addWidget(map_, 1);
    return column;
}

void CampaignWindow::add_map_keys() {
    map_->setFocusPolicy(Qt::StrongFocus);
    map_->setToolTip("The arrow keys move about the map, and Enter or Space is a click.");
    const auto on_key = [this](Qt::Key key, std::function<void()> run) {
        connect(new QShortcut(key, map_, nullptr, nullptr, Qt::WidgetWithChildrenShortcut), &QShortcut::activated, this,
                std::move(run));
    };
    for (const auto& [key, east, south] :
         {std::tuple{Qt::Key_Left, -1, 0}, {Qt::Key_Right, 1, 0}, {Qt::Key_Up, 0, -1}, {Qt::Key_Down, 0, 1}}) {
        on_key(key, [this, east = east, south = south] {
            const campaign::Square from = cursor_.value_or(draft_.selected().square.value_or(campaign::Square()));
            cursor_ = {std::clamp(from.x + east, 0, theatre().country.width - 1),
                       std::clamp(from.y + south, 0, theatre().country.height - 1)};
            map_->refresh();
        });
    }
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter, Qt::Key_Space}) {
        on_key(key, [this] {
            if (!cursor_) return;
            const campaign::View view = opening_view(theatre());
            for (const Side each : both_sides) {
                const campaign::SideView& side = view.sides[each];
                const auto force = std::ranges::find(side.forces, cursor_, &campaign::ForceView::at);
                if (pen_ == Pen::select && !draft_.selected().force && force != side.forces.end())
                    return draft_.select({force->id, {}});
            }
            click_square(*cursor_);
        });
    }
}

void CampaignWindow::click_square(campaign::Square square) {
    const CampaignSelection before = draft_.selected();
    const campaign::Square last = before.square.value_or(square);
    const auto draw = [&](Theatre& edited) {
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
        if (!before.force) return;
        const campaign::Force force = forces_of(edited)[*before.force];
        edited.starts[force.side][static_cast<std::size_t>(force.number - 1)] = square;
    };
    draft_.edit([&](Theatre& edited) {
        draw(edited);
        return pen_ == Pen::select && before.force ? CampaignSelection{} : CampaignSelection{{}, square};
    });
    if (pen_ != Pen::town && pen_ != Pen::depot) return;
    auto* name = form()->widget()->findChild<QLineEdit*>(pen_ == Pen::town ? "Town's name" : "Depot's name");
    name->setFocus();
    name->selectAll();
}

void CampaignWindow::add_names(QLayout* column, campaign::Square square) {
    const auto add = [&](const QString& kind, auto list, std::optional<std::size_t> place) {
        if (!place) return;
        const auto rename = [=](Theatre& edited, std::string name) {
            (edited.country.*list)[*place].name = std::move(name);
        };
        add_captioned(
            column, kind + " at " + qs(name_of(square)),
            name_box(kind + "'s name", qs((theatre().country.*list)[*place].name), draft_.typing<std::string>(rename)));
    };
    const campaign::Country& country = theatre().country;
    add("Town", &campaign::Country::towns, site_at(country.towns, square));
    add("Depot", &campaign::Country::depots, site_at(country.depots, square));
    if (const campaign::River* river = country.river_at(square))
        add("River", &campaign::Country::rivers, static_cast<std::size_t>(river - country.rivers.data()));
}

QWidget* CampaignWindow::make_form() {
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    if (const auto square = draft_.selected().square) add_names(column, *square);
    const auto typing = [this](std::string Theatre::* member) {
        return draft_.typing<std::string>(
            [member](Theatre& edited, std::string text) { edited.*member = std::move(text); });
    };
    add_captioned(column, "Title", name_box("Title", qs(theatre().title), typing(&Theatre::title)));
    add_captioned(column, "Briefing", prose_box("Briefing", qs(theatre().briefing), 7, typing(&Theatre::briefing)));
    column->addWidget(heading_label("Squares across and down"));
    auto* size = new QHBoxLayout;
    column->addLayout(size);
    for (const auto& [name, edge] :
         {std::pair("Width", &campaign::Country::width), {"Height", &campaign::Country::height}}) {
        QSpinBox* box =
            number_box(name, theatre().country.*edge, 2, campaign::longest_edge, [this, edge = edge](int squares) {
                draft_.edit([&](Theatre& edited) {
                    edited.country.*edge = squares;
                    resize_map(edited, edited.country.width, edited.country.height);
                    return CampaignSelection{};
                });
            });
        // On the way to typing 14, a map of one square would lose everything on it.
        box->setKeyboardTracking(false);
        size->addWidget(box);
    }
    const campaign::View view = opening_view(theatre());
    for (const Side side : both_sides) {
        column->addWidget(
            heading_label(qs(theatre().name(side)) +
                          (side == campaign::invader ? ": the invader, from the north" : ": the defender")));
        QStringList lines;
        for (const campaign::ForceView& force : view.sides[side].forces)
            lines << qs(std::to_string(force.number) + "  " + force.name + ", " + counted(force.stands, "stand"));
        column->addWidget(muted_label(lines.join('\n')));
    }
    column->addWidget(
        muted_label("Rules for battles: " + qs(declaration_of(*make_rules(theatre().armies.rules)).name)));
    column->addStretch();
    return page;
}

void CampaignWindow::use_armies(const Scenario& armies) {
    draft_.edit([&](Theatre& edited) {
        take_armies(edited, armies);
        forces_of(edited);
        return CampaignSelection{};
    });
}

void CampaignWindow::edit_numbers() {
    std::vector<RuleSetting> settings;
    for (const auto& [key, value] : theatre().house) settings.push_back({key, value});
    const auto rules_of = [](const std::vector<RuleSetting>& house) {
        return campaign::rules_from(campaign::numbers_for_new(numbers_in(house)));
    };
    const auto apply = [this](const std::vector<RuleSetting>& house) {
        draft_.adjust([&](Theatre& edited) { set_house_rules(edited, numbers_in(house)); });
    };
    open_rule_form(this, {"the campaign", campaign::rule_values(), rules_of, apply}, settings);
}

}  // namespace adjutant::ui::editor
