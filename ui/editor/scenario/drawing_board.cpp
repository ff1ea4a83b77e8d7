#include "ui/editor/scenario/drawing_board.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <utility>

#include "core/model/geometry.h"
#include "core/model/limits.h"
#include "ui/editor/shell/controls.h"

namespace adjutant::ui::editor {
namespace {

constexpr double handle_reach = 7;
constexpr double trace_step = 14;

bool is_near(QPointF a, QPointF b, double reach = handle_reach) {
    return QLineF(a, b).length() <= reach;
}

Point shifted(Point point, Point by) {
    return {point.x + by.x, point.y + by.y};
}

Point on_cloth(Point point, Size table) {
    return {std::clamp(point.x, Length{}, table.width), std::clamp(point.y, Length{}, table.depth)};
}

std::size_t fewest_points(TerrainKind kind) {
    return may_be_path(kind) ? 2 : 3;
}

/// Whether the stroke has both width and depth, and all that was traced lies along it.
bool is_diagonal(const QLineF& stroke, const QPolygonF& traced) {
    constexpr double least_side = 12;
    if (std::min(std::abs(stroke.dx()), std::abs(stroke.dy())) < least_side) return false;
    const QLineF across = stroke.normalVector().unitVector();
    return std::ranges::all_of(traced, [&](QPointF point) {
        return std::abs(QPointF::dotProduct(point - stroke.p1(), {across.dx(), across.dy()})) < stroke.length() / 8;
    });
}

/// A town fills the box, and anything else is the oval within it.
QPolygonF shape_within(const QRectF& box, TerrainKind kind) {
    if (kind == TerrainKind::town) return {box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()};
    QPolygonF oval;
    for (int degrees = 0; degrees < 360; degrees += 30) {
        const QLineF ray = QLineF::fromPolar(0.5, degrees);
        oval << box.center() + QPointF(ray.dx() * box.width(), ray.dy() * box.height());
    }
    return oval;
}

}  // namespace

DrawingBoard::DrawingBoard(ScenarioDraft& draft) : draft_(draft) {
    name_widget(this, "Drawing board");
    setFocusPolicy(Qt::StrongFocus);
    draft.listen([this](News news) {
        if (news == News::selected) {
            const Unit* unit = draft_.selected().unit ? &draft_.mustered(draft_.selected()) : nullptr;
            if (unit != nullptr && unit->placed && !underMouse()) reveal(unit->pose.at);
            return update();
        }
        grip_ = Grip::none;
        show_view(draft_.view());
    });
    show_view(draft.view());
}

void DrawingBoard::set_pen(std::optional<TerrainKind> pen) {
    pen_ = pen;
    sketch_.clear();
    setCursor(pen ? Qt::CrossCursor : Qt::ArrowCursor);
    if (pen) setFocus();
    if (pen_changed) pen_changed(pen);
    update();
}

bool DrawingBoard::is_selected(const Place& unit) const {
    const Place& selected = draft_.selected();
    return selected == unit || (selected.brigade && selected == Place{.side = unit.side, .brigade = unit.brigade});
}

std::optional<QPointF> DrawingBoard::knob() const {
    constexpr double stalk = 26;
    if (!draft_.selected().unit) return std::nullopt;
    const Unit& unit = draft_.mustered(draft_.selected());
    if (!unit.placed || !unit.on_table()) return std::nullopt;
    return frame().at(unit.pose.at) + QLineF::fromPolar(stalk, 90 - unit.pose.facing.turned(turn_).degrees()).p2();
}

Point DrawingBoard::point_at(QPointF position) const {
    // Tenths of an inch keep the file readable.
    const auto rounded = [](Length length) { return Length{(length.hundredths + 5) / 10 * 10}; };
    const Point exact = frame().on_table(position);
    return on_cloth({rounded(exact.x), rounded(exact.y)}, view().table);
}

std::optional<std::size_t> DrawingBoard::terrain_at(QPointF position) const {
    const Point point = frame().on_table(position);
    const std::vector<Terrain>& terrain = draft_.scenario().terrain;
    std::optional<std::size_t> smallest;
    double least_area = 0;
    for (std::size_t i = 0; i < terrain.size(); ++i) {
        const std::vector<Point>& outline = terrain[i].outline;
        const auto passes = [&](Point from, Point to) {
            return distance_to_segment(point, from, to) <= path_width / 2;
        };
        const bool path = terrain[i].is_path();
        if (path ? std::ranges::adjacent_find(outline, passes) == outline.end() : !contains(outline, point)) continue;
        const QRectF box = frame().at(outline).boundingRect();
        const double area = path ? 0 : box.width() * box.height();
        if (smallest && area > least_area) continue;
        smallest = i;
        least_area = area;
    }
    return smallest;
}

std::optional<Place> DrawingBoard::arrival_at(QPointF position) const {
    const Point point = frame().on_table(position);
    for (const Overlay& gate : view().overlays) {
        if (gate.shape != Overlay::Shape::gate ||
            frame().span(distance_to_segment(point, gate.points.front(), gate.points.back())) > 2 * handle_reach)
            continue;
        const Unit* nearest = nullptr;
        for (const Unit& unit : draft_.battle().units) {
            const auto far = [&](const Unit& each) { return remoteness(each.enters->at, gate.points.front()); };
            if (unit.enters && within(unit.enters->at, gate.points.front(), inches(8)) &&
                (nearest == nullptr || far(unit) < far(*nearest)))
                nearest = &unit;
        }
        if (nearest == nullptr) continue;
        Place place = draft_.place_of(nearest->number);
        if (place.brigade && !units_at(draft_.scenario(), place)[*place.unit].reserve) place.unit.reset();
        return place;
    }
    return std::nullopt;
}

bool DrawingBoard::grip_outline(QPointF position, Qt::MouseButton button) {
    const Place place = draft_.selected();
    if (!place.terrain) return false;
    const Terrain& terrain = draft_.scenario().terrain[*place.terrain];
    sketch_ = terrain.outline;
    const QPolygonF corners = frame().at(sketch_);
    const auto nearest =
        std::ranges::min_element(corners, {}, [&](QPointF corner) { return QLineF(corner, position).length(); });
    if (nearest != corners.end() && is_near(*nearest, position)) {
        corner_ = static_cast<std::size_t>(nearest - corners.begin());
        if (button == Qt::LeftButton) {
            grip_ = Grip::corner;
        } else if (sketch_.size() > fewest_points(terrain.kind)) {
            draft_.adjust([&](Scenario& scenario) {
                std::vector<Point>& outline = scenario.terrain[*place.terrain].outline;
                outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(corner_));
            });
        }
        return true;
    }
    if (button != Qt::LeftButton || count_of(sketch_) == limits::outline_points) return false;
    // A drag on an edge makes a new corner there.
    for (std::size_t next = 1; next < sketch_.size() + (terrain.is_path() ? 0 : 1); ++next) {
        const Length off =
            distance_to_segment(frame().on_table(position), sketch_[next - 1], sketch_[next % sketch_.size()]);
        if (frame().span(off) > handle_reach / 2) continue;
        sketch_.insert(sketch_.begin() + static_cast<std::ptrdiff_t>(next), point_at(position));
        corner_ = next;
        grip_ = Grip::corner;
        return true;
    }
    return false;
}

