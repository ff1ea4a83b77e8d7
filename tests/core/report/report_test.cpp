#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "core/history/changes.h"
#include "core/history/session.h"
#include "core/model/field.h"
#include "core/play/game/automatic_steps.h"
#include "core/play/game/seat.h"
#include "core/report/account.h"
#include "core/report/luck.h"
#include "core/rules/catalogue.h"
#include "core/scenario/scenario_file.h"
#include "core/text/sentences.h"
#include "core/text/wording.h"
#include "core/view/review.h"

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

TEST(Luck, SaysWhatEachCountIsOutOfAndKeepsPairedDiceApartFromTests) {
    const std::vector<StepRecord> steps{{.throws = {{.kind = "hits", .score = 5, .expected = 4, .variance = 2},
                                                    {.kind = "pairs", .score = -2, .variance = 3}}}};
    const Luck own = luck_of(steps, Side::first, Viewer::umpire());
    ASSERT_EQ(own.kinds.size(), 2U);
    EXPECT_EQ(own.kinds[0].result, "5 hits from 1 handful of dice");
    EXPECT_EQ(own.kinds[1].result, "a margin of -2 over 1 throw");
    EXPECT_EQ(luck_of(steps, Side::second, Viewer::umpire()).all.score, 2);
}

/// The computer's battle, and the account of it that anyone may read.
struct Told {
    explicit Told(const char* key) : session(unplayed(key)) {
        while (play_step(session)) {
        }
        account = account_of(session, milestones_of(session, Viewer::everyone()), Viewer::everyone());
    }

    std::string bound(int number) const {
        return joined(account.bounds[static_cast<std::size_t>(number - 1)].paragraphs, " ");
    }

    Session session;
    Account account;
};

TEST(Account, GivesAGreatMeleeItsUnitsAndItsNumbers) {
    Scenario scenario = load_scenario("puerco-gordo-club").scenario;
    const Position start = muster(scenario);
    const Battle& battle = start.battle;
    const Unit& hussars = battle.units.front();
    const Unit& defenders = *std::ranges::find_if(
        battle.units, [&](const Unit& unit) { return ground_of(battle, unit).has(TerrainKind::works); });
    scenario.sides.second.brigades[0].units[static_cast<std::size_t>(defenders.number.value - 51)].name =
        "Picton's Own";
    SavedBattle saved = begin_battle(scenario, {}, 3);
    const Declaration& rules = declaration_of(*start.rules);
    Battle after = battle;
    after[hussars.id].reserves[0].spent = 1000;
    after[UnitId(1)].reserves[0].spent = 300;
    after[defenders.id].markers = 9;
    saved.steps = {{.phase = "melee",
                    .order = order_text({*rules.action("melee"), hussars.id, defenders.id}, rules),
                    .throws = {{.kind = "hits", .score = 9},
                               {.kind = "hits", .side = Side::second, .score = 2},
                               {.kind = "contest", .score = 1, .expected = 0.25, .variance = 0.1875}},
                    .events = {{.kind = "melee_joined", .unit = UnitNumber(12)},
                               {.kind = "melee_joined", .unit = UnitNumber(13)},
                               {.kind = "melee_won", .unit = hussars.number},
                               {.kind = "officer", .side = Side::second, .brigade = defenders.brigade, .change = -1}},
                    .moves = {{defenders.number, "fall back 10″"}},
                    .changes = changes_between(battle, after, rules)}};
    saved.cursor = 1;
    const Session session(saved);
    const Account account = account_of(session, milestones_of(session, Viewer::umpire()), Viewer::umpire());
    ASSERT_EQ(account.bounds.size(), 1U);
    EXPECT_EQ(account.bounds[0].headline, "The storming of the works on the Ridge");
    EXPECT_THAT(account.bounds[0].paragraphs,
                testing::ElementsAre("On the Ridge, the 1st Hussars, supported by the 5th Chasseurs and the 13th "
                                     "Dragoons, charged Picton's Own in "
                                     "the works. The French committed 1,300 reserve points against none, and scored "
                                     "nine hits to two. The defenders "
                                     "lost their hold on the works, although the last throw was 3 to 1 on the British, "
                                     "and Picton's Own fell back. "
                                     "The Ridge Brigade lost one staff officer."));
    ASSERT_EQ(account.bounds[0].arrows.size(), 1U);
    EXPECT_EQ(account.bounds[0].arrows[0].shape, Overlay::Shape::attack);
    EXPECT_EQ(account.bounds[0].arrows[0].points.back(), defenders.pose.at);
}

