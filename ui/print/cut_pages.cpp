// What is cut out or laid on the table: cards, mats and labels.

#include <algorithm>
#include <set>

#include "core/engine/script/scenario_cards.h"
#include "ui/look/text.h"
#include "ui/print/table_pages.h"

namespace adjutant::ui {
namespace {

constexpr QSizeF poker_size(mm(63), mm(88));

/// Wraps `text` in the middle of `area`, in type no larger than fits.
void centred_text(Drawing& drawing, const QRectF& area, const QString& text, const Type& type) {
    Drawing words(area.width());
    words.add(text, type.fitted(text, area.size()).aligned(Qt::AlignHCenter));
    drawing.place(words, {area.left(), area.center().y() - words.height() / 2});
}

Drawing printed_card(const CardSpec& card, const DeckSpec& deck, const BattleView& view, const PaperLook& look) {
    const Dress& dress = look.of(card.side);
    const Theme& colors = dress.colors;
    Drawing drawing(poker_size.width());
    const QRectF frame = QRectF({}, poker_size).adjusted(mm(4), mm(4), -mm(4), -mm(4));
    const auto band = [&frame](double top, double height) {
        return QRectF(frame.left() + mm(3.5), frame.top() + mm(top), frame.width() - mm(7), mm(height));
    };
    drawing.box(frame, dress.tint(), dress.ink(), mm(3), 2);
    drawing.box(frame.adjusted(5, 5, -5, -5), colors.panel, colors.accent, mm(2), 0.8);
    draw_colours(drawing, {frame.center().x() - mm(7), frame.top() + mm(4), mm(14), mm(14)}, dress);
    if (card.side) centred_text(drawing, band(18, 8), qs(view.sides[*card.side].name), serif(26, dress.ink()));
    if (card.face.empty()) {
        centred_text(drawing, card.side ? band(26, 17) : band(20, 22), shown(card.title), serif(34, dress.ink()));
    } else {
        centred_text(drawing, band(card.side ? 25 : 21, 21), shown(card.face), {62, dress.ink(), true});
    }
    draw_ornament(drawing, band(45, 4), "flourish", dress);
    centred_text(drawing, band(50, 21), shown(card.effect), serif(22, colors.ink));
    const QString key = card.key == 0 ? QString() : QString(" · KEY ") + QLatin1Char(card.key);
    drawing.label(band(71.5, 6), (qs(deck.name) + key).toUpper(), {10, colors.muted, true, Qt::AlignHCenter});
    drawing.reach(poker_size.height());
    return drawing;
}

Drawing zone_mat(const SideView& army, QSizeF size, const Dress& dress) {
    const QRectF frame = QRectF({}, size).adjusted(1, 1, -1, -1);
    Drawing mat(size.width());
    mat.box(frame, dress.tint(), dress.ink(), mm(4), 2);
    mat.box(frame.adjusted(7, 7, -7, -7), dress.colors.panel, dress.colors.accent, mm(2.5), 0.8);
    mat.place(banner(qs(army.zone->name), qs(army.name), {}, size.width() - mm(14), dress), {mm(7), mm(5)});
    draw_ornament(mat, {frame.center() - QPointF(mm(30), mm(22)), QSizeF(mm(60), mm(60))}, "swords", dress, true);
    mat.label({mm(7), size.height() - mm(13), size.width() - mm(14), mm(8)},
              "Stands wait here, each with its unit's label",
              serif(20, dress.colors.muted, Face::italic).aligned(Qt::AlignHCenter));
    return mat;
}

Drawing base_label(const UnitView& unit, double width, const Dress& dress) {
    const QString number = QString::number(unit.number.value);
    const QRectF plate(0, 0, mm(2.5) + Type{18, {}, true}.width_of(number), mm(8));
    const double symbol = width > mm(34) ? mm(6) : 0;
    const QRectF room(plate.right() + 2, 1, width - plate.width() - symbol - 5, plate.height() - 2);
    Drawing label(width);
    label.box({0, 0, width, plate.height()}, dress.tint(), dress.colors.rule, 0, 0.5);
    draw_plate(label, plate, dress.livery, number, 18);
    centred_text(label, room, qs(unit.name), serif(15, dress.colors.ink));
    if (symbol > 0) draw_troops(label, {width - symbol - 2, mm(2)}, symbol, unit.symbol, dress);
    return label;
}

}  // namespace

void set_card_pages(Pager& pager, const std::vector<Drawing>& cards, QSizeF size) {
    constexpr double arm = mm(2);
    const auto across = static_cast<std::size_t>(pager.width() / size.width());
    const auto down = static_cast<std::size_t>((pager.height() - 2 * arm) / size.height());
    const double left = (pager.width() - static_cast<double>(across) * size.width()) / 2;
    for (std::size_t first = 0; first < cards.size(); first += across * down) {
        Drawing page(pager.width());
        for (std::size_t i = 0; i < std::min(across * down, cards.size() - first); ++i) {
            const std::size_t row = i / across;
            const QRectF place(
                {left + static_cast<double>(i % across) * size.width(), arm + static_cast<double>(row) * size.height()},
                size);
            page.place(cards[first + i], place.topLeft());
            for (const QPointF corner : {place.topLeft(), place.topRight(), place.bottomLeft(), place.bottomRight()}) {
                page.line({std::max(0.0, corner.x() - arm), corner.y()},
                          {std::min(page.width(), corner.x() + arm), corner.y()}, Qt::black, 0.5);
                page.line(corner - QPointF(0, arm), corner + QPointF(0, arm), Qt::black, 0.5);
            }
        }
        pager.turn_for(own_leaf(pager));
        pager.add(page);
    }
}

void set_cards(Pager& pager, const BattleView& view, const Battle& battle, const Declaration& rules) {
    std::vector<Drawing> cards;
    for (const DeckSpec& own : rules.decks) {
        const DeckSpec deck = with_club_cards(battle, own);
        for (const CardSpec& card : deck.cards)
            cards.insert(cards.end(), static_cast<std::size_t>(card.count),
                         printed_card(card, deck, view, pager.look()));
    }
    set_card_pages(pager, cards, poker_size);
    if (!view.sides.first.zone || !view.sides.second.zone) return;
    pager.turn_for(own_leaf(pager));
    for (const Side side : both_sides)
        pager.add(zone_mat(view.sides[side], {pager.width(), pager.height() / 2 - mm(4)}, pager.look().sides[side]),
                  mm(6));
}

void plan_labels(Pieces& pieces, const BattleView& view, Size base, const std::vector<UnitNumber>& only,
                 double page_width) {
    const double width =
        std::clamp(mm(measure_in_force().of(base.width) * (measure_in_force().metric ? 10 : 25.4)), mm(24), mm(60)) -
        mm(1);
    const auto across = static_cast<std::size_t>(page_width / width);
    const std::set wanted(only.begin(), only.end());
    bool first = true;
    for (const Side side : both_sides) {
        std::vector<std::vector<UnitView>> rows;
        for (const UnitView* unit : all_units(view)) {
            if (unit->side != side || (!wanted.empty() && !wanted.contains(unit->number))) continue;
            // One for each stand, so that a stand away from its unit can be told.
            for (int stand = std::max(unit->stands.total() + unit->stands_in_zone + unit->stands_lost, 1); stand > 0;
                 --stand) {
                if (rows.empty() || rows.back().size() == across) rows.emplace_back();
                rows.back().push_back(
                    {.number = unit->number, .name = unit->name, .side = side, .symbol = unit->symbol});
            }
        }
        if (rows.empty()) continue;
        pieces.emplace_back(
            [turns = std::exchange(first, false), side, name = qs(view.sides[side].name)](Pager& pager) {
                if (turns || pager.room() < mm(50)) pager.turn_for(own_leaf(pager));
                pager.add(banner(name, "A label for each stand", {}, pager.width(), pager.look().sides[side]), mm(6));
            });
        for (std::vector<UnitView>& row : rows) {
            const double gap = &row == rows.data() ? mm(2) : 0;
            pieces.emplace_back([gap, units = std::move(row), width](Pager& pager) {
                std::vector<Drawing> labels;
                labels.reserve(units.size());
                for (const UnitView& unit : units)
                    labels.push_back(base_label(unit, width, pager.look().sides[unit.side]));
                if (pager.room() < mm(8) + gap) pager.turn_for(own_leaf(pager));
                pager.add(flowed(labels, pager.width(), {0, 0}), gap);
            });
        }
    }
}

}  // namespace adjutant::ui
