// Actions that are offered to a unit when the enemy moves, charges or fires.
#include "core/rules/club/chain.h"

namespace adjutant::club {

bool offer_reaction(Step& step, const Rules& rules, book::Trigger on, Reacting moment) {
    Battle& battle = step.battle();
    const Unit& unit = battle[moment.unit];
    const Unit& enemy = battle[moment.enemy];
    for (BookAction& which = moment.which; which < rules.actions.size() && unit.on_table() && enemy.on_table();
         ++which) {
        const book::Action& written = rules.book.actions[which];
        if (written.by != book::TakenBy::reaction || written.on != on) continue;
        const Unit* target = rules.actions[which].reach ? &enemy : nullptr;
        if (check_means(battle, rules, which, unit, target)) continue;
        const std::string_view name = written.name;
        constexpr std::array happened{"{} has moved", "{} charges {}", "{} is about to fire on {}"};
        step.begin("Reactions", {happened[static_cast<std::size_t>(on)], enemy.id, unit.id}, {enemy.id, unit.id});
        const Why why{
            {"react", unit.id}, unit.side, {"does {} react with “{}”?", unit.id, name}, unit.id, written.text.c_str()};
        if (!written.must && !step.agree(why, false, 0, moment)) continue;
        step.tell({"{} reacts to {}", unit.id, enemy.id});
        const Point stood = unit.pose.at;
        Chain(step, rules, false)
            .run(Chain::Call{which, unit.id, target != nullptr ? std::optional(enemy.id) : std::nullopt});
        drop_broken_contacts(battle, foe);
        return unit[may_move] > 0 || (unit.pose.at != stood && !closer_than(battle, unit, enemy, slack));
    }
    return false;
}

void offer_reactions_to_move(Step& step, const Rules& rules, const Unit& unit) {
    if (!rules.has_reactions) return;
    for (const Unit& other : step.battle().units) {
        if (other.side != unit.side) offer_reaction(step, rules, book::Trigger::moved, {0, other.id, unit.id});
    }
    if (const std::optional<UnitId> met = unit_in(unit[foe]))
        offer_reaction(step, rules, book::Trigger::charged, {0, *met, unit.id});
}

}  // namespace adjutant::club
