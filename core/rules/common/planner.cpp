// Where one unit should go: by its own lights for a recruit, and by its task for a veteran.
#include <algorithm>

#include "core/rules/common/errands.h"
#include "core/rules/common/footwork.h"
#include "core/rules/common/ground_sense.h"

namespace adjutant {
namespace {

constexpr int garrison = 2;
constexpr Length out_of_the_fight = inches(16);

// On the scale of GroundSense.
constexpr int for_staying = 5;
constexpr int for_keeping_line = 10;
constexpr int for_a_wheel = 30;

/// A unit's brigade, as a body that should stay together.
struct Company {
    Point centre;
    int place = 0;  ///< How many of the others stand to the unit's west.
    int size = 0;
};

Company company_of(const Battle& battle, const Unit& unit) {
    Company company;
    long long x = 0;
    long long y = 0;
    for (const Unit& other : mates_of(battle, unit)) {
        if (!other.on_table() || !other.placed) continue;
        x += other.pose.at.x.hundredths;
        y += other.pose.at.y.hundredths;
        ++company.size;
        if (other.pose.at.x < unit.pose.at.x) ++company.place;
    }
    company.centre = {{static_cast<int>(x / company.size)}, {static_cast<int>(y / company.size)}};
    return company;
}

/// The nearest objective, where one that is ours counts as much further off.
std::optional<TerrainId> objective_for(const Battle& battle, Side side, Point from) {
    constexpr Length already_ours = inches(45);
    const auto centre_of = [&](TerrainId id) { return battle.terrain_boxes[id].centre(); };
    std::optional<TerrainId> best;
    Length least;
    // They are listed from west to east, so the search goes outward and stops when the rest are too far.
    const auto search = [&](auto id, const auto& end) {
        for (; id != end && (!best || within(from, {centre_of(*id).x, from.y}, least)); ++id) {
            const Length far =
                distance(from, centre_of(*id)) + (battle.terrain[*id].held_by == side ? already_ours : Length{});
            if (best && far >= least) continue;
            best = *id;
            least = far;
        }
    };
    const std::vector<TerrainId>& objectives = battle.terrain_index.objectives_from_west;
    const auto middle = std::ranges::lower_bound(objectives, from.x, {}, [&](TerrainId id) { return centre_of(id).x; });
    search(middle, objectives.end());
    search(std::make_reverse_iterator(middle), objectives.rend());
    return best;
}

class Planner {
public:
    Planner(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies)
        : battle_(battle),
          unit_(unit),
          manner_(manner),
          enemies_(enemies),
          nearest_(enemies.first()),
          at_(unit.pose.at),
          here_(objective_under(battle, at_)),
          feet_(battle, unit, manner, nearest_) {}

    std::optional<Advice> plan() const {
        if (auto move = battle_.goals.empty() ? std::nullopt : for_goals()) return move;
        if (manner_.shaken) return here_ && friends_in(*here_, unit_.id) == 0 ? feet_.hold() : feet_.retire();
        if (auto move = attack()) return move;
        if (here_ && must_garrison(*here_)) return feet_.hold();
        if (!unit_.task) return by_its_own_lights();
        const std::optional<TerrainId> goal = objective_for(battle_, unit_.side, at_);
        if (goal && goal != here_ && !manner_.supports) {
            if (auto move = seize(*goal)) return move;
            if (bounds_left() < manner_.doctrine.rush_bounds && battle_.terrain[*goal].held_by != unit_.side)
                return by_its_task(
                    {Duty::attack, {place_in(*goal, company_of(battle_, unit_)), unit_.pose.facing}, goal});
        }
        Task task = *unit_.task;
        // The lanes of an attack close in at the last, and a screen or a reserve with nobody near is thrown in too.
        const bool goes_in =
            task.duty == Duty::attack || nearest_ == nullptr || !within(at_, nearest_->pose.at, out_of_the_fight);
        if (task.ground && battle_.terrain[*task.ground].held_by != unit_.side && goes_in &&
            battle_.bound >= task.presses_in) {
            task.duty = Duty::attack;
            if (within(at_, battle_.terrain_boxes[*task.ground].centre(), manner_.doctrine.closes_in))
                task.post.at = place_in(*task.ground, company_of(battle_, unit_));
        }
        return by_its_task(task);
    }

