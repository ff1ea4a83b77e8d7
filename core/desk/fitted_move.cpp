#include "core/desk/fitted_move.h"

#include "core/engine/sequence.h"
#include "core/model/nearby.h"
#include "core/model/placement.h"
#include "core/text/wording.h"

namespace adjutant {
namespace {

/// No set keeps a unit further than this from the enemy.
constexpr Length widest_berth = inches(3.5);

/// Where the move would have to stop.
std::optional<Pose> stopping_place(const Battle& battle, const RuleSet& rules, ActionId action, Placement wanted,
                                   Fit fit) {
    const Unit& unit = battle[wanted.unit];
    const Facing way = bearing(unit.pose.at, wanted.to.at);
    const auto after = [&](Length run) { return Pose{advanced(unit.pose.at, way, run), wanted.to.facing}; };
    const auto allowed = [&](Length run) {
        return !judge(battle, rules, {.action = action, .unit = unit.id, .to = after(run)});
    };
    Length good;
    Length bad = distance(unit.pose.at, wanted.to.at);
    const auto stops_at = [&](Pose pose) {
        return fit == Fit::as_far_as_allowed || enemy_near(battle, unit, pose, widest_berth) != nullptr;
    };
    if (!stops_at(wanted.to) || !allowed(good)) return std::nullopt;
    while (bad - good > Length{1}) {
        const Length middle = (good + bad) / 2;
        (allowed(middle) ? good : bad) = middle;
    }
    if (!stops_at(after(good))) return std::nullopt;
    // The rules allow a little slack, which is not for the app to use.
    return after(std::max(Length{}, good - slack));
}

}  // namespace

FittedMove fitted_move(const Order& order, const Battle& battle, const RuleSet& rules, Fit fit) {
    if (!order.to || order.action == actions::place || !judge(battle, rules, order)) return {order};
    std::vector<Placement> wanted{{*order.unit, *order.to}};
    wanted.insert(wanted.end(), order.others.begin(), order.others.end());
    std::vector<Placement> going;
    std::vector<std::string> notes;
    for (const Placement& each : wanted) {
        const Ruling ruling = judge(battle, rules, {.action = order.action, .unit = each.unit, .to = each.to});
        if (!ruling) {
            going.push_back(each);
        } else if (const std::optional<Pose> stop = stopping_place(battle, rules, order.action, each, fit);
                   stop && (wanted.size() == 1 || stop->at != battle[each.unit].pose.at)) {
            going.push_back({each.unit, *stop});
            notes.push_back(
                render({"{} stops after {}.", each.unit, distance(battle[each.unit].pose.at, stop->at)}, battle));
            if (wanted.size() == 1 || fit == Fit::short_of_enemy) notes.push_back(render(ruling->why, battle));
        } else {
            notes.push_back(render({"{} stays behind.", each.unit}, battle));
            notes.push_back(render(ruling->why, battle));
        }
    }
    if (going.empty()) return {order};
    return {
        {.action = order.action, .unit = going[0].unit, .to = going[0].to, .others = {going.begin() + 1, going.end()}},
        joined(notes, " ")};
}

std::optional<Pose> charge_pose(const Battle& battle, const Unit& unit) {
    const Unit* enemy = Nearest(battle, unit.side, unit.pose.at).first();
    return enemy != nullptr ? std::optional(contact_pose(battle, unit, *enemy)) : std::nullopt;
}

}  // namespace adjutant
