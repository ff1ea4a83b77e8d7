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

/// What each column needs, from least to most.
struct ColumnNeeds {
    std::vector<double> words;   ///< To keep each word whole.
    std::vector<double> cells;   ///< To keep each cell on one line.
    std::vector<double> whole;   ///< To keep its heading on one line too.
    std::vector<int> wordiness;  ///< Its cells of words, less its cells of numbers.

    void take(const std::vector<std::string>& texts, const Type& type, bool heading) {
        for (auto* needs : {&words, &cells, &whole}) needs->resize(std::max(needs->size(), texts.size()));
        wordiness.resize(whole.size());
        for (std::size_t i = 0; i < texts.size(); ++i) {
            const QString text = shown(texts[i]);
            const double width = type.width_of(text) + 2 * cell_padding + 1;
            for (const QString& word : width > words[i] ? QString(text).replace('-', "- ").split(' ') : QStringList()) {
                words[i] = std::max(words[i], type.width_of(word.left(16)) + 2 * cell_padding + 1);
            }
            cells[i] = std::max({cells[i], words[i], heading ? std::min(width, width / 2 + type.size) : width});
            whole[i] = std::max({whole[i], cells[i], width});
            const auto letters = std::ranges::count_if(text, [](QChar letter) { return letter.isLetter(); });
            if (!heading && !text.isEmpty()) wordiness[i] += letters * 5 > text.size() * 2 ? 1 : -1;
        }
    }
};

ColumnNeeds needs_of(std::span<const Grid> grids, double size) {
    ColumnNeeds needs;
    for (const Grid& grid : grids) {
        needs.take(grid.columns, {.size = size - 1, .bold = true}, true);
        for (const auto& row : grid.rows) needs.take(row, {.size = size, .bold = true}, false);
    }
    return needs;
}

/// Widths between `least` and `most` that add up to `width`. The columns that want least more get it first.
std::vector<double> shared_out(std::vector<double> least, const std::vector<double>& most, double width) {
    std::vector<std::size_t> order(least.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return most[i] - least[i]; });
    double spare = width - total_of(least);
    for (auto waiting = static_cast<double>(order.size()); const std::size_t i : order) {
        const double given = std::min(most[i] - least[i], spare / waiting--);
        least[i] += given;
        spare -= given;
    }
    return least;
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

void draw_plate(Drawing& drawing, const QRectF& area, const Livery& livery, const QString& text, double size) {
    drawing.box(area.adjusted(0.75, 0.75, -0.75, -0.75), livery.fill, livery.color, std::min(4.0, area.height() / 4),
                1.5);
    drawing.label(area.adjusted(2, 0, -2, 0), text, {size, livery.type, true, Qt::AlignHCenter});
}

Drawing caption_drawing(const QString& text, double width, const Theme& colors) {
    Drawing drawing(width);
    drawing.add(text.toUpper(), {11, colors.muted, true});
    return drawing;
}

Columns::Columns(std::span<const Grid> grids, double width, double type_size, bool fill) : size_(type_size) {
    constexpr double smallest = 8;
    ColumnNeeds needs = needs_of(grids, size_);
    while (total_of(needs.words) > width && size_ > smallest) needs = needs_of(grids, --size_);
    if (const double whole = total_of(needs.whole); whole <= width) {
        widths_ = needs.whole;
        for (double& one : widths_) one += std::min((width - whole) / count_of(widths_), fill ? width : 12.0);
    } else if (total_of(needs.cells) <= width) {
        widths_ = shared_out(needs.cells, needs.whole, width);
    } else if (const double words = total_of(needs.words); words <= width) {
        widths_ = shared_out(needs.words, needs.cells, width);
    } else {
        for (const double one : needs.words) widths_.push_back(one * width / words);
    }
    for (const int wordiness : needs.wordiness) wordy_.push_back(wordiness > 0);
}

double Columns::width() const {
    return total_of(widths_);
}

Drawing Columns::cells(const Grid& grid, std::optional<int> row, const Theme& colors) const {
    const std::vector<std::string>& texts = row ? grid.rows[static_cast<std::size_t>(*row)] : grid.columns;
    Drawing words(width());
    for (double x = 0; const std::string& text : texts) {
        const auto i = static_cast<std::size_t>(&text - texts.data());
        const bool lit = row && std::ranges::count(grid.lit, Grid::Cell{*row, static_cast<int>(i)}) > 0;
        const Type type{row ? size_ : size_ - 1, row ? colors.ink : colors.muted, !row || i == 0 || lit,
                        wordy_[i] ? Qt::AlignLeft : Qt::AlignHCenter};
        words.text({x + cell_padding, 2}, widths_[i] - 2 * cell_padding, shown(text), type);
        x += widths_[i];
    }
    Drawing drawing(width());
    const double height = words.height() + 2;
    if (row && *row % 2 == 0) drawing.box({0, 0, width(), height}, colors.band);
    for (const Grid::Cell cell : grid.lit) {
        if (cell.row != row || cell.column < 0 || cell.column >= count_of(widths_)) continue;
        const double x = std::accumulate(widths_.begin(), widths_.begin() + cell.column, 0.0);
        drawing.box({x, 0, widths_[static_cast<std::size_t>(cell.column)], height}, colors.lit, colors.accent, 3, 1.5);
    }
    drawing.place(words, {});
    drawing.reach(height);
    return drawing;
}

Drawing Columns::heading(const Grid& grid, const Theme& colors) const {
    if (std::ranges::all_of(grid.columns, &std::string::empty)) return Drawing(width());
    return cells(grid, std::nullopt, colors);
}

Drawing Columns::row(const Grid& grid, std::size_t index, const Theme& colors) const {
    return cells(grid, static_cast<int>(index), colors);
}

Drawing grid_drawing(const Grid& grid, double width, const Theme& colors, double type_size, bool fill) {
    const Type title{type_size - 1, colors.ink, true};
    const double for_title = std::min({width, title.width_of(shown(grid.title)) + 1, mm(70)});
    const Columns columns({&grid, 1}, width, type_size, fill);
    if (!fill && columns.width() < for_title) return grid_drawing(grid, for_title, colors, type_size, true);
    Drawing drawing(fill ? width : columns.width());
    drawing.add(shown(grid.title), title);
    drawing.add(columns.heading(grid, colors), 1);
    for (std::size_t row = 0; row < grid.rows.size(); ++row) drawing.add(columns.row(grid, row, colors));
    return drawing;
}

}  // namespace adjutant::ui
