#include "ui/desk/trays.h"

#include <algorithm>

#include "core/text/wording.h"
#include "ui/look/parts.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

constexpr QSizeF card_size(76, 106);
constexpr double tray_gap = 14;
constexpr QRgb card_back = 0x3f4b5a;

Drawing back_drawing(const QString& text) {
    Drawing drawing(card_size.width());
    const QRectF card({}, card_size);
    drawing.box(card, card_back, theme().panel, 7);
    drawing.box(card.adjusted(6, 6, -6, -6), {}, blend(card_back, Qt::white, 0.25), 3);
    drawing.label(card, text, {26, Qt::white, true, Qt::AlignHCenter});
    return drawing;
}

Drawing card_drawing(const CardView& card, const BattleView& view) {
    const Theme& colors = theme();
    Drawing drawing = card.face_down ? back_drawing("?") : Drawing(card_size.width());
    const QRectF whole({}, card_size);
    if (!card.face_down) {
        drawing.box(whole, colors.panel, blend(colors.rule, colors.muted, 0.4), 7);
        const bool plain = card.face.empty();
        const QString big = shown(plain ? card.title : card.face);
        const double top = card.side || !plain ? 26 : 10;
        const QSizeF room(whole.width() - 8, plain ? 36 : 40);
        Drawing words(room.width());
        words.add(big, Type{plain ? 12.0 : 27.0, colors.ink, true, Qt::AlignHCenter}.fitted(big, room));
        const QSizeF left(room.width(), whole.height() - top - words.height() - 6);
        words.add(shown(card.effect), Type{11, colors.muted, false, Qt::AlignHCenter}.fitted(shown(card.effect), left),
                  2);
        drawing.place(words, {4, top + (whole.height() - top - words.height()) / 2 - 3});
        if (!card.side) drawing.box({3, 3, whole.width() - 6, top - 6}, card_back, {}, 4);
        drawing.spot({.area = whole, .tip = shown(card.title) + '\n' + shown(card.effect)});
    }
    if (card.side) {
        draw_plate(drawing, {3, 3, whole.width() - 6, 21}, liveries_of(view)[*card.side],
                   abridged(view.sides[*card.side].name, 14), 11);
    }
    return drawing;
}

/// With room for its pile and so many of the cards drawn, and for the gap after it.
double deck_width(const DeckView& deck, int drawn) {
    return (1 + std::clamp(count_of(deck.drawn), 1, drawn)) * (card_size.width() + 6) + tray_gap;
}

Drawing deck_drawing(const DeckView& deck, double width, const BattleView& view) {
    const Theme& colors = theme();
    Drawing drawing(width);
    drawing.label({0, 0, width, 15}, qs(deck.name).toUpper(), {11, colors.muted, true});
    const double top = 20;
    const QString contents = qs(joined(deck.contents, "\n"));
    double x = 0;
    const double pitch = card_size.width() + 6;
    // The pile is only a count, so it gives way to the cards drawn.
    if (deck.left > 0 && (1 + count_of(deck.drawn)) * pitch <= width + 0.01) {
        for (int layer = std::min(deck.left, 3) - 1; layer >= 0; --layer) {
            drawing.place(back_drawing(layer == 0 ? QString::number(deck.left) : ""), {layer * 2.0, top + layer * 2.0});
        }
        drawing.spot({.area = {{0, top}, card_size}, .tip = contents});
        x = card_size.width() + 12;
    }
    if (deck.drawn.empty()) drawing.box({{x, top}, card_size}, {}, colors.rule, 7, 1.5);
    // The newest cards lie whole, and any before them are named underneath.
    const int earlier = std::max(0, count_of(deck.drawn) - std::max(1, static_cast<int>((width - x + 6.01) / pitch)));
    std::vector<std::string> before;
    for (const CardView& card : deck.drawn) {
        if (count_of(before) < earlier) {
            before.push_back(card_name(card, view));
            continue;
        }
        drawing.place(card_drawing(card, view), {x, top});
        x += pitch;
    }
    const std::string count =
        deck.drawn.empty() ? counted(deck.left, "card")
                           : std::to_string(deck.drawn.size()) + " drawn, " + std::to_string(deck.left) + " left";
    const QRectF under(0, top + card_size.height() + 6, width, 16);
    drawing.label(under, qs(count), {12, colors.muted});
    drawing.spot({.area = under, .tip = contents});
    if (before.empty()) return drawing;
    std::ranges::reverse(before);
    const double list_top = drawing.height();
    drawing.add("Before: " + shown(joined(std::span(before).first(std::min<std::size_t>(before.size(), 2)), "; ")) +
                    (before.size() > 2 ? "…" : ""),
                {11, colors.muted});
    drawing.spot({.area = {0, list_top, width, drawing.height() - list_top}, .tip = shown(joined(before, "\n"))});
    return drawing;
}

