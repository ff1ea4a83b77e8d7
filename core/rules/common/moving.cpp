#include "core/rules/common/common.h"

namespace adjutant {

bool Parties::has(UnitId unit) const {
    return std::ranges::count(attackers, unit) + std::ranges::count(defenders, unit) > 0;
}

std::vector<UnitId> Parties::all() const {
    std::vector<UnitId> units = attackers;
    units.insert(units.end(), defenders.begin(), defenders.end());
    return units;
}

void begin_fight(Step& step, const char* topic, const Parties& parties) {
    if (!step.narrator()) return;
    step.begin(
        topic,
        {"{} against {}", std::span<const UnitId>(parties.attackers), std::span<const UnitId>(parties.defenders)},
        parties.all());
}

void begin_shot(Step& step, const Unit& firer, const Unit& target, const char* topic) {
    if (!step.narrator()) return;
    const Phrase heading{"{} fires on {}", firer.id, target.id};
    step.begin(topic, heading, {firer.id, target.id});
    step.tell(heading);
}

void record_win(Step& step, const Unit& lead) {
    step.record("melee_won", lead, 1, "melee", false);
}

void move_to(Step& step, Unit& unit, std::optional<Pose> to) {
    if (!to) {
        step.tell({"{} moves", unit.id});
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
        if (!step.observe({unit.side, {"Does {} stay on the table as it falls back?", unit.id}},
                          on_the_table(battle, to.at), true)) {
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
        step.choose({unit.side, {"the new formation of {}", unit.id}, unit.id}, std::move(options), first));
}

void take_formation(Step& step, Unit& unit, Formation formation) {
    unit.formation = formation;
    step.tell(
        {formation <= Formation::square ? "{} forms {}" : "{} is now {}", unit.id, key_of(formation_keys, formation)});
}

Order formation_order(ActionId action, UnitId unit, Formation formation) {
    return {.action = action, .unit = unit, .value = static_cast<int>(formation) + 1};
}

const Unit* touched_by(const Battle& battle, const Unit& unit) {
    return mapped(battle, unit) ? enemy_near(battle, unit, unit.pose, slack + Length{1}) : nullptr;
}

void link_contacts(Battle& battle, Counter<Unit> foe) {
    for (Unit& unit : battle.units) {
        const auto other = unit_in(unit[foe]);
        if (!other) continue;
        const Unit& enemy = battle[*other];
        if (!unit.on_table() || !enemy.on_table() ||
            (mapped(battle, unit, enemy) && !closer_than(battle, unit, enemy, slack)))
            unit[foe] = 0;
    }
    for (Unit& unit : battle.units) {
        if (unit.side != battle.active || !unit.on_table() || unit[foe] != 0) continue;
        const Unit* enemy = touched_by(battle, unit);
        if (enemy != nullptr && unit_in((*enemy)[foe]) != unit.id) unit[foe] = as_counter(enemy->id);
    }
}

std::optional<Order> first_contact(const Battle& battle, Side side, Counter<Unit> foe, ActionId action) {
    for (const Unit& unit : battle.units) {
        const auto other = unit_in(unit[foe]);
        if (other && unit.side == side && unit.on_table() && battle[*other].on_table() && battle[*other].side != side)
            return Order{action, unit.id, other};
    }
    return std::nullopt;
}

void reset_all(Battle& battle, Counter<Unit> counter) {
    for (Unit& unit : battle.units) unit[counter] = 0;
}

const Unit* first_with(const Battle& battle, Side side, Counter<Unit> counter) {
    for (const Unit& unit : battle.units) {
        if (unit[counter] != 0 && unit.side == side && unit.on_table()) return &unit;
    }
    return nullptr;
}

}  // namespace adjutant
