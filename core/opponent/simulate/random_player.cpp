#include "core/opponent/simulate/random_player.h"

#include "core/engine/sequence.h"

namespace adjutant {
namespace {

/// Tries `items` in a random order until `legal` accepts one.
template <class T, class Legal>
bool any_legal(std::vector<T> items, Dice& dice, Legal legal) {
    while (!items.empty()) {
        std::swap(items[dice.any_of(items.size())], items.back());
        if (legal(items.back())) return true;
        items.pop_back();
    }
    return false;
}

bool find_place(const Battle& battle, const RuleSet& rules, Order& order, Dice& dice) {
    constexpr int tries = 6;
    const Unit& unit = battle[*order.unit];
    if (!mapped(battle, unit)) return true;
    const Length allowance = rules.allowance(battle, unit);
    for (int i = 0; i < tries; ++i) {
        const Facing direction(dice.roll(360));
        const Length run{dice.roll(allowance.hundredths + 1) - 1};
        order.to = Pose{advanced(unit.pose.at, direction, run), direction};
        if (!judge_action(battle, rules, order)) return true;
    }
    return false;
}

/// Gives the order whatever it lacks, if that can be done legally.
bool complete(const Battle& battle, const RuleSet& rules, Order& order, Dice& dice) {
    if (judge_action(battle, rules, order)) return false;
    const Needs needs = rules.declaration().actions[order.action].needs;
    if (needs == Needs::unit_and_place) return find_place(battle, rules, order, dice);
    if (needs != Needs::unit_and_target) return true;
    const Side side = battle[*order.unit].side;
    return any_legal(units_where(battle, [&](const Unit& unit) { return unit.side != side && unit.in_view(); }), dice,
                     [&](UnitId target) {
                         order.target = target;
                         return !judge_action(battle, rules, order);
                     });
}

}  // namespace

Order random_order(const Battle& battle, const RuleSet& rules, const Menu& menu, Dice& dice) {
    if (menu.leading) return *menu.leading;
    std::vector<std::pair<ActionId, std::optional<UnitId>>> starts{{actions::next, std::nullopt}};
    for (const ActionId action : menu.actions) {
        const Needs needs = rules.declaration().actions[action].needs;
        if (rules.declaration().actions[action].gives_up || needs == Needs::any_unit) continue;
        if (needs == Needs::nothing) {
            starts.emplace_back(action, std::nullopt);
            continue;
        }
        for (const Unit& unit : battle.units) {
            if (needs == Needs::enemy_unit ? unit.side != menu.side && unit.in_view() : unit.side == menu.side)
                starts.emplace_back(action, unit.id);
        }
    }
    Order order;
    const bool found = any_legal(std::move(starts), dice, [&](const auto& start) {
        order = {.action = start.first, .unit = start.second, .value = start.first == actions::next ? hand_over : 0};
        return complete(battle, rules, order, dice);
    });
    if (!found) throw std::logic_error("The rules have reached a dead end: no order is legal.");
    return order;
}

Reply random_reply(const Ask& question, Dice& dice) {
    switch (question.kind) {
    case Ask::Kind::choice: return {{question.options[dice.any_of(question.options.size())].value}};
    case Ask::Kind::unit: {
        const std::size_t place = dice.any_of(question.units.size() + (question.may_decline ? 1 : 0));
        return place < question.units.size() ? Reply{{question.units[place].value}} : Reply{};
    }
    case Ask::Kind::number:
        return {{question.least +
                 (dice.roll((question.most - question.least) / question.multiple + 1) - 1) * question.multiple}};
    default: return {question.advised};
    }
}

}  // namespace adjutant
