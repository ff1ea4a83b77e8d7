#include "core/report/account.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/history/session.h"
#include "core/model/geometry.h"
#include "core/report/prose.h"
#include "core/rules/catalogue.h"
#include "core/text/sentences.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

using BattleEvents = std::vector<const BattleEvent*>;

/// A incident that could head a bound, or be a turning point.
struct Highlight {
    TurningPoint::Kind kind;
    double weight = 0;
    std::string headline;
    const BattleEvent* incident = nullptr;
};

/// For a headline: "Ridge Brigade" for "the Ridge Brigade".
std::string bare(const std::string& name) {
    return name.starts_with("the ") ? name.substr(4) : name;
}

std::vector<Highlight> highlights_of(const BattleEvent& incident, const Prose& prose, const Battle& battle) {
    using Kind = TurningPoint::Kind;
    const Toll toll(std::array{&incident});
    const double harm = std::max(toll.sides.first, toll.sides.second) * (toll.noun == "Efficiency Point" ? 0.25 : 1) +
                        incident.hits / 3.0;
    std::vector<Highlight> found;
    const auto add = [&](Kind kind, double weight, const std::string& headline, bool placed = false) {
        const std::array parts{headline, placed ? incident.place.where : ""};
        found.push_back({kind, weight + harm / 5 + (incident.place.objective ? 0.5 : 0),
                         capitalized(joined(parts, " ")), &incident});
    };
    if (incident.kind == BattleEvent::Kind::capture)
        add(Kind::capture, 10,
            incident.place.name + (incident.again ? " retaken by " : " taken by ") + prose.side(incident.side));
    for (const BrigadeId id : incident.left) add(Kind::collapse, 9, bare(prose.brigade(id)) + " driven from the field");
    for (const BrigadeId id : incident.spent) add(Kind::spent, 6, bare(prose.brigade(id)) + " spent", true);
    for (const BrigadeId id : incident.revived) add(Kind::rescue, 3.2, "an officer in time for " + prose.brigade(id));
    if (incident.from_hiding) add(Kind::ambush, 5, "ambush by " + prose.unit(*incident.unit));
    for (const Event& event : incident.events) {
        const auto gone = event.kind == "unit_gone" && event.unit && incident.left.empty()
                              ? find_unit(battle, *event.unit)
                              : std::nullopt;
        if (gone) add(Kind::destruction, 4, "the end of " + prose.unit(*gone));
    }
    if (incident.kind == BattleEvent::Kind::volley && harm >= 1)
        add(Kind::volley, 1.5, "telling fire from " + prose.unit(*incident.unit));
    if (incident.kind != BattleEvent::Kind::melee) return found;
    if (incident.won && incident.defences) {
        const bool works = incident.defences == TerrainKind::works;
        add(Kind::storm, 7,
            "the storming of " + (works                         ? "the works"
                                  : incident.place.name.empty() ? "the town"
                                                                : incident.place.name),
            works);
    }
    if (incident.winners_chance < 0.3) add(Kind::upset, 5.5 - 5 * incident.winners_chance, "against the odds", true);
    add(Kind::melee, 3,
        incident.won ? bare(prose.unit(*incident.target)) + " driven back"
                     : bare(prose.unit(*incident.unit)) + " repulsed",
        true);
    return found;
}

/// Where a brigade went in one bound.
struct March {
    BrigadeId brigade;
    Side side = Side::first;
    Point from;
    Point to;
    Length ahead;
};

/// Also finds the brigades and units that came on.
std::vector<March> marches_between(const BattleView& before, const BattleView& after, std::vector<BrigadeId>& arrived) {
    std::map<UnitNumber, const UnitView*> earlier;
    for (const UnitView* unit : all_units(before)) earlier[unit->number] = unit;
    std::vector<March> marches;
    for (const Side side : both_sides) {
        for (const BrigadeView& brigade : after.sides[side].brigades) {
            std::vector<Point> from;
            std::vector<Point> to;
            int came_on = 0;
            for (const UnitView& unit : brigade.units) {
                const UnitView* was = earlier[unit.number];
                if (was == nullptr) continue;
                if (was->presence == Presence::reserve && unit.presence != Presence::reserve) ++came_on;
                if (!was->pose || !unit.pose || !before.uses_map || !after.uses_map) continue;
                from.push_back(was->pose->at);
                to.push_back(unit.pose->at);
            }
            if (came_on * 2 > count_of(brigade.units)) arrived.push_back(brigade.id);
            if (from.empty() || within(centre_of(from), centre_of(to), inches(5))) continue;
            marches.push_back(
                {brigade.id, side, centre_of(from), centre_of(to),
                 relative_to({centre_of(from), facing_from(after.sides[side].baseline)}, centre_of(to)).y});
        }
    }
    return marches;
}

