#include "core/opponent/veteran/brigade_plan.h"

#include <algorithm>
#include <map>

#include "core/model/nearby.h"
#include "core/model/obstacles.h"
#include "core/model/placement.h"
#include "core/opponent/common/goal_moves.h"

namespace adjutant {
namespace {

constexpr Length interval = inches(1);

/// A brigade, or a unit that is in none.
struct Body {
    std::vector<UnitId> units;
    Point centre;
    Length frontage;
    bool horse = true;
    std::optional<Task> task;  ///< Its post is the middle of the line.
    bool stands_fast = false;  ///< Units that have cover keep it.
};

std::vector<Body> bodies_of(const Battle& battle, const Declaration& rules, Side side, bool in_brigades) {
    std::vector<Body> bodies;
    std::map<BrigadeId, std::size_t> places;
    for (const Unit& unit : battle.units) {
        if (unit.side != side || !unit.in_view() || !unit.placed || unit.brigade.has_value() != in_brigades) continue;
        const std::size_t place =
            in_brigades ? places.try_emplace(*unit.brigade, bodies.size()).first->second : bodies.size();
        Body& body = place < bodies.size() ? bodies[place] : bodies.emplace_back();
        body.units.push_back(unit.id);
        body.centre = along(body.centre, unit.pose.at, Length{1}, Length{count_of(body.units)});
        body.frontage = body.frontage + battle.base.width * unit.stands.total() + interval;
        body.horse = body.horse && rules.type(unit.type)->symbol == Symbol::horse;
    }
    return bodies;
}

template <class Items, class Cost>
auto* cheapest(Items& items, Cost cost) {
    return items.empty() ? nullptr : &*std::ranges::min_element(items, {}, cost);
}

Length magnitude(Length length) {
    return std::max(length, -length);
}

class Staff {
public:
    Staff(const Battle& battle, const RuleSet& rules, Side side, const Style& style)
        : battle_(battle),
          rules_(rules),
          side_(side),
          style_(style),
          forward_(facing_from(battle[side].baseline)),
          own_(bodies_of(battle, rules.declaration(), side, true)),
          loose_(bodies_of(battle, rules.declaration(), side, false)),
          enemy_(bodies_of(battle, rules.declaration(), enemy_of(side), true)) {
        if (own_.empty()) own_.swap(loose_);
        for (const TerrainId id : battle.terrain_index.objectives) {
            (battle.terrain[id].held_by == side ? held_ : wanted_).push_back(id);
            each_unit_near(battle, enemy_of(side), Box{middle_of(id), middle_of(id)}.grown(inches(16)),
                           [&](const Unit& unit) {
                               if (within(unit.pose.at, middle_of(id), inches(16))) guards_[id] += unit.stands.total();
                           });
        }
        want_only_enough();
    }

    Plan plan() {
        for (const TerrainId id : held_) post_garrison(id);
        std::map<TerrainId, std::vector<Body*>> groups;
        for (Body& body : own_) {
            if (body.task) continue;
            const std::optional<TerrainId> goal = goal_for(body);
            if (!goal) {
                seek_enemy(body);
            } else if (!screens(body, *goal)) {
                groups[*goal].push_back(&body);
            }
        }
        for (auto& [id, bodies] : groups)
            battle_.terrain[id].held_by == side_ ? defend(id, bodies) : attack(id, bodies);
        Plan plan;
        for (const Body& body : own_) dress(body, plan);
        for (const Body& body : loose_) attach(body, plan);
        return plan;
    }

private:
    Point middle_of(TerrainId id) const { return battle_.terrain_boxes[id].centre(); }

    /// The last bound in which it can set off, and still have time for the assault.
    int presses_in(const Body& body, TerrainId goal) const {
        const Length pace = pace_of(battle_, rules_, battle_[body.units[0]]);
        const int march = distance(body.centre, middle_of(goal)).hundredths / pace.hundredths +
                          (river_bars(battle_, body.centre, middle_of(goal)) ? 1 : 0);
        return std::max(1, deadline_for(battle_, goal) + 1 - march - style_.assault_bounds);
    }

    /// A side that leads stands on what it has. If one more place would give it the lead, all go for the same one.
    void want_only_enough() {
        if (!held_.empty() && lead_with(battle_, side_) > 0) wanted_.clear();
        std::vector<TerrainId> decisive = wanted_;
        std::erase_if(decisive, [&](TerrainId id) { return lead_with(battle_, side_, id) <= 0; });
        const TerrainId* best = cheapest(decisive, [&](TerrainId id) {
            Length sum;
            for (const Body& body : own_) sum = sum + cost_of(body, id);
            return sum;
        });
        if (best != nullptr) wanted_ = {*best};
    }

