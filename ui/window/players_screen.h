#pragma once

#include <QWidget>

#include "core/desk/desk.h"
#include "ui/look/drawing_view.h"

namespace adjutant::ui {

class MapCanvas;

/// A second window for a television, in type that reads across a room. It is only ever given what is public.
class PlayersScreen : public QWidget {
public:
    /// It goes to another screen than `laptop`, if there is one. It has no parent, or it would always lie over that.
    explicit PlayersScreen(const QScreen& laptop);

    void refresh(const Session& session, const Desk& desk);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    Drawing news(double width) const;
    void arrange();

    Prompt prompt_;
    std::vector<std::string> last_result_;
    MapCanvas* map_;
    DrawingView* ribbon_;
    DrawingView* score_;
    DrawingView* brigades_;
    DrawingView* trays_;
    DrawingView* news_;
};

}  // namespace adjutant::ui