/// The objective that the march has brought near, or else the part of the field that it reached.
Landmark goal_of(const March& march, const Battle& battle) {
    Landmark reached = place_at(battle, march.to);
    if (reached.objective) return reached;
    const Landmark beyond = place_at(battle, advanced(march.to, bearing(march.from, march.to), inches(10)));
    return beyond.objective ? beyond : reached;
}

std::string manoeuvres(const std::vector<March>& marches, const std::vector<BrigadeId>& arrived, Prose& prose,
                       const Battle& battle, std::string_view brigade_word) {
    constexpr std::size_t most_goals = 3;
    const auto named = [&](const std::vector<BrigadeId>& brigades) {
        std::vector<std::string> names;
        names.reserve(brigades.size());
        for (const BrigadeId id : brigades) names.push_back(prose.introduce(id));
        return prose.some_of(std::move(names), brigade_word);
    };
    std::vector<std::string> sentences;
    for (const Side side : both_sides) {
        std::map<std::string, std::vector<BrigadeId>> goals;
        for (const March& march : marches) {
            if (march.side != side || march.ahead < inches(5)) continue;
            const Landmark goal = goal_of(march, battle);
            goals[goal.where.ends_with("flank") || goal.where.ends_with("centre") ? goal.where : "toward " + goal.name]
                .push_back(march.brigade);
        }
        std::vector<std::string> clauses;
        for (const auto& [goal, brigades] : goals) {
            if (clauses.size() == most_goals) break;
            const char* verb = !clauses.empty() ? "" : side == Side::first ? " advanced" : " moved up";
            clauses.push_back(fmt::format("{}{} {}", named(brigades), verb, goal));
        }
        sentences.push_back(joined(clauses, "; "));
    }
    if (!arrived.empty()) sentences.push_back(named(arrived) + " came on to the field");
    return paragraph_of(std::move(sentences));
}

std::vector<Overlay> arrows_of(const std::vector<March>& marches, const BattleEvents& incidents, const Battle& battle) {
    std::vector<Overlay> arrows;
    arrows.reserve(marches.size());
    for (const March& march : marches) arrows.push_back({Overlay::Shape::march, march.side, {march.from, march.to}});
    // One arrow stands for all the fire between two brigades.
    std::set<std::tuple<Side, std::optional<BrigadeId>, std::optional<BrigadeId>>> drawn;
    for (const BattleEvent* incident : incidents) {
        if (!incident->line) continue;
        const auto [from, to] = *incident->line;
        if (incident->kind == BattleEvent::Kind::melee) {
            arrows.push_back(
                {Overlay::Shape::attack, incident->side, {advanced(to, bearing(to, from), inches(10)), to}});
        } else if ((incident->hits > 0 || !incident->events.empty()) &&
                   drawn.emplace(incident->side, battle[*incident->unit].brigade, battle[*incident->target].brigade)
                       .second) {
            arrows.push_back({Overlay::Shape::volley, incident->side, {from, to}});
        }
    }
    return arrows;
}

/// The incidents of each place, the busiest first. Without the map, a fight is known by the second side's brigade in
/// it.
std::vector<BattleEvents> by_place(const BattleEvents& incidents, const Battle& battle) {
    std::map<std::pair<std::string, std::optional<BrigadeId>>, BattleEvents> places;
    for (const BattleEvent* incident : incidents) {
        std::optional<BrigadeId> front;
        for (const auto id : {incident->unit, incident->target}) {
            if (id && incident->place.name.empty() && battle[*id].side == Side::second) front = battle[*id].brigade;
        }
        places[{incident->place.name, front}].push_back(incident);
    }
    std::vector<BattleEvents> groups;
    groups.reserve(places.size());
    for (auto& [place, there] : places) groups.push_back(std::move(there));
    std::ranges::stable_sort(groups, std::greater(), [](const BattleEvents& there) {
        std::size_t weight = there.front()->place.name.empty() && !there.front()->target ? 0 : 1;
        for (const BattleEvent* incident : there)
            weight += weight == 0                                    ? 0
                      : incident->kind == BattleEvent::Kind::capture ? 100
                                                                     : 1 + 3 * incident->events.size();
        return weight;
    });
    return groups;
}