void DrawingBoard::grip_part(const QMouseEvent& event) {
    if (const UnitView* unit = unit_at(event.position())) {
        Place place = draft_.place_of(unit->number);
        if (place.brigade && event.modifiers().testFlag(Qt::ShiftModifier)) place.unit.reset();
        if (!is_selected(place) || event.type() == QEvent::MouseButtonDblClick) draft_.select(place);
        grip_ = Grip::body;
        return;
    }
    if (const std::optional<Place> arrival = arrival_at(event.position())) {
        draft_.select(*arrival);
        grip_ = Grip::body;
        return;
    }
    // Terrain moves only once it is selected, so that a drag across it can still pan the map.
    const Place place{.terrain = terrain_at(event.position())};
    if (place.terrain && place == draft_.selected()) grip_ = Grip::body;
    draft_.select(place);
}

void DrawingBoard::add_point(QPointF position) {
    if (count_of(sketch_) < limits::outline_points) sketch_.push_back(point_at(position));
    update();
}

void DrawingBoard::finish_sketch() {
    if (!pen_ || sketch_.size() < fewest_points(*pen_)) return;
    const Terrain terrain{.kind = *pen_, .outline = sketch_};
    set_pen({});
    draft_.edit([&](Scenario& scenario) {
        scenario.terrain.push_back(terrain);
        return Place{.terrain = scenario.terrain.size() - 1};
    });
}

