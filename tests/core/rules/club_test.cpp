#include <gmock/gmock.h>

#include "core/play/game/automatic_steps.h"
#include "core/play/game/book_change.h"
#include "core/text/errors.h"
#include "core/view/sheet.h"
#include "tests/support/club_table.h"
#include "tests/support/drill.h"
#include "tests/support/replay.h"

namespace adjutant::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string volley = action("Open fire", R"(role = "fire"
reach = 12
pool = { dice = "unit.stands - unit.hits", sides = 6, hit_on = "4 + cover", save_on = "target.armour" }
result = [{ from = 1, say = "hit", target = { hits = "score" } }])");

const std::string brawl = action("Brawl", R"(role = "melee"
reach = 0
ask = { general = "Is a general with it?" }
opposed = { dice = 1, sides = 4, times = "unit.skill", add = "general + 3 * flank" }
result = [
  { to = -1, say = "loses", unit = { stands = -1 } },
  { from = 1, say = "wins", target = { fall_back = 4, then = "Nerve" } },
])");

const std::string nerve = action("Nerve", R"(role = "morale"
sum = { dice = 2, sides = 6, add = "unit.skill - unit.hits" }
result = [
  { to = 5, say = "runs", unit = { leaves = true } },
  { from = 6, to = 8, say = "wavers", unit = { hits = 1 } },
])");

/// An action whose one result always comes up.
std::string surely(std::string_view name, std::string_view effects, std::string_view more = {}) {
    return action(name,
                  fmt::format("{}\nsum = {{ dice = 0, sides = 6 }}\nresult = [{{ unit = {{ {} }} }}]", more, effects));
}

TEST(ClubOdds, APoolIsBinomialInTheDiceThatHitAndAreNotSaved) {
    const Scenario scenario = fought_by(small_book(volley));
    // Half hit and a third of those are saved, so each of four dice scores one time in three.
    expect_scores(scores_of(scenario, "open fire", 11, 51), 0, {16, 32, 24, 8, 1}, 81);
    // In the wood, two in nine.
    expect_scores(scores_of(scenario, "open fire", 12, 52), 0, {2401, 2744, 1176, 224, 16}, 6561);
    expect_scores(scores_of(scenario, "open fire", 12, 52, {{"cover", 0}, {"target.armour", 7}, {"unit.hits", 2}}), 0,
                  {1, 2, 1}, 4);
    expect_scores(scores_of(scenario, "open fire", 11, 51, {{"unit.hits", 5}}), 0, {1}, 1);
}

TEST(ClubOdds, ASumIsItsDiceAndWhatIsAddedRoundedDown) {
    const Scenario scenario = fought_by(small_book(nerve), "stats = { skill = -1.5 }");
    const std::vector<double> two_dice{1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1};
    expect_scores(scores_of(scenario, "Nerve", 12, 0), 4, two_dice, 36);
    expect_scores(scores_of(scenario, "Nerve", 13, 0), 2, two_dice, 36);
    expect_scores(scores_of(scenario, "Nerve", 11, 0), 0, two_dice, 36);
    EXPECT_NEAR(exact_odds(muster(scenario), query(OddsKind::morale, {12})).passes, 21.0 / 36, 1e-12);
}

