#include "ui/review/picture.h"

#include <QBuffer>
#include <QImage>
#include <QPainter>
#include <QSvgGenerator>
#include <algorithm>
#include <cmath>
#include <map>

#include "core/model/geometry.h"
#include "core/text/wording.h"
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

QRectF in_inches(const Box& box) {
    return {QPointF(box.north_west.x.in_inches(), box.north_west.y.in_inches()),
            QPointF(box.south_east.x.in_inches(), box.south_east.y.in_inches())};
}

QRectF extent_of(std::span<const Point> points, Length margin) {
    return in_inches(box_round(points).grown(margin));
}

/// No more of the view than a map of `part` draws, so that each part of a great table costs only its own share.
BattleView cropped(const BattleView& view, const QRectF& part) {
    const auto shows = [&part](std::span<const Point> points, Length margin) {
        return !points.empty() && (part.isEmpty() || part.intersects(extent_of(points, margin)));
    };
    BattleView seen{.table = view.table};
    for (const Side side : both_sides) seen.sides[side].color = view.sides[side].color;
    for (const UnitView* unit : all_units(view)) {
        if (unit->pose && shows({&unit->pose->at, 1}, unit->size.width + unit->size.depth))
            seen.sides[unit->side].units.push_back(*unit);
    }
    for (const Terrain& feature : view.terrain) {
        if (shows(feature.outline, path_width)) seen.terrain.push_back(feature);
    }
    for (const Overlay& overlay : view.overlays) {
        if (shows(overlay.points, overlay.radius + path_width)) seen.overlays.push_back(overlay);
    }
    return seen;
}

}  // namespace

Drawing map_picture(const BattleView& view, double width, bool in_color, const QRectF& part, bool gridded) {
    const QSizeF size = part.isEmpty() ? in_inches(view.table) : part.size();
    const MapStyle style{in_color ? MapColors::day : MapColors::black_and_white, width < mm(180) ? 10.0 : 11.0, gridded,
                         true};
    Drawing picture(width);
    BattleView seen = cropped(view, part);
    // At a scale too small for the units' numbers, the names of the terrain would be a heap.
    for (Terrain& feature : seen.terrain) {
        if (width / size.width() < least_scale_for_numbers * 0.7) feature.name.clear();
    }
    picture.painting({0, 0, width, width * std::min(size.height() / size.width(), 0.85) + (style.inch_grid ? 20 : 0)},
                     [drawn = std::make_shared<const BattleView>(std::move(seen)), style, part](
                         QPainter& painter, const QRectF& area) { paint_map(painter, area, *drawn, style, part); });
    return picture;
}

Drawing marks_key(std::span<const BattleView> views, double width, bool in_color) {
    static constexpr std::array troops{"Foot, facing the point", "Light troops", "Horse", "Guns", "Tanks"};
    static constexpr std::array marks{
        "A part that is shown larger", "A general", "A brigade commander", "About to fight",
        "A brigade's march",           "An attack", "Fire that told",      "Where troops come on or leave"};
    const auto at = [](double x, double y) { return Point{inches(x), inches(y)}; };
    // In the order of the key: sides, counters, overlays and terrain.
    std::map<std::pair<int, std::string>, BattleView> samples;
    const auto counter = [&](int order, const std::string& meaning, UnitView unit) {
        unit.pose = Pose{at(4, 2.4)};
        unit.size = {inches(4), inches(2)};
        samples[{order, meaning}].sides[unit.side].units = {unit};
    };
    for (const BattleView& view : views) {
        for (const UnitView* unit : all_units(view)) {
            if (!unit->pose) continue;
            counter(0, view.sides[unit->side].name, {.side = unit->side});
            counter(1, troops[static_cast<std::size_t>(unit->symbol)], {.symbol = unit->symbol});
            if (unit->formation == Formation::square) counter(2, "In square", {.formation = unit->formation});
            if (unit->hidden) counter(2, "Hidden", {.hidden = true});
            if (unit->markers > 0) counter(2, "Its markers", {.markers = 2});
            if (unit->stale) counter(2, "Pale: where it was last known to be", {.stale = true});
        }
        for (const Overlay& overlay : view.overlays) {
            Overlay sample{overlay.shape, Side::first, {at(0.5, 2.5), at(7.5, 2.5)}, inches(2)};
            if (overlay.shape <= Overlay::Shape::flag)
                sample.points = {at(4, overlay.shape == Overlay::Shape::reach ? 2.5 : 4.6)};
            const char* meaning = marks[static_cast<std::size_t>(overlay.shape)];
            samples[{3, overlay.radius > Length{} ? "How far he may still ride" : meaning}].overlays = {sample};
        }
        for (const Terrain& feature : view.terrain) {
            Terrain sample{.kind = feature.kind, .outline = {at(1, 0.7), at(7, 0.7), at(7, 4.3), at(1, 4.3)}};
            if (sample.is_path()) sample.outline = {at(1, 2.5), at(7, 2.5)};
            samples[{5, capitalized(key_of(terrain_keys, feature.kind))}].terrain = {sample};
            sample = {.outline = {at(2.5, 1), at(2.5, 1.1)}, .objective = true, .held_by = Side::first};
            if (feature.objective)
                samples[{4, "An objective (any points), and its holder's pennant"}].terrain = {sample};
        }
    }
    const MapStyle style{in_color ? MapColors::day : MapColors::black_and_white, 9};
    const Type type{11, paper_theme().ink};
    const PerSide<Livery> liveries = liveries_of(views.front());
    std::vector<Drawing> entries;
    for (const auto& [name, sample] : samples) {
        Drawing& entry = entries.emplace_back(std::min(width, type.width_of(qs(name.second)) + 46));
        entry.painting({0, 0, 40, 25}, [=, seen = sample](QPainter& painter, const QRectF& area) {
            constexpr Size table{inches(8), inches(5)};
            const bool objective = !seen.terrain.empty() && seen.terrain[0].objective;
            painter.setClipRect(area, painter.hasClipping() ? Qt::IntersectClip : Qt::ReplaceClip);
            MapPainter map(painter, MapFrame::fit(table, area), area, style, liveries);
            if (!seen.terrain.empty() && !objective) map.table(table, seen.terrain);
            map.forces(seen);
            map.place_names(table, seen.terrain);
        });
        entry.text({45, 5}, entry.width() - 45, qs(name.second), type);
    }
    return flowed(entries, width, {14, 2});
}