    std::optional<Advice> attack() const {
        if (!manner_.appetite || manner_.shaken || is_precious(battle_, unit_)) return std::nullopt;
        const auto margin = [&](const Unit& enemy) {
            if (!closer_than(battle_, unit_, enemy, manner_.allowance + manner_.keep_off)) return 0;
            // A garrison does not leave its ground to fight.
            if (here_ && !lies_in(battle_, *here_, enemy.pose.at) && friends_in(*here_, unit_.id) == 0) return 0;
            const int chance = manner_.appetite(enemy);
            return chance <= 0 ? 0 : chance - odds_worth_taking(battle_, unit_, enemy, manner_.doctrine) + 1;
        };
        std::optional<Pose> pose;
        const auto target = best_target(enemies_, margin, [&](UnitId id) {
            if (!manner_.charges && closer_than(battle_, unit_, battle_[id], manner_.keep_off + slack)) return true;
            pose = feet_.charge(battle_[id]);
            return pose.has_value();
        });
        if (!target) return std::nullopt;
        return pose ? feet_.order(*pose, {"to attack {}, as the odds are good", target->unit}) : Advice{};
    }

private:
    /// Its order is empty if the goals are best served where it stands.
    std::optional<Advice> for_goals() const {
        if (const std::optional<Edge> edge = exit_for(battle_, unit_)) {
            if (auto move = manner_.shaken ? std::nullopt : feet_.leave(*edge)) return move;
            if (auto move = attack()) return move;
            if (!manner_.shaken) return feet_.hold().value_or(Advice{});
        }
        if (is_precious(battle_, unit_)) return feet_.retire().value_or(Advice{});
        const Unit* quarry = manner_.supports || manner_.shaken || here_ ? nullptr : nearest_quarry(battle_, unit_);
        if (quarry == nullptr) return std::nullopt;
        const std::optional<TerrainId> place = objective_for(battle_, unit_.side, at_);
        if (place && remoteness(at_, battle_.terrain_boxes[*place].centre()) < remoteness(at_, quarry->pose.at))
            return std::nullopt;
        if (auto move = attack()) return move;
        return quarry == nearest_ && can_shoot() ? std::nullopt : feet_.go(quarry->pose.at, {"to hunt {}", quarry->id});
    }

    std::optional<Advice> by_its_own_lights() const {
        const Company company = company_of(battle_, unit_);
        const std::optional<TerrainId> goal = objective_for(battle_, unit_.side, company.centre);
        if (!goal)
            return nearest_ == nullptr || can_shoot() ? feet_.hold()
                                                      : feet_.go(nearest_->pose.at, "to come to grips with the enemy");
        if (goal == here_) return feet_.hold();

        const Point place = place_in(*goal, company);
        if (battle_.terrain[*goal].held_by == unit_.side) {
            const bool posted = within(at_, place, inches(5)) || can_shoot() ||
                                (within(at_, place, inches(20)) && ground_at(battle_, at_).has_any(cover_ground));
            return posted && !empty_of_friends(*goal) ? feet_.hold() : feet_.go(place, {"to stand by {}", *goal});
        }
        if ((manner_.supports || (time_to_spare(place) && enemy_in(*goal))) && can_shoot()) return feet_.hold();
        if (manner_.waits_at > Length{} && nearest_ != nullptr && bounds_left() > 1 && enemy_in(*goal)) {
            const Length spare = distance(at_, nearest_->pose.at) - manner_.waits_at;
            if (spare < inches(2)) return spare < Length{} ? feet_.retire() : feet_.hold();
            return feet_.go(toward(place, spare), "to wait for its moment, out of range");
        }
        return feet_.go(place, {"to take {}", *goal});
    }

