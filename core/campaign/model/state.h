#pragma once

#include <cstdint>
#include <map>
#include <set>

#include "core/campaign/model/theatre.h"

// A campaign at one moment, as a plain value.
namespace adjutant::campaign {

using ForceId = Id<struct ForceTag>;

enum class Stance : std::uint8_t {
    attack,    ///< It fights whatever it meets.
    hold,      ///< It fights where it stands, but halts short of an enemy in its way.
    withdraw,  ///< It attacks too, but refuses a battle in which it is outnumbered.
};

inline constexpr std::array<std::string_view, 3> stance_keys{"attack", "hold", "withdraw"};

/// A force's orders, which stand until it arrives or fights. With neither `to` nor `leaves`, it stays in its square.
struct March {
    std::optional<Square> to;
    bool leaves = false;   ///< By the south edge, where that is soonest reached.
    bool supports = true;  ///< It joins a battle in the next square.
    Path via;              ///< The waypoints that it has still to pass.
    Stance stance = Stance::attack;

    /// What is left of these orders once the march is over.
    March halted() const { return {.supports = supports, .stance = stance}; }
    bool operator==(const March&) const = default;
};

enum class Fate : std::uint8_t { on_map, left, destroyed, surrendered, joined };

inline constexpr std::array<std::string_view, 5> fate_keys{"on_map", "left", "destroyed", "surrendered", "joined"};

/// What the enemy last saw of a force.
struct Sighting {
    Square at;
    int turn = 0;  ///< 0 for before the first.
    int stands = 0;

    bool operator==(const Sighting&) const = default;
};

/// Its stands are always `full`, less `lost`, plus `regained` and `ruled`.
struct Regiment {
    UnitNumber number;  ///< For the whole campaign.
    std::string name;
    std::string type;
    std::string brigade;
    Stands full;
    Stands stands;
    int lost = 0;      ///< For good, in battle or by surrender.
    int regained = 0;  ///< By rest.
    int ruled = 0;     ///< Given or taken by the umpire.

    int missing() const { return full.total() - stands.total(); }
    /// Takes one stand away: of the kind that most exceeds `down_to`.
    void shed(const Stands& down_to = {});
    /// Gives one back, of the kind that it most lacks.
    void fill();
    bool operator==(const Regiment&) const = default;
};

/// A brigade's officers, in rules that count them.
struct Staff {
    std::string brigade;
    int full = 0;
    int officers = 0;

    bool operator==(const Staff&) const = default;
};

struct Force {
    Side side = invader;
    int number = 0;  ///< Within its side, from 1.
    std::string name;
    std::string commander;
    std::optional<int> rating;
    Square at;
    Fate fate = Fate::on_map;
    std::vector<Regiment> regiments;  ///< Brigade by brigade.
    std::vector<Staff> staffs;
    March orders;
    bool busy = false;  ///< It has marched or fought in this turn.
    std::optional<Sighting> seen;

    bool on_map() const { return fate == Fate::on_map; }
    int strength() const;
    int full_strength() const;
    int total(int Regiment::* count) const;
    // Null if it has none.
    Regiment* regiment(UnitNumber wanted);
    const Regiment* regiment(UnitNumber wanted) const;
    Staff* staff(std::string_view brigade);
    const Staff* staff(std::string_view brigade) const;
    bool operator==(const Force&) const = default;
};

enum class Arrival : std::uint8_t { present, late, neighbour };

inline constexpr std::array<std::string_view, 3> arrival_keys{"present", "late", "neighbour"};

/// One regiment's part in a battle.
struct Troop {
    UnitNumber regiment;
    UnitNumber number;  ///< On the table. It is the regiment's own, but in a meeting that format 1 numbered afresh.
    std::string name;
    std::string brigade;
    int stands = 0;    ///< As the battle began.
    int lost = 0;      ///< On the table.
    int returned = 0;  ///< Of those lost.
    bool fled = false;

    bool operator==(const Troop&) const = default;
};

/// The same for one brigade's officers.
struct StaffPart {
    std::string brigade;
    int officers = 0;
    int lost = 0;
    int returned = 0;

    bool operator==(const StaffPart&) const = default;
};

/// One force's part in a battle, as the force then was.
struct Contingent {
    ForceId force;
    Side side = invader;
    std::string name;
    std::string commander;
    Arrival arrival = Arrival::present;
    std::vector<Troop> troops;
    std::vector<StaffPart> staffs;

    int total(int Troop::* count) const;
    int officers_lost() const;
    /// The number by which a result names this brigade: that of its first regiment.
    UnitNumber first_of(const StaffPart& staff) const;
    bool operator==(const Contingent&) const = default;
};

/// All of a force that can fight.
Contingent contingent_of(ForceId id, const Force& force, Arrival arrival);

enum class Settled : std::uint8_t { not_yet, on_table, by_computer, typed, refused, overrun };

inline constexpr std::array<std::string_view, 6> settled_keys{"not_yet", "on_table", "by_computer",
                                                              "typed",   "refused",  "overrun"};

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
    /// It was settled by a battle, and not refused or overrun.
    bool fought() const { return !open() && settled < Settled::refused; }
    int total(Side side, int Troop::* count) const;
    int officers_lost(Side side) const;
    bool operator==(const Meeting&) const = default;
};

/// How a battle ended. Regiments have their numbers on the table, and one that is left out lost nothing.
struct Result {
    std::optional<Side> winner;
    bool broke = false;                  ///< The loser was forced to withdraw.
    std::map<UnitNumber, int> lost;      ///< Stands lost on the table.
    std::map<UnitNumber, int> officers;  ///< Officers lost, by each brigade's first regiment.
    std::map<UnitNumber, Stands> left;   ///< Where it is known which kinds of stand survived.
    std::set<UnitNumber> fled;
};

enum class Stage : std::uint8_t { orders, battles, finished };

inline constexpr std::array<std::string_view, 3> stage_keys{"orders", "battles", "finished"};

struct State {
    int turn = 1;
    Stage stage = Stage::orders;
    PerSide<bool> sealed;
    PerSide<bool> computer;
    bool real_dice = false;  ///< The umpire is asked for each throw.
    List<ForceId, Force> forces;
    std::vector<Side> towns;  ///< Who holds each.
    std::vector<bool> burnt;  ///< By depot.
    List<MeetingId, Meeting> meetings;
    int score = 0;
    std::optional<Side> winner;

    int turns_done() const { return stage == Stage::finished ? turn : turn - 1; }
    /// The turn that the latest dispatch tells of. 0 before the first.
    int dispatch_turn() const { return stage == Stage::orders ? turn - 1 : turn; }
    std::optional<ForceId> force_numbered(Side side, int number) const;
    std::optional<ForceId> force_with(UnitNumber regiment) const;
    /// Whether it is in a meeting that has still to be settled.
    bool is_fighting(ForceId force) const;
    int battles_fought() const;
    bool operator==(const State&) const = default;
};

/// The forces of `theatre`, before anything has happened.
List<ForceId, Force> forces_of(const Theatre& theatre);

/// One line of a dispatch.
struct News {
    int turn = 0;
    std::optional<Side> secret_of;
    std::string text;
    bool again = false;  ///< It was ruled after the last dispatch may have been sent.

    bool operator==(const News&) const = default;
};

/// The ids of a list, in order.
template <class Key, class T>
std::vector<Key> ids_of(const List<Key, T>& list) {
    std::vector<Key> ids;
    for (Key id; list.has(id); ++id.value) ids.push_back(id);
    return ids;
}

}  // namespace adjutant::campaign
