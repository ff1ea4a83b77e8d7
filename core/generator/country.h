#pragma once

#include "core/generator/generator.h"
#include "core/generator/period.h"

namespace adjutant::generator {

/// The ground, laid out as if the attacker came from the north.
struct Country {
    Size size;
    std::vector<Terrain> terrain;
    // Positions in `terrain`.
    std::size_t town = 0;
    std::size_t village = 0;
    std::size_t heights = 0;
    std::optional<std::size_t> wall;  ///< Its first stretch faces north.
    std::string river;
    PerSide<Point> road_ends;  ///< Where the high road meets each baseline.
    Point side_road_end;

    Point middle_of(std::size_t feature) const;
};

/// Leaves the attacker's baseline clear, and puts the three named places where this kind of battle wants them.
Country lay_country(Size size, Kind kind, const Period& period, Dice& dice);

}  // namespace adjutant::generator
