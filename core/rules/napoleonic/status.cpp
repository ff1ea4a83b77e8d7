// The Status Deck.
#include "core/rules/napoleonic/rules.h"

namespace adjutant::napoleonic {
namespace {

/// The units of `side` that a card can still make test.
template <class Wanted>
std::vector<UnitId> liable(const Battle& battle, Side side, Wanted wanted) {
    return units_where(battle, [&](const Unit& unit) {
        return unit.side == side && unit.on_table() && unit[tested] == 0 && unit[must_test] == 0 && wanted(unit);
    });
}

std::vector<UnitId> marked(const Battle& battle, Side side, int markers = 1) {
    return liable(battle, side, [&](const Unit& unit) { return unit.markers >= markers; });
}

void all_test(Step& step, std::span<const UnitId> units) {
    for (const UnitId id : units) step.battle()[id][must_test] = 1;
    if (!units.empty()) step.tell({"To test: {}", units});
}

/// `chooser` names `count` of `units`, or all of them if there are no more.
void name_units(Step& step, Side chooser, std::vector<UnitId> units, int count) {
    if (count_of(units) <= count) {
        all_test(step, units);
        return;
    }

    for (int named = 0; named < count; ++named) {
        const char* what = step.battle()[units[0]].side == chooser ? "name one of your own units to test ({} of {})"
                                                                   : "name an enemy unit to test ({} of {})";
        const UnitId id = step.pick({{"name", chooser}, chooser, {what, named + 1, count}}, units);
        std::erase(units, id);
        all_test(step, {&id, 1});
    }
}

/// The least that `measure` gives among the side's units on the table, and those that have it.
template <class Measure>
std::vector<UnitId> with_least(const Battle& battle, Side side, Measure measure) {
    std::optional<int> least;
    for (const Unit& unit : battle.units) {
        if (unit.side != side || !unit.on_table()) continue;
        if (const std::optional<int> value = measure(unit); value && (!least || value < least)) least = value;
    }
    return liable(battle, side, [&](const Unit& unit) { return least && measure(unit) == least; });
}

void play_card(Step& step, StatusCard card, Side side) {
    const Battle& battle = step.battle();
    const Side enemy = enemy_of(side);
    switch (card) {
    case StatusCard::attack_falters:
    case StatusCard::line_wavers:
        if ((side == battle.active) == (card == StatusCard::attack_falters)) all_test(step, marked(battle, side));
        break;
    case StatusCard::butchers_bill: all_test(step, marked(battle, side, 2)); break;
    case StatusCard::point_the_finger: name_units(step, side, marked(battle, enemy, 0), 1); break;
    case StatusCard::point_twice: name_units(step, side, marked(battle, enemy), 2); break;
    case StatusCard::three_at_most: name_units(step, side, marked(battle, side), 3); break;
    case StatusCard::worst_hit:
        name_units(
            step, side,
            with_least(battle, side,
                       [](const Unit& unit) { return unit.markers > 0 ? std::optional(-unit.markers) : std::nullopt; }),
            1);
        break;
    case StatusCard::thin_staff:
        name_units(step, side,
                   with_least(battle, enemy,
                              [&](const Unit& unit) {
                                  return unit.brigade ? std::optional(officers_of(battle, unit)) : std::nullopt;
                              }),
                   1);
        break;
    default: break;
    }
}

}  // namespace

void draw_status_card(Step& step, const Rules& rules, const DeckSpec& spec) {
    const Side active = step.battle().active;
    if (has_ended(step.battle().decks[status_deck], CardId(static_cast<int>(StatusCard::end)))) return;
    const auto card = draw_card(step, {{"card"}, active, "draw a status card"}, status_deck, spec,
                                [&](Unit& unit) { test_morale(step, rules, unit); });
    if (!card) return;
    step.begin("Status Deck",
               {"{}: {}", std::string_view(spec.cards[*card].title), std::string_view(spec.cards[*card].effect)});
    for (const Side side : starting_with(active)) play_card(step, static_cast<StatusCard>(card->value), side);
}

}  // namespace adjutant::napoleonic
