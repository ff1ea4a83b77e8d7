#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/scenario/muster.h"

namespace adjutant {

enum class ScriptKind : std::uint8_t { goal, event, reminder, card };

inline constexpr std::array<std::string_view, 4> script_keys{"goal", "event", "reminder", "card"};

struct ScriptPart {
    ScriptKind kind = ScriptKind::goal;
    std::size_t index = 0;

    bool operator==(const ScriptPart&) const = default;
};

/// Calls `visit` with the scenario's list of that kind, const or not.
template <class AnyScenario, class Visit>
auto with_script_list(AnyScenario& scenario, ScriptKind kind, Visit visit) {
    return kind == ScriptKind::goal       ? visit(scenario.goals)
           : kind == ScriptKind::event    ? visit(scenario.events)
           : kind == ScriptKind::reminder ? visit(scenario.reminders)
                                          : visit(scenario.cards);
}

/// A part of a scenario, by its position in each list. With nothing set, it is the scenario as a whole.
struct Place {
    std::optional<std::size_t> terrain;
    std::optional<Side> side;
    std::optional<std::size_t> division;
    std::optional<std::size_t> brigade;
    std::optional<std::size_t> unit;  ///< In `brigade`, or else among the side's unattached units.
    std::optional<ScriptPart> script;

    bool operator==(const Place&) const = default;
};

struct Problem {
    Place place;
    std::string key;   ///< The key at fault there, if one is.
    std::string text;  ///< The cause and the cure.
};

/// The scenario's rules, table and bases with nothing on them. Throws InputError for bad rules or house rules.
Position empty_table(const Scenario& scenario);

/// What stops the scenario from being played.
std::vector<Problem> faults_of(const Scenario& scenario);

/// Those of them that lie in its goals, events, reminders and cards. It must have no others.
std::vector<Problem> script_faults(const Scenario& scenario);

/// What can be played but is probably not meant. The scenario must have no faults.
std::vector<Problem> warnings_about(const Scenario& scenario);

/// Calls `visit(place, unit)` for every unit of a scenario, const or not.
template <class AnyScenario, class Visit>
void for_each_unit(AnyScenario& scenario, Visit visit) {
    for (const Side side : both_sides) {
        auto& plan = scenario.sides[side];
        for (std::size_t b = 0; b < plan.brigades.size(); ++b) {
            auto& units = plan.brigades[b].units;
            for (std::size_t u = 0; u < units.size(); ++u)
                visit(Place{.side = side, .brigade = b, .unit = u}, units[u]);
        }
        for (std::size_t u = 0; u < plan.units.size(); ++u) visit(Place{.side = side, .unit = u}, plan.units[u]);
    }
}

}  // namespace adjutant
