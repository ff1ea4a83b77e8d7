#include "core/model/limits.h"
#include "core/rules/common/sighting.h"
#include "core/rules/common/tactics.h"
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

Length from_leads(const Battle& battle, const Unit& unit, const Parties& parties) {
    return std::min(gap(battle, unit, battle[parties.attackers[0]]), gap(battle, unit, battle[parties.defenders[0]]));
}

/// The nearest steady unit that could arrive in two marches.
std::optional<UnitId> advised_support(const Battle& battle, const Rules& rules, std::span<const UnitId> free,
                                      const Parties& parties, const Unit& lead) {
    constexpr int too_many_markers = 4;
    std::optional<UnitId> best;
    Length least = rules.melee.support_march * 2;
    for (const UnitId id : free) {
        const Unit& unit = battle[id];
        if (!mapped(battle, unit, lead) || unit.markers >= too_many_markers ||
            !within(unit.pose.at, lead.pose.at, least + inches(8)))
            continue;
        if (const Length far = from_leads(battle, unit, parties); far <= least) {
            least = far;
            best = id;
        }
    }
    return best;
}

/// One pass of the test. Returns whether the unit has arrived.
bool march(Step& step, const Rules& rules, Unit& unit, const Parties& parties, const Unit& lead) {
    const Battle& battle = step.battle();
    const bool on_map = mapped(battle, unit, lead);
    const bool near = !on_map || from_leads(battle, unit, parties) <= rules.melee.support_march + slack;
    if (step.observe({unit.side, {"After {}, does {} touch either lead unit?", rules.melee.support_march, unit.id}},
                     near, on_map)) {
        if (on_map) place(step.battle(), unit, pose_beside(battle, unit, lead));
        step.tell({"{} arrives", unit.id});
        step.move(unit.id, {"move up beside {}", lead.id});
        return true;
    }
    if (on_map) {
        const Length whole = std::max(rules.melee.support_march, distance(unit.pose.at, lead.pose.at));
        place(step.battle(), unit, along(unit.pose.at, lead.pose.at, rules.melee.support_march, whole));
        step.tell({"{} still has {} to go", unit.id, from_leads(battle, unit, parties)});
    }
    step.move(unit.id, {"march {} toward {}", rules.melee.support_march, lead.id});
    return false;
}

void march_supports(Step& step, const Rules& rules, Parties& parties, Winner party) {
    Battle& battle = step.battle();
    const Unit& lead = battle[parties.of(party)[0]];
    int level = battle[division_of(battle, lead)].rating;
    while (level > 0) {
        show_so_far(step, rules, parties);
        std::vector<UnitId> free = units_where(battle, [&](const Unit& unit) {
            return unit.side == lead.side && unit.on_table() && unit[fought] == 0 && unit[foe] == 0 &&
                   can_advance(battle, rules, unit);
        });
        const std::optional<UnitId> advised = advised_support(battle, rules, free, parties, lead);
        const Why who{lead.side, {"who marches to support {}, needing {}?", lead.id, level}, lead.id};
        const std::optional<UnitId> named =
            step.pick_or_decline(who, std::move(free), advised, "the nearest that can get there");
        if (!named || parties.has(*named)) return;
        Unit& unit = battle[*named];
        for (bool arrived = false; !arrived;) {
            const bool passed = step.chance().test({unit.side, {"{} marches in support", unit.id}, unit.id},
                                                   {level, "marches", "stays put"});
            level -= rules.melee.support_ladder;
            if (!passed) return;
            arrived = march(step, rules, unit, parties, lead);
            if (arrived) continue;
            const Why again{unit.side, {"does {} test again, at {}?", unit.id, level}, unit.id};
            if (level <= 0 || (step.players().offer('X', "It stops there") && !step.agree(again, true))) return;
        }
        unit[fought] = 1;
        parties.of(party).push_back(unit.id);
    }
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
    force.points =
        step.worked_out({force.side, {"Combat Points of {}", force.side}}, force.points + committed, most_points);
    step.total({"{} Combat Points", force.side}, force.points);
}

void share_markers(Battle& battle, std::span<const UnitId> units, int hits) {
    for (int hit = 0; hit < hits; ++hit) ++battle[units[static_cast<std::size_t>(hit) % units.size()]].markers;
}

