#include "ui/desk/ribbon.h"

#include <QFontMetricsF>
#include <ranges>

#include "ui/look/look.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

constexpr QRgb ribbon_bright = 0xf4f2ec;
constexpr QRgb ribbon_dim = 0xa3abb8;

/// With `terse`, only the present phase has its name.
Drawing phase_names(const BattleView& view, double height, double padding, bool terse) {
    std::vector<Drawing> pills;
    double width = 0;
    for (int phase = view.phase == set_up_phase ? 0 : 1; phase < count_of(view.phases); ++phase) {
        const bool now = phase == view.phase.value && !view.verdict;
        const QString name = qs(view.phases[static_cast<std::size_t>(phase)]);
        const QString text = phase == 0 ? name : QString::number(phase) + (terse && !now ? "" : ' ' + name);
        const Type type{13,
                        now                        ? theme().accent.rgb()
                        : phase < view.phase.value ? ribbon_dim
                                                   : ribbon_bright,
                        now, Qt::AlignHCenter};
        const QRectF area(0, height / 2 - 14, Type{13, {}, true}.width_of(text) + 2 * padding, 28);
        Drawing pill(area.width());
        // They are not buttons, and must not look it.
        if (now) pill.box({padding, area.bottom() - 2, area.width() - 2 * padding, 3}, theme().accent);
        pill.label(area, text, type);
        pill.spot({.area = area, .tip = name});
        width += area.width() + 5;
        pills.push_back(std::move(pill));
    }
    return flowed(pills, width, {5, 0});
}

}  // namespace

QString standing_text(const BattleView& view) {
    if (view.verdict) {
        const std::optional<Side> winner = view.verdict->winner;
        return (winner ? "Won by " + qs(view.sides[*winner].name) : "Drawn") + " in bound " +
               QString::number(view.bound);
    }
    if (view.phase == set_up_phase) return "Setting up · " + qs(view.rules_name);
    return QString("Bound %1 of %2 · %3 active")
        .arg(QString::number(view.bound), QString::number(view.last_bound), qs(view.sides[view.active].name));
}

Drawing ribbon_drawing(const BattleView& view, QSizeF room, const std::vector<RibbonButton>& buttons,
                       std::optional<bool> saved) {
    constexpr double title_width = 246;
    Drawing drawing(room.width());
    const double middle = room.height() / 2;
    const auto line = [&](double top, const QString& text, const Type& type) {
        const QFontMetricsF metrics(typeface(type.size, type.bold));
        drawing.label({0, top, title_width - 8, 20}, metrics.elidedText(text, Qt::ElideRight, title_width - 10), type);
    };
    line(middle - 20, qs(view.title), {16, ribbon_bright, true});
    line(middle, standing_text(view), {12, ribbon_dim});
    drawing.spot({.area = {0, 0, title_width, room.height()}, .tip = qs(view.title) + '\n' + standing_text(view)});

    double right = room.width();
    if (saved) {
        const QString text = *saved ? "Saved" : "Not saved";
        const Type type{13, *saved ? ribbon_dim : 0xff9a8a, !*saved};
        right -= type.width_of(text) + 1;
        drawing.label({right, middle - 10, room.width() - right, 20}, text, type);
        drawing.box({right - 14, middle - 4, 8, 8}, *saved ? 0x6cc070 : 0xff6a55, {}, 4);
        right -= 26;
    }
    for (const RibbonButton& button : std::views::reverse(buttons)) {
        const Type type{13, button.click ? QColor(ribbon_bright) : blend(ribbon_dim, theme().ribbon, 0.3), false,
                        Qt::AlignHCenter};
        const double width = type.width_of(button.caption) + 20;
        right -= width + 4;
        if (button.click) drawing.box({right, middle - 14, width, 28}, blend(theme().ribbon, Qt::white, 0.12), {}, 6);
        drawing.label({right, middle - 14, width, 28}, button.caption, type);
        drawing.spot({{right, middle - 14, width, 28}, button.caption, button.click, button.tip});
    }
    Drawing pills = phase_names(view, room.height(), 12, false);
    if (title_width + pills.width() > right) pills = phase_names(view, room.height(), 8, false);
    if (title_width + pills.width() > right) pills = phase_names(view, room.height(), 10, true);
    drawing.place(pills, {title_width, 0});
    return drawing;
}

}  // namespace adjutant::ui
