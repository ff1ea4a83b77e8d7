#include "ui/desk/prompt_drawing.h"

#include <algorithm>

#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

Drawing odds_bar(const OddsView& odds, double width, const PerSide<Livery>& liveries) {
    const Theme& colors = theme();
    Drawing drawing(width);
    double x = 0;
    for (const OddsView::Share& share : odds.shares) {
        const bool first = &share == odds.shares.data();
        const Livery neutral =
            first ? Livery{0x4c7a45, 0x4c7a45, Qt::white} : Livery{colors.rule, colors.rule, colors.ink};
        const Livery livery = share.side ? liveries[*share.side] : neutral;
        // Rounded apart, two halves of a per cent would make 101.
        const QString chance = percent(share.chance + (first ? 1e-13 : -1e-13));
        const QRectF part(x, 0, width * share.chance, 22);
        if (part.width() > 2) draw_plate(drawing, part, livery, part.width() > 34 ? chance : "", 13);
        const QString name = shown(share.label) + (part.width() > 34 ? "" : ' ' + chance);
        drawing.text({first ? 0 : width / 2, 24}, width / 2, name,
                     {12, colors.muted, false, first ? Qt::AlignLeft : Qt::AlignRight});
        x += part.width();
    }
    return drawing;
}

/// A bar for each outcome that is likely enough to see.
Drawing odds_histogram(const OddsView& odds, double width, const PerSide<Livery>& liveries) {
    constexpr double tallest = 34;
    std::span<const OddsView::Share> shares = odds.shares;
    const double most = std::ranges::max(shares, {}, &OddsView::Share::chance).chance;
    while (shares.size() > 6 && std::min(shares.front().chance, shares.back().chance) < most / 60) {
        shares = shares.front().chance < shares.back().chance ? shares.subspan(1) : shares.first(shares.size() - 1);
    }
    const Type small{11, theme().muted, false, Qt::AlignHCenter};
    const double pitch = width / static_cast<double>(shares.size());
    const bool terse = shares.size() > 5;
    const std::size_t every = shares.size() / 13 + 1;
    Drawing drawing(width);
    for (std::size_t i = 0; i < shares.size(); ++i) {
        const OddsView::Share& share = shares[i];
        const QRectF column(static_cast<double>(i) * pitch, 0, pitch, tallest + 32);
        const double height = std::max(1.0, tallest * share.chance / std::max(most, 1e-9));
        const QColor color = share.side ? legible(liveries[*share.side].color, theme()) : theme().accent;
        drawing.box({column.x() + pitch * 0.1, 15 + tallest - height, pitch * 0.8, height}, color, {}, 1.5);
        const QString name = shown(share.label);
        drawing.spot({.area = column, .tip = name + ": " + percent(share.chance)});
        if (i % every != 0) continue;
        const double spread = pitch * static_cast<double>(every);
        const double left = column.center().x() - spread / 2;
        drawing.label({left, tallest - height, spread, 15}, percent(share.chance), small);
        const bool counted = !name.isEmpty() && name.front().isDigit();
        drawing.text({left, tallest + 16}, spread, terse && counted ? name.section(' ', 0, 0) : name, small);
    }
    return drawing;
}

/// With `likely`, Enter gives the same answer, and its cap follows the words.
Drawing key_drawing(const KeyHint& hint, double most, bool answer, bool likely, const Press& press) {
    const Theme& colors = theme();
    const QColor edge = blend(colors.rule, colors.muted, 0.5);
    const Type cap{answer ? 12.0 : 11.0, colors.ink, true, Qt::AlignHCenter};
    const Type words{answer ? 14.0 : 12.0, answer ? colors.ink : colors.muted};
    const QString name = qs(hint.name);
    const QString label = shown(hint.label);
    const double least = answer ? 22 : 20;
    const QRectF key(0, 0,
                     name.size() == 1 ? least : std::clamp(cap.width_of(name) + 10, least, std::max(least, most / 2)),
                     answer ? 21 : 18);
    const double after = likely ? cap.width_of("Enter") + 16 : 0;
    Drawing drawing(std::min(most, key.width() + 6 + words.width_of(label) + 1 + after));
    drawing.box(key, colors.panel, edge, 4);
    drawing.label(key, name, cap);
    drawing.text({key.width() + 6, (key.height() - words.line_height()) / 2}, drawing.width() - key.width() - 6 - after,
                 label, words);
    if (likely) {
        const QRectF enter(drawing.width() - after + 6, 0, after - 6, key.height());
        drawing.box(enter, colors.lit, colors.accent, 4);
        drawing.label(enter, "Enter", cap);
    }
    if (press && !hint.presses.empty()) {
        drawing.spot({QRectF(-2, -1, drawing.width() + 5, drawing.height() + 2), "key " + name,
                      [press, keys = hint.presses] { press(keys); }});
    }
    return drawing;
}

