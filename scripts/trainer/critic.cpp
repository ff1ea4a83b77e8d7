#include "scripts/trainer/critic.h"

#include "core/engine/rule_set.h"
#include "core/engine/script/goals.h"
#include "core/model/obstacles.h"
#include "core/opponent/common/goal_moves.h"
#include "core/opponent/common/unit_tactics.h"

namespace adjutant::training {
namespace {

float nearness(Length apart, Length limit) {
    return std::max(0.0F, 1 - static_cast<float>(apart.hundredths) / static_cast<float>(limit.hundredths));
}

/// Sums over the side's units.
std::array<float, 9> posture_of(const Battle& battle, const RuleSet& rules, Side side) {
    float all = 0;
    std::array<float, 9> sums{};
    auto& [present, to_goal, at_goal, got_away, to_exit, in_cover, stands, engaged, weak] = sums;
    for (const Unit& unit : battle.units) {
        if (unit.side != side) continue;
        ++all;
        if (unit.presence == Presence::marched_off) ++got_away;
        if (unit.presence != Presence::gone)
            stands += static_cast<float>(unit.stands.total()) / static_cast<float>(std::max(1, unit.full_strength()));
        if (!unit.on_table() || !unit.placed) continue;
        ++present;
        Length least = inches(60);
        for (const TerrainId id : battle.terrain_index.objectives)
            least = std::min(least, distance(unit.pose.at, battle.terrain_boxes[id].centre()));
        to_goal += nearness(least, inches(40));
        at_goal += nearness(least, inches(16));
        if (const auto edge = exit_for(battle, unit))
            to_exit += nearness(distance_to_edge(battle, unit.pose.at, *edge), inches(48));
        if (ground_of(battle, unit).has_any(cover_ground)) ++in_cover;
        if (vigour_of(battle, rules, unit) < 55) ++weak;
        if (const Unit* enemy = nearest_enemy(battle, side, unit.pose.at))
            engaged += nearness(distance(unit.pose.at, enemy->pose.at), inches(24));
    }
    present -= 0.8F * all;
    stands -= 0.75F * all;
    to_exit += 1.3F * got_away;
    for (float& sum : sums) sum *= 3 / all;
    return sums;
}

}  // namespace

Recorder::Recorder(const Position& start, Side side, std::size_t kind, std::uint64_t seed, KindsOfThrow& kinds_of_throw)
    : start_(start), side_(side), kind_(kind), dice_(seed), kinds_of_throw_(kinds_of_throw) {}

float Recorder::strength(const Battle& battle, Side side) const {
    int now = 0;
    int at_first = 0;
    for (const Unit& unit : battle.units) {
        if (unit.side != side) continue;
        at_first += vigour_of(start_.battle, *start_.rules, start_.battle[unit.id]);
        if (unit.presence != Presence::gone) now += vigour_of(battle, *start_.rules, unit);
    }
    return static_cast<float>(now) / static_cast<float>(at_first);
}

void Recorder::begin_half_bound(const Battle& battle) {
    auto& standing = moments_.emplace_back().standing;
    std::size_t place = 0;
    const auto add = [&](auto value) { standing.at(place++) = static_cast<float>(value); };
    const int left = battle.last_bound - battle.bound;
    add(1);
    add(left / 5.0 - 1);
    add(left == 0);
    add(left == 1);
    add(battle.active == side_);
    add(std::clamp(lead_with(battle, side_), -3, 3) / 3.0);
    add(std::clamp(lead_with(battle, enemy_of(side_)), -3, 3) / 3.0);
    // How near to its quota a side that is to get away has come, or could with the units that have the time.
    std::array<double, 2> escape{};
    for (const Goal& goal : battle.goals) {
        if (goal.kind != GoalKind::exit) continue;
        const auto in_time = std::ranges::count_if(battle.units, [&](const Unit& unit) {
            const int moves = left + (battle.active <= unit.side ? 1 : 0);
            return unit.side == goal.side && unit.on_table() &&
                   distance_to_edge(battle, unit.pose.at, goal.edge) <= pace_of(battle, *start_.rules, unit) * moves;
        });
        const Progress progress = progress_of(battle, goal);
        const double sign = goal.side == side_ ? 1 : -1;
        escape = {
            sign * progress.done / progress.needed,
            sign * std::clamp(static_cast<double>(progress.done + in_time - progress.needed) + 0.5, -3.0, 3.0) / 2};
    }
    for (const double each : escape) add(each);
    add(is_veteran(battle, enemy_of(side_)));
    for (const Side side : starting_with(side_)) {
        add((strength(battle, side) - 0.75) * 5);
        for (const float sum : posture_of(battle, *start_.rules, side)) add(sum);
        std::array<double, 3> ground{};
        for (const TerrainId id : battle.terrain_index.objectives) {
            const int inside = units_in(battle, side, id, 3);
            ground[0] += battle.terrain[id].held_by == side ? 1 : 0;
            ground[1] += inside / 2.0;
            ground[2] += inside > 0 ? 1 : 0;
        }
        for (const double sum : ground) add(sum / std::max(1, count_of(battle.terrain_index.objectives)));
    }
    standing[place + (kind_ * 2 + static_cast<std::size_t>(side_)) % (Moment::size - place)] = 1;
}

Outcome Recorder::resolve(const Why& why, const Throw& what) {
    constexpr int samples = 12;
    const Outcome outcome = dice_.resolve(why, what);
    note_luck(why, what, outcome, 1);
    for (int sample = 0; sample < samples; ++sample) note_luck(why, what, dice_.resolve(why, what), -1.0F / samples);
    return outcome;
}

/// A higher card is no better than a lower, so each is a kind of its own.
void Recorder::note_luck(const Why& why, const Throw& what, Outcome outcome, float weight) {
    const Pile* pile = std::get_if<Pile>(&what);
    const std::size_t variant = pile == nullptr
                                    ? what.index()
                                    : 100 * pile->weights.size() + 4 * static_cast<std::size_t>(outcome.first) +
                                          (why.side == side_ ? 2 : 0) + static_cast<std::size_t>(side_);
    const std::size_t kind =
        kinds_of_throw_.try_emplace({why.topic.word, variant}, kinds_of_throw_.size()).first->second;
    const int luck = pile != nullptr ? 1 : (outcome.first - outcome.second) * (why.side == side_ ? 1 : -1);
    moments_.back().luck[kind % Moment::kinds_of_luck] += weight * static_cast<float>(luck);
}

float Recorder::result(const Battle& end) const {
    const std::optional<Side> winner = end.verdict->winner;
    return (!winner           ? 0.0F
            : winner == side_ ? 1.0F
                              : -1.0F) +
           (strength(end, side_) - strength(end, enemy_of(side_))) / 2;
}

Critic::Critic(Dice& dice) {
    const auto any = [&] { return static_cast<float>(dice.roll(601) - 301) / 1000; };
    for (auto& pattern : promise_.weights.patterns) std::ranges::generate(pattern, any);
    std::ranges::generate(promise_.weights.shares, any);
}

std::vector<float> Critic::review(std::span<const Moment> moments, float result) {
    // The share of a later surprise that each earlier half-bound answers for.
    constexpr float carried = 0.75F;
    std::vector<float> gains(moments.size());
    float next = result;
    float gain = 0;
    float error = 0;
    for (std::size_t half = moments.size(); half-- > 0;) {
        const auto promise = promise_.read(moments[half].standing);
        // Luck counts for most while the battle is in doubt.
        std::array<float, Moment::kinds_of_luck * 2> throws{};
        for (std::size_t kind = 0; kind < Moment::kinds_of_luck; ++kind) {
            throws[kind] = moments[half].luck[kind];
            throws[Moment::kinds_of_luck + kind] = throws[kind] * std::max(0.0F, 1 - promise.worth * promise.worth);
        }
        const auto luck = luck_.read(throws);
        const float surprise = next - promise.worth - luck.worth;
        gains[half] = gain = surprise + carried * gain;
        error = surprise + 0.9F * error;
        promise_.push(promise, error);
        luck_.push(luck, surprise);
        next = promise.worth;
    }
    return gains;
}

void Critic::step() {
    promise_.step(0.003F);
    luck_.step(0.001F);
}

}  // namespace adjutant::training
