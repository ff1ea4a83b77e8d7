#pragma once

#include "core/play/questions/odds_view.h"
#include "ui/look/parts.h"

namespace adjutant::ui {

/// A bar, or a column for each outcome, under its title.
Drawing odds_drawing(const OddsView& odds, double width, const PerSide<Livery>& liveries);

}  // namespace adjutant::ui
