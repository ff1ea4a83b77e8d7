#include "ui/review/officer_tab.h"

#include <QBoxLayout>
#include <QChartView>
#include <QComboBox>
#include <QKeyEvent>
#include <QMenu>
#include <QPushButton>
#include <algorithm>

#include "core/text/csv.h"
#include "core/view/review_csv.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"
#include "ui/review/charts.h"
#include "ui/review/tables.h"

namespace adjutant::ui {
namespace {

/// The first so many brigades of a side are charted, each in a colour that its row shows.
constexpr std::array<QRgb, 8> brigade_colors{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7,
                                             0xe69f00, 0x56b4e9, 0x7a5c9e, 0x777777};

constexpr double row_gutter = 26;

void draw_button(Drawing& drawing, const QRectF& area, const QString& caption, Spot spot) {
    drawing.box(area, theme().card, theme().accent, 4);
    drawing.label(area, caption, {11, theme().ink, true, Qt::AlignHCenter});
    spot.area = area;
    drawing.spot(std::move(spot));
}

}  // namespace

OfficerTab::OfficerTab(QWidget* parent)
    : QWidget(parent),
      order_(new QComboBox),
      table_(new DrawingView("Review by brigade", &Theme::panel, {10, 8, 12, 10})),
      charts_{make_chart_view("First side's brigades by bound"), make_chart_view("Second side's brigades by bound")} {
    order_->addItems({"Worst first", "In the player's own priority"});
    order_->setAccessibleName("Order of the brigades");
    order_->setObjectName("Order of the brigades");
    order_->setFocusPolicy(Qt::NoFocus);
    auto* tools = new QHBoxLayout;
    tools->addWidget(order_);
    tools->addStretch();
    auto* exports = new QMenu(this);
    exports->addAction("A row for each brigade…", this, [this] { offer_export(false); });
    exports->addAction("A row for each loss…", this, [this] { offer_export(true); });
    add_button(tools, "Export CSV", [exports] { exports->popup(QCursor::pos()); });
    add_button(tools, "Print…", [this] { on_print(); });

    auto* charts = new QHBoxLayout;
    for (const Side side : both_sides) charts->addWidget(charts_[side]);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(tools);
    column->addWidget(table_, 5);
    column->addLayout(charts, 2);

    connect(order_, &QComboBox::currentIndexChanged, this, [this] { show_review(review_, liveries_); });
    table_->set_layout([this](QSizeF room) {
        Drawing drawing(room.width());
        drawing.add(qs(review_.title), {18, theme().ink, true});
        drawing.add(shown(review_.summary), {12, theme().muted});
        for (const Side side : both_sides) drawing.add(side_table(side, room.width()), 10);
        return drawing;
    });
}

void OfficerTab::show_review(Review review, const PerSide<Livery>& liveries) {
    review_ = std::move(review);
    liveries_ = liveries;
    table_->refresh();
    draw_charts();
}

bool OfficerTab::by_priority() const {
    return order_->currentIndex() == 1;
}

std::vector<const ReviewRow*> OfficerTab::rows_of(Side side) const {
    std::vector<const ReviewRow*> rows;
    for (const ReviewRow& row : review_.rows) {
        if (row.side == side) rows.push_back(&row);
    }
    if (by_priority())
        std::ranges::sort(rows, {}, [](const ReviewRow* row) { return std::pair(row->priority, row->brigade); });
    return rows;
}

void OfficerTab::move_cursor(int by) {
    std::vector<BrigadeId> order;
    for (const Side side : both_sides) {
        for (const ReviewRow* row : rows_of(side)) order.push_back(row->brigade);
    }
    const auto at = std::ranges::find_if(order, [this](BrigadeId one) { return one == cursor_; });
    const int to =
        at == order.end() ? 0 : std::clamp(static_cast<int>(at - order.begin()) + by, 0, count_of(order) - 1);
    cursor_ = order[static_cast<std::size_t>(to)];
}

void OfficerTab::shift_priority(BrigadeId brigade, int by) {
    const auto found = std::ranges::find(review_.rows, brigade, &ReviewRow::brigade);
    if (found == review_.rows.end()) return;
    std::vector<BrigadeId> order;
    for (const ReviewRow* row : rows_of(found->side)) order.push_back(row->brigade);
    const auto at = std::ranges::find(order, brigade);
    if (const auto to = at - order.begin() + by; to < 0 || to >= std::ssize(order)) return;
    std::iter_swap(at, at + by);
    on_reorder(order);
}

bool OfficerTab::take_key(const QKeyEvent& key) {
    if (key.key() < Qt::Key_Left || key.key() > Qt::Key_Down || review_.rows.empty()) return false;
    const bool shift = key.modifiers().testFlag(Qt::ShiftModifier);
    const bool sideways = key.key() == Qt::Key_Left || key.key() == Qt::Key_Right;
    const int by = key.key() == Qt::Key_Left || key.key() == Qt::Key_Up ? -1 : 1;
    move_cursor(shift || sideways ? 0 : by);
    if (sideways && shift) {
        order_->setCurrentIndex(by > 0 ? 1 : 0);
    } else if (sideways) {
        open_ = by > 0 ? cursor_ : std::nullopt;
    } else if (shift && !by_priority()) {
        // The first press only shows the order that further presses will change.
        order_->setCurrentIndex(1);
    } else if (shift) {
        shift_priority(*cursor_, by);
    }
    show_review(review_, liveries_);
    table_->scroll_to("cursor");
    return true;
}

void OfficerTab::add_controls(Drawing& line, const std::vector<const ReviewRow*>& rows, std::size_t index) {
    const ReviewRow& row = *rows[index];
    double right = line.width();
    const auto next_place = [&right](double width) { return QRectF(right -= width + 2, 1.5, width, 17); };
    for (const bool up : {false, true}) {
        if (!by_priority()) break;
        const QRectF place = next_place(18);
        if (up ? index == 0 : index + 1 == rows.size()) continue;
        const auto swap = [this, brigade = row.brigade, up] { shift_priority(brigade, up ? -1 : 1); };
        draw_button(line, place, up ? "↑" : "↓", {.name = (up ? "raise " : "lower ") + qs(row.name), .click = swap});
    }
    if (!row.can_post) return;
    draw_button(line, next_place(38), "Post",
                {.name = "post " + qs(row.name),
                 .click = [this, brigade = row.brigade] { on_post(brigade); },
                 .tip = "Post a reserve officer to this brigade"});
}

Drawing OfficerTab::entries_drawing(const ReviewRow& row, double width) const {
    Drawing entries(width - row_gutter - 24);
    if (row.entries.empty()) {
        entries.add("Nothing has befallen it yet.", {12, theme().muted});
    } else {
        entries.add(grid_drawing(entries_table(review_, row), entries.width(), theme(), 12, true));
    }
    Drawing drawing(width);
    drawing.box({row_gutter + 4, 0, 3, entries.height()}, theme().accent);
    drawing.place(entries, {row_gutter + 12, 0});
    drawing.skip(6);
    return drawing;
}

Drawing OfficerTab::side_table(Side side, double width) {
    const Theme& colors = theme();
    const std::vector<const ReviewRow*> rows = rows_of(side);
    Drawing drawing(width);
    if (rows.empty()) return drawing;
    Review ordered{.columns = review_.columns};
    for (const Side whose : both_sides) {
        for (const ReviewRow* row : rows_of(whose))
            ordered.rows.push_back({.side = whose, .name = row->name, .cells = row->cells});
    }
    const std::array grids{review_table(ordered, side), review_table(ordered, enemy_of(side))};
    const bool posting = std::ranges::any_of(review_.rows, &ReviewRow::can_post);
    const Columns columns(grids, width - row_gutter - (by_priority() ? 42 : 0) - (posting ? 42 : 0), 12, true);

    draw_plate(drawing, {0, 0, width, 21}, liveries_[side]);
    drawing.label({8, 0, width - 16, 21}, qs(rows.front()->side_name), {13, liveries_[side].type, true});
    drawing.place(columns.heading(grids.front(), colors), {row_gutter, 23});
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const ReviewRow& row = *rows[index];
        const bool open = row.brigade == open_;
        Drawing line(width);
        line.place(columns.row(grids.front(), index, colors), {row_gutter, 0});
        line.label({0, 0, 12, 20}, open ? "▾" : "▸", {12, colors.muted});
        if (index < brigade_colors.size()) line.box({12, 5, 10, 10}, brigade_colors[index], {}, 5);
        line.spot({{0, 0, width, line.height()}, "row " + qs(row.name), [this, open, brigade = row.brigade] {
                       cursor_ = brigade;
                       open_ = open ? std::nullopt : std::optional(brigade);
                       show_review(review_, liveries_);
                   }});
        add_controls(line, rows, index);
        if (row.brigade == cursor_) line.box({-3, 0, width + 5, line.height()}, {}, colors.accent, 4, 1.5);
        const double row_top = drawing.height();
        drawing.add(line);
        if (open) drawing.add(entries_drawing(row, width), 3);
        if (row.brigade == cursor_)
            drawing.spot({.area = {0, row_top, width, drawing.height() - row_top}, .name = "cursor"});
    }
    return drawing;
}

void OfficerTab::draw_charts() {
    for (const Side side : both_sides) {
        std::vector<const ReviewRow*> rows = rows_of(side);
        const bool singled_out =
            std::ranges::any_of(rows, [this](const ReviewRow* row) { return row->brigade == open_; });
        LineChart chart;
        for (std::size_t index = 0; index < rows.size(); ++index) {
            if (singled_out ? rows[index]->brigade != open_ : index >= brigade_colors.size()) continue;
            const LineChart own =
                brigade_chart(review_, *rows[index], brigade_colors[std::min(index, brigade_colors.size() - 1)]);
            chart.title = own.title + ": " + qs(singled_out ? rows[index]->name : rows[index]->side_name);
            chart.top = own.top;
            chart.lines.push_back(own.lines.front());
            chart.lines.back().stroke = Qt::SolidLine;
        }
        show_chart(*charts_[side], make_chart(chart, theme()));
    }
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
