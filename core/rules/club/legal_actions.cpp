// What a unit may do now, and what it must.
#include <algorithm>

#include "core/engine/counter_access.h"
#include "core/model/nearby.h"
#include "core/rules/club/scene.h"
#include "core/rules/common/refusals.h"

namespace adjutant::club {
namespace {

Refusal gone_wild(const Formula& formula) {
    return {{"{}", std::string_view(formula.complaint)}, true};
}

/// Whether it holds for some answers to the questions that the table has yet to be asked.
std::optional<bool> might_hold(const Scene& scene, const Formula& test) {
    constexpr std::size_t most_tried = 6;
    const bool from_map = believed(scene.battle, scene.unit, scene.target != nullptr ? *scene.target : scene.unit);
    std::vector<Given> supposed;
    for (const Name& name : test.names) {
        if (name.party == Party::target && scene.target == nullptr) return true;
        if (name.is == Name::Is::fact || (name.is_seen() && !from_map)) supposed.push_back({name});
    }
    if (supposed.size() > most_tried || (!from_map && test.mentions(Name::Is::distance))) return true;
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
    Order order{action_of(which), unit.id};
    if (check_action(battle, rules, order)) return std::nullopt;
    if (!rules.actions[which].reach) return order;
    order.target = target_due(battle, rules, which, unit);
    return order.target ? std::optional(order) : std::nullopt;
}

}  // namespace

Length move_left(const Battle& battle, const Rules& rules, const Unit& unit) {
    if (unit[moved] != 0 && unit.side == battle.active) return {};
    if (!rules.move) return rules.book.types[rules.type_of(unit)].move;
    return inches(std::max(0, Scene{battle, rules, unit}.number(*rules.move).value_or(0)));
}

Ruling check_move(const Battle& battle, const Rules& rules, const Order& order) {
    const Unit& unit = battle[*order.unit];
    if (Ruling ruling = must_belong_to(unit, battle.active)) return ruling;
    if (Ruling ruling = must_not_have(unit, moved, "moved")) return ruling;
    if (rules.move && !Scene{battle, rules, unit}.number(*rules.move)) return Refusal{gone_wild(*rules.move).why};
    return order.to ? must_reach(battle, unit, order.to->at, rules.slow, move_left(battle, rules, unit)) : std::nullopt;
}

Ruling check_means(const Battle& battle, const Rules& rules, BookAction which, const Unit& unit, const Unit* target) {
    const BoundAction& action = rules.actions[which];
    const book::Action& written = rules.book.actions[which];
    const Scene scene{battle, rules, unit, target};
    const bool waits_for_target = action.reach && target == nullptr;
    if (action.when && !(waits_for_target && action.when->mentions(Name::Is::distance))) {
        const std::optional<bool> holds = might_hold(scene, *action.when);
        if (!holds) return gone_wild(*action.when);
        if (!*holds)
            return Refusal{{"“{}” is only for when {}, which is not so of {}.", std::string_view(written.name),
                            std::string_view(rules.per_action[which].condition), unit.id}};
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
    if (!Rules::in_phase(battle, rules.actions[which].phase))
        return Refusal{
            {"“{}” belongs to the {} phase.", name, std::string_view(rules.book.phases[rules.actions[which].phase])}};
    if (written.by != book::TakenBy::both) {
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
