#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/model/unit.h"

// How a veteran chooses among a unit's moves. The weights are in resources/move_networks/, in the order of Sign, and
// scripts/trainer/ makes them.
namespace adjutant {

/// What it notices about one move. Each is about 100 when it is plainly so. The goal is the objective at hand.
enum class Sign : std::uint8_t {
    // The same for every move of the unit.
    late,
    last_bound,
    has_last_word,  ///< Its side moves second.
    holds_goal,
    enemy_holds_goal,
    wear,
    supports,
    shoots,
    fast,
    runs,     ///< It is to leave the table.
    bars,     ///< It is to stop an enemy who is.
    attacks,  ///< Its attack has gone in.
    garrisons,
    goal_friends,
    goal_enemies,
    far_from_goal,
    goal_threatened,
    army_wear,
    enemys_wear,
    ahead_on_points,
    at_risk,  ///< An enemy has come up to it.
    always,
    // The way there.
    stays,
    run,  ///< The share of its move that it uses.
    wheels,
    rough_way,
    keeps_line,
    nearer_post,
    nearer_goal,
    leaves,
    // The place.
    in_goal,
    mans_goal,    ///< And no friend is.
    guards_goal,  ///< It is in the nearest enemy's way there.
    cover,
    strong_ground,
    by_own_edge,
    company,  ///< Friends at its side.
    friends,
    enemies,
    clearance,  ///< From the nearest enemy, up to a foot.
    far_off,    ///< And beyond that.
    alone,      ///< From the rest of its brigade.
    // Fire.
    fire,
    fire_ahead,  ///< At a target to its front.
    fire_at_holder,
    fire_at_worn,
    fire_at_unmarked,
    fire_at_firer,
    fire_alone,  ///< At a target that no friend has in range.
    targets,
    fire_next,  ///< After half a move more.
    exposure,
    aimed_at,     ///< By enemies who have it to their front.
    drawn_fire,   ///< From enemies who have nobody nearer to shoot at.
    coming_fire,  ///< From those who must move up first.
    faces,
    masks,  ///< It blocks a friend's fire.
    // Steel.
    peril,  ///< The best chance of a charge at it.
    chargers,
    chargers_ahead,  ///< Who have it to their front.
    open_flank,
    prospect,  ///< And of its own next charge.
    flanking,
    // A charge.
    charge,
    chance,
    his_wear,
    his_cover,
    his_flank,
    he_is_engaged,
    he_holds,
    he_is_wanted,  ///< For a goal of the scenario.
    his_friends,
    our_friends,
    his_company,
    allies_in,     ///< The strength of the friends who have come up to him.
    allies_ready,  ///< And of those who still could.
    his_edge,      ///< He would fall back off the table.
    his_fire,
    he_threatens,
    now_or_never,  ///< The only other choice is to stay.
    // The scenario.
    haste,         ///< The share of its time that the march to its post would take.
    has_enough,    ///< Its side wins if it keeps what it has.
    guides,        ///< Its brigade will dress on it.
    bars_way,      ///< It stands between an enemy and his exit.
    behind_river,  ///< From the nearest enemy.
    obvious,       ///< A recruit would do it.
};

inline constexpr std::size_t sign_count = static_cast<std::size_t>(Sign::obvious) + 1;

struct MoveFeatures {
    std::array<std::int16_t, sign_count> signs{};

    int operator[](Sign sign) const { return signs[static_cast<std::size_t>(sign)]; }
    void set(Sign sign, int value) {
        signs[static_cast<std::size_t>(sign)] = static_cast<std::int16_t>(std::clamp(value, -400, 400));
    }
    void add(Sign sign, int value) { set(sign, (*this)[sign] + value); }
    void note(Sign sign, bool is_so) { set(sign, is_so ? 100 : 0); }
};

struct Idea {
    Move move;
    MoveFeatures features;
};

/// A move is worth a weighted sum of its signs, and so much of each of a few other such sums that is above 0. It is all
/// in whole numbers, so that one seed gives one battle on every machine.
struct MoveNetwork {
    using Weights = std::array<std::int16_t, sign_count>;

    static constexpr int one = 256;  ///< A weight of 1.
    static constexpr std::size_t pattern_count = 24;

    Weights plain{};
    std::array<Weights, pattern_count> patterns{};
    std::array<std::int16_t, pattern_count> shares{};

    /// In hundredths of a weight of 1.
    int worth_of(const MoveFeatures& features) const;
    /// The position of the idea that is worth most.
    std::size_t first_choice(std::span<const Idea> ideas) const;
};

/// Throws InputError.
MoveNetwork read_network(std::string_view toml_text, std::string_view path);

/// For a rule set's key, or "club" for any rule book.
const MoveNetwork& network_for(std::string_view rules_key);

/// Chooses a veteran's moves in place of its network's first choice. While one does, nobody looks ahead.
class MoveChooser {
public:
    virtual ~MoveChooser() = default;

    /// The position of the idea to follow.
    virtual std::size_t choose(const MoveNetwork& network, const Unit& unit, std::span<const Idea> ideas) = 0;
};

}  // namespace adjutant
