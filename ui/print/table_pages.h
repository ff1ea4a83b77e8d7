#pragma once

#include "ui/print/pager.h"

// The pages that go on the table. Each starts a page of its own, and sets nothing if the rules have no such thing.
namespace adjutant::ui {

void plan_sheets(Pieces& pieces, const std::vector<BrigadeSheet>& sheets, const PrintRequest& request,
                 const Session& session);
/// A reader for a page that is to be cut up, or that nothing else may back.
inline QString own_leaf(const Pager& pager) {
    return "leaf " + QString::number(pager.pages_begun());
}

void set_quick_reference(Pager& pager, const Battle& battle, const RuleSet& rules);
/// The decks at poker size, and a mat for each side's zone.
void set_cards(Pager& pager, const BattleView& view, const Battle& battle, const Declaration& rules);
/// A section's title over a rule, with its lines and tables.
Drawing section_drawing(const ReferenceSection& section, double width, double size, const Dress& dress);
/// Cards edge to edge, so that one cut serves two, with a cross at each corner. Each page has a leaf to itself.
void set_card_pages(Pager& pager, const std::vector<Drawing>& cards, QSizeF size);
void plan_labels(Pieces& pieces, const BattleView& view, Size base, const std::vector<UnitNumber>& only,
                 double page_width);

}  // namespace adjutant::ui
