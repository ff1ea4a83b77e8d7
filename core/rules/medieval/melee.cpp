// The melee, by the two charts.
#include "core/engine/sheet.h"
#include "core/rules/common/sighting.h"
#include "core/rules/medieval/rules.h"

namespace adjutant::medieval {
namespace {

PerSide<bool> throw_strikes(Chance& chance, const Clash& clash) {
    PerSide<bool> strikes;
    together(both_sides, [&](Side party) {
        const UnitId unit = clash.units[party];
        const Why why{{"hits", unit},
                      party == Side::first ? clash.side : enemy_of(clash.side),
                      {"{} tests to strike", unit},
                      unit};
        strikes[party] =
            chance.resolve(why, Test{clash.chances[party], "strikes", "does not strike", true, true}).first > 0;
    });
    return strikes;
}

Winner throw_to_win(Chance& chance, const Clash& clash, int defender_lost) {
    const Why why{{"winner"}, clash.side, {"{} tests to win", clash.units.first}, clash.units.first};
    return chance.test(why, {clash.chances.first + defender_lost, "wins", "loses"}) ? Winner::attacker
                                                                                    : Winner::defender;
}

void show_chart_one(Step& step, const Rules& rules, const Clash& clash) {
    if (!step.narrator()) return;
    const Battle& battle = step.battle();
    const std::array places{rules.place_of(battle[clash.units.first]), rules.place_of(battle[clash.units.second])};
    Grid chart = chart_one_rows(rules, places);
    chart.lit = {{0, places[1] + 1}, {1, places[0] + 1}};
    step.narrator()->chart(std::move(chart));
    step.modify(
        "Flank, rear, walls or woods",
        clash.chances.first - rules.types.of(battle[clash.units.first]).strikes[static_cast<std::size_t>(places[1])]);
    for (const Side party : both_sides) step.total({"{} strikes on", clash.units[party]}, clash.chances[party]);
    step.forecast(Forecast::Of::winner, clash.side, melee_trial(rules, clash));
}

void show_chart_two(Step& step, const Rules& rules, const Clash& clash, PerSide<bool> strikes, int defender_lost) {
    if (!step.narrator()) return;
    begin_fight(step, "Melee", {{clash.units.first}, {clash.units.second}});
    Grid chart = chart_two_grid(rules);
    const int row = (strikes.first ? 0 : 2) + (strikes.second ? 0 : 1);
    chart.lit = {{row, 1}, {row, 2}};
    step.narrator()->chart(std::move(chart));
    step.work("The attacker's chance to strike", clash.chances.first);
    step.modify("What the defender has just lost", defender_lost);
    step.total("Chance to win", clash.chances.first + defender_lost);
}

void lose_melee(Step& step, const Rules& rules, Unit& loser, const Unit& winner) {
    record_win(step, winner);
    if (rules.is_missile(loser)) {
        leave_field(step, loser, "is scattered");
        return;
    }
    if (loser.stands[StandKind::infantry] > 0) {
        --loser.stands[StandKind::infantry];
        ++loser.lost[StandKind::infantry];
        step.record("stand_lost", loser, -1, "lost melee");
        step.tell({"{} loses a stand", loser.id});
    }
    if (loser.stands.total() == 0) leave_field(step, loser, "is destroyed");
    fall_back(step, loser, &winner, {rules.common.fall_back});
}

}  // namespace

Clash clash_of(const Rules& rules, const Unit& attacker, const Unit& defender, Aspect aspect, Ground ground) {
    const int shift =
        rules.melee.advantage * ((aspect != Aspect::front ? 1 : 0) - (ground.has_any(cover_ground) ? 1 : 0));
    const auto chance = [&](const Unit& unit, const Unit& enemy, int change) {
        const int cell = rules.types.of(unit).strikes[static_cast<std::size_t>(rules.place_of(enemy))];
        return change == 0 ? cell : std::clamp(cell + change, rules.melee.least, rules.melee.most);
    };
    return {attacker.side,
            {attacker.id, defender.id},
            {chance(attacker, defender, shift), chance(defender, attacker, -shift)},
            {attacker.stands.total(), defender.stands.total()}};
}

PerSide<int> chart_two(const Rules& rules, PerSide<bool> strikes, PerSide<int> stands) {
    const auto& chart = rules.losses;
    if (strikes.first && strikes.second) return {chart.both_strike * stands.second, chart.both_strike * stands.first};
    if (strikes.first) return {chart.attacker_pays, chart.attacker_alone * stands.first};
    if (strikes.second) return {chart.defender_alone * stands.second, chart.defender_pays};
    return {chart.neither, chart.neither};
}

std::function<int(Chance&)> melee_trial(const Rules& rules, const Clash& clash) {
    return [&rules, clash](Chance& chance) {
        const PerSide<int> lost = chart_two(rules, throw_strikes(chance, clash), clash.stands);
        return static_cast<int>(throw_to_win(chance, clash, lost.second));
    };
}

Ruling check_melee(const Battle& battle, const Rules& rules, const Order& order) {
    const Unit& unit = battle[*order.unit];
    if (Ruling ruling = must_belong_to(unit, battle.active)) return ruling;
    if (rules.is_missile(unit)) return Refusal{"Missile units never attack."};
    if (Ruling ruling = must_not_have(unit, fought, "attacked in this half-bound")) return ruling;
    if (unit.brigade && battle[*unit.brigade][ordered] == 0 && unit[foe] == 0)
        return Refusal{{"There was no order for {} to move.", *unit.brigade}};
    if (Ruling ruling = order.target ? must_be_within(battle, unit, battle[*order.target], {}) : std::nullopt)
        return ruling;
    return must_have_charged(battle, unit, foe);
}

void fight_melee(Step& step, const Rules& rules, const Order& order) {
    static constexpr std::array<Footing, 1> defences{{{"behind walls, or in woods", cover_ground, "yes"}}};
    Battle& battle = step.battle();
    Unit& attacker = battle[*order.unit];
    Unit& defender = battle[*order.target];
    step.tell({"Melee: {} attacks {}", attacker.id, defender.id});
    begin_fight(step, "Melee", {{attacker.id}, {defender.id}});
    const Ground ground = observe_ground(step, defender, defences, map_knows(battle, order));
    const Clash clash =
        clash_of(rules, attacker, defender, observe_aspect(step, attacker, defender, map_knows(battle, order)), ground);
    attacker[foe] = 0;
    attacker[fought] = 1;

    show_chart_one(step, rules, clash);
    const PerSide<bool> strikes = throw_strikes(step.chance(), clash);
    const PerSide<int> lost = chart_two(rules, strikes, clash.stands);
    lose_efficiency(step, rules, attacker, lost.first, "melee");
    lose_efficiency(step, rules, defender, lost.second, "melee");
    show_chart_two(step, rules, clash, strikes, lost.second);
    if (throw_to_win(step.chance(), clash, lost.second) == Winner::defender) {
        lose_melee(step, rules, attacker, defender);
        return;
    }
    lose_melee(step, rules, defender, attacker);
    // A second attacker's melee lapses, now that the defender has gone.
    for (Unit& unit : battle.units) {
        if (unit_in(unit[foe]) == defender.id) unit[foe] = 0;
    }
}

}  // namespace adjutant::medieval
