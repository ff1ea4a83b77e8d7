#include "ui/look/sheet_drawing.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/text/wording.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

constexpr double group_gap = mm(2);

double gap_after(QSizeF box) {
    return box.height() < mm(4) ? 1.5 : 3;
}

/// Wide enough for a pencil, and for the small print in and under it.
QSizeF box_size(const Track& track, double side, double breadth) {
    double width = std::max(side, breadth);
    for (const auto* texts : {&track.inside, &track.under}) {
        for (const std::string& text : *texts)
            width = std::max(width, Type{std::min(9.0, side * 0.5 + 1)}.width_of(shown(text)) + 3);
    }
    return {std::min(width, mm(18)), side};
}

double row_width(const Track& track, QSizeF box, int boxes) {
    const int gaps = track.group > 0 ? (boxes - 1) / track.group : 0;
    return std::max(0.0, boxes * (box.width() + gap_after(box)) - gap_after(box) + gaps * group_gap);
}

Drawing sheet_caption(const std::string& text, double width, const Theme& colors) {
    const QString capitals = shown(text).toUpper();
    const Type type{10, colors.muted, true};
    Drawing drawing(std::min(width, type.width_of(capitals) + 1));
    drawing.add(capitals, type);
    return drawing;
}

Drawing tracks_drawing(const UnitSheet& unit, double width, bool wide, const Dress& dress) {
    const double side = wide ? mm(6) : mm(4.6);
    const Type name{wide ? 12.0 : 10.0, dress.colors.ink};
    const Drawing title = sheet_caption(unit.tracks_title, width, dress.colors);
    double names = 0;
    for (const Track& track : unit.tracks)
        names = std::max(names, std::min(name.width_of(shown(track.label)) + 9, width * 0.42));
    // With no table beside them, the boxes spread over the room.
    const Track& longest = *std::ranges::max_element(unit.tracks, {}, &Track::boxes);
    const double breadth =
        wide && unit.grids.empty() ? std::min(mm(13), (width - names) / std::max(1, longest.boxes) - 4) : 0;
    const double boxes = row_width(longest, box_size(longest, side, breadth), longest.boxes);
    Drawing drawing(std::min(width, std::max(names + boxes, title.width())));
    drawing.add(title);
    for (const Track& track : unit.tracks) {
        const double top = drawing.height() + 3;
        drawing.text({0, top + (side - name.line_height()) / 2}, names - 8, shown(track.label), name);
        drawing.place(boxes_drawing(track, drawing.width() - names, side, dress, breadth), {names, top});
    }
    return drawing;
}

Drawing portrait(const QString& name, const QString& note, Hat hat, double side, const Dress& dress, bool missing) {
    const bool small = side < mm(12);
    const double head = side * (small ? 0.9 : 0.74);
    Drawing words(side - 4);
    const Type bold{side * 0.135, missing ? dress.colors.muted : dress.colors.ink, true, Qt::AlignHCenter};
    const Type light{small ? 8 : side * 0.115, missing ? dress.colors.warning : dress.colors.muted, false, bold.align};
    if (!small) words.add(name, bold.fitted(name, QSizeF(words.width(), 3 * bold.line_height())));
    words.add(note.isEmpty() ? " " : note, light.fitted(note, QSizeF(words.width(), 2 * light.line_height())));
    Drawing drawing(side);
    const QRectF frame(0.5, 0.5, side - 1, head + 4 + (small ? 0 : words.height() + 2));
    drawing.box(frame, dress.colors.panel, missing ? dress.colors.rule : dress.ink(), small ? 3 : 5);
    const QRectF square((side - head) / 2, 2, head, head);
    draw_officer(drawing, square, hat, dress, missing);
    if (missing) strike_out(drawing, square, dress);
    if (!small || !note.isEmpty()) drawing.place(words, {2, head + (small ? 5 : 3)});
    return drawing;
}

