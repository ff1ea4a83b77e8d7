#pragma once

#include <initializer_list>
#include <optional>

#include "core/model/battle.h"

// What the map says: distances, arcs, sight and ground. A hidden unit is not on the table, so it blocks nothing.
namespace adjutant {

/// The map is a sketch, so a distance counts as met when it is this close.
inline constexpr Length slack{25};

/// Counters that overlap by less than this only stand side by side.
inline constexpr Length leeway{10};

/// A set of terrain kinds.
class Ground {
public:
    constexpr Ground() = default;
    constexpr Ground(std::initializer_list<TerrainKind> kinds) {
        for (const TerrainKind kind : kinds) add(kind);
    }
    constexpr void add(TerrainKind kind) { bits_ |= 1U << static_cast<unsigned>(kind); }
    constexpr bool has(TerrainKind kind) const { return (bits_ >> static_cast<unsigned>(kind) & 1U) != 0; }
    constexpr bool has_any(Ground other) const { return (bits_ & other.bits_) != 0; }
    bool operator==(const Ground&) const = default;

private:
    unsigned bits_ = 0;
};

inline constexpr Ground cover_ground{TerrainKind::woods, TerrainKind::town, TerrainKind::works};
inline constexpr Ground rough_ground{TerrainKind::woods, TerrainKind::town, TerrainKind::rough, TerrainKind::stream};

enum class Aspect : std::uint8_t { front, flank, rear };

/// Whether the map follows this unit.
inline bool mapped(const Battle& battle, const Unit& unit) {
    return battle.uses_map && unit.placed;
}

inline bool mapped(const Battle& battle, const Unit& a, const Unit& b) {
    return mapped(battle, a) && b.placed;
}

/// Whether the map may also be believed about it, without asking.
inline bool believed(const Battle& battle, const Unit& unit) {
    return mapped(battle, unit) && !unit.stale;
}

inline bool believed(const Battle& battle, const Unit& a, const Unit& b) {
    return believed(battle, a) && believed(battle, b);
}

/// The counters on the table that may not be where their figures are.
int stale_counters(const Battle& battle);

Size size_of(const Battle& battle, const Unit& unit);

/// No part of the unit is further than this from its centre.
Length radius_of(const Battle& battle, const Unit& unit);

Footprint shape_of(const Battle& battle, const Unit& unit);

/// Its shape less the leeway all round.
Footprint inner_shape_of(const Battle& battle, const Unit& unit);

bool overlap(const Battle& battle, const Unit& a, const Unit& b);

/// Between the nearest edges.
Length gap(const Battle& battle, const Unit& a, const Unit& b);

/// As `gap(a, b) <= reach`, but quick for units that are far apart.
bool closer_than(const Battle& battle, const Unit& a, const Unit& b, Length reach);

bool lies_in(const Battle& battle, TerrainId feature, Point point);
Ground ground_at(const Battle& battle, Point point);

/// The town at `point`, if other units of either side fill it. Unless the scenario says otherwise it holds `usual`
/// units, where 0 means that these rules set no limit.
std::optional<TerrainId> full_town_at(const Battle& battle, const Unit& unit, Point point, int usual);

/// The ground under a unit's centre, or open ground without the map. A wall that it lines counts as works.
Ground ground_of(const Battle& battle, const Unit& unit);

/// Whether the line from `from` to `to` starts in, or enters, slow ground of these kinds. If any ground is
/// slow, so are a ford and a wall.
bool passes_through(const Battle& battle, Point from, Point to, Ground kinds);

Aspect aspect_from(const Battle& battle, const Unit& target, Point point);

/// The side of `target` on which `attacker` stands, or its front without the map.
Aspect aspect_of(const Battle& battle, const Unit& target, const Unit& attacker);

/// Whether any part of `target` is within 45 degrees of the firer's front.
bool in_arc(const Battle& battle, const Unit& firer, const Unit& target);

/// Units, towns, crests and more than 2" of woods block sight.
bool sees(const Battle& battle, const Unit& from, const Unit& to);
/// As if `from` stood at `place`.
bool sees(const Battle& battle, const Unit& from, Point place, const Unit& to);

bool on_the_table(const Battle& battle, Point point);

/// The enemy in view whose centre is nearest to `point`.
const Unit* nearest_enemy(const Battle& battle, Side side, Point point);

}  // namespace adjutant
