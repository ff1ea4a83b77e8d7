#include "ui/map/map_board.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <algorithm>

#include "core/model/geometry.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

constexpr int wheel_step = 15;
constexpr double knob_radius = 6;
constexpr Length snap_within = inches(0.6);

Length gap_between(const UnitView& unit, Pose pose, const UnitView& other) {
    return distance(footprint(pose, unit.size), footprint(*other.pose, other.size));
}

/// Where the unit stands, and then the rest of its brigade if that goes too.
std::vector<UnitMove> starts_of(const BattleView& view, const UnitView& unit, bool with_brigade) {
    std::vector<UnitMove> starts{{unit.number, *unit.pose}};
    for (const BrigadeView& brigade : view.sides[unit.side].brigades) {
        if (!with_brigade || std::ranges::count(brigade.units, unit.number, &UnitView::number) == 0) continue;
        for (const UnitView& sister : brigade.units) {
            if (sister.pose && sister.number != unit.number) starts.push_back({sister.number, *sister.pose});
        }
    }
    return starts;
}

std::optional<Facing> arrow_direction(int key) {
    constexpr std::array<int, 4> clockwise{Qt::Key_Up, Qt::Key_Right, Qt::Key_Down, Qt::Key_Left};
    const auto* found = std::ranges::find(clockwise, key);
    if (found == clockwise.end()) return std::nullopt;
    return Facing(static_cast<int>(found - clockwise.begin()) * 90);
}

}  // namespace

MapBoard::MapBoard(const Desk& desk, QWidget* parent) : MapCanvas(parent), desk_(desk) {
    keep_legible();
}

void MapBoard::refresh(BattleView view) {
    show_view(std::move(view));
    lift_.reset();
    selected_.reset();
    gesture_ = Gesture::none;
    const Prompt& prompt = desk_.prompt();
    if (!prompt.moving) with_brigade_ = false;
    const UnitView* unit = on_map(prompt.involved.empty() ? prompt.moving : prompt.involved.front());
    if (unit) reveal(unit->pose->at);
}

void MapBoard::select(UnitNumber unit) {
    selected_ = unit;
    if (const UnitView* found = on_map(unit)) reveal(found->pose->at);
    update();
}

void MapBoard::set_measuring(bool on) {
    measuring_ = on;
    tape_.reset();
    setCursor(on ? Qt::CrossCursor : Qt::ArrowCursor);
    update();
}

const UnitView* MapBoard::on_map(std::optional<UnitNumber> unit) const {
    const UnitView* found = unit ? find_unit(view(), *unit) : nullptr;
    return found && found->pose ? found : nullptr;
}

const UnitView* MapBoard::unit_in_mind() const {
    const Prompt& prompt = desk_.prompt();
    if (selected_) return on_map(selected_);
    if (prompt.moving) return on_map(prompt.moving);
    return prompt.wants_unit && prompt.involved.size() == 1 ? on_map(prompt.involved.front()) : nullptr;
}

const UnitView* MapBoard::nearest_enemy(const UnitView& unit, Pose pose) const {
    const UnitView* nearest = nullptr;
    Length least;
    for (const UnitView* other : all_units(view())) {
        if (other->side == unit.side || !other->pose || other->hidden) continue;
        const Length gap = gap_between(unit, pose, *other);
        if (nearest && gap >= least) continue;
        nearest = other;
        least = gap;
    }
    return nearest;
}

std::optional<QPointF> MapBoard::knob() const {
    const UnitView* unit = on_map(selected_ ? selected_ : desk_.prompt().moving);
    if (!unit) return std::nullopt;
    const Pose pose = lift_ ? landing().front().to : *unit->pose;
    return frame().at(advanced(pose.at, pose.facing, unit->size.depth / 2 + inches(22 / frame().scale)));
}

void MapBoard::lift(const UnitView& unit, bool with_brigade) {
    lift_ = Lift{.from = starts_of(view(), unit, with_brigade), .pivot = unit.pose->at};
}

void MapBoard::carry_to(Pose pose) {
    const Size table = view().table;
    lift_->shift = {std::clamp(pose.at.x, Length{}, table.width) - lift_->pivot.x,
                    std::clamp(pose.at.y, Length{}, table.depth) - lift_->pivot.y};
    lift_->turn = lift_->from.front().to.facing.turn_to(pose.facing);
    lift_->moved = true;
    update();
}

std::vector<UnitMove> MapBoard::landing() const {
    std::vector<UnitMove> moves = lift_->from;
    const Size table = view().table;
    for (auto& [unit, pose] : moves) {
        const QPointF arm =
            QTransform()
                .rotate(lift_->turn)
                .map(QPointF((pose.at.x - lift_->pivot.x).in_inches(), (pose.at.y - lift_->pivot.y).in_inches()));
        pose = {{std::clamp(lift_->pivot.x + lift_->shift.x + inches(arm.x()), Length{}, table.width),
                 std::clamp(lift_->pivot.y + lift_->shift.y + inches(arm.y()), Length{}, table.depth)},
                pose.facing.turned(lift_->turn)};
    }
    const bool snaps = gesture_ == Gesture::drag && moves.size() == 1 &&
                       !QApplication::keyboardModifiers().testFlag(Qt::ControlModifier);
    if (!snaps) return moves;
    const UnitView& unit = *on_map(moves.front().unit);
    const UnitView* enemy = nearest_enemy(unit, moves.front().to);
    if (enemy && gap_between(unit, moves.front().to, *enemy) <= snap_within) {
        moves.front().to = desk_.contact_pose(unit.number, enemy->number).value_or(moves.front().to);
    }
    return moves;
}

