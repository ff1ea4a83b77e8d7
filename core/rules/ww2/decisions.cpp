// What the rules leave to the players: each question, with what the computer would answer.
#include "core/opponent/common/unit_tactics.h"
#include "core/rules/ww2/rules.h"

namespace adjutant::ww2 {

std::optional<UnitId> who_supports(Step& step, const Rules& rules, const Unit& lead, std::vector<UnitId> near,
                                   bool pays) {
    if (near.empty()) return std::nullopt;
    const Battle& battle = step.battle();
    // A beaten support retreats too, so guns stay out of it, and so does a veteran's garrison.
    const auto worth = [&](const Unit& unit) {
        const bool needed = has_guns(unit) || (is_veteran(battle, unit.side) && in_objective(battle, unit));
        return needed ? 0 : firepower(rules, unit.stands);
    };
    const UnitId best = best_of(battle, near, worth);
    const std::optional<UnitId> strongest = worth(battle[best]) > 0 ? std::optional(best) : std::nullopt;
    const Why why{{"support", lead.side},
                  lead.side,
                  {"who supports {}, from within {}?", lead.id, rules.support.reach},
                  lead.id,
                  pays ? "It takes a special action." : "It costs nothing."};
    return step.pick_or_decline(why, std::move(near), {strongest, "the strongest that is near enough"});
}

}  // namespace adjutant::ww2
