#pragma once

#include "core/opponent/common/unit_tactics.h"

namespace adjutant {

/// Turns the computer's wish for a unit into a move that the rules allow.
class LegalMoves {
public:
    LegalMoves(const Battle& battle, const Unit& unit, const Manner& manner, const Unit* nearest)
        : battle_(battle), unit_(unit), manner_(manner), nearest_(nearest), at_(unit.pose.at) {}

    /// Toward `place`, facing the enemy if he is near. Nothing if it could hardly move.
    std::optional<Advice> go(Point place, const Phrase& why) const;
    /// Stays, facing the enemy, or steps into cover that is near.
    std::optional<Advice> hold() const;
    /// Draws out of the enemy's reach, keeping room to fall back without leaving the table.
    std::optional<Advice> retire() const;
    /// Toward the edge, and off it if that is in reach. Nothing if the way is barred.
    std::optional<Advice> leave(Edge edge) const;
    /// Where go() would take it.
    std::optional<Pose> step_toward(Point place) const;
    /// The same for a unit that would rather go straight, but now wheels and ends on a facing of its choice.
    std::optional<Pose> wheel_to(Pose aim) const;
    /// Where it would stand to attack `enemy`, if it can get there now.
    std::optional<Pose> charge(const Unit& enemy) const;
    /// The same for a unit that would rather go straight, but now wheels to strike so far to the right of his middle.
    std::optional<Pose> wheel_at(const Unit& enemy, Length aside) const;
    /// Square on the enemy's flank, if it stands out beyond that wing and can get there.
    std::optional<Pose> round_flank(const Unit& enemy) const;
    /// As near as it now can to a move that was found earlier, which may have been to attack `enemy`.
    std::optional<Pose> repeat(Pose to, const Unit* enemy) const;

    Advice order(Pose to, const Phrase& why) const {
        return {{.action = manner_.action, .unit = unit_.id, .to = to}, why};
    }
    Advice attack(Pose from, UnitId enemy) const { return order(from, {"to attack {}, as the odds are good", enemy}); }

private:
    std::optional<Pose> if_up_to(const Unit& enemy, std::optional<Pose> pose) const;
    std::optional<Point> cover_nearby() const;
    Facing heading_for(Point point) const;
    std::optional<Pose> reach(Pose aim, std::optional<Length> keep_off = {}, Length margin = inches(1),
                              bool wheels = false) const;
    Point slowed(Point to, Length allowance) const;
    Pose short_of_full_town(Pose pose) const;

    const Battle& battle_;
    const Unit& unit_;
    const Manner& manner_;
    const Unit* nearest_;
    Point at_;
};

}  // namespace adjutant
