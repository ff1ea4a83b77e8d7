#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "core/model/ids.h"
#include "core/model/length.h"

// What the computer keeps in mind from one order to the next.
namespace adjutant {

enum class Level : std::uint8_t { recruit, veteran };

inline constexpr std::array<std::string_view, 2> level_keys{"recruit", "veteran"};

enum class Temper : std::uint8_t { cautious, steady, rash };

inline constexpr std::array<std::string_view, 3> temper_keys{"cautious", "steady", "rash"};

enum class Duty : std::uint8_t { attack, hold, screen, reserve };

inline constexpr std::array<std::string_view, 4> duty_keys{"attack", "hold", "screen", "reserve"};

struct Move {
    Pose to;
    std::optional<UnitId> target;  ///< Whom the unit attacks from there.

    bool operator==(const Move&) const = default;
};

/// A move that looking ahead found better than the unit's own choice. It holds for one half-bound, from one place.
struct Intent {
    int half_bound = 0;
    Point from;
    Move move;

    bool operator==(const Intent&) const = default;
};

/// A unit's part in a veteran's plan. It is its side's secret.
struct Task {
    Duty duty = Duty::hold;
    Pose post;                        ///< Its place in its brigade's line, when that has arrived.
    std::optional<TerrainId> ground;  ///< What it is to take or hold.
    int presses_in = 0;               ///< Until this bound an attack stands off and shoots.
    std::optional<Intent> intent;

    bool operator==(const Task&) const = default;
};

struct Assignment {
    UnitId unit;
    Task task;

    bool operator==(const Assignment&) const = default;
};

/// Units that are not listed keep the tasks that they have.
using Plan = std::vector<Assignment>;

/// What the table said of a unit that the computer commands without the map.
struct Glance {
    UnitId nearest;
    Length range;
    int half_bound = 0;    ///< When it was said: see half_bound_of().
    bool charged = false;  ///< Since then it has moved into contact.

    bool operator==(const Glance&) const = default;
};

}  // namespace adjutant