    /// Marches in line while the enemy is far, and then takes the best of a few places, counting the way to its post.
    std::optional<Advice> by_its_task(const Task& task) const {
        static constexpr std::array<const char*, 4> reasons{"to keep its place in the attack",
                                                            "to take its post in the line", "to guard the flank",
                                                            "to wait in reserve"};
        if (manner_.allowance <= Length{}) return feet_.hold();
        const Length to_go = distance(at_, task.post.at);
        const Length run = std::min(manner_.allowance, to_go < inches(2) ? Length{} : to_go - to_go_in_line());
        std::optional<Pose> best = run < inches(1) ? std::nullopt : feet_.step_toward(toward(task.post.at, run));
        if (nearest_ != nullptr && within(at_, nearest_->pose.at, manner_.allowance + inches(28)))
            best = best_place(task, best);
        return best ? feet_.order(*best, reasons[static_cast<std::size_t>(task.duty)]) : feet_.hold();
    }

    /// Nothing, if that is where it stands.
    std::optional<Pose> best_place(const Task& task, std::optional<Pose> in_line) const {
        const bool presses = task.duty == Duty::attack && battle_.bound >= task.presses_in && !manner_.supports;
        const bool mans = task.duty == Duty::hold && task.ground && !manner_.supports;
        const GroundSense sense(battle_, unit_, manner_, enemies_);
        // One unit in an objective can be driven out by one throw, and one of ours in the enemy's takes it when he is.
        const std::optional<TerrainId> goal = objective_near(manner_.allowance);
        const bool wants_men = goal && !manner_.supports && friends_in(*goal, battle_.units.next_id()) < garrison;
        const auto worth_of = [&](Point place) {
            const int spent =
                manner_.moves_or_fires ? 100 * distance(at_, place).hundredths / manner_.allowance.hundredths : 0;
            const bool mans_it = wants_men && lies_in(battle_, *goal, place);
            const bool wheels =
                manner_.straight && place != at_ && std::abs(unit_.pose.facing.turn_to(bearing(at_, place))) > 25;
            return (mans_it ? manner_.doctrine.for_manning : 0) - (wheels ? for_a_wheel : 0) +
                   sense.worth_of(place, 100 - spent) -
                   distance(place, task.post.at).hundredths *
                       (presses ? manner_.doctrine.for_haste
                        : mans  ? manner_.doctrine.for_holding
                                : 10) /
                       100;
        };
        std::optional<Pose> best;
        int most = worth_of(at_) + for_staying;
        const auto consider = [&](const std::optional<Pose>& pose, int for_order) {
            const int worth = pose ? worth_of(pose->at) + for_order : most;
            if (worth <= most) return;
            most = worth;
            best = pose;
        };
        consider(in_line, for_keeping_line);
        for (const int turn : {0, 20, -20}) {
            if (const auto door = wants_men ? way_into(*goal, turn) : std::nullopt)
                consider(feet_.step_toward(*door), 0);
        }
        const Facing ahead =
            within(at_, task.post.at, inches(2)) ? bearing(at_, nearest_->pose.at) : bearing(at_, task.post.at);
        // Finding a legal move is dear, so only a place that promises better is tried.
        for (const auto& [turn, quarters] : {std::pair(0, 1),
                                             {0, 2},
                                             {0, 3},
                                             {35, 2},
                                             {-35, 2},
                                             {35, 4},
                                             {-35, 4},
                                             {90, 2},
                                             {-90, 2},
                                             {180, 1},
                                             {180, 2}}) {
            const Point place = advanced(at_, ahead.turned(turn), manner_.allowance * quarters / 4 - leeway);
            if (on_the_table(battle_, place) && worth_of(place) > most) consider(feet_.step_toward(place), 0);
        }
        return best;
    }

    /// How far from their posts the brigade's units will be after this move, if the quicker wait for the middling.
    Length to_go_in_line() const {
        std::array<Length, 8> to_go{};
        std::size_t count = 0;
        for (const Unit& mate : mates_of(battle_, unit_)) {
            if (!manner_.move_left || !mate.in_view() || !mate.task || mate.formation != unit_.formation ||
                count == to_go.size())
                continue;
            if (within(mate.pose.at, at_, inches(14)))
                to_go[count++] = distance(mate.pose.at, mate.task->post.at) - manner_.move_left(mate);
        }
        if (count < 2) return {};
        const std::span<Length> known(to_go.data(), count);
        std::ranges::nth_element(known, known.begin() + static_cast<std::ptrdiff_t>((count - 1) / 2));
        return known[(count - 1) / 2] - inches(1);
    }

