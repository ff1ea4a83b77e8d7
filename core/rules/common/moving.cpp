#include "core/rules/common/moving.h"

#include "core/model/nearby.h"
#include "core/model/placement.h"

namespace adjutant {

void move_to(Step& step, Unit& unit, std::optional<Pose> to, std::optional<Length> ahead) {
    if (!to) {
        step.tell(ahead ? Phrase{"{} moves {}", unit.id, *ahead} : Phrase{"{} moves", unit.id});
        return;
    }
    if (step.narrator()) {
        const Length run = distance(unit.pose.at, to->at);
        step.tell(run < slack ? Phrase{"{} turns", unit.id} : Phrase{"{} moves {}", unit.id, run});
    }
    place(step.battle(), unit, *to);
}

void close_with(Step& step, Unit& unit, const Unit& target) {
    if (mapped(step.battle(), unit, target)) {
        if (closer_than(step.battle(), unit, target, slack)) return;
        place(step.battle(), unit, contact_pose(step.battle(), unit, target));
    }
    step.move(unit.id, {"move into contact with {}", target.id});
}

void face(Step& step, Unit& unit, const Unit& target) {
    if (!mapped(step.battle(), unit, target) || in_arc(step.battle(), unit, target) ||
        closer_than(step.battle(), unit, target, inches(2)))
        return;
    unit.pose.facing = bearing(unit.pose.at, target.pose.at);
    step.move(unit.id, {"turn to face {}", target.id});
}

void fall_back(Step& step, Unit& unit, const Unit* enemy, Length length) {
    const Battle& battle = step.battle();
    if (!unit.on_table()) return;
    if (mapped(battle, unit)) {
        const Pose to = fall_back_pose(battle, unit, enemy, length);
        if (!step.observe({{"stays", unit.id}, unit.side, {"Does {} stay on the table as it falls back?", unit.id}},
                          on_the_table(battle, to.at), {.from_map = true})) {
            leave_field(step, unit, "falls back off the table, and is gone");
            return;
        }
        if (const Length run = distance(unit.pose.at, to.at); run < length - slack || run > length + slack)
            length = run;
        place(step.battle(), unit, kept_on_table(battle, to.at, {}));
    }
    unit.said_to_be_in.reset();
    step.tell({"{} falls back", unit.id});
    step.move(unit.id, {"fall back {}", length});
}

void leave_field(Step& step, Unit& unit, const char* how) {
    if (unit.presence == Presence::gone) return;
    unit.presence = Presence::gone;
    unit.hidden = false;
    step.tell({"{} {}", unit.id, std::string_view(how)});
    step.record("unit_gone", unit, -1, how, false);
}

void come_on(Step& step, Unit& unit) {
    const Battle& battle = step.battle();
    if (battle.uses_map) {
        place(step.battle(), unit, baseline_pose(battle, unit));
    }
    unit.presence = Presence::on_table;
    unit.hidden = false;
    step.tell({"{} comes on at its baseline", unit.id});
}

void move_beside(Step& step, Unit& unit, const Unit& lead) {
    if (mapped(step.battle(), unit, lead)) place(step.battle(), unit, pose_beside(step.battle(), unit, lead));
    step.move(unit.id, {"move up beside {}", lead.id});
}

void march_toward(Step& step, Unit& unit, const Unit& lead, Length length) {
    if (mapped(step.battle(), unit, lead)) {
        const Length whole = std::max(length, distance(unit.pose.at, lead.pose.at));
        place(step.battle(), unit, along(unit.pose.at, lead.pose.at, length, whole));
    }
    step.move(unit.id, {"march {} toward {}", length, lead.id});
}

void draw_off(Step& step, Unit& unit, const Unit& enemy, Length length, const char* how) {
    Battle& battle = step.battle();
    if (mapped(battle, unit))
        place(battle, unit, kept_on_table(battle, fall_back_pose(battle, unit, &enemy, length).at, inches(1)));
    step.move(unit.id, {how, length});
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
    const int first = options[0].value;
    return static_cast<Formation>(
        step.choose({{"formation", unit.id}, unit.side, {"the new formation of {}", unit.id}, unit.id},
                    std::move(options), {first}));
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
