#include "core/opponent/veteran/move_features.h"

#include <algorithm>

#include "core/model/obstacles.h"
#include "core/model/placement.h"
#include "core/opponent/common/goal_moves.h"

namespace adjutant {
namespace {

/// A rash general overrates his chance by so much, and a cautious one underrates it.
constexpr int for_temper = 10;
constexpr Length at_hand = inches(14);

/// 100 for `whole`.
int share_of(Length part, Length whole) {
    return part.hundredths * 100 / whole.hundredths;
}

/// From 100 at no distance to 0 at `limit`.
int nearness(Length apart, Length limit) {
    return apart >= limit ? 0 : 100 - share_of(apart, limit);
}

}  // namespace

Lookout::Lookout(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies,
                 const Destination& destination)
    : battle_(battle),
      unit_(unit),
      manner_(manner),
      destination_(destination),
      at_(unit.pose.at),
      over_river_(river_bars(battle, at_, destination.post)),
      to_post_(way_to_post(at_)) {
    const Length reach = manner.allowance + at_hand;
    each_unit_near(battle, unit.side, Box{at_, at_}.grown(reach), [&](const Unit& other) {
        if (other.id == unit.id || !within(at_, other.pose.at, reach)) return;
        const auto remote = [&](const Unit* each) { return std::pair(remoteness(at_, each->pose.at), each->id); };
        if (friend_count_ < friends_.size()) {
            friends_[friend_count_++] = &other;
        } else if (const Unit*& furthest = *std::ranges::max_element(friends_, {}, remote);
                   remote(&other) < remote(furthest)) {
            furthest = &other;
        }
    });
    for (const Unit* enemy : enemies) foes_[foe_count_++] = size_up(*enemy);
    read_unit();
}

Lookout::Foe Lookout::size_up(const Unit& enemy) const {
    Foe foe{&enemy,
            ground_of(battle_, enemy),
            manner_.threat(enemy, {}),
            manner_.appetite ? manner_.appetite(enemy) : 0,
            battle_.table.width,
            destination_.goal && lies_in(battle_, *destination_.goal, enemy.pose.at),
            wear_of(enemy),
            manner_.fire(enemy, inches(5), {})};
    for (const Unit* other : friends())
        foe.to_another = std::min(foe.to_another, distance(enemy.pose.at, other->pose.at));
    foe.only_ours = foe.to_another > manner_.stand_off + inches(3);
    return foe;
}

int Lookout::wear_of(const Unit& unit) const {
    return 100 - manner_.vigour(unit);
}

/// Of a few dozen of its units at most. One that is out of view may be a secret.
int Lookout::wear_of(Side side) const {
    const std::size_t stride = battle_.units.size() / 64 * 2 + 1;
    int wear = 0;
    int count = 0;
    for (std::size_t place = 0; place < battle_.units.size(); place += stride) {
        const Unit& unit = battle_[UnitId(place)];
        if (unit.side != side || (!unit.in_view() && unit.presence != Presence::gone)) continue;
        wear += unit.in_view() ? wear_of(unit) : 100;
        ++count;
    }
    return wear / std::max(1, count);
}

/// Whether a unit at `pose` could shoot or charge at one at `place` without turning.
bool Lookout::has_ahead(Pose pose, Length half_front, Point place, Length half_width) const {
    const auto [aside, ahead] = relative_to(pose, place);
    return ahead > Length{} &&
           std::max(aside, -aside) <= half_front + half_width + (manner_.straight ? Length{} : ahead);
}

void Lookout::read_unit() {
    const bool is_timed = destination_.goal && !destination_.exit;
    const int left = (is_timed ? deadline_for(battle_, *destination_.goal) : battle_.last_bound) - battle_.bound;
    const Unit& nearest = *foes_[0].unit;
    MoveFeatures& features = common_;
    features.note(Sign::always, true);
    features.set(Sign::late, 100 - 14 * std::min(left, 10));
    features.note(Sign::last_bound, left == 0);
    features.note(Sign::has_last_word, unit_.side == Side::second);
    features.set(Sign::wear, 2 * wear_of(unit_));
    features.note(Sign::supports, manner_.supports);
    features.set(Sign::shoots, manner_.fire(unit_, inches(5), {}));
    features.set(Sign::fast, share_of(manner_.allowance, inches(10)) - 100);
    features.note(Sign::runs, destination_.exit.has_value());
    features.note(Sign::bars, destination_.bars);
    features.note(Sign::attacks,
                  unit_.task && unit_.task->duty == Duty::attack && battle_.bound >= unit_.task->presses_in);
    features.note(Sign::at_risk, closer_than(battle_, unit_, nearest, manner_.keep_off + slack));
    features.set(Sign::army_wear, 3 * wear_of(unit_.side));
    features.set(Sign::enemys_wear, 3 * wear_of(nearest.side));
    features.set(Sign::ahead_on_points, 15 * manner_.ahead_on_points);
    features.set(Sign::haste, 2 * share_of(to_post_, std::max(manner_.allowance, inches(4)) * std::max(1, left + 1)));
    features.note(Sign::guides, destination_.in_line);
    if (!destination_.goal) return;
    features.note(Sign::has_enough, lead_with(battle_, unit_.side) > 0);
    const TerrainId goal = *destination_.goal;
    const bool inside = lies_in(battle_, goal, at_);
    others_in_goal_ = units_in(battle_, unit_.side, goal, 4) - (inside ? 1 : 0);
    features.note(Sign::holds_goal, battle_.terrain[goal].held_by == unit_.side);
    features.note(Sign::enemy_holds_goal, battle_.terrain[goal].held_by == nearest.side);
    features.note(Sign::garrisons, inside);
    features.set(Sign::goal_friends, 50 * others_in_goal_);
    features.set(Sign::goal_enemies, 50 * units_in(battle_, nearest.side, goal, 3));
    const Point middle = battle_.terrain_boxes[goal].centre();
    features.set(Sign::far_from_goal, share_of(distance(at_, middle), inches(25)));
    int threat = 0;
    for (const Foe& foe : foes()) threat += nearness(distance(foe.unit->pose.at, middle), inches(24));
    features.set(Sign::goal_threatened, threat);
}

MoveFeatures Lookout::of_move(Pose to) const {
    MoveFeatures features = common_;
    const Ground ground = to.at == at_ ? ground_of(battle_, unit_) : ground_at(battle_, to.at);
    read_way(features, to);
    read_place(features, to.at, ground);
    read_fight(features, to, ground);
    return features;
}

MoveFeatures Lookout::of_charge(Pose to, const Unit& enemy) const {
    const Foe& foe = foe_for(enemy);
    MoveFeatures features = of_move(to);
    features.note(Sign::charge, true);
    const int boldness = static_cast<int>(battle_[unit_.side].temper) - static_cast<int>(Temper::steady);
    features.set(Sign::chance, 4 * (foe.prospect + for_temper * boldness - 50));
    features.set(Sign::his_wear, 2 * foe.wear);
    features.note(Sign::his_cover, foe.ground.has_any(cover_ground));
    features.note(Sign::his_flank, aspect_from(battle_, enemy, to.at) != Aspect::front);
    features.note(Sign::he_holds, foe.holds);
    features.note(Sign::he_is_wanted,
                  !battle_.goals.empty() && (is_quarry(battle_, enemy) || exit_for(battle_, enemy)));
    features.set(Sign::his_fire, foe.fire);
    features.set(Sign::he_threatens, 2 * foe.in_the_open.chance - 100);
    features.note(Sign::his_edge,
                  !on_the_table(battle_, advanced(enemy.pose.at, bearing(to.at, enemy.pose.at), inches(8))));
    read_allies(features, enemy);
    return features;
}

void Lookout::read_allies(MoveFeatures& features, const Unit& enemy) const {
    const Point at = enemy.pose.at;
    for (const Unit* other : friends()) {
        features.add(Sign::our_friends, nearness(distance(other->pose.at, at), inches(18)));
        if (closer_than(battle_, *other, enemy, manner_.keep_off + slack)) {
            features.note(Sign::he_is_engaged, true);
            features.add(Sign::allies_in, manner_.vigour(*other));
        } else if (const Length reach = manner_.move_left(*other);
                   reach > Length{} && other->id > unit_.id &&
                   closer_than(battle_, *other, enemy, reach + manner_.keep_off)) {
            features.add(Sign::allies_ready, manner_.vigour(*other));
        }
    }
    each_unit_near(battle_, enemy.side, Box{at, at}.grown(at_hand), [&](const Unit& other) {
        if (other.id == enemy.id) return;
        const Length apart = distance(other.pose.at, at);
        features.add(Sign::his_friends, nearness(apart, at_hand));
        features.add(Sign::his_company, 2 * nearness(apart, inches(9)));
    });
}

Length Lookout::way_to_post(Point from) const {
    const Point post = destination_.exit ? level_with(battle_, from, *destination_.exit) : destination_.post;
    if (!over_river_ || !river_bars(battle_, from, post)) return distance(from, post);
    const Point by = way_over(battle_, from, post);
    return distance(from, by) + distance(by, post);
}

void Lookout::read_way(MoveFeatures& features, Pose to) const {
    const bool stays = to.at == at_;
    const int turn = std::max(std::abs(unit_.pose.facing.turn_to(to.facing)),
                              stays ? 0 : std::abs(unit_.pose.facing.turn_to(bearing(at_, to.at))));
    features.note(Sign::stays, stays);
    features.set(Sign::run, share_of(distance(at_, to.at), std::max(manner_.allowance, inches(1))));
    features.note(Sign::wheels, turn > (manner_.straight ? 3 : 45));
    if (stays) return;
    features.note(Sign::rough_way, passes_through(battle_, at_, to.at, rough_ground));
    features.set(Sign::nearer_post, share_of(to_post_ - way_to_post(to.at), inches(8)));
    features.note(Sign::leaves, destination_.exit && way_out(battle_, unit_.side, to.at));
    if (!destination_.goal) return;
    const Point middle = battle_.terrain_boxes[*destination_.goal].centre();
    features.set(Sign::nearer_goal, share_of(distance(at_, middle) - distance(to.at, middle), inches(8)));
}

void Lookout::read_place(MoveFeatures& features, Point place, Ground ground) const {
    const bool in_goal = destination_.goal && lies_in(battle_, *destination_.goal, place);
    features.note(Sign::in_goal, in_goal);
    features.note(Sign::mans_goal, in_goal && others_in_goal_ == 0);
    if (destination_.goal) {
        const Point middle = battle_.terrain_boxes[*destination_.goal].centre();
        features.set(Sign::guards_goal,
                     nearness(distance_to_segment(place, foes_[0].unit->pose.at, middle), inches(8)));
    }
    const Unit& nearest = *foes_[0].unit;
    features.note(Sign::behind_river, river_bars(battle_, nearest.pose.at, place));
    if (const std::optional<Edge> exit = destination_.bars ? exit_for(battle_, nearest) : std::nullopt) {
        for (const Foe& foe : foes()) {
            const Point from = foe.unit->pose.at;
            if (distance_to_edge(battle_, place, *exit) < distance_to_edge(battle_, from, *exit))
                features.add(Sign::bars_way,
                             nearness(distance_to_segment(place, from, level_with(battle_, from, *exit)), inches(9)));
        }
    }
    features.note(Sign::cover, ground.has_any(cover_ground));
    features.note(Sign::strong_ground, ground.has_any({TerrainKind::town, TerrainKind::works, TerrainKind::ridge}));
    features.set(Sign::by_own_edge,
                 nearness(distance_to_edge(battle_, place, battle_[unit_.side].baseline), inches(12)));
    int company = 0;
    int friends_near = 0;
    Length to_mate = inches(20);
    for (const Unit* other : friends()) {
        const Length apart = distance(place, other->pose.at);
        company += nearness(apart, inches(9));
        friends_near += nearness(apart, inches(20));
        if (other->brigade == unit_.brigade) to_mate = std::min(to_mate, apart);
    }
    features.set(Sign::company, company);
    features.set(Sign::friends, friends_near * 2 / 3);
    features.set(Sign::alone, share_of(to_mate, at_hand));
}

void Lookout::read_fight(MoveFeatures& features, Pose to, Ground ground) const {
    constexpr Length edges{125};
    const Point place = to.at;
    const Length half_front = size_of(battle_, unit_).width / 2;
    const int unspent = manner_.moves_or_fires ? std::max(0, 100 - features[Sign::run]) : 100;
    const auto raise = [&](Sign sign, int value) { features.set(sign, std::max(features[sign], value)); };
    const Unit* nearest = nullptr;
    Length least = battle_.table.width + battle_.table.depth;
    for (const Foe& foe : foes()) {
        const Unit& enemy = *foe.unit;
        const Length apart = distance(place, enemy.pose.at);
        const Length range = std::max(Length{}, apart - edges);
        const int gives = manner_.fire(unit_, range, foe.ground) * unspent / 100;
        const int takes = manner_.fire(enemy, range, ground);
        const Threat threat = ground == Ground{} ? foe.in_the_open : manner_.threat(enemy, ground);
        const Length his_half = size_of(battle_, enemy).width / 2;
        const bool at_his_front = has_ahead(enemy.pose, his_half, place, half_front * 2 / 3);
        if ((gives > 0 || takes > 0) && sees(battle_, unit_, place, enemy)) {
            raise(Sign::fire, gives);
            if (has_ahead(to, half_front, enemy.pose.at, his_half * 2 / 3)) raise(Sign::fire_ahead, gives);
            if (foe.holds) raise(Sign::fire_at_holder, gives);
            raise(Sign::fire_at_worn, gives * foe.wear / 50);
            if (enemy.markers == 0) raise(Sign::fire_at_unmarked, gives);
            raise(Sign::fire_at_firer, gives * std::min(foe.fire, 400) / 100);
            if (foe.only_ours) raise(Sign::fire_alone, gives);
            features.add(Sign::targets, gives / 2);
            if (at_his_front) features.add(Sign::aimed_at, takes);
            features.add(Sign::exposure, takes / 2);
            if (apart < foe.to_another) features.add(Sign::drawn_fire, takes);
        } else if (takes == 0) {
            features.add(Sign::coming_fire, manner_.fire(enemy, std::max(Length{}, range - threat.reach), ground) / 2);
        }
        if (range <= threat.reach) {
            raise(Sign::peril, 2 * (threat.chance - 25));
            features.add(Sign::chargers, 40);
            if (at_his_front) features.add(Sign::chargers_ahead, threat.chance);
            if (const auto [aside, ahead] = relative_to(to, enemy.pose.at); std::max(aside, -aside) > ahead)
                raise(Sign::open_flank, 100);
        }
        if (foe.prospect > 0 && range <= manner_.allowance + manner_.keep_off) {
            raise(Sign::prospect, 2 * (foe.prospect - 25));
            if (aspect_from(battle_, enemy, place) != Aspect::front) raise(Sign::flanking, 100);
        }
        features.add(Sign::enemies, nearness(apart, inches(24)) * 2 / 3);
        if (apart < least) {
            least = apart;
            nearest = &enemy;
        }
    }
    features.set(Sign::clearance, share_of(std::min(least, inches(12)), inches(8)));
    features.set(Sign::far_off, share_of(std::clamp(least - inches(12), Length{}, inches(24)), inches(10)));
    if (nearest == nullptr) return;
    features.set(Sign::faces, 100 - std::abs(to.facing.turn_to(bearing(place, nearest->pose.at))));
    features.set(Sign::fire_next, manner_.fire(unit_, std::max(Length{}, least - edges - manner_.allowance / 2), {}));
    // It stands between him and a friend who could shoot at him.
    features.note(Sign::masks, std::ranges::any_of(friends(), [&](const Unit* other) {
                      return within(other->pose.at, nearest->pose.at, inches(20)) &&
                             !within(other->pose.at, nearest->pose.at, least) &&
                             distance_to_segment(place, other->pose.at, nearest->pose.at) < half_front;
                  }));
}

}  // namespace adjutant
