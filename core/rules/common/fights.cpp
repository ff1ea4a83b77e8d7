#include "core/rules/common/fights.h"

#include <algorithm>

#include "core/model/field.h"
#include "core/model/placement.h"

namespace adjutant {
namespace {

/// The enemy that the unit has made contact with, while both are there.
std::optional<UnitId> contact_of(const Battle& battle, const Unit& unit, Counter<Unit> foe) {
    const auto other = unit_in(unit[foe]);
    return other && unit.on_table() && battle[*other].on_table() && battle[*other].side != unit.side ? other
                                                                                                     : std::nullopt;
}

}  // namespace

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

void record_supports(Step& step, const Parties& parties, bool tell) {
    if (!step.narrator()) return;
    for (const std::span<const UnitId> party : {std::span(parties.attackers), std::span(parties.defenders)}) {
        for (const UnitId id : party.subspan(1)) step.record("melee_joined", step.battle()[id], 0, "melee", false);
        if (tell && party.size() > 1) step.tell({"Fighting beside {}: {}", party[0], party.subspan(1)});
    }
}

void record_win(Step& step, const Unit& lead) {
    step.record("melee_won", lead, 1, "melee", false);
}

const Unit* touched_by(const Battle& battle, const Unit& unit) {
    return mapped(battle, unit) ? enemy_near(battle, unit, unit.pose, slack + Length{1}) : nullptr;
}

void note_contact(Step& step, Unit& unit, Counter<Unit> foe, Point from) {
    if (unit.on_table() && within(from, unit.pose.at, slack - leeway)) return;
    const Unit* enemy = unit.on_table() ? touched_by(step.battle(), unit) : nullptr;
    unit[foe] = enemy != nullptr ? as_counter(enemy->id) : 0;
    if (enemy != nullptr) step.tell({"{} is in contact with {}", unit.id, enemy->id});
}

Ruling must_have_charged(const Battle& battle, const Unit& unit, Counter<Unit> foe) {
    if (unit[foe] != 0 || !believed(battle, unit)) return std::nullopt;
    return Refusal{{"On the map {} has not just moved into contact, so it does not attack.", unit.id}};
}

void take_markers(Step& step, Unit& unit, int markers) {
    if (markers <= 0) return;
    unit.markers += markers;
    step.tell({unit.markers > markers ? "{} takes {}, making {}" : "{} takes {}", unit.id, Count{markers, "marker"},
               unit.markers});
}

void drop_broken_contacts(Battle& battle, Counter<Unit> foe) {
    for (Unit& unit : battle.units) {
        const auto other = unit_in(unit[foe]);
        if (!other) continue;
        const Unit& enemy = battle[*other];
        if (!unit.on_table() || !enemy.on_table() ||
            (mapped(battle, unit, enemy) && !closer_than(battle, unit, enemy, slack)))
            unit[foe] = 0;
    }
}

std::optional<Order> first_contact(const Battle& battle, Side side, Counter<Unit> foe, ActionId action) {
    for (const Unit& unit : battle.units) {
        if (const auto other = unit.side == side ? contact_of(battle, unit, foe) : std::nullopt)
            return Order{action, unit.id, other};
    }
    return std::nullopt;
}

std::vector<Order> all_contacts(const Battle& battle, Counter<Unit> foe, ActionId action) {
    std::vector<Order> contacts;
    for (const Unit& unit : battle.units) {
        const auto other = contact_of(battle, unit, foe);
        const bool receives = other && unit.side != battle.active && contact_of(battle, battle[*other], foe) == unit.id;
        if (other && !receives) contacts.push_back({action, unit.id, other});
    }
    return contacts;
}

std::optional<std::vector<UnitId>> supports_named(Step& step, const Unit& lead, std::vector<UnitId> free) {
    return step.joined({{"with", lead.id}, lead.side, {"who came up to support {}?", lead.id}, lead.id},
                       std::move(free), "support");
}

}  // namespace adjutant
