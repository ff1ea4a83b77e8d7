// Staff officers, and the morale that depends on them.
#include "core/rules/napoleonic/rules.h"

namespace adjutant::napoleonic {

int officers_of(const Battle& battle, const Unit& unit) {
    return unit.brigade ? battle[*unit.brigade][officers] : 0;
}

bool is_spent(const Battle& battle, const Unit& unit) {
    return unit.brigade && officers_of(battle, unit) == 0;
}

int morale_level(const Rules& rules, int staff, int markers) {
    return rules.morale.base + rules.morale.officer_bonus * staff - rules.morale.marker_penalty * markers;
}

int morale_level(const Battle& battle, const Rules& rules, const Unit& unit) {
    return morale_level(rules, officers_of(battle, unit), unit.markers) + rules.common.for_grade(unit);
}

void test_morale(Step& step, const Rules& rules, Unit& unit) {
    const int staff = officers_of(step.battle(), unit);
    const int level = morale_level(step.battle(), rules, unit);
    step.begin("Morale", {"{}", Named{unit.id}}, {unit.id});
    step.work("Base", rules.morale.base);
    step.modify({"{}", Count{staff, "staff officer"}}, rules.morale.officer_bonus * staff);
    step.modify({"{}", Count{unit.markers, "marker"}}, -rules.morale.marker_penalty * unit.markers);
    show_grade(step, rules.common, unit);
    step.total("Morale level", level);
    unit[must_test] = 0;
    unit[tested] = 1;
    if (step.chance().test({{"test", unit.id}, unit.side, {"{} tests morale", unit.id}, unit.id}, {level})) return;
    leave_if_spent(step, rules, unit);
    fall_back(step, unit, nullptr, {rules.common.fall_back});
    lose_officer(step, unit, "failed test");
}

void leave_if_spent(Step& step, const Rules& rules, Unit& unit) {
    if (!is_spent(step.battle(), unit) || unit.has_left()) return;
    if (!rules.staff.spent_brigade_leaves)
        return leave_field(step, unit, "leaves the field, since its brigade is spent");
    step.tell({"With no officer left to lose, {} must leave the field", *unit.brigade});
    for (Unit& sister : step.battle().units) {
        if (sister.brigade == unit.brigade) leave_field(step, sister, "leaves with its brigade");
    }
}

void lose_officer(Step& step, const Unit& unit, const char* cause) {
    if (officers_of(step.battle(), unit) == 0) return;
    Brigade& brigade = step.battle()[*unit.brigade];
    --brigade[officers];
    ++brigade[officers_lost];
    step.record("officer", unit, -1, cause);
    step.tell(brigade[officers] == 0 ? Phrase{"That costs {} the last officer: the brigade is spent", brigade.id}
                                     : Phrase{"That costs {} an officer: {} left", brigade.id, brigade[officers]});
}

void call_officer(Step& step, const Rules& rules, Division& division) {
    division[call_due] = 0;
    step.begin("Reserve officers", {"{}", division.id});
    step.total("Military Capability", division.rating);
    const Why why{{"call", division.id}, division.side, {"{} calls for a reserve officer", division.id}};
    if (step.chance().test(why, {division.rating, "one arrives", "none comes"}))
        division[officers_held] += rules.staff.reserve_officers;
}

Ruling check_post(const Battle& battle, const Rules& rules, const Unit& unit) {
    if (!unit.brigade) return Refusal{{"{} is in no brigade.", unit.id}, true};
    const Brigade& brigade = battle[*unit.brigade];
    if (brigade[officers] >= most_officers) return Refusal{{"{} can have no more officers.", brigade.id}, true};
    if (battle[brigade.division][officers_held] == 0)
        return Refusal{{"The division of {} has no reserve officer.", brigade.id}};
    if (brigade[officers] >= rules.staff.most) return Refusal{{"There is a full staff already in {}.", brigade.id}};
    const bool remains = std::ranges::any_of(
        battle.units, [&](const Unit& each) { return each.brigade == brigade.id && !each.has_left(); });
    if (!remains) return Refusal{{"No unit of {} is in the field.", brigade.id}};
    return must_belong_to(unit, battle.active);
}

void post_officer(Step& step, const Unit& unit) {
    Brigade& brigade = step.battle()[*unit.brigade];
    spend(step.battle()[brigade.division][officers_held]);
    ++brigade[officers];
    step.tell({"A reserve officer joins {}, making {}", brigade.id, brigade[officers]});
    if (step.narrator()) step.narrator()->record({"officer", brigade.side, brigade.id, std::nullopt, 1, "replacement"});
}

}  // namespace adjutant::napoleonic
