#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/ids.h"
#include "core/model/length.h"

namespace adjutant {

enum class TerrainKind : std::uint8_t { town, woods, ridge, works, rough, stream, road };

inline constexpr std::array<std::string_view, 7> terrain_keys{"town",  "woods",  "ridge", "works",
                                                              "rough", "stream", "road"};

/// Roads and streams follow their outline as a centre line. Every other kind fills it.
constexpr bool is_path(TerrainKind kind) {
    return kind == TerrainKind::stream || kind == TerrainKind::road;
}

inline constexpr Length path_width = inches(2);

struct Terrain {
    TerrainKind kind = TerrainKind::woods;
    std::string name;
    std::vector<Point> outline;
    bool objective = false;
    std::optional<Side> held_by;
    std::optional<int> holds;  ///< How many units a town has room for, where the rules set a limit.

    bool operator==(const Terrain&) const = default;
};

enum class Edge : std::uint8_t { north, east, south, west };

inline constexpr std::array<std::string_view, 4> edge_keys{"north", "east", "south", "west"};

/// The way that a side faces from its baseline.
constexpr Facing facing_from(Edge baseline) {
    return Facing(static_cast<int>(baseline) * 90 + 180);
}

}  // namespace adjutant
