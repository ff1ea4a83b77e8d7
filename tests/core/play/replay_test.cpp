#include "tests/support/replay.h"

#include <gmock/gmock.h>

#include "core/engine/sequence.h"
#include "core/play/game/automatic_steps.h"
#include "tests/support/monkey.h"
#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string last_line(const Session& session, Viewer viewer = Viewer::umpire()) {
    return line_of(session.steps().back(), viewer);
}

/// Strikes, changes or repeats one of the last few steps. Returns whether that was taken.
bool amend_at_random(Session& session, Dice& dice) {
    const std::span<const StepRecord> story = session.steps();
    const StepRecord& step = story[story.size() - 1 - dice.any_of(std::min<std::size_t>(story.size(), 12))];
    Amendment amendment{static_cast<Amendment::Kind>(dice.any_of(3)), step.id, line_of(step, Viewer::umpire()),
                        dice.roll(3) == 1};
    if (amendment.kind == Amendment::Kind::insert_before) amendment.line += " anyway";
    if (amendment.kind == Amendment::Kind::replace) {
        if (step.throws.empty()) return false;
        const StepForm form = form_of(session, step.id);
        StepForm edited = form;
        Field& field = edited.fields[dice.any_of(edited.fields.size())];
        field.value = field.choices.empty() ? std::to_string(dice.roll(3) == 1 ? dice.roll(100) : dice.roll(3))
                                            : field.choices[dice.any_of(field.choices.size())];
        amendment.line = line_of(edited, form);
    }
    const int cursor = session.cursor();
    Game(session).submit(umpire_seat(), {amendment});
    return session.cursor() > cursor;
}

class ReplayOfEveryScenario : public ::testing::TestWithParam<std::string_view> {};

TEST_P(ReplayOfEveryScenario, TheLogOfAnAmendedBattlePlaysItAgain) {
    const Scenario scenario = load_scenario(GetParam()).scenario;
    for (std::uint64_t seed = 0; seed < 2 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Table table(scenario, seed);
        Dice dice(seed);
        Monkey monkey(seed, false);
        int amendments = 0;
        while (table.session.cursor() < 160 && play_step(table.session)) {
            if (dice.roll(5) == 1) amendments += amend_at_random(table.session, dice) ? 1 : 0;
            if (seed % 2 == 0 || dice.roll(4) > 1) continue;
            table.desk.catch_up();
            for (int keys = 0; keys < 4; ++keys) monkey.play(table.desk, table.battle());
        }
        EXPECT_GT(amendments, 0);
        expect_log_plays_again(table.session);
    }
}

INSTANTIATE_TEST_SUITE_P(Play, ReplayOfEveryScenario,
                         ::testing::ValuesIn(built_in_scenarios().begin(), built_in_scenarios().end()));

TEST(Replay, AScenariosOwnCardIsGivenInItsTurnAndCanBeAmended) {
    Table table(load_scenario("hallams-bridge").scenario);
    const std::string deal = "deal indians-in-the-woods test 21 80 test 22 48 deal melee-card-0 deal melee-card-1";
    table.enter("next", deal);
    EXPECT_EQ(last_line(table.session), deal);
    const Pose fled = table[21].pose;
    accepted(
        Game(table.session)
            .submit(umpire_seat(),
                    {Amendment{Amendment::Kind::replace, StepId(2),
                               "deal indians-in-the-woods test 21 8 test 22 48 deal melee-card-0 deal melee-card-1"}}));
    EXPECT_NE(table[21].pose, fled);
    EXPECT_THAT(table.log(), HasSubstr("threw 8, needed 60: passes"));
    expect_log_plays_again(table.session);
}

TEST(Replay, OneSideMayNameItsSupportsWhileTheOtherThrowsForThem) {
    for (const char* line :
         {"31,32 melee 73 support 74 march 74 1 hits 2-2", "31 melee 73,74 support 32 march 32 1 hits 2-2"}) {
        Table table(skirmish("napoleonic", unit(31, "line") + unit(32, "line"), unit(73, "line") + unit(74, "line")));
        table.skip_to("close").enter(line);
        for (const int number : {31, 32, 73, 74}) EXPECT_GE(table[number].markers, 1) << line << ": " << number;
        expect_log_plays_again(table.session);
    }
}