/// The staff officers, or else the commanders beside whatever boxes the brigade has.
std::vector<Drawing> command_drawings(const BrigadeSheet& sheet, double width, const Dress& dress) {
    const bool wide = width > mm(150);
    const double side = wide ? mm(22) : mm(18);
    std::vector<Drawing> parts;
    Drawing boxes;
    if (sheet.track && sheet.track->officers) {
        boxes = staff_drawing(*sheet.track, sheet.hat, wide ? width * 0.66 : width, side, dress);
    } else {
        std::vector<Drawing> portraits;
        for (const auto& [post, name] : sheet.leaders) {
            if (!name.empty() || dress.on_paper)
                portraits.push_back(
                    portrait(name.empty() ? "__________" : qs(name), qs(post), sheet.hat, side + mm(2), dress, false));
        }
        const double across = (side + mm(4)) * count_of(portraits) - mm(2);
        if (!portraits.empty()) parts.push_back(flowed(portraits, across, {mm(2), 0}));
        if (sheet.track)
            boxes = boxes_drawing(*sheet.track, wide ? width - across - mm(7) : width - 1, wide ? mm(6) : mm(5), dress);
    }
    if (!sheet.track) return parts;
    const Drawing title = sheet_caption(sheet.track->label, width, dress.colors);
    Drawing& part = parts.emplace_back(std::max(boxes.width() + 1, title.width()));
    part.add(title);
    part.add(boxes, 3);
    if (!sheet.pool) return parts;
    Drawing dial = dial_drawing(*sheet.pool, 11, dress.colors);
    if (dial.width() > part.width())
        dial = dial_drawing({"Reserve officers", sheet.pool->values, sheet.pool->at}, 10, dress.colors);
    part.add(dial, 5);
    return parts;
}

Drawing particulars_drawing(const UnitSheet& unit, double width, bool in_a_column, const Theme& colors) {
    const Type label{10, colors.muted};
    const Type value{12, colors.ink, true};
    std::vector<Drawing> parts;
    double widest = 0;
    for (const Particular& each : unit.particulars) {
        const double own = std::max(label.width_of(shown(each.label)), value.width_of(shown(each.value))) + 1;
        Drawing& part = parts.emplace_back(std::min(own, width));
        part.add(shown(each.label), label);
        part.add(shown(each.value), value, -2);
        widest = std::max(widest, part.width());
    }
    return flowed(parts, in_a_column ? std::max(widest, mm(24)) : width, {in_a_column ? width : mm(4), 1});
}

/// The unit's number over its flag and its symbol.
Drawing unit_badge(const UnitSheet& unit, double width, bool wide, const Dress& dress) {
    Drawing badge(width);
    const QRectF plate(0, 0, width, wide ? mm(12) : mm(9));
    draw_plate(badge, plate, dress.livery, QString::number(unit.number.value), plate.height() * 0.72);
    if (const auto flag = dress.unit_flags.find(unit.number); flag != dress.unit_flags.end())
        draw_picture(badge, {4, badge.height() + 4, width - 8, (width - 8) * 0.75}, flag->second, dress);
    const double symbol = width * (badge.height() > plate.height() ? 0.4 : 0.58);
    draw_troops(badge, {(width - symbol) / 2, badge.height() + 5}, symbol, unit.symbol, dress);
    badge.skip(2);
    for (const QString& part : wide ? shown(unit.summary).split(" · ") : QStringList())
        badge.text({2, badge.height()}, width - 4, part,
                   Type{10, dress.colors.ink, false, Qt::AlignHCenter}.fitted(part, QSizeF(width - 4, 42)));
    return badge;
}

}  // namespace

