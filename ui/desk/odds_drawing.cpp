#include "ui/desk/odds_drawing.h"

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

        if (i % every != 0) continue;
        const double spread = pitch * static_cast<double>(every);
        const double left = column.center().x() - spread / 2;
        drawing.label({left, tallest - height, spread, 15}, percent(share.chance), small);
        const bool counted = !name.isEmpty() && name.front().isDigit();
        drawing.text({left, tallest + 16}, spread, terse && counted ? name.section(' ', 0, 0) : name, small);
    }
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

}  // namespace adjutant::ui
