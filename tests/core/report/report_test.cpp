#include <gmock/gmock.h>

#include <algorithm>

#include "core/history/changes.h"
#include "core/history/session.h"
#include "core/play/computer.h"
#include "core/report/account.h"
#include "core/report/luck.h"
#include "core/rules/catalogue.h"
#include "core/scenario/scenario_file.h"

namespace adjutant {
namespace {

using testing::HasSubstr;

Session unplayed(const char* key) {
    return Session(begin_battle(load_scenario(key).scenario, {}, 3));
}

/// So many tests at 50 by the first side.
std::vector<StepRecord> even_tests(int passed, int thrown) {
    std::vector<StepRecord> steps(1);
    for (int i = 0; i < thrown; ++i)
        steps[0].throws.push_back({.kind = "test", .score = i < passed, .expected = 0.5, .variance = 0.25});
    return steps;
}

std::string verdict_on(int passed, int thrown) {
    return luck_of(even_tests(passed, thrown), Side::first, Viewer::umpire()).verdict;
}

TEST(Luck, ClaimsNoMoreThanTheThrowsShow) {
    EXPECT_THAT(verdict_on(5, 5), HasSubstr("too few"));
    EXPECT_THAT(verdict_on(54, 100), HasSubstr("Ordinary"));
    // Two standard deviations is a tail of 2.275%.
    EXPECT_EQ(verdict_on(60, 100),
              "Decidedly lucky: chance alone gives dice at least this good in about one battle in 44.");
    EXPECT_EQ(verdict_on(45, 100),
              "A little unlucky: chance alone gives dice at least this bad in about one battle in 6.");
    EXPECT_THAT(verdict_on(100, 100), HasSubstr("fewer than one battle in 1,000"));
}

TEST(Luck, OneSidesWonContestIsTheOthersLoss) {
    const std::vector<StepRecord> steps{
        {.throws = {{.kind = "contest", .score = 1, .expected = 0.2, .variance = 0.16}}}};
    EXPECT_DOUBLE_EQ(luck_of(steps, Side::first, Viewer::umpire()).all.deviation(), 2);
    EXPECT_DOUBLE_EQ(luck_of(steps, Side::second, Viewer::umpire()).all.deviation(), -2);
}

TEST(Luck, ASecretThrowCountsOnlyForThoseWhoSawIt) {
    std::vector<StepRecord> steps = even_tests(1, 2);
    steps[0].throws[0].secret = true;
    EXPECT_EQ(luck_of(steps, Side::first, Viewer::of(Side::first)).all.throws, 2);
    EXPECT_EQ(luck_of(steps, Side::first, Viewer::of(Side::second)).all.throws, 1);
}

TEST(Account, TellsWhatTheRecordHoldsInSentences) {
    Session session = unplayed("puerco-gordo-club");
    Battle after = session.battle();
    const Unit& victor = after.units.front();
    const Unit& beaten = after.units.back();
    const Event lost{.kind = "officer", .side = Side::second, .brigade = beaten.brigade, .change = -1};
    const Declaration& rules = declaration_of(session.rules());
    after.units.front().name = "1st Hussars";
    after.units.back().name = "Picton's Own";
    after[*beaten.brigade].name = "Town Brigade";
    session.commit({.phase = "melee",
                    .order = order_text({*rules.action("melee"), victor.id, beaten.id}, rules),
                    .story = {{"A melee"}},
                    .throws = {{.kind = "contest", .score = 1, .expected = 0.25, .variance = 0.1875}},
                    .events = {{.kind = "melee_won", .unit = victor.number}, lost, lost, lost}},
                   after, {});
    const BattleView view = view_of(after, session.rules(), Viewer::umpire());
    EXPECT_EQ(bound_account(session, {0, 0, view}, {1, 1, view}, Viewer::umpire()),
              "The one melee went to the French, led by the 1st Hussars. The British lost 3 staff officers, with the "
              "Town Brigade hardest hit.");
    EXPECT_EQ(bound_account(session, {0, 0, view}, {1, 0, view}, Viewer::umpire()), "The bound passed quietly.");
    const std::vector<TurningPoint> points = turning_points(session, Viewer::umpire());
    ASSERT_EQ(points.size(), 1U);
    EXPECT_THAT(points[0].text,
                testing::StartsWith("The 1st Hussars (French) attacked Picton's Own and won against the odds: the "
                                    "victors had only 25 chances in 100 at the last throw."));
}

TEST(Trends, BeforeSetUpThereIsOnlyTheStart) {
    const std::vector<Milestone> milestones = milestones_of(unplayed("puerco-gordo-club"), Viewer::umpire());
    ASSERT_EQ(milestones.size(), 1U);
    // The British have one brigade of four officers, at a morale of 80, and two of three, at 70.
    const std::vector<Trend> trends = trends_of(milestones);
    ASSERT_EQ(trends.size(), 4U);
    EXPECT_THAT(trends[0].values.second, testing::ElementsAre(10));
    EXPECT_THAT(trends[2].values.second, testing::ElementsAre(testing::DoubleNear(220.0 / 3, 1e-9)));
    EXPECT_THAT(trends_of(milestones, BrigadeId(0))[0].values.first, testing::ElementsAre(4));
    EXPECT_THAT(trends_of(milestones, BrigadeId(0))[0].values.second, testing::IsEmpty());
}

class AWholeBattle : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(EachSet, AWholeBattle,
                         testing::Values("puerco-gordo-club", "simgrad", "crumpton", "easton", "abbey-of-puy"));

TEST_P(AWholeBattle, HasAMilestoneAtTheEndOfEachBoundAndATurningPoint) {
    Session session = unplayed(GetParam());
    while (play_step(session)) {
    }
    const std::vector<Milestone> milestones = milestones_of(session, Viewer::umpire());
    ASSERT_EQ(count_of(milestones), session.battle().bound + 1);
    for (const Milestone& milestone : std::span(milestones).subspan(1)) {
        const auto so_far = std::ranges::count_if(
            session.steps(), [&](const StepRecord& step) { return step.bound <= milestone.bound; });
        EXPECT_EQ(milestone.step, so_far);
    }
    EXPECT_EQ(milestones.back().view, view_of(session.battle(), session.rules(), Viewer::umpire()));
    EXPECT_THAT(turning_points(session, Viewer::umpire()),
                testing::SizeIs(testing::AllOf(testing::Ge(1U), testing::Le(5U))));
    for (const Side side : both_sides) {
        // The app's own dice are fair, so a wild number would mean that throws are recorded against the wrong odds.
        EXPECT_LT(std::abs(luck_of(session.steps(), side, Viewer::umpire()).all.deviation()), 4);
    }
}

}  // namespace
}  // namespace adjutant
