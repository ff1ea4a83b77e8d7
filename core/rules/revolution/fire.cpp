// Fire, and the test to pivot.
#include "core/rules/common/sighting.h"
#include "core/rules/common/zone.h"
#include "core/rules/revolution/rules.h"

namespace adjutant::revolution {

int stands_firing(const Rules& rules, const Unit& unit) {
    const int stands = unit.stands.total() + (rules.fire.simultaneous ? unit[hit] : 0);
    return unit.formation == Formation::column ? std::min(stands, rules.fire.column_stands) : stands;
}

int chance_to_hit(const Rules& rules, const Type& type, int stands, Length range, bool pivots, bool cover) {
    int chance = stands * type.fire.at(range);
    if (chance == 0) return 0;
    if (pivots) chance -= rules.fire.pivot_penalty;
    if (cover) chance = chance * rules.fire.cover_percent / 100;
    return std::max(chance, rules.fire.least);
}

bool must_pivot(const Battle& battle, const Unit& unit, const Unit& target) {
    if (!mapped(battle, unit, target) || ground_of(battle, unit).has(TerrainKind::town)) return false;
    const Length length = distance(unit.pose.at, target.pose.at) + radius_of(battle, target);
    const Pose middle{advanced(unit.pose.at, unit.pose.facing, length / 2), unit.pose.facing};
    return distance(footprint(middle, {size_of(battle, unit).width, length}), shape_of(battle, target)) > Length{};
}

Fired throw_volley(Chance& chance, const Volley& volley) {
    const Why shot{{"hits", volley.firer}, volley.side, {"{} fires on {}", volley.firer, volley.target}, volley.firer};
    if (!volley.pivots_on) return {true, chance.shot(shot, volley.chance)};
    Fired result;
    const Tally both{Tally::Of::hits,
                     {"d100 of {} or lower to pivot, and then of {} or lower to hit", *volley.pivots_on, volley.chance},
                     false};
    result.hits = chance.tally(shot, both, [&](Chance& each) {
        const Why pivot{{"control", volley.firer}, volley.side, {"{} tests to pivot", volley.firer}, volley.firer};
        const bool pivoted = each.test(pivot, {*volley.pivots_on, "passes", "neither turns nor fires"});
        if (&each == &chance) result.pivoted = pivoted;
        return pivoted && each.test({{"shot", volley.firer}, shot.side, shot.what, shot.unit},
                                    {volley.chance, "hits", "misses"})
                   ? 1
                   : 0;
    });
    return result;
}

Ruling check_fire(const Battle& battle, const Rules& rules, const Order& order) {
    const Unit& unit = battle[*order.unit];
    const Type& type = rules.types.of(unit);
    if (type.fire.close == 0) return Refusal{{"{} has no fire.", unit.id}, true};
    if (Ruling ruling = must_not_have(unit, fired, "fired in this phase")) return ruling;
    if (type.arm == Arm::artillery && unit[moved] != 0) return Refusal{"Guns either move or fire."};
    if (in_contact(battle, unit)) return Refusal{{"{} is in contact.", unit.id}};
    if (const int replies = battle[battle.active][shots]; !rules.fire.simultaneous) {
        if (unit.side == battle.active && replies >= rules.fire.replies)
            return Refusal{{"Only {} may reply.", Count{rules.fire.replies, "active unit"}}};
        if (unit.side != battle.active && replies > 0) return Refusal{"The active side has begun to reply."};
    }
    if (!order.target) return std::nullopt;
    const Unit& target = battle[*order.target];
    if (in_contact(battle, target)) return Refusal{{"{} is in contact.", target.id}};
    if (target.stands.total() == 0) return Refusal{{"{} has no stand left to hit.", target.id}};
    return must_have_shot(battle, unit, target, type.fire.range);
}

void fire_volley(Step& step, const Rules& rules, const Order& order) {
    Battle& battle = step.battle();
    Unit& unit = battle[*order.unit];
    Unit& target = battle[*order.target];
    const Type& type = rules.types.of(unit);
    step.begin("Fire", {"{} fires on {}", unit.id, target.id}, {unit.id, target.id});
    const Shot shot = observe_shot(step, order, type.fire.bands(), any_cover);
    const bool pivots = step.observe({{"pivot", unit.id},
                                      unit.side,
                                      {"{} must pivot to fire", unit.id},
                                      {},
                                      "Not if the target is straight ahead, or from a house."},
                                     must_pivot(battle, unit, target), {map_knows(battle, order), 'T'});
    const int stands = stands_firing(rules, unit);
    const bool cover = shot.ground == cover_ground;
    const Volley volley{unit.side, unit.id, target.id, chance_to_hit(rules, type, stands, shot.range, pivots, cover),
                        pivots ? std::optional(control_level(rules, unit)) : std::nullopt};
    const int full = stands * type.fire.at(shot.range);
    const int pivoting = pivots ? rules.fire.pivot_penalty : 0;
    step.work({"{} × {}", Count{stands, "stand"}, type.fire.at(shot.range)}, full);
    step.modify("After a pivot", -pivoting);
    step.modify(cover ? "Target in cover" : "The least chance", volley.chance - (full - pivoting));
    step.total("Chance to hit", volley.chance);
    if (pivots)
        step.work(rules.common.for_grade(unit) == 0 ? Phrase{"To pivot"}
                                                    : Phrase{"To pivot, graded {}", key_of(grade_keys, unit.grade)},
                  *volley.pivots_on);
    step.forecast(Forecast::Of::hits, unit.side,
                  [volley](Chance& chance) { return throw_volley(chance, volley).hits; });

    const Fired result = throw_volley(step.chance(), volley);
    unit[fired] = 1;
    ++battle[unit.side][shots];
    if (pivots && result.pivoted) {
        if (mapped(battle, unit, target)) unit.pose.facing = bearing(unit.pose.at, target.pose.at);
        step.tell({"{} has pivoted to face {}", unit.id, target.id});
        step.move(unit.id, {"pivot to face {}", target.id});
    }
    target[hit] += send_to_zone(step, target, result.hits, "fire");
    if (!rules.fire.simultaneous || battle.phase != phases::fire) lift_if_empty(step, target);
}

}  // namespace adjutant::revolution
