#include "core/campaign/rules/turn.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/campaign/model/score.h"
#include "core/text/wording.h"

namespace adjutant::campaign {

void TurnRules::set_up() {
    state_.forces = forces_of(theatre_);
    state_.towns.assign(country_.towns.size(), defender);
    state_.burnt.assign(country_.depots.size(), false);
    take_towns();
    look_about(0);
}

Why TurnRules::why(const char* word, ForceId id, const Phrase& what, const char* detail) const {
    const Force& force = state_.forces[id];
    // Not by its id, which tells how many forces the umpire has given the enemy.
    const DivisionId subject(force.number * 2 + static_cast<int>(force.side));
    return {.topic = {word, subject}, .side = force.side, .what = what, .detail = detail};
}

int TurnRules::successes(const Why& why, int dice, int percent) {
    if (dice == 0 || percent == 0 || percent == 100) return dice * percent / 100;
    return chance_.hits(why, percent % 10 == 0 ? Pool{dice, 10, percent / 10} : Pool{dice, 100, percent});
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
    news_.push_back({state_.dispatch_turn(), secret_of, std::move(text)});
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
    for (Regiment& each : force.regiments) each.lost += std::exchange(each.stands, {}).total();
}

void TurnRules::take_towns() {
    for (std::size_t i = 0; i < state_.towns.size(); ++i) {
        const Square at = country_.towns[i].at;
        Side& holder = state_.towns[i];
        if (forces_at(at, enemy_of(holder)).empty() || !forces_at(at, holder).empty()) continue;
        holder = enemy_of(holder);
        tell({}, fmt::format("{} troops have taken {}.", theatre_.name(holder), country_.place(at)));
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
    // A brigade that has broken up needs an officer before it can gather any stands.
    const auto may_regain = [&](const Regiment& each) {
        const Staff* staff = force.staff(each.brigade);
        return staff != nullptr && staff->officers == 0 ? 0 : each.missing();
    };
    int stands = 0;
    int officers = 0;
    for (int count = 0; count < theatre_.rules.rest; ++count) {
        Regiment& weakest = *std::ranges::max_element(force.regiments, {}, may_regain);
        if (may_regain(weakest) > 0) {
            weakest.fill();
            ++weakest.regained;
            ++stands;
        }
        const auto thinnest =
            std::ranges::max_element(force.staffs, {}, [](const Staff& staff) { return staff.full - staff.officers; });
        if (thinnest != force.staffs.end() && thinnest->officers < thinnest->full) {
            ++thinnest->officers;
            ++officers;
        }
    }
    std::vector<std::string> regained;
    if (stands > 0) regained.push_back(counted(stands, "stand"));
    if (officers > 0) regained.push_back(counted(officers, "officer"));
    if (regained.empty()) return;
    tell(force.side, fmt::format("{} rested at {} and regained {}.", force.name, country_.place(force.at),
                                 joined(regained, " and ")));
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
        const Phrase what{"Scouts look for {}", std::string_view(force.name)};
        if (!chance_.test(why("sight", id, what), {chance, "seen", "not seen"})) continue;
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
