// Data sheets at their three sizes.

#include <algorithm>
#include <memory>

#include "core/text/wording.h"
#include "ui/look/sheet_drawing.h"
#include "ui/look/text.h"
#include "ui/print/table_pages.h"

namespace adjutant::ui {
namespace {

/// Drawn at the largest of the factors that fits the room, or at none.
template <class Draw>
std::optional<Drawing> fitted_to(QSizeF room, std::initializer_list<double> factors, Draw draw) {
    for (const double factor : factors) {
        Drawing whole = draw(room.width() / factor);
        if (whole.height() * factor <= room.height()) return scaled(std::move(whole), factor);
    }
    return std::nullopt;
}

/// Ruled lines, a bound to each, for what the player means to do and what came of it.
void fill_with_orders(Pager& pager, int first, int last) {
    const QSizeF room(pager.width(), pager.room() - mm(7));
    const Theme& colors = paper_theme();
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

void set_brigade_page(Pager& pager, const BrigadeSheet& own, int last_bound) {
    const Theme& colors = paper_theme();
    const Livery livery = paper_liveries()[own.side];
    const auto draw = [&](double width) { return sheet_drawing(own, width, colors, livery); };
    pager.turn();
    // A brigade fills one page, and keeps to it while its boxes stay large enough for a pencil.
    const QSizeF room(pager.width(), pager.height());
    if (const auto whole =
            own.units.size() > 16 ? std::nullopt : fitted_to(room, {1.2, 1.1, 1.0, 0.92, 0.85, 0.78}, draw)) {
        pager.add(*whole);
    } else {
        BrigadeSheet sheet = own;
        share_within(sheet);
        pager.add(brigade_heading(sheet, pager.width(), colors));
        for (const UnitSheet& unit : sheet.units) {
            const Drawing drawing = unit_drawing(unit, pager.width(), colors, livery);
            if (drawing.height() + mm(2.5) > pager.room()) {
                pager.turn();
                pager.add(qs(sheet.title) + ", continued", {15, colors.ink, true});
            }
            pager.add(drawing, mm(2.5));
        }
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
            columns.names = std::max(columns.names, Type{11}.width_of(qs(unit.name)) + mm(11));
            if (!unit.now.empty()) columns.names = std::max(columns.names, mm(48));
            if (unit.formation)
                columns.dials =
                    std::max(columns.dials, dial_drawing(*unit.formation, 9, paper_theme()).width() + mm(2));
        }
    }
    columns.names = std::min(columns.names, width * 0.27);
    return columns;
}

/// A brigade on a side's page: a line for itself, and one for each unit under headings that like units share.
Drawing brigade_lines(const BrigadeSheet& sheet, double width, LineColumns columns) {
    constexpr double box = mm(3.6);
    constexpr double gap = mm(3);
    const Theme& colors = paper_theme();
    const Type small{9, colors.muted};
    const auto words = [](const QString& text, const Type& type, double most) {
        Drawing drawing(std::min(most, type.width_of(text) + 1));
        drawing.add(text, type);
        return drawing;
    };
    std::vector<Drawing> head{words(qs(sheet.title), {14, colors.ink, true}, width)};
    head.push_back(words(
        shown(joined(std::array{sheet.commanders, sheet.player.empty() ? "" : "played by " + sheet.player}, " · ")),
        {10, colors.muted}, width));
    if (sheet.track) {
        Track track = *sheet.track;
        track.under.clear();
        head.push_back(words(shown(track.label.substr(0, track.label.find(','))), {10, colors.ink, true}, width));
        head.push_back(boxes_drawing(track, width - 1, box, colors));
    }
    if (sheet.pool) head.push_back(dial_drawing({"In reserve", sheet.pool->values, sheet.pool->at}, 9, colors));
    Drawing drawing(width);
    drawing.line({0, 0}, {width, 0}, colors.ink, 1.2);
    drawing.add(flowed_on_middle(head, width, {gap, 2}), 3);
    for (const std::string& note : sheet.notes) drawing.add(shown(note), small);

    const auto [for_names, for_dials] = columns;
    const double room = width - for_names - for_dials;
    std::vector<std::pair<std::string, int>> above;
    for (const UnitSheet& unit : sheet.units) {
        std::vector<std::pair<std::string, int>> headings;
        headings.reserve(unit.tracks.size());
        for (const Track& track : unit.tracks) headings.emplace_back(track.label, track.boxes);
        std::vector<Drawing> labels;
        std::vector<Drawing> rows;
        for (const Track& track : unit.tracks) {
            const Drawing boxes = boxes_drawing(track, room - 1, box, colors);
            const double column =
                std::max(boxes.width(), unit.tracks.size() < 4 ? small.width_of(shown(track.label)) + 1 : 0);
            labels.emplace_back(column).add(shown(track.label), small);
            rows.emplace_back(column).add(boxes);
        }
        // Headings stand over their boxes only while all of them go in one row.
        const bool one_row = flowed(rows, room, {gap, 0}).height() <= box + 1;
        const bool headed = std::exchange(above, headings) != headings;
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
        draw_plate(line, {0, y - 1, plate, box + 2}, paper_liveries()[sheet.side], number, 11);
        const double below = line.text({plate + 5, y - 0.5}, for_names - plate - 8, qs(unit.name), {11, colors.ink});
        line.text({plate + 5, below}, for_names - plate - 8, shown(unit.now), small);
        if (unit.formation) line.place(dial_drawing(*unit.formation, 9, colors), {for_names, y});
        line.place(tracks, {for_names + for_dials, 0});
        drawing.add(line, 3);
    }
    return drawing;
}

Drawing side_heading(const QString& name, const BrigadeSheet& first, const SharedParts& shared, double width) {
    const Theme& colors = paper_theme();
    Drawing drawing(width);
    drawing.add(name, {23, colors.ink, true});
    // A title of the boxes that says how to use them is worth its room.
    const std::string& boxes = first.units.front().tracks_title;
    drawing.add(shown(joined(std::array{first.when, boxes.find(':') == std::string::npos ? "" : boxes}, " · ")),
                {11, colors.muted});
    std::vector<Drawing> parts;
    double used = 0;
    for (const Grid& grid : shared.grids)
        used += parts.emplace_back(grid_drawing(grid, width, colors, 11)).width() + mm(5);
    Drawing& notes = parts.emplace_back(width - used > mm(70) ? width - used : width);
    for (const std::string& note : shared.notes) notes.add(shown(note), {10, colors.ink}, 2);
    drawing.add(flowed(parts, width, {mm(5), mm(2)}), 6);
    return drawing;
}

void plan_side_page(Pieces& pieces, std::vector<BrigadeSheet> own, const QString& name, int last_bound) {
    static constexpr double usual = 0.82;
    constexpr std::size_t most_for_one_page = 16;
    const auto sheets = std::make_shared<std::vector<BrigadeSheet>>(std::move(own));
    // Set only if the side runs on over several pages.
    const auto running_on = std::make_shared<std::optional<LineColumns>>();
    pieces.emplace_back([=](Pager& pager) {
        const SharedParts shared = share_between(*sheets);
        const auto draw = [&](double width) {
            Drawing page = side_heading(name, sheets->front(), shared, width);
            const LineColumns columns = line_columns(*sheets, width);
            for (const BrigadeSheet& sheet : *sheets) page.add(brigade_lines(sheet, width, columns), mm(2.2));
            return page;
        };
        const QSizeF room(pager.width(), pager.height());
        const auto page = sheets->size() > most_for_one_page
                              ? std::nullopt
                              : fitted_to(room, {1.4, 1.25, 1.1, 1.0, 0.9, 0.82, 0.76, 0.7}, draw);
        pager.turn();
        if (page) {
            pager.add(*page);
            return fill_with_orders(pager, sheets->front().bound, last_bound);
        }
        pager.add(scaled(side_heading(name, sheets->front(), shared, pager.width() / usual), usual));
        *running_on = line_columns(*sheets, pager.width() / usual);
    });
    for (std::size_t index = 0; index < sheets->size(); ++index) {
        pieces.emplace_back([=](Pager& pager) {
            if (*running_on)
                pager.add(scaled(brigade_lines((*sheets)[index], pager.width() / usual, **running_on), usual), mm(2));
        });
    }
}

/// A unit's, or without one the brigade's own.
Drawing sheet_card(const BrigadeSheet& sheet, const UnitSheet* unit, QSizeF size) {
    const Theme& colors = paper_theme();
    const QSizeF room = size - QSizeF(mm(5), mm(5));
    const auto draw = [&](double width) {
        const double height = width * room.height() / room.width() - 1;
        Drawing face(width);
        if (unit == nullptr) {
            // Boxes for a pencil come before tables that are also on the quick reference.
            BrigadeSheet own = sheet;
            if (own.track) own.grids.clear();
            const Drawing heading = brigade_heading(own, width - mm(6), colors);
            face.box({1, 1, width - 2, std::max(height - 1, heading.height() + mm(5))}, {}, colors.ink, 6, 2);
            face.place(heading, {mm(3), mm(2)});
            return face;
        }
        Drawing whose(width);
        whose.add(shown(joined(std::array{sheet.side_name, sheet.title, sheet.player, sheet.when}, " · ")),
                  {10, colors.muted});
        face.add(unit_drawing(*unit, width, colors, paper_liveries()[sheet.side], false, height - whose.height() - 3));
        face.add(whose, 3);
        return face;
    };
    std::optional<Drawing> face = fitted_to(room, {1.0, 0.92, 0.85, 0.78, 0.7, 0.6}, draw);
    if (!face) {
        const Drawing crowded = draw(room.width() / 0.6);
        face = scaled(crowded, room.height() / crowded.height());
    }
    Drawing card(size.width());
    card.place(*face, {mm(2.5), mm(2.5)});
    card.reach(size.height());
    return card;
}

/// One for a brigade that has boxes or tables of its own, and one for each unit.
void plan_cards(Pieces& pieces, const std::vector<BrigadeSheet>& all) {
    constexpr std::size_t a_page = 6;
    const auto sheets = std::make_shared<const std::vector<BrigadeSheet>>(all);
    std::vector<std::pair<const BrigadeSheet*, const UnitSheet*>> cards;
    for (const BrigadeSheet& sheet : *sheets) {
        if (sheet.heading_wanted && (sheet.track || !sheet.grids.empty() || sheet.units.empty()))
            cards.emplace_back(&sheet, nullptr);
        for (const UnitSheet& unit : sheet.units) cards.emplace_back(&sheet, &unit);
    }
    for (std::size_t first = 0; first < cards.size(); first += a_page) {
        const std::span some = std::span(cards).subspan(first, std::min(a_page, cards.size() - first));
        pieces.emplace_back([sheets, faces = std::vector(some.begin(), some.end())](Pager& pager) {
            const QSizeF size(mm(93), mm(83));
            std::vector<Drawing> drawn;
            drawn.reserve(faces.size());
            for (const auto& [sheet, unit] : faces) drawn.push_back(sheet_card(*sheet, unit, size));
            set_card_pages(pager, drawn, size);
        });
    }
}

}  // namespace

void plan_sheets(Pieces& pieces, const std::vector<BrigadeSheet>& sheets, SheetSize size, const Battle& battle) {
    if (size == SheetSize::card) return plan_cards(pieces, sheets);
    for (const Side side : both_sides) {
        std::vector<BrigadeSheet> own;
        std::ranges::copy_if(sheets, std::back_inserter(own),
                             [side](const BrigadeSheet& sheet) { return sheet.side == side; });
        if (size == SheetSize::side) {
            if (!own.empty()) plan_side_page(pieces, std::move(own), qs(battle[side].name), battle.last_bound);
            continue;
        }
        for (BrigadeSheet& sheet : own) {
            pieces.emplace_back([page = std::move(sheet), last = battle.last_bound](Pager& pager) {
                set_brigade_page(pager, page, last);
            });
        }
    }
}

}  // namespace adjutant::ui
