#include "core/opponent/veteran/plan_review.h"

#include <gmock/gmock.h>

#include <set>

#include "core/model/placement.h"
#include "core/opponent/common/goal_moves.h"
#include "core/opponent/common/order_list.h"
#include "core/opponent/simulate/simulate.h"
#include "core/opponent/veteran/brigade_plan.h"
#include "core/opponent/veteran/fated_dice.h"
#include "core/opponent/veteran/move_network.h"
#include "core/play/game/automatic_steps.h"
#include "core/view/known.h"
#include "tests/support/drill.h"
#include "tests/support/every_set.h"

namespace adjutant::testing {
namespace {

using ::testing::HasSubstr;

/// Gives the side its usual plan, without looking ahead.
void brief(Drill& drill, Side side) {
    drill.battle[side].level = Level::veteran;
    drill.battle[side].planned_in = drill.battle.last_bound;
    for (const auto& [unit, task] : draft_plan(drill.battle, drill.rules, side, tactics_for(drill.rules).style))
        drill.battle[unit].task = task;
}

std::string task_of(Drill& drill, int number) {
    const Task& task = drill[number].task.value();
    return std::string(key_of(duty_keys, task.duty)) +
           (task.ground ? ' ' + drill.battle.terrain[*task.ground].name : "");
}

TEST(Veteran, AtPuercoGordoItGarrisonsAttacksAndWatchesTheWoodedFlank) {
    Drill drill(load_scenario("puerco-gordo").scenario);
    for (const Side side : both_sides) brief(drill, side);
    EXPECT_EQ(task_of(drill, 61), "hold Puerco Gordo");
    EXPECT_EQ(task_of(drill, 51), "hold The Ridge");
    EXPECT_EQ(task_of(drill, 71), "screen The Ridge");
    EXPECT_EQ(task_of(drill, 31), "screen The Ridge");
    EXPECT_THAT(task_of(drill, 41), ::testing::StartsWith("attack"));
}

TEST(Veteran, MassesAgainstTheWeakerOfTwoObjectives) {
    const std::string held = "objective = true\nheld_by = \"Red\"\nname = ";
    Drill drill(skirmish(
        "napoleonic", unit(11, "line", at(45, 5, 180)),
        unit(51, "line", at(28, 45, 0)) + unit(52, "line", at(33, 45, 0)) + unit(53, "line", at(30, 48, 0)),
        terrain("town", 25, 40, 35, 50, held + "\"Near\"") + terrain("town", 70, 40, 80, 50, held + "\"Far\"")));
    for (const int massing : {0, 40}) {
        const Plan plan = draft_plan(drill.battle, drill.rules, Side::first, {.massing = massing});
        EXPECT_EQ(drill.battle.terrain[plan.at(0).task.ground.value()].name, massing == 0 ? "Near" : "Far");
    }
}

TEST(Veteran, ABrigadeThatStartsRaggedMarchesInLine) {
    Drill drill(skirmish("napoleonic",
                         unit(11, "line", at(44, 3, 180)) + unit(12, "line", at(48, 3, 180)) +
                             unit(13, "line", at(52, 9, 180)) + unit(14, "line", at(56, 3, 180)),
                         unit(51, "line", at(50, 57, 0)),
                         terrain("town", 45, 52, 55, 59, "objective = true\nheld_by = \"Red\"")));
    brief(drill, Side::first);
    drill.in_phase("move").play_phase();
    for (const int number : {11, 12, 13, 14}) {
        EXPECT_NEAR(drill[number].pose.at.y.in_inches(), 19, 1.5) << number;
        EXPECT_EQ(drill[number].pose.facing, drill[12].pose.facing) << number;
    }
}

TEST(Veteran, ARashOneAttacksAtOddsThatACautiousOneDeclines) {
    std::map<Temper, int> attacks;
    for (const Temper temper : {Temper::cautious, Temper::rash}) {
        for (int markers = 0; markers < 8; ++markers) {
            Drill drill(skirmish("napoleonic", unit(11, "line", at(50, 27, 180)),
                                 unit(51, "line", at(50, 30, 0) + fmt::format("markers = {}", markers))));
            brief(drill, Side::first);
            drill.battle.sides.first.temper = temper;
            attacks[temper] += count_of(drill.in_phase("close").play_phase());
        }
    }
    EXPECT_GT(attacks[Temper::rash], attacks[Temper::cautious]);
}

TEST(Veteran, ItsPlanAndDicedTemperAreSecretUntilItTellsThemAndUndoTakesThemBack) {
    Table table(skirmish("ww2", unit(11, "armor", at(50, 5, 180)), unit(51, "infantry", at(50, 50, 0)),
                         terrain("town", 45, 45, 55, 55, "name = \"Omsk\"\nobjective = true\nheld_by = \"Red\"")));
    table.enter("set rule end.last_bound 4", "set level Blue veteran", "set temper Blue diced", "next");
    const Battle before = table.battle();
    play_step(table.session);
    ASSERT_TRUE(table[11].task);
    EXPECT_THAT(table.log(Viewer::of(Side::second)),
                ::testing::Not(::testing::ContainsRegex("Omsk|cautious|steady|rash")));
    EXPECT_FALSE(
        known_to(table.battle(), table.session.rules().declaration(), Viewer::of(Side::second)).units[UnitId(0)].task);
    EXPECT_THAT(plans_told(table.session.steps(), table.battle(), table.session.rules().declaration()),
                ::testing::ElementsAre(HasSubstr("its plan"), HasSubstr("Its temper is"),
                                       ::testing::ContainsRegex("Bound 1, Blue: Orders for Blue Brigade: .*Omsk")));
    EXPECT_TRUE(Session(table.session.saved()).battle() == table.battle());
    Game(table.session).submit(umpire_seat(), {commands::GoTo{table.session.cursor() - 1}});
    EXPECT_TRUE(table.battle() == before);
}

/// Blue's orders, plan and all, up to the first fight or test in which a secret could come out.
std::vector<Order> blues_orders(const std::string& toml, Level level, const std::function<void(Drill&)>& set_secret) {
    Drill drill(toml);
    drill.battle.last_bound = 3;
    drill.battle.sides.first.level = level;
    drill.in_phase("move");
    if (menu_of(drill.battle, drill.rules).leading) drill.play();
    set_secret(drill);
    std::vector<Order> orders;
    while (drill.next().action != actions::next) orders.push_back(drill.play());
    return orders;
}

TEST(Secrets, NeitherLevelsChoicesDependOnTheEnemys) {
    const auto battle = [](const char* rules, const char* foot) {
        return skirmish(
            rules, unit(11, foot, at(46, 17, 180)) + unit(12, "cavalry", at(56, 12, 180)),
            unit(51, foot, at(50, 30, 0)) + unit(52, foot, at(62, 33, 0)),
            terrain("town", 45, 27, 55, 36, "objective = true\nheld_by = \"Red\"") + terrain("woods", 60, 30, 100, 56));
    };
    using Secret = std::function<void(Drill&, bool)>;
    const std::vector<std::pair<std::string, Secret>> cases{
        {battle("napoleonic", "line"),
         [](Drill& drill, bool other) {
             for (ReserveLine& line : drill[51].reserves) line.points = other ? 0 : 3000;
         }},
        {battle("civil-war", "infantry"),
         [](Drill& drill, bool other) {
             drill[52].hidden = true;
             if (other) drill[52].pose.at = {inches(98), inches(54)};
         }},
        {battle("revolution", "infantry"),
         [](Drill& drill, bool other) { drill.battle.decks[DeckId(0)].drawn.at(1) = CardId(other ? 1 : 0); }},
        {battle("napoleonic", "line"), [](Drill& drill, bool other) {
             brief(drill, Side::second);
             drill.battle.sides.second.temper = other ? Temper::rash : Temper::cautious;
             if (other) drill[51].task = Task{Duty::attack, drill[11].pose};
         }}};
    for (const Level level : {Level::recruit, Level::veteran}) {
        for (const auto& [toml, secret] : cases) {
            const auto orders = [&](bool other) {
                return blues_orders(toml, level, [&](Drill& drill) { secret(drill, other); });
            };
            const std::vector<Order> one = orders(false);
            EXPECT_FALSE(one.empty());
            EXPECT_TRUE(one == orders(true)) << key_of(level_keys, level) << '\n' << toml;
        }
    }
}

TEST(FatedDice, AThrowDoesNotDependOnOthersAndIsSpreadEvenlyOverTheRounds) {
    const Battle battle;
    const auto why = [](int unit) { return Why{{"test", UnitId(unit)}}; };
    for (int unit = 0; unit < 20; ++unit) {
        int passes = 0;
        int repeats = 0;
        for (int round = 0; round < 20; ++round) {
            FatedDice alone(battle, round);
            FatedDice after_another(battle, round);
            after_another.test(why(99), {50});
            const bool passed = alone.test(why(unit), {70});
            EXPECT_EQ(after_another.test(why(unit), {70}), passed);
            passes += passed ? 1 : 0;
            repeats += alone.test(why(unit), {70}) ? 1 : 0;
        }
        EXPECT_NEAR(passes, 14, 1);
        EXPECT_NEAR(repeats, 14, 1);
    }
}

TEST(Veteran, AMoveThatLookingAheadFindsIsSavedAndThenMade) {
    Table table(load_scenario("kassar-wells").text);
    table.enter("set level Column veteran");
    const auto has_intent = [](const Unit& unit) {
        return unit.task && unit.task->intent && unit.task->intent->move.to.at != unit.pose.at;
    };
    while (std::ranges::none_of(table.battle().units, has_intent)) ASSERT_TRUE(play_step(table.session));
    EXPECT_TRUE(Session(table.session.saved()).battle() == table.battle());

    const Unit before = *std::ranges::find_if(table.battle().units, has_intent);
    const Intent& intent = before.task.value().intent.value();
    while (table.battle()[before.id].pose == before.pose && half_bound_of(table.battle()) == intent.half_bound)
        ASSERT_TRUE(play_step(table.session));
    EXPECT_LT(distance(table.battle()[before.id].pose.at, intent.move.to.at), inches(1));
}

struct FirstThoughts : MoveChooser {
    std::size_t choose(const MoveNetwork& network, const Unit& /*unit*/, std::span<const Idea> ideas) override {
        return network.first_choice(ideas);
    }
};

// Weights that are out of step with the signs win hardly any.
TEST(Veteran, EachSetsNetworkAloneWinsHalfItsBattlesAgainstARecruit) {
    FirstThoughts first_thoughts;
    for (const char* scenario : {"puerco-gordo", "easton", "crumpton", "abbey-of-puy", "simgrad", "harnby-moor"}) {
        const Position start = muster(load_scenario(scenario).scenario);
        int lead = 0;
        for (std::uint64_t seed = 0; seed < 24; ++seed) {
            const auto side = static_cast<Side>(seed % 2);
            Battle battle = start.battle;
            battle[side].level = Level::veteran;
            Dice dice(seed);
            play_until(battle, *start.rules, dice, {}, &first_thoughts);
            if (const auto winner = battle.verdict.value().winner) lead += winner == side ? 1 : -1;
        }
        EXPECT_GE(lead, 0) << scenario;
    }
}

class VeteranIn : public SetTest {};

TEST_P(VeteranIn, GivesOnlyLegalOrders) {
    for (std::uint64_t seed = 0; seed < 2; ++seed) {
        Drill drill(built_in(), seed);
        for (int planned = 0; !drill.battle.verdict; drill.play()) {
            if (drill.battle.phase != set_up_phase &&
                std::exchange(planned, drill.battle.bound) != drill.battle.bound) {
                for (const Side side : both_sides) brief(drill, side);
            }
            const Ruling ruling = judge(drill.battle, drill.rules, drill.next());
            ASSERT_FALSE(ruling) << render(ruling->why, drill.battle);
        }
    }
}

TEST_P(VeteranIn, FightsAWholeBattleWithNoMapFromGlancesAlone) {
    Drill drill(built_in());
    drill.battle.uses_map = false;
    for (const Side side : both_sides) drill.battle[side].level = Level::veteran;
    std::set<std::string_view> done;
    for (int orders = 0; !drill.battle.verdict; ++orders) {
        ASSERT_LT(orders, 5'000);
        const Ruling ruling = judge(drill.battle, drill.rules, drill.next());
        ASSERT_FALSE(ruling) << render(ruling->why, drill.battle);
        const Order order = drill.play();
        EXPECT_FALSE(order.to);
        const ActionSpec& spec = drill.rules.declaration().actions[order.action];
        done.insert({spec.key, spec.line.verb});
    }
    EXPECT_THAT(done, ::testing::IsSupersetOf({"setting", "move", GetParam().shoot, GetParam().fight}));
}

INSTANTIATE_TEST_SUITE_P(Opponent, VeteranIn, every_set());

TEST(Veteran, ABrigadeKeepsItsLineUnderFireUntilItIsInReachOfTheEnemy) {
    Drill drill(skirmish("civil-war",
                         unit(11, "infantry", at(43, 8, 180)) + unit(12, "infantry", at(50, 8, 180)) +
                             unit(13, "infantry", at(57, 8, 180)),
                         unit(51, "infantry", at(50, 44, 0)),
                         terrain("town", 45, 41, 55, 48, "objective = true\nheld_by = \"Red\"")));
    drill.battle.last_bound = 4;
    brief(drill, Side::first);
    drill.in_phase("move").play_phase();
    EXPECT_GT(drill[11].pose.at.y, inches(10));
    for (const int number : {12, 13}) {
        EXPECT_NEAR(drill[number].pose.at.y.in_inches(), drill[11].pose.at.y.in_inches(), 1.5) << number;
        EXPECT_EQ(drill[number].pose.facing, drill[11].pose.facing) << number;
    }
}

TEST(Veteran, PressesAnAttackInTimeToGetThereAndFight) {
    Drill drill(load_scenario("easton").scenario);
    deploy(drill.battle);
    brief(drill, Side::first);
    for (const Unit& unit : drill.battle.units) {
        if (unit.task && unit.task->duty == Duty::attack) EXPECT_LE(unit.task->presses_in, drill.battle.last_bound - 3);
    }
}

TEST(Veteran, GoesForOnePlaceIfOneWillWinAndThenStandsOnIt) {
    const std::string goals = terrain("town", 20, 40, 30, 50, "name = \"West\"\npoints = 1\nheld_by = \"Red\"") +
                              terrain("town", 70, 40, 80, 50, "name = \"East\"\npoints = 2\nheld_by = \"Red\"");
    Drill drill(skirmish("napoleonic", unit(11, "line", at(30, 5, 180)), unit(51, "line", at(50, 55, 0)), goals));
    brief(drill, Side::first);
    EXPECT_EQ(task_of(drill, 11), "attack East");
    EXPECT_TRUE(plan_still_fits(drill.battle, Side::first));
    drill.battle.terrain.back().held_by = Side::first;
    brief(drill, Side::first);
    EXPECT_EQ(task_of(drill, 11), "hold East");
    EXPECT_TRUE(plan_still_fits(drill.battle, Side::first));
}

TEST(Veteran, KeepsAWallThatCoversABridge) {
    Drill drill(load_scenario("hallams-bridge").scenario);
    const Nearest enemies(drill.battle, Side::second, drill[51].pose.at);
    EXPECT_EQ(place_to_bar(drill.battle, drill[51], enemies, inches(20)), drill[51].pose.at);
}

TEST(Veteran, SpendsItsLastCommandPointWhileItHasGroundToTake) {
    Drill drill(skirmish("medieval", unit(11, "spear", at(50, 5, 180)), unit(51, "spear", at(50, 55, 0)),
                         terrain("town", 45, 50, 55, 58, "objective = true\nheld_by = \"Red\"")));
    brief(drill, Side::first);
    drill.counter(Owner::side, "command_points") = 1;
    drill.counter(Owner::side, "command_points", 1) = 12;
    EXPECT_THAT(drill.in_phase("command").play_phase(), ::testing::ElementsAre("11 order"));
}

}  // namespace
}  // namespace adjutant::testing
