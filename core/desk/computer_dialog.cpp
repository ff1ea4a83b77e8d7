// The computer's turn: it thinks, or it reads out its orders for the phase and waits for one key.
#include <algorithm>
#include <utility>

#include "core/desk/desk.h"
#include "core/engine/overrules/overrules.h"
#include "core/engine/sequence.h"
#include "core/opponent/commander.h"
#include "core/opponent/common/order_list.h"
#include "core/opponent/common/order_wording.h"
#include "core/opponent/veteran/plan_review.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

bool computer_has_part(const Battle& battle, Side side) {
    return battle[side].computer || std::ranges::any_of(battle.brigades, [&](const Brigade& brigade) {
               return brigade.side == side && brigade.computer;
           });
}

}  // namespace

void Desk::choose_levels() {
    for (const Side side : both_sides) {
        const Battle& real = session().battle();
        if (real[side].level || !computer_has_part(real, side)) continue;
        game_.submit(automatic_seat(),
                     {commands::Begin{
                         setting_order(Setting::level, {static_cast<int>(side), static_cast<int>(Level::veteran)})}});
    }
}

/// As the app's own step, which undo passes over.
void Desk::take_plan(const Order& plan) {
    played_ = game_.submit(automatic_seat(), {commands::Begin{plan}}).accepted();
}

bool Desk::obey(const Order& order) {
    const Receipt receipt = game_.submit(computer_seat(), {commands::Begin{order}});
    played_ = played_ || receipt.accepted();
    warning_ = receipt.why;
    if (const auto kept = std::ranges::find(promised_, order, &decltype(promised_)::value_type::first);
        receipt.accepted() && kept != promised_.end())
        promised_.erase(kept);
    return receipt.accepted();
}

void Desk::tell_dropped_orders() {
    if (promised_.empty() || !session().open().empty()) return;
    const Battle& real = session().battle();
    const Menu menu = menu_of(real, rules());
    const std::vector<Order> still = menu.leading || !computer_has_part(real, menu.side)
                                         ? std::vector<Order>()
                                         : list_orders(real, rules(), {menu.side, !real[menu.side].computer}).orders;
    std::vector<std::string> dropped;
    for (const auto& [order, row] : std::exchange(promised_, {})) {
        if (std::ranges::count(still, order) == 0) dropped.push_back(row.who + ", " + row.what);
    }
    if (!dropped.empty())
        note_ = "After those dice, these of the computer's orders no longer stand: " + joined(dropped, "; ") + '.';
}

void Desk::obey_list(const std::vector<Order>& orders) {
    promised_.clear();
    for (const Order& order : orders) {
        if (!order.unit || session().battle()[*order.unit].hidden) continue;
        OrderWording wording(rules().declaration());
        wording.add(order, session().battle());
        promised_.emplace_back(order, wording.rows(session().battle()).at(0));
    }
    for (const Order& order : orders) {
        // An order that the dice have overtaken is left out, and is thought of afresh afterwards.
        if (judge(session().battle(), rules(), order)) continue;
        if (!obey(order) || !session().open().empty()) return;
    }
}

bool Desk::show_computers_turn(const Menu& menu) {
    // The computer's side knows its own secrets, though the viewer may not.
    const Battle& real = session().battle();
    if (menu.leading || !computer_has_part(real, menu.side)) return false;
    if (real.phase == set_up_phase) {
        if (real[menu.side].computer) dialog_.choice(keys::space, "Begin", [this] { obey(end_of_phase().order); });
        return false;
    }
    const Scope scope{menu.side, !real[menu.side].computer};
    Prompt& prompt = dialog_.prompt;
    const std::string& side = real[menu.side].name;

    if (review_is_due(real, menu.side)) {
        prompt.title = side + ": the computer is thinking";
        prompt.detail = "It is trying its moves against the rules.";
        dialog_.thought = [position = session().position(), side = menu.side] {
            return review_plan(position.battle, *position.rules, side);
        };
        dialog_.choice(keys::space, "Wait for it", [this, thought = dialog_.thought] { take_plan(thought()); });
    } else if (OrderList list = list_orders(real, rules(), scope); !list.orders.empty()) {
        prompt.title = side + ": the computer's orders";
        prompt.detail = "Move no figure yet. Each move is listed under “On the table” once it is final.";
        prompt.orders = std::move(list.rows);
        prompt.overlays = std::move(list.arrows);
        dialog_.choice(keys::space, list.orders.size() > 1 ? "Carry them all out" : "Carry it out",
                       [this, orders = list.orders] { obey_list(orders); });
        if (list.orders.size() > 1)
            dialog_.choice('/', "Only the next", [this, order = list.orders[0]] { obey(order); });
    } else if (const auto advice = advice_by_plan(real, rules(), scope);
               advice && advice->order.action == actions::setting) {
        prompt.title = side + ": the computer needs a look at the table";
        prompt.detail = "Without the map it asks which enemy is nearest to each brigade, and about how far.";
        dialog_.choice(keys::space, "Ask", [this, order = advice->order] { obey(order); });
    } else if (scope.own_brigades_only) {
        return false;
    } else {
        prompt.title = side + ": the computer has no more orders";
        dialog_.choice(keys::space, "Carry on",
                       [this, order = computer_order(real, rules(), menu).order] { obey(order); });
    }
    prompt.side = menu.side;
    offer_actions(menu, false);
    return true;
}

}  // namespace adjutant
