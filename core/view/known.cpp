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

Army army_known(const Army& army, bool is_own) {
    return {.name = army.name,
            .commander = army.commander,
            .rating = army.rating,
            .color = army.color,
            .briefing = is_own ? army.briefing : "",
            .baseline = army.baseline,
            .computer = army.computer,
            .app_dice = army.app_dice,
            .level = army.level,
            .temper = is_own ? army.temper : Temper::steady,
            .planned_in = army.planned_in};
}

bool is_deploying(const Battle& battle, const Declaration& rules, Side side) {
    const CounterSpec* done = rules.counter(Owner::division, rules.deployed_when);
    return done != nullptr && battle.phase == set_up_phase &&
           std::ranges::any_of(battle.divisions, [&](const Division& division) {
               return division.side == side && counter_of(battle, *done, division.id.value) == 0;
           });
}

Division division_known(const Division& division, bool is_placed) {
    return {.id = division.id,
            .side = division.side,
            .name = division.name,
            .commander = division.commander,
            .rating = division.rating,
            .route = is_placed ? division.route : std::vector<Point>()};
}

Brigade brigade_known(const Brigade& brigade, bool is_seen) {
    if (!is_seen) return {.id = brigade.id, .side = brigade.side, .division = brigade.division};
    return {.id = brigade.id,
            .side = brigade.side,
            .division = brigade.division,
            .name = brigade.name,
            .commander = brigade.commander,
            .player = brigade.player,
            .priority = brigade.priority,
            .computer = brigade.computer,
            .arrives = brigade.arrives};
}

Unit unit_known(const Unit& unit, UnitId id, bool is_own, bool is_placed) {
    const bool has_place = is_own || (is_placed && !unit.enters);
    return {.id = id,
            .number = unit.number,
            .side = unit.side,
            .presence = unit.presence,
            .formation = unit.formation,
            .hidden = unit.hidden,
            .placed = has_place && unit.placed,
            .stale = unit.stale,
            .pose = has_place ? unit.pose : Pose{},
            .said_to_be_in = unit.said_to_be_in,
            .brigade = unit.brigade,
            .stands = unit.stands,
            .in_zone = unit.in_zone,
            .lost = unit.lost,
            .figures = unit.figures,
            .markers = unit.markers,
            .name = unit.name,
            .type = unit.type,
            .reserves = is_own ? unit.reserves : std::vector<ReserveLine>(),
            .task = is_own ? unit.task : std::nullopt,
            .glance = unit.glance,
            .grade = unit.grade,
            .enters = is_own ? unit.enters : std::nullopt,
            .left_by = unit.left_by,
            .stats = unit.stats,
            .player = unit.player};
}

}  // namespace

bool may_hide_from(const Battle& battle, const Declaration& rules, Viewer viewer) {
    const auto is_secret = [](const auto& each) { return static_cast<bool>(each.secret); };
    return viewer != Viewer::umpire() &&
           (rules.hides_units || !rules.situations.empty() || !battle.events.empty() ||
            std::ranges::any_of(rules.decks, is_secret) || std::ranges::any_of(rules.counters, is_secret));
}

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
                 .bound = battle.bound,
                 .last_bound = battle.last_bound,
                 .active = battle.active,
                 .phase = battle.phase,
                 .second_turn = battle.second_turn,
                 .verdict = battle.verdict,
                 .app_cards = battle.app_cards,
                 .umpired = battle.umpired,
                 .goals = battle.goals,
                 .reminders = battle.reminders,
                 .cards = battle.cards,
                 .armies_break = battle.armies_break,
                 .road_bonus = battle.road_bonus,
                 .fires_over_friends = battle.fires_over_friends,
                 .stops_at_edge = battle.stops_at_edge,
                 .measure = battle.measure};
    // An open event is nobody's knowledge until it happens.
    std::ranges::copy_if(battle.events, std::back_inserter(known.events), [&](const ScriptEvent& event) {
        return event.secret_of ? viewer.knows(*event.secret_of) : event.happened_in != 0;
    });
    PerSide<bool> placed;
    for (const Side side : both_sides) {
        known[side] = army_known(battle[side], viewer.knows(side));
        placed[side] = viewer.knows(side) || !is_deploying(battle, rules, side);
    }
    for (const Division& division : battle.divisions)
        known.divisions.push_back(division_known(division, placed[division.side]));
    List<BrigadeId, int> seen(battle.brigades.size());
    List<BrigadeId, int> unseen(battle.brigades.size());
    List<UnitId, int> new_ids(battle.units.size());
    std::vector<int> real_ids;
    for (const Unit& unit : battle.units) {
        if (unit.brigade) ++(knows_of(viewer, unit) ? seen : unseen)[*unit.brigade];
        if (!knows_of(viewer, unit)) continue;
        new_ids[unit.id] = as_counter(known.units.next_id());
        real_ids.push_back(unit.id.value);
        known.units.push_back(unit_known(unit, known.units.next_id(), viewer.knows(unit.side), placed[unit.side]));
    }
    for (const Brigade& brigade : battle.brigades)
        known.brigades.push_back(brigade_known(brigade, seen[brigade.id] > 0 || unseen[brigade.id] == 0));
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
            if (spec.secret && !viewer.knows(side_owning(known, spec.owner, index))) continue;
            if (spec.owner == Owner::brigade && is_unseen(known[BrigadeId(index)])) continue;
            const int value =
                counter_of(battle, spec, spec.owner == Owner::unit ? real_ids[static_cast<std::size_t>(index)] : index);
            counter_of(known, spec, index) = spec.holds == Holds::unit && value != 0 ? new_ids[*unit_in(value)] : value;
        }
    }
    for (DeckId id; battle.decks.has(id); ++id.value) {
        known.decks.push_back(rules.decks[id].secret ? face_down(battle.decks[id], viewer) : battle.decks[id]);
    }
    return known;
}

}  // namespace adjutant
