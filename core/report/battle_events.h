#pragma once

#include "core/history/record.h"
#include "core/model/battle.h"
#include "core/model/viewer.h"

// What happened, where and to whom, read from each step's order, events and changes.
namespace adjutant {

class Session;

/// A part of the field, as a report would call it.
struct Landmark {
    std::string name;   ///< "the Ridge", "the centre". Empty where only the table knows.
    std::string where;  ///< "on the Ridge", "in the centre".
    bool objective = false;
};

Landmark place_of(const Battle& battle, TerrainId feature);
/// The named feature that is nearest, or else the part of the table.
Landmark place_at(const Battle& battle, Point point);

/// In a BattleEvent, the kind of event for a stand that is lost from its zone. It was a loss when it went there.
inline constexpr const char* stand_died = "stand_died";

/// The facts of one step that a report may tell of, or of several that are told as one.
struct BattleEvent {
    enum class Kind : std::uint8_t { melee, volley, failed_test, capture, other };

    std::vector<int> steps;  ///< From 1.
    int bound = 0;
    Side active = Side::first;
    Kind kind = Kind::other;
    Side side = Side::first;             ///< Whoever attacked, fired, tested or took the place.
    PerSide<std::vector<UnitId>> units;  ///< All who fought, fired or were fired on, the leaders first.
    Landmark place;
    std::optional<std::pair<Point, Point>> line;  ///< From the unit to its target, if the map knew.
    std::string defences;                         ///< "the works", or the town, in which the target stood.
    std::optional<Side> winner;
    double winners_chance = 1;  ///< At the last throw of a melee, where that is a contest.
    PerSide<int> hits;          ///< Scored, in rules whose hits are markers.
    PerSide<int> reserves;      ///< The reserve Combat Points committed.
    bool told = false;          ///< A volley did its target some harm.
    bool from_hiding = false;
    bool again = false;  ///< Its captor has held the place before.
    std::vector<Event> events;
    std::vector<UnitId> driven;    ///< Those that fell back.
    std::vector<UnitId> emptied;   ///< Those that were left with no stand on the table, but may re-form.
    std::vector<UnitId> gone;      ///< Those that fled or were destroyed.
    std::vector<BrigadeId> spent;  ///< Those that lost their last officer.
    std::vector<BrigadeId> left;   ///< Those whose last unit went.

    UnitId lead(Side of) const { return units[of].front(); }
    bool is_fight() const { return kind == Kind::melee || kind == Kind::volley; }
    bool stormed() const { return winner == side && !defences.empty() && gave_way(lead(enemy_of(side))); }
    bool is_upset() const { return winners_chance < 0.3; }
    bool gave_way(UnitId unit) const;
    /// Takes in the units, hits, events and outcomes of a later one.
    void absorb(const BattleEvent& later);
};

/// What events cost, in each thing that rules count.
struct Loss {
    int officers = 0;
    int points = 0;  ///< Efficiency Points.
    int stands = 0;

    void take(const Event& event);
    bool any() const { return *this != Loss(); }
    bool operator==(const Loss&) const = default;
};

/// Oldest first, and only what the viewer may know.
std::vector<BattleEvent> battle_events_of(const Session& session, Viewer viewer);

}  // namespace adjutant
