// The rule set itself: what may be done in each phase, and the verdict.
#include "core/engine/sequence.h"
#include "core/rules/common/rule_set_of.h"
#include "core/rules/common/zone.h"
#include "core/rules/revolution/break_risk.h"
#include "core/rules/revolution/revolution.h"
#include "core/rules/revolution/rules.h"

namespace adjutant::revolution {
namespace {

Menu morale_menu(const Battle& battle) {
    for (const Side side : starting_with(battle.active)) {
        if (const Unit* unit = first_with(battle, side, hit))
            return leading_to(side, {act::test, unit->id}, {act::test}, true);
    }
    return to_both_sides({battle.active, "nobody is left to test"});
}

Menu melee_menu(const Battle& battle) {
    Menu menu{battle.active,
              "fight any melee",
              "Click the attacker, and then its enemy, or type their numbers.",
              {act::melee}};
    menu.leading = first_contact(battle, battle.active, foe, act::melee);
    if (!menu.leading) menu.leading = first_contact(battle, enemy_of(battle.active), foe, act::melee);
    if (!menu.leading && battle.uses_map)
        return to_both_sides({battle.active,
                              "no melee is left to fight",
                              "If the table has another, type the attacker's number and then its enemy's.",
                              {act::melee}});
    return menu;
}

Ruling check_melee(const Battle& battle, const Order& order) {
    for (const auto id : {order.unit, order.target}) {
        if (id && battle[*id].stands.total() == 0) return Refusal{{"{} has no stands.", *id}, true};
    }
    for (const auto id : {order.unit, order.target}) {
        if (Ruling ruling = id ? must_not_have(battle[*id], fought, "fought in this half-bound") : std::nullopt)
            return ruling;
    }
    const Unit& unit = battle[*order.unit];
    if (Ruling ruling = order.target ? must_be_within(battle, unit, battle[*order.target], {}) : std::nullopt)
        return ruling;
    return must_have_charged(battle, unit, foe);
}

class Revolution final : public RuleSetOf<Rules> {
public:
    using RuleSetOf::RuleSetOf;

    Menu menu(const Battle& battle) const override {
        const Side active = battle.active;
        if (battle.phase == set_up_phase) return to_both_sides({active, "ready to begin"});
        if (battle.decks[melee_deck].drawn.size() < 2) return leading_to(active, {act::deal});
        const Side first = battle.phase == phases::fire && !rules.fire.simultaneous ? enemy_of(active) : active;
        const Side turn = battle.second_turn ? enemy_of(first) : first;
        switch (battle.phase.value) {
        case phases::move.value:
            return {active,
                    "move",
                    "Wheeling, rough ground and a change of formation each take a control test.",
                    {act::move, act::formation, act::enter}};
        case phases::cavalry.value: return {enemy_of(active), "cavalry moves again", {}, {act::move, act::formation}};
        case phases::fire.value:
            // The computer's orders come one side at a time.
            if (computer_plays(battle)) return {turn, "fire", {}, {act::fire}};
            return to_both_sides({turn,
                                  rules.fire.simultaneous ? Phrase{"both sides fire"} : Phrase{"first fire: {}", first},
                                  {},
                                  {act::fire}});
        case phases::morale.value: return morale_menu(battle);
        case phases::melee.value: return melee_menu(battle);
        default:
            return {.side = turn,
                    .title = "rally, or stop",
                    .detail = {"Pick a unit of either side. The next stand needs {} for {}, and {} for {}.",
                               rally_level(battle, rules, turn), The{turn}, rally_level(battle, rules, enemy_of(turn)),
                               The{enemy_of(turn)}},
                    .actions = {act::rally},
                    .both_sides = !computer_plays(battle)};
        }
    }

    bool both_act(const Battle& battle) const override {
        return battle.phase == phases::fire || battle.phase == phases::rally;
    }

    std::vector<Order> also_due(const Battle& battle) const override {
        return battle.phase == phases::melee ? all_contacts(battle, foe, act::melee)
                                             : orders_for_each(battle, battle.active, hit, act::test);
    }

    Ruling check(const Battle& battle, const Order& order) const override {
        if (!order.unit) return std::nullopt;
        const Unit& unit = battle[*order.unit];
        switch (order.action.value) {
        case act::move.value: return check_move(battle, rules, order);
        case act::formation.value: return check_formation(battle, rules, unit);
        case act::enter.value: return must_be_in_reserve(battle, unit);
        case act::fire.value: return check_fire(battle, rules, order);
        case act::melee.value: return check_melee(battle, order);
        case act::rally.value: return check_rally(battle, rules, unit);
        default:
            if (Ruling ruling = must_be_on_table(unit)) return ruling;
            return unit[hit] == 0 ? Ruling(Refusal{{"{} has no test to take.", unit.id}}) : std::nullopt;
        }
    }

