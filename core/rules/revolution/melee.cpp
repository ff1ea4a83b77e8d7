// Melee cards and paired dice.
#include "core/rules/common/sighting.h"
#include "core/rules/common/zone.h"
#include "core/rules/revolution/rules.h"

namespace adjutant::revolution {
namespace {

bool plays_card(Step& step, const Unit& lead, int bonus) {
    const Why why{{"play", lead.id}, lead.side, {"play your card, which adds {}?", bonus}, lead.id, "", true};
    return step.agree(why, false, 0, bonus);
}

/// What is added to each die of one unit.
struct Advantage {
    int cavalry = 0;
    int ground = 0;
    int formation = 0;

    int total() const { return cavalry + ground + formation; }
};

Advantage advantage_of(const Battle& battle, const Rules& rules, const Unit& unit, const Parties& parties,
                       const Meeting& meeting) {
    const Unit& attacker = battle[parties.attackers[0]];
    const Unit& defender = battle[parties.defenders[0]];
    const bool attacking = unit.side == attacker.side;
    const Unit& enemy = attacking ? defender : attacker;
    const Arm arm = rules.types.of(unit).arm;
    const Ground enemy_ground = attacking ? meeting.ground : ground_of(battle, attacker);
    const Ground own_ground =
        unit.id == defender.id || !mapped(battle, unit) ? meeting.ground : ground_of(battle, unit);
    // A defender's friend that charged in is an attacker too.
    const bool charged = attacking || (unit[foe] != 0 && unit.id != defender.id);
    const Aspect aspect = unit.id == attacker.id ? meeting.aspect : aspect_of(battle, enemy, unit);
    Advantage edge;
    if (arm == Arm::cavalry && rules.types.of(enemy).arm == Arm::infantry &&
        !enemy_ground.has_any({TerrainKind::town, TerrainKind::woods}))
        edge.cavalry = rules.melee.cavalry_bonus;
    if (charged ? aspect != Aspect::front : own_ground.has_any(cover_ground)) edge.ground = rules.melee.ground_bonus;
    if (arm == Arm::artillery || unit.formation == Formation::column) edge.formation = -rules.melee.column_penalty;
    return edge;
}

Outcome throw_pairs(Chance& chance, Side attacker, const Pairing& pairing) {
    return chance.resolve({{"hits"}, attacker, "the paired dice"}, pairing);
}

/// Every unit that is linked by contact to the two that lead.
Parties parties_of(Step& step, const Order& order) {
    const Battle& battle = step.battle();
    const bool on_map = map_knows(battle, order);
    std::vector<UnitId> linked{*order.unit, *order.target};
    const std::vector<UnitId> free = units_where(battle, [&](const Unit& unit) {
        return unit.on_table() && unit.stands.total() > 0 && unit[fought] == 0 && unit.id != order.unit &&
               unit.id != order.target;
    });
    for (std::size_t i = 0; i < linked.size(); ++i) {
        const Unit& member = battle[linked[i]];
        for (const UnitId id : free) {
            const Unit& unit = battle[id];
            if (unit.side == member.side || std::ranges::count(linked, id) != 0) continue;
            if (unit_in(unit[foe]) == member.id || unit_in(member[foe]) == id ||
                (mapped(battle, unit, member) && closer_than(battle, unit, member, slack)))
                linked.push_back(id);
        }
    }
    std::vector<UnitId> others = step.gather({{"with"}, battle.active, "Others linked to them by contact"}, free,
                                             {linked.begin() + 2, linked.end()}, {on_map, 'J'});
    std::ranges::sort(others);
    Parties parties{{*order.unit}, {*order.target}};
    for (const UnitId id : others)
        (battle[id].side == battle[*order.unit].side ? parties.attackers : parties.defenders).push_back(id);
    return parties;
}

void show_melee(Step& step, const Rules& rules, const Parties& parties, const Meeting& meeting, bool under_way) {
    if (!step.narrator()) return;
    const Battle& battle = step.battle();
    const Side attacker = battle[parties.attackers[0]].side;
    begin_fight(step, "Melee", parties);
    for (const UnitId id : parties.all()) {
        const Advantage edge = advantage_of(battle, rules, battle[id], parties, meeting);
        step.total({"Dice of {}", id}, battle[id].stands.total());
        step.modify("Cavalry against infantry", edge.cavalry);
        step.modify("Holding cover, or on a flank", edge.ground);
        step.modify("A column, or gunners", edge.formation);
        step.modify("Melee card", battle[id].side == attacker ? meeting.cards.first : meeting.cards.second);
    }
    step.forecast(Forecast::Of::winner, attacker, melee_trial(attacker, pairing_for(battle, rules, parties, meeting)),
                  under_way);
}

/// Each side decides without knowing what the other has done.
PerSide<int> play_cards(Step& step, const Rules& rules, const Parties& parties) {
    Battle& battle = step.battle();
    const PerSide<UnitId> leads{parties.attackers[0], parties.defenders[0]};
    PerSide<std::optional<int>> played;
    together(both_sides, [&](Side party) {
        const Unit& lead = battle[leads[party]];
        const std::optional<int> card = card_in_hand(battle, rules, lead.side);
        if (card && plays_card(step, lead, *card)) played[party] = card;
    });
    for (const Side party : both_sides) {
        if (!played[party]) continue;
        const Side side = battle[leads[party]].side;
        battle[side][card_played] = 1;
        step.tell({"The melee card of {} is played: it adds {}", The{side}, *played[party]});
    }
    return {played.first.value_or(0), played.second.value_or(0)};
}

}  // namespace

Pairing pairing_for(const Battle& battle, const Rules& rules, const Parties& parties, const Meeting& meeting) {
    const auto dice = [&](std::span<const UnitId> units, int card) {
        std::vector<int> modifiers;
        for (const UnitId id : units) {
            modifiers.insert(modifiers.end(), static_cast<std::size_t>(battle[id].stands.total()),
                             advantage_of(battle, rules, battle[id], parties, meeting).total() + card);
        }
        return modifiers;
    };
    return {dice(parties.attackers, meeting.cards.first), dice(parties.defenders, meeting.cards.second)};
}

std::function<int(Chance&)> melee_trial(Side attacker, Pairing pairing) {
    return [attacker, pairing = std::move(pairing)](Chance& chance) {
        const Outcome pairs = throw_pairs(chance, attacker, pairing);
        return static_cast<int>(pairs.first > pairs.second ? Winner::attacker : Winner::defender);
    };
}

std::optional<int> card_in_hand(const Battle& battle, const Rules& rules, Side side) {
    const std::vector<CardId>& dealt = battle.decks[melee_deck].drawn;
    if (dealt.size() < 2 || battle[side][card_played] != 0) return std::nullopt;
    return dealt[static_cast<std::size_t>(side)] == plus_card ? rules.melee.card_bonus : 0;
}

void deal_cards(Step& step, const Rules& rules, const DeckSpec& spec) {
    reshuffle(step.battle(), melee_deck, spec);
    step.tell("Each side is dealt a melee card");
    step.begin("Melee cards", {});
    for (const Side side : both_sides) {
        draw_card(step,
                  {.topic = {"deal", side}, .side = side, .what = {"the card dealt to {}", The{side}}, .secret = true},
                  melee_deck, spec, [&](Unit& unit) { test_morale(step, rules, unit); });
        step.battle()[side][card_played] = 0;
    }
}

void fight_melee(Step& step, const Rules& rules, const Order& order) {
    static constexpr std::array<Footing, 2> grounds{
        {{"in a house or woods", {TerrainKind::town, TerrainKind::woods}, "house"},
         {"behind walls or works", {TerrainKind::works}, "works"}}};
    Battle& battle = step.battle();
    Unit& attacker = battle[*order.unit];
    Unit& defender = battle[*order.target];
    step.tell({"Melee: {} attacks {}", attacker.id, defender.id});
    begin_fight(step, "Melee", {{attacker.id}, {defender.id}});
    Parties parties = parties_of(step, order);
    record_supports(step, parties, true);
    Meeting meeting{observe_ground(step, defender, grounds, map_knows(battle, order))};
    meeting.aspect = observe_aspect(step, attacker, defender, map_knows(battle, order));
    const bool any_card = card_in_hand(battle, rules, Side::first) || card_in_hand(battle, rules, Side::second);
    if (any_card) {
        show_melee(step, rules, parties, meeting, false);
        meeting.cards = play_cards(step, rules, parties);
    }

    show_melee(step, rules, parties, meeting, true);
    const Outcome pairs = throw_pairs(step.chance(), attacker.side, pairing_for(battle, rules, parties, meeting));
    const Winner winner = pairs.first > pairs.second ? Winner::attacker : Winner::defender;
    const Unit& victor = battle[parties.of(winner)[0]];
    record_win(step, victor);
    int margin = std::abs(pairs.first - pairs.second);
    for (const UnitId id : parties.against(winner)) {
        Unit& beaten = battle[id];
        margin -= send_to_zone(step, beaten, margin, "lost melee");
        beaten[gun_lost] = beaten.stands.total() == 0 ? 1 : 0;
        lift_if_empty(step, beaten);
    }
    fall_back(step, parties.against(winner), victor, {rules.common.fall_back, rules.move.house_holds});
    for (Unit& unit : battle.units) {
        const auto other = unit_in(unit[foe]);
        if (parties.has(unit.id)) unit[fought] = 1;
        if (other && (parties.has(unit.id) || parties.has(*other))) unit[foe] = 0;
    }
}

}  // namespace adjutant::revolution
