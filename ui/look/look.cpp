#include "ui/look/look.h"

#include <QApplication>
#include <QDir>
#include <QFontDatabase>
#include <QPalette>
#include <QPointer>
#include <QSettings>
#include <QStyle>
#include <QWidget>
#include <algorithm>

#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

Look present_look;

QPalette palette_of(const Theme& colors) {
    QPalette palette(colors.panel, colors.ground);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, colors.ink);
        palette.setColor(QPalette::Disabled, role, blend(colors.muted, colors.panel, 0.4));
    }
    palette.setColor(QPalette::Base, colors.panel);
    palette.setColor(QPalette::AlternateBase, colors.band);
    palette.setColor(QPalette::ToolTipBase, colors.card);
    palette.setColor(QPalette::Highlight, blend(colors.lit, colors.accent, 0.3));
    palette.setColor(QPalette::PlaceholderText, colors.muted);
    palette.setColor(QPalette::Link, legible(QColor(0x2b5797), colors));
    return palette;
}

QString style_sheet_of(const Theme& colors) {
    QString sheet = R"(
        QPushButton { background: @panel; border: 1px solid @edge; border-radius: 6px; padding: 5px 12px; }
        QPushButton:hover, QPushButton:checked { background: @lit; }
        QPushButton:focus { border-color: @accent; }
        QPushButton:default { background: @accent; border-color: @accent; color: #1d2129; }
        QPushButton:disabled { background: @ground; border-color: @rule; color: @muted; }
        QTabBar#tabs::tab { background: none; color: @muted; padding: 6px 4px; margin-right: 18px;
                            border-bottom: 3px solid transparent; }
        QTabBar#tabs::tab:selected { color: @ink; border-color: @accent; }
        QHeaderView::section { background: @panel; color: @muted; border: none; border-bottom: 1px solid @edge;
                               padding: 4px; }
        QScrollBar { background: transparent; }
        QScrollBar:vertical { width: 9px; }
        QScrollBar:horizontal { height: 9px; }
        QScrollBar::handle { background: @edge; border-radius: 3px; margin: 1px; min-height: 24px; min-width: 7px; }
        QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
        QScrollBar::add-page, QScrollBar::sub-page { background: none; }
    )";
    const std::initializer_list<std::pair<const char*, QColor>> names{
        {"@panel", colors.panel}, {"@ground", colors.ground}, {"@accent", colors.accent},
        {"@lit", colors.lit},     {"@rule", colors.rule},     {"@edge", blend(colors.rule, colors.muted, 0.3)},
        {"@ink", colors.ink},     {"@muted", colors.muted}};
    for (const auto& [name, color] : names) sheet.replace(name, color.name());
    return sheet;
}

}  // namespace

const Look& look() {
    return present_look;
}

Look remembered_look() {
    const QSettings settings;
    return {.dark = settings.value("look/dark").toBool(),
            .text_scale = std::clamp(settings.value("look/text_scale", 1.0).toDouble(), 1.0, 1.5),
            .measure = settings.value("look/centimetres").toBool() ? in_centimetres : Measure()};
}

void set_look(const Look& chosen) {
    present_look = chosen;
    QSettings settings;
    settings.setValue("look/dark", chosen.dark);
    settings.setValue("look/text_scale", chosen.text_scale);
    settings.setValue("look/centimetres", chosen.measure.metric);

    // Widgets under a style sheet keep their old palette and font unless the sheet is lifted first.
    qApp->setStyleSheet({});
    if (QApplication::style()->name() != "fusion") QApplication::setStyle("fusion");
    QApplication::setPalette(palette_of(theme()));
    QApplication::setFont(typeface(13 * chosen.text_scale));
    qApp->setStyleSheet(style_sheet_of(theme()));
    // On Windows, that has given lists and menus the system's font again.
    QApplication::setFont(QApplication::font());
    const QWidgetList all = QApplication::allWidgets();
    for (const QPointer<QWidget>& widget : QList<QPointer<QWidget>>(all.begin(), all.end())) {
        QEvent event(look_changed);
        if (widget) QApplication::sendEvent(widget, &event);
    }
}

const Theme& theme() {
    static const Theme light{0xf5f2ea, 0xfffdf7, 0x20242c, 0x626873, 0xe0dac9, 0xf3efe3,
                             0xc28b1c, 0xf4e6c1, 0xfaf0d7, 0xa8281c, 0x272e39, false};
    static const Theme dark{0x1a1e25, 0x232832, 0xece9e1, 0xa2a9b5, 0x39404d, 0x2b313c,
                            0xd9a433, 0x4b4128, 0x353226, 0xff9a8a, 0x11141a, true};
    return present_look.dark ? dark : light;
}

const Theme& paper_theme() {
    static const Theme paper{0xffffff, 0xffffff,       QRgb{0x000000}, 0x444444, 0xaaaaaa,       0xededed,
                             0x444444, QRgb{0xd0d0d0}, 0xffffff,       0x222222, QRgb{0x000000}, false};
    return paper;
}

QColor side_color(Side side, std::string_view chosen) {
    QColor color = QColor::fromString(qs(chosen));
    if (!color.isValid()) color = side == Side::first ? QColor(0x2b5797) : QColor(0xb53d2e);
    color.setAlpha(255);
    while (qGray(color.rgb()) > 120) color = color.darker(110);
    return color;
}

QColor legible(const QColor& color, const Theme& on) {
    return on.dark ? blend(color, Qt::white, 0.45) : color;
}

QColor blend(const QColor& from, const QColor& to, double share) {
    const auto mix = [share](int a, int b) { return qRound(a + (b - a) * share); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QFont typeface(double pixels, bool bold) {
    static const QFont base = [] {
        // A package for a system that lacks our faces has them beside the program.
        const QDir shipped(QCoreApplication::applicationDirPath() + "/fonts");
        for (const QString& file : shipped.entryList(QDir::Files))
            QFontDatabase::addApplicationFont(shipped.filePath(file));
        QFont font;
        font.setFamilies({"Noto Sans", "Noto Sans Symbols", "Noto Sans Symbols2", "Noto Sans Math", "Segoe UI",
                          "Helvetica Neue", "DejaVu Sans"});
        font.setHintingPreference(QFont::PreferNoHinting);
        // Ligatures would keep words such as "staff" from being found in a PDF.
        font.setStyleStrategy(QFont::StyleStrategy(QFont::PreferNoShaping | QFont::NoSubpixelAntialias));
        return font;
    }();
    QFont font = base;
    font.setPixelSize(std::max(1, qRound(pixels)));
    font.setBold(bold);
    return font;
}

}  // namespace adjutant::ui
