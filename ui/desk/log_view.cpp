#include "ui/desk/log_view.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <algorithm>

#include "core/view/story.h"
#include "ui/look/look.h"
#include "ui/look/text.h"

namespace adjutant::ui {

class LogView::Lines : public QAbstractListModel {
public:
    Lines(const Session& session, QObject* parent) : QAbstractListModel(parent), session_(session) {}

    double type_size = 13;

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : count_of(rows_); }

    QVariant data(const QModelIndex& index, int role) const override {
        const Row& row = rows_[static_cast<std::size_t>(index.row())];
        const bool undone = row.step > head_;
        switch (role) {
        case Qt::DisplayRole: return (row.line > 0 ? "    " : "") + text_of(row);
        case Qt::ToolTipRole: return as_tooltip(text_of(row) + "\nDouble-click to stand just after this step.");
        case Qt::ForegroundRole:
            if (undone) return blend(theme().muted, theme().ground, 0.35);
            return row.step == head_ && row.line != heading ? theme().ink : theme().muted;
        case Qt::FontRole: {
            QFont font = typeface(type_size - (row.line == heading ? 1 : 0), row.line == heading);
            font.setStrikeOut(undone);
            return font;
        }
        default: return {};
        }
    }

    /// The head that a row leads to. A heading leads to the start of its phase.
    int head_at(const QModelIndex& index) const {
        const Row& row = rows_[static_cast<std::size_t>(index.row())];
        return row.line == heading ? row.step - 1 : row.step;
    }

    QModelIndex latest() const { return index(std::max(0, rows_through(head_) - 1)); }

    void read(Viewer viewer) {
        const std::vector<StepRecord>& steps = session_.saved().steps;
        const int count = count_of(steps);
        const int head = session_.head();
        // A new step always ends the list, so while the head is short of an unchanged end, no step is new.
        int kept = count == count_ && head < count ? count : std::max(0, std::min(head_, head) - 1);
        if (viewer != viewer_) kept = 0;
        viewer_ = viewer;
        head_ = head;
        count_ = count;
        if (const int first = rows_through(kept); first < rowCount()) {
            beginRemoveRows({}, first, rowCount() - 1);
            rows_.resize(static_cast<std::size_t>(first));
            endRemoveRows();
        }
        std::vector<Row> added;
        std::string when = rows_.empty() ? "" : when_at(rows_.back().step);
        for (int step = kept + 1; step <= count; ++step) {
            const int lines = count_of(story_of(record(step), viewer));
            if (lines == 0) continue;
            if (std::exchange(when, when_at(step)) != when) added.push_back({step, heading});
            for (int line = 0; line < lines; ++line) added.push_back({step, line});
        }
        if (added.empty()) return;
        beginInsertRows({}, rowCount(), rowCount() + count_of(added) - 1);
        rows_.insert(rows_.end(), added.begin(), added.end());
        endInsertRows();
    }

private:
    static constexpr int heading = -1;
    struct Row {
        int step = 0;
        int line = 0;
    };

    const StepRecord& record(int step) const { return session_.saved().steps[static_cast<std::size_t>(step - 1)]; }
    std::string when_at(int step) const { return when_of(record(step), session_.battle(), session_.rules()); }

    int rows_through(int step) const {
        return static_cast<int>(std::ranges::upper_bound(rows_, step, {}, &Row::step) - rows_.begin());
    }

    QString text_of(const Row& row) const {
        // The view may ask between a change to the battle and the next read().
        if (row.step > count_of(session_.saved().steps)) return {};
        if (row.line == heading) return qs(when_at(row.step));
        const std::vector<std::string> story = story_of(record(row.step), viewer_);
        return row.line < count_of(story) ? shown(story[static_cast<std::size_t>(row.line)]) : QString();
    }

    const Session& session_;
    Viewer viewer_ = Viewer::umpire();
    std::vector<Row> rows_;
    int head_ = 0;
    int count_ = 0;
};

LogView::LogView(const Session& session, QWidget* parent) : QTableView(parent), lines_(new Lines(session, this)) {
    setAccessibleName("Log");
    setObjectName("Log");
    setModel(lines_);
    horizontalHeader()->hide();
    horizontalHeader()->setStretchLastSection(true);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(8);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    setShowGrid(false);
    setWordWrap(false);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setSelectionMode(SingleSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumSize(120, 40);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    viewport()->setBackgroundRole(QPalette::Window);
    connect(this, &QTableView::doubleClicked, this, [this](const QModelIndex& at) { on_go_to(lines_->head_at(at)); });
}

void LogView::refresh(Viewer viewer) {
    selectionModel()->clear();
    lines_->read(viewer);
    show_latest();
    viewport()->update();
}

void LogView::show_latest() {
    updateGeometries();
    scrollTo(lines_->latest(), PositionAtBottom);
}

void LogView::set_zoom(double zoom) {
    lines_->type_size = 13 * zoom;
    verticalHeader()->setDefaultSectionSize(qRound(20 * zoom));
}

void LogView::enter() {
    setCurrentIndex(lines_->latest());
    setFocus();
}

void LogView::keyPressEvent(QKeyEvent* event) {
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (enter && currentIndex().isValid()) on_go_to(lines_->head_at(currentIndex()));
    if (!enter && event->key() != Qt::Key_Escape) return QTableView::keyPressEvent(event);
    clearSelection();
    on_leave();
}

void LogView::contextMenuEvent(QContextMenuEvent* event) {
    const QModelIndex at = indexAt(event->pos());
    if (!at.isValid()) return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("Go to this point in the battle", this, [this, head = lines_->head_at(at)] { on_go_to(head); });
    menu->popup(event->globalPos());
}

void LogView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    show_latest();
}

}  // namespace adjutant::ui