TEST(Account, NamesWhoeverGaveTheOrdersAndNotWhoeverWasMeantTo) {
    Scenario scenario = load_scenario("puerco-gordo-club").scenario;
    for (BrigadePlan& brigade : scenario.sides.first.brigades) brigade.player = "Annabel";
    Session session(begin_battle(scenario, {}, 3));
    for (int step = 0; step < 90; ++step) play_step(session);
    SavedBattle saved = session.saved();
    const auto players = [&saved] {
        const Session told(saved);
        return account_of(told, milestones_of(told, Viewer::umpire()), Viewer::umpire()).players.first;
    };
    EXPECT_THAT(players(), testing::ElementsAre("the computer"));
    for (StepRecord& step : saved.steps) step.seat = umpire_seat().name;
    EXPECT_THAT(players(), testing::ElementsAre("Annabel"));
}

TEST(Trends, BeforeSetUpThereIsOnlyTheStart) {
    const std::vector<Milestone> milestones = milestones_of(unplayed("puerco-gordo-club"), Viewer::umpire());
    ASSERT_EQ(milestones.size(), 1U);
    // The British have three brigades of three officers, at a morale of 70.
    const std::vector<Trend> trends = trends_of(milestones);
    ASSERT_EQ(trends.size(), 4U);
    EXPECT_THAT(trends[0].values.second, testing::ElementsAre(9));
    EXPECT_THAT(trends[2].values.second, testing::ElementsAre(testing::DoubleNear(70, 1e-9)));
    EXPECT_THAT(trends_of(milestones, BrigadeId(0))[0].values.first, testing::ElementsAre(4));
    EXPECT_THAT(trends_of(milestones, BrigadeId(0))[0].values.second, testing::IsEmpty());
}

class AWholeBattle : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(EachSet, AWholeBattle,
                         testing::Values("puerco-gordo-club", "simgrad", "crumpton", "easton", "abbey-of-puy"));

TEST_P(AWholeBattle, HasAMilestoneAtTheEndOfEachBound) {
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

    for (const Side side : both_sides) {
        // The app's own dice are fair, so a wild number would mean that throws are recorded against the wrong odds.
        EXPECT_LT(std::abs(luck_of(session.steps(), side, Viewer::umpire()).all.deviation()), 4);
    }
}

TEST_P(AWholeBattle, IsToldWithAHeadlineABoundAndTurningPointsThatDifferInKind) {
    const Told told(GetParam());
    ASSERT_EQ(count_of(told.account.bounds), told.session.battle().bound);
    std::set<TurningPoint::Kind> kinds;
    for (const TurningPoint& point : told.account.turning_points) {
        EXPECT_TRUE(kinds.insert(point.kind).second || point.headline.find("retaken") != std::string::npos)
            << point.headline;
        EXPECT_NE(point.text, "") << point.headline;
    }
    EXPECT_THAT(kinds, testing::SizeIs(testing::AllOf(testing::Ge(2U), testing::Le(5U))));
    for (int bound = 1; const BoundAccount& account : told.account.bounds) {
        EXPECT_NE(account.headline, "");
        EXPECT_THAT(told.bound(bound++), testing::Not(testing::ContainsRegex("  |,,|,\\.| ,|the [Tt]he |[{}]")));
    }
    EXPECT_THAT(told.account.bounds.front().arrows,
                testing::Contains(testing::Field(&Overlay::shape, Overlay::Shape::march)));
    for (const DatedEvent& dated : events_of(told.session, Viewer::everyone())) {
        if (dated.event.kind == "objective") {
            EXPECT_THAT(told.bound(dated.bound), HasSubstr("took " + place_name(dated.event.cause)));
        }
    }
}

}  // namespace
}  // namespace adjutant
