// Goals, arrivals, grades, events, reminders, a club's cards, and the ground that matters.
#include <gmock/gmock.h>

#include "core/engine/dice/dice.h"
#include "core/engine/script/events.h"
#include "core/engine/script/goals.h"
#include "core/model/obstacles.h"
#include "core/opponent/simulate/simulate.h"
#include "core/play/game/automatic_steps.h"
#include "core/scenario/editing.h"
#include "core/text/errors.h"
#include "core/view/known.h"
#include "core/view/sheet.h"
#include "tests/support/every_set.h"
#include "tests/support/scratch_folder.h"

namespace adjutant::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

const std::string way_south = "[[goal]]\nside = 'Blue'\nkind = 'exit'\nedge = 'south'\nunits = 2\nwins = true\n";
const std::string the_farm = terrain("ridge", 10, 10, 20, 20, "name = 'Farm'");
const std::string river = "[[terrain]]\nkind = 'river'\noutline = [[0, 30], [108, 30]]\n";
const std::string bridge = "[[terrain]]\nkind = 'bridge'\noutline = [[70, 28], [70, 32]]\n";

std::string last_bound(int bound) {
    return fmt::format("house_rules.end.last_bound = {}\n", bound);
}

void play_to_bound(Table& table, int bound) {
    while (!table.battle().verdict && table.battle().bound < bound) table.enter("next");
}

void play_to_first_phase(Table& table) {
    while (table.battle().phase == set_up_phase) table.enter("next");
}

class Script : public SetTest {
protected:
    /// Two units a side, far apart, with Blue's near the south edge.
    static std::string armies(const std::string& top, const std::string& more_blue = {}) {
        const char* foot = GetParam().foot;
        return skirmish(GetParam().rules, unit(11, foot, at(15, 57, 180)) + unit(12, foot, at(30, 57, 180)) + more_blue,
                        unit(51, foot, at(90, 5, 0)) + unit(52, foot, at(100, 5, 0)), top);
    }

    /// Gives the unit whatever order its rules call for, or else waits for its turn.
    static Table& ready(Table& table, const std::string& number) {
        const auto takes = [](Session& session, const std::string& line) {
            return Game(session).submit(umpire_seat(), {commands::Enter{line}}).accepted();
        };
        for (int tries = 0; tries < 20; ++tries) {
            if (Session copy(table.session.saved()); takes(copy, number + " move 0.1")) break;
            if (std::ranges::none_of(std::array{" order", " press on 6", " advance 7"},
                                     [&](const char* order) { return takes(table.session, number + order); }))
                table.enter(table.battle().phase == set_up_phase ? "next" : "next side");
        }
        return table;
    }

    static int blue_wins(const std::string& toml, Level level = Level::recruit) {
        SimulationPlan plan{.battles = 4, .seed = 1, .threads = 1};
        plan.levels.first = level;
        return simulate(muster(read_scenario(toml, "test")), plan).wins.first;
    }
};

TEST_P(Script, UnitsThatLeaveByTheGoalsEdgeWinAndAreNoLoss) {
    Table table(armies(way_south));
    const auto margin = [&] {
        return view_of(table.battle(), table.session.rules(), Viewer::umpire()).sides.first.breaks_in;
    };
    const std::string before = margin();
    for (const std::string number : {"11", "12"}) ready(table, number).enter(number + " move 4");
    EXPECT_EQ(table[11].presence, Presence::marched_off);
    EXPECT_EQ(margin(), before);
    play_to_bound(table, 2);
    EXPECT_EQ(table.battle().verdict, (Verdict{Side::first, "The goal is met: get 2 units off the south edge."}));
}

TEST_P(Script, WithoutTheMapAMoveMayLeaveByTheGoalsEdge) {
    Table table(armies(way_south));
    table.enter("set map off");
    ready(table, "11").enter("11 move off south");
    ready(table, "12").enter("12 move");
    EXPECT_EQ(table[11].left_by, Edge::south);
    EXPECT_TRUE(table[12].on_table());
}

