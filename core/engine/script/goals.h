#pragma once

#include "core/engine/rule_set.h"

// A scenario's goals, which replace the usual score of its rules.
namespace adjutant {

/// Points on an objective are a goal for both sides.
bool has_goals(const Battle& battle);

/// By its name, in any letter case.
std::optional<TerrainId> find_terrain(const Battle& battle, std::string_view name);

struct Progress {
    int done = 0;
    int needed = 1;

    bool met() const { return done >= needed; }
};

/// As things stand.
Progress progress_of(const Battle& battle, const Goal& goal);

/// "get 4 units off the south edge", or the scenario's own words.
std::string goal_in_words(const Battle& battle, const Goal& goal);

/// At the end of a bound, settles the goals whose time has come. With `time_up` that is all of them.
void settle_goals(Step& step, bool time_up);

// Each of these is by the goals if there are any, and otherwise by the rules.
std::optional<Verdict> verdict_of(const Battle& battle, const RuleSet& rules, bool time_up);
/// The verdict, if a side has no unit left on the table or to come. That needs no end of a half-bound.
std::optional<Verdict> verdict_on_empty_field(const Battle& battle, const RuleSet& rules);
int score_in(const Battle& battle, const RuleSet& rules, Side side);
std::string score_label_in(const Battle& battle, const RuleSet& rules);
/// How the battle is won, a paragraph to a line.
std::vector<std::string> terms_of(const Battle& battle, const RuleSet& rules);

}  // namespace adjutant
