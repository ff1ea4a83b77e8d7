#include "ui/desk/sheets_view.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>
#include <QScrollBar>
#include <algorithm>

#include "ui/look/dialogs.h"
#include "ui/look/sheet_drawing.h"
#include "ui/look/text.h"

namespace adjutant::ui {

SheetsView::SheetsView(QWidget* parent)
    : QWidget(parent),
      chooser_(new QComboBox),
      tools_(new QHBoxLayout),
      sheet_view_(new DrawingView("Data sheet", &Theme::panel, {12, 8, 14, 12})) {
    chooser_->setAccessibleName("Whose sheet");
    chooser_->setFocusPolicy(Qt::NoFocus);
    chooser_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    chooser_->setMaxVisibleItems(24);
    tools_->addWidget(chooser_, 1);
    const auto turn_to = [this](int index) {
        if (index < 0 || index >= chooser_->count()) return;
        chooser_->setCurrentIndex(index);
        lit_.reset();
        show_sheet();
        sheet_view_->verticalScrollBar()->setValue(0);
    };
    add_button(tools_, "‹", [=, this] { turn_to(chooser_->currentIndex() - 1); })->setAccessibleName("Previous sheet");
    add_button(tools_, "›", [=, this] { turn_to(chooser_->currentIndex() + 1); })->setAccessibleName("Next sheet");
    connect(chooser_, &QComboBox::activated, this, turn_to);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(tools_);
    column->addWidget(sheet_view_, 1);
    sheet_view_->set_layout([this](QSizeF room) {
        if (!sheet_) return Drawing();
        const Dress dress{
            .colors = theme(), .livery = liveries_[sheet_->side], .plain = false, .on_paper = false, .neutral = false};
        return sheet_drawing(*sheet_, room.width(), dress, true, lit_);
    });
}

void SheetsView::show_position(Position position, const BattleView& view, Viewer viewer) {
    position_ = std::move(position);
    viewer_ = viewer;
    liveries_ = liveries_of(view);
    std::vector<Choice> choices;
    for (const Side side : both_sides) {
        const auto offer = [&](const std::string& name, const std::vector<UnitView>& units) {
            if (units.empty()) return;
            choices.push_back({qs(view.sides[side].name + " · " + name)});
            for (const UnitView& unit : units) choices.back().units.push_back(unit.number);
        };
        for (const BrigadeView& brigade : view.sides[side].brigades) offer(brigade.name, brigade.units);
        offer("Unattached", view.sides[side].units);
    }
    if (choices != choices_) {
        const QString chosen = chooser_->currentText();
        choices_ = std::move(choices);
        chooser_->clear();
        for (const Choice& choice : choices_) chooser_->addItem(choice.name);
        chooser_->setCurrentText(chosen);
    }
    show_sheet();
}

void SheetsView::look_up(UnitNumber unit) {
    lit_ = unit;
    if (!isVisible()) return;
    show_sheet();
    sheet_view_->scroll_to("unit " + QString::number(unit.value));
}

void SheetsView::show_sheet() {
    const auto holder = std::ranges::find_if(
        choices_, [this](const Choice& choice) { return lit_ && std::ranges::count(choice.units, *lit_) > 0; });
    if (holder != choices_.end()) chooser_->setCurrentIndex(static_cast<int>(holder - choices_.begin()));
    sheet_.reset();
    if (const int index = chooser_->currentIndex(); index >= 0) {
        sheet_ = sheet_of(position_.battle, *position_.rules, viewer_,
                          choices_[static_cast<std::size_t>(index)].units.front());
    }
    sheet_view_->refresh();
}

}  // namespace adjutant::ui
