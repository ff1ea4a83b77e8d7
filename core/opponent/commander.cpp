#include "core/opponent/commander.h"

#include "core/opponent/common/mapless.h"
#include "core/opponent/veteran/plan_review.h"

namespace adjutant {

std::optional<Advice> advice_by_plan(const Battle& battle, const RuleSet& rules, Scope scope, MoveChooser* chooser) {
    return battle.uses_map ? tactics_for(rules).advise(battle, rules, scope, chooser)
                           : advise_without_map(battle, rules, scope);
}

Advice end_of_phase() {
    return {{.action = actions::next, .value = hand_over}, "nothing more is worth doing in this phase"};
}

Advice computer_order(const Battle& battle, const RuleSet& rules, const Menu& menu, MoveChooser* chooser) {
    if (menu.leading) return {*menu.leading, {}};
    if (review_is_due(battle, menu.side)) return {review_plan(battle, rules, menu.side, chooser == nullptr), {}};
    if (auto advice = advice_by_plan(battle, rules, {menu.side}, chooser)) return std::move(*advice);
    return end_of_phase();
}

Decision computer_answer(const Battle& battle, const RuleSet& rules, const Why& why, const Ask& ask) {
    if (ask.nature == Ask::Nature::decision) {
        if (auto own = tactics_for(rules).decide(battle, rules, why, ask)) return std::move(*own);
    }
    return {ask.advised};
}

}  // namespace adjutant