TEST_P(Script, GoalsReplaceTheUsualScore) {
    Table table(armies(last_bound(2) +
                       "[[goal]]\nside = 'Blue'\nkind = 'hold'\nterrain = 'farm'\nbound = 1\npoints = 3\n"
                       "[[goal]]\nside = 'Red'\nkind = 'keep'\nnumbers = [51, 52]\npoints = 2\n"
                       "[[goal]]\nside = 'Red'\nkind = 'destroy'\nunits = 2\npoints = 9\n" +
                       the_farm + "held_by = 'Blue'\n" + terrain("town", 95, 1, 105, 9, "points = 2")));
    play_to_bound(table, 2);
    table.enter("11 place to 15,40", "51 place to 15,15");
    play_to_bound(table, 3);
    EXPECT_EQ(table.battle().verdict, (Verdict{Side::second, "Points for goals: Blue 3, Red 4."}));
    const std::string terms = view_of(table.battle(), table.session.rules(), Viewer::everyone()).victory;
    EXPECT_THAT(terms, HasSubstr("Blue, for 3 points: hold farm at the end of bound 1."));
    EXPECT_THAT(terms, Not(HasSubstr("Otherwise")));
    std::vector<std::string> printed;
    for (const ReferenceSection& section : quick_reference(table.battle(), table.session.rules()))
        printed.insert(printed.end(), section.lines.begin(), section.lines.end());
    EXPECT_THAT(printed, Contains(HasSubstr("Red, for 9 points: destroy 2 enemy units.")));
}

TEST_P(Script, AnArmyStillBreaksUnlessTheScenarioSaysNot) {
    for (const bool breaks : {true, false}) {
        Table table(armies(last_bound(2) + (breaks ? "" : "armies_break = false\n") +
                               "[[goal]]\nside = 'Blue'\nkind = 'hold'\nterrain = 'Farm'\n" + the_farm +
                               "held_by = 'Blue'",
                           "[[side.brigade]]\nname = 'Second'\n" + unit(21, GetParam().foot, at(45, 57, 180)) +
                               "[[side.brigade]]\nname = 'Third'\n" + unit(31, GetParam().foot, at(60, 57, 180))));
        table.enter("next", "11 correct is gone", "12 correct is gone", "21 correct is gone");
        play_to_bound(table, 3);
        EXPECT_EQ(table.battle().verdict.value().winner, breaks ? Side::second : Side::first);
    }
}

TEST_P(Script, ALateBrigadeComesOnWhereTheScenarioSaysAndOnlyItsOwnerKnowsWhere) {
    const Position start = muster(read_scenario(
        armies({}, "[[side.brigade]]\nname = 'Late'\narrives = 2\nenters = [108, 40]\n" + unit(21, GetParam().foot)),
        "test"));
    const auto gates = [&](Side side) {
        return std::ranges::count(view_of(start.battle, *start.rules, Viewer::of(side)).overlays, Overlay::Shape::gate,
                                  &Overlay::shape);
    };
    EXPECT_EQ(gates(Side::first), 1);
    EXPECT_EQ(gates(Side::second), 0);
    Battle battle = start.battle;
    const Unit& late = battle[*find_unit(battle, UnitNumber(21))];
    std::optional<Pose> arrived;
    Dice dice(1);
    play_until(battle, *start.rules, dice, [&] {
        if (late.on_table()) arrived = late.pose;
        return late.on_table();
    });
    EXPECT_GE(battle.bound, 2);
    EXPECT_TRUE(within(arrived.value().at, {inches(108), inches(40)}, inches(32)));
}

