#include "core/engine/script/goals.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "core/engine/describer.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

bool is_knocked_out(const Unit& unit) {
    return unit.presence == Presence::gone || unit.presence == Presence::emptied;
}

std::string units_in_words(const Goal& goal, std::string_view noun) {
    std::vector<std::string> numbers;
    numbers.reserve(goal.numbers.size());
    for (const UnitNumber number : goal.numbers) numbers.push_back(std::to_string(number.value));
    if (numbers.empty()) return counted(goal.units, std::string(noun));
    return fmt::format("{}{} {}", noun, numbers.size() > 1 ? "s" : "", joined(numbers, ", "));
}

int goal_points(const Battle& battle, Side side) {
    int points = 0;
    for (const Goal& goal : battle.goals) {
        if (goal.side == side && !goal.wins && progress_of(battle, goal).met()) points += goal.points;
    }
    for (const TerrainId id : battle.terrain_index.objectives) {
        if (battle.terrain[id].held_by == side) points += battle.terrain[id].points;
    }
    return points;
}

/// A goal that wins the side the battle now.
const Goal* winning_goal(const Battle& battle, Side side) {
    const auto found = std::ranges::find_if(battle.goals, [&](const Goal& goal) {
        const bool any_time = goal.kind == GoalKind::exit || goal.kind == GoalKind::destroy;
        return goal.side == side && goal.wins && (goal.settled || any_time) && progress_of(battle, goal).met();
    });
    return found == battle.goals.end() ? nullptr : &*found;
}

bool umpire_grants(Step& step, const Goal& goal) {
    if (!step.narrator()) return false;
    const std::string words = goal_in_words(step.battle(), goal);
    const Why why{{"goal", goal.side}, goal.side, {"Is this met by {}: {}?", The{goal.side}, std::string_view(words)}};
    const Ask question{.nature = Ask::Nature::judgement, .options = {{1, "Yes", 'Y'}, {0, "No", 'N'}}, .advised = {0}};
    return step.players().ask(why, question).values[0] == 1;
}

bool has_unit_left(const Battle& battle, Side side) {
    const auto remains = [&](const Unit& unit) {
        if (unit.side != side || unit.has_left()) return false;
        const std::optional<int> due = due_in(battle, unit);
        return !due || due == by_event || *due <= battle.last_bound;
    };
    // The second side's units are listed last.
    return side == Side::first ? std::ranges::any_of(battle.units, remains)
                               : std::ranges::any_of(std::views::reverse(battle.units), remains);
}

/// As if time were up, and nobody had broken.
Verdict verdict_when_both_break(Battle battle, const RuleSet& rules) {
    battle.armies_break = false;
    battle.active = Side::second;
    Verdict verdict = verdict_of(battle, rules, true).value();
    return {verdict.winner, "Both sides broke at once. " + verdict.reason, verdict.winner.has_value()};
}

}  // namespace

bool has_goals(const Battle& battle) {
    return !battle.goals.empty() || std::ranges::any_of(battle.terrain_index.objectives,
                                                        [&](TerrainId id) { return battle.terrain[id].points > 0; });
}

std::optional<TerrainId> find_terrain(const Battle& battle, std::string_view name) {
    auto found = std::ranges::find(battle.terrain, name, &Terrain::name);
    if (found == battle.terrain.end())
        found = std::ranges::find(battle.terrain, lowered(name), [](const Terrain& one) { return lowered(one.name); });
    if (name.empty() || found == battle.terrain.end()) return std::nullopt;
    return TerrainId(static_cast<int>(found - battle.terrain.begin()));
}

Progress progress_of(const Battle& battle, const Goal& goal) {
    if (goal.kind == GoalKind::hold || goal.kind == GoalKind::umpire) {
        const auto place = goal.kind == GoalKind::hold ? find_terrain(battle, goal.terrain) : std::nullopt;
        return {goal.settled.value_or(place && battle.terrain[*place].held_by == goal.side) ? 1 : 0};
    }
    const auto counts = [&](const Unit& unit) {
        if ((unit.side == goal.side) == (goal.kind == GoalKind::destroy)) return false;
        if (!goal.numbers.empty() && std::ranges::count(goal.numbers, unit.number) == 0) return false;
        if (goal.kind != GoalKind::exit) return is_knocked_out(unit) == (goal.kind == GoalKind::destroy);
        return unit.presence == Presence::marched_off && unit.left_by.value_or(goal.edge) == goal.edge;
    };
    return {static_cast<int>(std::ranges::count_if(battle.units, counts)),
            goal.numbers.empty() ? goal.units : count_of(goal.numbers)};
}

