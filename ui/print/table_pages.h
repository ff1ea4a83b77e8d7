#pragma once

#include "ui/print/pager.h"

// The pages that go on the table. Each starts a page of its own, and sets nothing if the rules have no such thing.
namespace adjutant::ui {

void set_sheets(Pager& pager, const Session& session, const PrintRequest& request);
void set_quick_reference(Pager& pager, const RuleSet& rules);
/// The decks at poker size, and a mat for each side's zone.
void set_cards(Pager& pager, const BattleView& view, const Declaration& rules);
void set_labels(Pager& pager, const BattleView& view, Size base, const std::vector<UnitNumber>& only);

}  // namespace adjutant::ui
