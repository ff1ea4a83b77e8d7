#pragma once

#include <algorithm>

#include "core/engine/counter_access.h"
#include "core/engine/order.h"

// Whose turn it is, and what each unit has yet to do in it.
namespace adjutant {

/// Takes from a pool. An order that was forced may find it empty.
inline void spend(int& pool, int amount = 1) {
    pool = std::max(0, pool - amount);
}

/// Clears a counter on every unit.
void reset_all(Battle& battle, Counter<Unit> counter);

/// The first unit of `side` on the table on which `counter` is set.
const Unit* first_with(const Battle& battle, Side side, Counter<Unit> counter);

/// An order of `action` for each unit on the table on which `counter` is set, those of `first` first.
std::vector<Order> orders_for_each(const Battle& battle, Side first, Counter<Unit> counter, ActionId action);

/// The menu of a phase in which `order` must come next.
Menu leading_to(Side side, Order order, std::vector<ActionId> also = {}, bool queued = false);

}  // namespace adjutant
