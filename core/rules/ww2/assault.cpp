#include "core/engine/sequence.h"
#include "core/rules/common/tactics.h"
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
    const auto hits = [&](const Group& group) {
        int count = 0;
        for (const auto& [unit, level] : group.chances) {
            if (chance.test({group.side, {"{} fires in the assault", unit}, unit}, {level, "hits", "misses"})) ++count;
        }
        return count;
    };
    const int on_defence = hits(attack);
    const int on_attack = hits(defence);
    return {std::min(on_attack, attack.stands), std::min(on_defence, defence.stands)};
}

Winner throw_contest(Chance& chance, const Group& attack, const Group& defence, Firefight fight) {
    const int attackers = attack.stands - fight.attacker_losses;
    const int defenders = defence.stands - fight.defender_losses;
    return contest(chance, attack.side, {attackers, attackers + fight.defender_losses},
                   {defenders, defenders + fight.attacker_losses}, "Surviving stands, plus those that the enemy lost.");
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

void call_support(Step& step, const Rules& rules, Parties& parties, Winner party) {
    Battle& battle = step.battle();
    const Unit& lead = battle[parties.of(party)[0]];
    const Unit& enemy = battle[parties.against(party)[0]];
    const bool pays = party == Winner::attacker;
    if (pays && battle[lead.side][special_actions] == 0) return;
    const std::vector<UnitId> free = units_where(battle, [&](const Unit& unit) {
        return unit.side == lead.side && unit.on_table() && unit.id != lead.id && (!pays || unit[fought] == 0);
    });
    std::vector<UnitId> near = free;
    std::erase_if(near, [&](UnitId id) {
        const Length reach = rules.support.reach + slack;
        return mapped(battle, battle[id], lead) && !closer_than(battle, battle[id], lead, reach) &&
               !closer_than(battle, battle[id], enemy, reach);
    });
    // People who have asked for supports may know better than the map.
    const bool nobody_near = near.empty();
    if (nobody_near && (!step.narrator() || computer_plays(battle))) return;
    show_assault(step, rules, parties, false);
    std::optional<UnitId> strongest;
    if (!nobody_near)
        strongest = best_of(battle, near, [&](const Unit& unit) { return firepower(rules, unit.stands); });
    const Why who{lead.side,
                  {"who supports {}, from within {}?", lead.id, rules.support.reach},
                  lead.id,
                  nobody_near ? "On the map nobody is so near."
                  : pays      ? "It takes a special action."
                              : "It costs nothing."};
    const std::optional<UnitId> named = step.pick_or_decline(who, nobody_near ? free : near, strongest,
                                                             nobody_near ? "" : "the strongest that is near enough");
    if (!named || parties.has(*named)) return;
    if (pays) spend(battle[lead.side][special_actions]);
    if (!step.chance().test({lead.side, {"{} supports", *named}, named}, {rules.support.chance, "joins", "stays out"}))
        return;
    if (pays) battle[*named][fought] = 1;
    parties.of(party).push_back(*named);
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
    if (step.players().offer('S', "Supports")) {
        call_support(step, rules, parties, Winner::attacker);
        call_support(step, rules, parties, Winner::defender);
    }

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
    for (const UnitId id : parties.against(winner)) fall_back(step, battle[id], &victor, rules.common.fall_back);
}

void pull_back_contacts(Step& step, const Rules& rules) {
    Battle& battle = step.battle();
    for (Unit& unit : battle.units) {
        const Unit* enemy = unit.side == battle.active && unit.on_table() ? touched_by(battle, unit) : nullptr;
        if (enemy == nullptr) continue;
        place(step.battle(), unit,
              kept_on_table(battle, fall_back_pose(battle, unit, enemy, rules.move.pull_back).at, {}));
        step.tell({"{} pulls back from {}", unit.id, enemy->id});
        step.move(unit.id, {"pull back {}", rules.move.pull_back});
    }
}

}  // namespace adjutant::ww2
