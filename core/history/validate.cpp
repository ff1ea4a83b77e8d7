// Refuses a stored battle whose values do not hold together.
#include <algorithm>

#include <fmt/format.h>
#include "core/engine/counter_access.h"
#include "core/history/changes.h"
#include "core/model/limits.h"
#include "core/rules/catalogue.h"
#include "core/text/errors.h"

namespace adjutant {
namespace {

void insist(bool holds, const char* what) {
    if (!holds) throw InputError(what);
}

bool between(int value, int least, int most) {
    return value >= least && value <= most;
}

bool size_within(Size size, int most_inches) {
    return between(size.width.hundredths, 1, most_inches * 100) && between(size.depth.hundredths, 1, most_inches * 100);
}

void check_counters(const Battle& battle, const Declaration& rules, Owner owner, int index) {
    for (const CounterSpec& spec : rules.counters) {
        if (spec.owner != owner) continue;
        const int value = counter_of(battle, spec, index);
        insist(value >= 0, "a counter is below zero");
        insist(spec.holds != Holds::unit || value <= count_of(battle.units),
               "a counter names a unit that does not exist");
        insist((spec.shown != Shown::as_pips && spec.values.empty()) || value <= spec.most,
               "a counter is past its limit");
    }
}

void check_unit(const Battle& battle, const Declaration& rules, const Unit& unit) {
    insist(rules.type(unit.type) != nullptr, "a unit has a type that the rules do not");
    insist(!unit.brigade || (battle.brigades.has(*unit.brigade) && battle[*unit.brigade].side == unit.side),
           "a unit is in a brigade that its side does not have");
    for (const StandKind kind : stand_kinds) {
        const int least = std::min({unit.stands[kind], unit.in_zone[kind], unit.lost[kind]});
        insist(least >= 0 && unit.stands[kind] + unit.in_zone[kind] + unit.lost[kind] <= 2 * limits::stands,
               "a unit has an impossible number of stands");
    }
    insist(unit.markers >= 0 && between(unit.figures, 0, limits::figures * limits::stands),
           "a unit has an impossible count");
    insist(unit.number.value > 0, "a unit has no number");
    insist(!unit.task || !unit.task->ground || battle.terrain.has(*unit.task->ground),
           "a task names ground that does not exist");
    const auto foe = unit.task && unit.task->intent ? unit.task->intent->move.target : std::nullopt;
    insist(!foe || battle.units.has(*foe), "a unit means to attack one that does not exist");
    insist(!unit.glance || battle.units.has(unit.glance->nearest), "a unit faces one that does not exist");
    for (const ReserveLine& line : unit.reserves) {
        insist(std::ranges::find(rules.situations, line.situation, &SituationSpec::key) != rules.situations.end() &&
                   between(line.spent, 0, line.points) && line.points <= 2 * limits::reserve_points,
               "a unit has impossible reserve points");
    }
    check_counters(battle, rules, Owner::unit, unit.id.value);
}

void check_deck(const Deck& deck, const DeckSpec& spec) {
    insist(deck.left.size() == spec.cards.size(), "a deck has other cards than the rules give it");
    insist(std::ranges::all_of(deck.left, [](int count) { return between(count, 0, 100); }) &&
               std::ranges::all_of(deck.drawn, [&](CardId card) { return spec.cards.has(card); }),
           "a deck has an impossible card");
}

void check_script(const Battle& battle) {
    insist(std::max({battle.goals.size(), battle.events.size(), battle.reminders.size(), battle.cards.size()}) <=
               limits::script_parts,
           "it has more goals, events, reminders or cards than the limit");
    for (const ClubCard& card : battle.cards)
        insist(between(card.count, 1, limits::card_copies) && between(card.drawn, 0, card.count) &&
                   between(card.markers, 0, limits::markers) && between(card.stands_lost, 0, limits::stands),
               "a deck has an impossible card");
    insist(between(battle.road_bonus, 0, 200), "its road bonus is out of range");
}

void check_whole(const Battle& battle, const Declaration& rules) {
    insist(rules_key(battle.rules) == rules.key, "it is played by other rules than the file says");
    insist(read_measure(to_text(battle.measure)) == battle.measure, "its inch is out of range");
    insist(size_within(battle.table, limits::table_inches) && size_within(battle.base, limits::base_inches),
           "the table or the bases have an impossible size");
    insist(between(battle.bound, 1, limits::bounds) && between(battle.last_bound, 1, limits::bounds),
           "the bound is out of range");
    insist(!battle.last_actor || battle.units.has(*battle.last_actor), "it names a unit that does not exist");
    insist(count_of(battle.units) <= limits::units && count_of(battle.brigades) <= limits::brigades &&
               count_of(battle.divisions) <= limits::brigades + 2 &&
               count_of(battle.terrain) <= limits::terrain_features,
           "it has more units, brigades or terrain than the limit");
    insist(battle.decks.size() == rules.decks.size(), "it has other decks than the rules give it");
    for (const Side side : both_sides) {
        insist(std::ranges::find(battle.divisions, side, &Division::side) != battle.divisions.end(),
               "a side has no division");
        check_counters(battle, rules, Owner::side, static_cast<int>(side));
    }
    check_counters(battle, rules, Owner::battle, 0);
    check_script(battle);
}

}  // namespace

std::string why_cannot_follow(const Declaration& from, const Declaration& to) {
    if (from.key != to.key) return "it is for another rule set";
    if (!std::ranges::equal(from.phases, to.phases, {}, &PhaseSpec::key, &PhaseSpec::key))
        return "its phases are not the same";
    for (ActionId id; from.actions.has(id); ++id.value) {
        const ActionSpec& was = from.actions[id];
        if (to.action(was.key) != id)
            return fmt::format("the action \"{}\" is renamed, removed or out of its place", was.label);
        if (to.actions[id].needs != was.needs)
            return fmt::format("the action \"{}\" gains or loses its target", was.label);
    }
    for (const CounterSpec& was : from.counters) {
        const CounterSpec* now = to.counter(was.owner, was.key);
        if (now == nullptr || now->slot != was.slot)
            return fmt::format("the track \"{}\" is renamed, removed, out of its place or kept by others", was.label);
        if (now->values.size() < was.values.size()) return fmt::format("the state \"{}\" has fewer values", was.label);
    }
    for (const CounterSpec& now : to.counters) {
        if (now.start != 0 && from.counter(now.owner, now.key) == nullptr)
            return fmt::format("the new track \"{}\" does not start at 0", now.label);
    }
    const auto kinds = [](const DeckSpec& deck) { return deck.cards.size(); };
    if (!std::ranges::equal(from.decks, to.decks, {}, kinds, kinds)) return "a deck or a card is added or removed";
    return from.zone.empty() || !to.zone.empty() ? "" : "it has no zone";
}

void check_changed(const Battle& battle, std::span<const Change> changes, const Declaration& rules) {
    check_whole(battle, rules);
    for (const Change& change : changes) {
        insist(change.field != "side", "a unit or a command changes sides");
        if (change.field.empty() && change.after == "null") {
            // Only an amendment takes a part away, and only a unit that a step had added.
            insist(change.part == "unit", "it takes away part of the battle");
            for (const Unit& unit : battle.units) check_unit(battle, rules, unit);
            for (const Brigade& brigade : battle.brigades)
                check_counters(battle, rules, Owner::brigade, brigade.id.value);
        } else if (change.part == "unit") {
            insist(battle.units.has(UnitId(change.index)), "it changes a unit that it takes away");
            check_unit(battle, rules, battle[UnitId(change.index)]);
        } else if (change.part == "brigade") {
            const Brigade& brigade = battle[BrigadeId(change.index)];
            insist(battle.divisions.has(brigade.division), "a brigade is in a division that does not exist");
            check_counters(battle, rules, Owner::brigade, change.index);
        } else if (change.part == "division") {
            check_counters(battle, rules, Owner::division, change.index);
        } else if (change.part == "deck") {
            check_deck(battle.decks[DeckId(change.index)], rules.decks[DeckId(change.index)]);
        } else if (change.part == "terrain") {
            insist(between(count_of(battle.terrain[TerrainId(change.index)].outline), 2, limits::outline_points),
                   "a terrain feature has no outline, or too long a one");
        } else if (change.field == "settings" || change.field == "rules") {
            for (const Unit& unit : battle.units) check_unit(battle, rules, unit);
        }
    }
}

}  // namespace adjutant
