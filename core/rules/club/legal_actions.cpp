// What a unit may do now, and what it must.
#include <algorithm>

#include "core/engine/counter_access.h"
#include "core/engine/rule_fault.h"
#include "core/model/nearby.h"
#include "core/rules/club/scene.h"
#include "core/rules/common/refusals.h"

namespace adjutant::club {
namespace {

Refusal gone_wild(const Formula& formula) {
    return {{"{}", std::string_view(formula.complaint)}, true};
}

/// Whether it holds for some answers to the questions that the table has yet to be asked.
std::optional<bool> might_hold(const Scene& scene, const book::Action& action, const Formula& test) {
    constexpr std::size_t most_tried = 6;
    const bool from_map = believed(scene.battle, scene.unit, scene.target != nullptr ? *scene.target : scene.unit);
    std::vector<Given> supposed;
    for (const Name& name : test.needs) {
        if (name.party == Party::target && scene.target == nullptr) return true;
        if (name.is == Name::Is::fact || (name.is_seen() && !from_map)) supposed.push_back({name});
    }
    const auto is_count = [&](const Given& each) {
        const Name::Is is = each.name.is;
        return is == Name::Is::fact ? action.ask[each.name.index].most > 1
                                    : is == Name::Is::distance || is >= Name::Is::overlaps;
    };
    if (supposed.size() > most_tried || std::ranges::any_of(supposed, is_count)) return true;
    for (unsigned answers = 0; answers < 1U << supposed.size(); ++answers) {
        for (std::size_t i = 0; i < supposed.size(); ++i) supposed[i].value = answers >> i & 1U;
        const std::optional<int> value =
            Scene{scene.battle, scene.rules, scene.unit, scene.target, supposed}.number(test);
        if (value != 0) return value ? std::optional(true) : std::nullopt;
    }
    return false;
}

Ruling check_reach(const Scene& scene, BookAction which) {
    const Formula& formula = *scene.rules.actions[which].reach;
    const std::optional<int> whole = scene.number(formula);
    if (!whole) return gone_wild(formula);
    const Length reach = inches(std::max(0, *whole));
    const Unit& target = *scene.target;
    if (reach == Length{} || scene.rules.book.actions[which].role != Role::fire)
        return must_be_within(scene.battle, scene.unit, target, reach);
    if (Ruling ruling = must_have_shot(scene.battle, scene.unit, target, reach)) return ruling;
    if (scene.rules.all_round || !mapped(scene.battle, scene.unit, target) || in_arc(scene.battle, scene.unit, target))
        return std::nullopt;
    return Refusal{{"On the map {} is not to the front of {}.", target.id, scene.unit.id}};
}

/// The enemy that the map shows it must fight: the one that it charged, or else the nearest that it can.
std::optional<UnitId> target_due(const Battle& battle, const Rules& rules, BookAction which, const Unit& unit) {
    if (!believed(battle, unit)) return std::nullopt;
    const auto can = [&](const Unit& enemy) {
        return enemy.side != unit.side && enemy.in_view() && believed(battle, enemy) &&
               !check_means(battle, rules, which, unit, &enemy);
    };
    if (const auto charged = unit_in(unit[foe]); charged && can(battle[*charged])) return charged;
    for (const Unit* enemy : Nearest(battle, unit.side, unit.pose.at)) {
        if (can(*enemy)) return enemy->id;
    }
    return std::nullopt;
}

std::optional<Order> order_due(const Battle& battle, const Rules& rules, BookAction which, const Unit& unit) {
    if (rules.activates(battle) && activation::stage_of(unit) != activation::Stage::in_hand) return std::nullopt;
    Order order{action_of(which), unit.id};
    if (check_action(battle, rules, order)) return std::nullopt;
    if (!rules.actions[which].reach) return order;
    order.target = target_due(battle, rules, which, unit);
    return order.target ? std::optional(order) : std::nullopt;
}

Ruling must_wait_for_move(const Battle& battle, const Rules& rules) {
    const Unit* first = rules.grants_moves ? unit_to_move(battle) : nullptr;
    return first != nullptr ? Ruling(Refusal{{"{} may move first. Move it, or say that it stays.", first->id}})
                            : std::nullopt;
}

/// An activation begins with the tests that are compulsory.
Ruling must_have_tested(const Battle& battle, const Rules& rules, const Unit& unit) {
    for (const BookAction which : rules.per_phase[*rules.activation_phase].book_actions) {
        const book::Action& written = rules.book.actions[which];
        if (written.must && !rules.actions[which].reach && !check_action(battle, rules, {action_of(which), unit.id}))
            return Refusal{{"{} must first take “{}”.", unit.id, std::string_view(written.name)}};
    }
    return std::nullopt;
}

Ruling must_share_activation(const Battle& battle, const Rules& rules, const Order& order) {
    if (!rules.activates(battle)) return std::nullopt;
    const std::optional<BrigadeId> brigade = battle[*order.unit].brigade;
    for (const Placement& other : order.others) {
        if (!rules.declared->activation->by_brigade || !brigade || battle[other.unit].brigade != brigade)
            return Refusal{{"{} and {} each need an activation, so move one at a time.", *order.unit, other.unit}};
    }
    return std::nullopt;
}

}  // namespace

const Unit* unit_to_move(const Battle& battle) {
    const auto found =
        std::ranges::find_if(battle.units, [](const Unit& unit) { return unit[may_move] > 0 && unit.on_table(); });
    return found == battle.units.end() ? nullptr : &*found;
}

Length move_left(const Battle& battle, const Rules& rules, const Unit& unit) try {
    if (unit[may_move] > 0) return inches(std::min(unit[may_move], book::most::inches));
    if (unit[moved] != 0 && (unit.side == battle.active || activation::is_shared(*rules.declared, battle.phase)))
        return {};
    return Scene{battle, rules, unit}.whole_move();
} catch (const RuleFault&) {
    return {};
}

Ruling check_turn(const Battle& battle, const Rules& rules, const Unit& unit) {
    if (Ruling ruling = must_wait_for_move(battle, rules)) return ruling;
    if (!rules.activates(battle)) return must_belong_to(unit, battle.active);
    if (Ruling ruling = activation::may_act(battle, *rules.declared, unit)) return ruling;
    return unit.on_table() ? must_have_tested(battle, rules, unit) : std::nullopt;
}

Ruling check_move(const Battle& battle, const Rules& rules, const Order& order) {
    const Unit& unit = battle[*order.unit];
    if (Ruling ruling = must_share_activation(battle, rules, order)) return ruling;
    const Length allowance = move_left(battle, rules, unit);
    if (unit[may_move] == 0) {
        if (Ruling ruling = check_turn(battle, rules, unit)) return ruling;
        if (Ruling ruling = must_not_have(unit, moved, "moved")) return ruling;
        if (allowance == Length{}) {
            const Scene scene{battle, rules, unit};
            if (rules.move && !scene.number(*rules.move)) return Refusal{gone_wild(*rules.move).why};
            for (const book::BoundModifier& modifier : rules.move_modifiers) {
                for (const std::optional<Formula>* formula : {&modifier.when, &modifier.per, &modifier.by}) {
                    if (*formula && !scene.number(**formula)) return Refusal{gone_wild(**formula).why};
                }
            }
            if (rules.grants_moves || rules.activation_phase)
                return Refusal{{"{} has no move, as things stand.", unit.id}};
        }
    }
    return order.to ? must_reach(battle, unit, order.to->at, rules.slow, allowance) : std::nullopt;
}

Ruling check_means(const Battle& battle, const Rules& rules, BookAction which, const Unit& unit, const Unit* target) {
    const BoundAction& action = rules.actions[which];
    const book::Action& written = rules.book.actions[which];
    const Scene scene{battle, rules, unit, target};
    const bool waits_for_target = action.reach && target == nullptr;
    if (action.when && !(waits_for_target && action.when->mentions(Name::Is::distance))) {
        const std::optional<bool> holds = might_hold(scene, written, *action.when);
        if (!holds) return gone_wild(*action.when);
        if (!*holds)
            return Refusal{{"“{}” is only for when {}, which is not so of {}.", std::string_view(written.name),
                            std::string_view(action.condition), unit.id}};
    }
    return target != nullptr ? check_reach(scene, which) : std::nullopt;
}

Ruling check_action(const Battle& battle, const Rules& rules, const Order& order) {
    const BookAction which = book_action_of(order.action);
    const book::Action& written = rules.book.actions[which];
    const Unit& unit = battle[*order.unit];
    if (!unit.on_table() && (unit.presence != Presence::emptied || !rules.per_action[which].brings_back))
        return must_be_on_table(unit);
    if (unit[called] == static_cast<int>(which) + 1) return std::nullopt;
    const std::string_view name = written.name;
    if (written.by == book::TakenBy::call)
        return Refusal{{"“{}” is taken only when a result or a card calls for it.", name}};
    if (written.by == book::TakenBy::reaction)
        return Refusal{{"“{}” is a reaction, and is offered when its moment comes.", name}};
    if (!Rules::in_phase(battle, rules.actions[which].phase))
        return Refusal{
            {"“{}” belongs to the {} phase.", name, std::string_view(rules.book.phases[rules.actions[which].phase])}};
    if (Ruling ruling = must_wait_for_move(battle, rules)) return ruling;
    if (rules.activates(battle)) {
        const bool is_test = written.must && !rules.actions[which].reach;
        if (Ruling ruling =
                is_test ? activation::may_act(battle, *rules.declared, unit) : check_turn(battle, rules, unit))
            return ruling;
    } else if (written.by != book::TakenBy::both) {
        if (Ruling ruling =
                must_belong_to(unit, written.by == book::TakenBy::active ? battle.active : enemy_of(battle.active)))
            return ruling;
    }
    if ((unit[acted] & rules.per_action[which].bit) != 0) return Refusal{{"{} has acted in this phase.", unit.id}};
    return check_means(battle, rules, which, unit,
                       order.target && rules.actions[which].reach ? &battle[*order.target] : nullptr);
}

std::vector<Order> due_actions(const Battle& battle, const Rules& rules, bool all) {
    std::vector<Order> due;
    const auto gather = [&](const auto& order_for) {
        for (const Side side : starting_with(battle.active)) {
            for (const Unit& unit : battle.units) {
                if (!all && !due.empty()) return;
                std::optional<Order> order = unit.side == side ? order_for(unit) : std::nullopt;
                if (order) due.push_back(std::move(*order));
            }
        }
    };
    gather([&](const Unit& unit) -> std::optional<Order> {
        const auto which = static_cast<BookAction>(unit[called] - 1);
        if (which >= rules.actions.size() || rules.actions[which].reach || !unit.on_table()) return std::nullopt;
        return Order{action_of(which), unit.id};
    });
    if (battle[drawing] != 0) return due;
    for (const BookAction which : rules.per_phase[battle.phase.index() - 1].book_actions) {
        if (!due.empty() || !rules.book.actions[which].must) continue;
        gather([&](const Unit& unit) {
            const bool fights_already =
                rules.book.actions[which].role == Role::melee && std::ranges::count(due, unit.id, &Order::target) > 0;
            return fights_already ? std::nullopt : order_due(battle, rules, which, unit);
        });
    }
    return due;
}

}  // namespace adjutant::club
