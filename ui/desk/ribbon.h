#pragma once

#include "core/view/battle_view.h"
#include "ui/look/drawing.h"

namespace adjutant::ui {

struct RibbonButton {
    QString caption;
    QString tip;
    std::function<void()> click;  ///< Empty while it does not apply.
};

/// The title, the bound and the phases, with buttons and the state of the file on the right.
Drawing ribbon_drawing(const BattleView& view, QSizeF room, const std::vector<RibbonButton>& buttons = {},
                       std::optional<bool> saved = {});

/// "Bound 3 of 8 · French active".
QString standing_text(const BattleView& view);

}  // namespace adjutant::ui
