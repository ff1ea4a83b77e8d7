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

Drawing printed_card(const CardSpec& card, const DeckSpec& deck, const BattleView& view) {
    const QColor& muted = paper_theme().muted;
    Drawing drawing(poker_size.width());
    const QRectF frame = QRectF({}, poker_size).adjusted(mm(4), mm(4), -mm(4), -mm(4));
    const auto band = [&frame](double top, double height) {
        return QRectF(frame.left() + mm(3), frame.top() + mm(top), frame.width() - mm(6), mm(height));
    };
    drawing.box(frame, {}, Qt::black, mm(3), 1.5);
    if (card.side) {
        const Livery livery = paper_liveries()[*card.side];
        draw_plate(drawing, band(3, 12), livery);
        centred_text(drawing, band(3.5, 11).adjusted(4, 0, -4, 0), qs(view.sides[*card.side].name),
                     {19, livery.type, true});
    }
    if (card.face.empty()) {
        centred_text(drawing, band(14, 24), shown(card.title), {25, Qt::black, true});
        drawing.line(band(40, 0).center() - QPointF(mm(8), 0), band(40, 0).center() + QPointF(mm(8), 0), Qt::black);
        centred_text(drawing, band(42, 26), shown(card.effect), {16, Qt::black});
    } else {
        centred_text(drawing, band(17, 30), shown(card.face), {84, Qt::black, true});
        centred_text(drawing, band(47, 21), shown(card.effect), {19, Qt::black});
    }
    const QString key = card.key == 0 ? QString() : QString(" · KEY ") + QLatin1Char(card.key);
    drawing.label(band(71, 6), (qs(deck.name) + key).toUpper(), {10, muted, true, Qt::AlignHCenter});
    drawing.reach(poker_size.height());
    return drawing;
}

Drawing zone_mat(const BattleView& view, Side side, QSizeF size) {
    const ZoneView& zone = *view.sides[side].zone;
    const Livery livery = paper_liveries()[side];
    Drawing mat(size.width());
    mat.box(QRectF({}, size).adjusted(1, 1, -1, -1), {}, Qt::black, mm(4), 2);
    const QRectF title(mm(4), mm(4), size.width() - mm(8), mm(15));
    draw_plate(mat, title, livery);
    centred_text(mat, title.adjusted(8, 2, -8, -2), qs(view.sides[side].name + " " + zone.name),
                 {28, livery.type, true});
    mat.label({title.left(), size.height() - mm(13), title.width(), mm(8)},
              "Stands wait here, each with its unit's label", {17, paper_theme().muted, false, Qt::AlignHCenter});
    return mat;
}

Drawing base_label(const UnitView& unit, double width) {
    const QString number = QString::number(unit.number.value);
    const QRectF plate(0, 0, mm(3) + Type{19, {}, true}.width_of(number), mm(8));
    const QRectF room(plate.right() + 3, 1, width - plate.width() - 5, plate.height() - 2);
    Drawing label(width);
    label.box({0, 0, width, plate.height()}, {}, paper_theme().rule, 0, 0.5);
    draw_plate(label, plate, paper_liveries()[unit.side], number, 19);
    centred_text(label, room, qs(unit.name), {11, Qt::black});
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
        pager.turn();
        pager.add(page);
    }
}

void set_cards(Pager& pager, const BattleView& view, const Battle& battle, const Declaration& rules) {
    std::vector<Drawing> cards;
    for (const DeckSpec& own : rules.decks) {
        const DeckSpec deck = with_club_cards(battle, own);
        for (const CardSpec& card : deck.cards)
            cards.insert(cards.end(), static_cast<std::size_t>(card.count), printed_card(card, deck, view));
    }
    set_card_pages(pager, cards, poker_size);
    if (!view.sides.first.zone || !view.sides.second.zone) return;
    pager.turn();
    for (const Side side : both_sides)
        pager.add(zone_mat(view, side, {pager.width(), pager.height() / 2 - mm(4)}), mm(6));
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
                rows.back().push_back({.number = unit->number, .name = unit->name, .side = side});
            }
        }
        if (rows.empty()) continue;
        pieces.emplace_back([turns = std::exchange(first, false), name = qs(view.sides[side].name)](Pager& pager) {
            pager.need(turns ? pager.height() : mm(30));
            pager.add(name + ": a label for each stand", {16, Qt::black, true}, mm(6));
        });
        for (std::vector<UnitView>& row : rows) {
            const double gap = &row == rows.data() ? mm(2) : 0;
            pieces.emplace_back([gap, units = std::move(row), width](Pager& pager) {
                std::vector<Drawing> labels;
                labels.reserve(units.size());
                for (const UnitView& unit : units) labels.push_back(base_label(unit, width));
                pager.add(flowed(labels, pager.width(), {0, 0}), gap);
            });
        }
    }
}

}  // namespace adjutant::ui