TEST(ClubOdds, AFormulaReadsAGradeAsStepsAboveRegular) {
    const std::string book = small_book(action("Nerve", R"(sum = { dice = 0, sides = 6, add = "unit.grade" }
result = [{ say = "done" }])"));
    for (const auto& [grade, steps] : {std::pair{"raw", -1}, {"regular", 0}, {"veteran", 1}, {"elite", 2}})
        expect_scores(scores_of(fought_by(book, fmt::format("grade = '{}'", grade)), "Nerve", 11, 0), steps, {1}, 1);
}

TEST(ClubOdds, InAnOpposedThrowEachSideHasItsOwnFactsAndOnlyTheAttackerTheFlank) {
    const Scenario scenario = fought_by(small_book(brawl + nerve));
    const std::vector<double> difference{1, 2, 3, 4, 3, 2, 1};
    expect_scores(scores_of(scenario, "brawl", 11, 51), -6, difference, 16, 2);
    expect_scores(scores_of(scenario, "brawl", 11, 51, {{"flank", 1}, {"general", 1}}), -2, difference, 16, 2);
    expect_scores(scores_of(scenario, "brawl", 11, 51, {{"target.general", 1}}), -7, difference, 16, 2);
    // d4 x 3 against d4 x 2 wins 11 times in 16, and ties at 6.
    const OddsReport report = exact_odds(muster(fought_by(small_book(brawl + nerve), "stats = { skill = 3 }")),
                                         query(OddsKind::melee, {11}, {51}));
    EXPECT_NEAR(report.attacker_wins, 11.0 / 16, 1e-12);
    EXPECT_NEAR(report.defender_wins, 4.0 / 16, 1e-12);
}

/// Each side throws a die in turn, the attacker's at +1, and the lower loses by `defeat`.
std::string duel(std::string_view defeat) {
    return "[track.total]\nmost = 20\n" + action("Strike", R"(role = "melee"
reach = 0
sum = { dice = 1, sides = 6, add = 1 }
result = [{ say = "throws", unit = { total = "score" }, target = { then = "Parry" } }])") +
           action("Parry", fmt::format(R"(reach = 0
by = "call"
sum = {{ dice = 1, sides = 6 }}
result = [{{ to = "target.total - 1", unit = {{ {0} }}, target = {{ total = -20 }} }},
          {{ to = "target.total", target = {{ total = -20 }} }},
          {{ from = "target.total + 1", target = {{ total = -20, {0} }} }}])",
                                       defeat));
}

TEST(ClubOdds, AMeleeIsFollowedThroughEveryActionThatItCallsFor) {
    for (const char* defeat : {"fall_back = 1", "stands = -1", "leaves = true"}) {
        // 12 is nowhere near 53 on the map.
        const OddsReport report =
            exact_odds(muster(fought_by(small_book(duel(defeat)))), query(OddsKind::melee, {12}, {53}));
        EXPECT_NEAR(report.attacker_wins, 21.0 / 36, 1e-12) << defeat;
        EXPECT_NEAR(report.defender_wins, 10.0 / 36, 1e-12) << defeat;
    }
}

TEST(ClubOdds, AnOpposedThrowIsWonAsItsRowsSay) {
    const auto odds = [](const std::string& rows) {
        const std::string book =
            action("Fight", "role = 'melee'\nreach = 0\nopposed = { dice = 1, sides = 6, add = 'active' }\nresult = [" +
                                rows + "]") +
            surely("Yield", "stands = -1", "by = 'call'");
        const OddsReport report = exact_odds(muster(fought_by(small_book(book))), query(OddsKind::melee, {11}, {51}));
        return std::pair(std::lround(report.attacker_wins * 36), std::lround(report.defender_wins * 36));
    };
    EXPECT_EQ(odds("{ to = -1, target = { stands = -1 } }, { from = 1, unit = { stands = -1 } }"), std::pair(10L, 21L));
    EXPECT_EQ(odds("{ to = 0, unit = { stands = -1 } }, { from = 1, target = { stands = -1 } }"), std::pair(21L, 15L));
    EXPECT_EQ(odds("{ from = 0, to = 0, target = { then = 'Yield' } }"), std::pair(26L, 10L));
}

