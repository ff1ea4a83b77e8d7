// Fire and return fire.
#include "core/rules/common/sighting.h"
#include "core/rules/common/zone.h"
#include "core/rules/ww2/rules.h"

namespace adjutant::ww2 {
namespace {

bool reaches(const Rules& rules, StandKind kind, Length range, bool from_ridge) {
    return range <= rules.weapon(kind).range || (kind == StandKind::artillery && from_ridge);
}

/// The ranges at which a stand of either battalion drops out, as far as the firer can reach.
std::vector<Length> range_bands(const Battle& battle, const Rules& rules, const Unit& firer, const Unit& target) {
    std::vector<Length> bands;
    for (const StandKind kind : stand_kinds) {
        const Length range = rules.weapon(kind).range;
        const bool matters =
            firer.stands[kind] > 0 || (target.stands[kind] > 0 && range < longest_range(battle, rules, firer));
        if (matters && std::ranges::count(bands, range) == 0) bands.push_back(range);
    }
    std::ranges::sort(bands);
    if (firer.stands[StandKind::artillery] > 0) bands.push_back(any_range);
    return bands;
}

/// Asked only where it decides whether guns reach.
bool fires_from_ridge(Step& step, const Rules& rules, const Unit& unit, Length range, bool likely, bool from_map) {
    if (unit.stands[StandKind::artillery] == 0 || range <= rules.weapon(StandKind::artillery).range) return false;
    return step.observe({{"ridge", unit.id}, unit.side, {"Does {} stand on a ridge?", unit.id}}, likely, {from_map});
}

/// A battalion that has gone into a full town to attack its garrison gets no cover from it.
bool is_breaking_in(const Battle& battle, const Rules& rules, const Unit& unit) {
    return unit.side == battle.active && believed(battle, unit) &&
           full_town_at(battle, unit, unit.pose.at, rules.move.town_holds) && touched_by(battle, unit) != nullptr;
}

void shoot(Step& step, const Rules& rules, const Unit& firer, Unit& target, const Aim& aim) {
    const int chance = chance_to_hit(rules, firer.stands, aim);
    const int full = firepower(rules, firer.stands, aim.range, aim.from_ridge);
    const Phrase what{aim.reply ? "{} fires back at {}" : "{} fires on {}", firer.id, target.id};
    step.begin("Fire", what, {firer.id, target.id});
    for (const StandKind kind : stand_kinds) {
        if (firer.stands[kind] == 0 || !reaches(rules, kind, aim.range, aim.from_ridge)) continue;
        step.work({"{} {} × {}", firer.stands[kind], key_of(stand_keys, kind), rules.weapon(kind).chance},
                  firer.stands[kind] * rules.weapon(kind).chance);
    }
    const int penalty = aim.sheltered ? rules.fire.cover_penalty : 0;
    step.modify("Target in cover", -penalty);
    step.modify(aim.reply ? Phrase{"Firing back, at {}%", rules.fire.return_percent} : Phrase{"The least chance"},
                chance - (full - penalty));
    step.total("Chance to hit", chance);
    const int hits = step.chance().shot({{aim.reply ? "reply" : "hits", firer.id}, firer.side, what, firer.id}, chance);
    lose_stands(step, rules, target, hits, aim.reply ? "return fire" : "fire");
    lift_if_empty(step, target);
}

}  // namespace

bool on_ridge(const Battle& battle, const Unit& unit) {
    return unit.stands[StandKind::artillery] > 0 && ground_of(battle, unit).has(TerrainKind::ridge);
}

int firepower(const Rules& rules, const Stands& stands, Length range, bool from_ridge) {
    int sum = 0;
    for (const StandKind kind : stand_kinds) {
        if (reaches(rules, kind, range, from_ridge)) sum += stands[kind] * rules.weapon(kind).chance;
    }
    return sum;
}

int chance_to_hit(const Rules& rules, const Stands& stands, const Aim& aim) {
    int chance = firepower(rules, stands, aim.range, aim.from_ridge);
    if (chance == 0 || (aim.reply && rules.fire.return_percent == 0)) return 0;
    if (aim.sheltered) chance -= rules.fire.cover_penalty;
    if (aim.reply) chance = chance * rules.fire.return_percent / 100;
    return std::max(chance, rules.fire.least);
}

Length longest_range(const Battle& battle, const Rules& rules, const Unit& unit) {
    if (on_ridge(battle, unit)) return distance(Point{}, Point{battle.table.width, battle.table.depth});
    Length longest;
    for (const StandKind kind : stand_kinds) {
        if (unit.stands[kind] > 0) longest = std::max(longest, rules.weapon(kind).range);
    }
    return longest;
}

int lose_stands(Step& step, const Rules& rules, Unit& unit, int count, const char* cause, bool by_last_throw) {
    const int sent = send_to_zone(step, unit, count, cause, by_last_throw);
    step.battle()[enemy_of(unit.side)][victory_points] += sent * rules.victory_points.stand;
    return sent;
}

Ruling check_fire(const Battle& battle, const Rules& rules, const Order& order) {
    const Unit& unit = battle[*order.unit];
    if (battle.phase == phases::artillery) {
        if (Ruling ruling = must_belong_to(unit, enemy_of(battle.active))) return ruling;
        if (unit.stands[StandKind::artillery] == 0) return Refusal{"Only artillery fires now."};
    } else if (Ruling ruling = must_have_action(battle, unit)) {
        return ruling;
    }
    if (Ruling ruling = must_not_have(unit, fought, "fired or assaulted in this phase")) return ruling;
    return order.target ? must_have_shot(battle, unit, battle[*order.target], longest_range(battle, rules, unit))
                        : std::nullopt;
}

void fire(Step& step, const Rules& rules, const Order& order) {
    Battle& battle = step.battle();
    Unit& unit = battle[*order.unit];
    Unit& target = battle[*order.target];
    const bool defensive = unit.side != battle.active;
    step.begin("Fire", {"{} fires on {}", unit.id, target.id}, {unit.id, target.id});
    const Shot shot = observe_shot(step, order, range_bands(battle, rules, unit, target), any_cover);
    unit[fought] = 1;
    if (!defensive) spend(battle[unit.side][special_actions]);
    face(step, unit, target);
    // Nobody would give a range beyond the guns' reach, unless they stood on a ridge.
    const bool high =
        fires_from_ridge(step, rules, unit, shot.range, shot.range == any_range || on_ridge(battle, unit), true);
    shoot(step, rules, unit, target,
          {shot.range, high, shot.ground == cover_ground && !is_breaking_in(battle, rules, target)});
    if (defensive) return;

    Aim reply{shot.range,
              fires_from_ridge(step, rules, target, shot.range, on_ridge(battle, target), map_knows(battle, order)),
              false, true};
    if (chance_to_hit(rules, target.stands, reply) == 0) return;
    reply.sheltered = !is_breaking_in(battle, rules, unit) &&
                      observe_ground(step, unit, any_cover, map_knows(battle, order)) == cover_ground;
    shoot(step, rules, target, unit, reply);
}

}  // namespace adjutant::ww2