std::string headline_of(const std::vector<Highlight>& highlights, const std::vector<BattleEvents>& places,
                        const std::vector<March>& marches, std::span<const BoundAccount> earlier,
                        const Battle& battle) {
    const std::string last = earlier.empty() ? "" : earlier.back().headline;
    for (const Highlight& highlight : highlights) {
        if (highlight.weight >= 3 &&
            (highlight.weight >= 10 || std::ranges::count(earlier, highlight.headline, &BoundAccount::headline) == 0))
            return highlight.headline;
    }
    for (const BattleEvents& there : places) {
        if (std::ranges::none_of(there, [](const BattleEvent* incident) { return incident->target.has_value(); }))
            continue;
        const std::array parts{std::string(earlier.empty()             ? "The first shots"
                                           : last.starts_with("Shots") ? "The shooting goes on"
                                                                       : "Shots exchanged"),
                               there.front()->place.where};
        return joined(parts, " ");
    }
    if (marches.empty()) return "A lull";
    const Landmark goal = goal_of(std::ranges::max(marches, {}, &March::ahead), battle);
    return last.starts_with("The advance") ? "The armies draw nearer"
           : goal.objective                ? "The advance on " + goal.name
                                           : "The advance";
}

std::vector<TurningPoint> turning_points(const std::vector<Highlight>& highlights, const BattleEvents& all,
                                         const Prose& fresh) {
    constexpr std::size_t most = 5;
    std::vector<TurningPoint> points;
    std::set<const BattleEvent*> told;
    for (const auto& [kind, weight, headline, incident] : highlights) {
        if (points.size() == most || std::ranges::count(points, kind, &TurningPoint::kind) > 0 ||
            !told.insert(incident).second)
            continue;
        BattleEvents incidents{incident};
        // A place falls to the last melee that its captors won there.
        for (const BattleEvent* earlier : kind == TurningPoint::Kind::capture ? all : BattleEvents()) {
            if (earlier->won && earlier->side == incident->side && earlier->place.name == incident->place.name &&
                earlier->step < incident->step && earlier->bound == incident->bound)
                incidents = {earlier, incident};
        }
        told.insert(incidents.front());
        Prose prose = fresh;
        points.push_back({kind, incident->step, incident->bound, headline,
                          kind == TurningPoint::Kind::rescue
                              ? prose.recovery(incidents) + " It had been spent, and could fight on."
                              : joined(std::array{prose.fighting(incidents), prose.departures(incidents)}, " ")});
    }
    std::ranges::sort(points, {}, &TurningPoint::step);
    return points;
}

std::string verdict_of(const BattleView& view, const Prose& prose) {
    if (!view.verdict) {
        if (view.phase == set_up_phase) return "The battle has not begun.";
        return fmt::format("The battle is undecided, in bound {} of {}.", view.bound, view.last_bound);
    }
    const std::optional<Side> winner = view.verdict->winner;
    return paragraph_of(
        {fmt::format("{} in bound {}", winner ? prose.side(*winner) + " won" : "the battle was drawn", view.bound),
         view.verdict->reason});
}

std::string summary_of(const BattleView& start, const BattleView& end, const BattleEvents& incidents,
                       const Prose& prose, const Battle& battle, std::string_view brigade_word) {
    const auto army = [&](Side side) {
        const SideView& own = end.sides[side];
        const auto brigades = static_cast<int>(
            std::ranges::count_if(own.brigades, [](const BrigadeView& each) { return !each.units.empty(); }));
        return fmt::format("{}, with {}{}", prose.side(side),
                           brigades > 0 ? spelled(brigades, brigade_word) : spelled(count_of(own.units), "unit"),
                           own.commander.empty() ? "" : " under " + own.commander);
    };
    const auto holdings = [&](const BattleView& view) {
        std::vector<std::string> clauses;
        for (const Side side : both_sides) {
            std::vector<std::string> names;
            for (const TerrainId id : battle.terrain_index.objectives) {
                if (id.index() < view.terrain.size() && view.terrain[id.index()].held_by == side)
                    names.push_back(place_of(battle, id).name);
            }
            if (!names.empty()) clauses.push_back(prose.side(side) + " held " + prose.some_of(names, "objective"));
        }
        return joined(clauses, ", and ");
    };
    std::vector<std::string> sentences{fmt::format("{}, met {}", army(Side::first), army(Side::second))};
    const std::string before = holdings(start);
    const std::string after = holdings(end);
    const bool changed_hands = std::ranges::count(incidents, BattleEvent::Kind::capture, &BattleEvent::kind) > 0;
    if (before == after && !before.empty()) {
        sentences.push_back(incidents.empty()
                                ? before
                                : before + (changed_hands ? " at the start, and again at the last" : " throughout"));
    } else if (before != after) {
        sentences.push_back(before.empty() ? "" : "at the start " + before);
        sentences.push_back(after.empty() ? "" : (end.verdict ? "at the end " : "by now ") + after);
    }
    if (const Toll toll(incidents); !toll.brigades.empty()) {
        sentences.push_back(fmt::format("the fighting cost {} {} and {} {}", prose.side(Side::first),
                                        spelled(toll.sides.first, toll.noun), prose.side(Side::second),
                                        toll.sides.second == 0 ? "none" : spelled(toll.sides.second)));
    }
    return paragraph_of(std::move(sentences));
}

}  // namespace

