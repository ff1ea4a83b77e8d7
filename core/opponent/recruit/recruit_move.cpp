// Where a recruit's unit should go, by its own lights.
#include <algorithm>

#include "core/opponent/common/goal_moves.h"
#include "core/opponent/common/legal_moves.h"
#include "core/opponent/veteran/veteran_move.h"

namespace adjutant {
namespace {

/// How many units a recruit leaves in an objective.
constexpr int garrison = 2;

/// A unit's brigade, as a body that should stay together.
struct BrigadeBody {
    Point centre;
    int place = 0;  ///< How many of the others stand to the unit's west.
    int size = 0;
};

BrigadeBody body_of(const Battle& battle, const Unit& unit) {
    BrigadeBody company;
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
        return by_its_own_lights();
    }

    std::optional<Advice> attack() const {
        if (!manner_.appetite || manner_.shaken || is_precious(battle_, unit_)) return std::nullopt;
        const auto margin = [&](const Unit& enemy) {
            if (!closer_than(battle_, unit_, enemy, manner_.allowance + manner_.keep_off)) return 0;
            // A garrison does not leave its ground to fight.
            if (here_ && !lies_in(battle_, *here_, enemy.pose.at) && friends_in(*here_, unit_.id) == 0) return 0;
            const int chance = manner_.appetite(enemy);
            return chance <= 0 ? 0 : chance + 1 - odds_worth_taking(battle_, enemy);
        };
        std::optional<Pose> pose;
        const auto target = best_target(enemies_, margin, [&](UnitId id) {
            if (!manner_.charges && closer_than(battle_, unit_, battle_[id], manner_.keep_off + slack)) return true;
            pose = feet_.charge(battle_[id]);
            return pose.has_value();
        });
        if (!target) return std::nullopt;
        attacked = target->unit;
        return pose ? feet_.attack(*pose, target->unit) : Advice{};
    }

    mutable std::optional<UnitId> attacked;  ///< By the move that it has planned.

private:
    /// Its order is empty if the goals are best served where it stands.
    std::optional<Advice> for_goals() const {
        if (const std::optional<Edge> edge = exit_for(battle_, unit_)) {
            if (auto way_off = manner_.shaken ? std::nullopt : feet_.leave(*edge)) return way_off;
            if (auto move = attack()) return move;
            if (!manner_.shaken) return feet_.hold().value_or(Advice{});
        }
        if (is_precious(battle_, unit_)) return feet_.retire().value_or(Advice{});
        const Unit* quarry = manner_.supports || manner_.shaken || here_ ? nullptr : quarry_at_hand(battle_, unit_);
        if (quarry == nullptr) return std::nullopt;
        if (auto move = attack()) return move;
        return quarry == nearest_ && can_shoot() ? std::nullopt : feet_.go(quarry->pose.at, {"to hunt {}", quarry->id});
    }

    std::optional<Advice> by_its_own_lights() const {
        const BrigadeBody company = body_of(battle_, unit_);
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

    int friends_in(TerrainId feature, std::optional<UnitId> before = {}) const {
        return units_in(battle_, unit_.side, feature, garrison, before);
    }

    bool empty_of_friends(TerrainId feature) const { return !manner_.supports && friends_in(feature) == 0; }

    bool must_garrison(TerrainId objective) const {
        return (nearest_ != nullptr && within(at_, nearest_->pose.at, inches(18))) ||
               friends_in(objective, unit_.id) < garrison;
    }

    /// The unit's own part of a feature, so that a brigade arrives abreast.
    Point place_in(TerrainId feature, const BrigadeBody& company) const {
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
    LegalMoves feet_;
};

/// A veteran too leaves a unit to itself if that is to keep out of the fight. So it does for a second move after an
/// intended one, which keeps its trials cheap.
bool is_judged(const Battle& battle, const Unit& unit, const Manner& manner) {
    if (const Intent* intent = intent_of(battle, unit); intent != nullptr && intent->from != unit.pose.at) return false;
    return is_veteran(battle, unit.side) && !manner.network.empty() && !manner.shaken && !is_precious(battle, unit);
}

}  // namespace

std::optional<Advice> plan_move(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies) {
    if (is_judged(battle, unit, manner)) return veterans_move(battle, unit, manner, enemies);
    std::optional<Advice> advice = Planner(battle, unit, manner, enemies).plan();
    if (advice && !advice->order.unit) advice.reset();
    return advice;
}

std::optional<Advice> plan_attack(const Battle& battle, const Unit& unit, const Manner& manner,
                                  const Nearest& enemies) {
    if (!is_judged(battle, unit, manner)) return Planner(battle, unit, manner, enemies).attack();
    const std::optional<Move> move = veterans_attack(battle, unit, manner, enemies);
    if (!move) return std::nullopt;
    return move->to == unit.pose ? Advice{} : LegalMoves(battle, unit, manner, nullptr).attack(move->to, *move->target);
}

Move obvious_move(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies,
                  bool only_attack) {
    const Planner planner(battle, unit, manner, enemies);
    const std::optional<Advice> advice = only_attack ? planner.attack() : planner.plan();
    return {advice ? advice->order.to.value_or(unit.pose) : unit.pose, planner.attacked};
}

std::optional<UnitId> enemy_to_attack(const Battle& battle, const Unit& unit, Manner manner, const Nearest& enemies,
                                      const std::function<int(const Unit&)>& appetite, int zeal) {
    if (!is_veteran(battle, unit.side)) {
        const auto margin = [&](const Unit& enemy) {
            const int chance = appetite(enemy);
            return chance <= 0 ? 0 : chance + zeal - odds_worth_taking(battle, enemy);
        };
        const auto target = best_target(enemies, margin, [](UnitId /*enemy*/) { return true; });
        return target ? std::optional(target->unit) : std::nullopt;
    }
    manner.allowance = {};
    manner.appetite = std::cref(appetite);
    const std::optional<Move> move = veterans_attack(battle, unit, manner, enemies);
    return move ? move->target : std::nullopt;
}

}  // namespace adjutant