Drawing tables_drawing(std::vector<Drawing> parts, const std::vector<Grid>& grids,
                       const std::vector<std::string>& notes, double width, const Dress& dress) {
    constexpr double gap = mm(4);
    const auto room = [&] {
        double left = width;
        for (const Drawing& part : parts) left = (left >= part.width() ? left : width) - part.width() - gap;
        return left;
    };
    Theme colors = dress.colors;
    if (!dress.plain) colors.band = blend(dress.tint(), colors.panel, 0.4);
    for (Grid grid : grids) {
        const std::string title = std::exchange(grid.title, {});
        const double least = std::max(grid_drawing(grid, width, colors, 12).width(),
                                      std::min(mm(62), sheet_caption(title, width, colors).width()));
        const double left = least * 0.85 <= room() ? room() : width;
        // The last table takes up what is left of its row.
        const bool fills = left < least + (parts.size() + 1 < grids.size() ? 0 : notes.empty() ? width : mm(45));
        Drawing table(fills ? std::min(left, least * 2.2) : least);
        table.add(sheet_caption(title, table.width(), colors));
        table.add(grid_drawing(grid, table.width(), colors, 12, true));
        parts.push_back(std::move(table));
    }
    Drawing words(room() >= mm(45) ? room() : width);
    for (const std::string& note : notes) words.add(shown(note), {11, colors.ink}, words.height() > 0 ? 3 : 0);
    if (!notes.empty()) parts.push_back(std::move(words));
    return flowed(parts, width, {gap, mm(1.5)});
}

Drawing boxes_drawing(const Track& track, double width, double side, const Dress& dress, double breadth) {
    const Theme& colors = dress.colors;
    const QSizeF size = box_size(track, side, breadth);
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
        drawing.box(box, colors.panel, i < track.crossed ? colors.muted : colors.ink, 2.5, 0.9);
        const Type small{9, colors.muted, false, Qt::AlignHCenter};
        if (index < track.inside.size())
            drawing.label(box, shown(track.inside[index]),
                          {std::min(10.0, side * 0.5 + 1), colors.muted, false, Qt::AlignHCenter});
        if (index < track.under.size())
            drawing.label({box.left() - 1.5, box.bottom() + 1, size.width() + 3, 13}, shown(track.under[index]), small);
        if (i < track.crossed) strike_out(drawing, box, dress);
    }
    return drawing;
}

