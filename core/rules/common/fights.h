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
void record_win(Step& step, const Unit& lead);

/// The enemy in view that the unit touches on the map.
const Unit* touched_by(const Battle& battle, const Unit& unit);

/// Makes `foe` agree with the map, where there is one. A contact that nobody was seen to make is the active side's.
void link_contacts(Battle& battle, Counter<Unit> foe);

/// The order to fight the first contact that a unit of `side` has made.
std::optional<Order> first_contact(const Battle& battle, Side side, Counter<Unit> foe, ActionId action);

/// Every such order, for both sides.
std::vector<Order> all_contacts(const Battle& battle, Counter<Unit> foe, ActionId action);

/// The supports of one party, if the table names those that arrived. Otherwise they are to be thrown for.
std::optional<std::vector<UnitId>> supports_named(Step& step, const Unit& lead, std::vector<UnitId> free);

}  // namespace adjutant
