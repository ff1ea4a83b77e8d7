#pragma once

#include "core/rules/club/rules.h"

namespace adjutant::club {

/// Something that the table has said, or that is only supposed, in place of what the battle has.
struct Given {
    Name name;
    double value = 0;
};

/// What the names of a formula stand for just now. It owns nothing.
struct Scene {
    const Battle& battle;
    const Rules& rules;
    const Unit& unit;
    const Unit* target = nullptr;
    std::span<const Given> given;
    int score = 0;
    bool turned = false;  ///< Formulas take the target for their `unit`, as the second side of an opposed throw does.

    const Unit& party(Party which) const { return which == Party::unit ? unit : *target; }
    Scene scoring(int thrown) const { return {battle, rules, unit, target, given, thrown, turned}; }
    Scene turned_round() const { return {battle, rules, unit, target, given, score, true}; }

    double value(Name name) const;
    /// Not rounded. Nothing if it divides by zero.
    std::optional<double> exact(const book::Phrasing& phrasing) const;
    /// Nothing if it goes wild.
    std::optional<int> number(const Formula& formula) const;
    /// Throws RuleFault if it goes wild.
    int sure(const Formula& formula) const;
    int sure(const std::optional<Formula>& formula, int usual) const { return formula ? sure(*formula) : usual; }
    /// True if there is none. Throws RuleFault if it goes wild.
    bool holds(const std::optional<Formula>& test) const { return sure(test, 1) != 0; }
};

/// Asks the table what the action's formulas name and the map cannot tell.
std::vector<Given> observe(Step& step, const Scene& scene, BookAction which, bool from_map);

}  // namespace adjutant::club
