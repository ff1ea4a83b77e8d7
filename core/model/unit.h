#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/computer_plan.h"
#include "core/model/counters.h"
#include "core/model/ids.h"
#include "core/model/length.h"
#include "core/model/terrain.h"

namespace adjutant {

enum class Formation : std::uint8_t { line, column, square, limbered, unlimbered, mounted, dismounted };

inline constexpr std::array<std::string_view, 7> formation_keys{"line",       "column",  "square",    "limbered",
                                                                "unlimbered", "mounted", "dismounted"};

/// Rules that do not mix stands within a unit count every stand as the first kind.
enum class StandKind : std::uint8_t { infantry, tank, artillery };

inline constexpr std::array stand_kinds{StandKind::infantry, StandKind::tank, StandKind::artillery};
inline constexpr std::array<std::string_view, 3> stand_keys{"infantry", "tank", "artillery"};

struct Stands {
    std::array<int, 3> of_kind{};

    constexpr int& operator[](StandKind kind) { return of_kind[static_cast<std::size_t>(kind)]; }
    constexpr int operator[](StandKind kind) const { return of_kind[static_cast<std::size_t>(kind)]; }
    constexpr int total() const { return of_kind[0] + of_kind[1] + of_kind[2]; }
    bool operator==(const Stands&) const = default;
};

enum class Presence : std::uint8_t {
    on_table,
    reserve,      ///< Yet to come on.
    emptied,      ///< Has no stand on the table, but may re-form from its zone.
    gone,         ///< Fled, destroyed or removed. It keeps whatever stands it had.
    marched_off,  ///< Has left by its own choice, and is no loss.
};

inline constexpr std::array<std::string_view, 5> presence_keys{"on_table", "reserve", "emptied", "gone", "marched_off"};

/// Ours: none of the author's rules has grades.
enum class Grade : std::uint8_t { raw, regular, veteran, elite };

inline constexpr std::array<std::string_view, 4> grade_keys{"raw", "regular", "veteran", "elite"};

/// One line of reserve Combat Points on a data sheet.
struct ReserveLine {
    std::string situation;
    int points = 0;
    int spent = 0;

    int left() const { return points - spent; }
    bool operator==(const ReserveLine&) const = default;
};

/// A named number of a unit or its type, in a club's own rules.
struct Stat {
    std::string name;
    double value = 0;

    bool operator==(const Stat&) const = default;
};

struct Unit {
    UnitId id;
    UnitNumber number;
    Side side = Side::first;
    Presence presence = Presence::on_table;
    Formation formation = Formation::line;
    bool hidden = false;
    bool placed = false;  ///< Whether `pose` means anything.
    bool stale = false;   ///< Its figures may have moved while the map was not in use.
    Pose pose;
    std::optional<TerrainKind> said_to_be_in;  ///< Without the map: the likely answer when it is next asked.
    std::optional<BrigadeId> brigade;
    Stands stands;
    Stands in_zone;
    Stands lost;
    int figures = 0;
    int markers = 0;
    Counters<Unit> counters;
    std::string name;
    std::string type;
    std::vector<ReserveLine> reserves;
    std::optional<Task> task;
    std::optional<Glance> glance;
    Grade grade = Grade::regular;
    std::optional<Pose> enters;   ///< Where it is to come on, if not at its baseline.
    std::optional<Edge> left_by;  ///< Where it marched off, if that is known.
    std::vector<Stat> stats;      ///< Where they differ from those of its type.
    std::string player;           ///< Of one outside any brigade. Without one it is all its side's players'.

    bool on_table() const { return presence == Presence::on_table; }
    /// On the table for the enemy to see.
    bool in_view() const { return on_table() && !hidden; }
    bool has_left() const { return presence == Presence::gone || presence == Presence::marched_off; }
    int full_strength() const { return stands.total() + in_zone.total() + lost.total(); }
    int& operator[](Counter<Unit> counter) { return counters[counter]; }
    int operator[](Counter<Unit> counter) const { return counters[counter]; }
    bool operator==(const Unit&) const = default;
};

/// The key of an enumerator in one of the `*_keys` tables.
template <class Enum, std::size_t N>
constexpr std::string_view key_of(const std::array<std::string_view, N>& keys, Enum value) {
    return keys[static_cast<std::size_t>(value)];
}

template <class Enum, std::size_t N>
constexpr std::optional<Enum> from_key(const std::array<std::string_view, N>& keys, std::string_view key) {
    for (std::size_t i = 0; i < N; ++i) {
        if (keys[i] == key) return static_cast<Enum>(i);
    }
    return std::nullopt;
}

}  // namespace adjutant
