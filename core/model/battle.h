#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "core/model/geometry.h"
#include "core/model/rule_value.h"
#include "core/model/script.h"
#include "core/model/terrain.h"
#include "core/model/unit.h"

namespace adjutant {

/// As the bound in which a brigade arrives: it waits for an event.
inline constexpr int by_event = 1'000;

struct Brigade {
    BrigadeId id;
    Side side = Side::first;
    DivisionId division;
    std::string name;
    std::string commander;
    std::string player;
    int priority = 0;  ///< Its place in its player's own order, lowest first.
    bool computer = false;
    int arrives = 0;  ///< The first bound in which it may come on, if the scenario names one.
    Counters<Brigade> counters;

    int& operator[](Counter<Brigade> counter) { return counters[counter]; }
    int operator[](Counter<Brigade> counter) const { return counters[counter]; }
    bool operator==(const Brigade&) const = default;
};

/// Brigades that name no division belong to a nameless one, which the side's own commander leads.
struct Division {
    DivisionId id;
    Side side = Side::first;
    std::string name;
    std::string commander;
    int rating = 0;            ///< 0 until it is diced.
    std::vector<Point> route;  ///< Where its commander has ridden, if the rules follow him. He stands at the end.
    Counters<Division> counters;

    int& operator[](Counter<Division> counter) { return counters[counter]; }
    int operator[](Counter<Division> counter) const { return counters[counter]; }
    bool operator==(const Division&) const = default;
};

struct Army {
    std::string name;
    std::string commander;
    int rating = 0;  ///< 0 until it is diced, and in rules that have none.
    std::string color;
    std::string briefing;
    Edge baseline = Edge::north;
    bool computer = false;
    bool app_dice = false;           ///< The app throws this side's dice unasked.
    std::optional<Level> level;      ///< The computer's, for this side. Until one is chosen it is a recruit.
    Temper temper = Temper::steady;  ///< A veteran's, and its secret.
    int planned_in = 0;              ///< The bound in which a veteran last reviewed its plan.
    Counters<Army> counters;

    int& operator[](Counter<Army> counter) { return counters[counter]; }
    int operator[](Counter<Army> counter) const { return counters[counter]; }
    bool operator==(const Army&) const = default;
};

/// Kept as counts, so that there is no order to leak.
struct Deck {
    std::vector<int> left;  ///< By card.
    std::vector<CardId> drawn;

    bool operator==(const Deck&) const = default;
};

struct Verdict {
    std::optional<Side> winner;
    std::string reason;
    bool broke = false;  ///< The loser was driven from the field, and did not choose to go.

    bool operator==(const Verdict&) const = default;
};

/// Laid from the table's north-west corner. Those round the outside have no far side.
struct Squares {
    static constexpr Length side = inches(40);

    int columns = 1;
    int rows = 1;

    int column_of(Length x) const { return std::clamp(x.hundredths / side.hundredths, 0, columns - 1); }
    int row_of(Length y) const { return std::clamp(y.hundredths / side.hundredths, 0, rows - 1); }
    std::size_t square(int column, int row) const {
        const int place = column * rows + row;
        return static_cast<std::size_t>(place);
    }

    bool operator==(const Squares&) const = default;
};

/// Derived from the terrain: see index_terrain().
struct TerrainIndex {
    Squares squares;
    /// The features whose boxes meet each square, one square after another, and from the west in each.
    std::vector<TerrainId> in_squares;
    std::vector<std::size_t> square_starts{0, 0};  ///< In `in_squares`, with its end last.
    std::vector<TerrainId> objectives;
    std::vector<TerrainId> objectives_from_west;  ///< By their centres.
    std::vector<TerrainId> rivers;
    std::vector<TerrainId> crossings;
    bool has_walls = false;

    std::span<const TerrainId> features_in(int column, int row) const {
        const std::size_t square = squares.square(column, row);
        return {in_squares.data() + square_starts[square], in_squares.data() + square_starts[square + 1]};
    }

    bool operator==(const TerrainIndex&) const = default;
};

/// Derived from the units, and only in a simulation: see keep_ranks().
struct Ranks {
    struct Place {
        Point at;
        UnitId unit;

        bool operator==(const Place&) const = default;
    };

    using Band = std::vector<Place>;  ///< From the west.

    /// A usual table is one band.
    static constexpr Length band_depth = inches(64);

