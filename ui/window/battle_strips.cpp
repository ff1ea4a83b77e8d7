// The strips across the top of a battle: the ribbon, any notice, and the open tab's tools.

#include <QAction>
#include <QTabBar>

#include "core/text/wording.h"
#include "ui/desk/ribbon.h"
#include "ui/look/text.h"
#include "ui/phone/phone_server.h"
#include "ui/window/battle_screen.h"
#include "ui/window/table_tab.h"

namespace adjutant::ui {
namespace {

Drawing notice_drawing(const QString& text, const QColor& color, double width, const QString& caption,
                       std::function<void()> click) {
    const Type type{14, Qt::white, true};
    const double button = type.width_of(caption) + 24;
    Drawing words(width - button - 48);
    words.add(text, type);
    Drawing drawing(width);
    drawing.box({0, 0, width, words.height() + 14}, color);
    drawing.place(words, {16, 7});
    const QRectF area(width - button - 16, drawing.height() / 2 - 12, button, 24);
    drawing.box(area, Qt::white, {}, 5);
    drawing.label(area, caption, {13, color, true, Qt::AlignHCenter});
    drawing.spot({area, caption, std::move(click)});
    return drawing;
}

}  // namespace

Drawing BattleScreen::tools(QSizeF room) {
    Drawing drawing(room.width());
    if (tabs_->currentIndex() >= officers_tab) {
        const Type type{11, theme().muted, false, Qt::AlignRight};
        QStringList hints = tabs_->currentIndex() == officers_tab
                                ? QStringList{"↑ ↓ brigade", "→ ← open, shut", "Shift+↑ ↓ priority"}
                                : QStringList{"← → step", "Shift+↑ ↓ bound", "↑ ↓ whose charts"};
        while (!hints.isEmpty() && type.width_of(hints.join("  ·  ")) > room.width()) hints.removeLast();
        drawing.label({{}, room}, hints.join("  ·  "), type);
    }
    if (tabs_->currentIndex() != table_tab || !view_.uses_map) return drawing;
    MapBoard& map = table_->map();
    const std::array<RibbonButton, 4> buttons{
        {{"Tape", "Drag on the map to measure (Ctrl+T)", [this] { tape_->trigger(); }},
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
        drawing.box(area, on ? theme().lit : QColor(), on ? theme().accent : theme().rule, 5);
        drawing.label(area, caption, type);
        drawing.spot({area, caption, click, tip});
        right -= width + 4;
    }
    const QString size = shown(view_.table.width) + " × " + shown(view_.table.depth);
    if (const Type quiet{12, theme().muted, false, Qt::AlignRight}; quiet.width_of(size) + 12 < right)
        drawing.label({0, 0, right - 8, room.height()}, size, quiet);
    return drawing;
}

Drawing BattleScreen::ribbon(QSizeF room) {
    std::vector<RibbonButton> buttons{{"Undo"},
                                      {"Print", "Ctrl+P", [this] { open_print(Printout::sheets); }},
                                      {"Players' screen", "Ctrl+E", [this] { toggle_players_screen(); }},
                                      {"Phones", "Players' phones (Ctrl+J)", [this] { open_phones(); }},
                                      {"Menu", "Ctrl+M", [this] { open_menu(); }}};
    if (desk_.can_undo())
        buttons.front() = {"Undo", shown(desk_.undo_label()), [this] { act([this] { desk_.undo(); }); }};
    if (desk_.can_redo())
        buttons.insert(buttons.begin(), {"Redo", "Ctrl+Y", [this] { act([this] { desk_.redo(); }); }});
    if (room.width() < 1100)
        std::erase_if(buttons,
                      [](const RibbonButton& button) { return button.tip == "Ctrl+E" || button.caption == "Phones"; });
    return ribbon_drawing(view_, room, buttons, !trouble_ || !trouble_->of_file);
}

Drawing BattleScreen::banner(double width) {
    constexpr QRgb alarm = 0xa8281c;
    Drawing drawing(width);
    if (trouble_ && trouble_->of_file) {
        drawing.add(notice_drawing(trouble_->text, alarm, width, "Save elsewhere…", [this] { offer_save_as(true); }));
    } else if (trouble_) {
        drawing.add(notice_drawing(trouble_->text, alarm, width, "Close", [this] { act([] {}); }));
    }
    if (!notice_.isEmpty())
        drawing.add(notice_drawing(notice_, QColor(0x2f6b3c), width, "Close", [this] { act([] {}); }));
    if (phones_ && !phones_->lobby().calling.empty()) {
        const std::vector<std::string> names(phones_->lobby().calling.begin(), phones_->lobby().calling.end());
        drawing.add(
            notice_drawing("Asking for you: " + qs(joined(names, ", ")), QColor(0x8a5a00), width, "Seen", [this] {
                act([this] {
                    if (phones_) phones_->lobby().calling.clear();
                });
            }));
    }
    if (viewer_ == Viewer::umpire()) return drawing;
    const std::optional<Side> side = viewer_.side();
    const QString text = side
                             ? "This laptop shows only what " + qs(side_subject(view_.sides[*side].name)) + " may know."
                             : "This laptop shows only what is public.";
    drawing.add(notice_drawing(text, side ? liveries_of(view_)[*side].color : QColor(0x3f4b5a), width,
                               "The game master's view", [this] { toggle_own_view(); }));
    return drawing;
}

}  // namespace adjutant::ui
