// Modifiers, pools, results, states and charts: their odds against hand calculation, and their play.
#include <gmock/gmock.h>

#include "core/engine/describer.h"
#include "core/text/errors.h"
#include "tests/support/club_table.h"
#include "tests/support/replay.h"

namespace adjutant::testing {
namespace {

using ::testing::AllOf;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::Pair;

const std::string marks_hits = R"(result = [{ from = 1, say = "hit", target = { hits = "score" } }])";

std::string shot(std::string_view pool, std::string_view more = {}, const std::string& rows = marks_hits) {
    return action("Shoot",
                  fmt::format("role = 'fire'\nreach = 30\npool = {{ sides = 6, {} }}\n{}\n{}", pool, more, rows));
}

std::map<int, double> shot_scores(const std::string& rest, std::vector<Stat> given = {}) {
    return scores_of(fought_by(small_book(rest)), "Shoot", 13, 53, std::move(given));
}

std::map<std::string, double> results_of(const std::string& rest, const char* name, int unit = 11, int target = 51) {
    std::map<std::string, double> results;
    for (const ScoreChance& each :
         odds_of(fought_by(small_book(rest)), name, query(OddsKind::action, {unit}, {target})))
        results[each.result] += each.chance;
    return results;
}

auto has_chance(const char* result, double chance) {
    return Pair(result, DoubleNear(chance, 1e-12));
}

TEST(BookPools, EachKeyGivesTheOddsThatAHandCalculationDoes) {
    // A half, and then a third, and then two in three are not saved.
    expect_scores(shot_scores(shot("dice = 1, hit_on = 4, wound_on = 5, save_on = 5")), 0, {8, 1}, 9);
    expect_scores(shot_scores(shot("dice = 1, hit_on = 4, reroll = 'ones'")), 0, {5, 7}, 12);
    expect_scores(shot_scores(shot("dice = 2, hit_on = 4, reroll = 'misses'")), 0, {1, 6, 9}, 16);
    expect_scores(shot_scores(shot("dice = 1, hit_on = 9, natural = true")), 0, {5, 1}, 6);
    expect_scores(shot_scores(shot("dice = 1, hit_on = 0, natural = true")), 0, {1, 5}, 6);
    expect_scores(shot_scores(shot("dice = 1, hit_on = 4, extra_on = 6")), 0, {3, 2, 1}, 6);
    // A 1 becomes any face, so each of the others comes 7 times in 36.
    expect_scores(shot_scores(shot("dice = 1, hit_on = 4, extra_on = 6, reroll = 'ones'")), 0, {15, 14, 7}, 36);
    // One die three times in four, and two dice once.
    expect_scores(shot_scores(shot("dice = 1.25, hit_on = 4, odd = true")), 0, {7, 8, 1}, 16);
    expect_scores(shot_scores(shot("dice = 1.25, hit_on = 4")), 0, {1, 1}, 2);
}

TEST(BookPools, AUnitThatLacksTheStatHasNoSave) {
    const Scenario scenario = fought_by(small_book(shot("dice = 1, hit_on = 4, save_on = 'target.armour'")));
    expect_scores(scores_of(scenario, "Shoot", 53, 12), 0, {2, 1}, 3);
    expect_scores(scores_of(scenario, "Shoot", 53, 13), 0, {1, 1}, 2);
}

TEST(BookModifiers, UnitsThatFaceEachOtherAndOverlapAtACornerAreNotInFlank) {
    Scenario scenario = fought_by(small_book(action(
        "Strike", "reach = 0\nsum = { dice = 1, sides = 2 }\nmodifiers = [{ say = 'Flank', if = 'flank', add = 9 }]\n" +
                      marks_hits)));
    UnitPlan& striker = scenario.sides.first.brigades[0].units[0];
    striker.at->x = striker.at->x + muster(scenario).battle.base.width * 7 / 2;
    expect_scores(scores_of(scenario, "Strike", 11, 51), 1, {1, 1}, 2);
    striker.facing = Facing(270);
    expect_scores(scores_of(scenario, "Strike", 11, 51), 10, {1, 1}, 2);
}

TEST(BookPools, RealDiceGiveWhatTheExactOddsSay) {
    const Position position = muster(fought_by(small_book(
        shot("dice = 3.5, odd = true, hit_on = 4, extra_on = 6, reroll = 'misses', wound_on = 3, save_on = 6"))));
    const OddsQuery fire = query(OddsKind::fire, {13}, {53});
    EXPECT_THAT(tried_odds(position, fire, 20'000, 1).hits,
                ::testing::Pointwise(DoubleNear(0.015), exact_odds(position, fire).hits));
}

TEST(BookModifiers, TheyApplyInOrderToWhatTheyAreOn) {
    const std::string strike = action("Strike", R"(reach = 0
sum = { dice = 1, sides = 4 }
ask = { guns = { text = "How many guns bear?", most = 6 } }
modifiers = [
  { say = "Each gun", per = "guns", add = 1 },
  { say = "In flank", if = "flank", times = 2 },
  { say = "Target in cover", if = "cover", halve = "up" },
  { say = "Tired", if = "unit.hits", add = -1 },
]
)" + marks_hits);
    const Scenario scenario = fought_by(small_book(strike));
    expect_scores(scores_of(scenario, "Strike", 11, 51, {{"guns", 2}, {"flank", 1}}), 6, {1, 1, 1, 1}, 4, 2);
    expect_scores(scores_of(scenario, "Strike", 11, 51, {{"cover", 1}, {"unit.hits", 1}}), 0, {2, 2}, 4);

    const auto with = [](const char* modifier, const char* pool = "dice = 3, hit_on = 4") {
        return shot_scores(shot(pool, fmt::format("modifiers = [{{ {} }}]", modifier)));
    };
    expect_scores(with("on = 'dice', halve = 'down'"), 0, {1, 1}, 2);
    expect_scores(with("on = 'dice', halve = 'up'"), 0, {1, 2, 1}, 4);
    expect_scores(with("add = -1"), 0, {8, 12, 6, 1}, 27);
    expect_scores(with("on = 'score', times = 2"), 0, {1, 3, 3, 1}, 8, 2);
    expect_scores(with("on = 'save', add = 1", "dice = 1, hit_on = 1, save_on = 7"), 0, {1, 5}, 6);
    expect_scores(with("on = 'wound', add = 2", "dice = 1, hit_on = 1, wound_on = 6"), 0, {1, 1}, 2);

    ClubTable table(strike);
    EXPECT_THAT(table.asks("11 strike 51 guns 2 flank yes"),
                AllOf(HasSubstr("Each gun (2) = +2"), HasSubstr("In flank = ×2"), Not(HasSubstr("Tired"))));
    table.enter("11 strike 51 1 guns 1 flank yes");
    EXPECT_EQ(table.hits(51), 4);
    EXPECT_THAT(table.log(), HasSubstr("threw 1 + 1, × 2 = 4"));
}

TEST(BookResults, TheFirstRowThatHoldsIsTakenAndATieIsThrownAgain) {
    const std::string clash = action("Clash", R"(role = "melee"
reach = 0
opposed = { dice = 1, sides = 4 }
result = [
  { when = "own >= 2 * theirs", say = "doubled", target = { stands = -1, fall_back = 2 }, unit = { advance = 2 } },
  { when = "own > theirs", say = "beaten", choose = [{ say = "Stand", target = { hits = 1 } }, { say = "Retire", target = { fall_back = 3 } }] },
  { when = "own = theirs", say = "tie", again = true },
  { say = "lost", unit = { hits = 1 } },
])");
    // Of the 12 throws that are no tie: 2-1, 3-1, 4-1 and 4-2; 3-2 and 4-3; and the other six.
    EXPECT_THAT(results_of(clash, "Clash"),
                ElementsAre(has_chance("beaten", 2.0 / 12), has_chance("doubled", 4.0 / 12), has_chance("lost", 0.5)));
    EXPECT_NEAR(exact_odds(muster(fought_by(small_book(clash))), query(OddsKind::melee, {11}, {51})).attacker_wins, 0.5,
                1e-12);

    ClubTable table(clash);
    const Prompt choosing = table.after("11 clash 51 3-2", Pilot::Decides::nothing);
    EXPECT_EQ(choosing.side, Side::second);
    table.enter("11 clash 51 throw 2-2 throw 3-2 choose stand");
    EXPECT_EQ(table.hits(51), 1);
    const Length was = table[11].pose.at.y;
    table.enter("11 clash 51 4-2 anyway");
    EXPECT_EQ(table[51].stands.total(), 3);
    EXPECT_GT(table[11].pose.at.y, was + inches(1));
    EXPECT_TRUE(closer_than(table.battle(), table[11], table[51], slack));
}

TEST(BookResults, AThrowThatCostsStandsAndIsMadeAgainHasTheOddsOfItsLastAndAlwaysEnds) {
    const auto struggle = [](const char* tie) {
        return action("Struggle", fmt::format(R"(reach = 0
sum = {{ dice = 1, sides = 2, add = "unit.hits" }}
result = [{{ to = 1, say = "tie", again = true, unit = {{ {} }} }}, {{ from = 2, to = 2, say = "two" }}, {{ from = 3, say = "three" }}])",
                                              tie));
    };
    // A tie adds 1 to the next throw.
    EXPECT_THAT(results_of(struggle("hits = 1"), "Struggle"),
                ElementsAre(has_chance("three", 0.25), has_chance("two", 0.75)));
    for (const char* effects : {"", ", unit = { hits = -1 }"}) {
        ClubTable table(
            action("Dither", fmt::format("sum = {{ dice = 1, sides = 6 }}\nresult = [{{ again = true{} }}]", effects)));
        table.enter("11 dither");
        EXPECT_LE(table.session.steps().back().throws.size(), 101U);
    }
}

TEST(BookResults, TopFacesAndOnesAreCountedFromTheDiceOrAskedFor) {
    const std::string six_disorders = shot(
        "dice = 2, hit_on = 4", "",
        R"(result = [{ when = "tops > 0", say = "disorder", target = { hits = "score + tops" } }, { from = 1, say = "hit" }])");
    EXPECT_THAT(
        results_of(six_disorders, "Shoot", 13, 53),
        ElementsAre(has_chance("disorder", 11.0 / 36), has_chance("hit", 16.0 / 36), has_chance("no effect", 0.25)));
    ClubTable table(six_disorders);
    EXPECT_THAT(table.refusal("13 shoot 53 hits 1-2"), HasSubstr("could not give"));
    table.enter("13 shoot 53 hits 2-1", "12 shoot 52 dice 6,2");
    EXPECT_EQ(table.hits(53), 3);
    EXPECT_EQ(table.hits(52), 2);
    expect_log_plays_again(table.session);

    const std::string jams = shot("dice = 2, hit_on = 4", "", R"(result = [{ when = "ones > tops", say = "jams" }])");
    EXPECT_THAT(results_of(jams, "Shoot", 13, 53),
                ElementsAre(has_chance("jams", 9.0 / 36), has_chance("no effect", 27.0 / 36)));
}

TEST(BookFights, BothSidesThrowTheirPoolsAndTheEffectsFallTogether) {
    const std::string brawl = action("Brawl", R"(role = "melee"
reach = 0
both = true
pool = { dice = "unit.stands / 4 + flank", sides = 6, hit_on = 4 }
result = [{ unit = { stands = "-theirs" }, target = { stands = "-own" } }])");
    const Scenario scenario = fought_by(small_book(brawl));
    expect_scores(scores_of(scenario, "Brawl", 11, 51), -1, {1, 2, 1}, 4);
    expect_scores(scores_of(scenario, "Brawl", 11, 51, {{"flank", 1}}), -1, {1, 3, 3, 1}, 8);
    ClubTable table(brawl);
    table.enter("11 brawl 51 hits 1-1");
    EXPECT_EQ(table[11].stands.total(), 3);
    EXPECT_EQ(table[51].stands.total(), 3);
}

TEST(BookFights, FriendsJoinOnlyWhenTheyAreNamedAndThenHaveActed) {
    const std::string together = shot("dice = 'unit.skill', hit_on = 4", "joins = 0");
    const auto scores = [](const std::string& rest) {
        std::map<int, double> all;
        for (const ScoreChance& each :
             odds_of(fought_by(small_book(rest)), "Shoot", query(OddsKind::action, {12, 11}, {53})))
            all[each.score] = each.chance;
        return all;
    };
    expect_scores(scores(together), 0, {1, 4, 6, 4, 1}, 16);
    // The party is counted once.
    expect_scores(scores(shot("dice = 'all.stands / 4', hit_on = 4", "joins = 0")), 0, {1, 2, 1}, 4);
    EXPECT_THROW(scores(shot("dice = 1, hit_on = 4")), InputError);

    ClubTable table(together);
    EXPECT_THAT(table.refusal("12 shoot 52 hits 3"), HasSubstr("The most is 2"));
    EXPECT_THAT(table.refusal("12,11 shoot 52 hits 4"), HasSubstr("11 is not one of the units"));
    table.enter("12,13 shoot 53 hits 2");
    EXPECT_EQ(table.hits(53), 2);
    EXPECT_THAT(table.refusal("13 shoot 53"), HasSubstr("has acted"));
    expect_log_plays_again(table.session);
}

const std::string drill = R"(
[state.formation]
values = ["line", "open order", "square"]
[chart.strike]
row = "target.formation"
column = "distance"
rows = ["square", "line"]
columns = [2, 6]
cells = [[4, 3], [2, 1]]
)" + shot("dice = 'chart.strike', hit_on = 1") +
                          action("Form square", "unit = { formation = 'square' }");

TEST(BookStates, AChartIsReadByAStateAndByBandsAndGivesNothingOutsideThem) {
    const auto cell = [](std::vector<Stat> given) { return shot_scores(drill, std::move(given)).begin()->first; };
    EXPECT_EQ(cell({{"distance", 5.9}}), 2);
    EXPECT_EQ(cell({{"distance", 6}}), 1);
    EXPECT_EQ(cell({{"distance", 30}, {"target.is_square", 1}}), 3);
    EXPECT_EQ(cell({{"distance", 1.5}}), 0);
    EXPECT_EQ(cell({{"distance", 3}, {"target.is_open_order", 1}}), 0);
}

TEST(BookStates, AScenarioAnEffectAndACorrectionEachSetOne) {
    for (const char* given : {"formation = 'Open order'", "states = { formation = 'open order' }"})
        EXPECT_EQ(Table(fought_by(small_book(drill), given)).counter(Owner::unit, "state.formation"), 1);
    EXPECT_EQ(Table(fought_by(small_book(drill), "formation = 'square'"))[11].formation, Formation::square);
    EXPECT_THAT([] { fought_by(small_book(drill), "formation = 'column'"); },
                ::testing::ThrowsMessage<InputError>(HasSubstr("line or open order or square")));
    ClubTable table(drill);
    table.enter("12 form square");
    EXPECT_EQ(table[12].formation, Formation::square);
    EXPECT_THAT(table.jobs(), ::testing::Contains(HasSubstr("square")));
    table.enter("12 correct formation open order");
    EXPECT_EQ(table.counter(Owner::unit, "state.formation", table[12].id.value), 1);
    EXPECT_EQ(table[12].formation, Formation::line);
}

TEST(BookFacts, TheMapSuppliesThemAndWithoutItTheyArePresumedInView) {
    const std::string book = small_book("[type.chief]\nsymbol = 'horse'\nstands = 1\nmove = 9\nleader = true\n" +
                                        action("Count", R"toml(reach = 0
sum = { dice = 0, sides = 6, add = "overlaps + 2 * supports + 4 * second_rank + 8 * uphill + 16 * rough + 32 * target.rough + 64 * rear + 128 * floor(leader_distance)" }
result = [{ say = "counted" }])toml"));
    std::string toml = skirmish("BOOK",
                                unit(11, "foot", at(20, 29.5, 180)) + unit(12, "foot", at(20, 28.5, 180)) +
                                    unit(13, "chief", at(20, 23.5, 180)),
                                unit(51, "foot", at(20, 30.5, 180)) + unit(52, "foot", at(26, 30.5, 0)),
                                terrain("ridge", 10, 20, 40, 30) + terrain("rough", 10, 30, 40, 40));
    const Scenario scenario = read_scenario(toml.replace(toml.find("\"BOOK\""), 6, rules_toml(book)), "test");
    EXPECT_EQ(scores_of(scenario, "Count", 11, 51).begin()->first, 1 + 2 + 4 + 8 + 32 + 64 + 128 * 5);

    Table table(scenario);
    table.enter("set map off", "next", "overrule phase fight", "11 count 51 overlaps 2 rear yes leader 3");
    EXPECT_THAT(table.log(), HasSubstr(fmt::format("= {}: counted", 2 + 64 + 128 * 3)));
}

TEST(BookReference, ItReadsLikeAPlaySheet) {
    std::string text;
    for (const char* key : {"plain-of-lykos", "essen-mill"}) {
        for (const ReferenceSection& section : muster(load_scenario(key).scenario).rules->describer().reference()) {
            text += section.title + '\n' + joined(section.lines, "\n") + '\n';
            for (const Grid& grid : section.grids) {
                for (const std::vector<std::string>& row : grid.rows) text += joined(row, " | ") + '\n';
            }
        }
    }
    EXPECT_THAT(text, AllOf(HasSubstr("Each overlap | −1"), HasSubstr("Spears | 4 | 3 | 3 | 3 | 4 | 5"),
                            HasSubstr("Not in line | half the dice, rounded down"),
                            HasSubstr("if it is not in square and not in contact")));
    EXPECT_THAT(text, AllOf(Not(HasSubstr("0d6")), Not(HasSubstr("unit.")), Not(HasSubstr("not("))));
}

}  // namespace
}  // namespace adjutant::testing
