#include "ui/window/player_setup_dialog.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QScrollArea>
#include <QSettings>
#include <algorithm>
#include <array>

#include "core/text/wording.h"
#include "ui/editor/shell/controls.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

enum Who : std::uint8_t { umpired, two_players, solo_as_first, solo_as_second };

QCheckBox* add_tick(QLayout& layout, const QString& caption, bool on) {
    auto* box = new QCheckBox(as_caption(caption));
    box->setObjectName(caption);
    box->setChecked(on);
    layout.addWidget(box);
    return box;
}

QComboBox* add_list(QLayout& layout, const QString& name, const QStringList& choices, std::ptrdiff_t chosen) {
    auto* list = new QComboBox;
    list->setObjectName(name);
    list->setAccessibleName(name);
    list->addItems(choices);
    list->setCurrentIndex(static_cast<int>(chosen));
    layout.addWidget(list);
    return list;
}

constexpr const char* known_players = "players";

}  // namespace

PlayerSetupDialog::PlayerSetupDialog(const BattleView& view, PlayerSetup setup, QWidget* parent)
    : QDialog(parent), setup_(std::move(setup)), who_(new QButtonGroup(this)) {
    setWindowTitle("Who is playing?");
    setObjectName(windowTitle());
    setAttribute(Qt::WA_DeleteOnClose);
    const auto side_name = [&](Side side) { return qs(side_subject(view.sides[side].name)); };

    auto* left = new QVBoxLayout;
    left->addWidget(heading_label(windowTitle()));
    const std::array<QString, 4> choices{"An umpire, with players: this laptop shows every secret",
                                         "Two players: secrets stay hidden until it is handed over",
                                         "Solo, as " + side_name(Side::first) + ", against the computer",
                                         "Solo, as " + side_name(Side::second) + ", against the computer"};
    for (int id = 0; const QString& choice : choices) {
        auto* button = new QRadioButton(as_caption(choice));
        button->setObjectName(choice);
        who_->addButton(button, id++);
        left->addWidget(button);
    }
    const Who now = setup_.computer.second  ? solo_as_first
                    : setup_.computer.first ? solo_as_second
                    : setup_.umpired        ? umpired
                                            : two_players;
    who_->button(now)->setChecked(true);
    const std::optional<Level> level = setup_.level[now == solo_as_second ? Side::first : Side::second];
    level_ = add_list(*left, "The computer's level", {"The computer is a recruit", "The computer is a veteran"},
                      level == Level::recruit ? 0 : 1);
    QStringList tempers{"Its temper stays as it is"};
    for (const std::string_view temper : temper_keys) tempers << "Its temper is " + qs(temper);
    temper_ = add_list(*left, "The computer's temper", tempers << "Its temper is diced in secret", 0);
    for (QComboBox* list : {level_, temper_}) list->setEnabled(now >= solo_as_first);
    auto* right = new QVBoxLayout;
    right->addWidget(heading_label("With what?"));
    map_ = add_tick(*right, "Keep the map up to date", setup_.uses_map);
    map_->setToolTip("Without it no move need be entered, and the desk takes your word for range and cover.");
    for (const Side side : both_sides)
        app_dice_[side] = add_tick(*right, "The app throws the dice for " + side_name(side), setup_.app_dice[side]);
    app_cards_ = add_tick(*right, "The app turns the cards", setup_.app_cards);
    app_cards_->setVisible(!view.decks.empty());
    const std::vector<Measure> measures = editor::measures_with(setup_.measure);
    measure_ = add_list(*right, "Measured in", editor::measure_names(measures),
                        std::ranges::find(measures, setup_.measure) - measures.begin());
    right->addStretch();
    connect(who_, &QButtonGroup::idToggled, this, [this] { follow_choice(); });

    auto* across = new QHBoxLayout;
    across->addLayout(left);
    across->addSpacing(24);
    across->addLayout(right);
    auto* whole = new QVBoxLayout(this);
    whole->addLayout(across);
    whole->addSpacing(10);
    whole->addWidget(heading_label("The players' names, if you like"));
    whole->addWidget(make_names(view), 1);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(plain_label("The menu changes any of this later."), 1);
    add_button(buttons, "Play", [this] { accept(); })->setDefault(true);
    whole->addLayout(buttons);
    who_->checkedButton()->setFocus();
}

QWidget* PlayerSetupDialog::make_names(const BattleView& view) {
    auto* page = new QWidget;
    auto* across = new QHBoxLayout(page);
    across->setContentsMargins({});
    for (const Side side : both_sides) {
        auto* rows = new QFormLayout;
        for (const BrigadeView& brigade : view.sides[side].brigades) {
            QLineEdit* name =
                editor::name_box("Player of " + qs(brigade.name), qs(brigade.player), [](const std::string&) {});
            auto* earlier = new QCompleter(QSettings().value(known_players).toStringList(), name);
            earlier->setCaseSensitivity(Qt::CaseInsensitive);
            name->setCompleter(earlier);
            // An open list would swallow the click on the next box, and the next name would run on.
            QObject::connect(
                name, &QLineEdit::textEdited, earlier,
                [earlier](const QString& typed) {
                    if (earlier->currentCompletion().compare(typed, Qt::CaseInsensitive) == 0) earlier->popup()->hide();
                },
                Qt::QueuedConnection);
            name->setPlaceholderText(qs(view.sides[side].name));
            rows->addRow(plain_label(qs(brigade.name)), name);
            names_.emplace_back(brigade.id, name);
        }
        across->addLayout(rows, 1);
        if (side == Side::first) across->addSpacing(24);
    }
    auto* area = new QScrollArea;
    area->setWidget(page);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setMinimumHeight(std::min(260, page->sizeHint().height() + 4));
    return area;
}

/// The computer usually throws its own dice, and plays on the map.
void PlayerSetupDialog::follow_choice() {
    const int who = who_->checkedId();
    app_dice_.first->setChecked(who == solo_as_second);
    app_dice_.second->setChecked(who == solo_as_first);
    if (who >= solo_as_first) map_->setChecked(true);
    for (QComboBox* list : {level_, temper_}) list->setEnabled(who >= solo_as_first);
}

void PlayerSetupDialog::accept() {
    constexpr int most_remembered = 40;
    QStringList names;
    for (const auto& [brigade, name] : names_) names << name->text().trimmed();
    names << QSettings().value(known_players).toStringList();
    names.removeAll(QString());
    names.removeDuplicates();
    QSettings().setValue(known_players, names.mid(0, most_remembered));
    QDialog::accept();
}

PlayerSetup PlayerSetupDialog::setup() const {
    const int who = who_->checkedId();
    PlayerSetup setup{who != two_players,
                      {who == solo_as_second, who == solo_as_first},
                      map_->isChecked(),
                      {app_dice_.first->isChecked(), app_dice_.second->isChecked()},
                      app_cards_->isChecked() && !app_cards_->isHidden()};
    for (const auto& [brigade, name] : names_) setup.players[brigade] = name->text().trimmed().toStdString();
    setup.measure = editor::measures_with(setup_.measure)[static_cast<std::size_t>(measure_->currentIndex())];
    const Side computer = who == solo_as_second ? Side::first : Side::second;
    const int temper = temper_->currentIndex() - 1;
    setup.level[computer] = level_->currentIndex() == 0 ? Level::recruit : Level::veteran;
    if (temper >= 0)
        setup.temper[computer] =
            temper < count_of(temper_keys) ? temper_keys[static_cast<std::size_t>(temper)] : "diced";
    return setup;
}

}  // namespace adjutant::ui