std::string goal_in_words(const Battle& battle, const Goal& goal) {
    switch (goal.kind) {
    case GoalKind::hold:
        return fmt::format("hold {} at the end of bound {}", goal.terrain,
                           std::min(goal.bound.value_or(battle.last_bound), battle.last_bound));
    case GoalKind::exit:
        return fmt::format("get {} off the {} edge", units_in_words(goal, "unit"), key_of(edge_keys, goal.edge));
    case GoalKind::destroy: return "destroy " + units_in_words(goal, "enemy unit");
    case GoalKind::keep: return fmt::format("keep {} to the end", units_in_words(goal, "unit"));
    case GoalKind::umpire: break;
    }
    return goal.text.empty() ? "satisfy the umpire" : goal.text.substr(0, goal.text.find_last_not_of(". ") + 1);
}

void settle_goals(Step& step, bool time_up) {
    Battle& battle = step.battle();
    for (Goal& goal : battle.goals) {
        const bool its_bound = goal.kind == GoalKind::hold && goal.bound && *goal.bound <= battle.bound;
        if (goal.settled || !(time_up || its_bound)) continue;
        goal.settled = goal.kind == GoalKind::umpire ? umpire_grants(step, goal) : progress_of(battle, goal).met();
        if (!step.narrator()) continue;
        const std::string words = goal_in_words(battle, goal);
        step.tell({*goal.settled ? "Met by {}: {}" : "Not met by {}: {}", The{goal.side}, std::string_view(words)});
    }
}

std::optional<Verdict> verdict_of(const Battle& battle, const RuleSet& rules, bool time_up) {
    std::optional<Verdict> usual = rules.verdict(battle, time_up);
    if (usual && usual->broke && !usual->winner) return verdict_when_both_break(battle, rules);
    if (!has_goals(battle)) return usual;
    const PerSide<const Goal*> won{winning_goal(battle, Side::first), winning_goal(battle, Side::second)};
    if ((won.first == nullptr) != (won.second == nullptr)) {
        const Goal& goal = won.first != nullptr ? *won.first : *won.second;
        return Verdict{goal.side, fmt::format("The goal is met: {}.", goal_in_words(battle, goal))};
    }
    if (usual && usual->broke) return usual;
    if (!time_up && won.first == nullptr) return std::nullopt;
    const PerSide<int> points{goal_points(battle, Side::first), goal_points(battle, Side::second)};
    Verdict verdict{
        .reason = render({"Points for goals: {} {}, {} {}.", Side::first, points.first, Side::second, points.second},
                         battle)};
    if (points.first != points.second) verdict.winner = points.first > points.second ? Side::first : Side::second;
    return verdict;
}

std::optional<Verdict> verdict_on_empty_field(const Battle& battle, const RuleSet& rules) {
    const PerSide<bool> left{has_unit_left(battle, Side::first), has_unit_left(battle, Side::second)};
    if (left.first && left.second) return std::nullopt;
    if (!left.first && !left.second) return verdict_when_both_break(battle, rules);
    const Side empty = left.first ? Side::second : Side::first;
    if (winning_goal(battle, empty) != nullptr) return verdict_of(battle, rules, true);
    return Verdict{enemy_of(empty), capitalized(side_subject(battle[empty].name)) + " had no unit left on the field.",
                   true};
}

int score_in(const Battle& battle, const RuleSet& rules, Side side) {
    return has_goals(battle) ? goal_points(battle, side) : rules.describer().score(battle, side);
}

std::string score_label_in(const Battle& battle, const RuleSet& rules) {
    return has_goals(battle) ? "Points for goals" : rules.describer().score_label();
}

std::vector<std::string> terms_of(const Battle& battle, const RuleSet& rules) {
    const std::string unbroken = "In this scenario, no army breaks.";
    if (!has_goals(battle)) {
        const std::string usual = rules.describer().terms(battle);
        return {battle.armies_break ? usual : usual + " " + unbroken};
    }
    std::vector<std::string> terms;
    for (const Goal& goal : battle.goals) {
        const bool worded = goal.kind != GoalKind::umpire && !goal.text.empty();
        terms.push_back(fmt::format(
            "{}, {}: {}{}.{}", battle[goal.side].name, goal.wins ? "to win" : "for " + counted(goal.points, "point"),
            goal_in_words(battle, goal), goal.kind == GoalKind::umpire ? " (the umpire judges at the end)" : "",
            worded ? " " + goal.text : ""));
    }
    for (const TerrainId id : battle.terrain_index.objectives) {
        if (battle.terrain[id].points == 0) continue;
        terms.push_back(fmt::format("Either side, for {}: hold {} at the end.",
                                    counted(battle.terrain[id].points, "point"), terrain_name(battle, id)));
    }
    terms.push_back(fmt::format("{} After bound {}, the side with more points wins, and a level score is a draw.",
                                battle.armies_break ? rules.describer().breaking_terms() : unbroken,
                                battle.last_bound));
    return terms;
}

}  // namespace adjutant
