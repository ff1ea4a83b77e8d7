#include "ui/desk/roster.h"

#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QStyledItemDelegate>
#include <algorithm>
#include <set>

#include "core/text/wording.h"
#include "ui/desk/roster_row.h"
#include "ui/look/text.h"
#include "ui/map/map_canvas.h"

namespace adjutant::ui {
namespace {

constexpr std::size_t big_battle = 100;

QString gauge_text(const Gauge& gauge) {
    return qs(gauge.label) + ": " + QString::number(gauge.value) +
           (gauge.holders.empty() ? "" : ", with " + qs(joined(gauge.holders, ", ")));
}

}  // namespace

class Roster::Rows : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : count_of(rows_); }

    QVariant data(const QModelIndex& index, int role) const override {
        if (role == Qt::ToolTipRole) return as_tooltip(words(at(index)));
        return role == Qt::DisplayRole || role == Qt::AccessibleTextRole ? words(at(index)) : QVariant();
    }

    const RosterRow& at(const QModelIndex& index) const { return rows_[static_cast<std::size_t>(index.row())]; }
    const BattleView& view() const { return view_; }

    std::optional<Side> only;

    void show(const BattleView& view, const std::vector<UnitNumber>& involved) {
        view_ = view;
        involved_ = involved;
        list();
    }

    void fold(BrigadeId brigade) {
        if (!toggled_.insert(brigade).second) toggled_.erase(brigade);
        list();
    }

    void find(const QString& text) {
        sought_ = text.trimmed();
        list();
    }

    bool is_big() const { return all_units(view_).size() > big_battle; }

    QModelIndex row_of(Side side) const {
        return index(static_cast<int>(std::ranges::find(rows_, side, &RosterRow::side) - rows_.begin()));
    }

    QModelIndex row_of(UnitNumber unit) const {
        const auto found =
            std::ranges::find_if(rows_, [&](const auto& row) { return row.unit && row.unit->number == unit; });
        return index(static_cast<int>(found - rows_.begin()));
    }

private:
    QString words(const RosterRow& row) const {
        if (row.unit) return describe(*row.unit);
        if (row.pool) return gauge_text(*row.pool);
        const SideView& side = view_.sides[row.side];
        QStringList lines{qs(side.name), qs(side.commander), qs(side.rating),
                          qs(view_.score_label) + ": " + QString::number(side.score)};
        if (const BrigadeView* brigade = row.brigade) {
            lines = {qs(brigade->name), qs(brigade->division), qs(brigade->commander),
                     brigade->computer ? "Played by the computer" : qs(brigade->player)};
            if (brigade->gauge) lines << gauge_text(*brigade->gauge);
        }
        lines.removeAll({});
        return lines.join('\n');
    }

    bool is_sought(const std::string& name) const {
        return sought_.isEmpty() || qs(name).contains(sought_, Qt::CaseInsensitive);
    }

    /// With `open`, all of them, and otherwise only those that are lit or sought.
    void list_units(std::vector<RosterRow>& rows, const std::vector<UnitView>& units, bool open) const {
        for (const UnitView& unit : units) {
            const bool lit = std::ranges::count(involved_, unit.number) > 0;
            const bool found = !sought_.isEmpty() && is_sought(std::to_string(unit.number.value) + ' ' + unit.name);
            if (open || lit || found) rows.push_back({.side = unit.side, .unit = &unit, .lit = lit});
        }
    }

    void list() {
        std::vector<RosterRow> rows;
        const bool big = is_big();
        for (const Side side : both_sides) {
            if (side != only.value_or(side)) continue;
            const SideView& army = view_.sides[side];
            rows.push_back({side});
            const auto list_pools = [&] {
                for (const Gauge& pool : army.pools) {
                    if (is_sought(pool.label)) rows.push_back({.side = side, .pool = &pool});
                }
            };
            if (!big) list_pools();
            list_units(rows, army.units, sought_.isEmpty());
            for (const BrigadeView& brigade : army.brigades) {
                const bool open = sought_.isEmpty() ? toggled_.contains(brigade.id) == big : is_sought(brigade.name);
                rows.push_back({.side = side, .brigade = &brigade, .folded = !open});
                list_units(rows, brigade.units, open);
                if (rows.back().brigade && !is_sought(brigade.name)) rows.pop_back();
            }
            if (big) list_pools();
        }
        const bool same_rows = rows.size() == rows_.size();
        if (!same_rows) Q_EMIT layoutAboutToBeChanged();
        rows_ = std::move(rows);
        if (!same_rows) Q_EMIT layoutChanged();
    }

    BattleView view_;
    std::vector<UnitNumber> involved_;
    std::set<BrigadeId> toggled_;
    QString sought_;
    std::vector<RosterRow> rows_;
};

