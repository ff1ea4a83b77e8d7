#pragma once

#include <QTreeWidget>

#include "ui/editor/scenario/scenario_draft.h"

namespace adjutant::ui::editor {

/// The scenario as a tree: its terrain, and each side's order of battle. Units and brigades are dragged within it.
class OutlineTree final : public QTreeWidget {
public:
    explicit OutlineTree(ScenarioDraft& draft);

protected:
    // Dragging is done here and not by Qt, which would move the items and not the scenario.
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Line {
        Place place;
        std::optional<std::size_t> parent;
        QString text;
        QTreeWidgetItem* item = nullptr;
    };

    std::vector<Line> lines_now() const;
    void refresh(News news);
    void rebuild(std::vector<Line> lines);
    std::optional<Place> place_of(const QTreeWidgetItem* item) const;

    ScenarioDraft& draft_;
    std::vector<Line> lines_;
    std::optional<Place> held_;
    QRect target_;
};

}  // namespace adjutant::ui::editor
