#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "core/campaign/country.h"
#include "core/model/ids.h"

namespace adjutant::campaign {

/// The Union, which comes from the north edge and scores the points.
inline constexpr Side invader = Side::first;
/// The Confederates, who start with every town.
inline constexpr Side defender = Side::second;

/// The rule set by which meetings are fought.
inline constexpr std::string_view battle_rules = "civil-war";

using ForceId = Id<struct ForceTag>;

/// The numbers of resources/campaigns/rules.toml.
struct Rules {
    std::array<int, 3> sight{};  ///< At one, two and three squares.
    int neighbour_bound = 0;
    int winner_recovers = 0;
    int loser_recovers = 0;
    int draw_recovers = 0;
    int rest = 0;
    int beaten_retires = 0;
    int broken_retires = 0;
    int depot_points = 0;
    int town_points = 0;
    int exit_points = 0;
    int turns = 0;
    int win = 0;
    int draw = 0;
};

using RuleNumbers = std::map<std::string, int>;

struct Regiment {
    std::string name;
    std::string brigade;
    std::string type;
    int stands = 0;  ///< At full strength.
};

struct ForcePlan {
    Side side = invader;
    std::string name;
    std::string commander;
    std::optional<int> rating;
    Square at;
    std::vector<Regiment> regiments;  ///< Brigade by brigade.

    int full_strength() const;
};

/// All that never changes in a campaign.
struct Theatre {
    std::string title;
    std::string briefing;
    Country country;
    PerSide<std::string> names;
    PerSide<std::string> colors;
    List<ForceId, ForcePlan> forces;
    Rules rules;
    RuleNumbers numbers;  ///< `rules` by key, for a campaign's file to keep.
};

/// Reads a campaign's TOML. `kept` overrides any rule numbers. Throws InputError, naming `source` and the line.
Theatre read_theatre(std::string_view toml_text, std::string_view source, const RuleNumbers& kept = {});

/// The TOML of the campaign that comes with the program.
std::string_view shipped_campaign();

}  // namespace adjutant::campaign