void MapBoard::put_down() {
    const std::vector<UnitMove> moves = landing();
    lift_.reset();
    gesture_ = Gesture::none;
    on_move(moves);
}

bool MapBoard::take_key(const QKeyEvent& event) {
    const int key = event.key();
    if (key == Qt::Key_Escape && lift_) {
        lift_.reset();
        gesture_ = Gesture::none;
        update();
        return true;
    }
    const UnitView* unit = on_map(desk_.prompt().moving);
    if (!unit || gesture_ != Gesture::none) return false;
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        // The desk would move only the one unit by the distance that was typed.
        if (const std::optional<Pose> typed = desk_.prompt().ghost; typed && with_brigade_ && !lift_) {
            lift(*unit, true);
            carry_to(*typed);
        }
        if (!lift_) return false;
        put_down();
        return true;
    }
    if (event.text() == "*") {
        with_brigade_ = !with_brigade_;
        if (lift_) lift_->from = starts_of(view(), *unit, with_brigade_);
        update();
        return true;
    }
    std::optional<Pose> pose = lift_ ? landing().front().to : *unit->pose;
    if (const std::optional<Facing> direction = arrow_direction(key)) {
        const double step = event.modifiers() & Qt::ShiftModifier     ? 4
                            : event.modifiers() & Qt::ControlModifier ? 0.25
                                                                      : 1;
        pose->at = advanced(pose->at, *direction, inches(step));
    } else if (const bool left = key == Qt::Key_PageUp || key == Qt::Key_Less;
               left || key == Qt::Key_PageDown || key == Qt::Key_Greater) {
        pose->facing = pose->facing.turned(left ? -wheel_step : wheel_step);
    } else if (key == Qt::Key_Home) {
        const UnitView* enemy = nearest_enemy(*unit, *pose);
        pose = enemy ? desk_.contact_pose(unit->number, enemy->number) : std::nullopt;
    } else if (key == Qt::Key_End) {
        pose = desk_.fall_back_pose(unit->number);
    } else {
        return false;
    }
    if (!pose) return true;
    selected_.reset();
    lift(*unit, with_brigade_);
    carry_to(*pose);
    reveal(pose->at);
    return true;
}

std::vector<UnitMove> MapBoard::moves_in_mind() const {
    if (lift_ && lift_->moved) return landing();
    const Prompt& prompt = desk_.prompt();
    if (!prompt.ghost || !prompt.ghost_of || !find_unit(view(), *prompt.ghost_of)) return {};
    return {{*prompt.ghost_of, *prompt.ghost}};
}

void MapBoard::paint_tape(MapPainter& map, const std::vector<UnitMove>& moves) const {
    const UnitView* lead = moves.empty() ? nullptr : on_map(moves.front().unit);
    if (!lead) return;
    const Pose to = moves.front().to;
    const Length length = distance(lead->pose->at, to.at);
    QString text = shown(length);
    if (lift_ && lead->allowance > Length{})
        text += (length > lead->allowance ? ", over its " : " of ") + shown(lead->allowance);
    if (const int turn = lead->pose->facing.turn_to(to.facing); lift_ && turn != 0) {
        text += QString(" · %1° %2").arg(QString::number(std::abs(turn)), turn > 0 ? "right" : "left");
    }
    map.tape(lead->pose->at, to.at, text);
}