TEST_P(Script, TheComputerBreaksOutOverABridge) {
    const char* foot = GetParam().foot;
    const std::string toml =
        skirmish(GetParam().rules, unit(11, foot, at(50, 20, 180)) + unit(12, foot, at(80, 18, 180)),
                 unit(51, foot, at(3, 3, 0)),
                 last_bound(40) + way_south + terrain("town", 1, 1, 6, 6, "objective = true") + river + bridge);
    EXPECT_EQ(blue_wins(toml), 4);
    EXPECT_EQ(blue_wins(toml, Level::veteran), 4);
}

TEST_P(Script, TheComputerGivesOnlyLegalOrdersAlongARiver) {
    Scenario scenario = close_action();
    scenario.terrain = read_scenario(armies(river + bridge), "test").terrain;
    for_each_unit(scenario,
                  [](const Place& place, UnitPlan& plan) { plan.at->y = inches(place.side == Side::first ? 24 : 36); });
    Session session(begin_battle(scenario, "", 3));
    while (play_step(session)) {
        for (const Unit& unit : session.battle().units) {
            const bool swims = unit.on_table() && lies_in(session.battle(), TerrainId(0), unit.pose.at);
            ASSERT_TRUE(!swims || within(unit.pose.at, {inches(70), inches(30)}, inches(4))) << unit.name;
        }
    }
    EXPECT_TRUE(session.battle().verdict);
}

TEST_P(Script, ARiverIsCrossedOnlyAtABridge) {
    const char* foot = GetParam().foot;
    Table table(skirmish(GetParam().rules, unit(11, foot, at(50, 28, 180)) + unit(12, foot, at(70, 28, 180)),
                         unit(51, foot, at(3, 55, 0)), river + bridge));
    EXPECT_THAT(ready(table, "11").refusal("11 move 4"), HasSubstr("only at a bridge or a ford"));
    ready(table, "12").enter("12 move 4");
    EXPECT_EQ(table[12].pose.at.y, inches(32));
}

INSTANTIATE_TEST_SUITE_P(Sets, Script, every_set());

std::string two_lines(std::string_view rules, std::string_view type, const std::string& top,
                      std::string_view blue = {}) {
    return skirmish(rules, unit(11, type, at(50, 20, 180) + std::string(blue)) + unit(12, type, at(70, 20, 180)),
                    unit(51, type, at(50, 30, 0)), top);
}

TEST(Grades, MoveMoraleByOurDefaultsInEverySetThatHasIt) {
    for (const auto& [rules, type] : {std::pair{"napoleonic", "line"},
                                      {"civil-war", "infantry"},
                                      {"revolution", "infantry"},
                                      {"medieval", "pike"}}) {
        const int regular = Table(two_lines(rules, type, {})).morale(11).value();
        for (const auto& [grade, bonus] : {std::pair{"raw", -10}, {"regular", 0}, {"veteran", 10}, {"elite", 15}})
            EXPECT_EQ(Table(two_lines(rules, type, {}, fmt::format("grade = '{}'", grade))).morale(11), regular + bonus)
                << rules;
    }
}

TEST(Grades, MoveControlAndRepair) {
    Table revolution(two_lines("revolution", "infantry", {}, "grade = 'elite'"));
    revolution.enter("next", "deal");
    EXPECT_THAT(revolution.asks("11 formation column"), HasSubstr("Graded elite = +15\nControl test = 85"));
    Table ww2(two_lines("ww2", "armor", "house_rules.repair.chance = 50", "grade = 'raw'"));
    ww2.enter("next", "overrule phase actions", "11 fire 51 hits 0 reply 1");
    EXPECT_THAT(ww2.asks("11 repair anyway"), HasSubstr("Chance of repair = 40"));
}

TEST(Grades, NoneOfTheAuthorsScenariosHasAny) {
    for (const char* key : {"puerco-gordo", "puerco-gordo-club", "easton", "crumpton", "abbey-of-puy", "simgrad"})
        EXPECT_THAT(load_scenario(key).text, Not(HasSubstr("grade")));
}

