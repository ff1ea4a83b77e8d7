#pragma once

#include "core/engine/order.h"
#include "core/model/field.h"

// Reasons for refusing an order that several rule sets share.
namespace adjutant {

Ruling must_be_on_table(const Unit& unit);
Ruling must_belong_to(const Unit& unit, Side side);
/// Refuses with "23 has `done`" if the counter is set.
Ruling must_not_have(const Unit& unit, Counter<Unit> counter, const char* done);
Ruling must_be_in_reserve(const Battle& battle, const Unit& unit);
/// How far the unit would go to reach `to`, with each inch counted twice if it meets `slow` ground,
/// or less than once along a road that has a bonus.
Length cost_of_move(const Battle& battle, const Unit& unit, Point to, Ground slow);
/// How many actions of `each` a move of this cost takes.
inline int actions_to_cover(Length cost, Length each) {
    return (cost - slack + each - Length{1}).hundredths / each.hundredths;
}
Ruling must_reach(const Battle& battle, const Unit& unit, Point to, Ground slow, Length allowance);
Ruling must_keep_off(const Battle& battle, const Unit& unit, Pose to, Length keep_off);
/// A town has room for `usual` units, unless the scenario says otherwise. One that the enemy fills is entered only to
/// attack him.
Ruling must_have_room(const Battle& battle, const Unit& unit, Pose to, int usual);
/// The same for every unit that the order moves, each after those before it.
Ruling must_all_have_room(const Battle& battle, const Order& order, int usual);
/// Range and sight, where the map knows them.
Ruling must_have_shot(const Battle& battle, const Unit& firer, const Unit& target, Length range);
Ruling must_be_within(const Battle& battle, const Unit& unit, const Unit& target, Length reach);

}  // namespace adjutant
