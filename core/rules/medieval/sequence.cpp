// The rule set itself: what may be done in each phase, and the verdict.
#include "core/engine/unit_plan.h"
#include "core/rules/common/rule_set_of.h"
#include "core/rules/medieval/break_risk.h"
#include "core/rules/medieval/medieval.h"
#include "core/rules/medieval/rules.h"
#include "core/text/errors.h"

namespace adjutant::medieval {
namespace {

Menu command_menu(const Battle& battle) {
    const Side side = battle.active;
    if (battle[pools_due] != 0) return leading_to(side, {act::dice_pools});
    const int points = battle[side][command_points];
    if (points == 0) return {side, "no Command Points", "Its divisions stand still in this half-bound."};
    return {
        side,
        {"order divisions to move, {} so far", divisions_ordered(battle)},
        {"Pick any unit of each: {} at most, one for each Command Point. The costs are diced on leaving this phase.",
         points},
        {act::order}};
}

Menu morale_menu(const Battle& battle) {
    for (const Side side : starting_with(enemy_of(battle.active))) {
        if (const Unit* unit = first_with(battle, side, tests_due))
            return leading_to(side, {act::test, unit->id}, {act::test}, true);
    }
    return to_both_sides({battle.active, "nobody is left to test"});
}

Menu melee_menu(const Battle& battle) {
    const std::optional<Order> contact = first_contact(battle, battle.active, foe, act::melee);
    if (!contact && battle.uses_map)
        return to_both_sides({battle.active,
                              "no melee is left to fight",
                              "If the table has another, type the attacker's number and then its enemy's.",
                              {act::melee}});
    return {battle.active,
            "fight any melee",
            "Click the attacker, and then its enemy, or type their numbers.",
            {act::melee},
            contact};
}

class Medieval final : public RuleSetOf<Rules> {
public:
    using RuleSetOf::RuleSetOf;

    void equip(Battle& /*battle*/, Brigade& division, const BrigadePlan& plan) const override {
        division[efficiency] = division[full_efficiency] =
            std::clamp(plan.efficiency.value_or(rules.efficiency), 0, most_efficiency);
    }

    Menu menu(const Battle& battle) const override {
        const Side active = battle.active;
        switch (battle.phase.value) {
        case phases::command.value: return command_menu(battle);
        case phases::move.value: return {active, "move", {}, {act::move, act::enter}};
        case phases::missiles.value:
            return {active,
                    "missile units shoot",
                    "Click the unit, and then its target, or type their numbers. M runs it up first.",
                    {act::shoot, act::move}};
        case phases::morale.value: return morale_menu(battle);
        case phases::melee.value: return melee_menu(battle);
        default: return to_both_sides({active, "ready to begin"});
        }
    }

    std::vector<Order> also_due(const Battle& battle) const override {
        return battle.phase == phases::melee ? all_contacts(battle, foe, act::melee)
                                             : orders_for_each(battle, enemy_of(battle.active), tests_due, act::test);
    }

    Ruling check(const Battle& battle, const Order& order) const override {
        if (!order.unit) return std::nullopt;
        const Unit& unit = battle[*order.unit];
        switch (order.action.value) {
        case act::order.value: return check_order(battle, unit);
        case act::move.value: return check_move(battle, unit, order.to);
        case act::enter.value: return must_be_in_reserve(battle, unit);
        case act::shoot.value: return check_shot(battle, rules, order);
        case act::melee.value: return check_melee(battle, rules, order);
        default:
            if (Ruling ruling = must_be_on_table(unit)) return ruling;
            return unit[tests_due] == 0 ? Ruling(Refusal{{"{} has no test to take.", unit.id}}) : std::nullopt;
        }
    }

    void perform(Step& step, const Order& order) const override {
        if (order.action == act::dice_pools) {
            dice_pools(step, rules);
            return;
        }
        Unit& unit = step.battle()[*order.unit];
        switch (order.action.value) {
        case act::order.value:
            step.battle()[*unit.brigade][ordered] = 1;
            step.tell({"Ordered to move: {}", *unit.brigade});
            return;
        case act::move.value: {
            const Point from = unit.pose.at;
            unit[moved] = 1;
            move_to(step, unit, order.to, order.ahead);
            if (!rules.is_missile(unit)) note_contact(step, unit, foe, from);
            return;
        }
        case act::enter.value: come_on(step, unit); return;
        case act::shoot.value: shoot(step, rules, order); break;
        case act::melee.value: fight_melee(step, rules, order); break;
        default: test_morale(step, rules, unit);
        }
        settle_divisions(step);
    }