TEST(Replay, TheComputersOwnStepsHaveLinesThatKeepItsPlanSecret) {
    Table table(load_scenario("crumpton").scenario);
    table.enter("set level #1 veteran", "set temper #1 diced");
    int plans = 0;
    while (table.session.cursor() < 25 && play_step(table.session)) {
        if (!last_line(table.session).starts_with("set plan")) continue;
        ++plans;
        EXPECT_EQ(last_line(table.session, Viewer::everyone()), "set plan");
    }
    EXPECT_GT(plans, 0);
    table.enter("set map off", "set glance 11,12 distance 9");
    EXPECT_EQ(table[12].glance.value().range, inches(9));
    expect_log_plays_again(table.session);
}

TEST(Replay, OnlyTheGameMasterMakesARemarkOrSaysWhereAUnitEnds) {
    Table table(skirmish("napoleonic", unit(31, "line", at(20, 20, 180)), unit(73, "line", at(20, 40, 0))));
    table.skip_to("move");
    const Battle before = table.battle();
    EXPECT_THAT(table.refusal("# Tea", side_seat(Side::first)), HasSubstr("game master"));
    EXPECT_TRUE(table.enter("# Tea {}").battle() == before);
    const std::string line = "31 move 2 place 73 to 30,41.5 facing 10";
    EXPECT_THAT(table.refusal(line, side_seat(Side::first)), HasSubstr("game master"));
    EXPECT_THAT(table.refusal("31 move 2 place 73 to 300,4 facing 10"), HasSubstr("off the table"));
    EXPECT_EQ(table.enter(line)[73].pose, (Pose{{inches(30), inches(41.5)}, Facing(10)}));
    EXPECT_EQ(last_line(table.session), line);
    EXPECT_THAT(Session(table.session.saved()).steps()[1].story[0].text, StartsWith("Tea {}"));
}

TEST(Replay, ALogSetsTheFormerRulingsFirstOnlyIfTheBattleTurnedOnThem) {
    for (const int north : {3, 30}) {
        Table table(skirmish("napoleonic", unit(31, "line", at(20, north, 180)), unit(73, "line", at(20, north + 2, 0)),
                             "[house_rules]\nground.stop_at_edge = false"));
        table.skip_to("close").enter("31 melee 73 hits 0-1 winner defender anyway");
        EXPECT_EQ(table[31].on_table(), north == 30);
        EXPECT_EQ(line_of(explained_steps(table.session)[0], Viewer::umpire()),
                  north == 3 ? "set rules ground.stop_at_edge no" : "overrule phase close");
        expect_log_plays_again(table.session);
    }
}

TEST(Replay, TheComputerFightsAMeleeThatIsDueThoughTheMapShowsAGap) {
    Table table(skirmish("revolution", unit(31, "infantry", at(20, 26, 180)), unit(73, "infantry", at(20, 30, 0))));
    table.enter("next", "deal", "31 move 3.5").skip_to("melee");
    ASSERT_EQ(menu_of(table.battle(), table.session.rules()).leading.value().target, table[73].id);
    // As an earlier version, with its own idea of contact, could leave it.
    Battle apart = table.battle();
    apart[table[73].id].pose.at.y = inches(32);
    SavedBattle saved = table.session.saved();
    std::ranges::copy(changes_between(table.battle(), apart, table.session.rules().declaration()),
                      std::back_inserter(saved.steps.back().changes));
    Session session(saved);
    ASSERT_TRUE(play_step(session));
    EXPECT_THAT(last_line(session), ::testing::AllOf(StartsWith("31 melee 73"), ::testing::EndsWith("anyway")));
}

TEST(Replay, AFileOpensThoughAnAmendmentLeftAStepInABoundThatHadNotBegun) {
    Table table(skirmish("napoleonic", unit(31, "line"), unit(73, "line")));
    table.enter("31 correct markers 1", "73 correct markers 1");
    accepted(Game(table.session).submit(umpire_seat(), {Amendment{Amendment::Kind::strike, StepId(1)}}));
    SavedBattle saved = table.session.saved();
    saved.steps.back().retold.at(0) = saved.steps[1];
    saved.steps.back().retold.at(0).bound = 2;
    EXPECT_EQ(Session(saved).steps()[0].bound, 1);
}

}  // namespace
}  // namespace adjutant::testing
