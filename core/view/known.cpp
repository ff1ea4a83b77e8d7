#include "core/view/known.h"

#include <numeric>

#include <algorithm>
#include "core/engine/counter_access.h"

namespace adjutant {
namespace {

/// Cards are dealt to the first side and then the second. What is left is known only as a number.
Deck face_down(const Deck& deck, Viewer viewer) {
    Deck seen{std::vector<int>(deck.left.size())};
    seen.left[0] = std::reduce(deck.left.begin(), deck.left.end());
    for (const CardId card : deck.drawn) {
        seen.drawn.push_back(viewer.knows(static_cast<Side>(seen.drawn.size() % 2)) ? card : unseen_card);
    }
    return seen;
}

}  // namespace

Battle known_to(const Battle& battle, const Declaration& rules, Viewer viewer) {
    if (viewer == Viewer::umpire()) return battle;
    Battle known{.title = battle.title,
                 .rules = battle.rules,
                 .briefing = battle.briefing,
                 .victory = battle.victory,
                 .table = battle.table,
                 .base = battle.base,
                 .uses_map = battle.uses_map,
                 .terrain = battle.terrain,
                 .terrain_boxes = battle.terrain_boxes,
                 .terrain_index = battle.terrain_index,
                 .sides = battle.sides,
                 .divisions = battle.divisions,
                 .brigades = battle.brigades,
                 .bound = battle.bound,
                 .last_bound = battle.last_bound,
                 .active = battle.active,
                 .phase = battle.phase,
                 .second_turn = battle.second_turn,
                 .counters = battle.counters,
                 .verdict = battle.verdict,
                 .app_cards = battle.app_cards,
                 .umpired = battle.umpired,
                 .goals = battle.goals,
                 .reminders = battle.reminders,
                 .cards = battle.cards,
                 .armies_break = battle.armies_break,
                 .road_bonus = battle.road_bonus,
                 .fires_over_friends = battle.fires_over_friends,
                 .stops_at_edge = battle.stops_at_edge};
    // An open event is nobody's knowledge until it happens.
    std::ranges::copy_if(battle.events, std::back_inserter(known.events), [&](const ScriptEvent& event) {
        return event.secret_of ? viewer.knows(*event.secret_of) : event.happened_in != 0;
    });
    for (const Side side : both_sides) {
        if (viewer.knows(side)) continue;
        known[side].briefing.clear();
        known[side].temper = Temper::steady;
    }
    for (const Unit& unit : battle.units) {
        if (knows_of(viewer, unit) || !unit.brigade || !is_hidden(battle, *unit.brigade)) continue;
        Brigade& brigade = known[*unit.brigade];
        brigade = {.id = brigade.id, .side = brigade.side, .division = brigade.division};
    }
    List<UnitId, int> new_ids(battle.units.size());
    for (const Unit& unit : battle.units) {
        if (!knows_of(viewer, unit)) continue;
        new_ids[unit.id] = as_counter(known.units.next_id());
        Unit& copy = known.units.emplace_back(unit);
        copy.id = *unit_in(new_ids[unit.id]);
        if (viewer.knows(unit.side)) continue;
        copy.reserves.clear();
        copy.task.reset();
        if (!copy.enters) continue;
        copy.enters.reset();
        copy.placed = false;
        copy.pose = {};
    }
    for (Unit& unit : known.units) {
        const std::optional<UnitId> nearest = unit.glance ? unit_in(new_ids[unit.glance->nearest]) : std::nullopt;
        if (nearest) {
            unit.glance->nearest = *nearest;
        } else {
            unit.glance.reset();
        }
    }
    if (battle.last_actor) known.last_actor = unit_in(new_ids[*battle.last_actor]);
    for (const CounterSpec& spec : rules.counters) {
        for (int index = 0; index < owners_in(known, spec.owner); ++index) {
            int& counter = counter_of(known, spec, index);
            if (spec.secret && !viewer.knows(side_owning(known, spec.owner, index))) counter = 0;
            if (spec.holds == Holds::unit && counter != 0) counter = new_ids[*unit_in(counter)];
        }
    }
    for (DeckId id; battle.decks.has(id); ++id.value) {
        known.decks.push_back(rules.decks[id].secret ? face_down(battle.decks[id], viewer) : battle.decks[id]);
    }
    return known;
}

}  // namespace adjutant