    /// Toward the nearest enemy, but never far round from the army's own front.
    Facing front_at(Point point) const {
        const Unit* enemy = nearest_enemy(battle_, side_, point);
        return enemy == nullptr
                   ? forward_
                   : forward_.turned(std::clamp(forward_.turn_to(bearing(point, enemy->pose.at)), -60, 60) * 2 / 3);
    }

    bool is_in(const Body& body, TerrainId id) const {
        return std::ranges::any_of(body.units,
                                   [&](UnitId unit) { return lies_in(battle_, id, battle_[unit].pose.at); });
    }

    void post_garrison(TerrainId id) {
        Body* body = cheapest(own_, [&](const Body& each) {
            const bool inside = is_in(each, id);
            return distance(each.centre, middle_of(id)) +
                   inches((each.task ? 10'000 : 0) + (each.horse ? 15 : 0) - (inside ? 30 : 0));
        });
        if (body == nullptr || body->task) return;
        body->task = Task{Duty::hold, {middle_of(id), front_at(middle_of(id))}, id};
    }

    /// Least for the weakest point that is not too far, if there is ground to take. It keeps to the one that it has.
    Length cost_of(const Body& body, TerrainId id) {
        constexpr int for_keeping_to_it = 12;
        const std::optional<Task>& old = battle_[body.units[0]].task;
        const int opposition = wanted_.empty() ? -guards_[id] / 2 : style_.massing * guards_[id] / 10;
        return distance(body.centre, middle_of(id)) +
               inches(opposition - (old && old->ground == id ? for_keeping_to_it : 0));
    }

    std::optional<TerrainId> goal_for(const Body& body) {
        const TerrainId* goal =
            cheapest(wanted_.empty() ? held_ : wanted_, [&](TerrainId id) { return cost_of(body, id); });
        return goal == nullptr ? std::nullopt : std::optional(*goal);
    }

    /// An enemy who stands well out on a flank has one brigade to watch him.
    bool screens(Body& body, TerrainId goal) {
        constexpr Length well_out = inches(26);
        const auto aside = [&](Point a, Point b) { return magnitude(relative_to({a, forward_}, b).x); };
        Body* enemy = cheapest(enemy_, [&](const Body& each) { return remoteness(each.centre, body.centre); });
        if (enemy == nullptr || enemy->task || aside(body.centre, enemy->centre) > inches(18) ||
            std::ranges::any_of(battle_.terrain_index.objectives, [&](TerrainId id) {
                return aside(middle_of(id), body.centre) < well_out || aside(middle_of(id), enemy->centre) < well_out;
            }))
            return false;
        // Not more than a quarter of the army can be spared.
        if (++screens_ * 4 > count_of(own_)) return false;
        const Point post = wanted_.empty() ? body.centre : enemy->centre;
        body.task = enemy->task = Task{Duty::screen, {post, front_at(body.centre)}, goal, battle_.bound + 2};
        body.stands_fast = wanted_.empty();
        return true;
    }

    void seek_enemy(Body& body) const {
        const Unit* enemy = nearest_enemy(battle_, side_, body.centre);
        if (enemy == nullptr) {
            body.task = Task{Duty::hold, {body.centre, forward_}};
        } else if (exit_for(battle_, *enemy) && held_.empty()) {
            body.task = Task{Duty::screen, {body.centre, front_at(body.centre)}};
        } else {
            body.task = Task{Duty::attack, {enemy->pose.at, bearing(body.centre, enemy->pose.at)}};
        }
    }

    /// The nearest go in side by side, with the very nearest aimed at the middle. The rest follow.
    void attack(TerrainId id, std::vector<Body*> bodies) const {
        constexpr Length reserve_distance = inches(26);
        const Point middle = middle_of(id);
        std::ranges::stable_sort(bodies, {}, [&](const Body* body) {
            return distance(body->centre, middle) + inches(body->horse ? 10 : 0);
        });
        const Pose axis{middle, bearing(bodies[0]->centre, middle)};
        const Facing facing = forward_.turned(std::clamp(forward_.turn_to(axis.facing), -50, 50));
        Lanes front{.middle = {middle, facing}, .widest = inches(13)};
        Lanes rear{{advanced(middle, facing.turned(180), reserve_distance), facing}};
        for (int place = 0; Body * body : bodies) {
            const bool leads = place++ < style_.abreast;
            body->task = Task{leads ? Duty::attack : Duty::reserve, (leads ? front : rear).next(*body, axis), id,
                              std::max(presses_in(*body, id), leads ? 1 : battle_.bound + 2)};
        }
    }

    void defend(TerrainId id, std::span<Body* const> bodies) const {
        const Pose centre{middle_of(id), front_at(middle_of(id))};
        const Box& box = battle_.terrain_boxes[id];
        const Length half = (box.south_east.x - box.north_west.x) * 2 / 5 + interval / 2;
        Lanes line{centre, half, half};
        Lanes rear{{advanced(centre.at, centre.facing.turned(180), inches(10)), centre.facing}};
        const Unit* enemy = nearest_enemy(battle_, side_, centre.at);
        const bool has_river = enemy != nullptr && river_bars(battle_, enemy->pose.at, centre.at);
        for (Body* body : bodies) {
            body->stands_fast = has_river;
            if (is_in(*body, id)) {
                body->task = Task{Duty::hold, {body->centre, centre.facing}, id};
            } else if (style_.defence == Style::Defence::sallies && !has_river &&
                       deadline_for(battle_, id) == battle_.last_bound) {
                seek_enemy(*body);
            } else if (body->horse) {
                body->task = Task{Duty::reserve, rear.next(*body, centre), id};
            } else {
                body->task = Task{Duty::hold, line.next(*body, centre), id};
            }
        }
    }

    /// Shares out a line, from the middle outward.
    struct Lanes {
        Pose middle;
        Length left;
        Length right;
        Length widest = inches(1'000);  ///< No lane is further than this from the middle.

        /// On the side of `axis` that the body is on.
        Pose next(const Body& body, Pose axis) {
            if (left == Length{}) {
                left = right = body.frontage / 2;
                return middle;
            }
            const bool to_right = relative_to(axis, body.centre).x > Length{};
            Length& taken = to_right ? right : left;
            taken = taken + body.frontage;
            return {advanced(middle.at, middle.facing.turned(to_right ? 90 : -90),
                             std::min(widest, taken - body.frontage / 2)),
                    middle.facing};
        }
    };

    /// Units take their posts in the order in which they stand, so that none crosses another.
    void dress(const Body& body, Plan& plan) const {
        const Pose line = body.task->post;
        std::vector<UnitId> units = body.units;
        std::ranges::stable_sort(units, {}, [&](UnitId id) { return relative_to(line, battle_[id].pose.at).x; });
        Length across = -body.frontage / 2;
        for (const UnitId id : units) {
            const Unit& unit = battle_[id];
            const Length width = battle_.base.width * unit.stands.total() + interval;
            Task task = *body.task;
            task.post.at =
                kept_on_table(battle_, advanced(line.at, line.facing.turned(90), across + width / 2), inches(3));
            const bool is_there =
                task.duty == Duty::hold && task.ground && lies_in(battle_, *task.ground, unit.pose.at);
            if (is_there || (body.stands_fast && ground_of(battle_, unit).has_any(cover_ground)))
                task.post.at = unit.pose.at;
            across = across + width;
            plan.push_back({id, task});
        }
    }

    /// A unit with no brigade keeps company with the nearest.
    void attach(const Body& loose, Plan& plan) const {
        const Body& brigade = *cheapest(own_, [&](const Body& each) { return remoteness(each.centre, loose.centre); });
        Task task = *brigade.task;
        const Length aside = relative_to({brigade.centre, task.post.facing}, loose.centre).x;
        const Length wing = (brigade.frontage + loose.frontage) / 2;
        task.post.at = kept_on_table(
            battle_, advanced(task.post.at, task.post.facing.turned(90), std::clamp(aside, -wing, wing)), inches(3));
        if (task.duty == Duty::hold && ground_of(battle_, battle_[loose.units[0]]).has_any(cover_ground))
            task.post.at = loose.centre;
        plan.push_back({loose.units[0], task});
    }

    const Battle& battle_;
    const RuleSet& rules_;
    Side side_;
    Style style_;
    Facing forward_;
    int screens_ = 0;
    std::vector<Body> own_;
    std::vector<Body> loose_;
    std::vector<Body> enemy_;  ///< One that has a task is being watched.
    std::vector<TerrainId> held_;
    std::vector<TerrainId> wanted_;
    std::map<TerrainId, int> guards_;  ///< Enemy stands near each objective.
};

}  // namespace

Plan draft_plan(const Battle& battle, const RuleSet& rules, Side side, const Style& style) {
    return Staff(battle, rules, side, style).plan();
}

bool plan_still_fits(const Battle& battle, Side side) {
    const bool has_enough = lead_with(battle, side) > 0;
    bool attacks = false;
    for (const Unit& unit : battle.units) {
        if (unit.side != side || !unit.in_view() || !unit.placed) continue;
        if (!unit.task) return false;
        const Task& task = *unit.task;
        attacks = attacks || task.duty == Duty::attack;
        const Unit* enemy = task.duty == Duty::screen ? nearest_enemy(battle, side, unit.pose.at) : nullptr;
        if (enemy != nullptr && !within(unit.pose.at, enemy->pose.at, inches(22))) return false;
        // The enemy whom it was to attack has moved since.
        if (task.duty == Duty::attack && (!task.ground || battle.terrain[*task.ground].held_by == side)) return false;
        if (task.duty == Duty::hold && task.ground && battle.terrain[*task.ground].held_by != side) return false;
    }
    return has_enough != attacks;
}

}  // namespace adjutant
