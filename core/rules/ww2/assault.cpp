// The close assault.
#include "core/engine/sequence.h"
#include "core/model/nearby.h"
#include "core/rules/common/zone.h"
#include "core/rules/ww2/rules.h"

namespace adjutant::ww2 {
namespace {

/// One side of an assault, as far as the dice care.
struct Group {
    Side side = Side::first;
    std::vector<std::pair<UnitId, int>> chances;
    int stands = 0;
};

struct Firefight {
    int attacker_losses = 0;
    int defender_losses = 0;
};

Group group_of(const Battle& battle, const Rules& rules, std::span<const UnitId> units) {
    Group group{battle[units[0]].side};
    for (const UnitId id : units) {
        group.chances.emplace_back(id, chance_to_hit(rules, battle[id].stands, {}));
        group.stands += battle[id].stands.total();
    }
    return group;
}

Firefight throw_firefight(Chance& chance, const Group& attack, const Group& defence) {
    PerSide<int> hits;
    together(both_sides, [&](Side party) {
        const Group& group = party == Side::first ? attack : defence;
        const UnitId lead = group.chances[0].first;
        const Why why{{"hits", lead}, group.side, {"{} fires in the assault", lead}, lead};
        if (group.chances.size() == 1) {
            hits[party] = chance.shot(why, group.chances[0].second);
            return;
        }
        hits[party] = chance.tally(
            {why.topic, why.side, {"the fire of {}", The{group.side}}, lead}, {.dice = "a d100 for each battalion"},
            [&](Chance& each) {
                int count = 0;
                for (const auto& [unit, level] : group.chances)
                    count += each.test({{"shot", unit}, group.side, {"{} fires in the assault", unit}, unit},
                                       {level, "hits", "misses"})
                                 ? 1
                                 : 0;
                return count;
            });
    });
    return {std::min(hits.second, attack.stands), std::min(hits.first, defence.stands)};
}

Winner throw_contest(Chance& chance, const Group& attack, const Group& defence, Firefight fight) {
    const int attackers = attack.stands - fight.attacker_losses;
    const int defenders = defence.stands - fight.defender_losses;
    return contest(chance, attack.side, {attackers, attackers + fight.defender_losses},
                   {defenders, defenders + fight.attacker_losses}, "Stands that the enemy lost");
}

void show_assault(Step& step, const Rules& rules, const Parties& parties, bool under_way) {
    if (!step.narrator()) return;
    const Battle& battle = step.battle();
    begin_fight(step, "Close assault", parties);
    for (const UnitId id : parties.all()) {
        step.work({"{}: {}, hitting on", id, Count{battle[id].stands.total(), "stand"}},
                  chance_to_hit(rules, battle[id].stands, {}));
    }
    step.forecast(Forecast::Of::winner, battle[parties.attackers[0]].side, assault_trial(battle, rules, parties),
                  under_way);
}

/// Those within reach of either lead, and any that the map cannot speak for.
std::vector<UnitId> could_support(const Battle& battle, const Rules& rules, const Unit& lead, const Unit& enemy,
                                  bool attacking) {
    const Length reach = rules.support.reach + slack;
    const auto could = [&](const Unit& unit) {
        return unit.side == lead.side && unit.on_table() && unit.id != lead.id && (!attacking || unit[fought] == 0) &&
               (!mapped(battle, unit, lead) || closer_than(battle, unit, lead, reach) ||
                closer_than(battle, unit, enemy, reach));
    };
    if (!mapped(battle, lead)) return units_where(battle, could);
    std::vector<UnitId> near =
        units_where(battle, [&](const Unit& unit) { return (unit.hidden || !unit.placed) && could(unit); });
    const Length radius = std::max(radius_of(battle, lead), radius_of(battle, enemy));
    each_unit_near(battle, lead.side, box_round(lead.pose.at, enemy.pose.at).grown(reach + radius),
                   [&](const Unit& unit) {
                       if (could(unit)) near.push_back(unit.id);
                   });
    std::ranges::sort(near);
    return near;
}

void call_support(Step& step, const Rules& rules, Parties& parties, Winner party) {
    Battle& battle = step.battle();
    const Unit& lead = battle[parties.of(party)[0]];
    const Unit& enemy = battle[parties.against(party)[0]];
    const bool pays = party == Winner::attacker;
    std::vector<UnitId> near;
    if (!pays || battle[lead.side][special_actions] > 0) near = could_support(battle, rules, lead, enemy, pays);
    if (near.empty() && !step.narrator()) return;
    show_assault(step, rules, parties, false);
    std::optional<std::vector<UnitId>> joining = supports_named(step, lead, near);
    if (!joining) {
        const Why who{{"support", lead.side},
                      lead.side,
                      {"who supports {}, from within {}?", lead.id, rules.support.reach},
                      lead.id,
                      pays ? "It takes a special action." : "It costs nothing."};
        const std::optional<UnitId> named = step.pick_or_decline(who, std::move(near));
        if (!named || parties.has(*named)) return;
        const Why why{{"joins", *named}, lead.side, {"{} supports", *named}, named};
        if (!step.chance().test(
                why, {rules.support.chance + rules.common.for_grade(battle[*named]), "joins", "stays out"})) {
            // The action is spent either way.
            if (pays) spend(battle[lead.side][special_actions]);
            return;
        }
        joining = {*named};
    }
    for (const UnitId id : *joining) {
        if (pays) spend(battle[lead.side][special_actions]);
        if (pays) battle[id][fought] = 1;
        parties.of(party).push_back(id);
    }
}

void take_hits(Step& step, const Rules& rules, std::span<const UnitId> units, int hits) {
    for (const UnitId id : units) hits -= lose_stands(step, rules, step.battle()[id], hits, "assault", false);
}

}  // namespace

std::function<int(Chance&)> assault_trial(const Battle& battle, const Rules& rules, const Parties& parties) {
    return [attack = group_of(battle, rules, parties.attackers),
            defence = group_of(battle, rules, parties.defenders)](Chance& chance) {
        const Firefight fight = throw_firefight(chance, attack, defence);
        return static_cast<int>(throw_contest(chance, attack, defence, fight));
    };
}

void assault(Step& step, const Rules& rules, const Order& order) {
    Battle& battle = step.battle();
    Unit& lead = battle[*order.unit];
    Parties parties{{lead.id}, {*order.target}};
    step.tell({"{} assaults {}", lead.id, *order.target});
    lead[fought] = 1;
    spend(battle[lead.side][special_actions]);
    close_with(step, lead, battle[*order.target]);
    call_support(step, rules, parties, Winner::attacker);
    call_support(step, rules, parties, Winner::defender);
    record_supports(step, parties, true);

    show_assault(step, rules, parties, true);
    const Group attack = group_of(battle, rules, parties.attackers);
    const Group defence = group_of(battle, rules, parties.defenders);
    const Firefight fight = throw_firefight(step.chance(), attack, defence);
    const Winner winner = throw_contest(step.chance(), attack, defence, fight);

    begin_fight(step, "Close assault", parties);
    take_hits(step, rules, parties.defenders, fight.defender_losses);
    take_hits(step, rules, parties.attackers, fight.attacker_losses);
    if (winner != Winner::nobody) lose_stands(step, rules, battle[parties.against(winner)[0]], 1, "lost assault");
    for (const UnitId id : parties.all()) lift_if_empty(step, battle[id]);
    if (winner == Winner::nobody) return;
    const Unit& victor = battle[parties.of(winner)[0]];
    record_win(step, victor);
    fall_back(step, parties.against(winner), victor, {rules.common.fall_back, rules.move.town_holds});
}

void pull_back_contacts(Step& step, const Rules& rules) {
    Battle& battle = step.battle();
    for (Unit& unit : battle.units) {
        const Unit* enemy = unit.side == battle.active && unit.on_table() ? touched_by(battle, unit) : nullptr;
        if (enemy != nullptr) draw_off(step, unit, *enemy, {rules.move.pull_back, rules.move.town_holds}, "pull");
    }
}

}  // namespace adjutant::ww2
