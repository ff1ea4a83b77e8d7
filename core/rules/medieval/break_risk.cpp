#include "core/rules/medieval/break_risk.h"

#include <fmt/format.h>

#include "core/rules/common/describing.h"
#include "core/text/sentences.h"

namespace adjutant::medieval {
namespace {

/// A unit, and the enemy that it is likeliest to fight next.
struct Match {
    const Unit* unit = nullptr;
    const Unit* enemy = nullptr;
    long long remote = 0;
};

/// Each division's unit that is in contact, or else nearest to the enemy. Without the map, the largest of each side.
std::map<BrigadeId, Match> likeliest_melees(const Battle& battle, const Rules& rules, Side side) {
    const auto fights = [&](const Unit* unit) { return unit->in_view() && !rules.is_missile(*unit); };
    const Unit* largest = nullptr;
    List<UnitId, const Unit*> contacts(battle.units.size());
    for (const Unit& unit : battle.units) {
        if (const auto other = unit_in(unit[foe])) {
            contacts[unit.id] = &battle[*other];
            contacts[*other] = &unit;
        }
        if (unit.side != side && fights(&unit) && (largest == nullptr || unit.stands.total() > largest->stands.total()))
            largest = &unit;
    }
    std::map<BrigadeId, Match> matches;
    for (const Unit& unit : battle.units) {
        if (unit.side != side || !unit.brigade || !fights(&unit) || largest == nullptr) continue;
        Match match{&unit, largest, std::numeric_limits<int>::max() - unit.stands.total()};
        if (contacts[unit.id] != nullptr) {
            match = {&unit, contacts[unit.id], 0};
        } else if (mapped(battle, unit)) {
            const Nearest enemies(battle, side, unit.pose.at);
            if (const auto enemy = std::ranges::find_if(enemies, fights); enemy != enemies.end())
                match = {&unit, *enemy, remoteness(unit.pose.at, (*enemy)->pose.at)};
        }
        Match& best = matches.try_emplace(*unit.brigade, match).first->second;
        if (match.remote < best.remote) best = match;
    }
    return matches;
}

double chance_of_losing(const Rules& rules, const Clash& clash, Side party, int points, int melees) {
    if (points <= 0 || melees == 0) return points <= 0 ? 1 : 0;
    double chance = 0;
    for (const PerSide<bool> strikes : {PerSide<bool>{true, true}, {true, false}, {false, true}, {false, false}}) {
        double branch =
            chance_of_losing(rules, clash, party, points - chart_two(rules, strikes, clash.stands)[party], melees - 1);
        for (const Side each : both_sides)
            branch *=
                strikes[each] ? 1 - chance_of_failing(clash.chances[each]) : chance_of_failing(clash.chances[each]);
        chance += branch;
    }
    return chance;
}

}  // namespace

Margin margin_of(const Battle& battle, const Rules& rules, Side side) {
    int all = 0;
    int gone = 0;
    for (const Brigade& division : battle.brigades) {
        if (division.side != side) continue;
        ++all;
        if (division[efficiency] == 0) ++gone;
    }
    return margin_by_share(battle, side, gone, all, rules.end.lost_percent, "division");
}

double chance_of_leaving(const Battle& battle, const Rules& rules, const Unit& unit, const Unit& enemy, int melees) {
    const bool attacks = unit.side == battle.active;
    const Unit& attacker = attacks ? unit : enemy;
    const Unit& defender = attacks ? enemy : unit;
    const Clash clash =
        clash_of(rules, attacker, defender, aspect_of(battle, defender, attacker), ground_of(battle, defender));
    return chance_of_losing(rules, clash, attacks ? Side::first : Side::second, battle[*unit.brigade][efficiency],
                            melees);
}

Triage triage_of(const Battle& battle, const Rules& rules, Side side) {
    Triage triage;
    const bool on_the_brink = margin_of(battle, rules, side).count == 1;
    const std::map<BrigadeId, Match> matches = likeliest_melees(battle, rules, side);
    const Brigade* first = nullptr;
    for (const Brigade& division : battle.brigades) {
        if (division.side != side || division[efficiency] == 0) continue;
        Stake& stake = triage.stakes[division.id];
        stake.decisive = on_the_brink;
        stake.need = {0, 0, -division[efficiency], -division.id.value};
        if (const auto match = matches.find(division.id); match != matches.end()) {
            const auto& [unit, enemy, remote] = match->second;
            for (const int melees : {1, 3}) {
                stake.risks.push_back(chance_of_leaving(battle, rules, *unit, *enemy, melees));
                stake.need[stake.risks.size() - 1] = static_cast<int>(stake.risks.back() * 100);
            }
            stake.note = fmt::format("next melee: {} against {}", unit->name, enemy->name);
        }
        if (first == nullptr || stake.need > triage.stakes[first->id].need) first = &division;
    }
    if (first == nullptr) return triage;
    Stake& stake = triage.stakes[first->id];
    if (stake.need[1] == 0) {
        triage.advice = fmt::format("No division is near leaving. The fewest Efficiency Points are the {} of {}.",
                                    (*first)[efficiency], with_article(first->name));
        return triage;
    }
    stake.advised = true;
    const bool soon = stake.need[0] > 0;
    triage.advice =
        fmt::format("The division nearest to leaving is {0}: with {1} left, its chance of going {3} is about {2}{4}.",
                    with_article(first->name), counted((*first)[efficiency], "Efficiency Point"),
                    percent_text(stake.risks[soon ? 0 : 1]), soon ? "in its next melee" : "within three melees",
                    on_the_brink ? ", which would lose the battle" : "");
    return triage;
}

}  // namespace adjutant::medieval
