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

/// In a incident, the kind of event for a stand that is lost from its zone. It was counted as a loss when it went
/// there.
inline constexpr const char* stand_died = "stand_died";

/// A step that a report may tell of.
struct BattleEvent {
    enum class Kind : std::uint8_t { melee, volley, capture, other };

    int step = 0;  ///< From 1.
    int bound = 0;
    Kind kind = Kind::other;
    Side side = Side::first;
    std::optional<UnitId> unit;  ///< Who attacked, fired, tested or took the place.
    std::optional<UnitId> target;
    Landmark place;
    std::optional<std::pair<Point, Point>> line;  ///< From the unit to its target, if the map knew.
    std::optional<TerrainKind> defences;          ///< The town or works that the target stood in.
    bool won = false;
    double winners_chance = 1;  ///< At the last throw of a melee, where that is a contest.
    int hits = 0;
    bool from_hiding = false;
    bool wavered = false;  ///< The unit failed a morale test.
    bool again = false;    ///< The place has changed hands before.
    std::vector<Event> events;
    std::vector<BrigadeId> spent;    ///< Those that lost their last officer.
    std::vector<BrigadeId> revived;  ///< Those that were spent, and got one.
    std::vector<BrigadeId> left;     ///< Those whose last unit went.
};

/// Oldest first, and only what the viewer may know.
std::vector<BattleEvent> battle_events_of(const Session& session, Viewer viewer);

}  // namespace adjutant
