#include "ui/look/ornaments.h"

#include <QFile>
#include <QPainter>
#include <QSvgRenderer>

namespace adjutant::ui {
namespace {

QSvgRenderer& ornaments_in(const QColor& fill, const QColor& line, const QColor& gold, const QColor& paper) {
    // Never destroyed, like the fonts.
    static auto& made = *new std::map<std::array<QRgb, 4>, QSvgRenderer>;
    const auto [place, fresh] = made.try_emplace({fill.rgb(), line.rgb(), gold.rgb(), paper.rgb()});
    if (QFile file(":/resources/icons/ornaments.svg"); fresh && file.open(QIODevice::ReadOnly)) {
        QByteArray svg = file.readAll();
        for (const auto& [name, color] : {std::pair{"FILL", fill}, {"LINE", line}, {"GOLD", gold}, {"PAPER", paper}})
            svg.replace(name, color.name().toLatin1());
        place->second.load(svg);
    }
    return place->second;
}

}  // namespace

void draw_ornament(Drawing& drawing, const QRectF& area, const QString& name, const Dress& dress, bool faded) {
    const QColor& paper = dress.colors.panel;
    const QColor line = faded ? blend(dress.colors.muted, paper, 0.45) : dress.ink();
    // Without colour, the first side's flag is solid and the second's hollow, as their counters are.
    const bool solid = name == "flag" ? dress.livery.fill == dress.livery.color : !name.startsWith("bust");
    const QColor fill = faded ? blend(line, paper, dress.plain ? 1 : 0.6) : dress.plain && !solid ? paper : line;
    QSvgRenderer& all = ornaments_in(fill, line, faded || dress.plain ? paper : QColor(0xe0b548), paper);
    drawing.painting(area, [&all, name](QPainter& painter, const QRectF& place) { all.render(&painter, name, place); });
}

void draw_officer(Drawing& drawing, const QRectF& square, Hat hat, const Dress& dress, bool faded) {
    draw_ornament(drawing, square, "bust", dress, faded);
    draw_ornament(drawing, square, "hat" + QString::number(static_cast<int>(hat)), dress, faded);
}

void draw_troops(Drawing& drawing, QPointF at, double width, Symbol symbol, const Dress& dress) {
    draw_ornament(drawing, {at, QSizeF(width, width * 2 / 3)}, "troops" + QString::number(static_cast<int>(symbol)),
                  dress);
}

void draw_picture(Drawing& drawing, const QRectF& area, const QImage& picture, const Dress& dress) {
    QRectF place({}, QSizeF(picture.size()).scaled(area.size(), Qt::KeepAspectRatio));
    place.moveCenter(area.center());
    drawing.painting(place, [picture](QPainter& painter, const QRectF& at) { painter.drawImage(at, picture); });
    drawing.box(place, {}, dress.ink(), 0, 0.8);
}

void draw_colours(Drawing& drawing, const QRectF& square, const Dress& dress) {
    if (dress.neutral) return draw_ornament(drawing, square, "swords", dress);
    const double side = square.width();
    if (dress.flag.isNull()) {
        draw_ornament(drawing, square, "flag", dress);
    } else {
        const QSizeF size = QSizeF(dress.flag.size()).scaled(side * 0.89, side * 0.7, Qt::KeepAspectRatio);
        draw_picture(drawing, {square.topLeft() + QPointF(0.11, 0.15) * side, size}, dress.flag, dress);
    }
    draw_ornament(drawing, square, "staff", dress);
}

void draw_star(Drawing& drawing, QPointF centre, double size, const QColor& color) {
    draw_ornament(drawing, {centre - QPointF(size, size) / 2, QSizeF(size, size)}, "star", {.livery = {color}});
}

void strike_out(Drawing& drawing, const QRectF& box, const Dress& dress) {
    const QRectF inside = box.adjusted(1.5, 1.5, -1.5, -1.5);
    drawing.line(inside.topLeft(), inside.bottomRight(), dress.colors.warning, 1.5);
    drawing.line(inside.bottomLeft(), inside.topRight(), dress.colors.warning, 1.5);
}

Drawing banner(const QString& title, const QString& subtitle, const QString& aside, double width, const Dress& dress) {
    const bool wide = width > mm(150);
    const double emblem = wide ? mm(17) : mm(11);
    const Type small = serif(wide ? 16 : 14, dress.colors.ink);
    const double for_aside = wide && !aside.isEmpty() ? mm(58) : 0;
    Drawing words(width - emblem - mm(3) - for_aside - 4);
    const Type large = serif(wide ? 40 : 27, dress.ink());
    words.add(title, large.fitted(title, QSizeF(words.width(), large.line_height() * 1.1)));
    words.add(subtitle, small);
    if (!wide) words.add(aside, small);
    Drawing drawing(width);
    draw_colours(drawing, {0, 0, emblem, emblem}, dress);
    drawing.place(words, {emblem + mm(3), std::max(0.0, (emblem - words.height()) / 2)});
    const Type right = small.fitted(aside, QSizeF(mm(58), 44)).aligned(Qt::AlignRight);
    if (wide) drawing.text({width - for_aside - 1, 16}, for_aside, aside, right);
    const double y = drawing.height() + 5;
    drawing.line({0, y}, {width, y}, dress.ink(), 1.8);
    drawing.line({0, y + 3.5}, {width, y + 3.5}, dress.ink(), 0.6);
    return drawing;
}

}  // namespace adjutant::ui
