#pragma once

#include "core/engine/counter_access.h"
#include "core/engine/order.h"
#include "core/engine/step.h"

// Who is in a fight, and how it is shown.
namespace adjutant {

/// The units on each side of a fight, lead unit first.
struct Parties {
    std::vector<UnitId> attackers;
    std::vector<UnitId> defenders;

    std::vector<UnitId>& of(Winner party) { return party == Winner::attacker ? attackers : defenders; }
    std::vector<UnitId>& against(Winner party) { return party == Winner::attacker ? defenders : attackers; }
    bool has(UnitId unit) const;
    std::vector<UnitId> all() const;
};

/// Starts a page headed "11, 12 against 51, 52".
void begin_fight(Step& step, const char* topic, const Parties& parties);
/// Starts a page, and a line of the log, that says "11 fires on 51".
void begin_shot(Step& step, const Unit& firer, const Unit& target, const char* topic = "Fire");
/// Records every unit that adds to a melee besides the two that lead. With `tell`, the log names them.
void record_supports(Step& step, const Parties& parties, bool tell);
void record_win(Step& step, const Unit& lead);

/// The enemy in view that the unit touches on the map.
const Unit* touched_by(const Battle& battle, const Unit& unit);

/// Only a unit that has moved into contact attacks. Sets its `foe` if it has, since it stood at `from`.
void note_contact(Step& step, Unit& unit, Counter<Unit> foe, Point from);

/// Refuses an attack by a unit that, by the map, has not.
Ruling must_have_charged(const Battle& battle, const Unit& unit, Counter<Unit> foe);

/// Clears the `foe` of each unit that is no longer in contact with it.
void drop_broken_contacts(Battle& battle, Counter<Unit> foe);

/// Puts markers on a unit, and says so.
void take_markers(Step& step, Unit& unit, int markers);

/// The order to fight the first contact that a unit of `side` has made.
std::optional<Order> first_contact(const Battle& battle, Side side, Counter<Unit> foe, ActionId action);

/// Every such order, for both sides.
std::vector<Order> all_contacts(const Battle& battle, Counter<Unit> foe, ActionId action);

/// The supports of one party, if the table names those that arrived. Otherwise they are to be thrown for.
std::optional<std::vector<UnitId>> supports_named(Step& step, const Unit& lead, std::vector<UnitId> free);

}  // namespace adjutant
