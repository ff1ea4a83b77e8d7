#pragma once

#include <QListView>
#include <functional>

#include "core/desk/prompt.h"

class QLabel;
class QLineEdit;

namespace adjutant::ui {

/// The order of battle. A click on a brigade folds it. A big battle starts folded, under a field that finds names.
class Roster : public QListView {
public:
    explicit Roster(QWidget* parent = nullptr);

    std::function<void(UnitNumber)> on_pick;
    std::function<void(UnitNumber)> on_look_up;

    /// Lights the units that the question involves, and brings them, or else the side asked, into sight.
    void show_view(const BattleView& view, const Prompt& prompt);
    /// Lists only that side's, from the next show_view().
    void keep_to(std::optional<Side> side);
    void set_zoom(double zoom);
    /// Gives the keyboard to the field that finds names.
    void find();

protected:
    void updateGeometries() override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Rows;
    class Painter;
    Rows* rows_;
    Painter* painter_;
    QLineEdit* finder_;
    QLabel* heading_;
    std::optional<Side> asked_;
};

}  // namespace adjutant::ui
