// The rule set itself: what may be done in each phase, and the verdict.
#include "core/rules/common/rule_set_of.h"
#include "core/rules/common/zone.h"
#include "core/rules/ww2/break_risk.h"
#include "core/rules/ww2/rules.h"
#include "core/rules/ww2/ww2.h"
#include "core/text/errors.h"

namespace adjutant::ww2 {
namespace {

constexpr Side attacker = Side::first;

Menu actions_menu(const Battle& battle) {
    const Side side = battle.active;
    if (battle[actions_diced] == 0) return leading_to(side, {act::dice_actions});
    const int left = battle[side][special_actions];
    if (left == 0 && first_with(battle, side, just_arrived) == nullptr) return {side, "every special action is spent"};
    return {side,
            {"{} left", Count{left, "special action"}},
            "To fire, pick the firer and then its target.",
            {act::fire, act::assault, act::repair, act::move, act::reserve}};
}

class Ww2 final : public RuleSetOf<Rules> {
public:
    using RuleSetOf::RuleSetOf;

    Menu menu(const Battle& battle) const override {
        const Side active = battle.active;
        switch (battle.phase.value) {
        case phases::move.value: return {active, "move", {}, {act::move}};
        case phases::artillery.value:
            return {
                enemy_of(active), "defensive artillery", "Each battery fires once, and nobody replies.", {act::fire}};
        case phases::actions.value: return actions_menu(battle);
        case phases::victory.value:
            for (const Side side : starting_with(active)) {
                if (!may_use_points(battle, side) || (side == active && battle.second_turn)) continue;
                return {side,
                        {"spend {} victory points?", rules.victory_points.cost},
                        "Click the enemy battalion, or type its number.",
                        {act::use_points}};
            }
            return to_both_sides({active, "no victory points to spend"});
        default: return to_both_sides({active, "ready to begin"});
        }
    }

    bool both_act(const Battle& battle) const override {
        return battle.phase == phases::victory && may_use_points(battle, Side::first) &&
               may_use_points(battle, Side::second);
    }

    Ruling check(const Battle& battle, const Order& order) const override {
        if (!order.unit) return std::nullopt;
        const Unit& unit = battle[*order.unit];
        switch (order.action.value) {
        case act::move.value: return check_move(battle, order);
        case act::fire.value: return check_fire(battle, rules, order);
        case act::repair.value: return check_repair(battle, order);
        case act::use_points.value: return check_points(battle, rules, unit);
        case act::reserve.value:
            if (Ruling ruling = must_be_in_reserve(battle, unit)) return ruling;
            return must_have_action(battle, unit);
        default:
            if (Ruling ruling = must_have_action(battle, unit)) return ruling;
            if (Ruling ruling = must_not_have(unit, fought, "fired or assaulted in this phase")) return ruling;
            return order.target ? must_be_within(battle, unit, battle[*order.target], {}) : std::nullopt;
        }
    }

    void perform(Step& step, const Order& order) const override {
        Battle& battle = step.battle();
        switch (order.action.value) {
        case act::move.value: move(step, battle[*order.unit], order); break;
        case act::fire.value: fire(step, rules, order); break;
        case act::dice_actions.value: dice_for_actions(step, rules); break;
        case act::assault.value: assault(step, rules, order); break;
        case act::repair.value: repair(step, rules, order); break;
        case act::use_points.value: use_points(step, rules, battle[*order.unit]); break;
        default:
            Unit& unit = battle[*order.unit];
            spend(battle[unit.side][special_actions]);
            come_on(step, unit);
            unit[just_arrived] = battle.uses_map ? 1 : 0;
            step.move(unit.id, {"it may move {}", rules.move.distance});
        }
    }

    void enter_phase(Step& step) const override {
        Battle& battle = step.battle();
        for (Unit& unit : battle.units) unit.counters = {};
        for (const Side side : both_sides)
            battle[side][special_actions] = battle[side][actions_granted] = battle[side][points_used] = 0;
        battle[actions_diced] = 0;
    }

    void leave_phase(Step& step) const override {
        if (step.battle().phase == phases::actions) pull_back_contacts(step, rules);
    }

    std::optional<Verdict> verdict(const Battle& battle, bool time_up) const override {
        const PerSide<Wastage> wastage{wastage_of(battle, Side::first), wastage_of(battle, Side::second)};
        PerSide<bool> withdraws;
        withdraws[battle.active] = broken_sides(battle, rules)[battle.active];
        if (auto verdict = verdict_by_breaking(battle, withdraws, "withdrew, with too many stands in the Repair Zone"))
            return verdict;
        if (battle.active == Side::first) return std::nullopt;

        const auto towns = std::ranges::count_if(battle.terrain, &Terrain::objective);
        const int taken = objectives_held(battle, attacker);
        if (towns > 0 && taken == towns) return Verdict{attacker, "The attack took every key town."};
        if (!time_up) return std::nullopt;
        if (towns == 0)
            return verdict_by_score(battle, {wastage.second.out, wastage.first.out}, "Enemy stands out of action");
        if (taken > 0) return Verdict{std::nullopt, "The attack took only some of the key towns."};
        return Verdict{enemy_of(attacker), "The attack took no key town."};
    }

    Length allowance(const Battle& /*battle*/, const Unit& unit) const override {
        return unit[moved] != 0 ? Length{} : rules.move.distance;
    }

    Experiment experiment(const Battle& battle, const OddsCase& odds) const override {
        allow_only(odds, {OddsOption::return_fire});
        if (odds.kind == OddsKind::morale) throw InputError("These rules have no morale test. Ask for fire or melee.");
        if (odds.kind == OddsKind::melee) return {assault_trial(battle, rules, {odds.units, odds.targets})};
        const Unit& unit = battle[odds.units[0]];
        return shot_experiment(chance_to_hit(
            rules, unit.stands,
            {*odds.distance, on_ridge(battle, unit), odds.ground.has_any(cover_ground), odds.return_fire}));
    }

private:
    bool may_use_points(const Battle& battle, Side side) const {
        return battle[side][victory_points] >= rules.victory_points.cost && battle[side][points_used] == 0;
    }

    Ruling check_move(const Battle& battle, const Order& order) const {
        const Unit& unit = battle[*order.unit];
        const auto pays = [&](UnitId id) { return battle.phase == phases::actions && battle[id][just_arrived] == 0; };
        if (Ruling ruling = pays(unit.id) ? must_have_action(battle, unit) : must_belong_to(unit, battle.active))
            return ruling;
        if (Ruling ruling = must_not_have(unit, moved, "moved in this phase")) return ruling;
        const int cost =
            static_cast<int>(std::ranges::count_if(order.others, pays, &Placement::unit)) + (pays(unit.id) ? 1 : 0);
        if (const int left = battle[unit.side][special_actions]; cost > left)
            return Refusal{{"Those moves take {}, with {} left.", Count{cost, "special action"}, left}};
        if (!order.to) return std::nullopt;
        if (Ruling ruling = must_reach(battle, unit, order.to->at, slow_ground, rules.move.distance)) return ruling;
        return must_all_have_room(battle, order, rules.move.town_holds);
    }

    static void move(Step& step, Unit& unit, const Order& order) {
        if (unit[just_arrived] != 0) {
            unit[just_arrived] = 0;
        } else {
            unit[moved] = 1;
            spend(step.battle()[unit.side][special_actions]);
        }
        move_to(step, unit, order.to, order.ahead);
    }
};

}  // namespace

std::shared_ptr<const RuleSet> make_rule_set(const RuleValues& values) {
    return std::make_shared<Ww2>(values);
}

}  // namespace adjutant::ww2
