#pragma once

#include <algorithm>

#include "core/model/field.h"

// Finds what lies in one part of the table without looking at all the rest.
namespace adjutant {

/// Calls `visit(id)` for each terrain feature whose box meets `box`.
template <class Visit>
void each_feature_near(const Battle& battle, const Box& box, Visit visit) {
    const TerrainIndex& index = battle.terrain_index;
    const auto west_of = [&](TerrainId id) { return battle.terrain_boxes[id].north_west.x; };
    auto id = std::ranges::lower_bound(index.from_west, box.north_west.x - index.widest, {}, west_of);
    for (; id != index.from_west.end() && west_of(*id) <= box.south_east.x; ++id) {
        if (battle.terrain_boxes[*id].meets(box)) visit(*id);
    }
}

/// Calls `visit(unit)` for each unit of `side` in view that may reach into `box`, in no set order.
template <class Visit>
void each_unit_near(const Battle& battle, Side side, const Box& box, Visit visit) {
    if (!battle.ranks) {
        for (const Unit& unit : battle.units) {
            if (unit.side == side && unit.in_view() && unit.placed &&
                box.grown(radius_of(battle, unit)).holds(unit.pose.at))
                visit(unit);
        }
        return;
    }
    const Box wider = box.grown(battle.ranks->widest);
    const std::vector<Ranks::Place>& places = battle.ranks->from_west[side];
    auto place =
        std::ranges::lower_bound(places, wider.north_west.x, {}, [](const Ranks::Place& each) { return each.at.x; });
    for (; place != places.end() && place->at.x <= wider.south_east.x; ++place) {
        if (!wider.holds(place->at)) continue;
        if (const Unit& unit = battle[place->unit]; unit.in_view() && unit.placed) visit(unit);
    }
}

/// The few enemies in view whose centres are nearest to a point, nearest first.
class Nearest {
public:
    Nearest(const Battle& battle, Side side, Point point);

    const Unit* const* begin() const { return units_.data(); }
    const Unit* const* end() const { return units_.data() + count_; }
    const Unit* first() const { return units_[0]; }

private:
    void consider(const Unit& enemy, long long remote);

    std::array<const Unit*, 4> units_{};
    std::array<long long, 4> remoteness_{};
    std::size_t count_ = 0;
};

/// Sorts the units from west to east, so that the searches above stay quick in a long simulation. From then on no
/// unit may be added, or moved except by place().
void keep_ranks(Battle& battle);

/// The one way in which a rule moves a unit.
void place(Battle& battle, Unit& unit, Pose to);

inline void place(Battle& battle, Unit& unit, Point at) {
    place(battle, unit, {at, unit.pose.facing});
}

}  // namespace adjutant