TEST(ClubOdds, FireThatIsNoPoolCountsWhatItDoesToItsTargetOrIsRefused) {
    const auto odds = [](const std::string& effects, const std::string& more = {}) {
        const std::string shoot =
            action("Shoot", "role = 'fire'\nreach = 12\nsum = { dice = 1, sides = 6 }\nresult = [{ from = 2, " +
                                effects + " }]");
        return exact_odds(muster(fought_by(small_book(shoot + more))), query(OddsKind::fire, {11}, {53}));
    };
    const auto sixths = [](const OddsReport& report) {
        std::vector<long> counts;
        counts.reserve(report.hits.size());
        for (const double chance : report.hits) counts.push_back(std::lround(chance * 6));
        return counts;
    };
    const std::string wound =
        action("Wound", "reach = 99\nby = 'call'\nsum = { dice = 0, sides = 6 }\nresult = [{ target = { hits = 2 } }]");
    EXPECT_THAT(sixths(odds("target = { hits = 'ceil(score / 2)' }")), ElementsAre(1, 1, 2, 2));
    EXPECT_THAT(sixths(odds("unit = { then = 'Wound' }", wound)), ElementsAre(1, 0, 5));
    const OddsReport stands = odds("target = { stands = '-(score > 4)' }");
    EXPECT_THAT(sixths(stands), ElementsAre(4, 2));
    EXPECT_THAT(stands.counted, ElementsAre("0 stands taken off", "1 stand taken off"));
    EXPECT_THAT([&] { odds("target = { fall_back = 2 }"); },
                ::testing::ThrowsMessage<InputError>(HasSubstr("odds FILE action \"Shoot\"")));
}

TEST(ClubOdds, ATestThatIsThrownAgainIsPassedByEitherThrow) {
    const std::string book =
        action("Nerve",
               "role = 'morale'\nsum = { dice = 1, sides = 6 }\nresult = [{ to = 3, unit = { then = 'Again' } }]") +
        action("Again", "by = 'call'\nsum = { dice = 1, sides = 6 }\nresult = [{ to = 3, unit = { fall_back = 6 } }]");
    const OddsReport report = exact_odds(muster(fought_by(small_book(book))), query(OddsKind::morale, {11}));
    EXPECT_NEAR(report.passes, 0.75, 1e-12);
    EXPECT_EQ(report.level, 75);
}

TEST(ClubOdds, WhatEveryResultOfATestClearsNeitherPassesNorFailsIt) {
    const std::string book =
        action("Nerve", R"(role = "morale"
sum = { dice = 1, sides = 6 }
result = [{ to = 2, unit = { hurt = -1, fall_back = 2 } }, { from = 3, unit = { hurt = -1 } }])") +
        action("Hurt", "reach = 9\nsum = { dice = 0, sides = 6 }\nresult = [{ target = { hurt = 1 } }]") +
        "[track.hurt]\nmost = 1\nstart = 1";
    EXPECT_NEAR(exact_odds(muster(fought_by(small_book(book))), query(OddsKind::morale, {11})).passes, 4.0 / 6, 1e-12);
}

TEST(Club, TheWinnerThatALineNamesIsTheOneThatWins) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        for (const auto& [winner, loser] : {std::pair{"attacker", 51}, {"defender", 11}}) {
            Table table(fought_by(small_book(duel("stands = -1"))), seed);
            table.enter("next", "next", std::string("11 strike 51 winner ") + winner);
            EXPECT_EQ(std::pair(table[loser].lost.total(), table[62 - loser].lost.total()), std::pair(1, 0));
        }
    }
    ClubTable table(duel("stands = -1"));
    EXPECT_THAT(table.refusal("11 strike 51 throw 6 throw 1 winner defender"),
                HasSubstr("make the attacker the winner"));
    EXPECT_THAT(table.refusal("11 strike 51 throw 6 winner defender"), HasSubstr("attacker the winner"));
    EXPECT_THAT(table.refusal("11 strike 51 throw 3 throw 4 winner attacker"), HasSubstr("nobody is the winner"));
}