TEST(Goals, OnlyTheUmpireSaysWhetherHisGoalIsMet) {
    Table table(two_lines("ww2", "armor",
                          last_bound(1) + "[[goal]]\nside = 'Red'\nkind = 'umpire'\ntext = 'Save the gold.'\n"));
    table.enter("next", "overrule phase victory", "next", "overrule phase victory");
    table.keys("n");
    EXPECT_EQ(table.prompt().title, "Is this met by the Red side: Save the gold?");
    EXPECT_THAT(Game(table.session).questions_for(side_seat(Side::second)), IsEmpty());
    table.keys("y");
    EXPECT_EQ(table.battle().verdict.value().winner, Side::second);
}

TEST(Events, ChangeARuleForSomeBoundsEvenWhereTwoOverlap) {
    const auto event = [](int bound, int base) {
        return fmt::format("[[event]]\nbound = {}\ntext = 'Fog'\nrules.morale.base = {}\nlasts = 2\n", bound, base);
    };
    Table table(two_lines("revolution", "infantry", event(2, 50) + event(3, 40)));
    std::vector<int> levels;
    for (int bound = 1; bound <= 5; ++bound) {
        play_to_bound(table, bound);
        levels.push_back(table.morale(11).value());
    }
    EXPECT_THAT(levels, ElementsAre(70, 50, 40, 40, 70));
    EXPECT_EQ(Session(table.session.saved()).battle(), table.battle());
}

TEST(Events, AChanceIsThrownInEachBoundUntilItEndsTheBattle) {
    Table table(
        two_lines("ww2", "armor",
                  "[[event]]\nbound = 1\nside = 'Red'\nchance = 30\ntext = 'Night falls.'\nends_battle = true\n"));
    table.enter("next", "overrule phase victory", "next event 31", "overrule phase victory", "next",
                "overrule phase victory");
    EXPECT_FALSE(table.battle().verdict);
    table.enter("next event 30");
    EXPECT_EQ(table.battle().bound, 2);
    EXPECT_TRUE(table.battle().verdict);
    EXPECT_THAT(table.log(Viewer::everyone()), HasSubstr("Event: Night falls."));
}

TEST(Events, ASecretArrivalIsUnknownToTheEnemyUntilItComes) {
    const auto toml = [](const std::string& event, const std::string& brigade) {
        return skirmish("ww2", unit(11, "armor", at(50, 20, 180)), unit(51, "armor", at(50, 50, 0)) + brigade, event);
    };
    Table table(toml("[[event]]\nbound = 2\nchance = 100\nsecret_of = 'Red'\ntext = 'Tigers!'\nbrings_on = 'Ambush'\n",
                     "[[side.brigade]]\nname = 'Ambush'\nenters = [0, 30]\n" + unit(61, "armor")));
    Table plain(toml({}, {}));
    play_to_bound(table, 2);
    play_to_bound(plain, 2);
    const auto seen = [](const Table& one) {
        return view_of(one.battle(), one.session.rules(), Viewer::of(Side::first));
    };
    EXPECT_EQ(seen(table), seen(plain));
    EXPECT_EQ(table.log(Viewer::of(Side::first)), plain.log(Viewer::of(Side::first)));
    while (table.battle().active == Side::first && !HasFailure()) table.enter("next");
    EXPECT_TRUE(within(table[61].pose.at, {{}, inches(30)}, inches(2)));
    EXPECT_EQ(table[61].pose.facing, Facing(90));
    EXPECT_THAT(table.log(Viewer::of(Side::first)),
                ::testing::AllOf(HasSubstr("61 Unit 61 comes on"), Not(HasSubstr("Tigers"))));
    EXPECT_THAT(table.log(Viewer::of(Side::second)), HasSubstr("Tigers!"));
}