/// In as many even columns as the longest allows, or else run on, which takes less room.
Drawing hints_drawing(const std::vector<KeyHint>& hints, double width, bool answers, const Press& press) {
    constexpr double gap = 10;
    std::vector<Drawing> parts;
    double widest = 1;
    const auto enter = std::ranges::find(hints, "Enter", &KeyHint::name);
    const auto likely = std::ranges::find_if(hints, [&](const KeyHint& hint) {
        return enter != hints.end() && &hint != &*enter && hint.label == enter->label;
    });
    for (auto hint = hints.begin(); hint != hints.end(); ++hint) {
        if (hint == enter && likely != hints.end()) continue;
        parts.push_back(key_drawing(*hint, width, answers, hint == likely, press));
        widest = std::max(widest, parts.back().width());
    }
    const int columns = static_cast<int>((width + gap) / (widest + gap));
    if (columns < 2 && !answers) return flowed(parts, width, {gap, 4});
    for (Drawing& part : parts) {
        Drawing cell((width + gap) / std::max(columns, 1) - gap);
        cell.add(part);
        part = std::move(cell);
    }
    return flowed(parts, width, {gap, 4});
}

Drawing entry_drawing(const Prompt& prompt, double width, const QColor& edge) {
    const Theme& colors = theme();
    Drawing drawing(width);
    const Type name{14, colors.ink, true};
    const QString label = shown(prompt.entry_label);
    const bool beside = !prompt.wants_text && name.width_of(label) < width * 0.45;
    if (!beside) drawing.add(label, name);
    const double left = beside ? name.width_of(label) + 12 : 0;
    const QRectF field(left, beside ? 0 : drawing.height() + 3, width - left, 38);
    if (beside) drawing.label({0, 0, left, field.height()}, label, name);
    drawing.box(field, colors.panel, edge, 6, 2);
    drawing.spot({field.adjusted(6, 3, -6, -3), "entry"});
    if (prompt.wants_text) return drawing;
    const QRectF inside = field.adjusted(12, 0, -10, 0);
    const QString typed = qs(prompt.entry);
    const Type type = Type{23, colors.ink, true}.fitted(typed, inside.width());
    drawing.label(inside, typed, type);
    if (typed.isEmpty()) drawing.label(inside.adjusted(6, 0, 0, 0), shown(prompt.placeholder), {18, colors.muted});
    const double caret = inside.left() + type.width_of(typed) + 2;
    drawing.line({caret, field.top() + 7}, {caret, field.bottom() - 7}, colors.ink, 1.5);
    return drawing;
}

}  // namespace

Drawing odds_drawing(const OddsView& odds, double width, const PerSide<Livery>& liveries) {
    Drawing drawing(width);
    if (odds.shares.empty()) return drawing;
    drawing.add(shown(odds.title) + (odds.estimate ? " (an estimate)" : ""), {12, theme().muted});
    drawing.add((odds.shares.size() <= 2 ? odds_bar : odds_histogram)(odds, width, liveries), 3);
    return drawing;
}

Drawing working_drawing(const Prompt& prompt, double width, const PerSide<Livery>& liveries) {
    const Theme& colors = theme();
    Drawing drawing(width);
    drawing.add(caption_drawing(shown(prompt.section), width, colors));
    drawing.add(shown(prompt.heading), {18, colors.ink, true});
    if (!prompt.working.empty()) drawing.skip(4);
    for (const WorkingLine& line : prompt.working) {
        const Type value{14, colors.ink, line.total, Qt::AlignRight};
        const double taken = std::min(value.width_of(shown(line.value)) + 1, width * 0.55);
        const bool sums = line.total && &line != prompt.working.data() && !(&line - 1)->total;
        if (sums) drawing.line({0, drawing.height() + 1}, {width, drawing.height() + 1}, colors.rule);
        const double y = drawing.height() + 2;
        drawing.text({0, y}, width - taken - 8, shown(line.label),
                     {14, line.total ? colors.ink : colors.muted, line.total});
        drawing.text({width - taken, y}, taken, shown(line.value), value);
    }
    for (const Grid& chart : prompt.charts) drawing.add(grid_drawing(chart, width, colors, 12, true), 8);
    if (prompt.odds) drawing.add(odds_drawing(*prompt.odds, width, liveries), 9);
    return drawing;
}

