// Things that a club member would laugh at. Each is a position, and neither level may do it.
#include <gmock/gmock.h>

#include <set>

#include "core/model/placement.h"
#include "core/opponent/common/goal_moves.h"
#include "tests/support/either_level.h"

namespace adjutant::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;

class Blunders : public EitherLevel {
protected:
    /// Whether a lone attack pays is for a veteran's trials to say, so here it is given the intent.
    static void incline_to_attack(Drill& drill) {
        if (!is_a_veteran()) return;
        const Move attack{{drill[51].pose.at, drill[11].pose.facing}, drill[51].id};
        drill[11].task = Task{.intent = Intent{half_bound_of(drill.battle), drill[11].pose.at, attack}};
    }
};

const std::string objective = "objective = true\nheld_by = \"Red\"";

TEST_P(Blunders, CavalryChargesALineInTheOpenButNeverATownOrWorks) {
    for (const std::string kind : {"rough", "town", "works"}) {
        Drill& drill =
            set_out(skirmish("napoleonic", unit(11, "cavalry", at(50, 27, 180)),
                             unit(51, "line", at(50, 30, 0) + "markers = 2"), terrain(kind, 45, 29, 55, 36, objective)),
                    "close");
        drill.battle.bound = drill.battle.last_bound;
        incline_to_attack(drill);
        EXPECT_EQ(drill.play_phase().size(), kind == "rough" ? 1U : 0U) << kind;
    }
}

TEST_P(Blunders, NobodyFormsSquareIndoors) {
    for (const std::string kind : {"ridge", "town"}) {
        Drill& drill =
            set_out(skirmish("napoleonic", unit(11, "line", at(50, 20, 180)), unit(51, "cavalry", at(50, 40, 0)),
                             terrain(kind, 45, 15, 55, 25, "objective = true\nheld_by = \"Blue\"")),
                    "move");
        drill.play_phase();
        EXPECT_EQ(drill[11].formation, kind == "town" ? Formation::line : Formation::square) << kind;
    }
}

TEST_P(Blunders, InfantryFormsColumnToStormATown) {
    Drill& drill =
        set_out(skirmish("napoleonic", unit(11, "line", at(50, 23, 180)),
                         unit(51, "line", at(50, 30, 0) + "markers = 2"), terrain("town", 45, 29, 55, 36, objective)),
                "move");
    drill.battle.bound = drill.battle.last_bound;
    incline_to_attack(drill);
    EXPECT_THAT(drill.play_phase(), ElementsAre("11 formation", "11 move"));
    EXPECT_EQ(drill[11].formation, Formation::column);
    EXPECT_THAT(drill.in_phase("close").play_phase(), ElementsAre("11 close 51"));
}

TEST_P(Blunders, AHiddenRegimentLiesLowUntilItHasAShot) {
    for (const int enemy : {55, 36}) {
        Drill& drill = set_out(skirmish("civil-war", unit(11, "infantry", at(50, 19, 180) + "hidden = true"),
                                        unit(51, "infantry", at(50, enemy, 0)) + unit(52, "infantry", at(57, enemy, 0)),
                                        terrain("woods", 40, 10, 60, 20)),
                               "move");
        drill.battle.bound = 6;
        const std::vector<std::string> orders = drill.play_phase();
        EXPECT_THAT(orders, Not(Contains("11 move")));
        EXPECT_EQ(drill[11].hidden, enemy == 55);
    }
}

TEST_P(Blunders, ItPointsAtAWoodOnlyIfTheSetUpThrowLeftRoomForAnAmbush) {
    for (const int possible : {0, 2}) {
        Drill& drill = set_out(skirmish("civil-war", unit(11, "infantry", at(50, 5, 180)),
                                        unit(51, "infantry", at(50, 55, 0)), terrain("woods", 80, 30, 100, 50)),
                               "rally");
        drill.counter(Owner::battle, "diced") = drill.counter(Owner::side, "picks_left") = 1;
        drill.counter(Owner::division, "may_be_hidden", 1) = possible;
        EXPECT_EQ(drill.words(drill.next()), possible > 0 ? "point" : "51 name");
    }
}

TEST_P(Blunders, ABrigadeCommanderJoinsTheRegimentThatNeedsHim) {
    Drill& drill =
        set_out(skirmish("civil-war",
                         unit(11, "infantry", at(30, 10, 180)) + unit(12, "infantry", at(50, 10, 180) + "markers = 2"),
                         unit(51, "infantry", at(50, 55, 0))),
                "move");
    EXPECT_EQ(drill.play_phase().at(0), "12 commander");
}

