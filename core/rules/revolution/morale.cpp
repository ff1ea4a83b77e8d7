// Morale tests, and rallying from the zone.
#include "core/rules/common/zone.h"
#include "core/rules/revolution/rules.h"

namespace adjutant::revolution {

int morale_level(const Rules& rules, const Unit& unit, int stands_missing) {
    return rules.morale.base + rules.common.for_grade(unit) - rules.morale.stand_penalty * stands_missing;
}

int stands_missing(const Unit& unit) {
    return unit.in_zone.total() + unit.lost.total();
}

void test_morale(Step& step, const Rules& rules, Unit& unit) {
    const int missing = stands_missing(unit);
    const int level = morale_level(rules, unit, missing);
    step.begin("Morale", {"{}", Named{unit.id}}, {unit.id});
    step.work("Base", rules.morale.base);
    step.modify({"{} lost or in the zone", Count{missing, "stand"}}, -rules.morale.stand_penalty * missing);
    show_grade(step, rules.common, unit);
    step.total("Morale level", level);
    unit[hit] = 0;
    if (!step.chance().test({{"test", unit.id}, unit.side, {"{} tests morale", unit.id}, unit.id}, {level}))
        fall_back(step, unit, nullptr, {rules.common.fall_back, rules.move.house_holds});
}

int rally_level(const Battle& battle, const Rules& rules, Side side) {
    return std::max(0, rules.rally.chance - rules.rally.ladder * battle[side][rally_tries]);
}

Ruling check_rally(const Battle& battle, const Rules& rules, const Unit& unit) {
    if (unit.in_zone[StandKind::infantry] == 0) return Refusal{{"{} has no stand in the Rally Zone.", unit.id}, true};
    if (unit.has_left()) return Refusal{{"{} has left the field.", unit.id}, true};
    if (rally_level(battle, rules, unit.side) == 0)
        return Refusal{"The next attempt cannot pass, and the stand would be lost."};
    return std::nullopt;
}

void rally(Step& step, const Rules& rules, Unit& unit) {
    const int level = rally_level(step.battle(), rules, unit.side);
    int& tries = step.battle()[unit.side][rally_tries];
    step.begin("Rally", {"{}", Named{unit.id}}, {unit.id});
    step.work("First attempt", rules.rally.chance);
    step.modify({"{} in this phase", Count{tries, "earlier attempt"}}, level - rules.rally.chance);
    step.total("Chance to rally", level);
    ++tries;
    if (step.chance().test({{"rally", unit.id}, unit.side, {"a stand of {} rallies", unit.id}, unit.id},
                           {level, "rejoins", "lost for good"})) {
        return_from_zone(step, unit, StandKind::infantry, "rallied",
                         rules.types.of(unit).arm == Arm::artillery && unit[gun_lost] == 0);
        unit[gun_lost] = 0;
        return;
    }
    --unit.in_zone[StandKind::infantry];
    ++unit.lost[StandKind::infantry];
    step.record("stand_lost", unit, -1, "failed rally");
    if (unit.lost.total() == unit.full_strength()) leave_field(step, unit, "is destroyed");
}

}  // namespace adjutant::revolution
