#include "core/rules/common/tactics.h"

#include "core/model/placement.h"
#include "core/rules/common/rulings.h"

namespace adjutant {
namespace {

constexpr Length too_small_a_move = inches(1);
constexpr int garrison = 2;
constexpr int too_small_a_turn = 25;
constexpr Length near_enough_to_face = inches(30);

/// A unit's brigade, as a body that should stay together.
struct Company {
    Point centre;
    int place = 0;  ///< How many of the others stand to the unit's west.
    int size = 0;
};

Company company_of(const Battle& battle, const Unit& unit) {
    if (!unit.brigade) return {unit.pose.at, 0, 1};
    // A brigade's units are mustered together, so its neighbours in the list are the ones to keep with.
    Company company;
    long long x = 0;
    long long y = 0;
    const auto with_it = [&](UnitId id) { return battle.units.has(id) && battle[id].brigade == unit.brigade; };
    UnitId id = unit.id;
    while (with_it(UnitId(id.value - 1))) --id.value;
    for (; with_it(id); ++id.value) {
        const Unit& other = battle[id];
        if (!other.on_table() || !other.placed) continue;
        x += other.pose.at.x.hundredths;
        y += other.pose.at.y.hundredths;
        ++company.size;
        if (other.pose.at.x < unit.pose.at.x) ++company.place;
    }
    company.centre = {{static_cast<int>(x / company.size)}, {static_cast<int>(y / company.size)}};
    return company;
}

std::optional<TerrainId> objective_under(const Battle& battle, Point point) {
    for (const TerrainId id : battle.terrain_index.objectives) {
        if (battle.terrain_boxes[id].holds(point) && lies_in(battle, id, point)) return id;
    }
    return std::nullopt;
}

/// The nearest objective, where one that is ours counts as much further off.
std::optional<TerrainId> objective_for(const Battle& battle, Side side, Point from) {
    constexpr Length already_ours = inches(45);
    std::optional<TerrainId> best;
    Length least;
    for (const TerrainId id : battle.terrain_index.objectives) {
        if (best && !within(from, battle.terrain_boxes[id].centre(), least)) continue;
        const Length far = distance(from, battle.terrain_boxes[id].centre()) +
                           (battle.terrain[id].held_by == side ? already_ours : Length{});
        if (best && far >= least) continue;
        best = id;
        least = far;
    }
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
          at_(unit.pose.at) {}

    std::optional<Advice> plan() const {
        const std::optional<TerrainId> here = objective_under(battle_, at_);
        if (manner_.shaken) return here && friends_in(*here, unit_.id) == 0 ? hold() : retire();
        if (auto attack = plan_attack(here)) return attack;
        if (here && must_garrison(*here)) return hold();
        const Company company = company_of(battle_, unit_);
        const std::optional<TerrainId> goal = objective_for(battle_, unit_.side, company.centre);
        if (!goal)
            return nearest_ == nullptr || can_shoot() ? hold()
                                                      : go(nearest_->pose.at, "to come to grips with the enemy");
        if (goal == here) return hold();

        const Point place = place_in(*goal, company);
        if (battle_.terrain[*goal].held_by == unit_.side) {
            const bool posted =
                can_shoot() || within(at_, place, inches(5)) || (within(at_, place, inches(20)) && in_cover());
            return posted && !empty_of_friends(*goal) ? hold() : go(place, {"to stand by {}", *goal});
        }
        if (can_shoot() && (manner_.supports || (time_to_spare(place) && enemy_in(*goal)))) return hold();
        if (manner_.waits_at > Length{} && nearest_ != nullptr && battle_.last_bound - battle_.bound > 1 &&
            enemy_in(*goal)) {
            const Length spare = distance(at_, nearest_->pose.at) - manner_.waits_at;
            if (spare < inches(2)) return spare < Length{} ? retire() : hold();
            return go(along(at_, place, std::min(spare, distance(at_, place)), distance(at_, place)),
                      "to wait for its moment, out of range");
        }
        return go(place, {"to take {}", *goal});
    }

private:
    bool in_cover() const { return ground_at(battle_, at_).has_any(cover_ground); }

    bool can_shoot() const {
        return manner_.stand_off > Length{} && nearest_ != nullptr &&
               closer_than(battle_, unit_, *nearest_, manner_.stand_off) && sees(battle_, unit_, *nearest_);
    }

    bool time_to_spare(Point place) const {
        constexpr int bounds_for_the_assault = 4;
        const int moves = battle_.last_bound - battle_.bound - bounds_for_the_assault;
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

    std::optional<Advice> plan_attack(std::optional<TerrainId> holding) const {
        if (!manner_.appetite) return std::nullopt;
        const auto margin = [&](const Unit& enemy) {
            if (!closer_than(battle_, unit_, enemy, manner_.allowance + manner_.keep_off)) return 0;
            // A garrison does not leave its ground to fight.
            if (holding && !lies_in(battle_, *holding, enemy.pose.at) && friends_in(*holding, unit_.id) == 0) return 0;
            return manner_.appetite(enemy) - odds_worth_taking(battle_, enemy) + 1;
        };
        std::optional<Pose> pose;
        bool there = false;
        const auto target = best_target(enemies_, margin, [&](UnitId id) {
            const Unit& enemy = battle_[id];
            there = !manner_.charges && closer_than(battle_, unit_, enemy, manner_.keep_off + slack);
            if (there) return true;
            Pose aim = contact_pose(battle_, unit_, enemy);
            if (manner_.straight || manner_.keep_off > Length{}) aim = {enemy.pose.at, heading_for(enemy.pose.at)};
            pose = reach(aim);
            return pose && distance(footprint(*pose, size_of(battle_, unit_)), shape_of(battle_, enemy)) <=
                               manner_.keep_off + slack;
        });
        if (!target) return std::nullopt;
        const Phrase why{"to attack {}, as the odds are good", target->unit};
        return there ? Advice{} : order(*pose, why);
    }

    /// Stays, facing the enemy, or steps into cover that is near.
    std::optional<Advice> hold() const {
        if (nearest_ == nullptr || !within(at_, nearest_->pose.at, inches(45))) return std::nullopt;
        if (!manner_.shaken && !manner_.supports && !in_cover()) {
            if (const auto cover = cover_nearby()) return go(*cover, "to take cover");
        }
        const Facing facing = bearing(at_, nearest_->pose.at);
        const int turn = std::abs(unit_.pose.facing.turn_to(facing));
        if (turn < too_small_a_turn || manner_.straight || manner_.turns_to_fire ||
            closer_than(battle_, unit_, *nearest_, inches(3)) || crowds(battle_, unit_, {at_, facing}))
            return std::nullopt;
        return order({at_, facing}, {"to face {}", nearest_->id});
    }

    /// Draws out of the enemy's reach, keeping room to fall back without leaving the table.
    std::optional<Advice> retire() const {
        constexpr Length out_of_reach = inches(26);
        if (nearest_ == nullptr || !within(at_, nearest_->pose.at, out_of_reach)) return std::nullopt;
        const Facing away = bearing(nearest_->pose.at, at_);
        const Point refuge = kept_on_table(battle_, advanced(nearest_->pose.at, away, out_of_reach), inches(4));
        const std::optional<Pose> pose = reach({refuge, unit_.pose.facing}, std::max(manner_.keep_off, inches(1)));
        const Unit* next = pose ? nearest_enemy(battle_, unit_.side, pose->at) : nullptr;
        const Length now = distance(at_, nearest_->pose.at);
        if (next == nullptr || within(pose->at, next->pose.at, now + inches(2)) ||
            within(pose->at, nearest_->pose.at, now))
            return hold();
        return order(*pose, "to get out of harm's way");
    }

    std::optional<Point> cover_nearby() const {
        const Length reach = std::min(manner_.allowance / 2, inches(5));
        std::optional<Point> found;
        each_feature_near(battle_, Box{at_, at_}.grown(reach), [&](TerrainId id) {
            // From inside woods it could not see to shoot.
            if (found || !Ground{TerrainKind::town, TerrainKind::works}.has(battle_.terrain[id].kind)) return;
            const Point centre = battle_.terrain_boxes[id].centre();
            const Length whole = distance(at_, centre);
            const Point spot = along(at_, centre, std::min(reach, whole), whole);
            const bool gives_up_ground = objective_under(battle_, at_) && !objective_under(battle_, spot);
            if (lies_in(battle_, id, spot) && !gives_up_ground && !crowds(battle_, unit_, {spot, unit_.pose.facing}))
                found = spot;
        });
        return found;
    }

    Facing heading_for(Point point) const {
        const Facing direct = bearing(at_, point);
        return manner_.straight && std::abs(unit_.pose.facing.turn_to(direct)) <= too_small_a_turn ? unit_.pose.facing
                                                                                                   : direct;
    }

    std::optional<Advice> go(Point place, const Phrase& why) const {
        Facing facing = heading_for(place);
        if (!manner_.straight && nearest_ != nullptr && within(at_, nearest_->pose.at, near_enough_to_face) &&
            !within(place, nearest_->pose.at, inches(4))) {
            facing = bearing(within(at_, place, manner_.allowance) ? place : at_, nearest_->pose.at);
        }
        const std::optional<Pose> pose = reach({place, facing}, std::max(manner_.keep_off, inches(1)));
        return pose && !within(at_, pose->at, too_small_a_move) ? std::optional(order(*pose, why)) : std::nullopt;
    }

    /// As far toward `aim` as the unit can legally get, stepping round any friend that stands there.
    std::optional<Pose> reach(Pose aim, std::optional<Length> keep_off = {}) const {
        const Length whole = distance(at_, aim.at);
        const Facing direct = manner_.straight ? heading_for(aim.at) : bearing(at_, aim.at);
        for (const int swerve : {0, 20, -20, 45, -45}) {
            const Facing direction = direct.turned(swerve);
            const Facing facing = manner_.straight ? direction : aim.facing;
            const bool turns =
                std::abs(unit_.pose.facing.turn_to(direction)) > 43 || std::abs(unit_.pose.facing.turn_to(facing)) > 45;
            const Length allowance = manner_.allowance - (turns ? manner_.turn_cost : Length{}) - Length{2};
            if (allowance <= Length{}) continue;
            Point to = kept_on_table(battle_, advanced(at_, direction, std::min(whole, allowance)), inches(1));
            if (!within(at_, to, allowance / 2) && passes_through(battle_, at_, to, manner_.slow)) {
                to = along(at_, to, allowance / 2, distance(at_, to));
            }
            const Pose pose = short_of_full_town(
                {clear_run(battle_, unit_, {to, facing}, keep_off.value_or(manner_.keep_off)), facing});
            if (within(at_, pose.at, slack)) return std::nullopt;
            // An attack, which gives no distance to keep off, packs in wherever it fits.
            if (!within(at_, pose.at, allowance + Length{2}) || (keep_off ? jostles : crowds)(battle_, unit_, pose))
                continue;
            if (manner_.keep_off > Length{} && must_keep_off(battle_, unit_, pose, manner_.keep_off)) continue;
            return pose;
        }
        return std::nullopt;
    }

    Pose short_of_full_town(Pose pose) const {
        while (pose.at != at_ && must_have_room(battle_, unit_, pose, manner_.town_room)) {
            const Length whole = distance(pose.at, at_);
            pose.at = whole > inches(2) ? along(pose.at, at_, inches(1), whole) : at_;
        }
        return pose;
    }

    Advice order(Pose to, const Phrase& why) const {
        return {{.action = manner_.action, .unit = unit_.id, .to = to}, why};
    }

    const Battle& battle_;
    const Unit& unit_;
    const Manner& manner_;
    const Nearest& enemies_;
    const Unit* nearest_;
    Point at_;
};

}  // namespace

std::optional<Advice> plan_move(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies) {
    std::optional<Advice> advice = Planner(battle, unit, manner, enemies).plan();
    // A unit that is in place for its attack has a plan, and no move.
    return advice && advice->order.unit ? advice : std::nullopt;
}

int odds_worth_taking(const Battle& battle, const Unit& enemy) {
    constexpr int usually = 55;
    const auto objective = objective_under(battle, enemy.pose.at);
    if (!objective) return usually;
    const bool time_is_short = battle.last_bound - battle.bound < 4 && battle.terrain[*objective].held_by == enemy.side;
    return time_is_short ? 25 : 42;
}

std::optional<Advice> bring_on_reserve(const Battle& battle, Scope scope, ActionId action) {
    for (const Unit& unit : battle.units) {
        if (unit.presence == Presence::reserve && !due_in(battle, unit) && scope.includes(battle, unit))
            return Advice{{.action = action, .unit = unit.id}, "every unit is needed"};
    }
    return std::nullopt;
}

int rough_chance(int attack, int defence) {
    // What the contest comes to with a die of very many sides.
    const long long own = std::max(1, attack);
    const long long theirs = std::max(1, defence);
    return static_cast<int>(own >= theirs ? 100 - 50 * theirs / own : 50 * own / theirs);
}

}  // namespace adjutant
