#pragma once

#include <functional>

#include "core/desk/desk.h"
#include "ui/map/map_canvas.h"

class QKeyEvent;

namespace adjutant::ui {

/// The map in play. It shows a move while it is being made, and hands it over whole.
class MapBoard : public MapCanvas {
public:
    explicit MapBoard(const Desk& desk, QWidget* parent = nullptr);

    std::function<void(const std::vector<UnitMove>&)> on_move;
    std::function<void(UnitNumber)> on_pick;
    std::function<void(UnitNumber)> on_look_up;

    /// Shows the battle and the desk's present question, and drops any move half made.
    void refresh(BattleView view);
    /// Shows the unit's move, range and arc.
    void select(UnitNumber unit);
    void set_measuring(bool on);
    /// Takes the keys that move the unit whose place is asked for. Returns false for any other.
    bool take_key(const QKeyEvent& event);

protected:
    void paint_forces(QPainter& painter, MapPainter& map) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    /// One unit, or a brigade, in the air: each turned about `pivot`, and then shifted.
    struct Lift {
        std::vector<UnitMove> from;  ///< The one in the hand comes first.
        Point pivot;
        Point shift;
        int turn = 0;
        bool moved = false;
    };
    enum class Gesture : std::uint8_t { none, drag, wheel, tape };

    const UnitView* on_map(std::optional<UnitNumber> unit) const;
    const UnitView* unit_in_mind() const;
    const UnitView* nearest_enemy(const UnitView& unit, Pose pose) const;
    std::optional<QPointF> knob() const;
    void lift(const UnitView& unit, bool with_brigade);
    void carry_to(Pose pose);
    std::vector<UnitMove> landing() const;
    void put_down();
    void paint_tape(MapPainter& map, const std::vector<UnitMove>& moves) const;
    std::vector<UnitMove> moves_in_mind() const;

    const Desk& desk_;
    std::optional<UnitNumber> selected_;
    std::optional<Lift> lift_;
    Gesture gesture_ = Gesture::none;
    QPointF pressed_at_;
    bool with_brigade_ = false;  ///< The keys move the whole brigade.
    bool measuring_ = false;
    std::optional<std::pair<Point, Point>> tape_;
};

}  // namespace adjutant::ui
