// What the rules leave to the players: each question, with what the computer would answer.
#include "core/opponent/common/unit_tactics.h"
#include "core/rules/revolution/rules.h"

namespace adjutant::revolution {

bool plays_card(Step& step, const Unit& lead, int bonus) {
    const Why why{{"play", lead.id}, lead.side, {"play your card, which adds {}?", bonus}, lead.id, "", true};
    return step.agree(why, {bonus > 0, bonus > 0 ? "a card cannot be saved" : "it adds nothing"}, false);
}

}  // namespace adjutant::revolution
