#include "core/opponent/common/order_list.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/engine/dice/dice.h"
#include "core/engine/overrules/overrules.h"
#include "core/engine/sequence.h"
#include "core/history/changes.h"
#include "core/model/nearby.h"
#include "core/opponent/commander.h"
#include "core/opponent/common/order_wording.h"

namespace adjutant {
namespace {

/// Every test is passed, so that units go where they are sent. These are not the battle's dice.
class FairWeather final : public Chance {
public:
    Outcome resolve(const Why& why, const Throw& what) override {
        if (!moving || !std::holds_alternative<Test>(what)) return dice_.resolve(why, what);
        return dice_.resolve(why, Test{100});
    }

    bool moving = false;

private:
    Dice dice_{0};
};

std::optional<Overlay> arrow_for(const Order& order, const Battle& battle, const Declaration& rules) {
    if (!order.unit || !battle[*order.unit].on_table() || !mapped(battle, battle[*order.unit])) return std::nullopt;
    const Unit& unit = battle[*order.unit];
    if (order.to && !within(unit.pose.at, order.to->at, slack))
        return Overlay{Overlay::Shape::march, unit.side, {unit.pose.at, order.to->at}};
    if (!order.target || !battle[*order.target].placed) return std::nullopt;
    return Overlay{rules.is_fire(order.action) ? Overlay::Shape::volley : Overlay::Shape::attack,
                   unit.side,
                   {unit.pose.at, battle[*order.target].pose.at}};
}

}  // namespace

OrderList list_orders(const Battle& battle, const RuleSet& rules, Scope scope) {
    const Declaration& declared = rules.declaration();
    Battle ahead = battle;
    keep_ranks(ahead);
    FairWeather chance;
    ComputerPlayers players(ahead, rules);
    Step step(ahead, chance, players);
    OrderList list;
    OrderWording wording(declared);
    for (Menu menu = menu_of(ahead, rules); !menu.leading && menu.side == scope.side && !ahead.verdict;
         menu = menu_of(ahead, rules)) {
        const std::optional<Advice> advice = advice_by_plan(ahead, rules, scope);
        if (!advice || advice->order.action == actions::setting || advice->order == menu.on_space) break;
        const Order& order = advice->order;
        if (scope.own_brigades_only && !order.unit) break;
        list.orders.push_back(order);
        wording.add(order, ahead);
        if (auto arrow = arrow_for(order, ahead, declared)) list.arrows.push_back(std::move(*arrow));
        // What follows a fight, or a test of the enemy's, depends on how it goes.
        const ActionSpec& spec = declared.actions[order.action];
        if (!order.unit || (declared.activation && !order.to) ||
            (order.target && !declared.is_fire(order.action) && spec.key != "close") ||
            ahead[*order.unit].side != scope.side)
            break;
        chance.moving = !order.target;
        carry_out(step, rules, order);
    }
    list.rows = wording.rows(battle);
    return list;
}

std::vector<std::string> plans_told(std::span<const StepRecord> steps, const Battle& battle, const Declaration& rules) {
    std::vector<std::string> lines;
    for (const StepRecord& step : steps) {
        if (std::ranges::none_of(step.story, [](const StoryLine& line) { return line.secret_of.has_value(); }))
            continue;
        const Order order = read_order(step.order, battle, rules);
        if (order.action != actions::setting || order.value != static_cast<int>(Setting::plan)) continue;
        for (const StoryLine& line : step.story) {
            if (line.secret_of)
                lines.push_back(fmt::format("Bound {}, {}: {}", step.bound, battle[*line.secret_of].name, line.text));
        }
    }
    if (!lines.empty()) lines.insert(lines.begin(), "The computer now tells its plan.");
    return lines;
}

}  // namespace adjutant