    void enter_phase(Step& step) const override {
        Battle& battle = step.battle();
        for (Unit& unit : battle.units) {
            const int tests = battle.phase == phases::morale ? unit[tests_due] : 0;
            const int charged = battle.phase > phases::move ? unit[foe] : 0;
            unit.counters = {};
            unit[tests_due] = tests;
            unit[foe] = charged;
        }
        if (battle.phase == phases::command) begin_command(battle);
        drop_broken_contacts(battle, foe);
        settle_divisions(step);
    }

    void leave_phase(Step& step) const override {
        if (step.battle().phase == phases::command) pay_for_orders(step, rules);
    }

    std::optional<Verdict> verdict(const Battle& battle, bool time_up) const override {
        if (auto verdict = verdict_by_breaking(battle, broken_sides(battle, rules), "lost too many divisions"))
            return verdict;
        if (!time_up) return std::nullopt;
        return verdict_by_score(battle, {score_of(battle, rules, Side::first), score_of(battle, rules, Side::second)},
                                "Points for losses and the objective");
    }

    void corrected(Step& step, const Battle& before) const override {
        Battle& battle = step.battle();
        // A commander who is given points again brings his division back.
        for (Unit& unit : battle.units) {
            const bool revived =
                unit.brigade && before[*unit.brigade][efficiency] == 0 && battle[*unit.brigade][efficiency] > 0;
            if (revived && unit.presence == Presence::gone && unit.stands.total() > 0)
                unit.presence = Presence::on_table;
            if (unit.side == battle.active && before.units.has(unit.id) && !rules.is_missile(unit))
                note_contact(step, unit, foe, before[unit.id].pose.at);
        }
        settle_divisions(step);
    }

    Length allowance(const Battle& battle, const Unit& unit) const override { return move_left(battle, rules, unit); }

    Experiment experiment(const Battle& battle, const OddsCase& odds) const override {
        allow_only(odds, {});
        const Unit& unit = battle[odds.units[0]];
        if (odds.kind == OddsKind::morale) {
            if (rules.is_missile(unit)) throw InputError("Missile units never test morale. Name another unit.");
            return test_experiment(morale_level(battle, rules, unit));
        }
        const Unit& target = battle[odds.targets[0]];
        if (odds.kind == OddsKind::fire) {
            require_fire(unit, rules.is_missile(unit));
            return shot_experiment(*odds.distance > rules.missile.range
                                       ? 0
                                       : chance_to_hit(rules, target, odds.ground.has_any(cover_ground)));
        }
        if (odds.units.size() > 1 || odds.targets.size() > 1)
            throw InputError("In these rules two on one is two melees. Name one unit a side.");
        return {melee_trial(rules, clash_of(rules, unit, target, aspect_of(battle, target, unit), odds.ground))};
    }

private:
    Ruling check_move(const Battle& battle, const Unit& unit, std::optional<Pose> to) const {
        if (Ruling ruling = must_belong_to(unit, battle.active)) return ruling;
        if (Ruling ruling = must_not_have(unit, moved, "moved in this phase")) return ruling;
        if (battle.phase == phases::missiles && !rules.is_missile(unit)) return Refusal{"Only missile units move now."};
        if (!to || within(unit.pose.at, to->at, slack)) return std::nullopt;
        if (has_commander(rules, unit) && battle[*unit.brigade][ordered] == 0)
            return Refusal{{"There is no order for {}, so {} may only turn.", *unit.brigade, unit.id}};
        if (Ruling ruling = must_reach(battle, unit, to->at, rough_ground, move_left(battle, rules, unit)))
            return ruling;
        return rules.is_missile(unit) ? must_keep_off(battle, unit, *to, inches(1)) : std::nullopt;
    }
};

}  // namespace

Length move_left(const Battle& battle, const Rules& rules, const Unit& unit) {
    if (unit[moved] != 0) return {};
    if (battle.phase == phases::missiles && rules.is_missile(unit)) return rules.missile.advance;
    const bool held_back = battle.phase == phases::move && unit.side == battle.active && has_commander(rules, unit) &&
                           battle[*unit.brigade][ordered] == 0;
    return held_back ? Length{} : rules.types.of(unit).move;
}

int score_of(const Battle& battle, const Rules& rules, Side side) {
    int score = objectives_held(battle, side) * rules.end.objective_points;
    for (const Brigade& division : battle.brigades) {
        if (division.side != side) score += std::max(0, division[full_efficiency] - division[efficiency]);
    }
    return score;
}

std::shared_ptr<const RuleSet> make_rule_set(const RuleValues& values) {
    return std::make_shared<Medieval>(values);
}

}  // namespace adjutant::medieval