TEST(Events, ASimulationPlaysByTheChangedRules) {
    const auto fought = [](const std::string& event) {
        const std::string toml = two_lines("ww2", "artillery", last_bound(1) + event);
        return simulate(muster(read_scenario(toml, "test")), {.battles = 20, .seed = 1, .threads = 1}).losses;
    };
    EXPECT_THAT(fought({}), Not(ElementsAre(0, 0)));
    EXPECT_THAT(
        fought("[[event]]\nbound = 1\ntext = 'Truce'\n[event.rules]\nmove.distance = 1\nstands.artillery.range = 0\n"
               "stands.infantry.range = 0\nstands.tank.range = 0\n"),
        ElementsAre(0, 0));
}

TEST(Arrivals, ABrigadeThatIsDueIsAnnouncedUntilItComesOn) {
    Table table(
        skirmish("napoleonic",
                 unit(11, "line", at(50, 5, 180)) + "[[side.brigade]]\nname = 'Late'\narrives = 2\n" + unit(21, "line"),
                 unit(51, "line", at(50, 55, 0))));
    const auto notices = [&] { return notices_of(table.battle(), table.session.rules().declaration()); };
    table.enter("next");
    EXPECT_THAT(notices(), IsEmpty());
    play_to_bound(table, 2);
    EXPECT_THAT(notices(), ElementsAre("Late is due, and has still to come on."));
    table.enter("21 enter anyway");
    EXPECT_THAT(notices(), IsEmpty());
}

TEST(Reminders, AreShownInTheirPhaseAndOnTheQuickReference) {
    Table table(two_lines("ww2", "armor", "[[reminder]]\nphase = 'Artillery'\ntext = 'Smoke {} first.'\n"));
    table.enter("next");
    EXPECT_THAT(table.prompt().notices, IsEmpty());
    table.keys("n");
    EXPECT_THAT(table.prompt().notices, ElementsAre("House rule: Smoke {} first."));
    EXPECT_THAT(quick_reference(table.battle(), table.session.rules()),
                Contains(::testing::Field(&ReferenceSection::lines, ElementsAre("Artillery: Smoke {} first."))));
}

TEST(ClubCards, ArePlayedWhenTurnedUpInAnyDeck) {
    const std::string card = "title = 'Panic'\ntext = 'A wagon explodes.'\nside = 'Blue'\nnumbers = [12]\n";
    Table status(two_lines("napoleonic", "line", "[[card]]\ndeck = 'status'\n" + card));
    status.enter("next", "overrule phase status");
    status.choose("Panic");
    EXPECT_THAT(status.asked(), HasSubstr("12"));
    status.keys("f").choose("End");
    EXPECT_EQ(status.officers_of(12), status.officers_of(51) - 1);
    EXPECT_THAT(status.log(), HasSubstr("Panic: A wagon explodes."));
    EXPECT_THAT(status.session.saved().jobs, Contains(::testing::Field(&Job::text, "Panic: A wagon explodes.")));

    for (const auto& [rules, type, deck] :
         {std::tuple{"napoleonic", "line", "Fire Deck"}, {"revolution", "infantry", "melee"}}) {
        Table table(two_lines(rules, type, fmt::format("[[card]]\ndeck = '{}'\ncount = 20\n{}", deck, card)));
        play_to_bound(table, 2);
        EXPECT_THAT(table.log(), HasSubstr("12 tests morale")) << rules;
    }
}

TEST(ClubCards, TheDeckWaitsWhileATextIsCarriedOut) {
    Table table(two_lines("napoleonic", "line",
                          "[[card]]\ndeck = 'status'\ntitle = 'Hail'\ntext = 'Mark the nearest unit.'\ncount = 20\n"));
    table.enter("next", "overrule phase status", "card hail", "set cards app", "12 correct markers 2");
    Game game(table.session);
    move_on(game);
    EXPECT_THAT(table.battle().decks.back().drawn, IsEmpty());
    EXPECT_EQ(table.battle().cards[0].drawn, 1);
    EXPECT_THAT(table.prompt().notices, Contains(HasSubstr("Hail: Mark the nearest unit.")));
    table.enter("card hail butcher");
    EXPECT_THAT(table.log(), HasSubstr("To test: 12"));
}

