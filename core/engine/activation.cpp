#include "core/engine/activation.h"

#include <algorithm>
#include <set>

namespace adjutant::activation {
namespace {

void set_stage(Unit& unit, Stage now) {
    unit[stage] = static_cast<int>(now);
}

bool go_together(const Declaration& rules, const Unit& a, const Unit& b) {
    return a.id == b.id || (rules.activation->by_brigade && a.brigade && a.brigade == b.brigade);
}

/// How many activations the side has still to begin.
int turns_left(const Battle& battle, const Declaration& rules, Side side) {
    int count = 0;
    std::set<BrigadeId> counted;
    for (const Unit& unit : battle.units) {
        const bool can_come = unit.on_table() || (unit.presence == Presence::reserve && !due_in(battle, unit));
        if (unit.side != side || !can_come || stage_of(unit) != Stage::waiting) continue;
        if (!rules.activation->by_brigade || !unit.brigade || counted.insert(*unit.brigade).second) ++count;
    }
    return std::max(0, count - battle[side][passes]);
}

void give_turn(Battle& battle, Side side) {
    battle[whose] = static_cast<int>(side) + 1;
}

void spend_those_in_hand(Battle& battle) {
    for (Unit& unit : battle.units) {
        if (stage_of(unit) == Stage::in_hand) set_stage(unit, Stage::spent);
    }
}

}  // namespace

const Unit* unit_in_hand(const Battle& battle) {
    const auto found = std::ranges::find_if(
        battle.units, [](const Unit& unit) { return stage_of(unit) == Stage::in_hand && unit.on_table(); });
    return found == battle.units.end() ? nullptr : &*found;
}

Side acting_side(const Battle& battle, const Declaration& rules) {
    if (!is_shared(rules, battle.phase)) return battle.active;
    if (const Unit* unit = unit_in_hand(battle)) return unit->side;
    const Side next = battle[whose] == 2 ? Side::second : Side::first;
    return turns_left(battle, rules, next) > 0 || turns_left(battle, rules, enemy_of(next)) == 0 ? next
                                                                                                 : enemy_of(next);
}

bool draw_is_due(const Battle& battle, const Declaration& rules) {
    return is_on(battle, rules) && rules.activation->order == TurnOrder::draw && battle[whose] == 0 &&
           unit_in_hand(battle) == nullptr && turns_left(battle, rules, Side::first) > 0 &&
           turns_left(battle, rules, Side::second) > 0;
}

void head_menu(const Battle& battle, const Declaration& rules, Menu& menu) {
    menu.side = acting_side(battle, rules);
    menu.both_sides = false;
    if (const Unit* unit = unit_in_hand(battle)) {
        const Word who = rules.activation->by_brigade && unit->brigade ? Word(*unit->brigade) : Word(unit->id);
        menu.in_hand = unit->id;
        menu.title = {"orders for {}", who};
        menu.passes_on = {"Done with {}", who};
        return;
    }
    menu.title =
        rules.activation->by_brigade ? "activate a brigade, by an order to one of its units" : "activate a unit";
    const int own = turns_left(battle, rules, menu.side);
    const int theirs = is_shared(rules, battle.phase) ? turns_left(battle, rules, enemy_of(menu.side)) : 0;
    if (theirs > 0) menu.passes_on = "Pass, and lose one activation";
    if (own > 0)
        menu.detail =
            theirs > 0 ? Phrase{"{} left, and {} for {}.", Count{own, "activation"}, theirs, The{enemy_of(menu.side)}}
                       : Phrase{"{} left.", Count{own, "activation"}};
}

Ruling may_act(const Battle& battle, const Declaration& rules, const Unit& unit) {
    if (stage_of(unit) == Stage::in_hand) return std::nullopt;
    if (stage_of(unit) == Stage::spent) return Refusal{{"{} has had its turn in this phase.", unit.id}};
    if (draw_is_due(battle, rules)) return Refusal{"A token must be drawn first, to say whose turn it is."};
    if (const Unit* other = is_shared(rules, battle.phase) ? unit_in_hand(battle) : nullptr)
        return Refusal{{"It is still the turn of {}.", other->id}};
    if (const Side side = acting_side(battle, rules); side != unit.side)
        return Refusal{{"It is the turn of {}, and {} is on the other side.", The{side}, unit.id}};
    if (turns_left(battle, rules, unit.side) > 0) return std::nullopt;
    return Refusal{{"No activation is left for {}.", The{unit.side}}};
}

void reset(Battle& battle) {
    for (Unit& unit : battle.units) unit[stage] = 0;
    for (const Side side : both_sides) battle[side][passes] = 0;
    battle[turns] = battle[whose] = 0;
}

void draw(Step& step, const Declaration& rules) {
    Battle& battle = step.battle();
    Pile bag{.names = {{"{}", Side::first}, {"{}", Side::second}}, .keys = "12"};
    for (const Side side : both_sides) bag.weights.push_back(std::max(1, turns_left(battle, rules, side)));
    step.begin("Who acts", "Whose turn?");
    for (const Side side : both_sides) step.work({"{}: tokens in the bag", side}, turns_left(battle, rules, side));
    give_turn(battle,
              static_cast<Side>(
                  step.chance().draw({{"token"}, battle.active, "a token from the bag"}, std::move(bag)).value));
}

void activate(Step& step, const Declaration& rules, Unit& unit) {
    if (stage_of(unit) != Stage::waiting) return;
    Battle& battle = step.battle();
    spend_those_in_hand(battle);
    give_turn(battle, unit.side);
    for (Unit& mate : battle.units) {
        if (stage_of(mate) == Stage::waiting && go_together(rules, unit, mate)) set_stage(mate, Stage::in_hand);
    }
}

void fail(Step& step, const Declaration& rules, const Unit& unit) {
    const bool own_brigade = rules.activation->by_brigade;
    for (Unit& other : step.battle().units) {
        if (own_brigade ? go_together(rules, unit, other) : other.side == unit.side) set_stage(other, Stage::spent);
    }
    step.tell({"That ends the turn of {}", !own_brigade   ? Word(The{unit.side})
                                           : unit.brigade ? Word(*unit.brigade)
                                                          : Word(unit.id)});
}

void pass_on(Step& step, const Declaration& rules) {
    Battle& battle = step.battle();
    const Side side = acting_side(battle, rules);
    if (unit_in_hand(battle) == nullptr) {
        ++battle[side][passes];
        give_turn(battle, side);
        step.tell({"{}: a pass", side});
    }
    spend_those_in_hand(battle);
    settle(battle, rules, true);
}

void settle(Battle& battle, const Declaration& rules, bool was_in_hand) {
    if (!was_in_hand || unit_in_hand(battle) != nullptr) return;
    spend_those_in_hand(battle);
    ++battle[turns];
    battle[whose] = rules.activation->order == TurnOrder::alternate ? 3 - std::clamp(battle[whose], 1, 2) : 0;
}

}  // namespace adjutant::activation
