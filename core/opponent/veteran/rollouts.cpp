#include "core/opponent/veteran/rollouts.h"

#include <algorithm>
#include <map>

#include <cmath>
#include "core/engine/dice/dice.h"
#include "core/model/obstacles.h"
#include "core/opponent/common/goal_moves.h"
#include "core/opponent/common/unit_tactics.h"
#include "core/opponent/simulate/simulate.h"
#include "core/opponent/veteran/fated_dice.h"
#include "core/opponent/veteran/move_network.h"

namespace adjutant {
namespace {

constexpr int most_courses = 4;
/// The trials are cut in proportion for armies larger than this.
constexpr int units_in_full = 60;
/// What happens further than this from a unit is not put down to its move.
constexpr Length its_part = inches(28);
/// With no more half-bounds left than this, a trial goes on to the verdict.
constexpr int end_game = 3;

// On the scale of Tactics::vigour.
constexpr int for_holding = 180;  ///< An objective, which is worth half of this in the last bound, and less before.
constexpr int for_presence = 10;  ///< Each of the first two units in it.
constexpr int for_a_runners_foot = 30;
constexpr int for_the_verdict = 100;
constexpr int first_choices_lead = 2;
constexpr int strongest_dislike = 12;

struct Course {
    Move move;
    int disliked = 0;  ///< By how much the unit's judgement puts it behind the first choice, in hundredths.
    int outcome = 0;   ///< In this round.
    // Of its gains on the first choice.
    long long sum = 0;
    long long squares = 0;

    /// The mean gain in hundredths, less its handicaps and, if `wary`, a standard error.
    int promise(int rounds, bool wary) const {
        const long long spread = (squares * rounds - sum * sum) * 10'000 / rounds / rounds / rounds;
        const int doubt = wary ? static_cast<int>(std::sqrt(static_cast<double>(spread))) : 0;
        return static_cast<int>(sum * 100 / rounds) - 100 * first_choices_lead - disliked - doubt;
    }
};

/// Notes each unit's best few moves, the first of which it makes.
class Scout final : public MoveChooser {
public:
    explicit Scout(const Battle& start) : start_(start) {}

    std::size_t choose(const MoveNetwork& network, const Unit& unit, std::span<const Idea> ideas) override {
        std::vector<std::pair<int, std::size_t>> ranks;
        for (const Idea& idea : ideas) ranks.emplace_back(-network.worth_of(idea.features), ranks.size());
        std::ranges::sort(ranks);
        if (!unit.task || unit.pose != start_[unit.id].pose || ideas.back().features[Sign::now_or_never] != 0)
            return ranks[0].second;
        std::vector<Course>& courses = courses_[unit.id];
        courses.clear();
        const auto add_best = [&](auto wanted) {
            const auto found = std::ranges::find_if(ranks, [&](const auto& rank) {
                const Move& move = ideas[rank.second].move;
                return wanted(move) && std::ranges::none_of(courses, [&](const Course& course) {
                           return course.move.target == move.target && within(course.move.to.at, move.to.at, inches(3));
                       });
            });
            if (found != ranks.end() && count_of(courses) < most_courses)
                courses.push_back(
                    {ideas[found->second].move, std::min(found->first - ranks[0].first, 100 * strongest_dislike)});
        };
        const auto any = [](const Move& /*move*/) { return true; };
        add_best(any);
        add_best([&](const Move& move) { return move.target.has_value() != courses[0].move.target.has_value(); });
        for (int more = 1; more < most_courses; ++more) add_best(any);
        return ranks[0].second;
    }

    const std::map<UnitId, std::vector<Course>>& courses() const { return courses_; }

private:
    const Battle& start_;
    std::map<UnitId, std::vector<Course>> courses_;
};

/// One unit's choice.
struct Quandary {
    UnitId unit;
    std::vector<Course> courses;
    std::vector<std::pair<UnitId, int>> near;  ///< With the percentage of their fortunes that it answers for.
    std::vector<TerrainId> objectives;
    std::vector<std::size_t> turns;  ///< The order in which it tries its courses in this round.
};

Quandary quandary_of(const Battle& battle, UnitId unit, std::vector<Course> courses) {
    Quandary quandary{unit, std::move(courses)};
    const Point at = battle[unit].pose.at;
    const Box box = Box{at, at}.grown(its_part);
    for (const Side side : both_sides) {
        each_unit_near(battle, side, box, [&](const Unit& other) {
            const int share = std::min(100, 300 - 300 * distance(at, other.pose.at).hundredths / its_part.hundredths);
            if (share > 0) quandary.near.emplace_back(other.id, share);
        });
    }
    each_feature_near(battle, box, [&](TerrainId id) {
        if (battle.terrain[id].objective) quandary.objectives.push_back(id);
    });
    return quandary;
}

class Rollouts {
public:
    Rollouts(const Battle& start, const RuleSet& rules, Side side)
        : start_(start),
          rules_(rules),
          side_(side),
          to_the_end_(2 * (start.last_bound - start.bound) + (side == Side::first ? 2 : 1) <= end_game),
          worths_(start.units.size()) {
        Scout scout(start);
        battle_ = start;
        FatedDice dice(battle_, 0);
        play_until(battle_, rules, dice, [] { return true; }, &scout);
        for (const auto& [unit, courses] : scout.courses()) quandaries_.push_back(quandary_of(start, unit, courses));
    }

