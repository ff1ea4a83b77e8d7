// What a result does to the units that it falls on.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/engine/rule_fault.h"
#include "core/engine/sequence.h"
#include "core/model/nearby.h"
#include "core/model/obstacles.h"
#include "core/model/placement.h"
#include "core/rules/club/chain.h"
#include "core/rules/club/result_worth.h"
#include "core/rules/common/moving.h"
#include "core/rules/common/refusals.h"
#include "core/rules/common/zone.h"

namespace adjutant::club {
namespace {

std::vector<int> amounts_of(const BoundEffects& effects, const Scene& scene) {
    std::vector<int> counts;
    counts.reserve(effects.amounts.size());
    for (const book::BoundAmount& amount : effects.amounts) counts.push_back(scene.sure(amount.formula));
    return counts;
}

/// Straight on toward the enemy, or toward where it stood, until something is in the way.
void press_on(Step& step, Unit& unit, const Unit* enemy, Length length) {
    Battle& battle = step.battle();
    if (mapped(battle, unit)) {
        const Facing way = enemy != nullptr && enemy->placed ? bearing(unit.pose.at, enemy->pose.at) : unit.pose.facing;
        Pose to{kept_on_table(battle, advanced(unit.pose.at, way, length), {}), unit.pose.facing};
        to.at = river_bars(battle, unit.pose.at, to.at) ? unit.pose.at : clear_run(battle, unit, to, leeway);
        if (crowds(battle, unit, to) || within(unit.pose.at, to.at, slack))
            return step.tell({"{} has no room to advance", unit.id});
        length = distance(unit.pose.at, to.at);
        place(battle, unit, to);
    }
    step.tell({"{} advances {}", unit.id, length});
    step.move(unit.id, {"advance {}", length});
}

}  // namespace

void Chain::take_row(const Scene& scene, const book::BoundRow& row) {
    scene.holds(row.when);
    if (row.choose.empty()) return apply(row, scene);
    const auto [party, best] = choosing_in(scene, row);
    const Unit& unit = scene.party(party);
    apply(row, scene);
    if (!unit.on_table()) return;
    std::vector<std::string> labels;
    for (const book::BoundConsequence& choice : row.choose) {
        const std::string effects = step_.narrator() ? effects_in_words(rules_, choice.on(party)) : "";
        labels.push_back(choice.label + (effects.empty() ? "" : ": " + effects));
    }
    std::vector<Option> options;
    options.reserve(labels.size());
    for (const book::BoundConsequence& choice : row.choose)
        options.push_back({count_of(options), {"{}", std::string_view(labels[options.size()])}, 0, choice.word});
    const int chosen = step_.choose({{"choose", unit.id}, unit.side, {"what does {} do?", unit.id}, unit.id},
                                    std::move(options), static_cast<int>(best));
    const book::BoundConsequence& choice = row.choose[static_cast<std::size_t>(chosen)];
    step_.tell({"{} chooses: {}", unit.id, std::string_view(choice.label)});
    apply(choice, scene);
}

void Chain::apply(const book::BoundConsequence& effects, const Scene& scene) {
    Unit& unit = battle_[scene.unit.id];
    // Every amount is worked out before any takes effect.
    const std::vector<int> own = amounts_of(effects.unit, scene);
    const std::vector<int> theirs = amounts_of(effects.target, scene);
    const bool advances = effects.unit.has(book::Does::advance) || effects.target.has(book::Does::advance);
    const bool in_contact = advances && scene.target != nullptr && scene.value({Name::Is::distance}) == 0;
    apply(effects.unit, own, unit, scene.target);
    if (scene.target != nullptr) apply(effects.target, theirs, battle_[scene.target->id], &unit);
    follow_up(effects.unit, own, unit, scene.target, in_contact);
    if (scene.target != nullptr) follow_up(effects.target, theirs, battle_[scene.target->id], &unit, in_contact);
}

void Chain::apply(const BoundEffects& effects, std::span<const int> counts, Unit& unit, const Unit* enemy) {
    for (std::size_t i = 0; i < counts.size() && !unit.has_left(); ++i) {
        switch (effects.amounts[i].does) {
        case book::Does::from_zone: bring_back(unit, std::min(counts[i], unit.in_zone.total())); break;
        case book::Does::track:
            if (const std::size_t track = effects.amounts[i].track; supposed_ && unit.id == supposed_->call.target)
                upshot_.boxes[track] += std::max(0, rules_.per_track[track].box_worth < 0 ? counts[i] : -counts[i]);
            mark(effects.amounts[i].track, counts[i], unit, enemy);
            break;
        case book::Does::state: change_state(unit, effects.amounts[i].track, counts[i]); break;
        case book::Does::stands: add_stands(unit, counts[i]); break;
        case book::Does::to_zone: send_to_zone(step_, unit, std::max(0, counts[i]), cause_); break;
        case book::Does::fall_back:
            if (counts[i] > 0 && unit.stands.total() > 0 && !effects.leaves) give_ground(unit, enemy, counts[i]);
            break;
        case book::Does::move:
            if (counts[i] <= 0 || !unit.on_table() || effects.leaves) break;
            unit[may_move] = counts[i];
            step_.tell({"{} may move up to {}", unit.id, inches(counts[i])});
            if (!mapped(battle_, unit)) step_.move(unit.id, {"may move up to {}", inches(counts[i])});
            break;
        case book::Does::spent:
            if (counts[i] <= 0) break;
            unit[acted] |= 1;
            unit[activation::stage] = static_cast<int>(activation::Stage::spent);
            step_.tell({"{} can do no more in this phase", unit.id});
            break;
        case book::Does::advance: break;
        }
    }
    if (effects.leaves) leave_field(step_, unit, "leaves the field");
    if (unit.stands.total() + unit.in_zone.total() == 0) leave_field(step_, unit, "is destroyed");
    lift_if_empty(step_, unit);
    if (!effects.then) return;
    count_link();
    const bool aims = rules_.actions[*effects.then].reach.has_value();
    calls_.push_back({*effects.then, unit.id, aims ? std::optional(enemy->id) : std::nullopt});
}

void Chain::give_ground(Unit& unit, const Unit* enemy, int count) {
    ++retreats_[unit.id];
    if (!supposed_) return fall_back(step_, unit, enemy, {inches(count)});
    if (unit.id != supposed_->call.unit && unit.id != supposed_->call.target) return;
    for (Given& each : supposed_->given) {
        if (each.name.is == Name::Is::distance) each.value += count;
        if (each.name.is == Name::Is::engaged) each.value = 0;
    }
}

/// It comes last, once the enemy has given way.
void Chain::follow_up(const BoundEffects& effects, std::span<const int> counts, Unit& unit, const Unit* enemy,
                      bool was_in_contact) {
    if (!effects.has(book::Does::advance) || counts.back() <= 0 || !unit.on_table()) return;
    const Length length = inches(counts.back());
    if (supposed_) {
        for (Given& each : supposed_->given) {
            if (each.name.is == Name::Is::distance) each.value = std::max(0.0, each.value - counts.back());
        }
        if (!was_in_contact && enemy != nullptr) unit[foe] = as_counter(enemy->id);
        return;
    }
    const Point from = unit.pose.at;
    const bool follows = enemy != nullptr && enemy->on_table();
    if (follows && (mapped(battle_, unit, *enemy) ? !must_be_within(battle_, unit, *enemy, length) : !was_in_contact)) {
        step_.tell({was_in_contact ? "{} follows up {}" : "{} closes with {}", unit.id, enemy->id});
        close_with(step_, unit, *enemy);
        if (was_in_contact) return;
        unit[foe] = as_counter(enemy->id);
    } else {
        press_on(step_, unit, enemy, length);
        note_contact(step_, unit, foe, from);
    }
    const std::optional<UnitId> met = unit_in(unit[foe]);
    if (met && provokes_ && !std::exchange(charge_met_, true))
        evaded_ = offer_reaction(step_, rules_, book::Trigger::charged, {0, *met, unit.id});
}

void Chain::change_state(Unit& unit, std::size_t state, int value) {
    const CounterSpec& spec = rules_.state_spec(state);
    if (unit.counters.slots[spec.slot] == value) return;
    set_state(unit, spec, value);
    const std::string_view name = spec.values[static_cast<std::size_t>(value)];
    step_.tell({"{}: {} is now {}", unit.id, std::string_view(rules_.book.states[state].key), name});
    if (!supposed_) make_room(step_, unit);
}

void Chain::count_link() {
    if (++links_ <= book::most::links) return;
    throw RuleFault(fmt::format("This action sets off more than {} others, and may never end. Mend the rule book.",
                                book::most::links));
}

void Chain::bring_back(Unit& unit, int count) {
    if (count <= 0) return;
    step_.tell({"{} has {} back from the zone", unit.id, Count{count, "stand"}});
    for (int back = 0; back < count; ++back) return_from_zone(step_, unit, StandKind::infantry, "rallied");
}

/// A unit can regain only the stands that it has lost.
void Chain::add_stands(Unit& unit, int wanted) {
    const int count = std::clamp(wanted, -unit.stands.total(), unit.on_table() ? unit.lost.total() : 0);
    if (count == 0) return;
    unit.stands[StandKind::infantry] += count;
    unit.lost[StandKind::infantry] -= count;
    step_.record(count < 0 ? "stand_lost" : "stand_returned", unit, count, cause_);
    step_.tell({count < 0 ? "{} loses {}" : "{} regains {}", unit.id, Count{std::abs(count), "stand"}});
}

/// What is left over at the end of a track carries on, if reaching it has made room.
void Chain::mark(std::size_t track, int count, Unit& unit, const Unit* enemy) {
    int* value = track_of(battle_, rules_, track, unit);
    const book::Track& written = rules_.book.tracks[track];
    const std::string_view noun = rules_.per_track[track].noun;
    while (value != nullptr && !unit.has_left()) {
        const int change = std::clamp(count, -*value, std::max(0, written.most - *value));
        if (change == 0) return;
        *value += change;
        count -= change;
        const Word keeper = written.of == book::Keeper::unit   ? Word(unit.id)
                            : written.of == book::Keeper::side ? Word(unit.side)
                                                               : Word(*unit.brigade);
        if (written.most == 1) {
            step_.tell({change > 0 ? "{} is marked: {}" : "{} is no longer marked: {}", keeper, noun});
        } else {
            step_.tell({change > 0 ? "{}: {} +{}, making {} of {}" : "{}: {} −{}, leaving {} of {}", keeper, noun,
                        std::abs(change), *value, written.most});
        }
        if (written.of == book::Keeper::unit) step_.move(unit.id, track_job(rules_, track, *value));
        if (*value == (change > 0 ? written.most : 0)) reach_end(track, change > 0, unit, enemy);
    }
}

/// A brigade's or a side's track does it to each of their units on the table.
void Chain::reach_end(std::size_t track, bool full, Unit& unit, const Unit* enemy) {
    const BoundEffects& effects = full ? rules_.tracks[track].full : rules_.tracks[track].empty;
    const int* kept_in = track_of(battle_, rules_, track, unit);
    count_link();
    BoundEffects shared;
    BoundEffects each{.leaves = effects.leaves, .then = effects.then};
    for (const book::BoundAmount& amount : effects.amounts) {
        const bool once = amount.does == book::Does::track && rules_.book.tracks[amount.track].of != book::Keeper::unit;
        (once ? shared : each).amounts.push_back(amount);
    }
    const std::vector<int> for_all = amounts_of(shared, {battle_, rules_, unit});
    const std::vector<UnitId> units = units_where(battle_, [&](const Unit& other) {
        return other.on_table() && track_of(battle_, rules_, track, other) == kept_in;
    });
    apply(shared, for_all, unit, enemy);
    // A test for every unit of a large side is not a long chain.
    if (!std::exchange(widened_, widened_ || units.size() > 1)) links_ -= count_of(units) - 1;
    for (const UnitId id : units) {
        const std::vector<int> counts = amounts_of(each, {battle_, rules_, battle_[id]});
        apply(each, counts, battle_[id], id == unit.id ? enemy : nullptr);
        follow_up(each, counts, battle_[id], nullptr, false);
    }
}

}  // namespace adjutant::club
