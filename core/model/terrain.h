#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/ids.h"
#include "core/model/length.h"

namespace adjutant {

enum class TerrainKind : std::uint8_t { town, woods, ridge, works, rough, stream, road, river, bridge, ford, wall };

inline constexpr std::array<std::string_view, 11> terrain_keys{"town", "woods", "ridge",  "works", "rough", "stream",
                                                               "road", "river", "bridge", "ford",  "wall"};

/// Whether it may be drawn as a centre line.
constexpr bool may_be_path(TerrainKind kind) {
    return kind >= TerrainKind::stream;
}

constexpr bool is_crossing(TerrainKind kind) {
    return kind == TerrainKind::bridge || kind == TerrainKind::ford;
}

inline constexpr Length path_width = inches(2);

struct Terrain {
    TerrainKind kind = TerrainKind::woods;
    std::string name;
    std::vector<Point> outline;
    bool objective = false;
    std::optional<Side> held_by;
    std::optional<int> holds;  ///< How many units a town has room for, where the rules set a limit.
    int points = 0;            ///< For the side that holds it at the end.

    /// Whether it follows its outline as a centre line, and does not fill it. A bridge or a ford may do either.
    bool is_path() const { return may_be_path(kind) && (!is_crossing(kind) || outline.size() < 3); }
    bool operator==(const Terrain&) const = default;
};

enum class Edge : std::uint8_t { north, east, south, west };

inline constexpr std::array<std::string_view, 4> edge_keys{"north", "east", "south", "west"};

/// The way that a side faces from its baseline.
constexpr Facing facing_from(Edge baseline) {
    return Facing(static_cast<int>(baseline) * 90 + 180);
}

}  // namespace adjutant
