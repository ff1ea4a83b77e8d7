#pragma once

#include <QWidget>

namespace adjutant::ui {

class MapCanvas;

/// The whole of a big table in small, with a frame round the part that a map shows. A click or a drag goes there.
class MapOverview : public QWidget {
public:
    MapOverview(MapCanvas& map, QWidget* parent);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    MapCanvas& map_;
};

}  // namespace adjutant::ui
