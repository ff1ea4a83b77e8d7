#include "ui/map/map_overview.h"

#include <QMouseEvent>
#include <QPainter>

#include "ui/map/map_canvas.h"

namespace adjutant::ui {
namespace {

MapFrame overview_frame(const QWidget& overview, Size table) {
    return MapFrame::fit(table, QRectF(overview.rect()).adjusted(2, 2, -2, -2));
}

}  // namespace

MapOverview::MapOverview(MapCanvas& map, QWidget* parent) : QWidget(parent), map_(map) {
    setAccessibleName("The whole table");
    setObjectName("The whole table");
    setToolTip("The whole table. Click to see that part of it.");
    setCursor(Qt::PointingHandCursor);
    map_.on_framed = [this] { update(); };
}

void MapOverview::paintEvent(QPaintEvent* /*event*/) {
    const BattleView& view = map_.view();
    const MapFrame frame = overview_frame(*this, view.table);
    const PerSide<Livery> liveries = liveries_of(view);
    QPainter painter(this);
    MapPainter(painter, frame, rect(), {.colors = screen_colors(), .type_size = 0}, liveries)
        .table(view.table, view.terrain);
    for (const UnitView* unit : all_units(view)) {
        if (!unit->pose) continue;
        painter.fillRect(QRectF(frame.at(unit->pose->at) - QPointF(1.5, 1), QSizeF(3, 2)),
                         legible(liveries[unit->side].color, theme()));
    }
    const QRectF shown(frame.at(map_.frame().on_table({0, 0})),
                       frame.at(map_.frame().on_table(map_.rect().bottomRight())));
    painter.setPen(QPen(theme().accent, 2.5));
    painter.setBrush(QColor(255, 255, 255, 50));
    painter.drawRect(shown & frame.area_of(view.table));
}

void MapOverview::mousePressEvent(QMouseEvent* event) {
    map_.centre_on(overview_frame(*this, map_.view().table).on_table(event->position()));
}

void MapOverview::mouseMoveEvent(QMouseEvent* event) {
    mousePressEvent(event);
}

}  // namespace adjutant::ui
