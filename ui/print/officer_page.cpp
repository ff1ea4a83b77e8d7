// The page that shows both sides' officer losses at a glance.

#include <algorithm>

#include "core/report/service_record.h"
#include "core/text/wording.h"
#include "ui/look/text.h"
#include "ui/print/papers.h"

namespace adjutant::ui {
namespace {

/// The changes of each brigade that has any, oldest first. A loss has its number among all the battle's.
using Rolls = std::map<BrigadeId, std::vector<std::pair<int, const OfficerChange*>>>;

void draw_loss_number(Drawing& drawing, QPointF centre, int number, const Dress& dress) {
    const QRectF disc(centre - QPointF(8.5, 8.5), QSizeF(17, 17));
    drawing.box(disc, dress.livery.fill, dress.livery.color, 8.5);
    drawing.label(disc.adjusted(1, 0, -1, 0), QString::number(number), {10, dress.livery.type, true, Qt::AlignHCenter});
}

/// A row for each brigade and a column for each bound.
Drawing lines_of_time(const BattleView& view, const Rolls& rolls, double width, const PaperLook& look) {
    constexpr double names = mm(46);
    constexpr double ends = mm(31);
    constexpr double pitch = 18;
    const Theme& colors = look.neutral.colors;
    const double column = (width - names - ends) / view.bound;
    const auto across = std::max(1, static_cast<int>((column - 4) / pitch));
    const Type caption{10, colors.muted, true, Qt::AlignHCenter};
    Drawing chart(width);
    for (int bound = 1; bound <= view.bound; bound += view.bound / 30 + 1)
        chart.label({names + (bound - 1) * column, 0, column, 16},
                    (column > 56 ? "BOUND " : "") + QString::number(bound), caption);
    chart.label({width - ends, 0, ends, 16}, view.verdict ? "AT THE END" : "NOW", caption);
    for (const Side side : both_sides) {
        const Dress& dress = look.sides[side];
        chart.line({0, chart.height() + 2}, {width, chart.height() + 2}, dress.ink(), 1.4);
        for (const BrigadeView& brigade : view.sides[side].brigades) {
            const auto roll = rolls.find(brigade.id);
            if (!brigade.gauge || (roll == rolls.end() && view.sides[side].brigades.size() > 10)) continue;
            Drawing row(width);
            std::map<int, int> filled;
            for (const auto& [number, change] : roll == rolls.end() ? Rolls::mapped_type() : roll->second) {
                const int place = filled[change->bound]++;
                const int line = place / across;
                const QPointF centre(names + (change->bound - 1) * column + 12 + place % across * pitch,
                                     12 + line * pitch);
                if (change->lost) {
                    draw_loss_number(row, centre, number, dress);
                } else {
                    row.label({centre - QPointF(9, 9), QSizeF(18, 18)}, "+", {17, dress.ink(), true, Qt::AlignHCenter});
                }
            }
            row.text({0, 3}, names - 4, qs(brigade.name),
                     serif(16, dress.ink()).fitted(qs(brigade.name), QSizeF(names - 4, 32)));
            const std::string_view state = state_of(brigade);
            const double head = std::min(21.0, (ends - 6) / std::max(1, brigade.gauge->value));
            for (int left = 0; left < brigade.gauge->value && state.empty(); ++left)
                draw_officer(row, {width - ends + 5 + left * head, 1, head, head}, Hat::bicorne, dress);
            row.label({width - ends + 7, 2, ends - 7, 20}, qs(state), serif(16, colors.warning, Face::italic));
            const double top = chart.height() + 1;
            for (int bound = 0; bound < view.bound; bound += 2)
                chart.box({names + bound * column, top, column, row.height() + 1},
                          dress.plain ? colors.band : dress.tint());
            chart.place(row, {0, top});
        }
    }
    return chart;
}

Drawing roll_of_losses(const BattleView& view, Side side, const Rolls& rolls, double width, const Dress& dress) {
    Drawing roll(width);
    int lost = 0;
    for (const BrigadeView& brigade : view.sides[side].brigades) {
        const auto own = rolls.find(brigade.id);
        if (own == rolls.end()) continue;
        for (bool first = true; const auto& [number, change] : own->second) {
            if (!change->lost) continue;
            ++lost;
            if (std::exchange(first, false)) roll.add(qs(brigade.name), serif(16, dress.ink()), 4);
            const double top = roll.height() + 1;
            draw_loss_number(roll, {9, top + 9}, number, dress);
            roll.text({23, top + 1}, width - 23,
                      "Bound " + QString::number(change->bound) + ". " +
                          shown(change->fight + ". " + capitalized(change->cost)) + '.',
                      {11, dress.colors.ink});
        }
    }
    Drawing whole(width);
    whole.add(qs(view.sides[side].name + ": " + counted(lost, "officer") + " lost"), serif(22, dress.ink()));
    whole.line({0, whole.height()}, {width, whole.height()}, dress.colors.accent, 0.9);
    whole.add(roll);
    return whole;
}

}  // namespace

void add_officer_losses(Document& paper, const Session& session, Viewer viewer, const PaperLook& look) {
    constexpr int most_losses = 120;
    const std::vector<OfficerChange> changes = officer_changes(session, battle_events_of(session, viewer));
    const BattleView view = view_of(session.battle(), session.rules(), viewer);
    Rolls rolls;
    int losses = 0;
    for (const OfficerChange& change : changes) rolls[change.brigade].emplace_back(change.lost ? ++losses : 0, &change);
    if (losses == 0) return;
    const auto draw = [&](double width) {
        Drawing whole = lines_of_time(view, rolls, width, look);
        whole.add("Each number is an officer lost, in the order in which they fell. A + is one who joined.", {10}, 4);
        const double top = whole.height() + mm(2);
        for (double x = 0; const Side side : both_sides)
            whole.place(roll_of_losses(view, side, rolls, width / 2 - mm(3), look.sides[side]),
                        {std::exchange(x, width / 2 + mm(3)), top});
        return whole;
    };
    const QSizeF room(Document::width, mm(205));
    const auto page = losses > most_losses ? std::nullopt : fitted_to(room, {1.0, 0.9, 0.82, 0.75, 0.68, 0.62}, draw);
    paper.heading("Officers lost");
    if (page) return paper.pictures({*page}, "Both sides' officer losses");
    paper.say(qs(with_commas(losses)) + " officers fell, too many for one page. The review by brigade lists each one.");
}

}  // namespace adjutant::ui
