#pragma once

#include "core/opponent/common/unit_tactics.h"
#include "core/opponent/veteran/move_network.h"

namespace adjutant {

/// Where a veteran's unit is bound.
struct Destination {
    Point post;
    std::optional<TerrainId> goal;  ///< The objective that concerns it most.
    std::optional<Edge> exit;
    bool bars = false;     ///< Its post is in the way of an enemy who has an exit.
    bool presses = false;  ///< It has no time to stand off.
    bool in_line = false;  ///< It is its brigade's guide, and may only halt or go straight on.
};

/// Reads the signs of a unit's moves. There must be an enemy.
class Lookout {
public:
    Lookout(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies,
            const Destination& destination);

    MoveFeatures of_move(Pose to) const;
    MoveFeatures of_charge(Pose to, const Unit& enemy) const;
    /// Manner::appetite for one of the nearest enemies, or 0.
    int chance_against(const Unit& enemy) const { return foe_for(enemy).prospect; }

private:
    /// What does not depend on where the unit goes.
    struct Foe {
        const Unit* unit = nullptr;
        Ground ground;
        Threat in_the_open;
        int prospect = 0;   ///< The chance of a charge at him.
        Length to_another;  ///< How far he is from the nearest of the unit's friends.
        bool holds = false;
        int wear = 0;
        int fire = 0;            ///< At close range, in the open.
        bool only_ours = false;  ///< No friend has him in range.
    };

    std::span<const Foe> foes() const { return {foes_.data(), foe_count_}; }
    std::span<const Unit* const> friends() const { return {friends_.data(), friend_count_}; }
    const Foe& foe_for(const Unit& enemy) const { return *std::ranges::find(foes(), &enemy, &Foe::unit); }
    Foe size_up(const Unit& enemy) const;
    int wear_of(const Unit& unit) const;
    int wear_of(Side side) const;
    bool has_ahead(Pose pose, Length half_front, Point place, Length half_width) const;
    void read_unit();
    void read_allies(MoveFeatures& features, const Unit& enemy) const;
    void read_way(MoveFeatures& features, Pose to) const;
    void read_place(MoveFeatures& features, Point place, Ground ground) const;
    void read_fight(MoveFeatures& features, Pose to, Ground ground) const;
    Length way_to_post(Point from) const;

    const Battle& battle_;
    const Unit& unit_;
    const Manner& manner_;
    Destination destination_;
    Point at_;
    bool over_river_;
    Length to_post_;
    std::array<Foe, 4> foes_{};
    std::size_t foe_count_ = 0;
    std::array<const Unit*, 12> friends_{};
    std::size_t friend_count_ = 0;
    int others_in_goal_ = 0;
    MoveFeatures common_;
};

}  // namespace adjutant