QRectF occupied_part(const BattleView& view) {
    constexpr Length margin = inches(5);
    constexpr double most_share = 0.85;
    QRectF armies;
    for (const UnitView* unit : all_units(view)) {
        if (unit->pose) armies |= extent_of({&unit->pose->at, 1}, margin);
    }
    for (const Overlay& overlay : view.overlays) {
        if (!overlay.points.empty()) armies |= extent_of(overlay.points, inches(2));
    }
    const QSizeF table = in_inches(view.table);
    const double share = std::max(
        {armies.width() / table.width(), armies.height() / table.height(), std::min(0.45, 60 / table.width())});
    if (armies.isEmpty() || share > most_share) return {};
    const QSizeF size = table * share;
    return {{std::clamp(armies.center().x() - size.width() / 2, 0.0, table.width() - size.width()),
             std::clamp(armies.center().y() - size.height() / 2, 0.0, table.height() - size.height())},
            size};
}

std::vector<QRectF> legible_parts(const BattleView& view) {
    constexpr QSizeF largest(150, 120);
    constexpr QSizeF smallest(48, 30);
    const QSizeF whole = in_inches(view.table);
    const int across = static_cast<int>(std::ceil(whole.width() / largest.width()));
    const int down = static_cast<int>(std::ceil(whole.height() / largest.height()));
    if (across * down == 1) return {};
    const QSizeF size(whole.width() / across, whole.height() / down);
    const auto tile = [size](int row, int column) {
        return QRectF(QPointF(column * size.width(), row * size.height()), size);
    };
    std::map<std::pair<int, int>, QRectF> filled;
    const auto take = [&](const QRectF& extent) {
        for (int row = std::max(0, static_cast<int>(extent.top() / size.height()));
             row < down && row * size.height() < extent.bottom(); ++row) {
            for (int column = std::max(0, static_cast<int>(extent.left() / size.width()));
                 column < across && column * size.width() < extent.right(); ++column)
                filled[{row, column}] |= extent;
        }
    };
    for (const UnitView* unit : all_units(view)) {
        if (unit->pose) take(extent_of({&unit->pose->at, 1}, inches(1)));
    }
    for (const Terrain& feature : view.terrain) {
        // A road is only where its legs are.
        for (std::size_t leg = 1; feature.is_path() && leg < feature.outline.size(); ++leg)
            take(extent_of(std::span(feature.outline).subspan(leg - 1, 2), Length{1}));
        if (!feature.is_path() && !feature.outline.empty()) take(extent_of(feature.outline, Length{1}));
    }
    std::vector<QRectF> parts;
    for (const auto& [place, contents] : filled) {
        const QRectF bounds = tile(place.first, place.second);
        const QRectF wanted = contents.adjusted(-6, -6, 6, 6) & bounds;
        const QSizeF extent = wanted.size().expandedTo(smallest).boundedTo(size);
        parts.emplace_back(QPointF(std::min(wanted.left(), bounds.right() - extent.width()),
                                   std::min(wanted.top(), bounds.bottom() - extent.height())),
                           extent);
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
    return QByteArray(buffer.data())
        .replace("font-family=\"Noto Sans\"", "font-family=\"Noto Sans, sans-serif\"")
        .replace("font-family=\"EB Garamond 12\"", "font-family=\"EB Garamond, Garamond, serif\"");
}

void save_picture(const Drawing& picture, const std::filesystem::path& file) {
    write_file(file, from_path(file).endsWith(".svg", Qt::CaseInsensitive) ? svg_of(picture) : png_of(picture));
}

void offer_to_save(QWidget* parent, const Drawing& picture, const QString& name) {
    const auto file = ask_where_to_save(parent, "Save the picture", name, "PNG picture (*.png);;SVG drawing (*.svg)");
    if (file) attempt(parent, "The picture was not saved", [&] { save_picture(picture, *file); });
}

}  // namespace adjutant::ui
