#pragma once

#include "core/view/battle_view.h"
#include "ui/look/drawing.h"

namespace adjutant::ui {

using TryStand = std::function<void(UnitNumber, StandKind)>;

bool has_trays(const BattleView& view);
/// The width that they like, which stays the same as cards are drawn.
double trays_width(const BattleView& view);

/// "French: 3 units fire".
std::string card_name(const CardView& card, const BattleView& view);

/// The decks as cards, and each side's zone as a tray of stands, side by side.
Drawing trays_drawing(const BattleView& view, double width, const TryStand& try_stand = {});

}  // namespace adjutant::ui