Drawing so_far_drawing(const Prompt& prompt, QSizeF room) {
    Drawing drawing(room.width());
    for (auto line = prompt.so_far.rbegin(); line != prompt.so_far.rend(); ++line) {
        const bool latest = line == prompt.so_far.rbegin();
        Drawing longer(room.width());
        longer.text({0, 0}, 14, "›", {13, theme().accent, true});
        longer.text({12, 0}, room.width() - 12, shown(*line), {13, latest ? theme().ink : theme().muted});
        longer.add(drawing, 1);
        if (!latest && longer.height() > room.height()) break;
        drawing = std::move(longer);
    }
    return drawing;
}

Drawing candidates_drawing(const Prompt& prompt, const BattleView& view, double width, const Pick& pick) {
    // A longer list would push all else off the desk, and would not be read.
    constexpr std::size_t most = 32;
    Drawing drawing(width);
    if (prompt.candidates.empty() || prompt.candidates.size() > most || !prompt.advice.empty()) return drawing;
    const PerSide<Livery> liveries = liveries_of(view);
    std::vector<UnitNumber> numbers = prompt.candidates;
    std::ranges::sort(numbers);
    std::vector<Drawing> plates;
    for (const UnitNumber number : numbers) {
        const UnitView* unit = find_unit(view, number);
        if (!unit) continue;
        const QString text = QString::number(number.value);
        const QRectF area(0, 0, Type{13, {}, true}.width_of(text) + 13, 21);
        Drawing& plate = plates.emplace_back(area.width());
        draw_plate(plate, area, liveries[unit->side], text, 13);
        plate.spot({area, "unit " + text, [pick, number] { pick(number); }, qs(unit->name)});
    }
    drawing.add(caption_drawing("The rules allow", width, theme()));
    drawing.add(flowed(plates, width, {4, 4}), 3);
    return drawing;
}

Drawing question_drawing(const Prompt& prompt, double width, const PerSide<Livery>& liveries, const Press& press,
                         const std::vector<KeyHint>& more_keys) {
    constexpr double padding = 12;
    const Theme& colors = theme();
    Drawing inside(width - 2 * padding);
    const double indent = prompt.side ? 20 : 0;
    if (prompt.side) draw_plate(inside, {0, 6, 13, 13}, liveries[*prompt.side]);
    inside.text({indent, 0}, inside.width() - indent, shown(prompt.title), {18, colors.ink, true});
    inside.add(shown(prompt.detail), {13, colors.ink}, 3);
    if (!prompt.advice.empty()) {
        const double top = inside.height() + 7;
        const double foot = inside.text({10, top}, inside.width() - 10, shown(prompt.advice), {14, colors.ink, true});
        inside.box({0, top, 3, foot - top}, colors.accent);
    }
    if (!prompt.entry_label.empty() || prompt.wants_text) {
        const QColor edge = prompt.side ? legible(liveries[*prompt.side].color, colors) : colors.accent;
        inside.add(entry_drawing(prompt, inside.width(), edge), 9);
    }
    inside.add(shown(prompt.warning), {13, colors.warning, true}, 7);
    const double asked = inside.height();
    inside.add(hints_drawing(prompt.choices, inside.width(), true, press), 9);
    inside.add(hints_drawing(more_keys, inside.width(), false, press), 9);

    Drawing drawing(width);
    drawing.box({0, 0, width, inside.height() + 2 * padding - 2}, colors.card, colors.accent, 9, 1.5);
    drawing.spot({{0, 0, width, asked + 2 * padding}, "question"});
    drawing.place(inside, {padding, padding - 2});
    return drawing;
}

Drawing keys_drawing(const std::vector<KeyHint>& keys, double width, const Press& press) {
    return hints_drawing(keys, width, false, press);
}

}  // namespace adjutant::ui
