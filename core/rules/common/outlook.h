#pragma once

#include "core/rules/common/judgement.h"
#include "core/rules/common/tactics.h"

namespace adjutant {

/// Where a veteran's unit is bound.
struct Errand {
    Point post;
    std::optional<TerrainId> goal;  ///< The objective that concerns it most.
    std::optional<Edge> exit;
    bool bars = false;  ///< Its post is in the way of an enemy who has an exit.
};

/// Reads the signs of a unit's moves. There must be an enemy.
class Lookout {
public:
    Lookout(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies, const Errand& errand);

    Outlook of_move(Pose to) const;
    Outlook of_charge(Pose to, const Unit& enemy) const;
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
    void read_allies(Outlook& outlook, const Unit& enemy) const;
    void read_way(Outlook& outlook, Pose to) const;
    void read_place(Outlook& outlook, Point place, Ground ground) const;
    void read_fight(Outlook& outlook, Pose to, Ground ground) const;
    Length way_to_post(Point from) const;

    const Battle& battle_;
    const Unit& unit_;
    const Manner& manner_;
    Errand errand_;
    Point at_;
    bool over_river_;
    Length to_post_;
    std::array<Foe, 4> foes_{};
    std::size_t foe_count_ = 0;
    std::array<const Unit*, 12> friends_{};
    std::size_t friend_count_ = 0;
    int others_in_goal_ = 0;
    Outlook common_;
};

}  // namespace adjutant