Drawing stand_drawing(const WaitingStands& stands, bool untried, const Livery& livery, const TryStand& try_stand) {
    const Theme& colors = theme();
    const QString kind = stands.symbol == Symbol::tank    ? "tank"
                         : stands.symbol == Symbol::gun   ? "gun"
                         : stands.symbol == Symbol::horse ? "horse"
                                                          : "foot";
    Drawing drawing(32);
    const QRectF area(0, 0, 32, 30);
    const Livery drawn = untried ? livery : Livery{blend(livery.color, colors.panel, 0.4), colors.panel, colors.muted};
    draw_plate(drawing, area, drawn);
    drawing.label({2, 2, 28, 15}, QString::number(stands.unit.value), {13, drawn.type, true, Qt::AlignHCenter});
    drawing.label({2, 16, 28, 11}, kind, {9, drawn.type, false, Qt::AlignHCenter});
    Spot spot{.area = area, .name = "stand " + QString::number(stands.unit.value), .tip = qs(stands.unit_name)};
    if (try_stand) spot.click = [try_stand, unit = stands.unit, of = stands.kind] { try_stand(unit, of); };
    drawing.spot(std::move(spot));
    return drawing;
}

Drawing zone_drawing(const BattleView& view, Side side, double width, const TryStand& try_stand) {
    const Theme& colors = theme();
    const ZoneView& zone = *view.sides[side].zone;
    std::vector<Drawing> stands;
    for (const WaitingStands& waiting : zone.stands) {
        for (int i = 0; i < waiting.count; ++i) {
            stands.push_back(stand_drawing(waiting, i < waiting.untried, liveries_of(view)[side], try_stand));
        }
    }
    const Drawing inside = flowed(stands, width - 12, {3, 3});
    Drawing drawing(width);
    const QString name = qs(view.sides[side].name + " " + zone.name).toUpper();
    const Type caption{11, colors.muted, true};
    const QString needs = stands.empty() || zone.needs < 0 ? "" : "next needs " + QString::number(zone.needs);
    const double taken = stands.empty() ? 0 : caption.width_of(needs) + 6;
    const bool beside = caption.width_of(name) + taken <= width;
    drawing.text({}, beside ? width - taken : width, name, caption);
    if (!needs.isEmpty())
        drawing.label({0, beside ? 0 : drawing.height(), width, 15}, needs,
                      {11, colors.ink, true, beside ? Qt::AlignRight : Qt::AlignLeft});
    const QRectF tray(0, drawing.height() + 4, width, std::max(inside.height(), 30.0) + 12);
    drawing.box(tray, colors.panel, colors.rule, 7);
    if (stands.empty()) drawing.label(tray, "No stand is waiting", {12, colors.muted, false, Qt::AlignHCenter});
    drawing.place(inside, tray.topLeft() + QPointF(6, 6));
    return drawing;
}

}  // namespace

bool has_trays(const BattleView& view) {
    return !view.decks.empty() || view.sides.first.zone;
}

double trays_width(const BattleView& view) {
    // A deck alone shows two cards, which is one for each side where they are dealt.
    const int decks = count_of(view.decks);
    return (decks == 1 ? 3 : 2 * decks) * (card_size.width() + 6) + decks * tray_gap +
           (view.sides.first.zone ? 330 : 0);
}

std::string card_name(const CardView& card, const BattleView& view) {
    std::string title = card.face_down ? "face down" : card.title;
    if (!card.side || title.starts_with(view.sides[*card.side].name)) return title;
    return view.sides[*card.side].name + ": " + title;
}

Drawing trays_drawing(const BattleView& view, double width, const TryStand& try_stand) {
    const bool zones = view.sides.first.zone && view.sides.second.zone;
    constexpr double least_zone = 180;
    const auto all_decks = [&view](int drawn) {
        double sum = 0;
        for (const DeckView& deck : view.decks) sum += deck_width(deck, drawn);
        return sum;
    };
    int drawn = 8;
    while (drawn > 1 && all_decks(drawn) > width + (zones ? -least_zone : tray_gap)) --drawn;

    Drawing drawing(width);
    QPointF at;
    for (const DeckView& deck : view.decks) {
        const double room = deck_width(deck, drawn) - tray_gap;
        if (at.x() > 0 && at.x() + room > width) at = {0, drawing.height() + 8};
        drawing.place(deck_drawing(deck, room, view), at);
        at.rx() += room + tray_gap;
    }
    if (width - at.x() < least_zone * 0.7) at = {0, drawing.height() + 8};
    if (!zones) return drawing;
    Drawing trays(width - at.x());
    trays.add(zone_drawing(view, Side::first, trays.width(), try_stand));
    trays.add(zone_drawing(view, Side::second, trays.width(), try_stand), 8);
    drawing.place(trays, at);
    return drawing;
}

}  // namespace adjutant::ui
