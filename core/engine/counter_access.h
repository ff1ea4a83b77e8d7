#pragma once

#include "core/engine/declaration.h"
#include "core/model/battle.h"

namespace adjutant {

/// A declared counter of the owner at `index`, for code that knows no rule set. `AnyBattle` may be const.
template <class AnyBattle>
auto& counter_of(AnyBattle& battle, const CounterSpec& spec, int index) {
    switch (spec.owner) {
    case Owner::unit: return battle[UnitId(index)].counters.slots[spec.slot];
    case Owner::brigade: return battle[BrigadeId(index)].counters.slots[spec.slot];
    case Owner::division: return battle[DivisionId(index)].counters.slots[spec.slot];
    case Owner::side: return battle[static_cast<Side>(index)].counters.slots[spec.slot];
    default: return battle.counters.slots[spec.slot];
    }
}

/// How many there are of this kind of owner.
inline int owners_in(const Battle& battle, Owner owner) {
    switch (owner) {
    case Owner::unit: return count_of(battle.units);
    case Owner::brigade: return count_of(battle.brigades);
    case Owner::division: return count_of(battle.divisions);
    case Owner::side: return 2;
    default: return 1;
    }
}

/// The side that the owner at `index` belongs to.
inline Side side_owning(const Battle& battle, Owner owner, int index) {
    switch (owner) {
    case Owner::unit: return battle[UnitId(index)].side;
    case Owner::brigade: return battle[BrigadeId(index)].side;
    case Owner::division: return battle[DivisionId(index)].side;
    case Owner::side: return static_cast<Side>(index);
    default: return battle.active;
    }
}

/// A value that is also a formation of the map's gives the counter that shape.
inline void set_state(Unit& unit, const CounterSpec& state, int value) {
    const auto shape = [&](int of) {
        return from_key<Formation>(formation_keys, state.values[static_cast<std::size_t>(of)]);
    };
    int& now = unit.counters.slots[state.slot];
    if (shape(value) || shape(now)) unit.formation = shape(value).value_or(Formation::line);
    now = value;
}

// A counter holds a unit as its id plus one, so that 0 is none.
constexpr int as_counter(UnitId unit) {
    return unit.value + 1;
}

constexpr std::optional<UnitId> unit_in(int counter) {
    return counter == 0 ? std::nullopt : std::optional(UnitId(counter - 1));
}

}  // namespace adjutant