    /// Half of the trials go on all the courses, and the rest on the first choice and its best rival.
    void compare(int all_trials) {
        if (quandaries_.empty()) return;
        for (const int width : {most_courses, 2}) {
            for (int round = 0; round < all_trials / 2 / width; ++round) play_round(static_cast<std::size_t>(width));
            for (Quandary& quandary : quandaries_) {
                if (quandary.courses.size() < 2) continue;
                quandary.courses[1] =
                    *std::ranges::max_element(quandary.courses.begin() + 1, quandary.courses.end(), {},
                                              [&](const Course& course) { return course.promise(rounds_, false); });
                quandary.courses.resize(2);
            }
        }
    }

    void decide(Battle& battle) const {
        for (const Quandary& quandary : quandaries_) {
            if (quandary.courses.size() == 2 && quandary.courses[1].promise(rounds_, true) > 0)
                intend(battle, quandary.unit, quandary.courses[1]);
        }
    }

private:
    void intend(Battle& battle, UnitId unit, const Course& course) const {
        battle[unit].task->intent = Intent{half_bound_of(start_), start_[unit].pose.at, course.move};
    }

    /// Every unit tries each of its courses once, in an order of its own, against the same dice.
    void play_round(std::size_t width) {
        ++rounds_;
        for (Quandary& quandary : quandaries_) {
            quandary.turns.resize(width);
            for (std::size_t turn = 0; turn < width; ++turn) {
                const std::size_t other = lots_.any_of(turn + 1);
                quandary.turns[turn] = quandary.turns[other];
                quandary.turns[other] = turn < quandary.courses.size() ? turn : 0;
            }
        }
        for (std::size_t turn = 0; turn < width; ++turn) play_trial(turn);
        for (Quandary& quandary : quandaries_) {
            for (Course& course : quandary.courses) {
                const long long gain = course.outcome - quandary.courses[0].outcome;
                course.sum += gain;
                course.squares += gain * gain;
            }
        }
    }

    void play_trial(std::size_t turn) {
        battle_ = start_;
        for (const Quandary& quandary : quandaries_)
            intend(battle_, quandary.unit, quandary.courses[quandary.turns[turn]]);
        FatedDice dice(battle_, rounds_);
        int passed = 0;
        play_until(battle_, rules_, dice, [&] { return ++passed >= 2 && !to_the_end_; });
        for (const Unit& unit : battle_.units) worths_[unit.id] = unit.side == side_ ? worth_of(unit) : -worth_of(unit);
        for (Quandary& quandary : quandaries_) quandary.courses[quandary.turns[turn]].outcome = outcome_for(quandary);
    }

    int worth_of(const Unit& unit) const {
        if (unit.presence == Presence::gone) return 0;
        const std::optional<Edge> exit = exit_for(start_, start_[unit.id]);
        if (!exit || (!unit.on_table() && !unit.has_left())) return vigour_of(battle_, rules_, unit);
        const Length to_go =
            unit.has_left() ? inches(-15) : std::min(inches(60), distance_to_edge(battle_, unit.pose.at, *exit));
        return vigour_of(battle_, rules_, unit) +
               for_a_runners_foot * (inches(60) - to_go).hundredths / inches(12).hundredths;
    }

    int outcome_for(const Quandary& quandary) const {
        const auto favour = [&](std::optional<Side> side) { return !side ? 0 : side == side_ ? 1 : -1; };
        int worth = 0;
        for (const auto& [unit, share] : quandary.near) worth += worths_[unit] * share / 100;
        for (const TerrainId id : quandary.objectives) {
            worth += favour(battle_.terrain[id].held_by) * for_holding / (2 + deadline_for(start_, id) - start_.bound) +
                     for_presence * (units_in(battle_, side_, id, 2) - units_in(battle_, enemy_of(side_), id, 2));
        }
        return (to_the_end_ ? worth / 4 : worth) +
               (battle_.verdict ? for_the_verdict * favour(battle_.verdict->winner) : 0);
    }

    const Battle& start_;
    const RuleSet& rules_;
    Side side_;
    bool to_the_end_;
    Battle battle_;
    List<UnitId, int> worths_;
    std::vector<Quandary> quandaries_;
    Dice lots_{0};
    int rounds_ = 0;
};

}  // namespace

void look_ahead(Battle& imagined, const RuleSet& rules, Side side) {
    const int all_trials =
        tactics_for(rules).style.trials * units_in_full / std::max(units_in_full, count_of(imagined.units));
    if (all_trials < 4 * most_courses) return;
    Rollouts rollouts(imagined, rules, side);
    rollouts.compare(all_trials);
    rollouts.decide(imagined);
}

}  // namespace adjutant