class Roster::Painter : public QStyledItemDelegate {
public:
    Painter(const Rows& rows, QObject* parent) : QStyledItemDelegate(parent), rows_(rows) {}

    double zoom = 1;

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return {1, qRound(roster_row_height * zoom)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        painter->save();
        painter->translate(option.rect.topLeft());
        painter->scale(zoom, zoom);
        roster_row_drawing(rows_.at(index), rows_.view(), option.rect.width() / zoom).paint(*painter);
        painter->restore();
    }

private:
    const Rows& rows_;
};

Roster::Roster(QWidget* parent)
    : QListView(parent),
      rows_(new Rows(this)),
      painter_(new Painter(*rows_, this)),
      finder_(new QLineEdit(this)),
      heading_(new QLabel(this)) {
    heading_->setAlignment(Qt::AlignRight);
    heading_->setForegroundRole(QPalette::PlaceholderText);
    finder_->setPlaceholderText("Find a unit or a brigade");
    finder_->setAccessibleName(finder_->placeholderText());
    finder_->setFocusPolicy(Qt::ClickFocus);
    finder_->setClearButtonEnabled(true);
    finder_->hide();
    connect(finder_, &QLineEdit::textChanged, this, [this](const QString& text) {
        rows_->find(text);
        viewport()->update();
    });
    setAccessibleName("Order of battle");
    setObjectName("Order of battle");
    setModel(rows_);
    setItemDelegate(painter_);
    setUniformItemSizes(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setSelectionMode(NoSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    connect(this, &QListView::clicked, this, [this](const QModelIndex& index) {
        const RosterRow row = rows_->at(index);
        if (row.unit) on_pick(row.unit->number);
        if (row.brigade) rows_->fold(row.brigade->id);
    });
    connect(this, &QListView::doubleClicked, this, [this](const QModelIndex& index) {
        if (const UnitView* unit = rows_->at(index).unit) on_look_up(unit->number);
    });
}

void Roster::show_view(const BattleView& view, const Prompt& prompt) {
    rows_->show(view, prompt.involved);
    QString heading;
    for (const UnitView* unit : all_units(view)) {
        if (unit->key_number.empty()) continue;
        heading = (unit->morale ? "♦ markers · % " : unit->key_number.ends_with('%') ? "% " : "") + qs(unit->key_label);
        break;
    }
    heading_->setText(heading);
    if (rows_->is_big() && finder_->isHidden()) {
        finder_->show();
        updateGeometries();
    }
    // Until it is shown it has no height to scroll by.
    if (!isVisible()) return;
    if (!prompt.involved.empty()) {
        scrollTo(rows_->row_of(prompt.involved.back()));
        const QModelIndex first = rows_->row_of(prompt.involved.front());
        // Where the list must go back up, it goes far enough to show the unit's brigade too.
        constexpr int rows_above = 5;
        if (first.isValid() && visualRect(first).top() < 0)
            scrollTo(first.siblingAtRow(std::max(0, first.row() - rows_above)));
        scrollTo(first);
    } else if (prompt.side && prompt.side != asked_ && prompt.wants_unit) {
        asked_ = prompt.side;
        scrollTo(rows_->row_of(*asked_), PositionAtTop);
    }
    viewport()->update();
}

void Roster::keep_to(std::optional<Side> side) {
    rows_->only = side;
}

void Roster::find() {
    finder_->show();
    updateGeometries();
    finder_->selectAll();
    finder_->setFocus();
}

void Roster::updateGeometries() {
    finder_->setGeometry(6, 8, width() - 20, finder_->sizeHint().height());
    heading_->setFont(typeface(11 * painter_->zoom));
    heading_->setGeometry(0, finder_->isHidden() ? 1 : finder_->height() + 10, width() - 12,
                          qRound(15 * painter_->zoom));
    setViewportMargins(0, heading_->geometry().bottom() + 1, 0, 0);
    QListView::updateGeometries();
}

void Roster::keyPressEvent(QKeyEvent* event) {
    // Only the field's leavings come here. They go on to the window, which hands the keyboard back to the desk.
    if (event->key() == Qt::Key_Escape) finder_->clear();
    event->ignore();
}

void Roster::set_zoom(double zoom) {
    painter_->zoom = zoom;
    reset();
}

}  // namespace adjutant::ui
