#pragma once

#include <algorithm>

#include "core/model/field.h"

// Finds what lies in one part of the table without looking at all the rest.
namespace adjutant {

/// Calls `visit(id)` for each terrain feature whose box holds `point`, from the west.
template <class Visit>
void each_feature_at(const Battle& battle, Point point, Visit visit) {
    const TerrainIndex& index = battle.terrain_index;
    for (const TerrainId id : index.features_in(index.squares.column_of(point.x), index.squares.row_of(point.y))) {
        if (battle.terrain_boxes[id].holds(point)) visit(id);
    }
}

/// Calls `visit(id)` for each terrain feature whose box meets `box`, in no set order.
template <class Visit>
void each_feature_near(const Battle& battle, const Box& box, Visit visit) {
    const TerrainIndex& index = battle.terrain_index;
    const int west = index.squares.column_of(box.north_west.x);
    const int east = index.squares.column_of(box.south_east.x);
    const int north = index.squares.row_of(box.north_west.y);
    const int south = index.squares.row_of(box.south_east.y);
    for (int column = west; column <= east; ++column) {
        for (int row = north; row <= south; ++row) {
            for (const TerrainId id : index.features_in(column, row)) {
                const Box& own = battle.terrain_boxes[id];
                // One that is in several of these squares is taken in the first.
                if (own.meets(box) && (column == west || own.north_west.x >= Squares::side * column) &&
                    (row == north || own.north_west.y >= Squares::side * row))
                    visit(id);
            }
        }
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
    const std::size_t last = battle.ranks->band_of(wider.south_east.y);
    for (std::size_t band = battle.ranks->band_of(wider.north_west.y); band <= last; ++band) {
        const Ranks::Band& places = battle.ranks->bands[side][band];
        auto place = std::ranges::lower_bound(places, wider.north_west.x, {},
                                              [](const Ranks::Place& each) { return each.at.x; });
        for (; place != places.end() && place->at.x <= wider.south_east.x; ++place) {
            if (!wider.holds(place->at)) continue;
            if (const Unit& unit = battle[place->unit]; unit.in_view() && unit.placed) visit(unit);
        }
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
    /// No place in the band is nearer to `point`, from north to south, than `edge` is.
    void search(const Battle& battle, const Ranks::Band& band, Point point, Length edge);
    void consider(const Unit& enemy, long long remote);

    std::array<const Unit*, 4> units_{};
    std::array<long long, 4> remoteness_{};
    std::size_t count_ = 0;
};

/// Sorts the units by where they stand, so that the searches above stay quick in a long simulation. From then on no
/// unit may be added, or moved except by place().
void keep_ranks(Battle& battle);

/// The one way in which a rule moves a unit.
void place(Battle& battle, Unit& unit, Pose to);

inline void place(Battle& battle, Unit& unit, Point at) {
    place(battle, unit, {at, unit.pose.facing});
}

}  // namespace adjutant
