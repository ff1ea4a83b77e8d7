#pragma once

#include <QPolygonF>
#include <QRectF>
#include <span>

#include "core/view/battle_view.h"
#include "ui/look/parts.h"

class QPainter;

namespace adjutant::ui {

/// Where the table lies on a painter.
struct MapFrame {
    QPointF origin;    ///< The north-west corner.
    double scale = 1;  ///< The painter's units to an inch.

    /// The whole table, as large as it will go, in the middle of `area`.
    static MapFrame fit(Size table, const QRectF& area);
    /// Likewise a part of it, given in inches.
    static MapFrame fit(const QRectF& part, const QRectF& area);

    QPointF at(Point point) const { return origin + QPointF(point.x.in_inches(), point.y.in_inches()) * scale; }
    QPolygonF at(std::span<const Point> points) const;
    double span(Length length) const { return length.in_inches() * scale; }
    QRectF area_of(Size table) const { return {origin, at(Point{table.width, table.depth})}; }
    Point on_table(QPointF position) const;
    bool operator==(const MapFrame&) const = default;
};

enum class MapColors : std::uint8_t { day, night, black_and_white };

/// Day or night, as the theme has it.
MapColors screen_colors();

struct MapStyle {
    MapColors colors = MapColors::day;
    double type_size = 12;   ///< Of names and numbers. 0 leaves them out, as for a thumbnail.
    bool inch_grid = false;  ///< A line at every inch, and distances along the edges, outside the table.
    bool keyed = false;      ///< A key explains that a pale counter may be out of place, so its number has no "?".

    bool operator==(const MapStyle&) const = default;
};

enum class Emphasis : std::uint8_t { none, candidate, lit, ghost };

/// A commander's ride is drawn over the counters that he visits, and every other overlay under them.
enum class Layer : std::uint8_t { under_counters, over_counters };

/// With fewer units than this to an inch, a counter is too small to bear its number.
inline constexpr double least_scale_for_numbers = 3.1;

/// Draws the parts of a map on any painter: a widget, a page, a picture.
class MapPainter {
public:
    /// `sight` is as much of the painter as can be seen. Names, labels and the grid keep within it.
    MapPainter(QPainter& painter, const MapFrame& frame, const QRectF& sight, const MapStyle& style,
               const PerSide<Livery>& liveries);

    /// The cloth, the terrain, and the grid. Without `cloth`, whatever lies beneath shows through.
    void table(Size size, std::span<const Terrain> terrain, bool cloth = true);
    /// Drawn after the counters, from which they step aside.
    void place_names(Size size, std::span<const Terrain> terrain);
    /// The units whose counters can be seen.
    std::vector<const UnitView*> in_sight(const BattleView& view) const;
    void overlays(std::span<const Overlay> all, Layer layer);
    void counter(const UnitView& unit, Pose pose, Emphasis emphasis = Emphasis::none);
    /// The glow of a counter alone, to be drawn before all the counters so that it hides none.
    void halo(const UnitView& unit, Pose pose, Emphasis emphasis);
    /// Drawn after all the counters, so that none hides them.
    void markers(const UnitView& unit, Pose pose);
    /// Every overlay, counter and marker of the view.
    void forces(const BattleView& view);
    /// How far the unit may move, and its range and arc.
    void reach(const UnitView& unit, Pose pose);
    /// A line with its length, or with `text`.
    void tape(Point from, Point to, const QString& text = {});
    /// The counters' numbers, and the labels of all the above. They come last, and step aside from the counters and
    /// from each other.
    void labels();
    /// Where labels() has put each number.
    const std::vector<QRectF>& number_places() const { return number_places_; }
    void scale_bar(Size table);

    /// The counter as drawn: to scale, but grown behind its front if that is too small to bear its number.
    static QPolygonF outline_of(const UnitView& unit, Pose pose, const MapFrame& frame, const MapStyle& style);

private:
    struct Tag {
        QPointF centre;
        QString text;
        QColor color;
    };

    struct Number {
        QPointF centre;
        QString text;
        Side side = Side::first;
        QRectF counter;
        bool held = false;  ///< Its counter has room for it, upright.
    };

    void numbers();
    void overlay(const Overlay& overlay);
    void arrow(const Overlay& overlay);
    void feature(const Terrain& terrain);
    void feature_name(const Terrain& terrain, const QRectF& table);
    void grid(Size size, const QRectF& table);
    void tag(QPointF centre, const QString& text, const QColor& color);
    QRectF clear_place(const QRectF& wanted) const;
    void flag(QPointF foot, Side side);
    void standard(QPointF foot, Side side);
    QColor side_ink(Side side) const;
    QColor tone(QRgb day, int grey) const;
    QColor ink() const;

    QPainter& painter_;
    MapFrame frame_;
    QRectF sight_;
    MapStyle style_;
    PerSide<Livery> liveries_;
    std::vector<Tag> tags_;
    std::vector<Number> numbers_;
    std::vector<QRectF> number_places_;
    std::vector<QRectF> taken_;  ///< By counters and labels.
};

/// The view fitted to `area`: the whole table, or only `part` of it, in inches.
void paint_map(QPainter& painter, const QRectF& area, const BattleView& view, const MapStyle& style,
               const QRectF& part = {});

}  // namespace adjutant::ui