TEST_P(Blunders, ABeatenDivisionWithdrawsUnlessItsCommanderIsRash) {
    for (const Temper temper : {Temper::steady, Temper::rash}) {
        Drill& drill =
            set_out(skirmish("civil-war", unit(11, "infantry", at(30, 10, 180)) + unit(12, "infantry", at(50, 10, 180)),
                             unit(51, "infantry", at(50, 55, 0))),
                    "move");
        drill.battle.sides.first.temper = temper;
        drill.counter(Owner::division, "stands_lost") = 10;
        drill.play_phase();
        EXPECT_EQ(drill.battle.verdict && drill.battle.verdict->winner == Side::second, temper == Temper::steady);
    }
}

TEST_P(Blunders, ArchersHaltOutOfRangeAndThenRunUpToShoot) {
    Drill& drill =
        set_out(skirmish("medieval", unit(11, "missile", at(50, 12, 180)), unit(51, "spear", at(50, 40, 0))), "move");
    drill.play_phase();
    EXPECT_GT(gap(drill.battle, drill[11], drill[51]), inches(15));
    EXPECT_THAT(drill.in_phase("missiles").play_phase(), ElementsAre("11 move", "11 shoot 51"));
}

TEST_P(Blunders, GunsStayOutOfAnAssault) {
    Drill& drill = set_out(skirmish("ww2", unit(11, "armor", at(50, 29, 180)) + unit(12, "artillery", at(50, 26, 180)),
                                    unit(51, "infantry", at(50, 30.05, 0) + "stands_lost = 3")),
                           "actions");
    drill.counter(Owner::battle, "actions_diced") = 1;
    drill.counter(Owner::side, "special_actions") = 2;
    incline_to_attack(drill);
    EXPECT_EQ(drill.words(drill.play()), "11 assault 51");
    EXPECT_EQ(drill.counter(Owner::side, "special_actions"), 1);
}

TEST_P(Blunders, ItsLastActionIsNotSpentOnAContactThatItCannotPayFor) {
    for (const int actions : {1, 2}) {
        Drill& drill = set_out(
            skirmish("ww2", unit(11, "armor", at(50, 22, 180)), unit(51, "infantry", at(50, 30, 0) + "stands_lost = 3"),
                     terrain("town", 45, 27, 55, 36, objective)),
            "actions");
        drill.counter(Owner::battle, "actions_diced") = 1;
        drill.counter(Owner::side, "special_actions") = actions;
        drill.play();
        EXPECT_EQ(closer_than(drill.battle, drill[11], drill[51], slack), actions == 2);
    }
}

const std::string way_south = "[[goal]]\nside = \"Blue\"\nkind = \"exit\"\nedge = \"south\"\n";

TEST_P(Blunders, AUnitThatIsToGetAwayDoesNotStopAtTheEdgeToShoot) {
    for (const char* phase : {"move", "actions"}) {
        Drill& drill = set_out(skirmish("ww2", unit(11, "armor", at(50, 56, 180)), unit(51, "infantry", at(62, 54, 0)),
                                        way_south + "wins = true"),
                               phase);
        drill.counter(Owner::battle, "actions_diced") = drill.counter(Owner::side, "special_actions") = 1;
        drill.play();
        EXPECT_EQ(drill[11].presence, Presence::marched_off) << phase;
    }
}

TEST_P(Blunders, ARearguardStandsUntilItsBoundAndLeavesSomebodyBehind) {
    Drill& drill =
        set_out(skirmish("ww2", unit(11, "armor", at(50, 55, 0)) + unit(12, "armor", at(58, 54, 0)),
                         unit(51, "armor", at(50, 5, 180)),
                         way_south + "[[goal]]\nside = \"Blue\"\nkind = \"hold\"\nterrain = \"Ulm\"\nbound = 3\n" +
                             terrain("town", 45, 51, 54, 58, "name = \"Ulm\"")),
                "move");
    EXPECT_FALSE(exit_for(drill.battle, drill[11]));
    drill.battle.goals.back().settled = true;
    EXPECT_EQ(exit_for(drill.battle, drill[11]), Edge::south);
    EXPECT_FALSE(exit_for(drill.battle, drill[12]));
}

