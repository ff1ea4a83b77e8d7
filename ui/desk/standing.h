#pragma once

#include "core/view/battle_view.h"
#include "ui/look/drawing.h"

// Where the battle stands, for the window and the players' screen.
namespace adjutant::ui {

/// Each side's score, and how near it is to breaking, on one line.
Drawing score_drawing(const BattleView& view, QSizeF room);

/// Every brigade with its officers, or whatever else it lives by, and its state.
Drawing brigades_drawing(const BattleView& view, double width);

}  // namespace adjutant::ui
