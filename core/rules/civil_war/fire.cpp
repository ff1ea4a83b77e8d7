// Fire, and the actions that it is paid for with.
#include "core/rules/civil_war/rules.h"
#include "core/rules/common/sighting.h"

namespace adjutant::civil_war {

int fire_points(const Rules& rules, const Type& type, int stands, int actions, Length range, bool cover) {
    const int points = stands * actions * type.fire.at(range);
    return cover ? points * rules.fire.cover_percent / 100 : points;
}

int throw_markers(Chance& chance, const Rules& rules, Side side, UnitId firer, int points) {
    const Blocks markers(points, rules.fire.block);
    const Tally hits{.dice = {markers.whole == 0 ? "{1}% on d100 for a hit" : "{0}, and {1}% on d100 for one more",
                              Count{markers.whole, "hit"}, markers.share}};
    return chance.tally({{"hits", firer}, side, {"the fire of {}", firer}, firer}, hits,
                        [&](Chance& each) { return points_to_dice(each, side, firer, markers, "marker"); });
}

int actions_left(const Battle& battle, const Unit& unit) {
    return std::max(0, battle[unit.side][actions_each] - unit[actions_used]);
}

Ruling check_action_left(const Battle& battle, const Unit& unit) {
    if (Ruling ruling = must_be_on_table(unit)) return ruling;
    if (Ruling ruling = must_belong_to(unit, battle.active)) return ruling;
    if (actions_left(battle, unit) == 0) return Refusal{{"{} has no action left.", unit.id}};
    return std::nullopt;
}

Ruling check_fire(const Battle& battle, const Rules& rules, const Order& order) {
    const Unit& unit = battle[*order.unit];
    if (Ruling ruling = check_action_left(battle, unit)) return ruling;
    if (!rules.can_fire(unit)) return Refusal{{"{} cannot fire while mounted or limbered.", unit.id}};
    if (Ruling ruling = must_not_have(unit, fired, "fired in this phase")) return ruling;
    return order.target ? must_have_shot(battle, unit, battle[*order.target], rules.types.of(unit).fire.range)
                        : std::nullopt;
}

void fire(Step& step, const Rules& rules, const Order& order) {
    Battle& battle = step.battle();
    Unit& unit = battle[*order.unit];
    Unit& target = battle[*order.target];
    const Type& type = rules.types.of(unit);
    reveal(step, unit);
    reveal(step, target);
    face(step, unit, target);
    begin_shot(step, unit, target, "Move and fire");
    const Shot shot = observe_shot(step, order, type.fire.bands(), any_cover);
    const int most = actions_left(battle, unit) > 0 ? actions_left(battle, unit) : std::ranges::max(rules.actions);
    const int actions = actions_fired(step, unit, most);

    const int stands = unit.stands.total();
    const int full = fire_points(rules, type, stands, actions, shot.range, false);
    int points = fire_points(rules, type, stands, actions, shot.range, shot.ground == cover_ground);
    step.work({"{} × {} × {}", Count{stands, "stand"}, type.fire.at(shot.range), Count{actions, "action"}}, full);
    step.modify("Target in cover", points - full);
    points = step.worked_out({{"points", unit.id}, unit.side, "Fire"}, points, 99'999);
    step.total({"Fire, at {} a marker", rules.fire.block}, points);
    step.forecast(Forecast::Of::hits, unit.side, [&rules, side = unit.side, id = unit.id, points](Chance& chance) {
        return throw_markers(chance, rules, side, id, points);
    });
    const int markers = throw_markers(step.chance(), rules, unit.side, unit.id, points);
    unit[fired] = 1;
    unit[actions_used] += actions;

    add_markers(step, rules, target, markers, "fire");
}

}  // namespace adjutant::civil_war
