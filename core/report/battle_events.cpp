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

template <class T>
void add_once(std::vector<T>& all, const T& one) {
    if (std::ranges::count(all, one) == 0) all.push_back(one);
}

std::string defences_of(const Battle& battle, const Unit& unit) {
    std::string name = unit.said_to_be_in == TerrainKind::town ? "the town" : "";
    if (!believed(battle, unit)) return unit.said_to_be_in == TerrainKind::works ? "the works" : name;
    name.clear();
    each_feature_near(battle, Box{unit.pose.at, unit.pose.at}, [&](TerrainId id) {
        const TerrainKind kind = battle.terrain[id].kind;
        if ((kind == TerrainKind::works || kind == TerrainKind::town) && lies_in(battle, id, unit.pose.at))
            name = kind == TerrainKind::works ? "the works" : place_of(battle, id).name;
    });
    return name;
}

/// Reads a step from the battle before it and the battle after.
class StepReader {
public:
    StepReader(const Session& session, Viewer viewer)
        : last_(session.battle()),
          rules_(session.rules().declaration()),
          describer_(session.rules().describer()),
          viewer_(viewer) {
        for (const Unit& unit : last_.units) numbered_[unit.number] = unit.id;
    }

    void begin(const StepRecord& step, int number, const Battle& battle) {
        step_ = &step;
        facts_ = {.steps = {number}, .bound = step.bound, .active = step.active, .side = step.active};
        before_.clear();
        for (const Change& change : step.changes) {
            if (const UnitId id(change.index); change.part == "unit" && battle.units.has(id))
                before_.try_emplace(id, battle[id]);
        }
        for (const Event& event : step.events) {
            if (event.secret && !viewer_.knows(event.side)) continue;
            facts_.events.push_back(event);
            if (event.cause == "failed rally" && !rules_.zone.empty()) facts_.events.back().kind = stand_died;
        }
        order_ = {};
        if (step.events.empty() && step.throws.empty() && !rules_.is_fire(action_of(step.order, rules_))) return;
        order_ = read_order(step.order, battle, rules_);
        if (!order_.unit || order_.action.value < actions::first_own) return;
        const Unit& unit = battle[*order_.unit];
        facts_.side = unit.side;
        facts_.units[unit.side] = {unit.id};
        facts_.from_hiding = unit.hidden;
        if (order_.target && battle[*order_.target].side != unit.side)
            begin_fight(battle, unit, battle[*order_.target]);
    }

    /// The step's facts, and then those of any reply. None if it is a secret, or nothing came of it.
    std::vector<BattleEvent> finish(const Battle& after) {
        const auto is_secret = [&](UnitId id) {
            return !knows_of(viewer_, after[id]) || !knows_of(viewer_, last_[id]);
        };
        if (std::ranges::any_of(facts_.units.first, is_secret) || std::ranges::any_of(facts_.units.second, is_secret))
            return {};
        for (const auto& [id, was] : before_) {
            if (after.units.has(id) && !is_secret(id)) add_change(after, was, after[id]);
        }
        for (const Event& event : facts_.events) {
            if (event.kind == "officer" && event.brigade && describer_.standing(after, after[*event.brigade]) == 0)
                add_once(facts_.spent, *event.brigade);
        }
        if (order_.unit && !order_.target && order_.action != rules_.zone_action && !step_->throws.empty() &&
            !facts_.units[facts_.side].empty() && failed_test())
            facts_.kind = BattleEvent::Kind::failed_test;
        if (facts_.kind == BattleEvent::Kind::other && facts_.events.empty() && facts_.driven.empty() &&
            facts_.emptied.empty() && facts_.gone.empty())
            return {};
        return facts_.kind == BattleEvent::Kind::volley ? volley_and_reply() : std::vector{facts_};
    }

private:
    void begin_fight(const Battle& battle, const Unit& unit, const Unit& target) {
        const auto victory = std::ranges::find(facts_.events, "melee_won", &Event::kind);
        if (victory == facts_.events.end() && !rules_.is_fire(order_.action)) return;
        facts_.kind = victory == facts_.events.end() ? BattleEvent::Kind::volley : BattleEvent::Kind::melee;
        facts_.units[target.side] = {target.id};
        facts_.place = place_of(battle, target);
        if (believed(battle, unit, target)) facts_.line = {unit.pose.at, target.pose.at};
        for (const ThrowRecord& thrown : step_->throws) {
            if (thrown.kind == "hits" && rules_.uses_markers) facts_.hits[thrown.side] += thrown.score;
            if (thrown.kind == "contest")
                facts_.winners_chance = thrown.score > 0 ? thrown.expected : 1 - thrown.expected;
        }
        if (facts_.kind == BattleEvent::Kind::volley) {
            // Fire to and from an objective is all one fight.
            if (Landmark own = place_of(battle, unit); own.objective && !facts_.place.objective) facts_.place = own;
            return;
        }
        facts_.winner = victory->side;
        facts_.defences = defences_of(battle, target);
        for (const Event& event : facts_.events) {
            if (event.kind == "melee_joined" && event.unit && numbered_.contains(*event.unit))
                add_once(facts_.units[event.side], numbered_[*event.unit]);
        }
    }

