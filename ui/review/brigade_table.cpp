#include "ui/review/brigade_table.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPainter>
#include <QPushButton>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/text/wording.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"
#include "ui/review/course_chart.h"
#include "ui/review/tables.h"

namespace adjutant::ui {
namespace {

constexpr int name_column = 0;
constexpr int standing_column = 1;
constexpr int stakes_column = 2;
constexpr int first_risk_column = 3;

constexpr int brigade_role = Qt::UserRole;
constexpr int chart_role = Qt::UserRole + 1;

using ChartOfSize = std::function<Drawing(QSizeF)>;

/// Makes each row as tall as its wrapped words, which a tree does not do by itself, and paints the charts.
class WrappingDelegate : public QStyledItemDelegate {
public:
    explicit WrappingDelegate(QTreeView* tree) : QStyledItemDelegate(tree), tree_(tree) {}

    QSize sizeHint(const QStyleOptionViewItem& given, const QModelIndex& index) const override {
        QStyleOptionViewItem option = given;
        initStyleOption(&option, index);
        int width = tree_->isFirstColumnSpanned(index.row(), index.parent()) ? tree_->viewport()->width()
                                                                             : tree_->columnWidth(index.column());
        if (tree_->isColumnHidden(index.column())) return {};
        for (QModelIndex above = index; index.column() == 0 && above.isValid(); above = above.parent())
            width -= tree_->indentation();
        const int line = option.fontMetrics.height();
        const int words =
            option.fontMetrics
                .boundingRect({0, 0, width - 10, 0}, Qt::TextWordWrap, option.text.replace(QChar::LineSeparator, '\n'))
                .height();
        return {width, std::max(words, index.data(chart_role).isValid() ? line * 2 : line) + line / 2};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        const auto chart = index.data(chart_role).value<ChartOfSize>();
        if (!chart) return;
        const QSizeF size(option.rect.width() - 6, std::min(option.rect.height() - 6, 52));
        Drawing placed;
        placed.place(chart(size), QRectF(option.rect).center() - QPointF(size.width(), size.height()) / 2);
        placed.paint(*painter);
    }

private:
    QTreeView* tree_;
};

QTreeWidgetItem* add_line(QTreeWidgetItem* parent, const QString& text) {
    auto* item = new QTreeWidgetItem(parent, {text});
    item->setFirstColumnSpanned(true);
    return item;
}

void embolden(QTreeWidgetItem* item, int column) {
    QFont font = item->treeWidget()->font();
    font.setBold(true);
    item->setFont(column, font);
}

BrigadeId brigade_of(const QTreeWidgetItem* item) {
    return BrigadeId(item->data(name_column, brigade_role).toInt());
}

}  // namespace

BrigadeTable::BrigadeTable() {
    setAccessibleName("Review by brigade");
    setObjectName("Review by brigade");
    // A click leaves the keyboard with the desk.
    setFocusPolicy(Qt::TabFocus);
    setFrameShape(QFrame::NoFrame);
    setWordWrap(true);
    setIndentation(13);
    setAllColumnsShowFocus(true);
    setExpandsOnDoubleClick(false);
    setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setItemDelegate(new WrappingDelegate(this));
    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
    connect(this, &QTreeWidget::itemClicked, this,
            [](QTreeWidgetItem* item) { item->setExpanded(!item->isExpanded()); });
}

BrigadeTable::Fit BrigadeTable::fit() const {
    constexpr double roomy = 680;
    constexpr double least = 420;
    return {width() < roomy * zoom_, std::min(zoom_, std::max(0.85, std::floor(width() / least * 10) / 10))};
}

void BrigadeTable::set_columns() {
    const double zoom = fit_.zoom;
    std::vector<std::pair<QString, int>> columns{{"", 150}, {shown(review_.series_title), 66}, {"At stake", 0}};
    for (const std::string& risk : review_.risk_columns) columns.emplace_back(shown(risk), 84);
    chart_column_ = count_of(columns);
    columns.emplace_back("By half-bound", review_.risk_columns.empty() ? 200 : 116);
    if (std::ranges::any_of(review_.rows, &ReviewRow::can_post)) columns.emplace_back("", 52);
    setColumnCount(count_of(columns));
    for (int column = 0; column < columnCount(); ++column) showColumn(column);
    for (int column = 0; const auto& [title, width] : columns) {
        headerItem()->setText(column, width == 0 ? title : Type{11}.wrap(title, width - 9).join('\n'));
        headerItem()->setTextAlignment(column,
                                       Qt::AlignBottom | (column == stakes_column ? Qt::AlignLeft : Qt::AlignHCenter));
        headerItem()->setFont(column, typeface(11 * zoom));
        header()->setSectionResizeMode(column, width == 0 ? QHeaderView::Stretch : QHeaderView::Fixed);
        setColumnWidth(column++, qRound(width * zoom));
    }
    for (const int column : {stakes_column, chart_column_}) setColumnHidden(column, fit_.narrow);
    if (fit_.narrow) header()->setSectionResizeMode(name_column, QHeaderView::Stretch);
    headerItem()->setData(name_column, Qt::AccessibleTextRole, "Brigade");
}

void BrigadeTable::add_brigade(QTreeWidgetItem* division, const ReviewRow& row, const QColor& color, int top) {
    const Theme& colors = theme();
    auto* item = brigades_.emplace_back(
        new QTreeWidgetItem(division, {qs(row.name), QString::number(row.standing()), shown(stakes_text(row))}));
    item->setData(name_column, brigade_role, row.brigade.value);
    embolden(item, name_column);
    item->setTextAlignment(standing_column, Qt::AlignCenter);
    if (review_.posts_officers && top <= 5) {
        item->setText(standing_column,
                      QString("●").repeated(row.standing()) + QString("○").repeated(top - row.standing()));
        item->setData(standing_column, Qt::AccessibleTextRole, QString::number(row.standing()));
        item->setForeground(standing_column, color);
    }
    for (int column = first_risk_column; const double risk : row.risks) {
        constexpr double grave = 0.5;
        item->setText(column, percent(risk));
        item->setTextAlignment(column, Qt::AlignCenter);
        item->setToolTip(column, as_tooltip(qs(review_.method)));
        if (risk >= grave) {
            item->setForeground(column, colors.warning);
            embolden(item, column);
        }
        ++column;
    }
    item->setData(chart_column_, chart_role,
                  QVariant::fromValue(ChartOfSize([course = row.course, top, color](QSizeF size) {
                      return course_chart(course, top, size, color, theme());
                  })));
    item->setData(chart_column_, Qt::AccessibleTextRole, course_in_words(row.course));
    item->setToolTip(chart_column_, as_tooltip(qs(review_.series_title) + ": " + course_in_words(row.course) +
                                               "\n▼ a loss, ▲ a gain"));
    for (int column = 0; column < columnCount(); ++column) {
        if (row.advised) item->setBackground(column, colors.card);
        if (row.gone) item->setForeground(column, colors.muted);
    }
    if (row.can_post) {
        auto* cell = new QWidget;
        auto* layout = new QHBoxLayout(cell);
        layout->setContentsMargins(2, 0, 2, 0);
        QPushButton* post = add_button(layout, "Post", [this, brigade = row.brigade] { on_post(brigade); });
        post->setStyleSheet("padding: 3px 2px;");
        post->setObjectName("Post an officer to " + qs(row.name));
        post->setAccessibleName(post->objectName());
        setItemWidget(item, chart_column_ + 1, cell);
    }
    if (fit_.narrow) {
        add_line(item, item->text(stakes_column));
        QTreeWidgetItem* chart = add_line(item, {});
        for (const int role : {chart_role, static_cast<int>(Qt::AccessibleTextRole)})
            chart->setData(name_column, role, item->data(chart_column_, role));
    }
    QStringList totals;
    for (std::size_t i = 1; i < row.cells.size(); ++i) {
        if (!row.cells[i].empty()) totals << shown(review_.columns[i] + ": " + row.cells[i]);
    }
    add_line(item, totals.join(" · "))->setForeground(name_column, colors.muted);
    for (const ReviewEntry& entry : row.entries) add_line(item, shown(entry.text));
}

void BrigadeTable::show_review(Review review, const PerSide<Livery>& liveries, double zoom) {
    review_ = std::move(review);
    liveries_ = liveries;
    zoom_ = zoom;
    fill();
}

void BrigadeTable::fill() {
    fit_ = fit();
    const std::optional<BrigadeId> was_chosen = chosen();
    const int scrolled = verticalScrollBar()->value();
    std::set<BrigadeId> open;
    for (const QTreeWidgetItem* item : std::exchange(brigades_, {})) {
        if (item->isExpanded()) open.insert(brigade_of(item));
    }
    clear();
    setFont(typeface(12 * fit_.zoom));
    set_columns();
    std::map<DivisionId, std::vector<const ReviewRow*>> rows;
    for (const ReviewRow& row : review_.rows) rows[row.division].push_back(&row);
    const int top = highest_standing(review_);
    for (const ReviewDivision& division : review_.divisions) {
        const Livery& livery = liveries_[division.side];
        QTreeWidgetItem* heading = add_line(invisibleRootItem(), shown(division_title(review_, division)));
        heading->setBackground(name_column, blend(livery.color, theme().panel, theme().dark ? 0.6 : 0.86));
        heading->setForeground(name_column, theme().dark ? theme().ink : livery.color.darker(120));
        embolden(heading, name_column);
        for (const ReviewRow* row : rows[division.id]) add_brigade(heading, *row, legible(livery.color, theme()), top);
        heading->setExpanded(true);
    }
    for (QTreeWidgetItem* item : brigades_) {
        if (open.contains(brigade_of(item))) item->setExpanded(true);
        if (brigade_of(item) == was_chosen) setCurrentItem(item);
    }
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

QTreeWidgetItem* BrigadeTable::chosen_item() const {
    QTreeWidgetItem* item = currentItem();
    while (item != nullptr && !item->data(name_column, brigade_role).isValid()) item = item->parent();
    return item;
}

std::optional<BrigadeId> BrigadeTable::chosen() const {
    const QTreeWidgetItem* item = chosen_item();
    return item ? std::optional(brigade_of(item)) : std::nullopt;
}

void BrigadeTable::choose_next(int by) {
    if (brigades_.empty()) return;
    const auto at = std::ranges::find(brigades_, chosen_item());
    const int to = at == brigades_.end()
                       ? 0
                       : std::clamp(static_cast<int>(at - brigades_.begin()) + by, 0, count_of(brigades_) - 1);
    setCurrentItem(brigades_[static_cast<std::size_t>(to)]);
    scrollToItem(currentItem());
}

void BrigadeTable::open_chosen(bool open) {
    choose_next(0);
    QTreeWidgetItem* item = chosen_item();
    if (item == nullptr) return;
    item->setExpanded(open);
    if (open) scrollToItem(item->child(item->childCount() - 1));
    scrollToItem(item);
}

void BrigadeTable::resizeEvent(QResizeEvent* event) {
    QTreeWidget::resizeEvent(event);
    fit() == fit_ ? scheduleDelayedItemsLayout() : fill();
}

}  // namespace adjutant::ui
