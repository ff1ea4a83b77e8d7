#include "ui/desk/desk_parts.h"

#include <algorithm>

#include "ui/desk/odds_drawing.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

Drawing number_plate(const UnitView& unit, const BattleView& view) {
    const QString text = QString::number(unit.number.value);
    Drawing plate(Type{13, {}, true}.width_of(text) + 15);
    draw_plate(plate, {1, 1, plate.width() - 2, 21}, liveries_of(view)[unit.side], text, 13);
    plate.skip(1);
    return plate;
}

QString number_and_name(const UnitView& unit) {
    return QString::number(unit.number.value) + ' ' + qs(unit.name);
}

}  // namespace

void add_working(Column& column, const Prompt& prompt, const PerSide<Livery>& liveries, bool terse) {
    const Theme& colors = theme();
    column.caption(shown(prompt.section));
    column.text(shown(prompt.heading), {18, colors.ink, true});
    for (bool after_total = true; const WorkingLine& line : prompt.working) {
        if (terse && !line.total) continue;
        column.row(shown(line.label), {14, line.total ? colors.ink : colors.muted, line.total}, shown(line.value),
                   {14, colors.ink, line.total}, line.total && !after_total);
        after_total = line.total;
    }
    for (const Grid& chart : prompt.charts) column.picture(grid_drawing(chart, column.room(), colors, 12, true), 8);
    if (prompt.odds) column.picture(odds_drawing(*prompt.odds, column.room(), liveries), 6);
}

void add_form(Column& column, std::span<const MeleePart> form) {
    const Theme& colors = theme();
    for (const MeleePart& row : form) {
        const bool asked = row.state == MeleePart::State::asked;
        const QString mark = asked ? "›  " : row.state == MeleePart::State::done ? "✓ " : "·  ";
        column.row(mark + qs(row.label), {13, asked ? colors.ink : colors.muted, asked}, shown(row.value),
                   {13, colors.ink}, &row == form.data());
    }
}

void add_orders(Column& column, std::span<const OrderRow> orders) {
    for (const OrderRow& row : orders) {
        column.text(shown(row.who), {13, theme().ink, true}, 4);
        column.text(shown(row.what), {13, theme().ink}, 0, 12);
    }
}

void add_story(Column& column, std::span<const std::string> lines, std::size_t most) {
    for (const std::string& line : lines.last(std::min(most, lines.size())))
        column.text(shown(line), {13, &line == &lines.back() ? theme().ink : theme().muted}, 2);
}

void add_keys(Column& column, std::span<const KeyHint> hints, KeyRank rank, const Press& press, double gap) {
    const auto enter = std::ranges::find(hints, "Enter", &KeyHint::name);
    const auto likely = std::ranges::find_if(hints, [&](const KeyHint& hint) {
        return enter != hints.end() && &hint != &*enter && hint.label == enter->label;
    });
    std::vector<ButtonFace> faces;
    for (auto hint = hints.begin(); hint != hints.end(); ++hint) {
        if (hint == enter && likely != hints.end()) continue;
        ButtonFace& face = faces.emplace_back(key_face(qs(hint->name), shown(hint->label), column.room(),
                                                       hint == likely ? KeyRank::likely_answer : rank, {}));
        if (!hint->presses.empty()) face.click = [press, keys = hint->presses] { press(keys); };
    }
    column.buttons(std::move(faces), gap, rank == KeyRank::other ? Column::Flow::run_on : Column::Flow::columns);
}

void add_counts(Column& column, std::span<const KeyHint> counts, const Press& press) {
    std::vector<ButtonFace> faces;
    for (const KeyHint& count : counts) {
        Drawing drawing(
            std::clamp((column.room() + 3) / count_of(counts) - 3, counts.back().name.size() > 2 ? 48.0 : 36.0, 56.0));
        const QRectF box(1, 1, drawing.width() - 2, 28);
        drawing.box(box, theme().panel, blend(theme().rule, theme().muted, 0.5), 6);
        drawing.label(box, qs(count.name), {16, theme().ink, true, Qt::AlignHCenter});
        drawing.skip(1);
        faces.push_back({qs(count.label), std::move(drawing), [press, keys = count.presses] { press(keys); }});
    }
    column.buttons(std::move(faces), 6, Column::Flow::tight);
}

void add_list(Column& column, std::span<const ListRow> list, const BattleView& view, const Pick& pick,
              const Press& press) {
    // A long list goes in two columns, without the names.
    const bool brief = list.size() > 8;
    std::vector<ButtonFace> faces;
    for (const ListRow& row : list) {
        const UnitView* unit = find_unit(view, row.unit);
        if (unit == nullptr) continue;
        const Drawing plate = number_plate(*unit, view);
        const QString needs = qs(row.needs);
        const Type type{14, theme().ink, true, Qt::AlignRight};
        ButtonFace fails = key_face(QChar(row.fails), brief ? "" : "fails", column.room(), KeyRank::other,
                                    [press, row] { press({row.fails}); });
        fails.name = QString::number(row.unit.value) + " fails";
        const double beside = row.fails != 0 ? fails.drawing.width() + 3 : 0;
        Drawing drawing((brief ? column.room() / 2 - 2 : column.room()) - beside);
        drawing.place(plate, {});
        const QRectF rest(plate.width() + 6, 0, drawing.width() - plate.width() - 9, plate.height());
        if (!brief) drawing.label(rest.adjusted(0, 0, -type.width_of(needs) - 6, 0), qs(row.name), {14, theme().ink});
        drawing.label(rest, needs, brief ? type.aligned(Qt::AlignLeft) : type);
        faces.push_back({number_and_name(*unit) + ", " + needs, std::move(drawing), [pick, row] { pick(row.unit); }});
        if (row.fails != 0) faces.push_back(std::move(fails));
    }
    column.buttons(std::move(faces), 6, Column::Flow::tight);
}

void add_candidates(Column& column, std::vector<UnitNumber> units, const BattleView& view, const Pick& pick) {
    std::ranges::sort(units);
    std::vector<ButtonFace> faces;
    for (const UnitNumber number : units) {
        if (const UnitView* unit = find_unit(view, number))
            faces.push_back(
                {number_and_name(*unit), number_plate(*unit, view), [pick, number] { pick(number); }, qs(unit->name)});
    }
    if (faces.empty()) return;
    column.caption("The rules allow", 10);
    column.buttons(std::move(faces), 2, Column::Flow::tight);
}

void add_jobs(Column& column, std::span<const JobRow> jobs, const std::function<void(const JobRow&)>& tick) {
    std::vector<ButtonFace> faces;
    for (const JobRow& job : jobs) {
        Drawing drawing(column.room());
        drawing.box({1.5, 3.5, 14, 14}, theme().panel, theme().muted, 3);
        drawing.text({23, 1}, drawing.width() - 23, shown(job.whole()), {14, theme().ink});
        faces.push_back({shown(job.whole()), std::move(drawing), [tick, job] { tick(job); }, "Done", true});
    }
    column.buttons(std::move(faces), 2);
}

}  // namespace adjutant::ui
