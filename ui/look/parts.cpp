#include "ui/look/parts.h"

#include <algorithm>
#include <numeric>

#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

constexpr double cell_padding = 3;

double total_of(const std::vector<double>& widths) {
    return std::accumulate(widths.begin(), widths.end(), 0.0);
}

/// What each column needs to hold its text on one line, and to hold its longest word.
struct ColumnNeeds {
    std::vector<double> whole;
    std::vector<double> least;

    void take(const std::vector<std::string>& cells, const Type& type) {
        whole.resize(std::max(whole.size(), cells.size()));
        least.resize(whole.size());
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const QString text = shown(cells[i]);
            const double width = type.width_of(text) + 2 * cell_padding + 1;
            whole[i] = std::max(whole[i], width);
            if (width <= least[i]) continue;
            for (const QString& word : QString(text).replace('-', "- ").split(' ')) {
                least[i] = std::max(least[i], type.width_of(word.left(16)) + 2 * cell_padding + 1);
            }
        }
    }
};

ColumnNeeds needs_of(const Grid& grid, double size) {
    ColumnNeeds needs;
    needs.take(grid.columns, {.size = size - 1, .bold = true});
    for (const auto& row : grid.rows) needs.take(row, {.size = size, .bold = true});
    return needs;
}

}  // namespace

Livery livery_of(Side side, const QColor& color) {
    if (side == Side::first) return {color, color, Qt::white};
    return {color, blend(color, Qt::white, 0.88), color.darker(135)};
}

PerSide<Livery> liveries_of(const BattleView& view) {
    PerSide<Livery> liveries;
    for (const Side side : both_sides) liveries[side] = livery_of(side, side_color(side, view.sides[side].color));
    return liveries;
}

PerSide<Livery> paper_liveries() {
    return {{Qt::black, Qt::black, Qt::white}, {Qt::black, Qt::white, Qt::black}};
}

void draw_plate(Figure& figure, const QRectF& area, const Livery& livery, const QString& text, double size) {
    figure.box(area.adjusted(0.75, 0.75, -0.75, -0.75), livery.fill, livery.color, std::min(4.0, area.height() / 4),
               1.5);
    figure.label(area.adjusted(2, 0, -2, 0), text, {size, livery.type, true, Qt::AlignHCenter});
}

Figure caption_figure(const QString& text, double width, const Theme& colors) {
    Figure figure(width);
    figure.add(text.toUpper(), {11, colors.muted, true});
    return figure;
}

Columns::Columns(const Grid& grid, double width, double type_size, bool fill) : grid_(grid), size_(type_size) {
    constexpr double smallest = 8;
    ColumnNeeds needs = needs_of(grid, size_);
    while (total_of(needs.least) > width && size_ > smallest) needs = needs_of(grid, --size_);
    const double whole = total_of(needs.whole);
    const double least = total_of(needs.least);
    const auto count = static_cast<double>(needs.whole.size());
    for (std::size_t i = 0; i < needs.whole.size(); ++i) {
        if (whole <= width) {
            widths_.push_back(needs.whole[i] + std::min((width - whole) / count, fill ? width : 12.0));
        } else if (least < width) {
            widths_.push_back(needs.least[i] + (needs.whole[i] - needs.least[i]) * (width - least) / (whole - least));
        } else {
            widths_.push_back(needs.least[i] * width / least);
        }
        wordy_.push_back(std::ranges::any_of(
            grid.rows, [i](const auto& row) { return i < row.size() && row[i].size() > (i == 0 ? 4U : 12U); }));
    }
}

double Columns::width() const {
    return total_of(widths_);
}

Figure Columns::cells(const std::vector<std::string>& texts, const Theme& colors, std::optional<int> row) const {
    Figure words(width());
    for (double x = 0; const std::string& text : texts) {
        const auto i = static_cast<std::size_t>(&text - texts.data());
        const bool lit = row && std::ranges::count(grid_.lit, Grid::Cell{*row, static_cast<int>(i)}) > 0;
        const Type type{row ? size_ : size_ - 1, row ? colors.ink : colors.muted, !row || i == 0 || lit,
                        wordy_[i] ? Qt::AlignLeft : Qt::AlignHCenter};
        words.text({x + cell_padding, 2}, widths_[i] - 2 * cell_padding, shown(text), type);
        x += widths_[i];
    }
    Figure figure(width());
    const double height = words.height() + 2;
    if (row && *row % 2 == 0) figure.box({0, 0, width(), height}, colors.band);
    for (const Grid::Cell cell : grid_.lit) {
        if (cell.row != row || cell.column < 0 || cell.column >= count_of(widths_)) continue;
        const double x = std::accumulate(widths_.begin(), widths_.begin() + cell.column, 0.0);
        figure.box({x, 0, widths_[static_cast<std::size_t>(cell.column)], height}, colors.lit, colors.accent, 3, 1.5);
    }
    figure.place(words, {});
    figure.reach(height);
    return figure;
}

Figure Columns::heading(const Theme& colors) const {
    if (std::ranges::all_of(grid_.columns, &std::string::empty)) return Figure(width());
    return cells(grid_.columns, colors, std::nullopt);
}

Figure Columns::row(std::size_t index, const Theme& colors) const {
    return cells(grid_.rows[index], colors, static_cast<int>(index));
}

Figure grid_figure(const Grid& grid, double width, const Theme& colors, double type_size, bool fill) {
    const Type title{type_size - 1, colors.ink, true};
    const double for_title = std::min({width, title.width_of(shown(grid.title)) + 1, mm(70)});
    Columns columns(grid, width, type_size, fill);
    if (!fill && columns.width() < for_title) return grid_figure(grid, for_title, colors, type_size, true);
    Figure figure(fill ? width : columns.width());
    figure.add(shown(grid.title), title);
    figure.add(columns.heading(colors), 1);
    for (std::size_t row = 0; row < grid.rows.size(); ++row) figure.add(columns.row(row, colors));
    return figure;
}

}  // namespace adjutant::ui
