#include "core/campaign/turn.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/engine/dice.h"
#include "core/text/wording.h"

namespace adjutant::campaign {
namespace {

/// What the invader scores for.
struct Gains {
    int depots;
    int towns;
    int exits;
};

Gains gains_of(const State& state) {
    return {static_cast<int>(std::count(state.burnt.begin(), state.burnt.end(), true)),
            static_cast<int>(std::ranges::count(state.towns, invader)),
            static_cast<int>(std::ranges::count(state.forces, Fate::left, &Force::fate))};
}

}  // namespace

std::uint64_t stream_for(Purpose purpose, int turn, int subject) {
    return static_cast<std::uint64_t>(purpose) << 48U | static_cast<std::uint64_t>(turn) << 32U |
           static_cast<std::uint64_t>(subject);
}

int subject_of(Square square) {
    return square.y * 100 + square.x;
}

int score_of(const Theatre& theatre, const State& state) {
    const Rules& rules = theatre.rules;
    const Gains gains = gains_of(state);
    return gains.depots * rules.depot_points + gains.towns * rules.town_points + gains.exits * rules.exit_points;
}

std::string verdict_of(const Theatre& theatre, const State& state) {
    const Gains gains = gains_of(state);
    return fmt::format(
        "{}. The {} side scored {}, with {} burnt, {} held and {} off the south edge. It needed {} to draw and {} to "
        "win.",
        state.winner ? theatre.names[*state.winner] + " victory" : "A draw", theatre.names[invader], state.score,
        counted(gains.depots, "depot"), counted(gains.towns, "town"), counted(gains.exits, "force"), theatre.rules.draw,
        theatre.rules.win);
}

void TurnRules::set_up() {
    for (const ForcePlan& plan : theatre_.forces) {
        Force& force = state_.forces.emplace_back(Force{plan.at});
        for (const Regiment& regiment : plan.regiments) force.stands.push_back(regiment.stands);
    }
    state_.towns.assign(country_.towns.size(), defender);
    state_.burnt.assign(country_.depots.size(), false);
    take_towns();
    look_about(0);
    for (News& line : news_) line.turn = 0;
}

std::vector<ForceId> TurnRules::forces_at(Square square, Side side) const {
    std::vector<ForceId> found;
    for (ForceId id; state_.forces.has(id); ++id.value) {
        const Force& force = state_.forces[id];
        if (force.on_map() && force.at == square && side_of(id) == side) found.push_back(id);
    }
    return found;
}

bool TurnRules::in_contact(ForceId id) const {
    return state_.forces[id].on_map() && !forces_at(state_.forces[id].at, enemy_of(side_of(id))).empty();
}

void TurnRules::tell(std::optional<Side> secret_of, std::string text) {
    news_.push_back({state_.turn, secret_of, std::move(text)});
}

void TurnRules::show_to_enemy(ForceId id) {
    Force& force = state_.forces[id];
    force.seen = {force.at, state_.turn, force.strength()};
}

void TurnRules::remove(ForceId id, Fate fate) {
    Force& force = state_.forces[id];
    force.fate = fate;
    force.orders = {};
    force.seen.reset();
    if (fate == Fate::left) return;
    force.lost += force.strength();
    std::ranges::fill(force.stands, 0);
}

void TurnRules::take_towns() {
    for (std::size_t i = 0; i < state_.towns.size(); ++i) {
        const Square at = country_.towns[i].at;
        Side& holder = state_.towns[i];
        if (forces_at(at, enemy_of(holder)).empty() || !forces_at(at, holder).empty()) continue;
        holder = enemy_of(holder);
        tell({}, fmt::format("{} troops have taken {}.", theatre_.names[holder], country_.place(at)));
    }
}

void TurnRules::burn_and_rest(ForceId id) {
    Force& force = state_.forces[id];
    const auto depot = site_at(country_.depots, force.at);
    if (depot && side_of(id) == invader && !state_.burnt[*depot]) {
        state_.burnt[*depot] = true;
        tell({}, fmt::format("The depot at {} ({}) has been burnt.", country_.depots[*depot].name, name_of(force.at)));
    }
    const auto town = site_at(country_.towns, force.at);
    if (!town || state_.towns[*town] != side_of(id)) return;
    const ForcePlan& plan = theatre_.forces[id];
    const int regained = std::min(theatre_.rules.rest, plan.full_strength() - force.strength());
    const auto missing = [&](std::size_t i) { return plan.regiments[i].stands - force.stands[i]; };
    for (int count = 0; count < regained; ++count) {
        std::size_t weakest = 0;
        for (std::size_t i = 1; i < force.stands.size(); ++i) weakest = missing(i) > missing(weakest) ? i : weakest;
        ++force.stands[weakest];
    }
    force.regained += regained;
    if (regained == 0) return;
    tell(plan.side, fmt::format("{} rested at {} and regained {}.", plan.name, country_.place(force.at),
                                counted(regained, "stand")));
}

void TurnRules::look_about(int turn) {
    const Rules& rules = theatre_.rules;
    for (const ForceId id : ids_of(state_.forces)) {
        Force& force = state_.forces[id];
        if (!force.on_map()) continue;
        int chance = 0;
        for (const ForceId other : ids_of(state_.forces)) {
            const Force& watcher = state_.forces[other];
            const int away = std::max(1, squares_between(force.at, watcher.at));
            if (watcher.on_map() && side_of(other) != side_of(id) && away <= count_of(rules.sight))
                chance = std::max(chance, rules.sight[static_cast<std::size_t>(away - 1)]);
        }
        if (Dice(seed_, stream_for(Purpose::sighting, turn, id.value)).roll(100) > chance) continue;
        force.seen = {force.at, turn, force.strength()};
        tell(enemy_of(side_of(id)), fmt::format("Scouts report {} at {}, with {}.", name(id), country_.place(force.at),
                                                counted(force.strength(), "stand")));
    }
}

void TurnRules::end_turn() {
    for (const ForceId id : ids_of(state_.forces)) {
        Force& force = state_.forces[id];
        if (force.on_map() && !force.busy) burn_and_rest(id);
        force.busy = false;
    }
    look_about(state_.turn);
    const Rules& rules = theatre_.rules;
    state_.score = score_of(theatre_, state_);
    state_.sealed = {};
    if (state_.turn < rules.turns) {
        ++state_.turn;
        state_.stage = Stage::orders;
        return;
    }
    state_.stage = Stage::finished;
    if (state_.score >= rules.win) state_.winner = invader;
    if (state_.score < rules.draw) state_.winner = defender;
}

}  // namespace adjutant::campaign
