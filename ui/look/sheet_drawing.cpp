#include "ui/look/sheet_drawing.h"

#include <algorithm>
#include <cmath>

#include "core/text/wording.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

constexpr double group_gap = mm(2);

double gap_after(QSizeF box) {
    return box.height() < mm(4) ? 1.5 : mm(1);
}

/// Wide enough for a pencil, and for the small print in and under it.
QSizeF box_size(const Track& track, double side) {
    double width = side;
    for (const auto* texts : {&track.inside, &track.under}) {
        for (const std::string& text : *texts)
            width = std::max(width, Type{std::min(10.0, side * 0.5 + 1)}.width_of(shown(text)) + 3);
    }
    return {std::min(width, mm(18)), side};
}

double row_width(const Track& track, QSizeF box, int boxes) {
    const int gaps = track.group > 0 ? (boxes - 1) / track.group : 0;
    return std::max(0.0, boxes * (box.width() + gap_after(box)) - gap_after(box) + gaps * group_gap);
}

Drawing tracks_drawing(const UnitSheet& unit, double width, const Theme& colors) {
    const double side = width > mm(125) ? mm(5.2) : mm(4.2);
    const Type name{12, colors.ink};
    const Type title{11, colors.ink, true};
    double names = 0;
    double boxes = 0;
    for (const Track& track : unit.tracks) {
        names = std::max(names, std::min(name.width_of(shown(track.label)) + 10, std::min(mm(52), width * 0.45)));
        boxes = std::max(boxes, row_width(track, box_size(track, side), track.boxes));
    }
    Drawing drawing(std::min(width, std::max(names + boxes, title.width_of(shown(unit.tracks_title)) + 1)));
    drawing.add(shown(unit.tracks_title), title);
    for (const Track& track : unit.tracks) {
        const double top = drawing.height() + 4;
        drawing.text({0, top + 1}, names - 8, shown(track.label), name);
        drawing.place(boxes_drawing(track, drawing.width() - names, side, colors), {names, top});
    }
    return drawing;
}

void add_tables(Drawing& drawing, std::vector<Drawing> parts, const std::vector<Grid>& grids,
                const std::vector<std::string>& notes, const Theme& colors) {
    for (const Grid& grid : grids) parts.push_back(grid_drawing(grid, drawing.width(), colors, 12));
    // Notes go beside the tables, where there is room.
    double room = drawing.width();
    for (const Drawing& part : parts) room -= part.width() + mm(5);
    Drawing words(room >= mm(45) ? room : drawing.width());
    for (const std::string& note : notes) words.add(shown(note), {11, colors.muted}, words.height() > 0 ? 3 : 0);
    if (!notes.empty()) parts.push_back(std::move(words));
    drawing.add(flowed(parts, drawing.width(), {mm(5), mm(2)}), 6);
}

}  // namespace

Drawing boxes_drawing(const Track& track, double width, double side, const Theme& colors) {
    const QSizeF size = box_size(track, side);
    int most = std::max(track.boxes, 1);
    while (most > 1 && row_width(track, size, most) > width + 0.01) --most;
    const int rows = (track.boxes + most - 1) / most;
    const int whole = track.group > 0 && track.group <= most ? track.group : 1;
    int across = rows > 1 ? ((track.boxes + rows - 1) / rows + whole - 1) / whole * whole : most;
    if (across > most) across = most / whole * whole;

    Drawing drawing(row_width(track, size, across));
    const double pitch = side + (track.under.empty() ? gap_after(size) : 17);
    for (int i = 0; i < track.boxes; ++i) {
        const int row = i / across;
        const QRectF box({row_width(track, size, i % across + 1) - size.width(), row * pitch}, size);
        const auto index = static_cast<std::size_t>(i);
        drawing.box(box, colors.panel, colors.ink, 2.5, 1.1);
        const Type small{10, colors.muted, false, Qt::AlignHCenter};
        if (index < track.inside.size())
            drawing.label(box, shown(track.inside[index]), {side * 0.5 + 1, colors.muted, false, Qt::AlignHCenter});
        if (index < track.under.size()) {
            drawing.label({box.left() - 1.5, box.bottom() + 1, size.width() + 3, 13}, shown(track.under[index]), small);
        }
        if (i >= track.crossed) continue;
        const QRectF cross = box.adjusted(2, 2, -2, -2);
        drawing.line(cross.topLeft(), cross.bottomRight(), colors.ink, 1.6);
        drawing.line(cross.bottomLeft(), cross.topRight(), colors.ink, 1.6);
    }
    return drawing;
}

Drawing dial_drawing(const Dial& dial, double type_size, const Theme& colors) {
    const Type name{type_size, colors.ink, true};
    const double height = name.line_height() + 2;
    double x = dial.label.empty() ? 0 : name.width_of(qs(dial.label)) + type_size * 0.6;
    Drawing words;
    words.label({0, 0, x, height}, qs(dial.label), name);
    for (int index = 0; const std::string& value : dial.values) {
        const bool ringed = index++ == dial.at;
        const Type type{type_size, ringed ? colors.ink : colors.muted, false, Qt::AlignHCenter};
        const QRectF place(x, 0, std::max(height, type.width_of(qs(value)) + type_size), height);
        if (ringed) words.box(place, {}, colors.ink, height / 2, 1.1);
        words.label(place, qs(value), type);
        x = place.right() + 1;
    }
    Drawing drawing(x);
    drawing.place(words, {});
    return drawing;
}

