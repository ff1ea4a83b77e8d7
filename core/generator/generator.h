#pragma once

#include <functional>

#include "core/scenario/scenario.h"

// Makes up a scenario, and balances it by play. The same wishes give the same one on every machine.
namespace adjutant::generator {

enum class Kind : std::uint8_t { meeting, defence, crossing, rearguard, break_out };

inline constexpr std::array<std::string_view, 5> kind_keys{"meeting", "defence", "crossing", "rearguard", "break-out"};

inline constexpr int most_players = 12;
inline constexpr int most_hours = 8;
inline constexpr int most_units = 200;
inline constexpr Size least_table{inches(24), inches(24)};
inline constexpr Size largest_table{inches(360), inches(360)};

struct Wishes {
    std::string rules;  ///< A rule set's key, or the text of a rule book.
    std::uint64_t seed = 0;
    std::optional<Kind> kind;
    Size table{inches(72), inches(48)};
    int players = 4;
    int hours = 3;
    std::optional<int> units;        ///< The larger side's, in place of what the players and the hours suggest.
    std::optional<Scenario> forces;  ///< The club's own. If only one side has units, both draw on those.
    int most_trials = 210;
};

struct Generated {
    Scenario scenario;  ///< Its first side attacks.
    Kind kind = Kind::meeting;
    int trials = 0;   ///< The battles played in all.
    int battles = 0;  ///< Those of them that were of this very scenario.
    PerSide<int> wins;
    std::vector<std::string> notes;  ///< Where it could not do as was wished.

    /// Whether each side won 30% of those.
    bool is_balanced() const { return battles > 0 && 10 * std::min(wins.first, wins.second) >= 3 * battles; }
    /// "Balanced: in 64 trial battles between recruits, the French won 33 and the Austrians 31."
    std::string balance_in_words() const;
};

/// Told of each trial battle, with how many there have been. It returns false to settle for the best so far.
using TrialProgress = std::function<bool(int trials)>;

/// Throws InputError for wishes that cannot be met.
Generated generate(const Wishes& wishes, const TrialProgress& progress = {});

}  // namespace adjutant::generator
