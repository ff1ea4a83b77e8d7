#pragma once

#include <gtest/gtest.h>

#include "core/history/changes.h"
#include "core/play/amending/amending.h"
#include "core/play/game/game.h"
#include "core/scenario/scenario_file.h"
#include "core/view/story.h"

namespace adjutant::testing {

/// Enters the lines of the log in a new battle with other dice. Each must leave the battle as its step did, but for
/// the fields that are `ignored`.
inline void expect_log_plays_again(const Session& played, const std::set<std::string>& ignored = {}) {
    const SavedBattle& saved = played.saved();
    Session again(saved.scenario.empty() ? SavedBattle{saved.rules, "", saved.seed + 1, saved.opening}
                                         : begin_battle(read_scenario(saved.scenario, "again"), "", saved.seed + 1));
    Position position = played.position_at(0);
    for (const StepRecord& step : explained_steps(played)) {
        const std::string line = line_of(step, Viewer::umpire());
        go_past(position, step);
        ASSERT_EQ(Game(again).submit(umpire_seat(), {commands::Enter{line}}).why, "") << line;
        std::string differences;
        for (const Change& change : changes_between(position.battle, again.battle(), again.rules().declaration())) {
            if (!ignored.contains(change.field))
                differences += change.part + ' ' + std::to_string(change.index) + ' ' + change.field + ": " +
                               change.before + " became " + change.after + '\n';
        }
        ASSERT_EQ(differences, "") << "step " << step.id.value << ": " << line;
    }
}

}  // namespace adjutant::testing
