#include "ui/review/officer_tab.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <algorithm>

#include "core/text/csv.h"
#include "core/view/review_tables.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"
#include "ui/review/brigade_table.h"
#include "ui/review/tables.h"

namespace adjutant::ui {
namespace {

std::vector<ReviewRow> in_priority(std::vector<ReviewRow> rows) {
    std::ranges::sort(rows, {}, [](const ReviewRow& row) { return std::pair(row.priority, row.brigade); });
    return rows;
}

}  // namespace

OfficerTab::OfficerTab(QWidget* parent)
    : QWidget(parent), order_(new QComboBox), table_(new BrigadeTable), method_(plain_label({}, true)) {
    order_->addItems({"Neediest first", "In the player's own priority"});
    order_->setAccessibleName("Order of the brigades");
    order_->setObjectName("Order of the brigades");
    order_->setFocusPolicy(Qt::TabFocus);
    order_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    order_->setMaximumWidth(260);
    auto* tools = new QHBoxLayout;
    tools->addWidget(order_, 3);
    shifters_ = {add_button(tools, "Raise", [this] { shift_priority(-1); }),
                 add_button(tools, "Lower", [this] { shift_priority(1); })};
    tools->addStretch(1);
    auto* exports = new QMenu(this);
    exports->addAction("A row for each brigade…", this, [this] { offer_export(false); });
    exports->addAction("A row for each loss…", this, [this] { offer_export(true); });
    add_button(tools, "Export CSV", [] {})->setMenu(exports);
    add_button(tools, "Print…", [this] { on_print(); });

    auto* advice = new QHBoxLayout;
    for (const Side side : both_sides) {
        auto& [card, heading, words] = cards_[side] = {new QWidget, plain_label({}, true), plain_label({}, true)};
        card->setObjectName("advice");
        words->setObjectName(side == Side::first ? "Advice to the first side" : "Advice to the second side");
        words->setAlignment(Qt::AlignTop);
        auto* lines = new QVBoxLayout(card);
        lines->setContentsMargins(12, 6, 8, 7);
        lines->setSpacing(1);
        lines->addWidget(heading);
        lines->addWidget(words, 1);
        advice->addWidget(card, 1);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(advice);
    column->addWidget(table_, 1);
    column->addWidget(method_);
    column->addLayout(tools);
    method_->setForegroundRole(QPalette::PlaceholderText);

    table_->on_post = [this](BrigadeId brigade) { on_post(brigade); };
    table_->installEventFilter(this);
    connect(order_, &QComboBox::currentIndexChanged, this, &OfficerTab::refresh);
}

void OfficerTab::show_review(Review review, const PerSide<Livery>& liveries) {
    review_ = std::move(review);
    liveries_ = liveries;
    refresh();
}

void OfficerTab::set_zoom(double zoom) {
    if (!qFuzzyCompare(std::exchange(zoom_, zoom), zoom)) refresh();
}

bool OfficerTab::by_priority() const {
    return order_->currentIndex() == 1;
}

void OfficerTab::refresh() {
    // At the largest text the advice would leave no room for the table.
    const double zoom = std::min(zoom_, 1.25);
    for (const Side side : both_sides) {
        const auto [card, heading, advice] = cards_[side];
        const QString color = legible(liveries_[side].color, theme()).name();
        const QString style =
            "#advice { background: " + theme().panel.name() + "; border-left: 4px solid " + color + "; }";
        if (card->styleSheet() != style) card->setStyleSheet(style);
        card->setVisible(!review_.sides[side].advice.empty());
        heading->setFont(typeface(13 * zoom, true));
        heading->setText(shown(side_title(review_.sides[side])));
        advice->setFont(typeface(12 * zoom));
        advice->setText(shown(review_.sides[side].advice));
    }
    method_->setFont(typeface(11 * zoom));
    method_->setText(shown(review_.method.empty() ? review_.summary : review_.method));
    for (QPushButton* button : shifters_) button->setVisible(by_priority());
    Review ordered = review_;
    if (by_priority()) ordered.rows = in_priority(std::move(ordered.rows));
    table_->show_review(std::move(ordered), liveries_, zoom_);
}

void OfficerTab::shift_priority(int by) {
    table_->choose_next(0);
    std::vector<ReviewRow> rows = in_priority(review_.rows);
    const auto chosen = std::ranges::find(rows, table_->chosen(), &ReviewRow::brigade);
    if (chosen == rows.end()) return;
    auto other = chosen - rows.begin() + by;
    while (other >= 0 && other < std::ssize(rows) && rows.begin()[other].division != chosen->division) other += by;
    if (other < 0 || other >= std::ssize(rows)) return;
    std::swap(chosen->brigade, rows.begin()[other].brigade);
    std::vector<BrigadeId> order;
    for (const ReviewRow& row : rows) {
        if (row.side == chosen->side) order.push_back(row.brigade);
    }
    on_reorder(order);
}

bool OfficerTab::take_key(const QKeyEvent& key) {
    const bool shift = key.modifiers().testFlag(Qt::ShiftModifier);
    const int by = key.key() == Qt::Key_Left || key.key() == Qt::Key_Up ? -1 : 1;
    switch (key.key()) {
    case Qt::Key_Left:
    case Qt::Key_Right: shift ? order_->setCurrentIndex(by > 0 ? 1 : 0) : table_->open_chosen(by > 0); return true;
    case Qt::Key_Up:
    case Qt::Key_Down:
        if (!shift) {
            table_->choose_next(by);
        } else if (by_priority()) {
            shift_priority(by);
        } else {
            // The first press only shows the order that further presses will change.
            order_->setCurrentIndex(1);
        }
        return true;
    case Qt::Key_Return:
    case Qt::Key_Enter: {
        const auto row = std::ranges::find_if(review_.rows, [this](const ReviewRow& each) {
            return each.can_post && (table_->chosen() ? each.brigade == table_->chosen() : each.advised);
        });
        if (shift && row != review_.rows.end()) on_post(row->brigade);
        return shift;
    }
    default: return false;
    }
}

bool OfficerTab::eventFilter(QObject* /*watched*/, QEvent* event) {
    // With the focus, the table has its own arrows.
    const auto* key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event) : nullptr;
    return key != nullptr && key->modifiers().testFlag(Qt::ShiftModifier) && take_key(*key);
}

void OfficerTab::export_csv(const std::filesystem::path& file, bool entries) const {
    const ReviewTable table = entries ? adjutant::entries_table(review_) : brigades_table(review_);
    write_file(file, QByteArray::fromStdString(std::string(utf8_mark) + review_csv(table)));
}

void OfficerTab::offer_export(bool entries) {
    const auto file = ask_where_to_save(this, "Export", file_stem(review_.title), "Spreadsheet (*.csv)");
    if (file) attempt(this, "The review was not exported", [&] { export_csv(*file, entries); });
}

}  // namespace adjutant::ui
