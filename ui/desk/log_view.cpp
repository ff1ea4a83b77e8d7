#include "ui/desk/log_view.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <algorithm>

#include "core/view/story.h"
#include "ui/look/drawing.h"
#include "ui/look/look.h"
#include "ui/look/text.h"

namespace adjutant::ui {

class LogView::Lines : public QAbstractListModel {
public:
    Lines(const Session& session, QObject* parent) : QAbstractListModel(parent), session_(session) {}

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : count_of(rows_); }

    QVariant data(const QModelIndex& index, int role) const override {
        const Row& row = rows_[static_cast<std::size_t>(index.row())];
        const bool undone = row.step > head_;
        switch (role) {
        case Qt::DisplayRole: return row.text;
        case Qt::ToolTipRole:
            return as_tooltip("Step " + QString::number(id_at(index).value) + ": " + row.text.trimmed() +
                              (undone ? "\nDouble-click to redo as far as this."
                                      : "\nDouble-click for its working, or to amend it."));
        case Qt::ForegroundRole:
            if (undone) return blend(theme().muted, theme().ground, 0.35);
            return row.step == head_ ? theme().ink : theme().muted;
        case Qt::FontRole: {
            QFont font = typeface(setting_.type_size, row.heading);
            font.setStrikeOut(undone);
            return font;
        }
        default: return {};
        }
    }

    /// The story, and then the steps that can be redone. They count from 1.
    const StepRecord& record_of(int step) const {
        const int head = session_.head();
        return step <= head ? session_.steps()[static_cast<std::size_t>(step - 1)]
                            : session_.saved().steps[static_cast<std::size_t>(session_.cursor() + step - head - 1)];
    }
    StepId id_at(const QModelIndex& index) const {
        return record_of(rows_[static_cast<std::size_t>(index.row())].step).id;
    }
    int step_at(const QModelIndex& index) const { return session_.cursor_after(id_at(index)); }
    bool stands(const QModelIndex& index) const { return rows_[static_cast<std::size_t>(index.row())].step <= head_; }
    QModelIndex latest() const { return index(std::max(0, rows_through(head_) - 1)); }

    void read(const Setting& setting) {
        const int head = session_.head();
        const int count = head + count_of(session_.saved().steps) - session_.cursor();
        const auto amendments =
            std::ranges::count_if(std::span(session_.saved().steps).first(static_cast<std::size_t>(session_.cursor())),
                                  [](const StepRecord& step) { return step.amends_after.has_value(); });
        // A new step always ends the list, so while the head is short of an unchanged end, no step is new.
        int kept = count == count_ && head < count ? count : std::max(0, std::min(head_, head) - 1);
        if (setting != setting_ || std::exchange(amendments_, amendments) != amendments) kept = 0;
        setting_ = setting;
        head_ = head;
        count_ = count;
        if (const int first = rows_through(kept); first < rowCount()) {
            beginRemoveRows({}, first, rowCount() - 1);
            rows_.resize(static_cast<std::size_t>(first));
            endRemoveRows();
        }
        std::vector<Row> added;
        for (int step = kept + 1; step <= count; ++step) add_rows(added, step);
        if (added.empty()) return;
        beginInsertRows({}, rowCount(), rowCount() + count_of(added) - 1);
        rows_.insert(rows_.end(), added.begin(), added.end());
        endInsertRows();
    }

private:
    struct Row {
        int step = 0;
        bool heading = false;
        QString text;
    };

    void add_rows(std::vector<Row>& rows, int step) const {
        // Measuring is what costs, so a long battle's old steps are cut short by the view and not wrapped.
        constexpr int steps_wrapped = 200;
        const StepRecord& record = record_of(step);
        const std::vector<std::string> story = story_of(record, setting_.viewer);
        for (QString indent; const std::string& line : story) {
            const bool heading = is_phase_heading(record, line);
            const Type type{.size = setting_.type_size, .bold = heading};
            const QString text = shown(line);
            for (const QString& part : std::abs(step - head_) < steps_wrapped
                                           ? type.wrap(text, setting_.width - 3 * type.size)
                                           : QStringList{text}) {
                rows.push_back({step, heading, heading ? part : indent + part});
                indent = "   ";
            }
        }
    }

    int rows_through(int step) const {
        return static_cast<int>(std::ranges::upper_bound(rows_, step, {}, &Row::step) - rows_.begin());
    }

    const Session& session_;
    Setting setting_;
    std::vector<Row> rows_;
    int head_ = 0;
    int count_ = 0;
    std::ptrdiff_t amendments_ = 0;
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
    setVerticalScrollMode(ScrollPerItem);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumSize(120, 40);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    viewport()->setBackgroundRole(QPalette::Window);
    connect(this, &QTableView::doubleClicked, this, [this](const QModelIndex& at) { choose(at); });
}

void LogView::choose(const QModelIndex& at) {
    lines_->stands(at) ? on_open(lines_->id_at(at)) : on_go_to(lines_->step_at(at));
}

void LogView::refresh(Viewer viewer) {
    setting_.viewer = viewer;
    show_latest();
}

void LogView::show_latest() {
    if (!isVisible()) return;
    setting_.width = width();
    setting_.measure = measure_in_force();
    selectionModel()->clear();
    lines_->read(setting_);
    viewport()->update();
    updateGeometries();
    scrollTo(lines_->latest(), PositionAtBottom);
}

void LogView::set_zoom(double zoom) {
    setting_.type_size = 12 * zoom;
    verticalHeader()->setDefaultSectionSize(qRound(19 * zoom));
}

void LogView::enter() {
    if (lines_->rowCount() == 0) return;
    setCurrentIndex(lines_->latest());
    setFocus();
}

void LogView::keyPressEvent(QKeyEvent* event) {
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const QModelIndex at = currentIndex();
    if (!enter && event->key() != Qt::Key_Escape) return QTableView::keyPressEvent(event);
    clearSelection();
    on_leave();
    if (enter && at.isValid()) choose(at);
}

void LogView::contextMenuEvent(QContextMenuEvent* event) {
    const QModelIndex at = indexAt(event->pos());
    if (!at.isValid()) return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (lines_->stands(at))
        menu->addAction("Its working, and amending…", this, [this, id = lines_->id_at(at)] { on_open(id); });
    menu->addAction("Go to this point in the battle", this, [this, head = lines_->step_at(at)] { on_go_to(head); });
    menu->popup(event->globalPos());
}

bool LogView::event(QEvent* event) {
    const bool taken = QTableView::event(event);
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show) show_latest();
    if ((event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) && isVisible()) on_focus();
    return taken;
}

}  // namespace adjutant::ui
