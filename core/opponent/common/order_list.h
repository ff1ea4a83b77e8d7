#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/engine/rule_set.h"
#include "core/engine/sheet.h"
#include "core/history/record.h"

// The computer's orders for a whole phase, as one would read them out at a table.
namespace adjutant {

struct OrderRow {
    std::string who;   ///< "First Brigade", "11, 12".
    std::string what;  ///< "10″ toward Kirov Farm, in line".

    bool operator==(const OrderRow&) const = default;
};

struct OrderList {
    std::vector<Order> orders;  ///< To be given in this sequence. The dice may overtake a later one, so judge each.
    std::vector<OrderRow> rows;
    std::vector<Overlay> arrows;

    bool operator==(const OrderList&) const = default;
};

/// As far as can be told before any dice are thrown. It ends before a question for the table or a new card, and after
/// a melee. It is empty if there is nothing to order, or if such a question or card comes first.
OrderList list_orders(const Battle& battle, const RuleSet& rules, Scope scope);

/// What each veteran meant to do, a line for each task as it was given. It is for when the battle is over.
std::vector<std::string> plans_told(std::span<const StepRecord> steps, const Battle& battle, const Declaration& rules);

}  // namespace adjutant
