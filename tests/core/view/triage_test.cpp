#include <gmock/gmock.h>

#include "core/engine/describer.h"
#include "core/engine/rule_set.h"
#include "core/opponent/simulate.h"
#include "core/scenario/scenario_file.h"
#include "core/view/battle_view.h"

namespace adjutant {
namespace {

Position mustered(const char* key) {
    return muster(load_scenario(key).scenario);
}

TEST(BreaksIn, IsCountedInWhatEachSetBreaksBy) {
    for (const auto& [key, words] : {std::pair{"puerco-gordo", "4 more brigades"},
                                     {"easton", "4 more regiments"},
                                     {"crumpton", "13 more stands"},
                                     {"abbey-of-puy", "3 more divisions"}}) {
        const Position start = mustered(key);
        EXPECT_EQ(view_of(start.battle, *start.rules, Viewer::umpire()).sides.first.breaks_in, words);
    }
}

TEST(BreaksIn, ASideThatBrokeHadNothingLeftToLose) {
    for (const char* key : {"puerco-gordo-club", "simgrad", "crumpton", "easton", "abbey-of-puy"}) {
        const Position start = mustered(key);
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            Battle battle = start.battle;
            play_out(battle, *start.rules, seed, seed % 2 == 0 ? std::optional(Side::first) : std::nullopt);
            if (!battle.verdict->winner) continue;
            const Side loser = enemy_of(*battle.verdict->winner);
            EXPECT_EQ(start.rules->describer().breaks_in(battle, loser) == "at breaking point", battle.verdict->broke)
                << key << ", seed " << seed;
        }
    }
}

}  // namespace
}  // namespace adjutant
