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

QSize whole_size(const Drawing& picture) {
    return {static_cast<int>(std::ceil(picture.width())), static_cast<int>(std::ceil(picture.height()))};
}

QSizeF in_inches(Size table) {
    return QSizeF(table.width.in_inches(), table.depth.in_inches()).expandedTo({1, 1});
}

QByteArray png_of(const Drawing& picture) {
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

Drawing map_picture(const BattleView& view, double width, bool in_color, const QRectF& part) {
    const QSizeF size = part.isEmpty() ? in_inches(view.table) : part.size();
    const MapStyle style{in_color ? MapColors::day : MapColors::black_and_white, width < mm(180) ? 10.0 : 11.0,
                         !in_color};
    Drawing picture(width);
    picture.painting(
        {0, 0, width, width * std::min(size.height() / size.width(), 0.85) + (style.inch_grid ? 20 : 0)},
        [view, style, part](QPainter& painter, const QRectF& area) { paint_map(painter, area, view, style, part); });
    return picture;
}

QRectF occupied_part(const BattleView& view) {
    constexpr double margin = 5;
    constexpr double least_share = 0.45;
    constexpr double most_share = 0.85;
    QRectF armies;
    for (const UnitView* unit : all_units(view)) {
        if (unit->pose)
            armies |= QRectF(unit->pose->at.x.in_inches() - margin, unit->pose->at.y.in_inches() - margin, 2 * margin,
                             2 * margin);
    }
    const QSizeF table = in_inches(view.table);
    const double share = std::max({armies.width() / table.width(), armies.height() / table.height(), least_share});
    if (armies.isEmpty() || share > most_share) return {};
    const QSizeF size = table * share;
    return {{std::clamp(armies.center().x() - size.width() / 2, 0.0, table.width() - size.width()),
             std::clamp(armies.center().y() - size.height() / 2, 0.0, table.height() - size.height())},
            size};
}

std::vector<QRectF> legible_parts(Size table) {
    constexpr QSizeF largest(150, 120);
    const QSizeF whole = in_inches(table);
    const int across = static_cast<int>(std::ceil(whole.width() / largest.width()));
    const int down = static_cast<int>(std::ceil(whole.height() / largest.height()));
    const QSizeF size(whole.width() / across, whole.height() / down);
    std::vector<QRectF> parts;
    for (int row = 0; row < down && across * down > 1; ++row) {
        for (int column = 0; column < across; ++column)
            parts.emplace_back(QPointF(column * size.width(), row * size.height()), size);
    }
    return parts;
}

Drawing chart_key(const std::vector<ChartLine>& lines, double width, const Theme& colors) {
    const Type type{11, colors.ink};
    std::vector<Drawing> parts;
    for (const ChartLine& line : lines) {
        Drawing part(std::min(width, type.width_of(line.name) + 31));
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

Drawing chart_picture(const LineChart& chart, QSizeF size) {
    Drawing picture(size.width());
    picture.painting({{}, size}, [chart](QPainter& painter, const QRectF& area) {
        paint_chart(painter, area, chart, paper_theme());
    });
    picture.place(chart_key(chart.lines, size.width() - 24, paper_theme()), {20, size.height() - 4});
    picture.skip(4);
    return picture;
}

QByteArray svg_of(const Drawing& picture) {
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

void save_picture(const Drawing& picture, const std::filesystem::path& file) {
    write_file(file, from_path(file).endsWith(".svg", Qt::CaseInsensitive) ? svg_of(picture) : png_of(picture));
}

void offer_to_save(QWidget* parent, const Drawing& picture, const QString& name) {
    const auto file = ask_where_to_save(parent, "Save the picture", name, "PNG picture (*.png);;SVG drawing (*.svg)");
    if (file) attempt(parent, "The picture was not saved", [&] { save_picture(picture, *file); });
}

}  // namespace adjutant::ui