    void perform(Step& step, const Order& order) const override {
        if (order.action == act::deal) {
            deal_cards(step, rules, declaration().decks[melee_deck]);
            return;
        }
        Unit& unit = step.battle()[*order.unit];
        switch (order.action.value) {
        case act::move.value: move_unit(step, rules, order); break;
        case act::formation.value:
            change_formation(step, rules, unit,
                             formation_ordered(step, order, declaration().type(unit.type)->formations));
            break;
        case act::enter.value: come_on(step, unit); break;
        case act::fire.value: fire_volley(step, rules, order); break;
        case act::melee.value: fight_melee(step, rules, order); break;
        case act::rally.value: rally(step, rules, unit); break;
        default: test_morale(step, rules, unit);
        }
    }

    void enter_phase(Step& step) const override {
        Battle& battle = step.battle();
        for (const Side side : both_sides) battle[side][rally_tries] = battle[side][shots] = 0;
        for (Unit& unit : battle.units) {
            const bool moves_now =
                battle.phase == phases::move || (battle.phase == phases::cavalry && unit.side != battle.active);
            if (moves_now) unit[moved] = unit[move_spent] = unit[reformed] = 0;
            if (battle.phase == phases::move || battle.phase == phases::rally) unit[foe] = 0;
            if (battle.phase != phases::morale) unit[hit] = 0;
            unit[fired] = unit[fought] = 0;
            lift_if_empty(step, unit);
        }
        if (battle.phase == phases::move) reshuffle(battle, melee_deck, declaration().decks[melee_deck]);
        if (battle.phase != phases::move && battle.phase != phases::rally) drop_broken_contacts(battle, foe);
    }

    void leave_phase(Step& step) const override {
        for (const Side side : both_sides) step.battle()[side][rally_tries] = 0;
    }

    std::optional<Verdict> verdict(const Battle& battle, bool time_up) const override {
        if (auto verdict = verdict_by_breaking(battle, broken_sides(battle, rules),
                                               "broke, with too many stands dead or in the Rally Zone"))
            return verdict;
        if (!time_up) return std::nullopt;
        return verdict_by_score(battle, {objectives_held(battle, Side::first), objectives_held(battle, Side::second)},
                                "Objectives held");
    }

    void corrected(Step& step, const Battle& before) const override {
        for (const Unit& was : before.units) {
            if (was.side == before.active || before.phase == phases::cavalry)
                note_contact(step, step.battle()[was.id], foe, was.pose.at);
        }
    }

    Length allowance(const Battle& /*battle*/, const Unit& unit) const override { return move_left(rules, unit); }

    Experiment experiment(const Battle& battle, const OddsCase& odds) const override {
        allow_only(odds, {OddsOption::cards});
        const Unit& unit = battle[odds.units[0]];
        if (odds.kind == OddsKind::morale) return test_experiment(morale_level(rules, unit, stands_missing(unit)));
        const Unit& target = battle[odds.targets[0]];
        if (odds.kind == OddsKind::melee) {
            const PerSide<int> cards{odds.cards.first ? rules.melee.card_bonus : 0,
                                     odds.cards.second ? rules.melee.card_bonus : 0};
            return {melee_trial(unit.side, pairing_for(battle, rules, {odds.units, odds.targets},
                                                       {odds.ground, aspect_of(battle, target, unit), cards}))};
        }
        const Type& type = rules.types.of(unit);
        require_fire(unit, type.fire.close > 0);
        const bool pivots = must_pivot(battle, unit, target);
        const Volley volley{unit.side, unit.id, target.id,
                            chance_to_hit(rules, type, stands_firing(rules, unit), *odds.distance, pivots,
                                          odds.ground.has_any(cover_ground)),
                            pivots ? std::optional(control_level(rules, unit)) : std::nullopt};
        return {[volley](Chance& chance) { return throw_volley(chance, volley).hits; }};
    }
};

}  // namespace

std::shared_ptr<const RuleSet> make_rule_set(const RuleValues& values) {
    return std::make_shared<Revolution>(values);
}

}  // namespace adjutant::revolution
