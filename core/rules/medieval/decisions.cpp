// What the rules leave to the players: each question, with what the computer would answer.
#include "core/opponent/common/unit_tactics.h"
#include "core/rules/medieval/rules.h"

namespace adjutant::medieval {

bool stays_put(Step& step, const Unit& unit) {
    const bool sheltered = ground_of(step.battle(), unit).has_any(cover_ground);
    return step.agree({{"stay", unit.id}, unit.side, {"{} stays where it shot", unit.id}, unit.id},
                      {sheltered, sheltered ? "it has cover" : "it would be caught in the open"}, false, 'S');
}

}  // namespace adjutant::medieval
