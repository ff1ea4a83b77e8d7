#include "ui/desk/standing.h"

#include <algorithm>

#include "core/text/wording.h"
#include "ui/desk/roster_row.h"
#include "ui/look/parts.h"
#include "ui/look/text.h"

namespace adjutant::ui {

Drawing score_drawing(const BattleView& view, QSizeF room) {
    constexpr double gap = 12;
    const double half = (room.width() - gap) / 2;
    Drawing drawing(room.width());
    for (const Side side : both_sides) {
        const SideView& army = view.sides[side];
        const QString score = abridged(army.name, 18) + "  " + qs(with_commas(army.score));
        const QRectF whole(side == Side::first ? 1 : half + gap - 1, 1, half, room.height() - 2);
        const double taken = std::min(half * 0.45, Type{13, {}, true}.width_of(score) + 18);
        draw_plate(drawing, {whole.topLeft(), QSizeF(taken, whole.height())}, liveries_of(view)[side], score, 13);
        const QString state = qs(breaking_words(army));
        const bool counts = state != qs(army.breaks_in);
        if (!view.verdict)
            drawing.label(whole.adjusted(taken + 7, 0, 0, 0), state,
                          {12.5, counts ? theme().ink : theme().warning, !counts});
        drawing.spot({.area = whole, .tip = qs(view.score_label)});
    }
    return drawing;
}

Drawing brigades_drawing(const BattleView& view, double width) {
    Drawing drawing(width);
    const auto add_row = [&](const RosterRow& row, double gap) {
        Drawing line = roster_row_drawing(row, view, width);
        line.reach(roster_row_height);
        drawing.add(line, gap);
    };
    for (const Side side : both_sides) {
        add_row({side}, side == Side::first ? 0 : 10);
        for (const BrigadeView& brigade : view.sides[side].brigades) {
            add_row({.side = side, .brigade = &brigade}, 2);
            int markers = 0;
            int down = 0;
            for (const UnitView& unit : brigade.units) {
                markers += unit.presence == Presence::on_table ? unit.markers : 0;
                down += unit.stands_in_zone + unit.stands_lost;
            }
            const std::array hurts{markers > 0 ? counted(markers, "marker") : "",
                                   down > 0 ? counted(down, "stand") + " down" : ""};
            if (const std::string hurt = joined(hurts, ", "); !hurt.empty())
                drawing.text({14, drawing.height() - 3}, width - 14, qs(hurt), {11, theme().muted});
        }
    }
    return drawing;
}

}  // namespace adjutant::ui
