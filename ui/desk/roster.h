#pragma once

#include <QListView>
#include <functional>

#include "core/view/battle_view.h"

namespace adjutant::ui {

/// The order of battle. A click on a brigade folds it.
class Roster : public QListView {
public:
    explicit Roster(QWidget* parent = nullptr);

    std::function<void(UnitNumber)> on_pick;
    std::function<void(UnitNumber)> on_look_up;

    /// Lights the `involved` units, and brings them into sight.
    void show_view(const BattleView& view, const std::vector<UnitNumber>& involved);
    void set_zoom(double zoom);

private:
    class Rows;
    class Painter;
    Rows* rows_;
    Painter* painter_;
};

}  // namespace adjutant::ui