TEST(Club, AThrowGoesToTheSideThatItIsGivenFor) {
    for (const char* throws : {"5 2", "5 throw 2", "5 dice 2", "dice 5 throw 2", "throw 5 dice 2", "throw 51 2 throw 5",
                               "dice 51 2 throw 11 5", "2 throw 11 5", "throw 2 dice 11 5"}) {
        ClubTable table(duel("stands = -1"));
        table.enter(std::string("11 strike 51 ") + throws);
        EXPECT_EQ(line_of(table.session.steps().back(), Viewer::umpire()), "11 strike 51 throw 11 5 throw 51 2")
            << throws;
    }
    EXPECT_THAT(ClubTable(duel("stands = -1")).enter("11 strike 51 throw 51 2").log(),
                HasSubstr("against 11: threw 2"));
}

TEST(Club, AUnitInACloseLineFallsBackJustAsFarAsItIsTold) {
    Scenario scenario = fought_by(small_book(surely("Recoil", "fall_back = 1")));
    auto& line = scenario.sides.first.brigades[0].units;
    line[1].at = Point{inches(26), inches(29)};
    line[2].at = Point{inches(16.25), inches(29)};
    Table table(scenario);
    table.enter("next", "next", "11 recoil");
    EXPECT_EQ(table[11].pose.at, (Point{inches(20), inches(28)}));
    EXPECT_THAT(table.log(), HasSubstr("falls back 1″"));
}

TEST(Club, AnActionWithNoDiceLeavesAThrowToTheOneThatItCallsFor) {
    ClubTable table(
        surely("Pray", "then = 'Luck'") +
        action("Luck", "by = 'call'\nsum = { dice = 1, sides = 4 }\nresult = [{ unit = { hits = 'score' } }]"));
    table.enter("11 pray throw 3");
    EXPECT_EQ(table.hits(11), 3);
    expect_log_plays_again(table.session);
}

TEST(Club, ALineGivesAPoolByItsCountsOrItsDiceAndTheActionByItsRoleOrName) {
    ClubTable table(volley);
    EXPECT_THAT(table.refusal("11 fire 51 hits 5"), HasSubstr("4"));
    EXPECT_THAT(table.refusal("11 fire 53"), HasSubstr("the range is 12″"));
    EXPECT_THAT(table.refusal("51 fire 11"), HasSubstr("other side"));
    table.enter("11 fire 51 hits 3 saves 1", "12 open fire 52 dice 6,5,4,5 dice 1,6,6");
    EXPECT_THAT((std::array{table.hits(51), table.hits(52)}), ElementsAre(2, 1));
    EXPECT_THAT(table.refusal("11 fire 51"), HasSubstr("has acted"));
}

TEST(Club, TheWorkingNamesEachTermAndOnlyWhatTheMapCannotTellIsOffered) {
    ClubTable table(volley + brawl + nerve);
    table.enter("12 correct hits 1");
    EXPECT_THAT(table.asks("12 fire 52"),
                AllOf(HasSubstr("Stands = 4\nHits = −1\nDice = 3"), HasSubstr("Cover = +1\nHits on = 5"),
                      HasSubstr("Saves on (target's armour) = 5")));
    EXPECT_THAT(table.after("12 fire 52").facts, ::testing::IsEmpty());
    EXPECT_EQ(table.after("11 melee 51").facts.size(), 2U);
    table.enter("set map off");
    EXPECT_EQ(table.after("12 fire 52").facts.size(), 1U);
}

TEST(Club, AScenariosCardCallsTheBooksMoraleTest) {
    Scenario scenario = fought_by(small_book(surely("Nerve", "hits = 2", "role = 'morale'\nby = 'call'") +
                                             "[[deck]]\nname = 'Fate'\nphase = 'Move'\ncards = [{ title = 'Calm' }]"));
    scenario =
        read_scenario(write_scenario(scenario) + "[[card]]\ndeck = 'Fate'\ntitle = 'Panic'\nnumbers = [12]\n", "test");
    Table table(scenario);
    table.enter("next");
    table.choose("Panic").choose("Calm");
    EXPECT_THAT(table.log(), HasSubstr("12: hits +2"));
    EXPECT_THAT(table.log(), ::testing::Not(HasSubstr("11: hits")));
}

