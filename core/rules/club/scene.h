#pragma once

#include "core/rules/club/rules.h"
#include "core/rules/common/fights.h"

namespace adjutant::club {

/// Something that the table has said, or that is only supposed, in place of what the battle has.
struct Given {
    Name name;
    double value = 0;
};

/// What a throw came to.
struct Thrown {
    int own = 0;
    int theirs = 0;
    int tops = 0;
    int ones = 0;

    int score() const { return own - theirs; }
    int value(Name::Is is) const;
    auto operator<=>(const Thrown&) const = default;
};

/// What the names of a formula stand for just now. It owns nothing.
struct Scene {
    const Battle& battle;
    const Rules& rules;
    const Unit& unit;
    const Unit* target = nullptr;
    std::span<const Given> given;
    const Parties* parties = nullptr;  ///< If friends have joined.
    Thrown thrown;
    bool turned = false;  ///< Formulas take the target for their `unit`, as the second side of an opposed throw does.

    const Unit& party(Party which) const { return which == Party::unit ? unit : *target; }
    Scene scoring(const Thrown& dice) const { return {battle, rules, unit, target, given, parties, dice, turned}; }
    Scene turned_round() const { return {battle, rules, unit, target, given, parties, thrown, true}; }
    Scene supposing(std::span<const Given> other) const {
        return {battle, rules, unit, target, other, parties, thrown, turned};
    }
    /// Those that have joined the one that formulas take for their `unit`.
    std::span<const UnitId> friends() const;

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
    /// Nothing if it does not apply. Throws RuleFault.
    std::optional<Adjustment> adjustment(const book::BoundModifier& modifier) const;
    /// Of those that change this, in their order.
    std::vector<Adjustment> adjustments(std::span<const book::BoundModifier> modifiers, book::Changes on) const;
    /// How far the unit goes in a whole move. Throws RuleFault.
    Length whole_move() const;
};

/// What still holds in an action that this one calls for, as its unit, which is `party` here, sees it.
std::vector<Given> passed_on(std::span<const Given> given, Party party);

/// Asks the table what the action's formulas name and the map cannot tell.
std::vector<Given> observe(Step& step, const Scene& scene, BookAction which, bool from_map);

}  // namespace adjutant::club