void lose_melee(Step& step, const Rules& rules, std::span<const UnitId> losers, Unit& winner) {
    Battle& battle = step.battle();
    const Unit& beaten = battle[losers[0]];
    const Point ground = beaten.pose.at;
    const bool on_map = mapped(battle, winner, beaten);
    record_win(step, winner);
    for (const UnitId id : losers) {
        if (rules.types.of(battle[id]).arm == Arm::artillery) leave_field(step, battle[id], "loses its guns");
        fall_back(step, battle[id], &winner, rules.common.fall_back);
    }
    lose_officer(step, beaten, "lost melee");
    if (!on_map || !can_advance(battle, rules, winner) || crowds(battle, winner, {ground, winner.pose.facing})) return;
    const bool better = winner.side == battle.active ||
                        !ground_of(battle, winner)
                             .has_any({TerrainKind::town, TerrainKind::works, TerrainKind::ridge, TerrainKind::woods});
    if (!step.agree({winner.side, {"does {} take the ground?", winner.id}, winner.id}, better,
                    better ? "it came to take it" : "it is better off where it is"))
        return;
    place(step.battle(), winner, ground);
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
    const auto casualties = [&](const Force& force) {
        const int dice = points_to_dice(chance, force.side, force.lead, force.points, rules.melee.block);
        return chance.hits({force.side, {"Casualty Dice of {}", force.side}, force.lead},
                           {dice, rules.casualty_die.sides, rules.casualty_die.hits_on});
    };
    Fight fight;
    fight.attacker_hits = casualties(attack);
    fight.defender_hits = casualties(defence);
    fight.winner = contest(chance, attack.side, {attack.stands, attack.stands + defence.markers + fight.attacker_hits},
                           {defence.stands, defence.stands + attack.markers + fight.defender_hits},
                           "Own stands, plus all the markers on the enemy.");
    return fight;
}

std::function<int(Chance&)> melee_trial(const Rules& rules, const Force& attack, const Force& defence) {
    return [&rules, attack, defence](Chance& chance) {
        return static_cast<int>(throw_melee(chance, rules, attack, defence).winner);
    };
}

Ruling check_close(const Battle& battle, const Rules& rules, const Order& order) {
    const Unit& unit = battle[*order.unit];
    if (Ruling ruling = must_belong_to(unit, battle.active)) return ruling;
    if (unit[foe] != 0 || unit[fought] != 0) return Refusal{{"{} has its melee for this half-bound.", unit.id}};
    if (is_spent(battle, unit)) return Refusal{{"{} is spent, and may not close.", *unit.brigade}};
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

void fight_melee(Step& step, const Rules& rules, const Order& order) {
    Battle& battle = step.battle();
    Parties parties{{*order.unit}, {*order.target}};
    step.tell({"Melee: {} attacks {}", *order.unit, *order.target});
    for (const UnitId id : {*order.unit, *order.target}) {
        part(battle, battle[id]);
        battle[id][fought] = 1;
    }
    if (step.players().offer('S', "Supports march up")) {
        march_supports(step, rules, parties, Winner::attacker);
        march_supports(step, rules, parties, Winner::defender);
    }
    PerSide<int> committed;
    if (step.players().offer('B', "Bid reserve points")) {
        show_so_far(step, rules, parties);
        committed = bid_reserves(step, rules, parties, map_knows(battle, order));
    }

    begin_fight(step, "Melee", parties);
    Force attack = force_of(battle, rules, parties.attackers);
    Force defence = force_of(battle, rules, parties.defenders);
    show_points(step, rules, parties.attackers, attack, committed.first);
    show_points(step, rules, parties.defenders, defence, committed.second);
    forecast_melee(step, rules, attack, defence, true);
    const Fight fight = throw_melee(step.chance(), rules, attack, defence);
    share_markers(battle, parties.defenders, fight.attacker_hits);
    share_markers(battle, parties.attackers, fight.defender_hits);
    if (fight.winner != Winner::nobody)
        lose_melee(step, rules, parties.against(fight.winner), battle[parties.of(fight.winner)[0]]);
}

}  // namespace adjutant::napoleonic