Account account_of(const Session& session, const std::vector<Milestone>& milestones, Viewer viewer) {
    constexpr std::size_t most_places = 5;
    const Battle& battle = session.battle();
    const Declaration& rules = declaration_of(session.rules());
    const Prose fresh(battle, rules);
    const std::vector<BattleEvent> incidents = battle_events_of(session, viewer);
    BattleEvents all;
    std::vector<Highlight> highlights;
    for (const BattleEvent& incident : incidents) {
        all.push_back(&incident);
        std::ranges::move(highlights_of(incident, fresh, battle), std::back_inserter(highlights));
    }
    std::ranges::stable_sort(highlights, std::greater(), &Highlight::weight);

    const BattleView now = view_of(battle, session.rules(), viewer);
    Account account{verdict_of(now, fresh),
                    summary_of(milestones.front().view, now, all, fresh, battle, rules.brigade_word)};
    account.turning_points = turning_points(highlights, all, fresh);
    for (std::size_t bound = 1; bound < milestones.size(); ++bound) {
        const auto in_bound = [&](const BattleEvent* incident) {
            return incident->step > milestones[bound - 1].step && incident->step <= milestones[bound].step;
        };
        BattleEvents own;
        std::ranges::copy_if(all, std::back_inserter(own), in_bound);
        std::vector<Highlight> best;
        std::ranges::copy_if(highlights, std::back_inserter(best), in_bound, &Highlight::incident);
        std::vector<BrigadeId> arrived;
        const std::vector<March> marches = marches_between(milestones[bound - 1].view, milestones[bound].view, arrived);
        const std::vector<BattleEvents> places = by_place(own, battle);

        Prose prose = fresh;
        BoundAccount told{headline_of(best, places, marches, account.bounds, battle),
                          {manoeuvres(marches, arrived, prose, battle, rules.brigade_word)},
                          arrows_of(marches, own, battle)};
        for (const BattleEvents& there : std::span(places).first(std::min(places.size(), most_places))) {
            // Stray shots are worth telling only if there is nothing else.
            const auto told_of = [](const BattleEvent* incident) {
                return incident->kind != BattleEvent::Kind::volley || incident->hits > 1 || !incident->events.empty();
            };
            if (&there == places.data() || std::ranges::any_of(there, told_of))
                told.paragraphs.push_back(prose.fighting(there));
        }
        BattleEvents elsewhere;
        for (const BattleEvents& there : std::span(places).subspan(std::min(places.size(), most_places)))
            elsewhere.insert(elsewhere.end(), there.begin(), there.end());
        if (const Toll toll(elsewhere); !toll.brigades.empty()) {
            told.paragraphs.push_back(fmt::format("Elsewhere {} lost {}, and {} {}.", prose.side(Side::first),
                                                  spelled(toll.sides.first, toll.noun), prose.side(Side::second),
                                                  toll.sides.second == 0 ? "none" : spelled(toll.sides.second)));
        }
        told.paragraphs.push_back(prose.recovery(own));
        told.paragraphs.push_back(prose.departures(own));
        std::erase(told.paragraphs, "");
        if (told.paragraphs.empty()) told.paragraphs.emplace_back("The bound passed quietly.");
        account.bounds.push_back(std::move(told));
    }
    return account;
}

}  // namespace adjutant
