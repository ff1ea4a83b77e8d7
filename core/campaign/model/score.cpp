#include "core/campaign/model/score.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text/wording.h"

namespace adjutant::campaign {
namespace {

/// What is scored for.
struct Gains {
    int depots = 0;
    int towns = 0;
    int exits = 0;
    PerSide<int> battles_won;
    PerSide<int> forces_lost;
};

Gains gains_of(const State& state) {
    Gains gains{static_cast<int>(std::count(state.burnt.begin(), state.burnt.end(), true)),
                static_cast<int>(std::ranges::count(state.towns, invader)),
                static_cast<int>(std::ranges::count(state.forces, Fate::left, &Force::fate))};
    for (const Meeting& meeting : state.meetings) {
        if (meeting.fought() && meeting.winner) ++gains.battles_won[*meeting.winner];
    }
    for (const Force& force : state.forces)
        gains.forces_lost[force.side] += force.fate == Fate::destroyed || force.fate == Fate::surrendered ? 1 : 0;
    return gains;
}

}  // namespace

int score_of(const Theatre& theatre, const State& state) {
    const Rules& rules = theatre.rules;
    const Gains gains = gains_of(state);
    return gains.depots * rules.depot_points + gains.towns * rules.town_points + gains.exits * rules.exit_points +
           (gains.battles_won[invader] - gains.battles_won[defender]) * rules.battle_points +
           (gains.forces_lost[defender] - gains.forces_lost[invader]) * rules.destroyed_points;
}

std::string verdict_of(const Theatre& theatre, const State& state) {
    const Rules& rules = theatre.rules;
    const Gains gains = gains_of(state);
    std::string text = fmt::format("{}. The {} side scored {}, with {} burnt, {} held and {} off the south edge.",
                                   state.winner ? theatre.name(*state.winner) + " victory" : "A draw",
                                   theatre.name(invader), state.score, counted(gains.depots, "depot"),
                                   counted(gains.towns, "town"), counted(gains.exits, "force"));
    if (rules.battle_points > 0 || rules.destroyed_points > 0) {
        text += fmt::format(" It won {} and lost {}, and destroyed {} for the loss of {}.",
                            counted(gains.battles_won[invader], "battle"), gains.battles_won[defender],
                            counted(gains.forces_lost[defender], "force"), gains.forces_lost[invader]);
    }
    return text + fmt::format(" It needed {} to draw and {} to win.", rules.draw, rules.win);
}

}  // namespace adjutant::campaign
