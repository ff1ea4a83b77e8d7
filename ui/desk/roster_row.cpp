#include "ui/desk/roster_row.h"

#include <QFontMetricsF>
#include <algorithm>

#include "core/text/wording.h"
#include "ui/look/parts.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

/// Draws a row from the right, and gives what is left to its name.
class RowLayout {
public:
    RowLayout(Drawing& drawing, QColor color) : drawing_(drawing), color_(color), right_(drawing.width() - 10) {}

    void words(const QString& text, const Type& type, double least = 0) {
        const double width = std::max(least, std::min(type.width_of(text) + 1, right_ * 0.45));
        if (!text.isEmpty() || least > 0) drawing_.label(take(width, 6), text, type.aligned(Qt::AlignRight));
    }

    void pips(int filled, int all, double size) {
        const QRectF area = take(all * (size + 2) - 2, 6);
        for (int i = 0; i < all; ++i) {
            const QRectF pip(area.left() + i * (size + 2), (roster_row_height - size) / 2, size, size);
            drawing_.box(pip, i < filled ? color_ : QColor(), i < filled ? color_ : theme().muted, size / 2, 0.9);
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
            drawing_.box({area.left() + i * 5, 6, 3, 9}, i < present ? color_ : theme().rule);
        }
    }

    void name(double left, const QString& text, const Type& type) {
        const QFontMetricsF metrics(typeface(type.size, type.bold));
        const double room = right_ - left;
        drawing_.label({left, 0, room + 2, roster_row_height}, metrics.elidedText(text, Qt::ElideRight, room), type);
    }

private:
    QRectF take(double width, double gap) {
        right_ -= width + gap;
        return {right_ + gap, 0, width, roster_row_height};
    }

    Drawing& drawing_;
    QColor color_;
    double right_;
};

void draw_unit_row(Drawing& drawing, const UnitView& unit, const QColor& color) {
    const Theme& colors = theme();
    RowLayout row(drawing, color);
    const bool present = unit.presence == Presence::on_table;
    const int missing = unit.stands_in_zone + unit.stands_lost;
    if (present) {
        row.words(qs(unit.key_number), {12, colors.muted}, 29);
        if (missing > 0) row.stands(unit.stands.total(), unit.stands.total() + missing);
        row.words(unit.markers > 3 ? "♦" + QString::number(unit.markers) : QString(unit.markers, u'♦'),
                  {12, colors.accent, true});
        if (unit.hidden) row.words("hidden", {11, colors.muted});
        if (unit.formation != Formation::line && unit.formation != Formation::mounted &&
            unit.formation != Formation::unlimbered)
            row.words(qs(key_of(formation_keys, unit.formation)), {11, colors.muted});
    } else {
        row.words(unit.presence == Presence::reserve       ? "to come"
                  : unit.presence == Presence::gone        ? "gone"
                  : unit.presence == Presence::marched_off ? "marched off"
                                                           : "no stands",
                  {11, colors.muted});
    }
    drawing.label({10, 0, 28, roster_row_height}, QString::number(unit.number.value),
                  {13, present ? color : colors.muted, true, Qt::AlignRight});
    row.name(45, qs(unit.name), {13, present ? colors.ink : colors.muted});
}

}  // namespace

Drawing roster_row_drawing(const RosterRow& row, const BattleView& view, double width) {
    const Theme& colors = theme();
    const SideView& side = view.sides[row.side];
    const Livery livery = livery_of(row.side, side_color(row.side, side.color));
    Drawing drawing(width);
    RowLayout layout(drawing, legible(livery.color, colors));
    if (row.lit) drawing.box({6, 0, width - 10, roster_row_height}, colors.lit, {}, 4);
    if (row.unit) {
        draw_unit_row(drawing, *row.unit, legible(livery.color, colors));
    } else if (row.pool) {
        layout.gauge(*row.pool);
        const std::string holders = joined(row.pool->holders, ", ");
        layout.name(14, qs(holders.empty() ? row.pool->label : row.pool->label + ": " + holders),
                    {holders.empty() ? 12.0 : 11.0, colors.muted});
    } else if (row.brigade) {
        if (row.brigade->gauge) layout.gauge(*row.brigade->gauge);
        const QString state = qs(state_of(*row.brigade));
        layout.words(state, {11, state == "spent" ? colors.warning : colors.muted, state == "spent"});
        if (state.isEmpty())
            layout.words(row.brigade->computer ? "computer" : abridged(row.brigade->player, 10), {11, colors.muted});
        layout.name(14, (row.folded ? "▸ " : "") + qs(row.brigade->name), {13, colors.ink, true});
    } else {
        draw_plate(drawing, {6, 0, width - 10, roster_row_height}, livery);
        layout.words(side.computer ? "computer" : qs(side.rating), {12, livery.type});
        layout.name(14, qs(side.name), {14, livery.type, true});
    }
    return drawing;
}

}  // namespace adjutant::ui