TEST(Club, TheReferenceAndTheRosterAreInWords) {
    ClubTable table(action("Ram home", R"(reach = 12
sum = { dice = 2, sides = 6, add = "-unit.grade + max(0, cover ? 1 : 2) " }
result = [{ from = 9, target = { hull = "-score", hits = 1 } }])") +
                    "[track.hull]\nmost = 4\nstart = 4\nempty = { leaves = true }");
    std::string text;
    for (const ReferenceSection& section : quick_reference(table.battle(), table.session.rules())) {
        for (const std::string& line : section.lines) text += line;
        for (const Grid& grid : section.grids) text += grid.rows[0].back();
    }
    EXPECT_THAT(text, AllOf(HasSubstr("2d6 − its grade + (max(0, if cover then 1 else 2))"),
                            HasSubstr("hull down by the score"), ::testing::Not(HasSubstr("his report"))));
    const BattleView view = view_of(table.battle(), table.session.rules(), Viewer::umpire());
    EXPECT_EQ(all_units(view)[0]->key_number + all_units(view)[0]->key_label, "4/4hull");
    table.enter("12 \"Ram home\" 52 dice 1,1");
    EXPECT_THAT(table.log(), HasSubstr("Ram home"));
}

TEST(Club, TwoLinkedThrowsCanSayBeatenByDouble) {
    const std::string book = "[track.total]\nmost = 20\n" + action("Strike", R"(reach = 0
sum = { dice = 1, sides = 6 }
result = [{ unit = { total = "score" }, target = { then = "Reply" } }])") +
                             action("Reply", R"(reach = 0
by = "call"
sum = { dice = 1, sides = 6 }
result = [{ to = "target.total / 2", unit = { leaves = true }, target = { total = -20 } },
          { from = "target.total / 2 + 1", target = { total = -20 } }])");
    for (const int reply : {2, 3}) {
        ClubTable table(book);
        table.enter(fmt::format("11 strike 51 dice 5 dice {}", reply));
        EXPECT_EQ(table[51].on_table(), reply == 3);
    }
}

TEST(Club, AResultCallsTheNextActionAtOnceInTheSameStep) {
    ClubTable table(brawl + nerve);
    const int head = table.session.head();
    table.enter("11 melee 51 throw 2-2 general yes test 1,2");
    EXPECT_EQ(table[51].presence, Presence::gone);
    EXPECT_EQ(table.session.head(), head + 1);
    EXPECT_THAT(table.log(), AllOf(HasSubstr("51 falls back 4″"), HasSubstr("threw 3 (1 2) + 2 = 5: runs")));
}

TEST(Club, ATestIsGivenByItsTotalItsResultOrAsAPassOrFail) {
    ClubTable table(nerve);
    table.enter("11 test pass", "12 test fail", "13 nerve runs", "51 test 6 anyway");
    EXPECT_THAT((std::array{table.hits(11), table.hits(12), table.hits(51)}), ElementsAre(0, 1, 1));
    EXPECT_EQ(table[13].presence, Presence::gone);
}

TEST(Club, RealDiceOfAnySizeAreTypedAtTheDesk) {
    ClubTable table(
        action("Luck", "sum = { dice = 1, sides = 20 }\nresult = [{ from = 17, unit = { hits = \"score - 16\" } }]"));
    table.keys("11_19").keys("12_3");
    EXPECT_EQ(table.hits(11), 3);
    EXPECT_THAT(table.log(), HasSubstr("threw 3: no effect"));
}

