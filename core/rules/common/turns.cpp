#include "core/rules/common/turns.h"

namespace adjutant {

void reset_all(Battle& battle, Counter<Unit> counter) {
    for (Unit& unit : battle.units) unit[counter] = 0;
}

const Unit* first_with(const Battle& battle, Side side, Counter<Unit> counter) {
    for (const Unit& unit : battle.units) {
        if (unit[counter] != 0 && unit.side == side && unit.on_table()) return &unit;
    }
    return nullptr;
}

std::vector<Order> orders_for_each(const Battle& battle, Side first, Counter<Unit> counter, ActionId action) {
    std::vector<Order> orders;
    for (const Side side : starting_with(first)) {
        for (const Unit& unit : battle.units) {
            if (unit[counter] != 0 && unit.side == side && unit.on_table()) orders.push_back({action, unit.id});
        }
    }
    return orders;
}

Menu leading_to(Side side, Order order, std::vector<ActionId> also, bool queued) {
    return {
        .side = side, .title = "carry on", .actions = std::move(also), .leading = std::move(order), .queued = queued};
}

}  // namespace adjutant
