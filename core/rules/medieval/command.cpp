// Command Points and Efficiency Points.
#include "core/rules/medieval/rules.h"

namespace adjutant::medieval {

bool has_commander(const Rules& rules, const Unit& unit) {
    return unit.brigade && !rules.is_missile(unit);
}

int divisions_ordered(const Battle& battle) {
    return static_cast<int>(
        std::ranges::count_if(battle.brigades, [](const Brigade& division) { return division[ordered] != 0; }));
}

void begin_command(Battle& battle) {
    for (Brigade& division : battle.brigades) division[ordered] = 0;
    const Army& own = battle[battle.active];
    const bool exhausted =
        own[command_points] == 0 && (own[sat_out] != 0 || battle[enemy_of(battle.active)][command_points] == 0);
    battle[pools_due] = exhausted ? 1 : 0;
}

void dice_pools(Step& step, const Rules& rules) {
    Battle& battle = step.battle();
    battle[pools_due] = 0;
    step.begin("Command Points", "Both sides dice for new pools");
    for (const Side side : starting_with(battle.active)) {
        battle[side][command_points] =
            by_thirds(step.chance(), {{"pools", side}, side, {"the Command Points of {}", The{side}}}, rules.common,
                      rules.command_points, "{} points");
        battle[side][sat_out] = 0;
    }
}

Ruling check_order(const Battle& battle, const Unit& unit) {
    if (!unit.brigade) return Refusal{{"{} is in no division, and needs no order.", unit.id}, true};
    const Brigade& division = battle[*unit.brigade];
    if (division[ordered] != 0) return Refusal{{"There is an order for {} already.", division.id}, true};
    if (Ruling ruling = must_belong_to(unit, battle.active)) return ruling;
    if (division[efficiency] == 0) return Refusal{{"No unit of {} is in the field.", division.id}};
    const int points = battle[unit.side][command_points];
    if (divisions_ordered(battle) >= points)
        return Refusal{{"With {}, no more divisions can be ordered.", Count{points, "Command Point"}}};
    return std::nullopt;
}

void pay_for_orders(Step& step, const Rules& rules) {
    Battle& battle = step.battle();
    Army& army = battle[battle.active];
    army[sat_out] = army[command_points] == 0 ? 1 : 0;
    for (const Brigade& division : battle.brigades) {
        if (division[ordered] == 0) continue;
        step.begin("Command Points", {"{}", division.id});
        step.total("Command Points left", army[command_points]);
        spend(army[command_points],
              by_thirds(step.chance(), {{"cost", division.id}, division.side, {"the cost of {}", division.id}},
                        rules.common, rules.command_cost, "it costs {}"));
    }
    if (divisions_ordered(battle) > 0)
        step.tell({"That leaves {} for the next bound", Count{army[command_points], "Command Point"}});
}

void lose_efficiency(Step& step, const Rules& rules, const Unit& unit, int points, const char* cause) {
    if (!has_commander(rules, unit)) return;
    Brigade& division = step.battle()[*unit.brigade];
    points = std::min(points, division[efficiency]);
    if (points == 0) return;
    division[efficiency] -= points;
    step.record("efficiency", unit, -points, cause);
    step.tell({"That costs {} {}: {} left", division.id, Count{points, "Efficiency Point"}, division[efficiency]});
}

void settle_divisions(Step& step) {
    Battle& battle = step.battle();
    // Of each division, the unit that is most in the battle.
    List<BrigadeId, const Unit*> last(battle.brigades.size());
    for (const Unit& unit : battle.units) {
        if (!unit.brigade) continue;
        const Unit*& kept = last[*unit.brigade];
        if (kept == nullptr || !unit.has_left() || kept->presence == Presence::gone) kept = &unit;
    }
    for (Brigade& division : battle.brigades) {
        const Unit* member = last[division.id];
        if (member == nullptr || (division[efficiency] > 0 ? member->presence != Presence::gone : member->has_left()))
            continue;
        if (division[efficiency] > 0) {
            step.record("efficiency", *member, -division[efficiency], "no units left", false);
            step.tell({"No unit of {} is left", division.id});
            division[efficiency] = 0;
            continue;
        }
        step.tell({"With no Efficiency Points left, {} must leave the field", division.id});
        for (Unit& unit : battle.units) {
            if (unit.brigade == division.id) leave_field(step, unit, "leaves with its division");
        }
    }
}

}  // namespace adjutant::medieval
