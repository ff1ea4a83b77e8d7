#include "core/campaign/opponent/simulation.h"
#include "core/campaign/rules/battlefield.h"
#include "core/campaign/rules/thrower.h"
#include "core/campaign/rules/turn.h"
#include "core/play/game/automatic_steps.h"
#include "core/scenario/problems.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/valley.h"

namespace adjutant::campaign {
namespace {

using testing::HasSubstr;

const UnitNumber first_invader(11);
const UnitNumber second_invader(12);
constexpr std::string_view no_recovery = "[house_rules]\nrecovery = { winner = 0, loser = 0, draw = 0 }\n";

TEST(Marching, IsOneSquareOrTwoAlongARoadAndOrdersStand) {
    Campaign played = valley({"C1", "F1"}, {"H8"});
    turn(played, {{0, "C6"}, {1, "F3"}});
    EXPECT_EQ(force(played, 0).at, at("C3"));
    EXPECT_EQ(force(played, 1).at, at("F2"));
    turn(played);
    EXPECT_EQ(force(played, 0).at, at("C5"));
    EXPECT_EQ(force(played, 1).at, at("F3"));
    EXPECT_FALSE(force(played, 1).orders.to);
}

TEST(Marching, CrossesTheRiverOnlyByARoad) {
    Campaign played = valley({"E3"}, {"H8"});
    EXPECT_THROW(give(played, 0, {.to = at("E4")}), InputError);
    give(played, 0, {.to = at("E5")});
    EXPECT_THAT(view_of(played, Viewer::umpire()).sides.first.forces[0].route,
                testing::Contains(Path{at("C4"), at("C5")}));
}

TEST(Marching, WaitsForBothSidesOrders) {
    Campaign played = valley({"C1"}, {"H8"});
    played.enter("Union seal");
    EXPECT_THROW(played.enter("next"), InputError);
    played.enter("Confederate computer on");
    played.enter("next");
    EXPECT_EQ(played.state().turn, 2);
}

TEST(Meeting, StopsAMarchHalfWay) {
    Campaign played = valley({"C1"}, {"C2"});
    turn(played, {{0, "C3"}});
    EXPECT_EQ(played.state().meetings.at(0).at, at("C2"));
    EXPECT_EQ(played.state().meetings.at(0).holder, defender);
    EXPECT_EQ(played.state().towns[0], defender);
}

TEST(Meeting, OfForcesThatSwapIsInTheConfederates) {
    Campaign played = valley({"F1"}, {"F2"});
    turn(played, {{0, "F2"}, {1, "F1"}});
    ASSERT_EQ(played.state().meetings.size(), 1U);
    EXPECT_EQ(played.state().meetings.at(0).at, at("F2"));
}

TEST(Meeting, BringsOthersLateAndWillingNeighboursFromBoundFour) {
    Campaign played = valley({"F1", "G1", "G3", "E3", "H1"}, {"F2"});
    give(played, 3, {.supports = false});
    turn(played, {{0, "F2"}, {1, "F2"}});
    const std::vector<BrigadePlan> brigades = played.table_of(MeetingId(0)).sides.first.brigades;
    ASSERT_EQ(brigades.size(), 3U);
    EXPECT_FALSE(brigades[0].late);
    EXPECT_TRUE(brigades[1].late && !brigades[1].arrives);
    EXPECT_TRUE(brigades[2].late && brigades[2].arrives == 4 && brigades[2].division == "U G3");
}

TEST(Meeting, HasASoundTableOfItsSquaresTerrainAnywhereOnTheShippedMap) {
    const Theatre theatre = read_theatre(shipped_campaign(), "shipped");
    const Country& country = theatre.country;
    const State state{.forces = forces_of(theatre)};
    Meeting meeting{.turn = 1};
    for (const ForceId id : {ForceId(0), ForceId(7)})
        meeting.contingents.push_back(contingent_of(id, state.forces[id], Arrival::present));
    for (int n = 0; n < country.width * country.height; ++n) {
        meeting.at = {n % country.width, n / country.width};
        if (country.steps_from(meeting.at).empty()) continue;
        const Scenario table = scenario_for(theatre, state, meeting, 1);
        const auto count = [&](TerrainKind kind) { return std::ranges::count(table.terrain, kind, &Terrain::kind); };
        SCOPED_TRACE(table.title);
        EXPECT_EQ(read_scenario(write_scenario(table), "table"), table);
        EXPECT_EQ(std::ranges::count_if(table.terrain, &Terrain::objective), 1);
        EXPECT_EQ(count(TerrainKind::town) > 0,
                  site_at(country.towns, meeting.at) || site_at(country.depots, meeting.at));
        EXPECT_TRUE(country.river_at(meeting.at) == nullptr || count(TerrainKind::stream) > 0);
        EXPECT_TRUE(!among(country.woods, meeting.at) || count(TerrainKind::woods) >= 3);
        EXPECT_TRUE(!among(country.hills, meeting.at) || count(TerrainKind::ridge) == 3);
    }
}

TEST(Meeting, KeepsAnEditedTableButNotOneThatLosesARegiment) {
    Campaign played = valley({"F1"}, {"F2"});
    turn(played, {{0, "F2"}});
    Scenario table = played.table_of(MeetingId(0));
    table.terrain.back().name = "Our Hill";
    played.set_table(MeetingId(0), table);
    table.sides.first.brigades[0].units.pop_back();
    EXPECT_THAT(message_of<InputError>([&] { played.set_table(MeetingId(0), table); }), HasSubstr("2nd must stay"));
    EXPECT_EQ(played.fight(MeetingId(0)).battle().terrain.back().name, "Our Hill");
}

TEST(Sighting, IsCertainAtOneSquareAndFadesToNothingAtFour) {
    constexpr int trials = 400;
    const Theatre theatre = read_theatre(valley_text({"A1"}, {"B1", "C1", "D1", "E1"}), "valley");
    std::array<int, 4> seen{};
    for (std::uint64_t seed = 0; seed < trials; ++seed) {
        State state;
        std::vector<News> news;
        Thrower dice(theatre, seed, 0);
        TurnRules(theatre, dice, state, news).set_up();
        for (std::size_t i = 0; i < seen.size(); ++i) seen[i] += state.forces.at(i + 1).seen ? 1 : 0;
    }
    EXPECT_EQ(seen[0], trials);
    EXPECT_NEAR(seen[1], trials * 0.7, 30);
    EXPECT_NEAR(seen[2], trials * 0.4, 30);
    EXPECT_EQ(seen[3], 0);
}

TEST(Sighting, IsKeptWhenTheForceHasGone) {
    Campaign played = valley({"A1"}, {"B1"}, "[house_rules]\nsight = { two = 0, three = 0 }");
    turn(played, {{1, "C1"}});
    const ForceView enemy = view_of(played, Viewer::of(invader)).sides.second.forces.at(0);
    EXPECT_EQ(enemy.at, at("B1"));
    EXPECT_EQ(enemy.seen_in, 0);
}

TEST(Aftermath, ReturnsMostToTheWinnerAndLeastToTheRouted) {
    Campaign played = valley({"F1"}, {"F2"});
    turn(played, {{0, "F2"}});
    const auto share = [&](std::optional<Side> winner, bool broke = false) {
        int returned = 0;
        for (std::uint64_t seed = 0; seed < 500; ++seed) {
            State state = played.state();
            std::vector<News> news;
            Thrower dice(played.theatre(), seed, 1);
            TurnRules(played.theatre(), dice, state, news)
                .settle(MeetingId(0), {winner, broke, {{first_invader, 4}}}, Settled::typed);
            returned += state.forces.at(0).strength() - 4;
        }
        return returned / 2000.0;
    };
    EXPECT_NEAR(share(invader), 0.7, 0.04);
    EXPECT_NEAR(share(defender), 0.5, 0.04);
    EXPECT_NEAR(share({}), 0.5, 0.04);
    EXPECT_NEAR(share(defender, true), 0.3, 0.04);
}

TEST(Aftermath, TheLoserRetiresHomewardAndTheUnionAfterADraw) {
    const auto after = [](const Result& result) {
        Campaign played = valley({"C5"}, {"C6"});
        turn(played, {{0, "C6"}});
        settle(played, result);
        return name_of(force(played, 0).at) + ' ' + name_of(force(played, 1).at);
    };
    EXPECT_EQ(after({invader}), "C6 C7");
    EXPECT_EQ(after({invader, true}), "C6 C8");
    EXPECT_EQ(after({defender, true}), "C4 C6");
    EXPECT_EQ(after({{}, true}), "C5 C6");
}

TEST(Aftermath, ACorneredLoserGoesAnyFreeWayOrSurrenders) {
    Campaign open = valley({"B8", "B7"}, {"A8"});
    turn(open, {{0, "A8"}, {1, "B8"}});
    settle(open, {invader});
    EXPECT_EQ(force(open, 2).at.y, 6);

    Campaign shut = valley({"C3", "C5", "C2"}, {"C4"});
    turn(shut, {{0, "C4"}, {2, "C3"}});
    settle(shut, {invader});
    EXPECT_EQ(force(shut, 3).fate, Fate::surrendered);
    EXPECT_EQ(force(shut, 3).total(&Regiment::lost), 8);
}

TEST(Aftermath, AForceWithNoStandsIsRemoved) {
    Campaign played = valley({"F1"}, {"F2"}, no_recovery);
    turn(played, {{0, "F2"}});
    EXPECT_THROW(settle(played, {defender, false, {{first_invader, 5}}}), InputError);
    settle(played, {defender, false, {{first_invader, 4}, {second_invader, 4}}});
    EXPECT_EQ(force(played, 0).fate, Fate::destroyed);
}

TEST(Aftermath, OfATableBattleIsCarriedBackOnceAndFledRegimentsReturn) {
    Campaign played = valley({"F1"}, {"F2"}, no_recovery);
    turn(played, {{0, "F2"}});
    Session& session = played.fight(MeetingId(0));
    EXPECT_THROW(played.enter("battle F2 carry"), InputError);
    while (play_step(session)) continue;
    Position position = session.position();
    Battle& battle = position.battle;
    played.enter("battle F2 carry");
    EXPECT_THROW(played.enter("battle F2 carry"), InputError);
    PerSide<int> lost;
    for (const Unit& unit : battle.units) lost[unit.side] += unit.lost.total();
    EXPECT_GT(lost.first + lost.second, 0);
    EXPECT_EQ(force(played, 0).strength(), 8 - lost.first);
    EXPECT_EQ(force(played, 1).strength(), 8 - lost.second);

    battle.units.front().presence = Presence::gone;
    battle.units.front().stands = {{4}};
    EXPECT_EQ(result_of(played.state().meetings.front(), position).lost.at(first_invader), 0);
}

TEST(Country, ADepotBurnsAfterAWholeTurnUndisturbed) {
    Campaign played = valley({"E1"}, {"G2"});
    turn(played, {{0, "E2"}, {1, "F2"}});
    EXPECT_FALSE(played.state().burnt[0]);
    turn(played, {{1, "E2"}});
    settle(played, {invader});
    EXPECT_FALSE(played.state().burnt[0]);
    turn(played);
    EXPECT_TRUE(played.state().burnt[0]);
    EXPECT_EQ(played.state().score, 3 + 2);
}

TEST(Country, ATownGoesToTheLastSideInItAndRestThereRegainsAStand) {
    Campaign played = valley({"C1"}, {"C2"}, no_recovery);
    turn(played, {{0, "C2"}});
    settle(played, {invader, false, {{first_invader, 2}}});
    EXPECT_EQ(played.state().towns[0], invader);
    for (const int stands : {6, 7, 8, 8}) {
        EXPECT_EQ(force(played, 0).strength(), stands);
        turn(played);
    }
    turn(played, {{0, "C1"}});
    EXPECT_EQ(played.state().towns[0], invader);
    turn(played, {{1, "C2"}});
    EXPECT_EQ(played.state().towns[0], defender);
}

TEST(Verdict, CountsDepotsTownsAndForcesThatLeft) {
    for (const auto& [end, winner] :
         {std::pair("win = 6, draw = 6", std::optional(invader)), std::pair("win = 7, draw = 6", std::optional<Side>()),
          std::pair("win = 8, draw = 7", std::optional(defender))}) {
        Campaign played = valley({"E2", "C6"}, {"H5"}, fmt::format("[house_rules]\nend = {{ turns = 2, {} }}", end));
        EXPECT_THROW(give(played, 2, {.leaves = true}), InputError);
        give(played, 1, {.leaves = true});
        turn(played);
        turn(played);
        EXPECT_EQ(played.state().score, 3 + 1 + 2);
        EXPECT_EQ(played.state().stage, Stage::finished);
        EXPECT_EQ(played.state().winner, winner);
        EXPECT_THAT(view_of(played, Viewer::everyone()).verdict,
                    HasSubstr("scored 6, with 1 depot burnt, 1 town held and 1 force off the south edge"));
        EXPECT_FALSE(played.play_step());
    }
}

TEST(Secrets, OneSidesViewIsTheSameWhateverTheOthersUnseenOrders) {
    for (const Side side : both_sides) {
        const auto play = [&](const std::vector<std::string>& secret_orders) {
            Campaign played = valley({"A1", "H1"}, {"A2", "H8"}, "[house_rules]\nsight.three = 0");
            std::vector<View> views;
            for (const std::string& square : secret_orders) give(played, side == invader ? 3 : 1, {.to = at(square)});
            views.push_back(view_of(played, Viewer::of(side)));
            turn(played, {{0, "A2"}});
            played.fight(MeetingId(0));
            played.enter("battle A2 computer");
            played.enter("suggest", side_seat(side));
            views.push_back(view_of(played, Viewer::of(side)));
            views.push_back(view_of(played, Viewer::everyone()));
            return std::pair(views, view_of(played, Viewer::umpire()));
        };
        const auto still = play({});
        const auto moved = play({"G1", "H5", "H2", "G6"});
        EXPECT_TRUE(still.first == moved.first);
        EXPECT_FALSE(still.second == moved.second);
    }
}

TEST(Secrets, ADispatchNamesNoUnseenForce) {
    Campaign played = valley({"A1"}, {"H8"});
    turn(played, {{0, "A2"}, {1, "H7"}});
    const std::string text = dispatch_text(played.theatre(), view_of(played, Viewer::of(invader)));
    EXPECT_THAT(text, HasSubstr("U A1 reached A2"));
    EXPECT_THAT(text, testing::Not(testing::AnyOf(HasSubstr("H7"), HasSubstr("H8"))));
}

TEST(Verdict, TheScoreFollowsATownWhileOtherBattlesWait) {
    Campaign played = valley({"C1", "G1"}, {"C2", "G2"});
    turn(played, {{0, "C2"}, {1, "G2"}});
    settle(played, {invader});
    ASSERT_TRUE(played.next_meeting());
    EXPECT_EQ(view_of(played, Viewer::everyone()).score, 1 + 2);
}

TEST(Computer, DoesNotRepeatAnAttackThatFailed) {
    Campaign played = valley({"E1"}, {"E2"}, no_recovery);
    played.enter("Union suggest");
    EXPECT_EQ(force(played, 0).orders.to, at("E2"));
    turn(played);
    settle(played, {defender});
    played.enter("Union suggest");
    EXPECT_NE(force(played, 0).orders.to, at("E2"));
}

TEST(Computer, SendsNoRemnantAgainstADivisionThatItCanSee) {
    Campaign played = valley({"E1"}, {"E2"});
    played.enter("stands 11 0");
    played.enter("Union suggest");
    EXPECT_NE(force(played, 0).orders.to, at("E2"));
}

TEST(Computer, WithdrawsInGoodOrderOnceTheDayIsLost) {
    const auto routs = [](int percent) {
        int count = 0;
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            Campaign played = valley({"F1"}, {"F2"}, fmt::format("[house_rules]\nbattle.gives_up = {}", percent), seed);
            turn(played, {{0, "F2"}});
            played.enter("battle F2 computer");
            count += played.state().meetings.front().broke ? 1 : 0;
        }
        return count;
    };
    EXPECT_LT(routs(20), routs(0));
}

TEST(Marching, PassesItsWaypointsInOrderAndLosesNoPaceOnARoad) {
    Campaign played = valley({"C1", "F1"}, {"H8"});
    played.enter("Union 1 to C6 via C2; 2 to F1 via H1");
    Path first;
    Path second;
    for (int turns = 0; turns < 4; ++turns) {
        turn(played);
        first.push_back(force(played, 0).at);
        second.push_back(force(played, 1).at);
    }
    EXPECT_EQ(first, (Path{at("C3"), at("C5"), at("C6"), at("C6")}));
    EXPECT_EQ(second, (Path{at("G1"), at("H1"), at("G1"), at("F1")}));
    EXPECT_EQ(force(played, 1).orders, March());
}

TEST(Stance, ToHoldHaltsShortOfTheEnemyButFightsWhereItStands) {
    Campaign played = valley({"C1"}, {"C3"});
    played.enter("Union 1 to C5 hold");
    turn(played);
    EXPECT_EQ(force(played, 0).at, at("C2"));
    EXPECT_TRUE(played.state().meetings.empty());
    EXPECT_THAT(news_for(played, Viewer::of(invader)), HasSubstr("found the enemy at C3, and halted"));
    turn(played, {{1, "C2"}});
    EXPECT_EQ(played.state().meetings.at(0).at, at("C2"));
}

TEST(Stance, ToWithdrawRefusesBattleOnlyWhenOutnumberedAndScoresNothing) {
    for (const int stands : {7, 8}) {
        Campaign played = valley({"F1"}, {"F2"});
        played.enter(fmt::format("stands 11 {}", stands));
        played.enter("Confederate 1 withdraw if outnumbered");
        turn(played, {{0, "F2"}});
        EXPECT_EQ(played.state().meetings.at(0).settled, stands == 8 ? Settled::refused : Settled::not_yet);
        EXPECT_EQ(force(played, 1).at, at(stands == 8 ? "F3" : "F2"));
        EXPECT_EQ(view_of(played, Viewer::everyone()).score, 0);
        EXPECT_EQ(played.state().battles_fought(), 0);
    }
}

TEST(Stance, ToWithdrawIsNoUseWithNoWayOut) {
    Campaign played = valley({"C3", "C5", "C2"}, {"C4"});
    played.enter("Confederate 1 withdraw");
    turn(played, {{0, "C4"}, {2, "C3"}});
    EXPECT_TRUE(played.state().meetings.at(0).open());
}

TEST(Meeting, ThatIsHopelessNeedsNoTable) {
    Campaign played = valley({"F1", "G1"}, {"F2"}, "[house_rules]\noverrun = { odds = 200, loses = 100, costs = 0 }");
    turn(played, {{0, "F2"}});
    EXPECT_EQ(played.state().turn, 2);
    EXPECT_THAT(news_for(played, Viewer::everyone()),
                HasSubstr("Confederate side was overrun, with 8 stands against 16"));
    EXPECT_EQ(force(played, 2).fate, Fate::destroyed);
    EXPECT_EQ(played.state().score, played.theatre().rules.destroyed_points);
}

TEST(Verdict, CountsBattlesAndDestroyedForcesForBothSides) {
    Campaign played = valley({"F1", "H1"}, {"F2"}, no_recovery);
    turn(played, {{0, "F2"}});
    settle(played, {defender, false, {{first_invader, 4}, {second_invader, 4}}});
    EXPECT_EQ(played.state().score, -2 - 3);
}

TEST(Wording, ADispatchTellsWhoMetWhoFollowsAndWhatFell) {
    Campaign played = valley({"F1", "G1"}, {"F2"});
    turn(played, {{0, "F2"}});
    settle(played, {defender, true, {{first_invader, 3}}});
    EXPECT_THAT(dispatch_lines(played.theatre(), view_of(played, Viewer::everyone()), 1),
                testing::IsSupersetOf({"At F2, U F1 met C F2. Coming up: U G1 from G1.",
                                       "The battle at F2 was won by the Confederate side, and the loser was forced to "
                                       "withdraw. Stands lost on the field: Union 3, Confederate 0."}));
}

TEST(Wording, NamesEachKindOfStep) {
    Campaign played = valley({"F1"}, {"F2"});
    played.enter("Confederate computer on");
    turn(played, {{0, "F2"}});
    played.set_table(MeetingId(0), played.table_of(MeetingId(0)));
    played.fight(MeetingId(0));
    settle(played, {});
    std::vector<std::string> steps;
    for (std::size_t i = 1; i < played.states().size(); ++i)
        steps.push_back(step_text(played.theatre(), played.steps()[i], played.states()[i - 1], played.states()[i]));
    EXPECT_THAT(steps, testing::ElementsAre("the change of who commands", "the orders for U F1",
                                            "the sealing of the orders", "the sealing of the orders",
                                            "the marches of turn 1", "the edited table for the battle at F2",
                                            "the start of the battle at F2", "the result of the battle at F2"));
}

TEST(Shipped, HasSevenForcesAgainstFiveAndEastonAmongFiveDepots) {
    const Theatre theatre = read_theatre(shipped_campaign(), "shipped");
    EXPECT_EQ(std::ranges::count(theatre.starts[invader], 0, &Square::y), 7);
    EXPECT_EQ(theatre.starts[defender].size(), 5U);
    EXPECT_EQ(theatre.country.towns.size(), 8U);
    EXPECT_EQ(theatre.country.depots.size(), 5U);
    EXPECT_EQ(std::ranges::count(theatre.country.depots, "Easton", &Site::name), 1);
}

TEST(Shipped, ComputerCampaignsEndWithEveryStandAccountedFor) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Campaign played(begin_campaign(shipped_campaign(), "shipped", seed));
        while (played.play_step()) expect_stands_accounted_for(played);
        EXPECT_EQ(played.state().turn, 12);
        EXPECT_EQ(Campaign(played.whole()).state(), played.state());
    }
}

TEST(Shipped, AThousandComputerCampaignsAreCloseDecidedAndFitAClubsTable) {
#ifndef NDEBUG
    GTEST_SKIP() << "A thousand campaigns need an optimized build.";
#endif
    const Balance balance = simulate_campaigns(shipped_campaign(), "shipped", 1, 1'000);
    EXPECT_LE(balance.draws(), 150);
    EXPECT_GE(balance.wins.first, 300);
    EXPECT_GE(balance.wins.second, 300);
    EXPECT_GE(balance.battles, 5'000);
    EXPECT_LE(balance.battles, 9'000);
    EXPECT_LT(balance.routs * 2, balance.battles);
}

}  // namespace
}  // namespace adjutant::campaign
