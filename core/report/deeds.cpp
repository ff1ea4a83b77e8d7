#include "core/report/deeds.h"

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
Deed begin_deed(const StepRecord& step, const Battle& battle, const Declaration& rules, Viewer viewer) {
    Deed deed{.bound = step.bound, .side = step.active};
    for (const Event& event : step.events) {
        if (event.secret && !viewer.knows(event.side)) continue;
        deed.events.push_back(event);
        if (event.kind == "stand_lost" && !rules.zone.empty()) deed.events.back().kind = stand_died;
    }
    if (step.events.empty() && step.throws.empty()) return deed;
    const Order order = read_order(step.order, battle, rules);
    if (!order.unit || order.action.value < actions::first_own) return deed;
    const Unit& unit = battle[*order.unit];
    deed.unit = unit.id;
    deed.side = unit.side;
    deed.place = place_of(battle, unit);
    // A brigade with no officer to lose leaves no event that says why it went.
    const bool lost_test =
        step.throws.empty() || (step.throws.front().kind == "test" && step.throws.front().score == 0);
    deed.wavered = !order.target && (std::ranges::count(step.events, "failed test", &Event::cause) > 0 ||
                                     (lost_test && !step.events.empty() && step.events.front().kind == "unit_gone"));
    const auto victory = std::ranges::find(step.events, "melee_won", &Event::kind);
    if (!order.target || (victory == step.events.end() && !rules.is_fire(order.action))) return deed;

    const Unit& target = battle[*order.target];
    deed.kind = victory == step.events.end() ? Deed::Kind::volley : Deed::Kind::melee;
    deed.target = target.id;
    deed.won = victory != step.events.end() && victory->side == unit.side;
    deed.from_hiding = unit.hidden;
    // Fire to and from an objective is all one fight.
    if (Landmark there = place_of(battle, target); there.objective || !deed.place.objective)
        deed.place = std::move(there);
    if (believed(battle, unit, target)) deed.line = {unit.pose.at, target.pose.at};
    for (const TerrainKind kind : {TerrainKind::town, TerrainKind::works}) {
        if (believed(battle, target) ? ground_of(battle, target).has(kind) : target.said_to_be_in == kind)
            deed.defences = kind;
    }
    for (const ThrowRecord& thrown : step.throws) {
        if (thrown.kind == "hits" && thrown.side == unit.side) deed.hits += thrown.score;
        if (thrown.kind == "contest") deed.winners_chance = thrown.score > 0 ? thrown.expected : 1 - thrown.expected;
    }
    return deed;
}

/// What it led to.
void add_outcome(Deed& deed, const Battle& after, const Describer& describer) {
    const auto note = [](std::vector<BrigadeId>& brigades, BrigadeId id) {
        if (std::ranges::count(brigades, id) == 0) brigades.push_back(id);
    };
    for (const Event& event : deed.events) {
        if (!event.brigade) continue;
        if (event.kind == "officer" && describer.standing(after, after[*event.brigade]) == std::max(event.change, 0))
            note(event.change < 0 ? deed.spent : deed.revived, *event.brigade);
        const auto stays = [&](const Unit& unit) {
            return unit.brigade == event.brigade && unit.presence != Presence::gone;
        };
        if (event.kind == "unit_gone" && std::ranges::none_of(after.units, stays)) note(deed.left, *event.brigade);
    }
}

Deed capture_in(const Deed& step, const Event& event, const Battle& after) {
    Deed capture{.step = step.step,
                 .bound = step.bound,
                 .kind = Deed::Kind::capture,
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

std::vector<Deed> deeds_of(const Session& session, Viewer viewer) {
    const std::span<const StepRecord> steps = session.steps();
    std::vector<Deed> deeds;
    Deed deed;
    std::set<std::string> taken;
    std::map<UnitId, std::pair<int, Landmark>> fights;
    session.replay([&](int head, const Battle& battle) {
        const auto is_secret = [&](std::optional<UnitId> id) {
            return id && !(knows_of(viewer, battle[*id]) && knows_of(viewer, session.battle()[*id]));
        };
        if (head > 0 && (deed.target || !deed.events.empty()) && !is_secret(deed.unit) && !is_secret(deed.target)) {
            deed.step = head;
            // A test belongs with the fight that caused it, wherever the unit has fallen back to since.
            if (deed.target) {
                fights[*deed.unit] = fights[*deed.target] = {deed.bound, deed.place};
            } else if (deed.unit && fights[*deed.unit].first == deed.bound) {
                deed.place = fights[*deed.unit].second;
            }
            add_outcome(deed, battle, session.rules().describer());
            deeds.push_back(deed);
            for (const Event& event : deed.events) {
                if (event.kind != "objective") continue;
                Deed capture = capture_in(deed, event, battle);
                capture.again = !taken.insert(capture.place.name).second;
                deeds.push_back(std::move(capture));
            }
        }
        if (head < count_of(steps))
            deed = begin_deed(steps[static_cast<std::size_t>(head)], battle, session.rules().declaration(), viewer);
    });
    return deeds;
}

}  // namespace adjutant
