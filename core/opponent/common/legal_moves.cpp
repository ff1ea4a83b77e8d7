#include "core/opponent/common/legal_moves.h"

#include <cstdlib>

#include "core/model/obstacles.h"
#include "core/model/placement.h"
#include "core/rules/common/refusals.h"

namespace adjutant {
namespace {

constexpr Length too_small_a_move = inches(1);
constexpr int too_small_a_turn = 25;
constexpr Length near_enough_to_face = inches(30);

}  // namespace

std::optional<Advice> LegalMoves::go(Point place, const Phrase& why) const {
    const std::optional<Pose> pose = step_toward(place);
    return pose ? std::optional(order(*pose, why)) : std::nullopt;
}

std::optional<Pose> LegalMoves::step_toward(Point place) const {
    Facing facing = heading_for(place);
    if (!manner_.straight && nearest_ != nullptr && within(at_, nearest_->pose.at, near_enough_to_face) &&
        !within(place, nearest_->pose.at, inches(4))) {
        facing = bearing(within(at_, place, manner_.allowance) ? place : at_, nearest_->pose.at);
    }
    // A line keeps its dressing while it has the enemy in its arc.
    if (unit_.task && !manner_.straight && std::abs(unit_.task->post.facing.turn_to(facing)) < 35)
        facing = unit_.task->post.facing;
    const std::optional<Pose> pose = reach({place, facing}, std::max(manner_.keep_off, inches(1)));
    return pose && !within(at_, pose->at, too_small_a_move) ? pose : std::nullopt;
}

std::optional<Pose> LegalMoves::wheel_to(Pose aim) const {
    const std::optional<Pose> pose = reach(aim, std::max(manner_.keep_off, inches(1)), inches(1), true);
    return pose && !within(at_, pose->at, too_small_a_move) ? pose : std::nullopt;
}

std::optional<Advice> LegalMoves::hold() const {
    if (nearest_ == nullptr || !within(at_, nearest_->pose.at, inches(45))) return std::nullopt;
    if (!manner_.shaken && !manner_.supports && !ground_of(battle_, unit_).has_any(cover_ground)) {
        if (const auto cover = cover_nearby()) return go(*cover, "to take cover");
    }
    const Facing facing = bearing(at_, nearest_->pose.at);
    // A wheel may fail, but a veteran knows that it then still has its pivot.
    const int least = !manner_.straight ? too_small_a_turn : is_veteran(battle_, unit_.side) ? 12 : 181;
    if (std::abs(unit_.pose.facing.turn_to(facing)) < least || manner_.turns_to_fire ||
        closer_than(battle_, unit_, *nearest_, inches(3)) || crowds(battle_, unit_, {at_, facing}))
        return std::nullopt;
    return order({at_, facing}, {"to face {}", nearest_->id});
}

std::optional<Advice> LegalMoves::retire() const {
    constexpr Length out_of_reach = inches(26);
    if (nearest_ == nullptr || !within(at_, nearest_->pose.at, out_of_reach)) return std::nullopt;
    if (manner_.allowance <= Length{}) return hold();
    const Facing away = bearing(nearest_->pose.at, at_);
    const Point refuge = kept_on_table(battle_, advanced(nearest_->pose.at, away, out_of_reach),
                                       inches(is_veteran(battle_, unit_.side) ? 8 : 4));
    const std::optional<Pose> pose = reach({refuge, unit_.pose.facing}, std::max(manner_.keep_off, inches(1)));
    const Unit* next = pose ? nearest_enemy(battle_, unit_.side, pose->at) : nullptr;
    const Length now = distance(at_, nearest_->pose.at);
    if (next == nullptr || within(pose->at, next->pose.at, now + inches(2)) || within(pose->at, nearest_->pose.at, now))
        return hold();
    return order(*pose, "to get out of harm's way");
}

std::optional<Advice> LegalMoves::leave(Edge edge) const {
    const Length to_go = distance_to_edge(battle_, at_, edge);
    std::optional<Pose> best;
    // Any move must gain this much.
    Length least = to_go - std::min(to_go, manner_.allowance / 4) + slack;
    for (const int turn : {0, 40, -40}) {
        const Facing heading = facing_from(edge).turned(180 + turn);
        const Point beyond = advanced(at_, heading, to_go * 3 / 2 + inches(1));
        const std::optional<Pose> pose = reach({beyond, heading}, std::max(manner_.keep_off, inches(1)), {});
        if (!pose) continue;
        // The way to a bridge need not lead toward the edge.
        if (turn == 0 && river_bars(battle_, at_, beyond)) return order(*pose, "to get over the river");
        const Length left = distance_to_edge(battle_, pose->at, edge);
        if (left >= least) continue;
        best = pose;
        least = left - inches(1);
    }
    return best ? std::optional(order(*best, {"to get out by the {} edge", key_of(edge_keys, edge)})) : std::nullopt;
}

std::optional<Pose> LegalMoves::charge(const Unit& enemy) const {
    const bool head_on = manner_.straight || manner_.keep_off > Length{};
    return if_up_to(
        enemy, reach(head_on ? Pose{enemy.pose.at, heading_for(enemy.pose.at)} : contact_pose(battle_, unit_, enemy)));
}

std::optional<Pose> LegalMoves::wheel_at(const Unit& enemy, Length aside) const {
    const Point mark = advanced(enemy.pose.at, enemy.pose.facing.turned(90), aside);
    return if_up_to(enemy, reach({mark, bearing(at_, mark)}, {}, inches(1), true));
}

std::optional<Pose> LegalMoves::round_flank(const Unit& enemy) const {
    const Length wing = size_of(battle_, enemy).width / 2;
    const Length aside = relative_to(enemy.pose, at_).x;
    if (std::max(aside, -aside) <= wing) return std::nullopt;
    const Pose pose = contact_pose(battle_, unit_, enemy, Aspect::flank);
    if (!within(at_, pose.at, manner_.allowance)) return std::nullopt;
    return if_up_to(enemy, reach(pose, {}, inches(1), true));
}

std::optional<Pose> LegalMoves::repeat(Pose to, const Unit* enemy) const {
    if (to.at == at_) return to == unit_.pose || !crowds(battle_, unit_, to) ? std::optional(to) : std::nullopt;
    if (enemy != nullptr) return if_up_to(*enemy, reach(to, {}, {}, true));
    return reach(to, std::max(manner_.keep_off, inches(1)), {}, true);
}

std::optional<Pose> LegalMoves::if_up_to(const Unit& enemy, std::optional<Pose> pose) const {
    const bool arrives = pose && distance(footprint(*pose, size_of(battle_, unit_)), shape_of(battle_, enemy)) <=
                                     manner_.keep_off + slack;
    return arrives ? pose : std::nullopt;
}

std::optional<Point> LegalMoves::cover_nearby() const {
    const Length reach = std::min(manner_.allowance / 2, inches(5));
    const Facing to_enemy = bearing(at_, nearest_->pose.at);
    if (const auto wall = wall_between(battle_, at_, advanced(at_, to_enemy, reach + wall_reach))) {
        const Point spot = advanced(*wall, to_enemy.turned(180), size_of(battle_, unit_).depth / 2 + inches(1) / 2);
        if (objective_under(battle_, at_) == objective_under(battle_, spot)) return spot;
    }
    std::optional<Point> found;
    each_feature_near(battle_, Box{at_, at_}.grown(reach), [&](TerrainId id) {
        // From inside woods it could not see to shoot.
        if (found || !Ground{TerrainKind::town, TerrainKind::works}.has(battle_.terrain[id].kind)) return;
        const Point centre = battle_.terrain_boxes[id].centre();
        const Length whole = distance(at_, centre);
        const Point spot = along(at_, centre, std::min(reach, whole), whole);
        if (!lies_in(battle_, id, spot)) return;
        const bool gives_up_ground = objective_under(battle_, at_) && !objective_under(battle_, spot);
        if (!gives_up_ground && !crowds(battle_, unit_, {spot, unit_.pose.facing})) found = spot;
    });
    return found;
}

Facing LegalMoves::heading_for(Point point) const {
    const Facing direct = bearing(at_, point);
    return manner_.straight && std::abs(unit_.pose.facing.turn_to(direct)) <= too_small_a_turn ? unit_.pose.facing
                                                                                               : direct;
}

/// As far toward `aim` as the unit can legally get, stepping round any friend that stands there.
std::optional<Pose> LegalMoves::reach(Pose aim, std::optional<Length> keep_off, Length margin, bool wheels) const {
    const bool straight = manner_.straight && !wheels;
    if (river_bars(battle_, at_, aim.at)) aim.at = way_over(battle_, at_, aim.at);
    const Length whole = distance(at_, aim.at);
    const Facing direct = straight ? heading_for(aim.at) : bearing(at_, aim.at);
    for (const int swerve : {0, 20, -20, 45, -45}) {
        const Facing direction = direct.turned(swerve);
        const Facing facing = straight ? direction : aim.facing;
        const bool turns =
            std::abs(unit_.pose.facing.turn_to(direction)) > 43 || std::abs(unit_.pose.facing.turn_to(facing)) > 45;
        Length allowance = manner_.allowance - (turns ? manner_.turn_cost : Length{}) - Length{2};
        if (allowance <= Length{}) continue;
        const auto furthest = [&](Length run) {
            return kept_on_table(battle_, advanced(at_, direction, std::min(whole, run)), margin);
        };
        const bool by_road =
            battle_.road_bonus > 0 && keeps_to_road(battle_, at_, furthest(with_road_bonus(battle_, allowance)));
        if (by_road) allowance = with_road_bonus(battle_, allowance);
        const Point to = by_road ? furthest(allowance) : slowed(furthest(allowance), allowance);
        const Pose pose = short_of_full_town(
            {clear_run(battle_, unit_, {to, facing}, keep_off.value_or(std::max(manner_.keep_off, leeway / 2))),
             facing});
        if (within(at_, pose.at, slack)) return std::nullopt;
        // An attack, which gives no distance to keep off, packs in wherever it fits.
        if (!within(at_, pose.at, allowance + Length{2}) || (keep_off ? jostles : crowds)(battle_, unit_, pose))
            continue;
        if (manner_.keep_off > Length{} && must_keep_off(battle_, unit_, pose, manner_.keep_off)) continue;
        if (river_bars(battle_, at_, pose.at)) continue;
        return pose;
    }
    return std::nullopt;
}

/// Slow ground halves the whole move, so a veteran may get further by halting short of it.
Point LegalMoves::slowed(Point to, Length allowance) const {
    if (within(at_, to, allowance / 2) || !passes_through(battle_, at_, to, manner_.slow)) return to;
    const Length whole = distance(at_, to);
    if (is_veteran(battle_, unit_.side) && whole * 3 / 4 > allowance / 2 + inches(1)) {
        const Point edge = along(at_, to, whole * 3 / 4, whole);
        if (!passes_through(battle_, at_, edge, manner_.slow)) return edge;
    }
    return along(at_, to, allowance / 2, whole);
}

Pose LegalMoves::short_of_full_town(Pose pose) const {
    while (manner_.town_room > 0 && pose.at != at_ && must_have_room(battle_, unit_, pose, manner_.town_room)) {
        const Length whole = distance(pose.at, at_);
        pose.at = whole > inches(2) ? along(pose.at, at_, inches(1), whole) : at_;
    }
    return pose;
}

}  // namespace adjutant