TEST(ClubCards, AddMarkersAndTakeStands) {
    const std::string toml =
        two_lines("napoleonic", "line",
                  "[[card]]\ndeck = 'status'\ntitle = 'Fever'\nnumbers = [12]\nmarkers = 2\nstands_lost = 1\n");
    Table table(write_scenario(read_scenario(toml, "test")));
    table.enter("next", "overrule phase status", "card fever lull");
    EXPECT_EQ(std::tuple(table[12].markers, table[12].stands.total(), table[12].figures), std::tuple(2, 1, 4));
    EXPECT_EQ(table[11].markers, 0);
    EXPECT_THAT(table.log(), Not(HasSubstr("tests morale")));
    EXPECT_EQ(Session(table.session.saved()).battle(), table.battle());
}

TEST_P(Script, AnArmyWithNoUnitLeftLosesAtOnce) {
    Table table(armies("armies_break = false"));
    play_to_first_phase(table);
    table.enter("51 correct is gone");
    EXPECT_FALSE(table.battle().verdict);
    table.enter("52 correct is gone");
    EXPECT_EQ(table.battle().verdict.value().winner, Side::first);
}

TEST_P(Script, AUnitMarchesOffByTheEdgeThatALineNamesAndAWinningGoalOutranksAnEmptyField) {
    Table table(armies(way_south));
    play_to_first_phase(table);
    EXPECT_THAT(table.refusal("11 move 1 off south"), HasSubstr("short of the south edge"));
    table.enter("11 move off south anyway", "12 move off south anyway");
    EXPECT_EQ(table[11].left_by, Edge::south);
    EXPECT_EQ(table.battle().verdict.value().winner, Side::first);
}

TEST(Goals, MovingOffIsAMoveUnderTheRules) {
    Table table(skirmish("ww2", unit(11, "armor", at(15, 57, 180)) + unit(12, "armor", at(30, 30, 180)),
                         unit(51, "armor", at(90, 5, 0)), way_south));
    table.enter("next", "11 move off south");
    EXPECT_EQ(table[11].presence, Presence::marched_off);
    EXPECT_THAT(table.refusal("12 move off south"), HasSubstr("may move 10″"));
}

TEST(Grades, CountInTheTestToPivot) {
    Table table(skirmish("revolution", unit(11, "infantry", at(30, 27, 90) + "grade = 'elite'"),
                         unit(51, "infantry", at(30, 15, 180))));
    EXPECT_DOUBLE_EQ(exact_odds(table.session.position(), query(OddsKind::fire, {11}, {51})).hits.at(1), 0.85 * 0.4);
}

TEST(Ground, AWallIsCoverInTheSecondWorldWar) {
    Table table(two_lines("ww2", "armor", "[[terrain]]\nkind = 'wall'\noutline = [[40, 28.5], [80, 28.5]]\n"));
    EXPECT_THAT(table.asks("11 fire 51 anyway"), HasSubstr("Chance to hit = 55"));
}

TEST(Ground, AWallCoversAUnitThatFacesItAndSlowsOneThatCrossesIt) {
    Table table(two_lines("ww2", "armor", "[[terrain]]\nkind = 'wall'\noutline = [[40, 28.5], [80, 28.5]]\n"));
    EXPECT_TRUE(ground_of(table.battle(), table[51]).has(TerrainKind::works));
    EXPECT_FALSE(ground_of(table.battle(), table[11]).has(TerrainKind::works));
    table.enter("next");
    EXPECT_THAT(table.refusal("12 move 9"), HasSubstr("slow ground"));
    table.enter("12 move 8");
}

