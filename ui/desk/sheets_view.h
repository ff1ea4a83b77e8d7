#pragma once

#include <QWidget>

#include "core/scenario/muster.h"
#include "core/view/sheet.h"
#include "ui/look/drawing_view.h"
#include "ui/look/parts.h"

class QComboBox;
class QHBoxLayout;

namespace adjutant::ui {

/// One brigade's data sheet, and a list from which to choose another.
class SheetsView : public QWidget {
public:
    explicit SheetsView(QWidget* parent = nullptr);

    /// `view` is that of `position` for `viewer`.
    void show_position(Position position, const BattleView& view, Viewer viewer);
    /// Turns to the unit's sheet, now or at the next show_position().
    void look_up(UnitNumber unit);
    void set_zoom(double zoom) { sheet_view_->set_zoom(zoom); }
    /// The row beside the list, for the owner's buttons.
    QHBoxLayout* tools() const { return tools_; }

private:
    struct Choice {
        QString name;
        std::vector<UnitNumber> units;

        bool operator==(const Choice&) const = default;
    };

    void show_sheet();

    Position position_;
    Viewer viewer_ = Viewer::everyone();
    PerSide<Livery> liveries_;
    std::vector<Choice> choices_;
    std::optional<UnitNumber> lit_;
    std::optional<BrigadeSheet> sheet_;
    QComboBox* chooser_;
    QHBoxLayout* tools_;
    DrawingView* sheet_view_;
};

}  // namespace adjutant::ui
