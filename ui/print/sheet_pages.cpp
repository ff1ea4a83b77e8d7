// Data sheets at their three sizes.

#include <algorithm>
#include <memory>

#include "core/text/wording.h"
#include "ui/look/sheet_drawing.h"
#include "ui/look/text.h"
#include "ui/print/table_pages.h"

namespace adjutant::ui {
namespace {

/// Ruled lines, a bound to each, for what the player means to do and what came of it.
void fill_with_orders(Pager& pager, int first, int last) {
    const QSizeF room(pager.width(), pager.room() - mm(7));
    const Theme& colors = pager.colors();
    Drawing table(room.width());
    const int bounds = std::min(last - first + 1, static_cast<int>((room.height() - mm(6)) / mm(7)));
    if (bounds < std::min(3, last - first + 1) || bounds < 1) return;
    const double pitch = std::min(mm(22), (room.height() - mm(6)) / bounds);
    const std::array<std::pair<const char*, double>, 3> columns{
        {{"Bound", 0}, {"Orders", mm(14)}, {"What came of them", room.width() * 0.55}}};
    for (const auto& [title, x] : columns) {
        table.label({x + 5, 0, mm(50), mm(5)}, title, {11, colors.muted, true});
        if (x > 0) table.line({x, 0}, {x, mm(5) + bounds * pitch}, colors.rule, 0.6);
    }
    for (int row = 0; row <= bounds; ++row) {
        const double y = mm(5) + row * pitch;
        table.line({0, y}, {room.width(), y}, row == 0 ? colors.ink : colors.rule, 0.6);
        if (row < bounds)
            table.label({0, y, mm(14), pitch}, QString::number(first + row),
                        {15, colors.muted, false, Qt::AlignHCenter});
    }
    pager.add(table, mm(6));
}

using Throws = std::shared_ptr<const std::vector<ReferenceSection>>;

/// In columns of about the same height.
Drawing throws_drawing(std::span<const ReferenceSection> sections, double width, const Dress& dress, double size = 10) {
    constexpr double gap = mm(4);
    const bool has_chart = std::ranges::any_of(sections, [](const ReferenceSection& section) {
        return std::ranges::any_of(section.grids, [](const Grid& grid) { return grid.columns.size() > 4; });
    });
    const int across =
        std::clamp(static_cast<int>(width / (mm(6) * size)), 1, std::clamp(count_of(sections), 1, has_chart ? 2 : 3));
    std::vector<Drawing> columns(static_cast<std::size_t>(across), Drawing((width + gap) / across - gap));
    std::vector<Drawing> parts;
    for (const ReferenceSection& section : sections)
        parts.push_back(section_drawing(section, columns[0].width(), size, dress));
    // The tallest has the last column, and the rest go above it only if they have to.
    const auto tallest = std::ranges::max_element(parts, {}, &Drawing::height);
    for (const Drawing& part : parts) {
        const auto need = [&](const Drawing& column) {
            return column.height() + (&column == &columns.back() ? tallest->height() : 0);
        };
        if (&part != &*tallest || across < 2) std::ranges::min_element(columns, {}, need)->add(part, 3);
    }
    if (across > 1) columns.back().add(*tallest, 3);
    return flowed(columns, width, {gap, 0});
}

/// All that there is to say of a brigade that has left.
std::string departure_of(const BrigadeSheet& sheet) {
    std::vector<UnitNumber> numbers(sheet.units.size());
    std::ranges::transform(sheet.units, numbers.begin(), &UnitSheet::number);
    return sheet.title + " (" + number_runs(numbers) + ") – " + sheet.left + '.';
}

void set_brigade_page(Pager& pager, const BrigadeSheet& own, const Throws& throws, int last_bound) {
    const Dress& dress = pager.look().sides[own.side];
    pager.turn_for(reader_of(own.side, own.player.empty() ? own.title : own.player));
    // A brigade keeps to one page while its boxes stay large enough for a pencil.
    std::optional<Drawing> whole;
    for (const bool compact : {false, true}) {
        if (whole || own.units.size() > 16) break;
        const auto draw = [&](double width) {
            Drawing page = sheet_drawing(own, width, dress, compact);
            page.add(throws_drawing(*throws, width, dress), mm(1));
            return page;
        };
        whole = fitted_to({pager.width(), pager.height()}, {1.12, 1.06, 1.0, 0.95, 0.9, 0.85, 0.8, 0.75}, draw);
    }
    if (whole) {
        pager.add(*whole);
    } else {
        BrigadeSheet sheet = own;
        share_within(sheet, own.units.size() <= 8);
        pager.add(brigade_heading(sheet, pager.width(), dress));
        const auto add = [&](const Drawing& drawing) {
            if (drawing.height() + mm(2) > pager.room()) {
                pager.turn();
                pager.add(qs(sheet.title) + ", continued", serif(24, dress.ink()));
            }
            pager.add(drawing, mm(2));
        };
        for (const UnitSheet& unit : sheet.units) add(unit_drawing(unit, pager.width(), dress));
        add(throws_drawing(*throws, pager.width(), dress, 12));
    }
    fill_with_orders(pager, own.bound, last_bound);
}

/// The widths that a side's page keeps for its units' names and formations.
struct LineColumns {
    double names = mm(30);
    double dials = 0;
};

LineColumns line_columns(std::span<const BrigadeSheet> sheets, double width) {
    LineColumns columns;
    for (const BrigadeSheet& sheet : sheets.first(std::min<std::size_t>(sheets.size(), 32))) {
        for (const UnitSheet& unit : sheet.units) {
            columns.names = std::max(columns.names, serif(15, {}).width_of(qs(unit.name)) + mm(17));
            if (unit.formation)
                columns.dials =
                    std::max(columns.dials, dial_drawing(*unit.formation, 9, paper_theme()).width() + mm(2));
        }
    }
    columns.names = std::min(columns.names, width * 0.3);
    return columns;
}

/// A brigade on a side's page: a line for itself, and one for each unit under headings that like units share.
Drawing brigade_lines(const BrigadeSheet& sheet, double width, LineColumns columns, const Dress& dress) {
    constexpr double box = mm(3.6);
    constexpr double gap = mm(3);
    const Theme& colors = dress.colors;
    const Type small{9, colors.muted};
    const auto words = [](const QString& text, const Type& type, double most) {
        Drawing drawing(std::min(most, type.width_of(text) + 1));
        drawing.add(text, type);
        return drawing;
    };
    if (!sheet.left.empty()) return words(qs(departure_of(sheet)), serif(16, colors.muted, Face::italic), width);
    std::vector<Drawing> head{words(qs(sheet.title), serif(21, dress.ink()), width)};
    head.push_back(words(
        shown(joined(std::array{sheet.commanders, sheet.player.empty() ? "" : "played by " + sheet.player}, " · ")),
        {10, colors.muted}, width));
    if (sheet.track) {
        Track track = *sheet.track;
        track.under.clear();
        head.push_back(words(shown(track.label.substr(0, track.label.find(','))), {10, colors.ink, true}, width));
        head.push_back(track.officers ? staff_drawing(track, sheet.hat, width, mm(6.5), dress)
                                      : boxes_drawing(track, width - 1, box, dress));
    }
    if (sheet.pool) head.push_back(dial_drawing({"In reserve", sheet.pool->values, sheet.pool->at}, 9, colors));
    Drawing drawing(width);
    drawing.line({0, 0}, {width, 0}, dress.ink(), 1.2);
    drawing.add(flowed_on_middle(head, width, {gap, 2}), 3);
    for (const std::string& note : sheet.notes) drawing.add(shown(note), small);

    const auto [for_names, for_dials] = columns;
    const double room = width - for_names - for_dials;
    std::vector<std::pair<std::string, int>> above;
    for (UnitSheet unit : sheet.units) {
        if (unit.has_left) unit.tracks.clear();
        for (Track& track : unit.tracks) {
            if (std::ranges::any_of(track.inside, [](const std::string& text) { return text.size() > 2; }))
                track.inside.clear();
        }
        std::vector<std::pair<std::string, int>> headings;
        headings.reserve(unit.tracks.size());
        for (const Track& track : unit.tracks) headings.emplace_back(track.label, track.boxes);
        std::vector<Drawing> labels;
        std::vector<Drawing> rows;
        for (const Track& track : unit.tracks) {
            const Drawing boxes = boxes_drawing(track, room - 1, box, dress);
            const QString whole = shown(track.label).section(' ', 0, unit.tracks.size() < 4 ? -1 : 0);
            const double column = std::max(boxes.width(), small.width_of(whole) + 1);
            labels.emplace_back(column).add(shown(track.label), small);
            rows.emplace_back(column).add(boxes);
        }
        // Headings stand over their boxes only while all of them go in one row.
        const bool one_row = flowed(rows, room, {gap, 0}).height() <= box + 1;
        const bool headed = !unit.has_left && std::exchange(above, headings) != headings;
        for (std::size_t i = 0; i < rows.size() && (headed || !one_row); ++i) {
            Drawing both(rows[i].width());
            both.skip(one_row ? std::ranges::max(labels, {}, &Drawing::height).height() - labels[i].height() : 0);
            both.add(labels[i]);
            both.add(rows[i], 1);
            rows[i] = std::move(both);
        }
        const Drawing tracks = flowed(rows, room, {gap, 2});
        Drawing line(width);
        const double y = one_row ? std::max(0.0, tracks.height() - box) : 0;
        const QString number = QString::number(unit.number.value);
        const double plate = std::max(mm(7), Type{11, {}, true}.width_of(number) + 6);
        draw_plate(line, {0, y - 1, plate, box + 2}, dress.livery, number, 11);
        draw_troops(line, {plate + 3, y}, box * 1.5, unit.symbol, dress);
        const double x = plate + box * 1.5 + 7;
        line.text({x, y - 2}, for_names - x - 3, qs(unit.name), serif(15, unit.has_left ? colors.muted : colors.ink));
        if (unit.formation) line.place(dial_drawing(*unit.formation, 9, colors), {for_names, y});
        line.place(tracks, {for_names + for_dials, 0});
        const QString news = shown(joined(std::array{unit.now, unit.deeds}, ". "));
        const Type italic = serif(12, colors.muted, Face::italic);
        // Beside the boxes if there is room, and otherwise under them.
        double used = for_names + for_dials;
        for (const Drawing& row : rows) used += row.width() + gap;
        const bool beside = used + italic.width_of(news) < width;
        if (!news.isEmpty())
            line.text({beside ? used : x, beside ? y : line.height() + 1}, width - (beside ? used : x), news, italic);
        drawing.add(line, 3);
    }
    return drawing;
}

Drawing side_heading(const BrigadeSheet& first, const SharedParts& shared, double width, const Dress& dress) {
    // A title of the boxes that says how to use them is worth its room.
    const std::string& boxes = first.units.front().tracks_title;
    const std::array under{first.when, boxes.find(':') == std::string::npos ? "" : boxes};
    Drawing drawing = banner(qs(first.side_name), shown(joined(under, " · ")), {}, width, dress);
    drawing.add(tables_drawing({}, shared.grids, shared.notes, width, dress), 6);
    return drawing;
}

void plan_side_page(Pieces& pieces, std::vector<BrigadeSheet> own, const Throws& throws, int last_bound) {
    static constexpr double usual = 0.82;
    constexpr std::size_t most_for_one_page = 16;
    const Side side = own.front().side;
    const auto sheets = std::make_shared<std::vector<BrigadeSheet>>(std::move(own));
    // Set only if the side runs on over several pages.
    const auto running_on = std::make_shared<std::optional<LineColumns>>();
    pieces.emplace_back([=](Pager& pager) {
        const SharedParts shared = share_between(*sheets);
        const Dress& dress = pager.look().sides[side];
        const auto draw = [&](double width) {
            Drawing page = side_heading(sheets->front(), shared, width, dress);
            const LineColumns columns = line_columns(*sheets, width);
            for (const BrigadeSheet& sheet : *sheets) page.add(brigade_lines(sheet, width, columns, dress), mm(1.8));
            return page;
        };
        // A page that is too crowded to say how to throw has that on its back.
        const QSizeF foot(0, throws_drawing(*throws, pager.width(), dress).height() + mm(2));
        std::optional<Drawing> page;
        if (const QSizeF room(pager.width(), pager.height()); sheets->size() <= most_for_one_page) {
            // Any larger, and a unit with many rows of boxes would not keep to its line.
            const double most = sheets->front().units.front().tracks.size() > 3 ? 0.9 : 1.25;
            page = fitted_to(room - foot, {most, (most + usual) / 2, usual, 0.76, 0.72}, draw);
            if (!page) page = fitted_to(room, {0.9, usual, 0.76, 0.73, 0.7, 0.67}, draw);
        }
        pager.turn_for(reader_of(side));
        pager.add(page ? *page : scaled(side_heading(sheets->front(), shared, pager.width() / usual, dress), usual));
        if (!page) *running_on = line_columns(*sheets, pager.width() / usual);
    });
    for (std::size_t index = 0; index < sheets->size(); ++index) {
        pieces.emplace_back([=](Pager& pager) {
            if (!*running_on) return;
            const Dress& dress = pager.look().sides[side];
            pager.add(scaled(brigade_lines((*sheets)[index], pager.width() / usual, **running_on, dress), usual),
                      mm(2));
        });
    }
    pieces.emplace_back([=](Pager& pager) {
        pager.add(throws_drawing(*throws, pager.width(), pager.look().sides[side]), mm(2));
        fill_with_orders(pager, sheets->front().bound, last_bound);
    });
}

constexpr QSizeF card_size(mm(93), mm(83));

/// `draw` is given the width, and the height that it should fill.
template <class Draw>
Drawing sheet_card(Draw draw) {
    const QSizeF room = card_size - QSizeF(mm(5), mm(5));
    const auto at_width = [&](double width) { return draw(width, width * room.height() / room.width() - 1); };
    std::optional<Drawing> face = fitted_to(room, {1.0, 0.92, 0.85, 0.78, 0.7, 0.6}, at_width);
    if (!face) {
        const Drawing crowded = at_width(room.width() / 0.6);
        face = scaled(crowded, room.height() / crowded.height());
    }
    Drawing card(card_size.width());
    card.place(*face, {mm(2.5), mm(2.5)});
    card.reach(card_size.height());
    return card;
}

template <class Draw>
Drawing framed_card(const Dress& dress, Draw draw) {
    return sheet_card([&](double width, double height) {
        const Drawing inside = draw(width - mm(6));
        Drawing face(width);
        face.box({1, 1, width - 2, std::max(height - 1, inside.height() + mm(4))}, {}, dress.ink(), 5, 1.6);
        face.place(inside, {mm(3), mm(2)});
        return face;
    });
}

/// The brigade's own card and its units', and then in what is left of the page how to throw.
std::vector<Drawing> cards_of(BrigadeSheet sheet, std::span<const ReferenceSection> throws, const Dress& dress) {
    constexpr std::size_t a_page = 6;
    std::vector<Drawing> cards;
    // Boxes for a pencil come before tables that are also on the quick reference.
    if (sheet.track) sheet.grids.clear();
    if (sheet.track) sheet.leaders.clear();
    for (const UnitSheet& unit : sheet.units) {
        if (unit.has_left) sheet.notes.push_back(numbered_name(unit.number.value, unit.name) + " – " + unit.now + '.');
    }
    if (sheet.heading_wanted)
        cards.push_back(framed_card(dress, [&](double width) { return brigade_heading(sheet, width, dress); }));
    for (const UnitSheet& unit : sheet.units) {
        if (unit.has_left && sheet.heading_wanted) continue;
        cards.push_back(sheet_card([&](double width, double height) {
            Drawing whose(width);
            whose.add(shown(joined(std::array{sheet.side_name, sheet.title, sheet.player, sheet.when}, " · ")),
                      serif(13, dress.ink()));
            Drawing face = unit_drawing(unit, width, dress, false, height - whose.height() - 3);
            face.add(whose, 3);
            return face;
        }));
    }
    while (sheet.heading_wanted && !throws.empty()) {
        const std::size_t spare = a_page - cards.size() % a_page;
        const std::size_t share = throws.front().grids.empty() ? (throws.size() + spare - 1) / spare : 1;
        cards.push_back(
            framed_card(dress, [&](double width) { return throws_drawing(throws.first(share), width, dress, 13); }));
        throws = throws.subspan(share);
    }
    return cards;
}

}  // namespace

void plan_sheets(Pieces& pieces, const std::vector<BrigadeSheet>& sheets, const PrintRequest& request,
                 const Session& session) {
    constexpr std::size_t most_noted = 6;
    const Throws throws = std::make_shared<Throws::element_type>(throws_of(session.battle(), session.rules()));
    const int last_bound = session.battle().last_bound;
    for (const Side side : both_sides) {
        std::vector<BrigadeSheet> own;
        std::vector<BrigadeSheet> lines;
        for (const BrigadeSheet& sheet : sheets) {
            if (sheet.side == side)
                (sheet.left.empty() && request.size != SheetSize::side ? own : lines).push_back(sheet);
        }
        // A few brigades that have left are each a note on another's sheet.
        if (!own.empty() && lines.size() <= most_noted)
            std::ranges::transform(std::exchange(lines, {}), std::back_inserter(own.front().notes), departure_of);
        for (BrigadeSheet& sheet : own) {
            pieces.emplace_back([=, size = request.size, page = std::move(sheet)](Pager& pager) {
                if (size == SheetSize::brigade) return set_brigade_page(pager, page, throws, last_bound);
                set_card_pages(pager, cards_of(page, *throws, pager.look().sides[side]), card_size);
            });
        }
        if (!lines.empty()) plan_side_page(pieces, std::move(lines), throws, last_bound);
    }
}

}  // namespace adjutant::ui
