#include "core/report/account.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/history/changes.h"
#include "core/history/session.h"
#include "core/model/geometry.h"
#include "core/play/game/seat.h"
#include "core/report/prose.h"
#include "core/rules/catalogue.h"
#include "core/text/sentences.h"
#include "core/text/wording.h"
#include "core/view/known.h"

namespace adjutant {
namespace {

using Facts = std::span<const BattleEvent>;

/// Something that could head a bound, or be a turning point.
struct Highlight {
    TurningPoint::Kind kind;
    double weight = 0;
    std::string headline;
    const BattleEvent* facts = nullptr;
    std::optional<BrigadeId> brigade;
};

/// For a headline: "Ridge Brigade" for "the Ridge Brigade".
std::string bare(const std::string& name) {
    return name.starts_with("the ") ? name.substr(4) : name;
}

double harm_of(const BattleEvent& facts) {
    Loss loss;
    for (const Event& event : facts.events) loss.take(event);
    return loss.officers + loss.stands + loss.points / 4.0 + (facts.hits.first + facts.hits.second) / 3.0;
}

std::vector<Highlight> highlights_of(const BattleEvent& facts, const Prose& prose) {
    using Kind = TurningPoint::Kind;
    const double harm = harm_of(facts);
    std::vector<Highlight> found;
    const auto add = [&](Kind kind, double weight, const std::string& headline, bool placed = false,
                         std::optional<BrigadeId> brigade = {}) {
        found.push_back({kind, weight + harm / 5 + (facts.place.objective ? 0.5 : 0),
                         capitalized(joined(std::array{headline, placed ? facts.place.where : ""}, " ")), &facts,
                         brigade});
    };
    if (facts.kind == BattleEvent::Kind::capture)
        add(Kind::capture, 10,
            facts.place.name + (facts.again ? " retaken by " : " taken by ") + prose.side(facts.side));
    for (const BrigadeId id : facts.left)
        add(Kind::collapse, 9, bare(prose.brigade(id)) + " driven from the field", false, id);
    for (const BrigadeId id : facts.spent) add(Kind::spent, 6, bare(prose.brigade(id)) + " spent", true, id);
    if (facts.from_hiding && facts.is_fight()) add(Kind::ambush, 5, "ambush by " + prose.unit(facts.lead(facts.side)));
    if (!facts.gone.empty() && facts.left.empty()) add(Kind::destruction, 4, "the end of " + prose.unit(facts.gone[0]));
    if (!facts.winner) return found;
    if (facts.stormed()) add(Kind::storm, 7, "the storming of " + facts.defences, facts.defences == "the works");
    if (facts.is_upset()) add(Kind::upset, 5.5 - 5 * facts.winners_chance, "against the odds", true);
    add(Kind::melee, 3,
        bare(prose.unit(facts.lead(enemy_of(*facts.winner)))) + (facts.winner == facts.side ? " beaten" : " repulsed"),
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
                if (!was->pose || !unit.pose || was->stale || unit.stale || !before.uses_map || !after.uses_map)
                    continue;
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
                       const Battle& battle) {
    constexpr std::size_t most_goals = 3;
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
            clauses.push_back(fmt::format("{}{} {}", prose.brigades(brigades), verb, goal));
        }
        sentences.push_back(joined(clauses, "; "));
    }
    if (!arrived.empty()) sentences.push_back(prose.brigades(arrived) + " came on to the field");
    return paragraph_of(std::move(sentences));
}

std::vector<Overlay> arrows_of(const std::vector<March>& marches, Facts all, const Battle& battle) {
    std::vector<Overlay> arrows;
    arrows.reserve(marches.size());
    for (const March& march : marches) arrows.push_back({Overlay::Shape::march, march.side, {march.from, march.to}});
    // One arrow stands for all the fire between two brigades.
    std::set<std::tuple<Side, std::optional<BrigadeId>, std::optional<BrigadeId>>> drawn;
    for (const BattleEvent& facts : all) {
        if (!facts.line) continue;
        const auto [from, to] = *facts.line;
        const std::tuple pair{facts.side, battle[facts.lead(Side::first)].brigade,
                              battle[facts.lead(Side::second)].brigade};
        if (facts.winner)
            arrows.push_back({Overlay::Shape::attack, facts.side, {advanced(to, bearing(to, from), inches(10)), to}});
        if (facts.told && drawn.insert(pair).second) arrows.push_back({Overlay::Shape::volley, facts.side, {from, to}});
    }
    return arrows;
}

/// Each side's volleys at each place as one. Fire at many places is told side by side.
std::vector<BattleEvent> gathered_fire(Facts volleys) {
    constexpr std::size_t most_told = 2;
    std::map<std::pair<std::string, Side>, BattleEvent> gathered;
    for (const bool by_place : {true, false}) {
        gathered.clear();
        for (const BattleEvent& volley : volleys) {
            const auto [there, fresh] = gathered.try_emplace({by_place ? volley.place.name : "", volley.side}, volley);
            if (!fresh) there->second.absorb(volley);
            Landmark& place = there->second.place;
            if (place.where != volley.place.where) place.where = "around " + place.name;
            if (place.name != volley.place.name) place = {"", "along the line"};
        }
        if (gathered.size() <= most_told) break;
    }
    std::vector<BattleEvent> all;
    all.reserve(gathered.size());
    for (auto& [place, volley] : gathered) all.push_back(std::move(volley));
    return all;
}

bool brings_ruin(const BattleEvent& facts) {
    return !facts.spent.empty() || !facts.gone.empty() || !facts.emptied.empty();
}

double greatness(const BattleEvent& melee) {
    return harm_of(melee) / 5 + (melee.stormed() ? 2 : 0) + (melee.is_upset() ? 2 : 0) + (brings_ruin(melee) ? 2 : 0) +
           2 * count_of(melee.left) + (count_of(melee.units.first) + count_of(melee.units.second) - 2) / 2.0 +
           (melee.reserves.first + melee.reserves.second) / 2000.0;
}

/// Of a run of melees, the two greatest have their numbers, if they are great at all.
void tell_melees(std::vector<Telling>& told, Facts melees, Prose& prose) {
    std::multiset<double, std::greater<>> sizes{1.5, 1.5};
    for (const BattleEvent& melee : melees) sizes.insert(greatness(melee));
    const double least = *std::next(sizes.begin());
    for (const BattleEvent& melee : melees) told.push_back({{melee}, prose.melee(melee, greatness(melee) >= least)});
}

/// In the order in which it happened. Only what follows on with nothing else between is told as one.
std::vector<Telling> tell_half_bound(Facts all, Prose& prose) {
    using Kind = BattleEvent::Kind;
    std::vector<BattleEvent> telling;
    std::vector<BattleEvent> idle;
    std::vector<BattleEvent> mended_first;
    std::vector<BattleEvent> mended_later;
    for (const BattleEvent& facts : all) {
        const bool harms = harm_of(facts) > 0 || brings_ruin(facts) || !facts.driven.empty();
        if (facts.kind == Kind::other) {
            std::vector<BattleEvent>& mended = telling.empty() && idle.empty() ? mended_first : mended_later;
            (harms && std::ranges::count(facts.events, stand_died, &Event::kind) == 0 ? telling : mended)
                .push_back(facts);
        } else if (facts.kind != Kind::volley || facts.told) {
            telling.push_back(facts);
        } else {
            (harms ? telling : idle).push_back(facts);
            if (harms) telling.back().kind = Kind::other;
        }
    }
    std::vector<Telling> told;
    prose.begin_paragraph();
    if (!mended_first.empty()) told.push_back({{}, prose.recovery(mended_first)});
    if (telling.empty() && !idle.empty()) told.push_back({idle, prose.idle_fire(idle)});
    for (auto first = telling.begin(), end = first; first != telling.end(); first = end) {
        const Kind kind = first->kind;
        end = kind == Kind::capture || kind == Kind::other
                  ? first + 1
                  : std::find_if(first, telling.end(), [kind](const BattleEvent& next) { return next.kind != kind; });
        if (kind == Kind::melee) {
            tell_melees(told, {first, end}, prose);
        } else if (kind == Kind::volley) {
            const std::vector<BattleEvent> volleys = gathered_fire({first, end});
            told.push_back({volleys, prose.fire(volleys)});
        } else {
            for (const BattleEvent& later : Facts(first + 1, end)) first->absorb(later);
            told.push_back({{*first}, prose.incident(*first)});
        }
    }
    if (!mended_later.empty()) told.push_back({{}, prose.recovery(mended_later)});
    std::erase_if(told, [](const Telling& each) { return each.text.empty(); });
    return told;
}

std::string headline_of(const std::vector<Highlight>& highlights, Facts own, const std::vector<March>& marches,
                        std::span<const BoundAccount> earlier, bool fought_before, const Battle& battle) {
    const std::string last = earlier.empty() ? "" : earlier.back().headline;
    for (const Highlight& highlight : highlights) {
        if (highlight.facts >= own.data() && highlight.facts < own.data() + own.size() &&
            (highlight.weight >= 10 || std::ranges::count(earlier, highlight.headline, &BoundAccount::headline) == 0))
            return highlight.headline;
    }
    if (const auto fight = std::ranges::find_if(own, &BattleEvent::is_fight); fight != own.end()) {
        const std::string again = last.starts_with("Shooting") ? "More shooting" : "Shooting";
        return joined(std::array{fought_before ? again : "The first shots", fight->place.where}, " ");
    }
    if (marches.empty()) return "A lull";
    const March& longest = *std::ranges::max_element(marches, {}, &March::ahead);
    const Landmark goal = goal_of(longest, battle);
    return longest.ahead < inches(5)         ? "Manoeuvres"
           : last.starts_with("The advance") ? "The march goes on"
           : goal.objective                  ? "The advance on " + goal.name
                                             : "The advance";
}

/// How the brigade, the side or the place had fared.
std::vector<std::string> setting_of(const Highlight& point, Facts all, const Prose& prose, const Battle& battle) {
    const BattleEvent& facts = *point.facts;
    const std::string& place = facts.place.name;
    const auto takes_it = [&](const BattleEvent& other) {
        return other.kind == facts.kind && other.place.name == place;
    };
    Loss loss;
    PerSide<int> gone;
    PerSide<int> gone_before;
    PerSide<int> won;
    for (const BattleEvent& other : all) {
        if (other.winner && !place.empty() && other.place.where == facts.place.where) ++won[*other.winner];
        for (const UnitId id : other.gone) {
            ++gone[battle[id].side];
            if (&other < &facts) ++gone_before[battle[id].side];
        }
        for (const Event& event : other.events) {
            if (point.brigade && event.brigade == point.brigade && &other <= &facts) loss.take(event);
        }
    }
    if (loss.any()) return {fmt::format("by then {} had lost {}", prose.brigade(*point.brigade), loss_in_words(loss))};
    if (point.kind == TurningPoint::Kind::ambush)
        return {prose.unit(facts.lead(facts.side)) + " had lain hidden until then"};
    if (point.kind == TurningPoint::Kind::destruction) {
        const Side side = battle[facts.gone[0]].side;
        return {gone[side] == 1 ? "it was the only unit that " + prose.side(side) + " lost"
                                : fmt::format("{} had lost {} before it, and lost {} in all", prose.side(side),
                                              spelled(gone_before[side], "unit"), spelled(gone[side]))};
    }
    std::vector<std::string> sentences;
    if (facts.winners_chance < 1 && !facts.is_upset())
        sentences.push_back("the winners' chance at the last throw was " + percent_text(facts.winners_chance));
    if (won.first + won.second > 1)
        sentences.push_back(fmt::format("in the whole battle {} won {} {}, and {} {}", prose.side(Side::first),
                                        spelled(won.first, "melee"), facts.place.where, prose.side(Side::second),
                                        won.second > 0 ? spelled(won.second) : "none"));
    if (facts.kind != BattleEvent::Kind::capture) return sentences;
    const Facts after(point.facts + 1, all.data() + all.size());
    const auto next = std::ranges::find_if(after, takes_it);
    sentences.push_back(next == after.end()
                            ? fmt::format("{} did not take {} after that", prose.side(enemy_of(facts.side)), place)
                            : fmt::format("{} changed hands again in bound {}", place, next->bound));
    return sentences;
}

/// What the step did to the score, and to each side's distance from breaking.
std::vector<std::string> swing_of(const Session& session, int step, Viewer viewer, const Prose& prose) {
    const auto view_at = [&](int head) {
        const Position position = session.position_at(head);
        return view_of(position.battle, *position.rules, viewer);
    };
    const BattleView was = view_at(step - 1);
    const BattleView now = view_at(step);
    const auto score = [](const BattleView& view) {
        return fmt::format("{}–{}", view.sides.first.score, view.sides.second.score);
    };
    std::vector<std::string> sentences;
    if (score(was) != score(now))
        sentences.push_back(fmt::format("the score, with {} first, went from {} to {}", prose.side(Side::first),
                                        score(was), score(now)));
    for (const Side side : both_sides) {
        const SideView& army = now.sides[side];
        if (army.breaks_in != was.sides[side].breaks_in)
            sentences.push_back(prose.side(side) +
                                (army.breaks_in.starts_with("at ") ? " stood " : " would now break on losing ") +
                                army.breaks_in);
    }
    return sentences;
}

std::vector<TurningPoint> turning_points(const std::vector<Highlight>& highlights, Facts all, const Prose& prose,
                                         const Session& session, Viewer viewer) {
    constexpr std::size_t most = 5;
    std::vector<TurningPoint> points;
    std::set<std::pair<TurningPoint::Kind, bool>> kinds;
    std::set<std::string> said;
    for (const Highlight& point : highlights) {
        const int step = point.facts->steps.front();
        if (points.size() == most || std::ranges::count(points, step, &TurningPoint::step) > 0 ||
            !kinds.emplace(point.kind, point.facts->again).second)
            continue;
        std::vector<std::string> sentences = setting_of(point, all, prose, session.battle());
        std::ranges::move(swing_of(session, step, viewer, prose), std::back_inserter(sentences));
        std::erase_if(sentences,
                      [&](const std::string& sentence) { return sentence.empty() || !said.insert(sentence).second; });
        if (!sentences.empty())
            points.push_back({point.kind, step, point.facts->bound, point.headline, paragraph_of(sentences)});
    }
    std::ranges::sort(points, {}, &TurningPoint::step);
    return points;
}

PerSide<std::vector<std::string>> players_of(const Session& session, const Declaration& rules, Viewer viewer) {
    const Battle& battle = session.battle();
    PerSide<std::set<std::string>> names;
    for (const StepRecord& step : session.steps()) {
        const Order order = read_order(step.order, battle, rules);
        if (!order.unit || order.action.value < actions::first_own || rules.actions[order.action].compelled ||
            step.seat == automatic_seat().name || !knows_of(viewer, battle[*order.unit]))
            continue;
        const Unit& unit = battle[*order.unit];
        names[unit.side].insert(step.seat == computer_seat().name ? "the computer"
                                : unit.brigade                    ? battle[*unit.brigade].player
                                                                  : unit.player);
    }
    PerSide<std::vector<std::string>> players;
    for (const Side side : both_sides) {
        if (names[side].erase("") > 0 && names[side] == std::set<std::string>{"the computer"})
            names[side].insert("people");
        players[side].assign(names[side].begin(), names[side].end());
    }
    return players;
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

std::string summary_of(const BattleView& start, const BattleView& end, Facts all, const Prose& prose,
                       const Battle& battle, std::string_view brigade_word) {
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
    if (before == after && !before.empty()) {
        sentences.push_back(all.empty() ? before
                                        : before + " at the start, and " + (end.verdict ? "at the end" : "now"));
    } else if (before != after) {
        sentences.push_back(before.empty() ? "" : "at the start " + before);
        sentences.push_back(after.empty() ? "" : (end.verdict ? "at the end " : "by now ") + after);
    }
    PerSide<Loss> losses;
    for (const BattleEvent& facts : all) {
        for (const Event& event : facts.events) losses[event.side].take(event);
    }
    // A stand may go to its zone and come back many times, so stands are counted as they stand.
    PerSide<int> stands;
    losses.first.stands = losses.second.stands = 0;
    const bool by_stands = !losses.first.any() && !losses.second.any();
    for (const UnitView* unit : by_stands ? all_units(end) : std::vector<const UnitView*>()) {
        const int out = unit->stands_lost + unit->stands_in_zone;
        stands[unit->side] += out + unit->stands.total();
        losses[unit->side].stands += out + (unit->presence == Presence::gone ? unit->stands.total() : 0);
    }
    const auto toll = [&](Side side) {
        return by_stands            ? fmt::format("{} of {}", losses[side].stands, counted(stands[side], "stand"))
               : losses[side].any() ? loss_in_words(losses[side])
                                    : "none";
    };
    if (losses.first.any() || losses.second.any()) {
        sentences.push_back(fmt::format(fmt::runtime(by_stands ? "in the last count {} had {} out of action, and {} {}"
                                                               : "the fighting cost {} {}, and {} {}"),
                                        prose.side(Side::first), toll(Side::first), prose.side(Side::second),
                                        toll(Side::second)));
    }
    PerSide<int> mustered;
    PerSide<int> gone;
    for (const UnitView* unit : all_units(end)) {
        ++mustered[unit->side];
        gone[unit->side] += unit->presence == Presence::gone ? 1 : 0;
    }
    if (!by_stands && gone.first + gone.second > 0)
        sentences.push_back(fmt::format("{} lost {} of {}, and {} {} of {}", prose.side(Side::first), gone.first,
                                        counted(mustered.first, "unit"), prose.side(Side::second), gone.second,
                                        mustered.second));
    return paragraph_of(std::move(sentences));
}

}  // namespace

Account account_of(const Session& session, const std::vector<Milestone>& milestones, Viewer viewer) {
    const Battle& battle = session.battle();
    const Declaration& rules = declaration_of(session.rules());
    Prose prose(battle, rules);
    const std::vector<BattleEvent> all = battle_events_of(session, viewer);
    std::vector<Highlight> highlights;
    for (const BattleEvent& facts : all) std::ranges::move(highlights_of(facts, prose), std::back_inserter(highlights));
    for (Highlight& point : highlights) {
        // The loser's losses explain the result, and the winner's do not.
        const bool is_losers = point.kind == TurningPoint::Kind::destruction && battle.verdict &&
                               battle.verdict->winner == enemy_of(battle[point.facts->gone[0]].side);
        if (is_losers) point.weight += 1;
    }
    std::ranges::stable_sort(highlights, std::greater(), &Highlight::weight);

    const BattleView now = view_of(battle, session.rules(), viewer);
    Account account{.verdict = verdict_of(now, prose),
                    .summary = summary_of(milestones.front().view, now, all, prose, battle, rules.brigade_word),
                    .turning_points = turning_points(highlights, all, prose, session, viewer),
                    .players = players_of(session, rules, viewer)};
    const auto after_step = [&all](int step) {
        return std::ranges::upper_bound(all, step, {}, [](const BattleEvent& facts) { return facts.steps.front(); });
    };
    for (std::size_t bound = 1; bound < milestones.size(); ++bound) {
        const auto first = after_step(milestones[bound - 1].step);
        const Facts own(first, after_step(milestones[bound].step));
        std::vector<BrigadeId> arrived;
        const std::vector<March> marches = marches_between(milestones[bound - 1].view, milestones[bound].view, arrived);
        const bool fought_before = std::any_of(all.begin(), first, std::mem_fn(&BattleEvent::is_fight));
        BoundAccount told{headline_of(highlights, own, marches, account.bounds, fought_before, battle),
                          {manoeuvres(marches, arrived, prose, battle)},
                          arrows_of(marches, own, battle)};
        const auto second = std::ranges::find(own, Side::second, &BattleEvent::active);
        for (const Facts half : {Facts(own.begin(), second), Facts(second, own.end())}) {
            constexpr std::size_t long_paragraph = 700;
            told.paragraphs.emplace_back();
            for (Telling& telling : tell_half_bound(half, prose)) {
                if (told.paragraphs.back().size() + telling.text.size() > long_paragraph)
                    told.paragraphs.emplace_back();
                told.paragraphs.back() = joined(std::array{told.paragraphs.back(), telling.text}, " ");
                if (!telling.facts.empty()) told.fighting.push_back(std::move(telling));
            }
        }
        std::erase(told.paragraphs, "");
        if (now.verdict && bound + 1 == milestones.size())
            told.paragraphs.push_back("There the battle ended. " + as_sentence(now.verdict->reason));
        if (told.paragraphs.empty()) told.paragraphs.emplace_back("Little came of the bound.");
        account.bounds.push_back(std::move(told));
    }
    return account;
}

}  // namespace adjutant
