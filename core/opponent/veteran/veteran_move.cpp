#include "core/opponent/veteran/veteran_move.h"

#include <algorithm>

#include "core/model/obstacles.h"
#include "core/opponent/common/goal_moves.h"
#include "core/opponent/veteran/candidate_moves.h"

namespace adjutant {
namespace {

Destination destination_of(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies) {
    const Point at = unit.pose.at;
    const std::optional<TerrainId> here = objective_under(battle, at);
    const std::optional<TerrainId> ground = unit.task ? unit.task->ground : objective_for(battle, unit.side, at);
    Destination destination{at, here ? here : ground ? ground : objective_for(battle, unit.side, at)};
    // A unit that has come on since the last review has no task yet.
    if (unit.task) {
        destination.post = unit.task->post.at;
    } else if (ground) {
        destination.post = battle.terrain_boxes[*ground].centre();
    } else if (enemies.first() != nullptr) {
        destination.post = enemies.first()->pose.at;
    }
    if (battle.goals.empty()) return destination;
    destination.exit = exit_for(battle, unit);
    if (destination.exit) {
        destination.post = level_with(battle, at, *destination.exit);
    } else if (const auto block = ground ? std::nullopt : place_to_bar(battle, unit, enemies)) {
        destination.post = *block;
        destination.bars = true;
    } else if (const Unit* quarry = manner.supports || here ? nullptr : quarry_at_hand(battle, unit)) {
        destination.post = quarry->pose.at;
    }
    return destination;
}

Phrase reason_for(const Unit& unit, const Destination& destination) {
    static constexpr std::array<const char*, 4> reasons{
        "to keep its place in the attack", "to take its post in the line", "to guard the flank", "to wait in reserve"};
    if (destination.exit) return {"to get out by the {} edge", key_of(edge_keys, *destination.exit)};
    return destination.bars ? "to bar the enemy's way out"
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

std::optional<Pose> step_in_line(const Battle& battle, const Unit& unit, const Manner& manner, const LegalMoves& feet,
                                 Point post) {
    const Length to_go = distance(unit.pose.at, post);
    const Length short_by = unit.task && post == unit.task->post.at ? to_go_in_line(battle, unit, manner) : Length{};
    const Length run = std::min(manner.allowance, to_go - short_by);
    if (to_go < inches(2) || run < inches(1)) return std::nullopt;
    return feet.step_toward(
        run >= to_go || river_bars(battle, unit.pose.at, post) ? post : along(unit.pose.at, post, run, to_go));
}

/// What looking ahead chose for it, if that still holds and can still be done.
std::optional<Move> intended(const Battle& battle, const Unit& unit, const LegalMoves& feet) {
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
    const LegalMoves feet(battle, unit, manner, nearest);
    if (manner.allowance <= Length{}) return feet.hold();
    const Destination destination = destination_of(battle, unit, manner, enemies);
    std::optional<Move> move = intended(battle, unit, feet);
    if (!move) {
        const bool engaged =
            nearest != nullptr && within(unit.pose.at, nearest->pose.at, manner.allowance + out_of_touch);
        if (destination.exit && !engaged) return feet.leave(*destination.exit);
        const std::optional<Pose> in_line = step_in_line(battle, unit, manner, feet, destination.post);
        if (!engaged && !in_line) return feet.hold();
        move = engaged ? best_move(battle, unit, manner, enemies, destination, in_line) : Move{*in_line};
    }
    if (move->to == unit.pose) return std::nullopt;
    return move->target ? feet.attack(move->to, *move->target) : feet.order(move->to, reason_for(unit, destination));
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
        if (auto move = intended(battle, unit, LegalMoves(battle, unit, manner, enemies.first()))) return move;
    }
    const Move move = attack_or_stay(battle, unit, manner, enemies, destination_of(battle, unit, manner, enemies));
    return move.target ? std::optional(move) : std::nullopt;
}

}  // namespace adjutant