Drawing staff_drawing(const Track& staff, Hat hat, double width, double side, const Dress& dress) {
    const double gap = side / 14;
    std::vector<Drawing> portraits;
    for (std::size_t box = 0; std::cmp_less(box, staff.boxes); ++box) {
        const bool missing = std::cmp_less(box, staff.crossed);
        QString fate = box < staff.fates.size() ? qs(staff.fates[box]) : "";
        // A small portrait has room for only the bound.
        if (side < mm(12)) fate = missing && !fate.isEmpty() ? "b. " + fate.section(' ', -1) : "";
        const std::vector<std::string>& names = staff.under.empty() ? staff.inside : staff.under;
        portraits.push_back(portrait(box < names.size() ? shown(names[box]) : "", fate, hat, side, dress, missing));
    }
    return flowed(portraits, std::min(width, (side + gap) * staff.boxes - gap + 0.1), {gap, gap});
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

Drawing brigade_heading(const BrigadeSheet& sheet, double width, const Dress& dress) {
    QString player = sheet.player.empty() && dress.on_paper ? "____________" : qs(sheet.player);
    if (!player.isEmpty()) player.prepend("\nPlayer: ");
    Drawing drawing = banner(qs(sheet.title), shown(joined(std::array{sheet.side_name, sheet.commanders}, " · ")),
                             shown(sheet.when) + player, width, dress);
    std::vector<Drawing> parts = command_drawings(sheet, width, dress);
    // Where there are only portraits, all the rest goes beside them.
    const double indent = !sheet.track && !parts.empty() && width > mm(150) ? parts[0].width() + mm(4) : 0;
    const double top = drawing.height() + mm(2);
    if (indent > 0) drawing.place(std::exchange(parts, {})[0], {0, top});
    drawing.place(tables_drawing(std::move(parts), sheet.grids, sheet.notes, width - indent, dress), {indent, top});
    return drawing;
}

Drawing unit_drawing(const UnitSheet& unit, double width, const Dress& dress, bool lit, double least_height) {
    constexpr double padding = mm(2.5);
    const Theme& colors = dress.colors;
    const QString spot = "unit " + QString::number(unit.number.value);
    if (unit.has_left) {
        Drawing line(width);
        line.add(shown(numbered_name(unit.number.value, unit.name) + " – " + unit.now),
                 serif(17, colors.muted, Face::italic));
        line.spot({{0, 0, width, line.height()}, spot});
        return line;
    }
    const bool wide = width > mm(150);
    const Drawing badge = unit_badge(unit, wide ? mm(22) : mm(15), wide, dress);
    Drawing head(width - badge.width() - 2 * padding);
    const Drawing dial = unit.formation ? dial_drawing(*unit.formation, wide ? 12 : 10, colors) : Drawing();
    const double for_name = head.width() - (wide ? dial.width() + 6 : 0);
    const Type name = serif(wide ? 26 : 22, colors.ink).fitted(qs(unit.name), QSizeF(for_name, 56));
    const Type deeds = serif(wide ? 16 : 14, colors.muted, Face::italic);
    head.text({0, 3}, for_name, qs(unit.name), name);
    if (const double x = name.width_of(qs(unit.name)) + 14; x + deeds.width_of(shown(unit.deeds)) < for_name) {
        head.text({x, head.height() - deeds.line_height() - 3}, for_name - x, shown(unit.deeds), deeds);
    } else {
        head.add(shown(unit.deeds), deeds);
    }
    if (wide) head.place(dial, {head.width() - dial.width(), 10});
    head.line({0, head.height() + 1}, {head.width(), head.height() + 1}, colors.accent, 0.9);
    if (!wide) head.add(shown(unit.summary), {11, colors.muted}, 2);
    head.add(shown(unit.now), {11, colors.warning, true}, 2);
    if (!wide) head.add(dial, 2);

    Drawing body(wide ? head.width() : width - 2 * padding);
    const bool beside = wide && !unit.particulars.empty();
    body.add(particulars_drawing(unit, body.width(), beside, colors));
    const double indent = beside ? particulars_drawing(unit, body.width(), true, colors).width() + mm(5) : 0;
    std::vector<Drawing> parts;
    if (!unit.tracks.empty()) parts.push_back(tracks_drawing(unit, body.width() - indent, wide, dress));
    body.place(tables_drawing(std::move(parts), unit.grids, unit.notes, body.width() - indent, dress),
               {indent, beside ? 0 : body.height() + 3});
    if (beside) body.line({indent - mm(2.5), 0}, {indent - mm(2.5), body.height()}, colors.rule, 0.8);

    const double top = (wide ? head.height() : std::max(head.height(), badge.height())) + 4;
    const QRectF frame(0.6, 0.6, width - 1.2,
                       std::max({least_height - 0.6, top + body.height() + mm(1.5), badge.height() + 3}));
    Drawing drawing(width);
    drawing.box(frame, colors.panel, {}, 4);
    if (wide) drawing.box({frame.topLeft(), QSizeF(badge.width() - 1, frame.height())}, dress.tint(), {}, 4);
    drawing.box(frame, {}, lit ? colors.accent : dress.ink(), 4, lit ? 3 : 1.1);
    drawing.place(badge, {});
    drawing.place(head, {badge.width() + padding, 0});
    drawing.place(body, {wide ? badge.width() + padding : padding, top});
    drawing.spot({frame, spot});
    return drawing;
}

Drawing sheet_drawing(BrigadeSheet sheet, double width, const Dress& dress, bool compact,
                      std::optional<UnitNumber> lit) {
    share_within(sheet, !compact);
    Drawing drawing = brigade_heading(sheet, width, dress);
    for (const UnitSheet& unit : sheet.units) drawing.add(unit_drawing(unit, width, dress, unit.number == lit), mm(2));
    return drawing;
}

}  // namespace adjutant::ui
