#include "ui/desk/roster.h"

#include <QFontMetricsF>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QStyledItemDelegate>
#include <algorithm>
#include <set>

#include "ui/look/parts.h"
#include "ui/look/text.h"
#include "ui/map/map_canvas.h"

namespace adjutant::ui {
namespace {

constexpr double roster_row_height = 21;
constexpr std::size_t big_battle = 100;

/// A side, one of its pools, a brigade or a unit.
struct RosterRow {
    Side side = Side::first;
    const Gauge* pool = nullptr;
    const BrigadeView* brigade = nullptr;
    const UnitView* unit = nullptr;
    bool lit = false;
    bool folded = false;
};

QString gauge_text(const Gauge& gauge) {
    return qs(gauge.label) + ": " + QString::number(gauge.value);
}

/// Draws a row from the right, and gives what is left to its name.
class RowLayout {
public:
    RowLayout(Figure& figure, QColor color) : figure_(figure), color_(color), right_(figure.width() - 10) {}

    void words(const QString& text, const Type& type, double least = 0) {
        const double width = std::max(least, std::min(type.width_of(text) + 1, right_ * 0.45));
        if (!text.isEmpty() || least > 0) figure_.label(take(width, 6), text, type.aligned(Qt::AlignRight));
    }

    void pips(int filled, int all, double size) {
        const QRectF area = take(all * (size + 2) - 2, 6);
        for (int i = 0; i < all; ++i) {
            const QRectF pip(area.left() + i * (size + 2), (roster_row_height - size) / 2, size, size);
            figure_.box(pip, i < filled ? color_ : QColor(), i < filled ? color_ : theme().muted, size / 2, 0.9);
        }
    }

    void gauge(const Gauge& gauge) {
        if (gauge.pips && gauge.most <= 10) return pips(gauge.value, gauge.most, gauge.most > 5 ? 6 : 10);
        words(QString::number(gauge.value), {13, theme().ink, true});
    }

    void stands(int present, int all) {
        if (all > 6)
            return words(QString("%1/%2").arg(QString::number(present), QString::number(all)), {11, theme().muted});
        const QRectF area = take(all * 5.0 - 2, 6);
        for (int i = 0; i < all; ++i) {
            figure_.box({area.left() + i * 5, 6, 3, 9}, i < present ? color_ : theme().rule);
        }
    }

    void name(double left, const QString& text, const Type& type) {
        const QFontMetricsF metrics(typeface(type.size, type.bold));
        const double room = right_ - left;
        figure_.label({left, 0, room + 2, roster_row_height}, metrics.elidedText(text, Qt::ElideRight, room), type);
    }

private:
    QRectF take(double width, double gap) {
        right_ -= width + gap;
        return {right_ + gap, 0, width, roster_row_height};
    }

    Figure& figure_;
    QColor color_;
    double right_;
};

void draw_unit_row(Figure& figure, const UnitView& unit, const QColor& color) {
    const Theme& colors = theme();
    RowLayout row(figure, color);
    const bool present = unit.presence == Presence::on_table;
    const int missing = unit.stands_in_zone + unit.stands_lost;
    if (present) {
        row.words(qs(unit.figure), {12, colors.muted}, 29);
        if (missing > 0) row.stands(unit.stands.total(), unit.stands.total() + missing);
        row.words(unit.markers > 3 ? "♦" + QString::number(unit.markers) : QString(unit.markers, u'♦'),
                  {12, colors.accent, true});
        if (unit.hidden) row.words("hidden", {11, colors.muted});
    } else {
        row.words(unit.presence == Presence::reserve ? "reserve"
                  : unit.presence == Presence::gone  ? "gone"
                                                     : "no stands",
                  {11, colors.muted});
    }
    figure.label({10, 0, 28, roster_row_height}, QString::number(unit.number.value),
                 {13, present ? color : colors.muted, true, Qt::AlignRight});
    row.name(45, qs(unit.name), {13, present ? colors.ink : colors.muted});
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
        figure_of(rows_.at(index), option.rect.width() / zoom).paint(*painter);
        painter->restore();
    }

private:
    Figure figure_of(const RosterRow& row, double width) const {
        const Theme& colors = theme();
        const SideView& side = rows_.view().sides[row.side];
        const Livery livery = livery_of(row.side, side_color(row.side, side.color));
        Figure figure(width);
        RowLayout layout(figure, legible(livery.color, colors));
        if (row.lit) figure.box({6, 0, width - 10, roster_row_height}, colors.lit, {}, 4);
        if (row.unit) {
            draw_unit_row(figure, *row.unit, legible(livery.color, colors));
        } else if (row.pool) {
            layout.gauge(*row.pool);
            layout.name(14, qs(row.pool->label), {12, colors.muted});
        } else if (row.brigade) {
            if (row.brigade->gauge) layout.gauge(*row.brigade->gauge);
            layout.words(row.brigade->computer ? "computer" : qs(row.brigade->player).left(10), {11, colors.muted});
            layout.name(14, (row.folded ? "▸ " : "") + qs(row.brigade->name), {13, colors.ink, true});
        } else {
            draw_plate(figure, {6, 0, width - 10, roster_row_height}, livery);
            layout.words(side.computer ? "computer" : qs(side.rating), {12, livery.type});
            layout.name(14, qs(side.name), {14, livery.type, true});
        }
        return figure;
    }

    const Rows& rows_;
};

Roster::Roster(QWidget* parent)
    : QListView(parent), rows_(new Rows(this)), painter_(new Painter(*rows_, this)), finder_(new QLineEdit(this)) {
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

void Roster::find() {
    finder_->show();
    updateGeometries();
    finder_->selectAll();
    finder_->setFocus();
}

void Roster::updateGeometries() {
    finder_->setGeometry(6, 8, width() - 20, finder_->sizeHint().height());
    setViewportMargins(0, finder_->isHidden() ? 8 : finder_->height() + 14, 0, 0);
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
