#include "core/rules/common/moving.h"

#include <algorithm>
#include "core/engine/overrules/computer_settings.h"
#include "core/model/nearby.h"
#include "core/model/obstacles.h"
#include "core/model/placement.h"

namespace adjutant {
namespace {

/// Moves the counter, and returns how far the figures go.
Length retreat_to(Step& step, Unit& unit, Pose to, Length usual) {
    const Length run = distance(unit.pose.at, to.at);
    place(step.battle(), unit, to);
    return unit.stale || (run > usual - slack && run < usual + slack) ? usual : run;
}

/// To the nearest 15°, how far a retreat is off straight back. Toward the unit's own left is positive.
int slant_of(Pose from, Point to) {
    constexpr int step = 15;
    const int off = bearing(from.at, to).turned(-from.facing.degrees()).degrees();
    return (off + step / 2) / step * step - 180;
}

void fall_back_toward(Step& step, Unit& unit, Facing way, Retreat retreat) {
    const Battle& battle = step.battle();
    if (!unit.on_table()) return;
    int slant = 0;
    Length run = retreat.length;
    if (mapped(battle, unit)) {
        Pose to = fall_back_pose(battle, unit, way, retreat);
        const bool stays = on_the_table(battle, to.at);
        if (!step.observe({{"stays", unit.id}, unit.side, {"Does {} stay on the table as it falls back?", unit.id}},
                          stays, {.from_map = stays || !unit.stale})) {
            if (const std::optional<Edge> edge = way_out(battle, unit.side, to.at)) return march_off(step, unit, *edge);
            leave_field(step, unit, "falls back off the table, and is gone");
            return;
        }
        if (!stays) to = nearest_free_pose(battle, unit, {kept_on_table(battle, to.at, {}), to.facing});
        if (!unit.stale) slant = slant_of(unit.pose, to.at);
        run = retreat_to(step, unit, to, run);
    } else {
        reckon_move(step.battle(), unit, -run);
    }
    unit.said_to_be_in.reset();
    if (run < slack && retreat.length >= slack) return step.tell({"{} has no room to fall back, and stands", unit.id});
    const bool at_edge =
        run < retreat.length &&
        distance_to_edge(battle, unit.pose.at, nearest_edge(battle, unit.pose.at)) <= radius_of(battle, unit) + slack;
    step.tell({at_edge ? "{} falls back {}, to the table's edge" : "{} falls back {}", unit.id, run});
    const char* edge = at_edge ? ", to the table's edge" : "";
    if (slant == 0) return step.move(unit.id, {"fall back {}{}", run, edge});
    step.move(unit.id,
              {"fall back {}, slanting {}° to its {}{}", run, std::abs(slant), slant > 0 ? "left" : "right", edge});
}

/// Without the map, the edge by which the unit leaves, of those that its side has a goal to leave by.
std::optional<Edge> observe_way_out(Step& step, const Unit& unit) {
    constexpr int stays = -1;
    std::vector<Option> ways{{stays, "No, it stays on the table", 'N', "no"}};
    for (const Goal& goal : step.battle().goals) {
        const int edge = static_cast<int>(goal.edge);
        if (goal.kind == GoalKind::exit && goal.side == unit.side &&
            std::ranges::count(ways, edge, &Option::value) == 0)
            ways.push_back({edge, {"By the {} edge", key_of(edge_keys, goal.edge)}, 0, key_of(edge_keys, goal.edge)});
    }
    const int way =
        step.observe({{"off", unit.id}, unit.side, {"Does {} leave the table?", unit.id}, unit.id}, ways, stays, {});
    return way == stays ? std::nullopt : std::optional(static_cast<Edge>(way));
}

}  // namespace

void move_to(Step& step, Unit& unit, std::optional<Pose> to, std::optional<Length> ahead) {
    Battle& battle = step.battle();
    unit.said_to_be_in.reset();
    unit.stale = !to && unit.placed;
    if (!to) {
        if (const std::optional<Edge> edge = observe_way_out(step, unit)) return march_off(step, unit, *edge);
        if (ahead) reckon_move(battle, unit, *ahead);
        step.tell(!ahead              ? Phrase{"{} moves", unit.id}
                  : *ahead < Length{} ? Phrase{"{} moves back {}", unit.id, -*ahead}
                                      : Phrase{"{} moves {}", unit.id, *ahead});
        return;
    }
    if (const std::optional<Edge> edge = way_out(battle, unit.side, to->at); edge || !on_the_table(battle, to->at))
        return march_off(step, unit, edge.value_or(nearest_edge(battle, to->at)));
    if (enemy_near(battle, unit, *to, Length{1}) != nullptr) to->at = clear_run(battle, unit, *to, leeway);
    if (step.narrator()) {
        const Length run = distance(unit.pose.at, to->at);
        step.tell({run >= slack                     ? "{} moves {}"
                   : to->facing != unit.pose.facing ? "{} turns"
                                                    : "{} stays where it is",
                   unit.id, run});
    }
    place(battle, unit, *to);
}

void close_with(Step& step, Unit& unit, const Unit& target) {
    if (mapped(step.battle(), unit, target)) {
        if (closer_than(step.battle(), unit, target, slack)) return;
        const Pose square_on = contact_pose(step.battle(), unit, target);
        place(step.battle(), unit, nearest_free_pose(step.battle(), unit, square_on, &target));
    }
    step.move(unit.id, {"move into contact with {}", target.id});
}

void face(Step& step, Unit& unit, const Unit& target) {
    if (!mapped(step.battle(), unit, target) || in_arc(step.battle(), unit, target) ||
        closer_than(step.battle(), unit, target, inches(2)))
        return;
    unit.pose.facing = bearing(unit.pose.at, target.pose.at);
    step.tell({"{} turns to face {}", unit.id, target.id});
    step.move(unit.id, {"turn to face {}", target.id});
}

void fall_back(Step& step, Unit& unit, const Unit* enemy, Retreat retreat) {
    fall_back_toward(step, unit, way_back(step.battle(), unit, enemy), retreat);
}

void fall_back(Step& step, std::span<const UnitId> losers, const Unit& winner, Retreat retreat) {
    const Facing way = way_back(step.battle(), step.battle()[losers.front()], &winner);
    for (const UnitId id : losers) fall_back_toward(step, step.battle()[id], way, retreat);
}

void leave_field(Step& step, Unit& unit, const char* how) {
    if (unit.has_left()) return;
    unit.presence = Presence::gone;
    unit.hidden = false;
    step.tell({"{} {}", unit.id, std::string_view(how)});
    step.record("unit_gone", unit, -1, how, false);
}

void move_beside(Step& step, Unit& unit, const Unit& lead) {
    Battle& battle = step.battle();
    if (mapped(battle, unit, lead))
        place(battle, unit, nearest_free_pose(battle, unit, pose_beside(battle, unit, lead)));
    step.move(unit.id, {"move up beside {}", lead.id});
}

void march_toward(Step& step, Unit& unit, const Unit& lead, Length length) {
    if (mapped(step.battle(), unit, lead)) {
        const Length whole = std::max(length, distance(unit.pose.at, lead.pose.at));
        const Pose on{along(unit.pose.at, lead.pose.at, length, whole), unit.pose.facing};
        place(step.battle(), unit, nearest_free_pose(step.battle(), unit, on));
    }
    step.move(unit.id, {"march {} toward {}", length, lead.id});
}

void draw_off(Step& step, Unit& unit, const Unit& enemy, Retreat retreat, std::string_view verb) {
    const Battle& battle = step.battle();
    retreat.stays_on_table = true;
    Length run = retreat.length;
    if (mapped(battle, unit))
        run = retreat_to(step, unit, fall_back_pose(battle, unit, way_back(battle, unit, &enemy), retreat), run);
    step.tell({"{} {}s back {}", unit.id, verb, run});
    step.move(unit.id, {"{} back {}", verb, run});
}

Formation formation_ordered(Step& step, const Order& order, std::span<const Formation> formations) {
    const Unit& unit = step.battle()[*order.unit];
    std::vector<Option> options;
    for (const Formation formation : formations) {
        if (order.value == static_cast<int>(formation) + 1) return formation;
        if (formation != unit.formation)
            options.push_back({static_cast<int>(formation), {"{}", key_of(formation_keys, formation)}});
    }
    if (options.empty()) return unit.formation;
    return static_cast<Formation>(step.choose(
        {{"formation", unit.id}, unit.side, {"the new formation of {}", unit.id}, unit.id}, std::move(options)));
}

void take_formation(Step& step, Unit& unit, Formation formation) {
    unit.formation = formation;
    step.tell(
        {formation <= Formation::square ? "{} forms {}" : "{} is now {}", unit.id, key_of(formation_keys, formation)});
}

Order formation_order(ActionId action, UnitId unit, Formation formation) {
    return {.action = action, .unit = unit, .value = static_cast<int>(formation) + 1};
}

}  // namespace adjutant
