#include "core/rules/common/tactics.h"
#include "core/rules/ww2/rules.h"

// What the rules leave to the players: each question, with what the computer would answer.
namespace adjutant::ww2 {

std::optional<UnitId> who_supports(Step& step, const Rules& rules, const Unit& lead, std::vector<UnitId> near,
                                   bool pays) {
    if (near.empty()) return std::nullopt;
    const UnitId strongest =
        best_of(step.battle(), near, [&](const Unit& unit) { return firepower(rules, unit.stands); });
    const Why why{{"support", lead.side},
                  lead.side,
                  {"who supports {}, from within {}?", lead.id, rules.support.reach},
                  lead.id,
                  pays ? "It takes a special action." : "It costs nothing."};
    return step.pick_or_decline(why, std::move(near), {strongest, "the strongest that is near enough"});
}

}  // namespace adjutant::ww2