Drawing brigade_heading(const BrigadeSheet& sheet, double width, const Theme& colors) {
    constexpr double large_box = mm(7);
    const Type name{12, colors.ink, true};
    const Track track = sheet.track.value_or(Track{});
    const double boxes = row_width(track, box_size(track, large_box), track.boxes);
    const double label = name.width_of(shown(track.label)) + 14;
    const bool beside = sheet.track && boxes + label < width * 0.5;

    Drawing drawing(width);
    const double for_words = beside ? width - boxes - label - 12 : width;
    const double below = drawing.text({}, for_words, qs(sheet.title), {23, colors.ink, true});
    drawing.text({0, below}, for_words, shown(joined(std::array{sheet.side_name, sheet.commanders, sheet.when}, " · ")),
                 {12, colors.muted});
    std::vector<Drawing> parts;
    if (beside) {
        drawing.label({width - boxes - label - 1, 3, label, large_box}, shown(track.label), name);
        drawing.place(boxes_drawing(track, boxes, large_box, colors), {width - boxes - 1, 3});
    } else if (sheet.track) {
        // A long track leaves room beside it for the brigade's tables.
        const Drawing rows = boxes_drawing(track, sheet.grids.empty() || width < mm(140) ? width - 1 : width * 0.6,
                                           width < mm(140) ? mm(5.6) : large_box, colors);
        Drawing& part = parts.emplace_back(rows.width() + 1);
        part.add(shown(track.label), name);
        part.add(rows, 4);
    }
    const QString player = "Player: " + (sheet.player.empty() ? QString(26, '_') : qs(sheet.player));
    std::vector<Drawing> line{Drawing(std::min(width, name.width_of(player) + 1))};
    line.front().add(player, name);
    if (sheet.pool) line.push_back(dial_drawing(*sheet.pool, 12, colors));
    if (line.back().width() > width)
        line.back() = dial_drawing({"Reserve officers", sheet.pool->values, sheet.pool->at}, 12, colors);
    if (&colors != &paper_theme() && sheet.player.empty()) line.erase(line.begin());
    drawing.add(flowed_on_middle(line, width, {mm(8), 4}), 6);
    add_tables(drawing, std::move(parts), sheet.grids, sheet.notes, colors);
    drawing.line({0, drawing.height() + 7}, {width, drawing.height() + 7}, colors.ink, 2);
    return drawing;
}

Drawing unit_drawing(const UnitSheet& unit, double width, const Theme& colors, const Livery& livery, bool lit,
                     double least_height) {
    constexpr double padding = mm(3);
    const QRectF plate(0, 0, mm(17), mm(13));
    Drawing head(width - plate.width() - 2 * padding);
    const Drawing dial = unit.formation ? dial_drawing(*unit.formation, 11, colors) : Drawing();
    const bool beside = dial.width() < head.width() * 0.45;
    head.text({0, 5}, head.width() - (beside ? dial.width() + 6 : 0), qs(unit.name), {17, colors.ink, true});
    if (beside) head.place(dial, {head.width() - dial.width(), 8});
    head.add(shown(unit.summary), {12, colors.muted});
    head.add(shown(unit.now), {12, colors.ink, true}, 1);
    if (!beside) head.add(dial, 3);

    Drawing body(width - 2 * padding);
    std::vector<Drawing> parts;
    if (!unit.tracks.empty()) parts.push_back(tracks_drawing(unit, body.width(), colors));
    add_tables(body, std::move(parts), unit.grids, unit.notes, colors);

    const double top = std::max(plate.height(), head.height());
    const QRectF frame(0.6, 0.6, width - 1.2, std::max(least_height - 0.6, top + body.height() + mm(2.2)));
    Drawing drawing(width);
    drawing.box(frame, colors.panel, lit ? colors.accent : colors.muted, 6, lit ? 3 : 1.1);
    draw_plate(drawing, plate, livery, QString::number(unit.number.value), 32);
    drawing.place(head, {plate.width() + padding, 0});
    drawing.place(body, {padding, top});
    drawing.spot({frame, "unit " + QString::number(unit.number.value)});
    return drawing;
}

Drawing sheet_drawing(BrigadeSheet sheet, double width, const Theme& colors, const Livery& livery,
                      std::optional<UnitNumber> lit) {
    share_within(sheet);
    Drawing drawing = brigade_heading(sheet, width, colors);
    for (const UnitSheet& unit : sheet.units)
        drawing.add(unit_drawing(unit, width, colors, livery, unit.number == lit), mm(2.5));
    return drawing;
}

}  // namespace adjutant::ui
