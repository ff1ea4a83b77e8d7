#pragma once

#include "ui/editor/scenario/scenario_draft.h"
#include "ui/map/map_canvas.h"

namespace adjutant::ui::editor {

/// The map on which terrain is drawn and reshaped, and units are deployed.
class DrawingBoard final : public MapCanvas {
public:
    explicit DrawingBoard(ScenarioDraft& draft);

    /// The kind of terrain to draw next, or nothing to select and move.
    void set_pen(std::optional<TerrainKind> pen);
    /// Told when the pen is taken up or put down.
    std::function<void(std::optional<TerrainKind>)> pen_changed;

protected:
    void paint_forces(QPainter& painter, MapPainter& map) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Grip : std::uint8_t { none, body, corner, knob };

    bool is_selected(const Place& unit) const;
    std::optional<QPointF> knob() const;
    std::optional<std::size_t> terrain_at(QPointF position) const;
    Point point_at(QPointF position) const;
    /// The late brigade, or the unit in reserve, whose arrow is there.
    std::optional<Place> arrival_at(QPointF position) const;
    bool grip_outline(QPointF position, Qt::MouseButton button);
    void grip_part(const QMouseEvent& event);
    void add_point(QPointF position);
    void finish_sketch();
    void shift_selection(Point by, int turn, const std::string& key);
    void paint_outline(QPainter& painter, std::span<const Point> outline, bool closed, bool handles) const;
    void paint_selected_units(QPainter& painter, MapPainter& map) const;

    ScenarioDraft& draft_;
    std::optional<TerrainKind> pen_;
    std::vector<Point> sketch_;  ///< The outline being drawn or reshaped.
    std::size_t traced_ = 0;     ///< Points of it that were drawn without lifting the button.
    Grip grip_ = Grip::none;
    std::size_t corner_ = 0;
    QPointF pressed_at_;
    QPointF pointer_;
    Point shift_;
    int turn_ = 0;
};

}  // namespace adjutant::ui::editor
