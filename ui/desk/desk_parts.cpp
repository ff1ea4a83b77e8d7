#include "ui/desk/desk_parts.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "ui/desk/odds_drawing.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

Drawing number_plate(const QString& text, const Livery& livery, double height = 22) {
    Drawing plate(std::max(height + 4, Type{13, {}, true}.width_of(text) + 15));
    draw_plate(plate, {1, 1, plate.width() - 2, height}, livery, text, 13);
    plate.skip(1);
    return plate;
}

ButtonFace number_face(const QString& shown_as, const QString& name, double width, std::function<void()> click) {
    Drawing drawing(width);
    const QRectF box(1, 1, width - 2, 34);
    drawing.box(box, theme().panel, blend(theme().rule, theme().muted, 0.5), 6);
    drawing.label(box, shown_as, {16, theme().ink, true, Qt::AlignHCenter});
    drawing.skip(1);
    return {name, std::move(drawing), std::move(click)};
}

/// What a click types: nothing that was typed before it runs into it.
std::string clicked(const KeyHint& hint) {
    const char first = hint.presses.front();
    if (first == keys::enter) return {keys::confirm};
    return first == keys::backspace || first == keys::afresh || first == chord_sign ? hint.presses
                                                                                    : keys::afresh + hint.presses;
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

void add_keys(Column& column, std::span<const KeyHint> hints, KeyRank rank, const Press& press, double gap,
              const std::string& typed) {
    const auto enter = std::ranges::find(hints, "Enter", &KeyHint::name);
    const auto likely = std::ranges::find_if(hints, [&](const KeyHint& hint) {
        return enter != hints.end() && &hint != &*enter && hint.label == enter->label;
    });
    const auto faces_at = [&](double least) {
        std::vector<ButtonFace> faces;
        for (auto hint = hints.begin(); hint != hints.end(); ++hint) {
            if (hint == enter && likely != hints.end()) continue;
            const bool is_main = rank == KeyRank::answer && (hint == likely || hint == enter);
            const QString label = hint == enter && !typed.empty() ? qs(typed) : shown(hint->label);
            faces.push_back(key_face(
                qs(hint->name) + (hint == likely ? ", Enter" : ""), label, column.room(),
                is_main ? KeyRank::likely_answer : rank, [press, keys = clicked(*hint)] { press(keys); }, least));
        }
        return faces;
    };
    std::vector<ButtonFace> faces = faces_at(0);
    if (rank == KeyRank::answer && !faces.empty()) {
        const double widest = std::ranges::max(
            faces | std::views::transform([](const ButtonFace& face) { return face.drawing.width(); }));
        int across = std::min(count_of(faces), 4);
        while (across > 1 && column.share(across) < widest) --across;
        faces = faces_at(column.share(across));
    }
    column.buttons(std::move(faces), gap);
}

void add_counts(Column& column, std::span<const KeyHint> counts, const Press& press) {
    if (counts.empty()) return;
    const int most_across = counts.back().name.size() > 2 ? 6 : 7;
    const int rows = (count_of(counts) + most_across - 1) / most_across;
    const double width = column.share(std::max(4, (count_of(counts) + rows - 1) / rows));
    std::vector<ButtonFace> faces;
    for (const KeyHint& count : counts)
        faces.push_back(
            number_face(qs(count.name), qs(count.label), width, [press, keys = count.presses] { press(keys); }));
    column.buttons(std::move(faces), 6);
}

void add_keypad(Column& column, const Prompt& prompt, const Press& press) {
    const bool is_length = prompt.moving || prompt.entry_label == "Distance";
    const std::array<std::tuple<const char*, const char*, char>, 3> signs{
        {{is_length ? "." : ",", is_length ? "Point" : "Comma", is_length ? '.' : ','},
         {"←", "Rub out", keys::backspace},
         {"Enter", "Enter", keys::confirm}}};
    std::vector<ButtonFace> faces;
    for (const char digit : std::string_view("1234567890"))
        faces.push_back(number_face(QChar(digit), QChar(digit), column.share(7),
                                    [press, digit] { press({keys::clicked, digit}); }));
    for (const auto& [sign, name, key] : signs) {
        const double width = key == keys::confirm ? 2 * column.share(7) + Column::button_space : column.share(7);
        faces.push_back(number_face(
            sign, name, width,
            prompt.entry.empty() && key != '.' ? nullptr : std::function([press, key = key] { press({key}); })));
    }
    column.buttons(std::move(faces), 4);
}

void add_cards(Column& column, const Prompt& prompt, bool terse) {
    std::span<const CardTurned> cards = prompt.cards;
    // A step that is under way for no unit is the next card's.
    const bool is_past = prompt.under_way && prompt.involved.empty();
    if (terse && cards.size() > 2) {
        std::vector<std::string> earlier;
        for (const CardTurned& card : cards.first(cards.size() - 1)) earlier.push_back(card.title);
        column.text(shown(fmt::format("Turned before it: {}.", fmt::join(earlier, "; "))), {12, theme().muted}, 2);
        cards = cards.last(1);
    }
    if (cards.size() > 1) column.caption("The cards, as they were turned", 4);
    for (const CardTurned& card : cards) {
        const bool is_last = &card == &cards.back() && !is_past;
        column.text((cards.size() > 1 ? ""
                     : is_past        ? "An earlier card: "
                                      : "Card: ") +
                        shown(card.title + (card.effect.empty() ? "" : ". " + card.effect)),
                    {is_last ? 13.0 : 12.0, is_last ? theme().ink : theme().muted, is_last}, 2);
    }
}

void add_result(Column& column, const FightResult& result, const BattleView& view) {
    constexpr std::size_t most_lines = 12;
    Drawing words(column.room() - 24);
    words.add(shown(result.headline), {21, Qt::white, true});
    words.add(shown(result.lines.front()), {13, Qt::white, true}, 2);
    for (const std::string& line : std::span(result.lines).last(std::min(most_lines, result.lines.size() - 1)))
        words.add(shown(line), {13, Qt::white}, 1);
    Drawing drawing(column.room());
    drawing.box({0, 0, column.room(), words.height() + 20},
                result.winner ? liveries_of(view)[*result.winner].color : theme().ribbon, {}, 9);
    drawing.place(words, {12, 9});
    column.picture(drawing, 4);
}

void add_list(Column& column, std::span<const ListRow> list, const BattleView& view, const Pick& pick,
              const Press& press) {
    // A long list goes in two columns, without the names.
    const bool brief = list.size() > 8;
    std::vector<ButtonFace> faces;
    for (const ListRow& row : list) {
        const UnitView* unit = find_unit(view, row.unit);
        if (unit == nullptr) continue;
        const Drawing plate = number_plate(QString::number(row.unit.value), liveries_of(view)[unit->side], 28);
        const QString needs = qs(row.needs);
        const Type type{14, theme().ink, true, Qt::AlignRight};
        ButtonFace fails =
            key_face(QChar(row.fails), "fails", column.room(), KeyRank::other, [press, row] { press({row.fails}); });
        fails.name = QString::number(row.unit.value) + " fails";
        const double beside = row.fails != 0 ? fails.drawing.width() + 3 : 0;
        Drawing drawing((brief ? column.share(2) : column.room()) - beside);
        drawing.place(plate, {});
        const QRectF rest(plate.width() + 6, 0, drawing.width() - plate.width() - 9, plate.height());
        if (!brief) drawing.label(rest.adjusted(0, 0, -type.width_of(needs) - 6, 0), qs(row.name), {14, theme().ink});
        drawing.label(rest, brief ? QString(needs).remove("needs ") : needs,
                      brief ? type.aligned(Qt::AlignLeft) : type);
        faces.push_back({number_and_name(*unit) + ", " + needs, std::move(drawing), [pick, row] { pick(row.unit); }});
        if (row.fails != 0) faces.push_back(std::move(fails));
    }
    column.buttons(std::move(faces), 6);
}

void add_candidates(Column& column, std::vector<UnitNumber> units, const BattleView& view, const Pick& pick) {
    std::ranges::sort(units);
    std::vector<ButtonFace> faces;
    for (const UnitNumber number : units) {
        if (const UnitView* unit = find_unit(view, number))
            faces.push_back({number_and_name(*unit),
                             number_plate(QString::number(number.value), liveries_of(view)[unit->side], 32),
                             [pick, number] { pick(number); }, qs(unit->name)});
    }
    column.buttons(std::move(faces), 6);
}

void add_jobs(Column& column, std::span<const JobRow> jobs, const BattleView& view,
              const std::function<void(const JobRow&)>& tick) {
    std::vector<ButtonFace> faces;
    for (const JobRow& job : jobs) {
        const Drawing plate =
            number_plate(job.unit == UnitNumber() ? "•" : QString::number(job.unit.value), liveries_of(view)[job.side]);
        Drawing drawing(column.room());
        drawing.place(plate, {});
        drawing.text({plate.width() + 6, 2}, drawing.width() - plate.width() - 30, shown(job.text), {14, theme().ink});
        drawing.box({drawing.width() - 20, 3.5, 17, 17}, theme().panel, theme().muted, 3);
        faces.push_back({shown(job.whole()), std::move(drawing), [tick, job] { tick(job); }, "Done", true});
    }
    column.buttons(std::move(faces), 2);
}

}  // namespace adjutant::ui
