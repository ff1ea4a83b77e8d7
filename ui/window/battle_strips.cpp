// The strips across the top of a battle: the ribbon, any notice, and the open tab's tools.

#include <QAction>
#include <QTabBar>

#include "ui/desk/ribbon.h"
#include "ui/look/text.h"
#include "ui/window/battle_screen.h"
#include "ui/window/table_tab.h"

namespace adjutant::ui {
namespace {

Figure notice_figure(const QString& text, const QColor& color, double width, const QString& caption,
                     std::function<void()> click) {
    const Type type{14, Qt::white, true};
    const double button = type.width_of(caption) + 24;
    Figure words(width - button - 48);
    words.add(text, type);
    Figure figure(width);
    figure.box({0, 0, width, words.height() + 14}, color);
    figure.place(words, {16, 7});
    const QRectF area(width - button - 16, figure.height() / 2 - 12, button, 24);
    figure.box(area, Qt::white, {}, 5);
    figure.label(area, caption, {13, color, true, Qt::AlignHCenter});
    figure.spot({area, caption, std::move(click)});
    return figure;
}

}  // namespace

Figure BattleScreen::tools(QSizeF room) {
    Figure figure(room.width());
    if (tabs_->currentIndex() >= officers_tab) {
        const Type type{11, theme().muted, false, Qt::AlignRight};
        QStringList hints = tabs_->currentIndex() == officers_tab
                                ? QStringList{"↑ ↓ brigade", "→ ← open, shut", "Shift+↑ ↓ priority"}
                                : QStringList{"← → step", "PgUp PgDn bound", "↑ ↓ whose charts"};
        while (!hints.isEmpty() && type.width_of(hints.join("  ·  ")) > room.width()) hints.removeLast();
        figure.label({{}, room}, hints.join("  ·  "), type);
    }
    if (tabs_->currentIndex() != table_tab || !view_.uses_map) return figure;
    MapBoard& map = table_->map();
    const std::array<RibbonButton, 4> buttons{
        {{"Tape", "Drag on the map to measure (F8)", [this] { tape_->trigger(); }},
         {"All", "The whole table (Ctrl+0)", [&map] { map.fit(); }},
         {"+", "Zoom in (Ctrl and +)", [&map] { map.zoom(zoom_step); }},
         {"−", "Zoom out (Ctrl and −)", [&map] { map.zoom(1 / zoom_step); }}}};
    const Type type{12, theme().ink, false, Qt::AlignHCenter};
    double right = room.width() - 1;
    for (const auto& [caption, tip, click] : buttons) {
        const double width = std::max(24.0, type.width_of(caption) + 18);
        if (right < width) break;
        const QRectF area(right - width, room.height() / 2 - 11, width, 22);
        const bool on = caption == "Tape" && tape_->isChecked();
        figure.box(area, on ? theme().lit : QColor(), on ? theme().accent : theme().rule, 5);
        figure.label(area, caption, type);
        figure.spot({area, caption, click, tip});
        right -= width + 4;
    }
    const QString size = shown(view_.table.width) + " × " + shown(view_.table.depth);
    if (const Type quiet{12, theme().muted, false, Qt::AlignRight}; quiet.width_of(size) + 12 < right)
        figure.label({0, 0, right - 8, room.height()}, size, quiet);
    return figure;
}

Figure BattleScreen::ribbon(QSizeF room) {
    std::vector<RibbonButton> buttons{{"Undo"},
                                      {"Print", "Ctrl+P", [this] { open_print(Printout::sheets); }},
                                      {"Players' screen", "F7", [this] { toggle_players_screen(); }},
                                      {"Menu", "F10", [this] { open_menu(); }}};
    if (desk_.can_undo())
        buttons.front() = {"Undo", shown(desk_.undo_label()), [this] { act([this] { desk_.undo(); }); }};
    if (desk_.can_redo())
        buttons.insert(buttons.begin(), {"Redo", "Ctrl+Y", [this] { act([this] { desk_.redo(); }); }});
    if (room.width() < 1100) std::erase_if(buttons, [](const RibbonButton& button) { return button.tip == "F7"; });
    return ribbon_figure(view_, room, buttons, !trouble_ || !trouble_->of_file);
}

Figure BattleScreen::banner(double width) {
    constexpr QRgb alarm = 0xa8281c;
    Figure figure(width);
    if (trouble_ && trouble_->of_file) {
        figure.add(notice_figure(trouble_->text, alarm, width, "Save elsewhere…", [this] { offer_save_as(true); }));
    } else if (trouble_) {
        figure.add(notice_figure(trouble_->text, alarm, width, "Close", [this] { act([] {}); }));
    }
    if (!notice_.isEmpty())
        figure.add(notice_figure(notice_, QColor(0x2f6b3c), width, "Close", [this] { act([] {}); }));
    if (viewer_ == Viewer::umpire()) return figure;
    const std::optional<Side> side = viewer_.side();
    const QString text = side ? "This laptop shows only what " + qs(view_.sides[*side].name) +
                                    " may know. Shift+F6 turns it to " + qs(view_.sides[enemy_of(*side)].name) + "."
                              : "This laptop shows only what is public.";
    figure.add(notice_figure(text, side ? liveries_of(view_)[*side].color : QColor(0x3f4b5a), width,
                             "F6: the game master's view", [this] { toggle_own_view(); }));
    return figure;
}

}  // namespace adjutant::ui
