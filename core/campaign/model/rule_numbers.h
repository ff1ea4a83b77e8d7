#pragma once

#include <array>
#include <map>
#include <string>

#include "core/engine/rule_values.h"

namespace adjutant::campaign {

/// The numbers of resources/campaigns/rules.toml, which explains each.
struct Rules {
    std::array<int, 3> sight{};  ///< At one, two and three squares.
    int outnumbered = 0;
    int stragglers = 0;
    int neighbour_bound = 0;
    int gives_up = 0;
    int hopeless = 0;
    int overrun_loses = 0;
    int overrun_costs = 0;
    int winner_recovers = 0;
    int loser_recovers = 0;
    int routed_recovers = 0;
    int draw_recovers = 0;
    int rest = 0;
    int beaten_retires = 0;
    int broken_retires = 0;
    int depot_points = 0;
    int town_points = 0;
    int exit_points = 0;
    int battle_points = 0;
    int destroyed_points = 0;
    int turns = 0;
    int win = 0;
    int draw = 0;

    bool has_stances() const { return outnumbered > 0; }
};

using RuleNumbers = std::map<std::string, int>;

/// Our defaults, with `numbers` laid over them. Throws InputError for an unknown key or a value out of range.
RuleValues rule_values(const RuleNumbers& numbers = {});

/// Every number of a campaign that is to begin with these house rules.
RuleNumbers numbers_for_new(const RuleNumbers& house);

/// Every number of a campaign whose file kept these. A rule that it began without stays off.
RuleNumbers numbers_for_begun(RuleNumbers kept);

/// Throws InputError as rule_values() does, or if they contradict each other.
Rules rules_from(const RuleNumbers& numbers);

}  // namespace adjutant::campaign