TEST(Club, OfTwoActionsWithOneRoleTheLineAndTheDeskTakeTheOneThatApplies) {
    const auto shot = [](const char* name, const char* when, int hits) {
        return action(name, fmt::format("role = \"fire\"\nreach = 8\nwhen = \"{}\"\nsum = {{ dice = 0, sides = 6 "
                                        "}}\nresult = [{{ target = {{ hits = {} }} }}]",
                                        when, hits));
    };
    const std::string shots = shot("Musket", "unit.is_foot", 1) + shot("Ball", "unit.is_gun and distance > 6", 2) +
                              shot("Canister", "unit.is_gun and distance <= 6", 4);
    ClubTable by_keys(shots);
    by_keys.keys("13");
    EXPECT_EQ(by_keys.hits(53), 4);
    ClubTable by_line(shots);
    by_line.enter("13 fire 53");
    EXPECT_EQ(by_line.hits(53), 4);
}

TEST(Club, WhatIsLeftOverAtTheEndOfATrackCarriesOn) {
    ClubTable table("[track.dead]\nmost = 3\nfull = { dead = -3, stands = -1 }\n" + surely("Plague", "dead = 7"));
    table.enter("11 plague", "13 plague");
    EXPECT_EQ(table[11].stands.total(), 2);
    EXPECT_EQ(table.counter(Owner::unit, "track.dead"), 1);
    EXPECT_EQ(table[13].presence, Presence::gone);
}

TEST(Club, ASidesTrackActsOnAllItsUnitsAndClearsInItsOwnPhase) {
    ClubTable table("[track.will]\nof = \"side\"\nmost = 2\nstart = 2\nclears = \"Move\"\nempty = { hits = 1 }\n" +
                    surely("Doubt", "will = -1"));
    table.enter("11 doubt", "12 doubt", "13 doubt");
    EXPECT_THAT((std::array{table.hits(11), table.hits(13), table.hits(51)}), ElementsAre(1, 1, 0));
    EXPECT_EQ(table.enter("next", "next").counter(Owner::side, "track.will"), 0);
    EXPECT_EQ(table.enter("next", "next", "next").counter(Owner::side, "track.will"), 2);
}

TEST(Club, AUnitWithAllItsStandsInTheZoneCanComeBack) {
    ClubTable table(surely("Scatter", "to_zone = 9") + surely("Gather", "from_zone = 2"), "zone = \"Rear\"");
    EXPECT_EQ(table.enter("12 scatter")[12].presence, Presence::emptied);
    table.enter("12 gather anyway");
    EXPECT_TRUE(table[12].on_table());
    EXPECT_EQ(table[12].in_zone.total(), 2);
}

TEST(Club, SixteenTracksAreKeptAndShownOnTheSheet) {
    std::string tracks;
    for (int track = 1; track < 16; ++track) tracks += fmt::format("[track.t{}]\nmost = 3\n", track);
    ClubTable table(tracks + surely("Last", "t15 = 2"));
    const Session reopened(table.enter("11 last").session.saved());
    EXPECT_TRUE(reopened.battle() == table.battle());
    EXPECT_THAT(sheets_of(reopened.battle(), reopened.rules(), Viewer::umpire())[0].units[0].tracks,
                ::testing::Contains(Track{"T15", 3, 2, {"1", "2", "3"}}));
}

TEST(Club, CardsAreDrawnUntilOneStopsAndCallOnEveryUnitThatTheyName) {
    ClubTable table(nerve + R"([[deck]]
name = "Fate"
phase = "Rally"
cards = [
  { title = "Panic", action = "Nerve", who = "unit.hits > 0" },
  { title = "Lull", count = 2 },
  { title = "Dusk", stop = true },
])");
    table.enter("12 correct hits 1", "53 correct hits 2", "next", "card lull", "card panic");
    EXPECT_EQ(due_orders(table.battle(), table.session.rules()).size(), 2U);
    table.enter("53 test 2", "12 test 12", "card 3");
    EXPECT_EQ(table[53].presence, Presence::gone);
    EXPECT_THAT(due_orders(table.battle(), table.session.rules()), ::testing::IsEmpty());
}

