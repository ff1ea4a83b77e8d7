#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/rule_value.h"
#include "core/model/terrain.h"

// What a scenario adds to its rules. A file gives each part, and a battle keeps it with what has come of it.
namespace adjutant {

enum class GoalKind : std::uint8_t { hold, exit, destroy, keep, umpire };

inline constexpr std::array<std::string_view, 5> goal_keys{"hold", "exit", "destroy", "keep", "umpire"};

struct Goal {
    Side side = Side::first;
    GoalKind kind = GoalKind::hold;
    std::string text;
    int points = 1;
    bool wins = false;
    std::string terrain;       ///< To hold, by its name.
    std::optional<int> bound;  ///< At whose end it must be held, if not the last.
    Edge edge = Edge::south;
    int units = 1;
    std::vector<UnitNumber> numbers;  ///< In place of a count.
    std::optional<bool> settled;      ///< In play: whether it was met, once that can no longer change.

    bool operator==(const Goal&) const = default;
};

struct ScriptEvent {
    int bound = 1;
    std::string text;
    std::string phase;         ///< The first, if empty.
    std::optional<Side> side;  ///< Whose half-bound it falls in.
    std::optional<int> chance;
    std::optional<int> until;  ///< The last bound in which its chance is thrown.
    std::optional<Side> secret_of;
    std::string brings_on;  ///< A brigade's name.
    std::vector<RuleSetting> rules;
    std::optional<int> lasts;  ///< For how many bounds `rules` hold, if not for good.
    bool ends_battle = false;
    // In play.
    int tried_in = 0;                    ///< The last bound in which it was due.
    int happened_in = 0;                 ///< As half_bound_of() counts.
    std::vector<RuleSetting> displaced;  ///< The values that come back when it is over.

    bool operator==(const ScriptEvent&) const = default;
};

/// A house rule in words.
struct Reminder {
    std::string phase;
    std::string text;

    bool operator==(const Reminder&) const = default;
};

enum class Testers : std::uint8_t { nobody, all, hurt };

inline constexpr std::array<std::string_view, 3> testers_keys{"nobody", "all", "hurt"};

/// A card of the club's own. It is played as soon as it is turned up, and another is then drawn.
struct ClubCard {
    std::string deck;
    std::string title;
    std::string text;
    int count = 1;
    Testers tests = Testers::nobody;
    // Each of these narrows the units that it falls on.
    std::optional<Side> side;
    std::string type;
    std::vector<UnitNumber> numbers;
    int drawn = 0;  ///< In play: since its deck was shuffled.
    int markers = 0;
    int stands_lost = 0;

    bool falls_on_units() const { return tests != Testers::nobody || markers > 0 || stands_lost > 0; }
    bool operator==(const ClubCard&) const = default;
};

}  // namespace adjutant
