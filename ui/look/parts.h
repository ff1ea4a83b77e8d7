#pragma once

#include <span>

#include "core/view/battle_view.h"
#include "core/view/sheet.h"
#include "ui/look/drawing.h"
#include "ui/look/look.h"

// Small drawings that several panels and pages share.
namespace adjutant::ui {

/// How a side is marked. The first is solid and the second hollow, so that they differ without colour.
struct Livery {
    QColor color;
    QColor fill;
    QColor type;  ///< On the fill.
};

Livery livery_of(Side side, const QColor& color);
PerSide<Livery> liveries_of(const BattleView& view);
PerSide<Livery> paper_liveries();

/// A plate in a side's livery, with a few characters on it.
void draw_plate(Drawing& drawing, const QRectF& area, const Livery& livery, const QString& text = {}, double size = 12);

/// The small capitals that head a part of a panel.
Drawing caption_drawing(const QString& text, double width, const Theme& colors);

/// The columns of one table, or of several that are to line up, sized to what they hold.
class Columns {
public:
    /// With `fill` the table takes all of `width`, and otherwise no more than it needs.
    Columns(std::span<const Grid> grids, double width, double type_size, bool fill);

    double width() const;
    /// `grid` is one of those that it was sized for.
    Drawing heading(const Grid& grid, const Theme& colors) const;
    Drawing row(const Grid& grid, std::size_t index, const Theme& colors) const;

private:
    Drawing cells(const Grid& grid, std::optional<int> row, const Theme& colors) const;

    double size_;
    std::vector<double> widths_;
    std::vector<bool> wordy_;
};

/// A whole small table under its title, with the cells in use lit.
Drawing grid_drawing(const Grid& grid, double width, const Theme& colors, double type_size, bool fill = false);

}  // namespace adjutant::ui
