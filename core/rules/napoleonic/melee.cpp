// Closing, supports, Combat Points and the contest.
#include "core/model/limits.h"
#include "core/rules/common/sighting.h"
#include "core/rules/napoleonic/rules.h"

namespace adjutant::napoleonic {
namespace {

constexpr int most_points = 999'999;

bool can_advance(const Battle& battle, const Rules& rules, const Unit& unit) {
    return unit.formation != Formation::square && !is_spent(battle, unit) && rules.types.of(unit).arm != Arm::artillery;
}

void forecast_melee(Step& step, const Rules& rules, const Force& attack, const Force& defence, bool under_way) {
    if (step.narrator())
        step.forecast(Forecast::Of::winner, attack.side, melee_trial(rules, attack, defence), under_way);
}

/// The melee as it stands before any reserve is committed.
void show_so_far(Step& step, const Rules& rules, const Parties& parties) {
    if (!step.narrator()) return;
    begin_fight(step, "Melee", parties);
    const Force attack = force_of(step.battle(), rules, parties.attackers);
    const Force defence = force_of(step.battle(), rules, parties.defenders);
    for (const Force& force : {attack, defence}) step.total({"{} Combat Points, so far", force.side}, force.points);
    forecast_melee(step, rules, attack, defence, false);
}

/// One pass of the test. Returns whether the unit has arrived.
bool march(Step& step, const Rules& rules, Unit& unit, const Parties& parties, const Unit& lead) {
    const Length pace = rules.melee.support_march;
    const bool on_map = believed(step.battle(), unit, lead);
    const bool near = !on_map || from_leads(step.battle(), unit, parties) <= pace + slack;
    const Why why{{"touches", unit.id}, unit.side, {"After {}, does {} touch either lead unit?", pace, unit.id}};
    if (step.observe(why, near, {on_map})) return true;
    march_toward(step, unit, lead, pace);
    step.tell(on_map ? Phrase{"{} marches {}, and still has {} to go", unit.id, pace,
                              from_leads(step.battle(), unit, parties)}
                     : Phrase{"{} marches {}", unit.id, pace});
    return false;
}

std::vector<UnitId> free_to_support(const Battle& battle, const Rules& rules, Side side) {
    return units_where(battle, [&](const Unit& unit) {
        return unit.side == side && unit.on_table() && unit[fought] == 0 && unit[foe] == 0 &&
               can_advance(battle, rules, unit);
    });
}

void arrive(Step& step, Unit& unit, std::vector<UnitId>& party) {
    step.tell({"{} comes up beside {}", unit.id, party[0]});
    move_beside(step, unit, step.battle()[party[0]]);
    unit[fought] = 1;
    party.push_back(unit.id);
}

/// Each throw is lower than the one before, and the first failure ends the side's marches.
void march_supports(Step& step, const Rules& rules, Parties& parties, Winner party) {
    Battle& battle = step.battle();
    const Unit& lead = battle[parties.of(party)[0]];
    int level = battle[division_of(battle, lead)].rating;
    while (level > 0) {
        show_so_far(step, rules, parties);
        const std::optional<UnitId> named = step.pick_or_decline(
            {{"support", lead.side}, lead.side, {"who marches to support {}, needing {}?", lead.id, level}, lead.id},
            free_to_support(battle, rules, lead.side), static_cast<const Parties*>(&parties));
        if (!named || parties.has(*named)) return;
        Unit& unit = battle[*named];
        for (bool arrived = false; !arrived;) {
            const Why why{{"march", unit.id}, unit.side, {"{} marches in support", unit.id}, unit.id};
            if (!step.chance().test(why, {level, "marches", "stays put"})) return;
            level -= rules.melee.support_ladder;
            arrived = march(step, rules, unit, parties, lead);
            const Why again{{"again", unit.id}, unit.side, {"{} tests again, at {}", unit.id, level}, unit.id};
            if (!arrived && (level <= 0 || !step.agree(again, true, 'X'))) return;
        }
        arrive(step, unit, parties.of(party));
    }
}

void bring_up_supports(Step& step, const Rules& rules, Parties& parties, Winner party) {
    Battle& battle = step.battle();
    const Unit& lead = battle[parties.of(party)[0]];
    if (step.narrator()) {
        show_so_far(step, rules, parties);
        for (const UnitId id : {parties.attackers[0], parties.defenders[0]})
            step.total({"{} supports need, on d100 ({} less each throw)", battle[id].side, rules.melee.support_ladder},
                       battle[division_of(battle, battle[id])].rating);
        if (const auto named = supports_named(step, lead, free_to_support(battle, rules, lead.side))) {
            for (const UnitId id : *named) arrive(step, battle[id], parties.of(party));
            return;
        }
    }
    march_supports(step, rules, parties, party);
}

void show_points(Step& step, const Rules& rules, std::span<const UnitId> units, Force& force, int committed) {
    const Battle& battle = step.battle();
    for (const UnitId id : step.narrator() ? units : std::span<const UnitId>()) {
        const Unit& unit = battle[id];
        const int staff = multiplier(rules, officers_of(battle, unit));
        step.work({"{}: {} × {} × {}", id, Count{unit.figures, "figure"}, rules.types.of(unit).melee,
                   Count{staff, "officer"}},
                  force_of(battle, rules, {&id, 1}).points);
    }
    step.modify("Reserves", committed);
    force.points = step.worked_out({{"points", force.lead}, force.side, {"Combat Points of {}", The{force.side}}},
                                   force.points + committed, most_points);
    step.total({"{} Combat Points", force.side}, force.points);
}

/// Round the units in turn, from the lead.
void share_markers(Step& step, std::span<const UnitId> units, int hits) {
    for (int place = 0; const UnitId id : units) {
        take_markers(step, step.battle()[id], (hits - place + count_of(units) - 1) / count_of(units));
        ++place;
    }
}

bool has_room_to_advance(const Battle& battle, const Unit& winner, Point ground) {
    const Pose there{ground, winner.pose.facing};
    return !crowds(battle, winner, there) && enemy_near(battle, winner, there, slack * 2) == nullptr;
}

void lose_melee(Step& step, const Rules& rules, std::span<const UnitId> losers, Unit& winner) {
    Battle& battle = step.battle();
    const Unit& beaten = battle[losers[0]];
    const Point ground = beaten.pose.at;
    const bool on_map = mapped(battle, winner, beaten);
    record_win(step, winner);
    for (const UnitId id : losers) {
        if (rules.types.of(battle[id]).arm == Arm::artillery) leave_field(step, battle[id], "loses its guns");
        leave_if_spent(step, rules, battle[id]);
    }
    fall_back(step, losers, winner, {rules.common.fall_back});
    lose_officer(step, beaten, "lost melee");
    if (!on_map || !can_advance(battle, rules, winner) || !has_room_to_advance(battle, winner, ground)) return;
    if (!step.agree({{"advance", winner.id}, winner.side, {"does {} take the ground?", winner.id}, winner.id})) return;
    place(step.battle(), winner, ground);
    step.tell({"{} takes the ground", winner.id});
    step.move(winner.id, {"move up to where {} stood", beaten.id});
}

void part(Battle& battle, Unit& unit) {
    if (const auto other = unit_in(unit[foe])) battle[*other][foe] = 0;
    unit[foe] = 0;
}

}  // namespace

int multiplier(const Rules& rules, int staff) {
    return std::max(staff, rules.melee.least_multiplier);
}

Force force_of(const Battle& battle, const Rules& rules, std::span<const UnitId> units) {
    Force force{battle[units[0]].side, units[0]};
    for (const UnitId id : units) {
        const Unit& unit = battle[id];
        force.points = std::min(most_points, force.points + unit.figures * rules.types.of(unit).melee *
                                                                multiplier(rules, officers_of(battle, unit)));
        force.stands += unit.stands.total();
        force.markers = std::min(most_points, force.markers + unit.markers);
    }
    return force;
}

Fight throw_melee(Chance& chance, const Rules& rules, const Force& attack, const Force& defence) {
    PerSide<int> hits;
    together(both_sides, [&](Side party) {
        const Force& force = party == Side::first ? attack : defence;
        const Why why{{"hits", force.lead}, force.side, {"Casualty Dice of {}", The{force.side}}, force.lead};
        hits[party] =
            throw_casualties(chance, rules, why, {force.points, rules.melee.block}, rules.casualty_die.hits_on);
    });
    Fight fight{hits.first, hits.second};
    fight.winner =
        contest(chance, attack.side, {attack.stands, attack.stands + defence.markers + fight.attacker_hits},
                {defence.stands, defence.stands + attack.markers + fight.defender_hits}, "Markers on the enemy");
    return fight;
}

std::function<int(Chance&)> melee_trial(const Rules& rules, const Force& attack, const Force& defence) {
    return [&rules, attack, defence](Chance& chance) {
        return static_cast<int>(throw_melee(chance, rules, attack, defence).winner);
    };
}

int likely_chance(const Rules& rules, const Force& own, const Force& enemy) {
    const auto tenths = [&](const Force& force, const Force& other) {
        const int hits = force.points * 10 / rules.melee.block * rules.casualty_die.hits_on / rules.casualty_die.sides;
        return (force.stands + other.markers) * 10 + hits;
    };
    return rough_chance(tenths(own, enemy), tenths(enemy, own));
}

Ruling check_close(const Battle& battle, const Rules& rules, const Order& order) {
    const Unit& unit = battle[*order.unit];
    if (Ruling ruling = must_belong_to(unit, battle.active)) return ruling;
    if (unit[foe] != 0 || unit[fought] != 0) return Refusal{{"{} has its melee for this half-bound.", unit.id}};
    if (is_spent(battle, unit)) return Refusal{{"{} may not close: its brigade is spent.", unit.id}};
    if (!can_advance(battle, rules, unit)) return Refusal{"Squares and guns do not close."};
    if (!order.target) return std::nullopt;
    const Unit& target = battle[*order.target];
    if (target[foe] != 0 || target[fought] != 0)
        return Refusal{{"{} has its melee already. {} can march up as a support.", target.id, unit.id}};
    return must_be_within(battle, unit, target, rules.move.stop_short);
}

void close(Step& step, const Order& order) {
    Unit& unit = step.battle()[*order.unit];
    Unit& target = step.battle()[*order.target];
    part(step.battle(), unit);
    part(step.battle(), target);
    unit[foe] = as_counter(target.id);
    target[foe] = as_counter(unit.id);
    step.tell({"{} closes with {}", unit.id, target.id});
    close_with(step, unit, target);
}

Length from_leads(const Battle& battle, const Unit& unit, const Parties& parties) {
    return std::min(gap(battle, unit, battle[parties.attackers[0]]), gap(battle, unit, battle[parties.defenders[0]]));
}

Ruling check_melee(const Battle& battle, const Rules& rules, const Order& order) {
    const Unit& unit = battle[*order.unit];
    // One that could close may go straight to its melee.
    if (unit[foe] == 0) return check_close(battle, rules, order);
    if (order.target && unit_in(unit[foe]) != order.target)
        return Refusal{{"{} has closed with another enemy.", unit.id}};
    return must_belong_to(unit, battle.active);
}

void fight_melee(Step& step, const Rules& rules, const Order& order) {
    Battle& battle = step.battle();
    Parties parties{{*order.unit}, {*order.target}};
    step.tell({"Melee: {} attacks {}", *order.unit, *order.target});
    if (unit_in(battle[*order.unit][foe]) != order.target) close_with(step, battle[*order.unit], battle[*order.target]);
    for (const UnitId id : {*order.unit, *order.target}) {
        part(battle, battle[id]);
        battle[id][fought] = 1;
    }
    bring_up_supports(step, rules, parties, Winner::attacker);
    bring_up_supports(step, rules, parties, Winner::defender);
    record_supports(step, parties, false);
    show_so_far(step, rules, parties);
    const PerSide<int> committed = bid_reserves(step, rules, parties, map_knows(battle, order));

    begin_fight(step, "Melee", parties);
    Force attack = force_of(battle, rules, parties.attackers);
    Force defence = force_of(battle, rules, parties.defenders);
    show_points(step, rules, parties.attackers, attack, committed.first);
    show_points(step, rules, parties.defenders, defence, committed.second);
    forecast_melee(step, rules, attack, defence, true);
    const Fight fight = throw_melee(step.chance(), rules, attack, defence);
    share_markers(step, parties.defenders, fight.attacker_hits);
    share_markers(step, parties.attackers, fight.defender_hits);
    if (fight.winner != Winner::nobody)
        lose_melee(step, rules, parties.against(fight.winner), battle[parties.of(fight.winner)[0]]);
}

}  // namespace adjutant::napoleonic