void MapBoard::paint_forces(QPainter& painter, MapPainter& map) {
    const Prompt& prompt = desk_.prompt();
    const bool lifted = lift_ && lift_->moved;
    const std::vector<UnitMove> moves = moves_in_mind();
    std::vector<UnitNumber> lit = prompt.involved;
    if (selected_) lit.push_back(*selected_);
    if (const UnitView* unit = unit_in_mind()) {
        UnitView reaching = *unit;
        const bool aiming = !selected_ && !prompt.moving;
        if (aiming) reaching.allowance = {};
        map.reach(reaching, *unit->pose);
        for (const UnitMove& start : starts_of(view(), *unit, with_brigade_)) lit.push_back(start.unit);
    }
    for (const auto* all : {&view().overlays, &prompt.overlays}) map.overlays(*all, Layer::under_counters);
    paint_tape(map, moves);

    const auto among = [](const auto& numbers, UnitNumber one) { return std::ranges::count(numbers, one) > 0; };
    const auto emphasis_of = [&](const UnitView* unit) {
        if (among(lit, unit->number)) return Emphasis::lit;
        return among(prompt.candidates, unit->number) ? Emphasis::candidate : Emphasis::none;
    };
    // In a crowd, the units in question lie on top.
    std::vector<const UnitView*> units = map.in_sight(view());
    std::ranges::stable_partition(units, [&](const UnitView* unit) { return !among(lit, unit->number); });
    for (const UnitView* unit : units) map.halo(*unit, *unit->pose, emphasis_of(unit));
    for (const UnitView* unit : units) {
        const bool left = lifted && std::ranges::count(moves, unit->number, &UnitMove::unit) > 0;
        map.counter(*unit, *unit->pose, left ? Emphasis::ghost : Emphasis::none);
    }
    for (const UnitView* unit : units) map.markers(*unit, *unit->pose);
    for (const auto* all : {&view().overlays, &prompt.overlays}) map.overlays(*all, Layer::over_counters);
    for (const UnitMove& move : moves)
        map.counter(*find_unit(view(), move.unit), move.to, lifted ? Emphasis::lit : Emphasis::ghost);
    if (const std::optional<QPointF> at = knob()) {
        painter.setPen(QPen(Qt::white, 1.5));
        painter.setBrush(theme().accent);
        painter.drawEllipse(*at, knob_radius - 1, knob_radius - 1);
    }
    if (tape_) map.tape(tape_->first, tape_->second);
}

void MapBoard::wheelEvent(QWheelEvent* event) {
    // With Shift held, some systems report the wheel as turning sideways.
    const int turned = event->angleDelta().y() + event->angleDelta().x();
    if (gesture_ != Gesture::drag) return MapCanvas::wheelEvent(event);
    lift_->turn -= turned * wheel_step / 120;
    lift_->moved = true;
    update();
}

void MapBoard::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return MapCanvas::mousePressEvent(event);
    pressed_at_ = event->position();
    const bool with_brigade = event->modifiers().testFlag(Qt::ShiftModifier);
    const std::optional<QPointF> handle = knob();
    if (measuring_) {
        gesture_ = Gesture::tape;
        tape_ = {frame().on_table(pressed_at_), frame().on_table(pressed_at_)};
    } else if (handle && QLineF(*handle, pressed_at_).length() <= knob_radius + 2) {
        gesture_ = Gesture::wheel;
        if (!lift_) lift(*unit_in_mind(), with_brigade);
    } else if (const UnitView* unit = unit_at(pressed_at_)) {
        gesture_ = Gesture::drag;
        selected_ = unit->number;
        lift(*unit, with_brigade);
    } else {
        selected_.reset();
        MapCanvas::mousePressEvent(event);
    }
    update();
}

void MapBoard::mouseMoveEvent(QMouseEvent* event) {
    const Point at = frame().on_table(event->position());
    switch (gesture_) {
    case Gesture::none: MapCanvas::mouseMoveEvent(event); break;
    case Gesture::tape:
        tape_->second = at;
        update();
        break;
    case Gesture::wheel: {
        const Point centre = landing().front().to.at;
        carry_to({centre, bearing(centre, at)});
        break;
    }
    case Gesture::drag: {
        if (!lift_->moved && (event->position() - pressed_at_).manhattanLength() < 4) break;
        const Point from = frame().on_table(pressed_at_);
        carry_to({{lift_->pivot.x + at.x - from.x, lift_->pivot.y + at.y - from.y},
                  lift_->from.front().to.facing.turned(lift_->turn)});
        break;
    }
    }
}

void MapBoard::mouseReleaseEvent(QMouseEvent* event) {
    if (gesture_ == Gesture::none) return MapCanvas::mouseReleaseEvent(event);
    if (event->button() != Qt::LeftButton) return;
    if (gesture_ != Gesture::tape && lift_->moved) return put_down();
    const bool clicked = gesture_ == Gesture::drag;
    gesture_ = Gesture::none;
    lift_.reset();
    if (clicked) on_pick(*selected_);
}

void MapBoard::mouseDoubleClickEvent(QMouseEvent* event) {
    const UnitView* unit = unit_at(event->position());
    unit ? on_look_up(unit->number) : fit();
}

void MapBoard::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [&](const QString& caption, UnitNumber number, std::optional<Pose> pose) {
        if (pose) menu->addAction(caption, this, [=, this] { on_move({{number, *pose}}); });
    };
    if (const UnitView* unit = unit_at(event->pos())) {
        const UnitNumber number = unit->number;
        select(number);
        menu->addAction("Data sheet", this, [=, this] { on_look_up(number); });
        if (const UnitView* enemy = nearest_enemy(*unit, *unit->pose)) {
            offer("Snap to contact with " + QString::number(enemy->number.value), number,
                  desk_.contact_pose(number, enemy->number));
        }
        offer("Fall back", number, desk_.fall_back_pose(number));
        offer("About face", number, Pose{unit->pose->at, unit->pose->facing.turned(180)});
        menu->addSeparator();
    }
    menu->addAction("Show the whole table", this, [this] { fit(); });
    menu->popup(event->globalPos());
}

}  // namespace adjutant::ui