    /// Steps into an objective that nobody is in.
    std::optional<Advice> seize(TerrainId goal) const {
        if (!battle_.terrain_boxes[goal].grown(manner_.allowance).holds(at_) || enemy_in(goal) ||
            !empty_of_friends(goal))
            return std::nullopt;
        return feet_.go(battle_.terrain_boxes[goal].centre(), {"to occupy {}", goal});
    }

    std::optional<TerrainId> objective_near(Length reach) const {
        std::optional<TerrainId> found;
        each_feature_near(battle_, Box{at_, at_}.grown(reach), [&](TerrainId id) {
            if (battle_.terrain[id].objective && (!found || (unit_.task && unit_.task->ground == id))) found = id;
        });
        return found;
    }

    /// The first place just inside the feature, so many degrees off the line to its middle, if that is within a move.
    std::optional<Point> way_into(TerrainId feature, int turn) const {
        const Facing heading = bearing(at_, battle_.terrain_boxes[feature].centre()).turned(turn);
        for (Length run = inches(1); run < manner_.allowance; run = run + inches(1)) {
            if (lies_in(battle_, feature, advanced(at_, heading, run)))
                return advanced(at_, heading, run + inches(1) / 2);
        }
        return std::nullopt;
    }

    int bounds_left() const { return battle_.last_bound - battle_.bound; }

    Point toward(Point place, Length run) const {
        const Length whole = distance(at_, place);
        return run >= whole ? place : along(at_, place, run, whole);
    }

    bool can_shoot() const {
        return manner_.stand_off > Length{} && nearest_ != nullptr &&
               closer_than(battle_, unit_, *nearest_, manner_.stand_off) && sees(battle_, unit_, *nearest_);
    }

    bool time_to_spare(Point place) const {
        constexpr int bounds_for_the_assault = 4;
        const int moves = bounds_left() - bounds_for_the_assault;
        return moves > 0 && within(at_, place, manner_.allowance * std::min(moves, 20));
    }

    bool enemy_in(TerrainId feature) const {
        return std::ranges::any_of(enemies_,
                                   [&](const Unit* enemy) { return lies_in(battle_, feature, enemy->pose.at); });
    }

    /// Counts those that are earlier in the list than `before`, up to a garrison.
    int friends_in(TerrainId feature, UnitId before) const {
        int count = 0;
        each_unit_near(battle_, unit_.side, battle_.terrain_boxes[feature], [&](const Unit& other) {
            if (other.id < before && count < garrison && lies_in(battle_, feature, other.pose.at)) ++count;
        });
        return count;
    }

    bool empty_of_friends(TerrainId feature) const {
        return !manner_.supports && friends_in(feature, battle_.units.next_id()) == 0;
    }

    bool must_garrison(TerrainId objective) const {
        return (nearest_ != nullptr && within(at_, nearest_->pose.at, inches(18))) ||
               friends_in(objective, unit_.id) < garrison;
    }

    /// The unit's own part of a feature, so that a brigade arrives abreast.
    Point place_in(TerrainId feature, const Company& company) const {
        const Point centre = battle_.terrain_boxes[feature].centre();
        const Length frontage = size_of(battle_, unit_).width + inches(1);
        const Point abreast{centre.x + frontage * (2 * company.place + 1 - company.size) / 2, centre.y};
        const bool arriving = within(at_, centre, manner_.allowance + inches(4));
        return !arriving || lies_in(battle_, feature, abreast) ? abreast : centre;
    }

    const Battle& battle_;
    const Unit& unit_;
    const Manner& manner_;
    const Nearest& enemies_;
    const Unit* nearest_;
    Point at_;
    std::optional<TerrainId> here_;
    Footwork feet_;
};

}  // namespace

std::optional<Advice> plan_move(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies) {
    std::optional<Advice> advice = Planner(battle, unit, manner, enemies).plan();
    if (advice && !advice->order.unit) advice.reset();
    return advice;
}

std::optional<Advice> plan_attack(const Battle& battle, const Unit& unit, const Manner& manner,
                                  const Nearest& enemies) {
    return Planner(battle, unit, manner, enemies).attack();
}

}  // namespace adjutant
