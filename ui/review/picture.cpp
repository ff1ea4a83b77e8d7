#include "ui/review/picture.h"

#include <QBuffer>
#include <QImage>
#include <QPainter>
#include <QSvgGenerator>
#include <algorithm>
#include <cmath>

#include "ui/look/dialogs.h"
#include "ui/look/text.h"
#include "ui/map/map_painter.h"

namespace adjutant::ui {
namespace {

QSize whole_size(const Figure& picture) {
    return {static_cast<int>(std::ceil(picture.width())), static_cast<int>(std::ceil(picture.height()))};
}

QByteArray png_of(const Figure& picture) {
    constexpr int sharpness = 3;
    QImage image(whole_size(picture) * sharpness, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    painter.scale(sharpness, sharpness);
    picture.paint(painter);
    painter.end();
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data();
}

}  // namespace

Figure map_picture(const BattleView& view, double width, bool in_color) {
    const double shape = view.table.depth.in_inches() / std::max(view.table.width.in_inches(), 1.0);
    const MapStyle style{in_color ? MapColors::day : MapColors::black_and_white, width < mm(150) ? 9.0 : 11.0,
                         !in_color};
    Figure picture(width);
    picture.painting({0, 0, width, width * std::min(shape, 0.85) + (style.inch_grid ? 4 : 0)},
                     [view, style](QPainter& painter, const QRectF& area) { paint_map(painter, area, view, style); });
    return picture;
}

Figure chart_key(const std::vector<ChartLine>& lines, double width, const Theme& colors) {
    const Type type{11, colors.ink};
    std::vector<Figure> parts;
    for (const ChartLine& line : lines) {
        Figure part(std::min(width, type.width_of(line.name) + 31));
        part.painting({0, 0, 24, type.line_height()},
                      [pen = QPen(line.color, 2, line.stroke)](QPainter& painter, const QRectF& area) {
                          painter.setPen(pen);
                          painter.drawLine(QLineF(area.left(), area.center().y(), area.right(), area.center().y()));
                      });
        part.text({30, 0}, part.width() - 30, line.name, type);
        parts.push_back(std::move(part));
    }
    return flowed(parts, width, {16, 0});
}

Figure chart_picture(const LineChart& chart, QSizeF size) {
    Figure picture(size.width());
    picture.painting({{}, size}, [chart](QPainter& painter, const QRectF& area) {
        paint_chart(painter, area, chart, paper_theme());
    });
    picture.place(chart_key(chart.lines, size.width() - 24, paper_theme()), {20, size.height() - 4});
    picture.skip(4);
    return picture;
}

QByteArray svg_of(const Figure& picture) {
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(96);
    svg.setSize(whole_size(picture));
    svg.setViewBox(QRect({}, whole_size(picture)));
    svg.setTitle("Adjutant");
    QPainter painter(&svg);
    painter.fillRect(svg.viewBox(), Qt::white);
    picture.paint(painter);
    painter.end();
    // Qt names one typeface, and a reader who lacks it would get a serif one.
    return QByteArray(buffer.data()).replace("font-family=\"Noto Sans\"", "font-family=\"Noto Sans, sans-serif\"");
}

void save_picture(const Figure& picture, const std::filesystem::path& file) {
    write_file(file, from_path(file).endsWith(".svg", Qt::CaseInsensitive) ? svg_of(picture) : png_of(picture));
}

void offer_to_save(QWidget* parent, const Figure& picture, const QString& name) {
    const auto file = ask_where_to_save(parent, "Save the picture", name, "PNG picture (*.png);;SVG drawing (*.svg)");
    if (file) attempt(parent, "The picture was not saved", [&] { save_picture(picture, *file); });
}

}  // namespace adjutant::ui
