#pragma once

#include "core/rules/club/result_worth.h"

namespace adjutant::club {

/// What a unit could do to an enemy under a rule book, if they stood otherwise than they do. Worths are as in
/// result_worth.h.
class Prospect {
public:
    /// `given` is supposed throughout, with the unit that is asked about as `unit`.
    Prospect(const Battle& battle, const Rules& rules, std::span<const Given> given = {})
        : battle_(battle), rules_(rules), given_(given) {}

    /// By its best action at a distance, or 0.
    double shooting(const Unit& unit, const Unit& enemy, Length range, Ground ground) const;
    /// By its best action in contact, if it has one.
    std::optional<double> charging(const Unit& unit, const Unit& enemy, Ground ground) const;
    /// The furthest at which it does at least half of the harm that it could.
    Length best_range(const Unit& unit, const Unit& enemy) const;
    /// The best that it could do to the nearest enemies as they stand, with no more preparing, or from ambush.
    double striking_now(const Unit& unit) const;
    /// The worst that the nearest enemies could do to it in their next turn.
    double danger(const Unit& unit) const;

private:
    std::optional<double> best(const Unit& unit, const Unit& enemy, std::vector<Given> given, Length range) const;

    const Battle& battle_;
    const Rules& rules_;
    std::span<const Given> given_;
};

}  // namespace adjutant::club