TEST(Ground, AUnitDoesNotFallBackOverARiver) {
    Table table(
        skirmish("revolution", unit(11, "infantry", at(30, 27, 0)), unit(51, "infantry", at(30, 15, 180)), river));
    table.enter("next", "11 test fail anyway");
    EXPECT_LT(table[11].pose.at.y, inches(29));
    EXPECT_NE(table[11].pose.at, (Point{inches(30), inches(27)}));
}

TEST(Ground, ARoadBonusAndFiringOverFriendsAreHouseRules) {
    const std::string road = "[[terrain]]\nkind = 'road'\noutline = [[70, 0], [70, 60]]\n";
    Table usual(two_lines("ww2", "armor", road));
    Table house(
        two_lines("ww2", "armor", "house_rules.ground = { road_bonus = 50, fire_over_friends = true }\n" + road));
    for (Table* table : {&usual, &house}) table->enter("next");
    EXPECT_THAT(usual.refusal("12 move 15"), HasSubstr("may move 10″"));
    EXPECT_THAT(house.refusal("12 move 16"), HasSubstr("may move 15″"));
    house.enter("12 move 15");
    for (Table* table : {&usual, &house}) table->enter("12 place to 50,25");
    EXPECT_FALSE(sees(usual.battle(), usual[11], usual[51]));
    EXPECT_TRUE(sees(house.battle(), house[11], house[51]));
}

TEST(ScriptFile, NamesEachFaultWithItsLineAndCure) {
    const std::string event = "[[event]]\nbound = 2\ntext = 'X'\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"[[goal]]\nside = 'Blue'\nkind = 'hold'\nterrain = 'Fram'\n" + the_farm,
         "line 6: There is no terrain named \"Fram\". Did you mean \"Farm\"?"},
        {"[[goal]]\nside = 'Blue'\nkind = 'destroy'\nnumbers = [11]\n", "line 6: Red has no unit 11."},
        {"[[goal]]\nside = 'Blue'\nkind = 'destroy'\nunits = 2\n", "Red has only 1 unit"},
        {"[[goal]]\nside = 'Blue'\nkind = 'keep'\n", "Say how many"},
        {"[[goal]]\nside = 'Blue'\nkind = 'exit'\n", "\"edge\""},
        {"[[goal]]\nside = 'Blue'\nkind = 'keep'\nunits = 1\nbound = 3\n", "has no \"bound\""},
        {way_south + "points = 2\n", "and not both"},
        {event + "phase = 'fier'\n", "Did you mean \"fire\"?"},
        {event + "brings_on = 'Blue Brigad'\n", "Did you mean \"Blue Brigade\"?"},
        {event + "rules.morale.bass = 3\n", "morale.base"},
        {event + "lasts = 2\n", "this event makes none"},
        {"[[card]]\ndeck = 'statis'\ntitle = 'X'\n", "Did you mean \"status\"?"}};
    for (const auto& [top, message] : cases) {
        const std::string toml = two_lines("napoleonic", "line", top);
        EXPECT_THAT(message_of<InputError>([&] { read_scenario(toml, "test"); }), HasSubstr(message));
    }
}

TEST(ScriptFile, RenamingKeepsTheGoalsAndEventsThatNameAPart) {
    Scenario scenario = read_scenario(two_lines("ww2", "armor",
                                                "[[goal]]\nside = 'Blue'\nkind = 'hold'\nterrain = 'Farm'\n"
                                                "[[event]]\nbound = 2\ntext = 'X'\nbrings_on = 'Red Brigade'\n" +
                                                    the_farm),
                                      "test");
    for (const char* name : {"", "H", "Hill"}) {
        rename_terrain(scenario, 0, name);
        rename_brigade(scenario, {.side = Side::second, .brigade = 0}, name);
    }
    EXPECT_THAT(faults_of(scenario), IsEmpty());
    EXPECT_EQ(scenario.goals[0].terrain + scenario.events[0].brings_on, "HillHill");
}

}  // namespace
}  // namespace adjutant::testing
