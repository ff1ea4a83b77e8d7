#pragma once

#include <QPixmap>
#include <QWidget>
#include <functional>
#include <optional>

#include "ui/map/map_painter.h"

namespace adjutant::ui {

/// How much a key or a button zooms by.
inline constexpr double zoom_step = 1.4;

/// A map that zooms with the wheel and pans with a drag. A subclass draws over it in paint_forces(), and passes on
/// the mouse events that it does not want.
class MapCanvas : public QWidget {
public:
    explicit MapCanvas(QWidget* parent = nullptr);

    /// After each zoom, pan or new view.
    std::function<void()> on_framed;

    void show_view(BattleView view);
    const BattleView& view() const { return view_; }
    /// A picture stretched over the table, in place of the cloth.
    void set_backdrop(const QImage& picture);
    void set_type_size(double pixels);

    const MapFrame& frame() const { return frame_; }
    MapStyle map_style() const;
    /// Shows the whole table, and goes on doing so as the widget is resized.
    void fit();
    /// Whether the whole table at once would be too small for the counters' numbers.
    bool is_too_big() const;
    /// Until it is zoomed or fitted, shows only as much of such a table as can be read.
    void keep_legible();
    void zoom(double factor, std::optional<QPointF> about = {});
    /// Pans until `point` is as near the middle as the table's edges allow.
    void centre_on(Point point);
    /// Pans, if need be, to bring `point` into sight.
    void reveal(Point point);
    /// The topmost counter at a position in the widget.
    const UnitView* unit_at(QPointF position) const;

protected:
    /// Draws what stands on the terrain: by default, the view's overlays and counters.
    virtual void paint_forces(QPainter& painter, MapPainter& map);

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    enum class Framing : std::uint8_t { whole, legible, free };

    MapFrame whole_table() const;
    bool shows_all() const;
    void reframe();
    void centre_on(Point point, double scale);
    void move_frame(MapFrame frame);
    void paint_ground();

    BattleView view_;
    QImage backdrop_;
    double type_size_ = 12;
    MapFrame frame_;
    Framing framing_ = Framing::whole;
    std::optional<Point> centre_;  ///< What was last brought to the middle.
    std::optional<QPointF> panning_from_;
    QPixmap ground_;  ///< The terrain as last drawn, or null when that is stale.
};

/// A unit in a line or two, for a tooltip or a screen reader.
QString describe(const UnitView& unit);

}  // namespace adjutant::ui
