#include "core/rules/common/task_work.h"

#include <algorithm>

#include "core/model/going.h"
#include "core/rules/common/errands.h"
#include "core/rules/common/ground_sense.h"

namespace adjutant {
namespace {

Errand errand_of(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies) {
    const Point at = unit.pose.at;
    const std::optional<TerrainId> here = objective_under(battle, at);
    const std::optional<TerrainId> ground = unit.task ? unit.task->ground : objective_for(battle, unit.side, at);
    Errand errand{at, here ? here : ground ? ground : objective_for(battle, unit.side, at)};
    // A unit that has come on since the last review has no task yet.
    if (unit.task) {
        errand.post = unit.task->post.at;
    } else if (ground) {
        errand.post = battle.terrain_boxes[*ground].centre();
    } else if (enemies.first() != nullptr) {
        errand.post = enemies.first()->pose.at;
    }
    if (battle.goals.empty()) return errand;
    errand.exit = exit_for(battle, unit);
    if (errand.exit) {
        errand.post = level_with(battle, at, *errand.exit);
    } else if (const auto block = ground ? std::nullopt : place_to_bar(battle, unit, enemies)) {
        errand.post = *block;
        errand.bars = true;
    } else if (const Unit* quarry = manner.supports || here ? nullptr : quarry_at_hand(battle, unit)) {
        errand.post = quarry->pose.at;
    }
    return errand;
}

Phrase reason_for(const Unit& unit, const Errand& errand) {
    static constexpr std::array<const char*, 4> reasons{
        "to keep its place in the attack", "to take its post in the line", "to guard the flank", "to wait in reserve"};
    if (errand.exit) return {"to get out by the {} edge", key_of(edge_keys, *errand.exit)};
    return errand.bars ? "to bar the enemy's way out"
                       : reasons[static_cast<std::size_t>(unit.task ? unit.task->duty : Duty::attack)];
}

/// How far from their posts the brigade's units will be after this move, if the quicker wait for the middling.
Length to_go_in_line(const Battle& battle, const Unit& unit, const Manner& manner) {
    std::array<Length, 8> to_go{};
    std::size_t count = 0;
    for (const Unit& mate : mates_of(battle, unit)) {
        if (mate.in_view() && mate.task && mate.formation == unit.formation && count < to_go.size() &&
            within(mate.pose.at, unit.pose.at, inches(14)))
            to_go[count++] = distance(mate.pose.at, mate.task->post.at) - manner.move_left(mate);
    }
    if (count < 2) return {};
    const std::span<Length> known(to_go.data(), count);
    std::ranges::nth_element(known, known.begin() + static_cast<std::ptrdiff_t>((count - 1) / 2));
    return known[(count - 1) / 2] - inches(1);
}

std::optional<Pose> step_in_line(const Battle& battle, const Unit& unit, const Manner& manner, const Footwork& feet,
                                 Point post) {
    const Length to_go = distance(unit.pose.at, post);
    const Length short_by = unit.task && post == unit.task->post.at ? to_go_in_line(battle, unit, manner) : Length{};
    const Length run = std::min(manner.allowance, to_go - short_by);
    if (to_go < inches(2) || run < inches(1)) return std::nullopt;
    return feet.step_toward(
        run >= to_go || river_bars(battle, unit.pose.at, post) ? post : along(unit.pose.at, post, run, to_go));
}

/// What looking ahead chose for it, if that still holds and can still be done.
std::optional<Move> intended(const Battle& battle, const Unit& unit, const Footwork& feet) {
    const Intent* intent = intent_of(battle, unit);
    if (intent == nullptr || intent->from != unit.pose.at) return std::nullopt;
    const std::optional<UnitId> target = intent->move.target;
    if (target && !battle[*target].in_view()) return std::nullopt;
    const std::optional<Pose> pose = feet.repeat(intent->move.to, target ? &battle[*target] : nullptr);
    return pose ? std::optional(Move{*pose, target}) : std::nullopt;
}

}  // namespace

const Intent* intent_of(const Battle& battle, const Unit& unit) {
    const bool holds = unit.task && unit.task->intent && unit.task->intent->half_bound == half_bound_of(battle);
    return holds ? &*unit.task->intent : nullptr;
}

std::optional<Advice> veterans_move(const Battle& battle, const Unit& unit, const Manner& manner,
                                    const Nearest& enemies) {
    constexpr Length out_of_touch = inches(28);
    const Unit* nearest = enemies.first();
    const Footwork feet(battle, unit, manner, nearest);
    if (manner.allowance <= Length{}) return feet.hold();
    const Errand errand = errand_of(battle, unit, manner, enemies);
    std::optional<Move> move = intended(battle, unit, feet);
    if (!move) {
        const bool engaged =
            nearest != nullptr && within(unit.pose.at, nearest->pose.at, manner.allowance + out_of_touch);
        if (errand.exit && !engaged) return feet.leave(*errand.exit);
        const std::optional<Pose> in_line = step_in_line(battle, unit, manner, feet, errand.post);
        if (!engaged && !in_line) return feet.hold();
        move = engaged ? best_move(battle, unit, manner, enemies, errand, in_line) : Move{*in_line};
    }
    if (move->to == unit.pose) return std::nullopt;
    return move->target ? feet.attack(move->to, *move->target) : feet.order(move->to, reason_for(unit, errand));
}

std::optional<Move> veterans_attack(const Battle& battle, const Unit& unit, const Manner& manner,
                                    const Nearest& enemies) {
    const auto in_reach = [&](const Unit* enemy) {
        return closer_than(battle, unit, *enemy, manner.allowance + manner.keep_off + slack);
    };
    if (!manner.appetite || std::ranges::none_of(enemies, in_reach)) return std::nullopt;
    const Intent* intent = intent_of(battle, unit);
    if (const auto target = intent != nullptr ? intent->move.target : std::nullopt;
        target && battle[*target].in_view() && manner.appetite(battle[*target]) > 0) {
        if (closer_than(battle, unit, battle[*target], manner.keep_off + slack)) return Move{unit.pose, target};
        if (auto move = intended(battle, unit, Footwork(battle, unit, manner, enemies.first()))) return move;
    }
    const Move move = attack_or_stay(battle, unit, manner, enemies, errand_of(battle, unit, manner, enemies));
    return move.target ? std::optional(move) : std::nullopt;
}

}  // namespace adjutant
