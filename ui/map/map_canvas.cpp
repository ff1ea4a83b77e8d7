#include "ui/map/map_canvas.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>
#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/text/wording.h"
#include "ui/look/text.h"

namespace adjutant::ui {

MapCanvas::MapCanvas(QWidget* parent) : QWidget(parent) {
    setAccessibleName("Map");
    setObjectName("Map");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setMinimumSize(160, 90);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void MapCanvas::show_view(BattleView view) {
    const bool resized = view.table != view_.table;
    if (view.terrain != view_.terrain || view.sides.first.color != view_.sides.first.color ||
        view.sides.second.color != view_.sides.second.color) {
        ground_ = {};
    }
    view_ = std::move(view);
    if (resized) {
        centre_.reset();
        if (framing_ == Framing::free) framing_ = Framing::whole;
        reframe();
    }
    update();
    if (on_framed) on_framed();
}

void MapCanvas::set_backdrop(const QImage& picture) {
    backdrop_ = picture;
    move_frame(frame_);
}

void MapCanvas::set_type_size(double pixels) {
    if (qFuzzyCompare(pixels, type_size_)) return;
    type_size_ = pixels;
    move_frame(frame_);
}

MapStyle MapCanvas::map_style() const {
    return {.colors = screen_colors(), .type_size = type_size_};
}

MapFrame MapCanvas::whole_table() const {
    return MapFrame::fit(view_.table, QRectF(rect()).adjusted(1, 1, -1, -1));
}

void MapCanvas::move_frame(MapFrame frame) {
    // Some of the table always stays under the middle of the widget, so that it cannot be lost.
    const QRectF table = frame.area_of(view_.table);
    const QPointF middle = QRectF(rect()).center();
    frame.origin += middle - QPointF(std::clamp(middle.x(), table.left(), std::max(table.left(), table.right())),
                                     std::clamp(middle.y(), table.top(), std::max(table.top(), table.bottom())));
    frame_ = frame;
    ground_ = {};
    update();
    if (on_framed) on_framed();
}

bool MapCanvas::is_too_big() const {
    return whole_table().scale < least_scale_for_numbers;
}

bool MapCanvas::shows_all() const {
    return framing_ == Framing::whole || (framing_ == Framing::legible && !is_too_big());
}

void MapCanvas::reframe() {
    if (shows_all()) return move_frame(whole_table());
    if (framing_ == Framing::free) return move_frame(frame_);
    // Both baselines are in sight where the numbers can bear it.
    const double for_depth = (height() - 2) / std::max(view_.table.depth.in_inches(), 1.0);
    centre_on(centre_.value_or(Point{view_.table.width / 2, view_.table.depth / 2}),
              std::clamp(for_depth, least_scale_for_numbers * 1.35, least_scale_for_numbers * 3));
}

void MapCanvas::fit() {
    framing_ = Framing::whole;
    reframe();
}

void MapCanvas::keep_legible() {
    framing_ = Framing::legible;
    reframe();
}

void MapCanvas::zoom(double factor, std::optional<QPointF> about) {
    constexpr double closest = 80;
    const double scale = std::min(frame_.scale * factor, closest);
    if (scale <= whole_table().scale) return fit();
    const QPointF fixed = about.value_or(QRectF(rect()).center());
    framing_ = Framing::free;
    move_frame({fixed + (frame_.origin - fixed) * (scale / frame_.scale), scale});
}

void MapCanvas::centre_on(Point point, double scale) {
    const auto edge = [scale](Length at, Length table, int room) {
        const double spare = room - table.in_inches() * scale;
        return spare >= 0 ? spare / 2 : std::clamp(room / 2.0 - at.in_inches() * scale, spare - 1, 1.0);
    };
    centre_ = point;
    move_frame({{edge(point.x, view_.table.width, width()), edge(point.y, view_.table.depth, height())}, scale});
}

void MapCanvas::centre_on(Point point) {
    if (!shows_all()) return centre_on(point, frame_.scale);
    centre_ = point;
    keep_legible();
}

void MapCanvas::reveal(Point point) {
    const QRectF table = frame_.area_of(view_.table).adjusted(-2, -2, 2, 2);
    // A side of the widget that already shows the table's edge has nothing more to bring into sight.
    constexpr double margin = 40;
    const QRectF inner =
        QRectF(rect()).adjusted(table.left() < -4 ? margin : 0, table.top() < -4 ? margin : 0,
                                table.right() > width() + 4 ? -margin : 0, table.bottom() > height() + 4 ? -margin : 0);
    if (!shows_all() && !inner.contains(frame_.at(point))) centre_on(point, frame_.scale);
}

const UnitView* MapCanvas::unit_at(QPointF position) const {
    const std::vector<const UnitView*> units = all_units(view_);
    for (const UnitView* unit : std::views::reverse(units)) {
        if (!unit->pose) continue;
        const QPolygonF outline = MapPainter::outline_of(*unit, *unit->pose, frame_, map_style());
        if (outline.containsPoint(position, Qt::OddEvenFill)) return unit;
    }
    return nullptr;
}

void MapCanvas::paint_forces(QPainter& /*painter*/, MapPainter& map) {
    map.forces(view_);
}

bool MapCanvas::event(QEvent* event) {
    if (event->type() == look_changed) move_frame(frame_);
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const UnitView* unit = unit_at(help->pos());
    QToolTip::showText(help->globalPos(), unit ? as_tooltip(describe(*unit)) : QString(), this);
    return true;
}

void MapCanvas::paint_ground() {
    // At a scale such as 125%, rounding could leave the last row or column of pixels black.
    ground_ = QPixmap((size() + QSize(1, 1)) * devicePixelRatio());
    ground_.setDevicePixelRatio(devicePixelRatio());
    ground_.fill(theme().ground);
    QPainter painter(&ground_);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    const QRectF table = frame_.area_of(view_.table);
    if (!backdrop_.isNull()) painter.drawImage(table, backdrop_);
    MapPainter map(painter, frame_, rect(), map_style(), liveries_of(view_));
    map.table(view_.table, view_.terrain, backdrop_.isNull());
    map.scale_bar(view_.table);
}

void MapCanvas::paintEvent(QPaintEvent* /*event*/) {
    if (ground_.isNull() || !qFuzzyCompare(ground_.devicePixelRatio(), devicePixelRatio())) paint_ground();
    QPainter painter(this);
    painter.drawPixmap(0, 0, ground_);
    painter.setClipRect(frame_.area_of(view_.table).adjusted(-8, -8, 8, 8).toRect() & rect());
    MapPainter map(painter, frame_, rect(), map_style(), liveries_of(view_));
    paint_forces(painter, map);
    map.place_names(view_.table, view_.terrain);
    map.labels();
}

void MapCanvas::resizeEvent(QResizeEvent* /*event*/) {
    reframe();
}

void MapCanvas::wheelEvent(QWheelEvent* event) {
    zoom(std::pow(1.25, event->angleDelta().y() / 120.0), event->position());
}

void MapCanvas::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::RightButton) panning_from_ = event->position();
}

void MapCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (!panning_from_ || shows_all()) return;
    framing_ = Framing::free;
    setCursor(Qt::ClosedHandCursor);
    move_frame({frame_.origin + event->position() - *panning_from_, frame_.scale});
    panning_from_ = event->position();
}

void MapCanvas::mouseReleaseEvent(QMouseEvent* /*event*/) {
    panning_from_.reset();
    unsetCursor();
}

QString describe(const UnitView& unit) {
    std::vector<std::string> facts{unit.type, std::string(key_of(formation_keys, unit.formation)),
                                   counted(unit.stands.total(), "stand")};
    if (unit.markers > 0) facts.push_back(counted(unit.markers, "marker"));
    for (const std::string& more : {unit.key_number, unit.status}) {
        if (!more.empty()) facts.push_back(more);
    }
    return qs(numbered_name(unit.number.value, unit.name)) + '\n' + shown(capitalized(joined(facts, " · ")));
}

}  // namespace adjutant::ui
