#include "core/report/battle_events.h"

#include <map>
#include <set>

#include "core/engine/describer.h"
#include "core/engine/rule_set.h"
#include "core/history/changes.h"
#include "core/history/session.h"
#include "core/model/nearby.h"
#include "core/text/sentences.h"
#include "core/view/known.h"

namespace adjutant {
namespace {

Length distance_to(const Battle& battle, TerrainId feature, Point point) {
    if (lies_in(battle, feature, point)) return {};
    const std::vector<Point>& outline = battle.terrain[feature].outline;
    Length least = distance(point, outline.front());
    for (std::size_t i = 1; i < outline.size(); ++i)
        least = std::min(least, distance_to_segment(point, outline[i - 1], outline[i]));
    return least;
}

Landmark place_of(const Battle& battle, const Unit& unit) {
    if (believed(battle, unit)) return place_at(battle, unit.pose.at);
    const auto is_it = [&](const Terrain& feature) { return feature.kind == unit.said_to_be_in; };
    const auto found = std::ranges::find_if(battle.terrain, is_it);
    if (std::ranges::count_if(battle.terrain, is_it) != 1 || found->name.empty()) return {};
    return place_of(battle, TerrainId(static_cast<int>(found - battle.terrain.begin())));
}

/// What can be told from the battle before the step.
BattleEvent begin_deed(const StepRecord& step, const Battle& battle, const Declaration& rules, Viewer viewer) {
    BattleEvent incident{.bound = step.bound, .side = step.active};
    for (const Event& event : step.events) {
        if (event.secret && !viewer.knows(event.side)) continue;
        incident.events.push_back(event);
        if (event.kind == "stand_lost" && !rules.zone.empty()) incident.events.back().kind = stand_died;
    }
    if (step.events.empty() && step.throws.empty()) return incident;
    const Order order = read_order(step.order, battle, rules);
    if (!order.unit || order.action.value < actions::first_own) return incident;
    const Unit& unit = battle[*order.unit];
    incident.unit = unit.id;
    incident.side = unit.side;
    incident.place = place_of(battle, unit);
    // A brigade with no officer to lose leaves no event that says why it went.
    const bool lost_test =
        step.throws.empty() || (step.throws.front().kind == "test" && step.throws.front().score == 0);
    incident.wavered =
        !order.target && (std::ranges::count(step.events, "failed test", &Event::cause) > 0 ||
                          (lost_test && !step.events.empty() && step.events.front().kind == "unit_gone"));
    const auto victory = std::ranges::find(step.events, "melee_won", &Event::kind);
    if (!order.target || (victory == step.events.end() && !rules.is_fire(order.action))) return incident;

    const Unit& target = battle[*order.target];
    incident.kind = victory == step.events.end() ? BattleEvent::Kind::volley : BattleEvent::Kind::melee;
    incident.target = target.id;
    incident.won = victory != step.events.end() && victory->side == unit.side;
    incident.from_hiding = unit.hidden;
    // Fire to and from an objective is all one fight.
    if (Landmark there = place_of(battle, target); there.objective || !incident.place.objective)
        incident.place = std::move(there);
    if (believed(battle, unit, target)) incident.line = {unit.pose.at, target.pose.at};
    for (const TerrainKind kind : {TerrainKind::town, TerrainKind::works}) {
        if (believed(battle, target) ? ground_of(battle, target).has(kind) : target.said_to_be_in == kind)
            incident.defences = kind;
    }
    for (const ThrowRecord& thrown : step.throws) {
        if (thrown.kind == "hits" && thrown.side == unit.side) incident.hits += thrown.score;
        if (thrown.kind == "contest")
            incident.winners_chance = thrown.score > 0 ? thrown.expected : 1 - thrown.expected;
    }
    return incident;
}

/// What it led to.
void add_outcome(BattleEvent& incident, const Battle& after, const Describer& describer) {
    const auto note = [](std::vector<BrigadeId>& brigades, BrigadeId id) {
        if (std::ranges::count(brigades, id) == 0) brigades.push_back(id);
    };
    for (const Event& event : incident.events) {
        if (!event.brigade) continue;
        if (event.kind == "officer" && describer.standing(after, after[*event.brigade]) == std::max(event.change, 0))
            note(event.change < 0 ? incident.spent : incident.revived, *event.brigade);
        const auto stays = [&](const Unit& unit) {
            return unit.brigade == event.brigade && unit.presence != Presence::gone;
        };
        if (event.kind == "unit_gone" && std::ranges::none_of(after.units, stays)) note(incident.left, *event.brigade);
    }
}

BattleEvent capture_in(const BattleEvent& step, const Event& event, const Battle& after) {
    BattleEvent capture{.step = step.step,
                        .bound = step.bound,
                        .kind = BattleEvent::Kind::capture,
                        .side = event.side,
                        .place = {"an objective", "", true}};
    for (const TerrainId id : after.terrain_index.objectives) {
        if (terrain_name(after, id) != event.cause || after.terrain[id].held_by != event.side) continue;
        capture.place = place_of(after, id);
        each_unit_near(after, event.side, after.terrain_boxes[id], [&](const Unit& unit) {
            if (after.uses_map && !capture.unit && lies_in(after, id, unit.pose.at)) capture.unit = unit.id;
        });
    }
    return capture;
}

}  // namespace

Landmark place_of(const Battle& battle, TerrainId feature) {
    const Terrain& terrain = battle.terrain[feature];
    const std::string name =
        terrain.name.empty() ? "the " + std::string(key_of(terrain_keys, terrain.kind)) : place_name(terrain.name);
    const char* at = terrain.kind == TerrainKind::ridge    ? "on "
                     : terrain.kind == TerrainKind::woods  ? "around "
                     : terrain.kind == TerrainKind::stream ? "along "
                                                           : "at ";
    return {name, at + name, terrain.objective};
}

Landmark place_at(const Battle& battle, Point point) {
    constexpr Length near = inches(6);
    constexpr Length near_objective = inches(10);
    std::optional<TerrainId> best;
    Length least = near;
    each_feature_near(battle, Box{point, point}.grown(near_objective), [&](TerrainId id) {
        const Terrain& feature = battle.terrain[id];
        if ((feature.name.empty() && !feature.objective) || feature.kind == TerrainKind::road ||
            feature.outline.empty())
            return;
        const Length far = distance_to(battle, id, point) - (feature.objective ? near_objective - near : Length{});
        if (far >= least) return;
        least = far;
        best = id;
    });
    if (best) return place_of(battle, *best);
    const Edge baseline = battle.sides.first.baseline;
    const bool across = baseline == Edge::north || baseline == Edge::south;
    const int third = 3 * (across ? point.x : point.y).hundredths /
                      std::max(1, (across ? battle.table.width : battle.table.depth).hundredths);
    if (third == 1) return {"the centre", "in the centre"};
    const std::string flank = across ? (third < 1 ? "western" : "eastern") : (third < 1 ? "northern" : "southern");
    return {"the " + flank + " flank", "on the " + flank + " flank"};
}

std::vector<BattleEvent> battle_events_of(const Session& session, Viewer viewer) {
    const std::span<const StepRecord> steps = session.steps();
    std::vector<BattleEvent> incidents;
    BattleEvent incident;
    std::set<std::string> taken;
    std::map<UnitId, std::pair<int, Landmark>> fights;
    session.replay([&](int head, const Battle& battle) {
        const auto is_secret = [&](std::optional<UnitId> id) {
            return id && !(knows_of(viewer, battle[*id]) && knows_of(viewer, session.battle()[*id]));
        };
        if (head > 0 && (incident.target || !incident.events.empty()) && !is_secret(incident.unit) &&
            !is_secret(incident.target)) {
            incident.step = head;
            // A test belongs with the fight that caused it, wherever the unit has fallen back to since.
            if (incident.target) {
                fights[*incident.unit] = fights[*incident.target] = {incident.bound, incident.place};
            } else if (incident.unit && fights[*incident.unit].first == incident.bound) {
                incident.place = fights[*incident.unit].second;
            }
            add_outcome(incident, battle, session.rules().describer());
            incidents.push_back(incident);
            for (const Event& event : incident.events) {
                if (event.kind != "objective") continue;
                BattleEvent capture = capture_in(incident, event, battle);
                capture.again = !taken.insert(capture.place.name).second;
                incidents.push_back(std::move(capture));
            }
        }
        if (head < count_of(steps))
            incident = begin_deed(steps[static_cast<std::size_t>(head)], battle, session.rules().declaration(), viewer);
    });
    return incidents;
}

}  // namespace adjutant
