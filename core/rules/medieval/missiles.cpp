// Missile fire, and the tests that it causes.
#include "core/rules/common/sighting.h"
#include "core/rules/medieval/rules.h"

namespace adjutant::medieval {
namespace {

void run_back(Step& step, const Rules& rules, Unit& unit, const Unit& target) {
    step.begin("Missiles", {"{}", Named{unit.id}}, {unit.id});
    if (step.agree({{"stay", unit.id}, unit.side, {"{} stays where it shot", unit.id}, unit.id}, false, 'S')) return;
    step.total("Chance to run back", rules.missile.run_back);
    if (!step.chance().test({{"run", unit.id}, unit.side, {"{} tests to run back", unit.id}, unit.id},
                            {rules.missile.run_back, "passes", "stays where it shot"}))
        return;
    draw_off(step, unit, target, {rules.missile.advance}, "run");
}

}  // namespace

int chance_to_hit(const Rules& rules, const Unit& target, bool in_cover) {
    return rules.missile.chance - (in_cover || rules.types.of(target).armoured ? rules.missile.penalty : 0);
}

int morale_level(const Battle& battle, const Rules& rules, const Unit& unit) {
    return rules.morale.base + rules.common.for_grade(unit) +
           (unit.brigade ? battle[*unit.brigade][efficiency] : rules.efficiency);
}

Ruling check_shot(const Battle& battle, const Rules& rules, const Order& order) {
    const Unit& unit = battle[*order.unit];
    if (!rules.is_missile(unit)) return Refusal{{"{} is not a missile unit.", unit.id}, true};
    if (Ruling ruling = must_belong_to(unit, battle.active)) return ruling;
    if (Ruling ruling = must_not_have(unit, shot, "shot in this phase")) return ruling;
    return order.target ? must_have_shot(battle, unit, battle[*order.target], rules.missile.range) : std::nullopt;
}

void shoot(Step& step, const Rules& rules, const Order& order) {
    Battle& battle = step.battle();
    Unit& unit = battle[*order.unit];
    Unit& target = battle[*order.target];
    const Phrase what{"{} shoots at {}", unit.id, target.id};
    step.begin("Missiles", what, {unit.id, target.id});
    const Shot aim = observe_shot(step, order, {&rules.missile.range, 1}, any_cover);
    const int chance = aim.range > rules.missile.range ? 0 : chance_to_hit(rules, target, aim.ground == cover_ground);
    step.work("Base", rules.missile.chance);
    step.modify(aim.range > rules.missile.range ? "Out of range" : "Armour or cover", chance - rules.missile.chance);
    step.total("Chance to hit", chance);
    unit[shot] = unit[moved] = 1;
    face(step, unit, target);
    for (int hits = step.chance().shot({{"hits", unit.id}, unit.side, what, unit.id}, chance); hits > 0; --hits) {
        if (rules.is_missile(target)) {
            leave_field(step, target, "is shot down");
        } else {
            ++target[tests_due];
            lose_efficiency(step, rules, target, rules.missile.cost, "missiles");
        }
    }
    run_back(step, rules, unit, target);
}

void test_morale(Step& step, const Rules& rules, Unit& unit) {
    const int level = morale_level(step.battle(), rules, unit);
    step.begin("Morale", {"{}", Named{unit.id}}, {unit.id});
    step.work("Base", rules.morale.base);
    step.modify("Its commander's Efficiency Points", level - rules.morale.base - rules.common.for_grade(unit));
    show_grade(step, rules.common, unit);
    step.total("Morale level", level);
    spend(unit[tests_due]);
    if (step.chance().test({{"test", unit.id}, unit.side, {"{} tests morale", unit.id}, unit.id}, {level})) return;
    fall_back(step, unit, nullptr, {rules.common.fall_back});
    lose_efficiency(step, rules, unit, rules.morale.cost, "failed test");
}

}  // namespace adjutant::medieval
