#include "core/campaign/battlefield.h"
#include "core/campaign/turn.h"
#include "core/play/computer.h"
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
    EXPECT_THROW(played.give_orders(ForceId(0), {.to = at("E4")}), InputError);
    played.give_orders(ForceId(0), {.to = at("E5")});
    EXPECT_THAT(view_of(played, Viewer::umpire()).sides.first.forces[0].route,
                testing::Contains(Path{at("C4"), at("C5")}));
}

TEST(Marching, WaitsForBothSidesOrders) {
    Campaign played = valley({"C1"}, {"H8"});
    played.seal_orders(invader);
    EXPECT_THROW(played.resolve_turn(), InputError);
    played.set_computer(defender, true);
    played.resolve_turn();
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
    played.give_orders(ForceId(3), {.supports = false});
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
    Meeting meeting{.turn = 1,
                    .contingents = {{ForceId(0), Arrival::present, {{0, UnitNumber(11), 3}}},
                                    {ForceId(7), Arrival::present, {{0, UnitNumber(12), 4}}}}};
    for (int n = 0; n < country.width * country.height; ++n) {
        meeting.at = {n % country.width, n / country.width};
        if (country.steps_from(meeting.at).empty()) continue;
        const Scenario table = scenario_for(theatre, meeting, 1);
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
        TurnRules(theatre, seed, state, news).set_up();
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

TEST(Aftermath, ReturnsSevenInTenToTheWinnerAndHalfToOthers) {
    Campaign played = valley({"F1"}, {"F2"});
    turn(played, {{0, "F2"}});
    const auto share = [&](std::optional<Side> winner) {
        int returned = 0;
        for (std::uint64_t seed = 0; seed < 500; ++seed) {
            State state = played.state();
            std::vector<News> news;
            TurnRules(played.theatre(), seed, state, news)
                .settle(MeetingId(0), {winner, false, {{first_invader, 4}}}, Settled::typed);
            returned += state.forces.at(0).strength() - 4;
        }
        return returned / 2000.0;
    };
    EXPECT_NEAR(share(invader), 0.7, 0.04);
    EXPECT_NEAR(share(defender), 0.5, 0.04);
    EXPECT_NEAR(share({}), 0.5, 0.04);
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
    EXPECT_EQ(force(shut, 3).lost, 8);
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
    EXPECT_THROW(played.carry_back(MeetingId(0)), InputError);
    while (play_step(session)) continue;
    Battle battle = session.battle();
    played.carry_back(MeetingId(0));
    EXPECT_THROW(played.carry_back(MeetingId(0)), InputError);
    PerSide<int> lost;
    for (const Unit& unit : battle.units) lost[unit.side] += unit.lost.total();
    EXPECT_GT(lost.first + lost.second, 0);
    EXPECT_EQ(force(played, 0).strength(), 8 - lost.first);
    EXPECT_EQ(force(played, 1).strength(), 8 - lost.second);

    battle.units.front().presence = Presence::gone;
    battle.units.front().stands = {{4}};
    EXPECT_EQ(result_of(played.state().meetings.front(), battle).lost.at(first_invader), 0);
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
    EXPECT_EQ(played.state().score, 3);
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
        EXPECT_THROW(played.give_orders(ForceId(2), {.leaves = true}), InputError);
        played.give_orders(ForceId(1), {.leaves = true});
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
            for (const std::string& square : secret_orders)
                played.give_orders(ForceId(side == invader ? 3 : 1), {.to = at(square)});
            views.push_back(view_of(played, Viewer::of(side)));
            turn(played, {{0, "A2"}});
            played.fight(MeetingId(0));
            played.settle_by_computer(MeetingId(0));
            played.suggest_orders(side);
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
    EXPECT_EQ(view_of(played, Viewer::everyone()).score, 1);
}

TEST(Computer, SendsNoRemnantAgainstADivisionThatItCanSee) {
    for (const int lost : {0, 3}) {
        Campaign played = valley({"E1"}, {"E2"}, no_recovery);
        turn(played, {{0, "E2"}});
        settle(played, {defender, false, {{first_invader, lost}, {UnitNumber(first_invader.value + 1), lost}}});
        played.suggest_orders(invader);
        EXPECT_EQ(force(played, 0).orders.to == at("E2"), lost == 0);
    }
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
    played.set_computer(defender, true);
    turn(played, {{0, "F2"}});
    played.set_table(MeetingId(0), played.table_of(MeetingId(0)));
    played.fight(MeetingId(0));
    settle(played, {});
    std::vector<std::string> steps;
    for (std::size_t i = 1; i < played.states().size(); ++i)
        steps.push_back(step_text(played.theatre(), played.states()[i - 1], played.states()[i]));
    EXPECT_THAT(steps, testing::ElementsAre("the change of who commands", "the orders for U F1",
                                            "the sealing of the orders", "the sealing of the orders",
                                            "the marches of turn 1", "the edited table for the battle at F2",
                                            "the start of the battle at F2", "the result of the battle at F2"));
}

TEST(Shipped, HasSevenForcesAgainstFiveAndEastonAmongFiveDepots) {
    const Theatre theatre = read_theatre(shipped_campaign(), "shipped");
    EXPECT_EQ(
        std::ranges::count_if(theatre.forces, [](const ForcePlan& f) { return f.side == invader && f.at.y == 0; }), 7);
    EXPECT_EQ(std::ranges::count(theatre.forces, defender, &ForcePlan::side), 5);
    EXPECT_EQ(theatre.country.towns.size(), 8U);
    EXPECT_EQ(theatre.country.depots.size(), 5U);
    EXPECT_EQ(std::ranges::count(theatre.country.depots, "Easton", &Site::name), 1);
}

void expect_stands_accounted_for(const Campaign& played) {
    const State& state = played.state();
    List<ForceId, int> fallen(state.forces.size());
    for (const Meeting& meeting : state.meetings) {
        for (const Contingent& part : meeting.contingents)
            fallen[part.force] += part.total(&Troop::lost) - part.total(&Troop::returned);
    }
    for (const ForceId id : ids_of(state.forces)) {
        const Force& now = state.forces[id];
        const int left = played.theatre().forces[id].full_strength() - fallen[id] + now.regained;
        EXPECT_EQ(now.strength(), now.fate == Fate::surrendered ? 0 : left);
    }
}

TEST(Shipped, ComputerCampaignsEndWithEveryStandAccountedFor) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Campaign played(begin_campaign(shipped_campaign(), "shipped", seed));
        while (played.play_step()) expect_stands_accounted_for(played);
        EXPECT_EQ(played.state().turn, 12);
        EXPECT_EQ(read_state(played.records().back().state, played.theatre()), played.state());
    }
}

TEST(Shipped, EachSideWinsOneComputerCampaignInFiveOrMore) {
#ifndef NDEBUG
    GTEST_SKIP() << "A hundred campaigns need an optimized build.";
#endif
    constexpr int campaigns = 100;
    PerSide<int> wins;
    for (std::uint64_t seed = 1; seed <= campaigns; ++seed) {
        Campaign played(begin_campaign(shipped_campaign(), "shipped", seed));
        while (played.play_step()) expect_stands_accounted_for(played);
        ASSERT_EQ(played.state().stage, Stage::finished);
        if (const std::optional<Side> winner = played.state().winner) ++wins[*winner];
    }
    EXPECT_GE(wins.first, campaigns / 5);
    EXPECT_GE(wins.second, campaigns / 5);
}

}  // namespace
}  // namespace adjutant::campaign