    void add_change(const Battle& after, const Unit& was, const Unit& now) {
        const auto fell_back = [&](const TableMove& move) {
            return move.unit == now.number && move.text.starts_with("fall back");
        };
        if (std::ranges::any_of(step_->moves, fell_back) && now.on_table()) facts_.driven.push_back(now.id);
        if (now.presence == Presence::emptied && was.on_table()) facts_.emptied.push_back(now.id);
        if (now.presence == Presence::gone && was.presence != Presence::gone) {
            facts_.gone.push_back(now.id);
            const auto stays = [&](const Unit& unit) {
                return unit.brigade == now.brigade && unit.presence != Presence::gone;
            };
            if (now.brigade && std::ranges::none_of(after.units, stays)) add_once(facts_.left, *now.brigade);
        }
        if (facts_.kind == BattleEvent::Kind::melee) {
            for (std::size_t line = 0; line < std::min(was.reserves.size(), now.reserves.size()); ++line)
                facts_.reserves[now.side] += now.reserves[line].spent - was.reserves[line].spent;
        } else if (facts_.kind == BattleEvent::Kind::volley && now.id == order_.target) {
            // Hits that were certain were not thrown for.
            int& hits = facts_.hits[facts_.side];
            hits = std::max(hits, describer_.hits_taken(now) - describer_.hits_taken(was));
            facts_.told = hits > 0 || now.stands != was.stands || now.presence != was.presence ||
                          describer_.profile(after, now).tracks != describer_.profile(after, was).tracks;
        }
    }

    bool failed_test() const {
        return facts_.gave_way(*order_.unit) || std::ranges::count(facts_.events, "failed test", &Event::cause) > 0;
    }

    std::vector<BattleEvent> volley_and_reply() {
        const Side enemy = enemy_of(facts_.side);
        BattleEvent reply{facts_.steps, facts_.bound, facts_.active, facts_.kind, enemy, facts_.units, facts_.place};
        std::ranges::copy_if(facts_.events, std::back_inserter(reply.events),
                             [](const Event& event) { return event.cause == "return fire"; });
        std::erase_if(facts_.events, [](const Event& event) { return event.cause == "return fire"; });
        facts_.told = facts_.told || facts_.gave_way(facts_.lead(enemy)) ||
                      std::ranges::count(facts_.events, enemy, &Event::side) > 0;
        if (reply.events.empty()) return {facts_};
        reply.told = true;
        if (std::erase(facts_.emptied, facts_.lead(facts_.side)) > 0) reply.emptied = {facts_.lead(facts_.side)};
        return {facts_, reply};
    }

    const Battle& last_;
    const Declaration& rules_;
    const Describer& describer_;
    Viewer viewer_;
    std::map<UnitNumber, UnitId> numbered_;
    const StepRecord* step_ = nullptr;
    Order order_;
    std::map<UnitId, Unit> before_;  ///< Those that the step changes.
    BattleEvent facts_;
};

BattleEvent capture_in(const BattleEvent& step, const Event& event, const Battle& after, Viewer viewer) {
    BattleEvent capture{step.steps, step.bound, step.active, BattleEvent::Kind::capture, event.side};
    capture.place = {"an objective", "", true};
    for (const TerrainId id : after.terrain_index.objectives) {
        if (terrain_name(after, id) != event.cause || after.terrain[id].held_by != event.side) continue;
        capture.place = place_of(after, id);
        each_unit_near(after, event.side, after.terrain_boxes[id], [&](const Unit& unit) {
            if (believed(after, unit) && knows_of(viewer, unit) && lies_in(after, id, unit.pose.at))
                capture.units[unit.side].push_back(unit.id);
        });
    }
    return capture;
}

}  // namespace

bool BattleEvent::gave_way(UnitId unit) const {
    return std::ranges::count(driven, unit) + std::ranges::count(emptied, unit) + std::ranges::count(gone, unit) > 0;
}

void BattleEvent::absorb(const BattleEvent& later) {
    const auto add = [](auto& all, const auto& more) { all.insert(all.end(), more.begin(), more.end()); };
    for (const Side each : both_sides) {
        add(units[each], later.units[each]);
        hits[each] += later.hits[each];
    }
    add(steps, later.steps);
    add(events, later.events);
    for (const auto list : {&BattleEvent::driven, &BattleEvent::emptied, &BattleEvent::gone})
        add(this->*list, later.*list);
    for (const auto list : {&BattleEvent::spent, &BattleEvent::left}) add(this->*list, later.*list);
    from_hiding = from_hiding && later.from_hiding;
}

void Loss::take(const Event& event) {
    if (event.change >= 0 || event.cause == "no units left") return;
    if (event.kind == "officer") officers -= event.change;
    if (event.kind == "efficiency") points -= event.change;
    if (event.kind == "stand_to_zone" || event.kind == "stand_lost") stands -= event.change;
}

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
    if (best) {
        Landmark place = place_of(battle, *best);
        if (distance_to(battle, *best, point) > inches(1)) place.where = "near " + place.name;
        return place;
    }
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
    std::vector<BattleEvent> all;
    StepReader reader(session, viewer);
    std::set<std::pair<std::string, Side>> holders;
    session.replay([&](int head, const Battle& battle) {
        for (const TerrainId id : head == 0 ? battle.terrain_index.objectives : std::vector<TerrainId>()) {
            if (const auto holder = battle.terrain[id].held_by) holders.emplace(place_of(battle, id).name, *holder);
        }
        for (const BattleEvent& facts : head > 0 ? reader.finish(battle) : std::vector<BattleEvent>()) {
            all.push_back(facts);
            for (const Event& event : facts.events) {
                if (event.kind != "objective") continue;
                BattleEvent& capture = all.emplace_back(capture_in(facts, event, battle, viewer));
                capture.again = !holders.emplace(capture.place.name, capture.side).second;
            }
        }
        if (head < count_of(steps)) reader.begin(steps[static_cast<std::size_t>(head)], head + 1, battle);
    });
    return all;
}

}  // namespace adjutant
