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
    if (ground && unit.task && unit.task->duty == Duty::attack && !manner.supports && !here) {
        // At the end of its lane it turns in on the objective.
        if (within(at, destination.post, manner.allowance)) destination.post = battle.terrain_boxes[*ground].centre();
        destination.presses =
            battle.bound >= unit.task->presses_in && manner.ahead_on_points <= 0 &&
            (battle.bound == deadline_for(battle, *ground) || !within(at, destination.post, manner.allowance));
    }
    if (battle.goals.empty()) return destination;
    destination.exit = exit_for(battle, unit);
    if (destination.exit) {
        destination.presses = true;
        destination.post = level_with(battle, at, *destination.exit);
    } else if (const auto block = ground ? std::nullopt : place_to_bar(battle, unit, enemies, manner.stand_off)) {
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

Length from_post(const Unit& unit) {
    return distance(unit.pose.at, unit.task->post.at);
}

/// The unit on which it dresses: the first of its line, which is also the first to move. That may be itself.
const Unit& guide_of(const Battle& battle, const Unit& unit, const Manner& manner) {
    return *std::ranges::find_if(mates_of(battle, unit), [&](const Unit& mate) {
        return &mate == &unit ||
               (mate.in_view() && mate.task && mate.task->duty == Duty::attack && mate.formation == unit.formation &&
                within(mate.pose.at, unit.pose.at, manner.allowance + inches(16)) &&
                from_post(mate) <= from_post(unit) + inches(4));
    });
}

/// Whether an enemy is near enough to be charged, or nearly.
bool is_in_contact(const Battle& battle, const Unit& unit, const Manner& manner) {
    const Unit* enemy = nearest_enemy(battle, unit.side, unit.pose.at);
    return enemy != nullptr && closer_than(battle, unit, *enemy, manner.allowance + manner.keep_off + inches(1));
}

/// An attacking brigade comes on in line. Its guide chooses how far, and the rest dress on that.
Move move_within_reach(const Battle& battle, const Unit& unit, const Manner& manner, const Nearest& enemies,
                       Destination destination, std::optional<Pose> in_line) {
    const Point at = unit.pose.at;
    if (unit.task && unit.task->duty == Duty::attack && destination.post == unit.task->post.at && unit.brigade &&
        !manner.supports && from_post(unit) > manner.allowance && !river_bars(battle, at, destination.post) &&
        !is_in_contact(battle, unit, manner)) {
        const Unit& guide = guide_of(battle, unit, manner);
        const Length lag = from_post(unit) - from_post(guide);
        if (lag >= inches(1)) {
            const LegalMoves feet(battle, unit, manner, enemies.first());
            if (const auto step = feet.step_toward(along(at, destination.post, lag, from_post(unit)))) return {*step};
        } else if (&guide == &unit) {
            destination.in_line = in_line.has_value();
        } else if (!is_in_contact(battle, guide, manner)) {
            return {unit.pose};
        }
    }
    return best_move(battle, unit, manner, enemies, destination, in_line);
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
        move = engaged ? move_within_reach(battle, unit, manner, enemies, destination, in_line) : Move{*in_line};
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