void DrawingBoard::mousePressEvent(QMouseEvent* event) {
    pressed_at_ = pointer_ = event->position();
    shift_ = {};
    turn_ = 0;
    const bool left = event->button() == Qt::LeftButton;
    if (pen_ && left) {
        traced_ = 0;
        if (sketch_.size() > 2 && is_near(frame().at(sketch_.front()), pointer_)) return finish_sketch();
        add_point(pointer_);
        if (is_crossing(*pen_)) finish_sketch();
        return;
    }
    if (!pen_ && grip_outline(pointer_, event->button())) return;
    if (left && knob() && is_near(*knob(), pointer_)) {
        grip_ = Grip::knob;
    } else if (left) {
        grip_part(*event);
    }
    if (grip_ == Grip::none) MapCanvas::mousePressEvent(event);
}

void DrawingBoard::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    if (pen_ && !is_crossing(*pen_) && event->buttons().testFlag(Qt::LeftButton) && !sketch_.empty() &&
        !is_near(frame().at(sketch_.back()), pointer_, trace_step)) {
        add_point(pointer_);
        ++traced_;
    } else if (grip_ == Grip::corner) {
        sketch_[corner_] = point_at(pointer_);
    } else if (grip_ == Grip::knob) {
        const Pose pose = draft_.mustered(draft_.selected()).pose;
        turn_ = pose.facing.turn_to(Facing((bearing(pose.at, frame().on_table(pointer_)).degrees() + 2) / 5 * 5));
    } else if (grip_ == Grip::body && (shift_ != Point{} || !is_near(pressed_at_, pointer_, 3))) {
        const Point from = point_at(pressed_at_);
        shift_ = shifted(point_at(pointer_), {-from.x, -from.y});
    }
    MapCanvas::mouseMoveEvent(event);
    if (pen_ || grip_ != Grip::none) update();
}

void DrawingBoard::mouseReleaseEvent(QMouseEvent* event) {
    MapCanvas::mouseReleaseEvent(event);
    if (pen_) {
        setCursor(Qt::CrossCursor);
        const auto traced = std::exchange(traced_, 0);
        const QLineF stroke(pressed_at_, event->position());
        // A straight stroke encloses nothing, so it is taken as the diagonal of the shape that was meant.
        if (traced > 0 && fewest_points(*pen_) > 2 && is_diagonal(stroke, frame().at(sketch_))) {
            sketch_.clear();
            for (const QPointF corner : shape_within(QRectF(stroke.p1(), stroke.p2()).normalized(), *pen_))
                sketch_.push_back(frame().on_table(corner));
            finish_sketch();
        } else if (is_crossing(*pen_) && stroke.length() > trace_step) {
            add_point(stroke.p2());
            finish_sketch();
        } else if (traced > 2) {
            finish_sketch();
        }
        return;
    }
    const Grip grip = std::exchange(grip_, Grip::none);
    if (grip == Grip::corner && event->position() != pressed_at_) {
        draft_.adjust([&](Scenario& scenario) { scenario.terrain[*draft_.selected().terrain].outline = sketch_; });
    } else if (shift_ != Point{} || turn_ != 0) {
        const Point by = std::exchange(shift_, {});
        shift_selection(by, std::exchange(turn_, 0), {});
    } else if (const UnitView* unit = unit_at(event->position());
               unit != nullptr && grip == Grip::body && !event->modifiers().testFlag(Qt::ShiftModifier)) {
        draft_.select(draft_.place_of(unit->number));
    }
    update();
}

void DrawingBoard::mouseDoubleClickEvent(QMouseEvent* event) {
    pen_ ? finish_sketch() : mousePressEvent(event);
}

