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
    /// Asked to show a step that stands, with its working.
    std::function<void(StepId)> on_open;
    /// The keyboard is to go back to the desk.
    std::function<void()> on_leave;
    /// It has taken the keyboard, or lost it.
    std::function<void()> on_focus;

    void refresh(Viewer viewer);
    void set_zoom(double zoom);
    /// Takes the keyboard, at the last step that stands.
    void enter();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool event(QEvent* event) override;

private:
    class Lines;
    /// All that the rows depend on, besides the steps.
    struct Setting {
        Viewer viewer = Viewer::everyone();
        Measure measure;
        double type_size = 12;
        int width = 0;

        bool operator==(const Setting&) const = default;
    };

    void show_latest();
    /// Opens a step that stands, and redoes up to one that does not.
    void choose(const QModelIndex& at);

    Setting setting_;
    Lines* lines_;
};

}  // namespace adjutant::ui
