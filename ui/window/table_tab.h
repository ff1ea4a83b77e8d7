#pragma once

#include <QWidget>

#include "ui/desk/log_view.h"
#include "ui/desk/trays.h"
#include "ui/look/drawing_view.h"
#include "ui/map/map_board.h"

namespace adjutant::ui {

/// The map over the cards, the zones and the log. Without the map, the others take its room.
class TableTab : public QWidget {
public:
    TableTab(const Session& session, const Desk& desk, QWidget* parent = nullptr);

    TryStand on_try_stand;

    MapBoard& map() const { return *map_; }
    LogView& log() const { return *log_; }
    void refresh(BattleView view, Viewer viewer);
    void set_zoom(double zoom);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();

    MapBoard* map_;
    QWidget* overview_;
    DrawingView* trays_;
    DrawingView* log_caption_;
    LogView* log_;
    double zoom_ = 1;
};

}  // namespace adjutant::ui