void DrawingBoard::shift_selection(Point by, int turn, const std::string& key) {
    const auto change = [&](Scenario& scenario) {
        if (const std::optional<std::size_t> terrain = draft_.selected().terrain) {
            for (Point& point : scenario.terrain[*terrain].outline) point = on_cloth(shifted(point, by), view().table);
        }
        if (const Place& place = draft_.selected(); place.brigade && !place.unit) {
            BrigadePlan& brigade = scenario.sides[*place.side].brigades[*place.brigade];
            // Late units that have places of their own come on abreast once they are moved as one.
            if (brigade.late && !brigade.enters && turn == 0 && !brigade.units.empty())
                brigade.enters = brigade.units[brigade.units.size() / 2].at;
            if (brigade.enters) brigade.enters = on_cloth(shifted(*brigade.enters, by), view().table);
        }
        for_each_unit(scenario, [&, next = draft_.battle().units.begin()](const Place& place, UnitPlan& plan) mutable {
            const Unit& unit = *next++;
            if (!plan.at || !is_selected(place)) return;
            plan.at = on_cloth(shifted(*plan.at, by), view().table);
            if (turn != 0) plan.facing = unit.pose.facing.turned(turn);
        });
    };
    draft_.adjust(change, key);
}

void DrawingBoard::keyPressEvent(QKeyEvent* event) {
    constexpr int wheel_step = 15;
    const Length step = event->modifiers().testFlag(Qt::ShiftModifier) ? inches(4) : inches(0.5);
    switch (event->key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter: return finish_sketch();
    case Qt::Key_Escape: return set_pen({});
    case Qt::Key_Backspace:
        if (pen_ && !sketch_.empty()) sketch_.pop_back();
        return update();
    case Qt::Key_Left: return shift_selection({-step, {}}, 0, "nudge");
    case Qt::Key_Right: return shift_selection({step, {}}, 0, "nudge");
    case Qt::Key_Up: return shift_selection({{}, -step}, 0, "nudge");
    case Qt::Key_Down: return shift_selection({{}, step}, 0, "nudge");
    case Qt::Key_Less:
    case Qt::Key_PageUp: return shift_selection({}, -wheel_step, "nudge");
    case Qt::Key_Greater:
    case Qt::Key_PageDown: return shift_selection({}, wheel_step, "nudge");
    default: MapCanvas::keyPressEvent(event);
    }
}

void DrawingBoard::paint_outline(QPainter& painter, std::span<const Point> outline, bool closed, bool handles) const {
    const QPolygonF corners = frame().at(outline);
    painter.setPen(QPen(theme().accent, 2));
    painter.setBrush(Qt::NoBrush);
    closed ? painter.drawPolygon(corners) : painter.drawPolyline(corners);
    if (!handles) return;
    painter.setPen(QPen(theme().accent.darker(), 1));
    painter.setBrush(Qt::white);
    for (const QPointF corner : corners) painter.drawEllipse(corner, 3.5, 3.5);
}

void DrawingBoard::paint_selected_units(QPainter& painter, MapPainter& map) const {
    for_each_unit(draft_.scenario(), [&, next = draft_.battle().units.begin()](const Place& place,
                                                                               const UnitPlan& /*plan*/) mutable {
        const Unit& mustered = *next++;
        const UnitView* unit = is_selected(place) ? find_unit(view(), mustered.number) : nullptr;
        const std::optional<Pose> pose = unit == nullptr ? std::nullopt : unit->pose ? unit->pose : mustered.enters;
        if (pose) map.counter(*unit, {shifted(pose->at, shift_), pose->facing.turned(turn_)}, Emphasis::lit);
    });
    if (const std::optional<QPointF> at = knob(); at && grip_ != Grip::body) {
        painter.setPen(QPen(theme().accent.darker(), 1));
        painter.setBrush(theme().accent);
        painter.drawEllipse(*at, 5, 5);
    }
}

void DrawingBoard::paint_forces(QPainter& painter, MapPainter& map) {
    map.forces(view());
    painter.setRenderHint(QPainter::Antialiasing);
    if (pen_) {
        std::vector<Point> outline = sketch_;
        if (!outline.empty()) outline.push_back(point_at(pointer_));
        paint_outline(painter, outline, !may_be_path(*pen_), true);
    } else if (const std::optional<std::size_t> index = draft_.selected().terrain) {
        const Terrain& terrain = draft_.scenario().terrain[*index];
        std::vector<Point> outline = grip_ == Grip::corner ? sketch_ : terrain.outline;
        for (Point& point : outline) point = shifted(point, shift_);
        paint_outline(painter, outline, !terrain.is_path(), grip_ != Grip::body);
    } else {
        paint_selected_units(painter, map);
    }
}

}  // namespace adjutant::ui::editor
