#pragma once

#include "core/engine/rule_set.h"

// How the computer plays one rule set. Each set's own is in sets/, and is found by the set's key.
namespace adjutant {

class MoveChooser;

struct Advice {
    Order order;
    Phrase reason;
};

/// Its answer to a question that the rules leave to a player. Units are given by their ids.
struct Decision {
    std::vector<int> values;
    const char* reason = "";
};

/// The kind of plan that suits a rule set.
struct Style {
    enum class Defence : std::uint8_t { closes_up, sallies };

    int assault_bounds = 4;  ///< An attack sets off in time to have so many bounds at its objective.
    int massing = 0;         ///< How far out of its way a brigade goes, in inches, to meet ten fewer stands.
    int abreast = 3;         ///< How many brigades attack one objective. The rest are its reserve.
    Defence defence = Defence::closes_up;
    int trials = 96;  ///< How often a veteran plays a bound through beforehand. It has fewer where they cost more.
    int pace = 0;     ///< How many inches foot cover in a usual bound, or 0 if that is the whole of a unit's allowance.
};

struct Tactics {
    Style style;
    /// The next order, from what the side may know, or nothing if it has finished this phase. Without a chooser, a
    /// veteran's unit takes the move that its network rates highest.
    std::optional<Advice> (*advise)(const Battle&, const RuleSet&, Scope, MoveChooser*);
    /// Nothing if it has no view of its own.
    std::optional<Decision> (*decide)(const Battle&, const RuleSet&, const Why&, const Ask&);
    /// What the unit is worth to its side as it now is, where a fresh one of the line is 100. It has not been lost.
    int (*vigour)(const Battle&, const RuleSet&, const Unit&);
};

const Tactics& tactics_for(const RuleSet& rules);

/// How far the unit may be expected to march in a bound.
inline Length pace_of(const Battle& battle, const RuleSet& rules, const Unit& unit) {
    const int pace = tactics_for(rules).style.pace;
    return pace > 0 ? inches(pace) : std::max(inches(2), rules.allowance(battle, unit));
}

inline int vigour_of(const Battle& battle, const RuleSet& rules, const Unit& unit) {
    return tactics_for(rules).vigour(battle, rules, unit);
}

}  // namespace adjutant