TEST(Club, ACompulsoryActionIsDueOnceForEachUnitBesidesTheOneThatItChooses) {
    ClubTable table(surely("Tire", "hits = 1", "must = true\nby = \"both\"\nwhen = \"unit.is_foot\"") + volley);
    EXPECT_EQ(due_orders(table.battle(), table.session.rules()).size(), 5U);
    table.enter("11 tire", "11 fire 51 hits 0", "next");
    EXPECT_THAT((std::array{table.hits(11), table.hits(13), table.hits(53)}), ElementsAre(1, 0, 1));
}

TEST(Club, AWildFormulaIsRefusedByNameAndLosesNothing) {
    ClubTable table(surely("Share", "hits = 1, then = \"Split\"") + surely("Split", "stands = \"-4 / unit.armour\"") +
                    action("Swarm", "pool = { dice = \"unit.stands * 99\", sides = 6, hit_on = 4 }\nresult = [{}]"));
    EXPECT_THAT(table.refusal("13 share anyway"),
                AllOf(HasSubstr("Action \"Split\", row 1, unit, stands"), HasSubstr("divides by zero")));
    EXPECT_THAT(table.refusal("11 swarm"), HasSubstr("200 at most"));
    table.enter("11 share");
    EXPECT_EQ(table.hits(11), 1);
}

TEST(Club, AChangeOfBookIsAStepThatUndoTakesBackAndTheFileKeeps) {
    ClubTable table(surely("Bleed", "hits = 1"));
    table.enter("11 bleed");
    const Battle before = table.battle();
    table.desk.set_rule_book(
        small_book("[track.new]\nmost = 2\n" + surely("Bleed", "hits = 3, new = 1") + nerve, "last_bound = 4"));
    table.enter("12 bleed", "13 test 12");
    EXPECT_THAT(table.log(), AllOf(HasSubstr("The rule book changes"), HasSubstr("Changed: new, Bleed, Nerve")));
    EXPECT_THAT((std::array{table.hits(11), table.hits(12), table.battle().last_bound}), ElementsAre(1, 3, 4));

    const auto amend = [&](std::size_t place, const char* line) {
        return Game(table.session)
            .submit(umpire_seat(), {Amendment{Amendment::Kind::replace, table.session.steps()[place].id, line}})
            .why;
    };
    EXPECT_THAT(amend(3, "next"), HasSubstr("cannot be amended"));
    EXPECT_EQ(amend(2, "52 bleed anyway"), "");
    EXPECT_THAT((std::array{table.hits(11), table.hits(52), table.hits(12)}), ElementsAre(0, 1, 3));

    Session reopened(table.session.saved());
    EXPECT_TRUE(reopened.battle() == table.battle());
    Game(reopened).go_to(3);
    EXPECT_TRUE(reopened.battle() == before);
    EXPECT_FALSE(Session(reopened.saved()).rules().declaration().action("nerve"));
}

TEST(Club, ABookThatDropsWhatTheBattleHasUsedIsRefused) {
    const ClubTable table(surely("Bleed", "hits = 1"));
    EXPECT_THAT([&] { rule_book_order(table.session.position(), small_book(nerve)); },
                ::testing::ThrowsMessage<InputError>(HasSubstr("the action \"Bleed\" is renamed, removed")));
}

TEST(Club, TheComputerPicksTheActionAndTargetWithTheBestOddsAndNeverOneThatHurtsIt) {
    const std::string feeble =
        action("Feeble",
               "reach = 9\npool = { dice = 1, sides = 6, hit_on = 6 }\nresult = [{ from = 1, target = { hits = 1 } }]");
    Drill drill(fought_by(small_book(surely("Sulk", "hits = 1") + feeble + volley)));
    drill[51].pose.at = {inches(30), inches(27)};
    drill[11].pose.at = {inches(5), inches(5)};
    EXPECT_THAT(drill.in_phase("fight").play_phase(), ElementsAre("12 open-fire 51", "13 open-fire 53"));
}

}  // namespace
}  // namespace adjutant::testing
