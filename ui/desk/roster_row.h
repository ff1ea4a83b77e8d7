#pragma once

#include "core/view/battle_view.h"
#include "ui/look/drawing.h"

namespace adjutant::ui {

inline constexpr double roster_row_height = 21;

/// A side, one of its pools, a brigade or a unit.
struct RosterRow {
    Side side = Side::first;
    const Gauge* pool = nullptr;
    const BrigadeView* brigade = nullptr;
    const UnitView* unit = nullptr;
    bool lit = false;
    bool folded = false;
};

Drawing roster_row_drawing(const RosterRow& row, const BattleView& view, double width);

}  // namespace adjutant::ui