    PerSide<std::vector<Band>> bands;  ///< From the north. The first and the last have no far side.
    int last_band = 0;
    Length widest;  ///< No unit's radius is more.

    std::size_t band_of(Length y) const {
        return static_cast<std::size_t>(std::clamp(y.hundredths / band_depth.hundredths, 0, last_band));
    }

    bool operator==(const Ranks&) const = default;
};

inline constexpr PhaseId set_up_phase{0};

/// Everything about a battle at one moment, as a plain value.
struct Battle {
    std::string title;
    std::string rules;
    std::string briefing;
    std::string victory;  ///< The scenario's own words on how it is won.
    Size table;
    Size base;
    bool uses_map = true;
    bool map_kept = false;              ///< The map is put away, but nothing has been played since.
    std::vector<RuleSetting> settings;  ///< Every rule value, so that the battle depends on no other file.

    List<TerrainId, Terrain> terrain;
    List<TerrainId, Box> terrain_boxes;  ///< Derived: see index_terrain().
    TerrainIndex terrain_index;
    PerSide<Army> sides;
    List<DivisionId, Division> divisions;
    List<BrigadeId, Brigade> brigades;
    List<UnitId, Unit> units;
    std::optional<Ranks> ranks;
    List<DeckId, Deck> decks;

    int bound = 1;
    int last_bound = 1;
    Side active = Side::first;
    PhaseId phase = set_up_phase;
    bool second_turn = false;          ///< In a phase in which both sides act, the first has finished.
    std::optional<UnitId> last_actor;  ///< In this phase.
    Counters<Battle> counters;
    std::optional<Verdict> verdict;
    bool app_cards = false;  ///< The app turns the cards unasked.
    bool umpired = true;     ///< Somebody who may know every secret has the laptop.

    std::vector<Goal> goals;
    std::vector<ScriptEvent> events;
    std::vector<Reminder> reminders;
    std::vector<ClubCard> cards;
    bool armies_break = true;
    // Those of `settings` that the map needs: see set_rule_values().
    int road_bonus = 0;
    bool fires_over_friends = false;
    bool stops_at_edge = false;
    Measure measure;

    Unit& operator[](UnitId id) { return units[id]; }
    const Unit& operator[](UnitId id) const { return units[id]; }
    Brigade& operator[](BrigadeId id) { return brigades[id]; }
    const Brigade& operator[](BrigadeId id) const { return brigades[id]; }
    Division& operator[](DivisionId id) { return divisions[id]; }
    const Division& operator[](DivisionId id) const { return divisions[id]; }
    Army& operator[](Side side) { return sides[side]; }
    const Army& operator[](Side side) const { return sides[side]; }
    int& operator[](Counter<Battle> counter) { return counters[counter]; }
    int operator[](Counter<Battle> counter) const { return counters[counter]; }
    bool operator==(const Battle&) const = default;
};

/// Finds the box round each terrain feature, so that most can be ruled out at a glance.
void index_terrain(Battle& battle);

void set_rule_values(Battle& battle, std::vector<RuleSetting> settings);

std::optional<UnitId> find_unit(const Battle& battle, UnitNumber number);

/// The names that in_measure() is to leave alone.
std::vector<std::string> measured_names(const Battle& battle);

/// By its name, in any letter case.
std::optional<Side> find_side(const Battle& battle, std::string_view name);

/// An unattached unit answers to its side's first division.
DivisionId division_of(const Battle& battle, const Unit& unit);

/// Whether it has units, and every one is hidden.
bool is_hidden(const Battle& battle, BrigadeId brigade);

/// The bound that a unit in reserve is waiting for, if that is still to come.
std::optional<int> due_in(const Battle& battle, const Unit& unit);

/// Whether the computer gives this unit its orders.
bool computer_commands(const Battle& battle, const Unit& unit);

inline bool is_veteran(const Battle& battle, Side side) {
    return battle[side].level == Level::veteran;
}

/// A number that is the same throughout one half-bound, and greater in the next.
inline int half_bound_of(const Battle& battle) {
    return battle.bound * 2 + static_cast<int>(battle.active);
}

/// The units for which `wanted` holds, in list order.
template <class Predicate>
std::vector<UnitId> units_where(const Battle& battle, Predicate wanted) {
    std::vector<UnitId> found;
    for (const Unit& unit : battle.units) {
        if (wanted(unit)) found.push_back(unit.id);
    }
    return found;
}

}  // namespace adjutant
