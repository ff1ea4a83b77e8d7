#include <gmock/gmock.h>

#include <map>

#include "core/odds/enumerate.h"
#include "core/opponent/simulate/simulate.h"
#include "core/text/errors.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

/// The chance of each outcome, by reading every way that the dice can fall.
std::map<std::pair<int, int>, double> by_every_face(const Throw& what) {
    const Handful handful = dice_for(what);
    std::map<std::pair<int, int>, double> chances;
    std::vector<int> faces(static_cast<std::size_t>(handful.dice), 1);
    double decided = 0;
    for (bool more = true; more;) {
        if (const auto outcome = read_dice(what, faces)) {
            chances[{outcome->first, outcome->second}] += 1;
            decided += 1;
        }
        more = std::ranges::any_of(faces, [&](int& face) { return (face = face % handful.sides + 1) != 1; });
    }
    for (auto& [outcome, count] : chances) count /= decided;
    return chances;
}

TEST(Odds, EveryKindOfThrowHasTheChancesThatItsDiceGive) {
    const std::vector<Throw> throws{adjutant::Test{37},
                                    Pool{4, 10, 4},
                                    Pool{3, 6, 6},
                                    Contest{11, 4},
                                    Contest{6, 6},
                                    Contest{3, 40},
                                    Bands{{{35, {}}, {35, {}}, {120, {}}, {100, {}}}},
                                    Pile{{2, 0, 5}},
                                    HitDice{2, 1},
                                    HitDice{0, 2},
                                    Pairing{{1, 1}, {0, 0}},
                                    Pairing{{0, -1, 2}, {1, 0}}};
    for (const Throw& what : throws) {
        std::vector<Branch> branches;
        list_branches(what, branches);
        const auto counted = by_every_face(what);
        ASSERT_EQ(branches.size(), counted.size()) << what.index();
        for (const Branch& branch : branches) {
            EXPECT_TRUE(possible(what, branch.outcome));
            EXPECT_NEAR(branch.chance, counted.at({branch.outcome.first, branch.outcome.second}), 1e-12)
                << what.index();
        }
    }
}

Position charge() {
    return muster(read_scenario(
        skirmish("napoleonic", unit(11, "cavalry") + unit(12, "cavalry"), unit(51, "line") + unit(52, "line")),
        "test"));
}

TEST(Odds, TheWorkedMeleeAndTheWorkedAssault) {
    OddsQuery melee = query(OddsKind::melee, {11, 12}, {51, 52});
    melee.commits = {{UnitNumber(11), 500}, {UnitNumber(12), 500}};
    const OddsReport report = exact_odds(charge(), melee);
    EXPECT_NEAR(report.attacker_wins, 0.676218978, 1e-9);
    EXPECT_EQ(report.attacker_points, 1480);
    EXPECT_EQ(report.defender_points, 640);

    const Position assault =
        muster(read_scenario(skirmish("ww2", unit(11, "armor") + unit(12, "infantry"), unit(51, "armor")), "test"));
    EXPECT_NEAR(exact_odds(assault, query(OddsKind::melee, {11, 12}, {51})).attacker_wins, 0.816888278, 1e-9);
}

TEST(Odds, ACaseThatTheRulesDoNotHaveIsRefusedWithItsCause) {
    const auto refusal = [](const OddsQuery& asked) {
        return message_of<InputError>([&] { exact_odds(charge(), asked); });
    };
    OddsQuery greedy = query(OddsKind::melee, {11}, {51});
    greedy.commits = {{UnitNumber(11), 1100}};
    OddsQuery with_card = query(OddsKind::melee, {11}, {51});
    with_card.attacker_card = true;
    EXPECT_THAT(refusal(greedy), ::testing::HasSubstr("has 1000 reserve points"));
    EXPECT_THAT(refusal(with_card), ::testing::HasSubstr("--card"));
    EXPECT_THAT(refusal(query(OddsKind::fire, {11}, {51})), ::testing::HasSubstr("cannot fire"));
    EXPECT_THAT(refusal(query(OddsKind::melee, {11}, {12})), ::testing::HasSubstr("same side"));
    EXPECT_THAT(refusal(query(OddsKind::morale, {99})), ::testing::HasSubstr("no unit 99"));
}

TEST(Odds, PastItsBudgetEnumerationSamplesAndSaysSo) {
    const Trial trial = [](Chance& chance) {
        int passes = 0;
        for (int i = 0; i < 30; ++i) passes += chance.test({}, {50}) ? 1 : 0;
        return passes % 2;
    };
    const Distribution estimate = enumerate(trial, 20'000);
    EXPECT_TRUE(estimate.estimate);
    EXPECT_NEAR(estimate.of(1), 0.5, 0.06);
}

TEST(Simulation, OneSeedGivesOneResultOnAnyNumberOfThreads) {
    const Position start = muster(load_scenario("crumpton").scenario);
    const SimulationResult alone = simulate(start, {.battles = 12, .seed = 7, .threads = 1});
    EXPECT_EQ(alone.wins.first + alone.wins.second + alone.draws, 12);
    EXPECT_TRUE(simulate(start, {.battles = 12, .seed = 7, .threads = 5}) == alone);
    EXPECT_FALSE(simulate(start, {.battles = 12, .seed = 8, .threads = 1}) == alone);
}

TEST(Simulation, StopsWhenItIsCancelled) {
    EXPECT_EQ(simulate(charge(), {.battles = 1000, .threads = 1}, [](int done) { return done < 3; }).battles, 3);
}

}  // namespace
}  // namespace adjutant::testing
