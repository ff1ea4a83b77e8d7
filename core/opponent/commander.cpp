#include "core/opponent/commander.h"

#include "core/opponent/common/mapless.h"
#include "core/opponent/veteran/plan_review.h"

namespace adjutant {

std::optional<Advice> advice_by_plan(const Battle& battle, const RuleSet& rules, Scope scope) {
    return battle.uses_map ? rules.advise(battle, scope) : advise_without_map(battle, rules, scope);
}

std::optional<Advice> computer_advice(const Battle& battle, const RuleSet& rules, Scope scope) {
    if (review_is_due(battle, scope.side)) return Advice{review_plan(battle, rules, scope.side), {}};
    return advice_by_plan(battle, rules, scope);
}

Advice end_of_phase() {
    return {{.action = actions::next, .value = hand_over}, "nothing more is worth doing in this phase"};
}

Advice computer_order(const Battle& battle, const RuleSet& rules, const Menu& menu) {
    if (menu.leading) return {*menu.leading, {}};
    if (auto advice = computer_advice(battle, rules, {menu.side})) return std::move(*advice);
    return end_of_phase();
}

}  // namespace adjutant