TEST_P(Blunders, AReserveComesOnBeforeAnybodyTakesAnOrdinaryShot) {
    Drill& drill = set_out(skirmish("ww2", unit(11, "armor", at(50, 20, 180)) + unit(12, "armor", "reserve = true"),
                                    unit(51, "infantry", at(50, 33, 0))),
                           "actions");
    drill.counter(Owner::battle, "actions_diced") = drill.counter(Owner::side, "special_actions") = 1;
    EXPECT_EQ(drill.words(drill.next()), "12 reserve");
}

TEST_P(Blunders, OneStandDoesNotAssaultAGarrison) {
    Drill& drill = set_out(skirmish("ww2", unit(11, "armor", at(50, 29, 180) + "stands_lost = 4"),
                                    unit(51, "infantry", at(50, 30.05, 0) + "stands_lost = 3"),
                                    terrain("town", 45, 29, 55, 36, objective)),
                           "actions");
    drill.battle.bound = drill.battle.last_bound;
    drill.counter(Owner::battle, "actions_diced") = 1;
    drill.counter(Owner::side, "special_actions") = 2;
    incline_to_attack(drill);
    EXPECT_THAT(drill.play_phase(), Not(Contains("11 assault 51")));
}

INSTANTIATE_TEST_SUITE_P(Opponent, Blunders, ::testing::Values(Level::recruit, Level::veteran), EitherLevel::name_of);

/// Every action, formation and taking of an objective in up to twenty battles. It stops once it has all that is wanted.
std::set<std::string> seen_in(const char* scenario, const std::set<std::string>& wanted, Level level = Level::recruit) {
    std::set<std::string> seen;
    for (std::uint64_t seed = 0; seed < 20 && !std::ranges::includes(seen, wanted); ++seed) {
        Drill drill(load_scenario(scenario).scenario, seed);
        for (const Side side : both_sides) drill.battle[side].level = level;
        const List<TerrainId, Terrain> terrain = drill.battle.terrain;
        while (!drill.battle.verdict) {
            const Order order = drill.play();
            const std::string key(drill.rules.declaration().actions[order.action].key);
            seen.insert(key);
            if (!order.unit) continue;
            const Unit& unit = drill.battle[*order.unit];
            if (key == "formation") seen.emplace(key_of(formation_keys, unit.formation));
            if (key == "close") seen.insert(drill.battle[unit.side].name + ' ' + unit.type + " attacks");
        }
        for (const TerrainId id : drill.battle.terrain_index.objectives) {
            if (drill.battle.terrain[id].held_by != terrain[id].held_by) seen.insert(terrain[id].name + " falls");
        }
    }
    return seen;
}

TEST(Recruit, UsesEveryMechanismOfEachSetInTwentyBattlesOfItsScenario) {
    const std::map<const char*, std::set<std::string>> wanted{
        {"puerco-gordo",
         {"post", "fire", "close", "melee", "test", "column", "square", "line", "unlimbered", "British cavalry attacks",
          "Puerco Gordo falls", "The Ridge falls"}},
        {"easton",
         {"fire", "melee", "dismounted", "commander", "arrive", "visit", "name", "point", "give_up",
          "Easton Depot falls"}},
        {"crumpton", {"fire", "melee", "line", "test", "rally", "Crumpton falls"}},
        {"abbey-of-puy", {"order", "shoot", "test", "melee", "Abbey of Puy falls"}},
        {"simgrad", {"fire", "assault", "repair", "reserve", "use_points", "Simgrad falls", "Plasdorf falls"}}};
    for (const auto& [scenario, mechanisms] : wanted)
        EXPECT_THAT(seen_in(scenario, mechanisms), IsSupersetOf(mechanisms)) << scenario;
}

TEST(Veteran, FightsHandToHandInEverySet) {
    const std::map<const char*, std::set<std::string>> wanted{{"puerco-gordo", {"close", "melee", "column"}},
                                                              {"easton", {"melee"}},
                                                              {"crumpton", {"melee"}},
                                                              {"abbey-of-puy", {"melee"}},
                                                              {"simgrad", {"assault"}}};
    for (const auto& [scenario, mechanisms] : wanted)
        EXPECT_THAT(seen_in(scenario, mechanisms, Level::veteran), IsSupersetOf(mechanisms)) << scenario;
}

}  // namespace
}  // namespace adjutant::testing
