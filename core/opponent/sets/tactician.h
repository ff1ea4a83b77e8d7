#pragma once

#include "core/opponent/common/unit_tactics.h"
#include "core/rules/common/rule_set_of.h"

namespace adjutant {

/// What a set's tactician works from. It lasts for one order or one answer.
template <class Rules>
struct TacticianOf {
    const Battle& battle;
    const Rules& rules;
    MoveChooser* chooser = nullptr;

    static const Rules& rules_in(const RuleSet& set) { return numbers_of<Rules>(set); }
};

/// From a class that has `style`, advise(), decide() and vigour_of().
template <class Tactician>
constexpr Tactics tactics_by() {
    return {Tactician::style,
            [](const Battle& battle, const RuleSet& set, Scope scope, MoveChooser* chooser) {
                return Tactician{{battle, Tactician::rules_in(set), chooser}}.advise(scope);
            },
            [](const Battle& battle, const RuleSet& set, const Why& why, const Ask& ask) {
                return Tactician{{battle, Tactician::rules_in(set)}}.decide(why, ask);
            },
            [](const Battle& battle, const RuleSet& set, const Unit& unit) {
                return Tactician{{battle, Tactician::rules_in(set)}}.vigour_of(unit);
            }};
}

inline bool is_asked_to(const Why& why, std::string_view word) {
    return why.topic.word == word;
}

inline Decision yes_or_no(bool yes, const char* reason) {
    return {{yes ? 1 : 0}, reason};
}

inline Decision unit_or_none(std::optional<UnitId> unit, const char* reason) {
    return {unit ? std::vector{unit->value} : std::vector<int>(), reason};
}

namespace napoleonic {
extern const Tactics tactics;
}
namespace civil_war {
extern const Tactics tactics;
}
namespace revolution {
extern const Tactics tactics;
}
namespace medieval {
extern const Tactics tactics;
}
namespace ww2 {
extern const Tactics tactics;
}
namespace club {
extern const Tactics tactics;
}

}  // namespace adjutant
