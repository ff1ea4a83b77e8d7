#pragma once

#include <numeric>

#include "core/campaign/theatre.h"

// A campaign at one moment, as a plain value.
namespace adjutant::campaign {

/// A force's orders, which stand until it arrives or fights. With neither `to` nor `leaves`, it holds its square.
struct March {
    std::optional<Square> to;
    bool leaves = false;   ///< By the south edge, where that is soonest reached.
    bool supports = true;  ///< It joins a battle in the next square.

    bool operator==(const March&) const = default;
};

enum class Fate : std::uint8_t { on_map, left, destroyed, surrendered };

inline constexpr std::array<std::string_view, 4> fate_keys{"on_map", "left", "destroyed", "surrendered"};

/// What the enemy last saw of a force.
struct Sighting {
    Square at;
    int turn = 0;  ///< 0 for before the first.
    int stands = 0;

    bool operator==(const Sighting&) const = default;
};

struct Force {
    Square at;
    Fate fate = Fate::on_map;
    std::vector<int> stands;  ///< By regiment.
    int lost = 0;             ///< For good, in battle or by surrender.
    int regained = 0;         ///< By rest.
    March orders;
    bool busy = false;  ///< It has marched or fought in this turn.
    std::optional<Sighting> seen;

    bool on_map() const { return fate == Fate::on_map; }
    int strength() const { return std::reduce(stands.begin(), stands.end()); }
    bool operator==(const Force&) const = default;
};

enum class Arrival : std::uint8_t { present, late, neighbour };

inline constexpr std::array<std::string_view, 3> arrival_keys{"present", "late", "neighbour"};

/// One regiment's part in a battle.
struct Troop {
    int regiment = 0;
    UnitNumber number;
    int stands = 0;    ///< As the battle began.
    int lost = 0;      ///< On the table.
    int returned = 0;  ///< Of those lost.

    bool operator==(const Troop&) const = default;
};

/// One force's part in a battle.
struct Contingent {
    ForceId force;
    Arrival arrival = Arrival::present;
    std::vector<Troop> troops;

    int total(int Troop::* count) const {
        int sum = 0;
        for (const Troop& troop : troops) sum += troop.*count;
        return sum;
    }
    bool operator==(const Contingent&) const = default;
};

enum class Settled : std::uint8_t { not_yet, on_table, by_computer, typed };

inline constexpr std::array<std::string_view, 4> settled_keys{"not_yet", "on_table", "by_computer", "typed"};

using MeetingId = Id<struct MeetingTag>;
/// A battle kept in the campaign's file, by the number of the step that began it.
using FightId = Id<struct FightTag>;

struct Meeting {
    int turn = 0;
    Square at;
    std::optional<Side> holder;  ///< The side that was there first.
    std::vector<Contingent> contingents;
    std::string table;  ///< The scenario as the game master edited it, until it is begun or settled.
    std::optional<FightId> fight;
    Settled settled = Settled::not_yet;
    std::optional<Side> winner;
    bool broke = false;

    bool open() const { return settled == Settled::not_yet; }
    bool operator==(const Meeting&) const = default;
};

/// How a battle ended.
struct Result {
    std::optional<Side> winner;
    bool broke = false;              ///< The loser was forced to withdraw.
    std::map<UnitNumber, int> lost;  ///< Stands lost on the table. A unit that is left out lost none.
};

enum class Stage : std::uint8_t { orders, battles, finished };

inline constexpr std::array<std::string_view, 3> stage_keys{"orders", "battles", "finished"};

struct State {
    int turn = 1;
    Stage stage = Stage::orders;
    PerSide<bool> sealed;
    PerSide<bool> computer;
    List<ForceId, Force> forces;
    std::vector<Side> towns;  ///< Who holds each.
    std::vector<bool> burnt;  ///< By depot.
    List<MeetingId, Meeting> meetings;
    int score = 0;
    std::optional<Side> winner;

    int turns_done() const { return stage == Stage::finished ? turn : turn - 1; }
    bool operator==(const State&) const = default;
};

/// One line of a dispatch.
struct News {
    int turn = 0;
    std::optional<Side> secret_of;
    std::string text;

    bool operator==(const News&) const = default;
};

/// JSON, for the campaign's file.
std::string state_text(const State& state);
/// Throws InputError unless it is a state that `theatre` could be in.
State read_state(std::string_view text, const Theatre& theatre);

/// The ids of a list, in order.
template <class Key, class T>
std::vector<Key> ids_of(const List<Key, T>& list) {
    std::vector<Key> ids;
    for (Key id; list.has(id); ++id.value) ids.push_back(id);
    return ids;
}

}  // namespace adjutant::campaign
