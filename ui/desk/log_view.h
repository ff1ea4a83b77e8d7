#pragma once

#include <QTableView>
#include <functional>

#include "core/history/session.h"
#include "core/model/viewer.h"

namespace adjutant::ui {

/// The battle's story, a line a row, with the steps that were undone in grey. Only new steps are ever read.
class LogView : public QTableView {
public:
    explicit LogView(const Session& session, QWidget* parent = nullptr);

    /// Asked to go back, or forward, until so many steps stand.
    std::function<void(int head)> on_go_to;
    /// The keyboard is to go back to the desk.
    std::function<void()> on_leave;

    void refresh(Viewer viewer);
    void set_zoom(double zoom);
    /// Takes the keyboard, at the last step that stands.
    void enter();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    class Lines;

    void show_latest();

    Lines* lines_;
};

}  // namespace adjutant::ui
