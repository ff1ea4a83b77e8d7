// Every way in which a battle ends, under each set's own scenario.
#include <gmock/gmock.h>

#include <iostream>

#include "core/engine/script/goals.h"
#include "core/history/session.h"
#include "core/play/game/automatic_steps.h"
#include "core/scenario/scenario_file.h"
#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

/// A scenario at the end of a half-bound, to which losses can be done.
class Ending {
public:
    explicit Ending(std::string_view key) : position_(muster(load_scenario(key).scenario)) {
        position_.battle.active = Side::second;
    }

    Ending& after_the_half_bound_of(Side side) {
        position_.battle.active = side;
        return *this;
    }
    Ending& units(Presence presence, std::initializer_list<int> numbers) {
        for (const int number : numbers) unit_at(number).presence = presence;
        return *this;
    }
    /// Takes them from the side's units in turn.
    Ending& in_the_zone(Side side, int stands) {
        for (Unit& unit : position_.battle.units) {
            for (const StandKind kind : stand_kinds) {
                const int sent = unit.side == side ? std::min(stands, unit.stands[kind]) : 0;
                unit.stands[kind] -= sent;
                unit.in_zone[kind] += sent;
                stands -= sent;
            }
        }
        return *this;
    }
    /// Sets a counter of the brigade, or the division, of each of these units.
    Ending& set(std::string_view key, int value, std::initializer_list<int> numbers) {
        const Declaration& rules = position_.rules->declaration();
        for (const int number : numbers) {
            if (const CounterSpec* spec = rules.counter(Owner::brigade, key)) {
                counter_of(position_.battle, *spec, unit_at(number).brigade->value) = value;
            } else {
                counter_of(position_.battle, *rules.counter(Owner::division, key),
                           division_of(position_.battle, unit_at(number)).value) = value;
            }
        }
        return *this;
    }
    Ending& held(std::string_view objective, std::optional<Side> side) {
        std::ranges::find(position_.battle.terrain, objective, &Terrain::name)->held_by = side;
        return *this;
    }

    std::string now() const { return judged(false); }
    std::string at_the_last_bound() const { return judged(true); }

private:
    Unit& unit_at(int number) { return position_.battle[find_unit(position_.battle, UnitNumber(number)).value()]; }

    std::string judged(bool time_up) const {
        const std::optional<Verdict> verdict = verdict_of(position_.battle, *position_.rules, time_up);
        if (!verdict) return "play on";
        return (verdict->winner ? position_.battle[*verdict->winner].name : "Draw") + ". " + verdict->reason;
    }

    Position position_;
};

TEST(Verdict, NapoleonicHalfTheBrigadesSpentOrGoneAtTheEndOfABound) {
    Ending battle("puerco-gordo");
    EXPECT_EQ(battle.set("officers", 0, {51, 55}).now(), "play on");
    EXPECT_EQ(battle.units(Presence::marched_off, {61, 62, 63, 64}).now(), "play on");
    EXPECT_EQ(battle.units(Presence::gone, {61, 62, 63, 64}).now(),
              "French. The British had too many brigades spent or gone.");
    EXPECT_EQ(battle.set("officers", 0, {11, 15, 21, 25}).now(),
              "British. Both sides broke at once. Points for objectives and officers: French 0, British 6.");
    EXPECT_EQ(battle.after_the_half_bound_of(Side::first).now(), "play on");
}

TEST(Verdict, NapoleonicThreePointsAnObjectiveAndOneAnOfficer) {
    Ending battle("puerco-gordo");
    EXPECT_EQ(battle.at_the_last_bound(), "British. Points for objectives and officers: French 0, British 6.");
    EXPECT_EQ(battle.held("The Ridge", Side::first).at_the_last_bound(),
              "Draw. Points for objectives and officers: French 3, British 3.");
    EXPECT_EQ(battle.set("officers_lost", 1, {51}).at_the_last_bound(),
              "French. Points for objectives and officers: French 4, British 3.");
}

TEST(Verdict, CivilWarHalfTheRegimentsGoneAtTheStartOfTheirHalfBound) {
    Ending battle("easton");
    EXPECT_EQ(battle.units(Presence::gone, {11, 12, 21}).now(), "play on");
    EXPECT_EQ(battle.units(Presence::marched_off, {22}).now(), "play on");
    EXPECT_EQ(battle.units(Presence::gone, {22}).now(),
              "Confederate. The Union had to withdraw, with too many regiments gone.");
    EXPECT_EQ(battle.after_the_half_bound_of(Side::first).now(), "play on");
    EXPECT_EQ(battle.units(Presence::gone, {51, 52, 61, 62}).now(),
              "Confederate. Both sides broke at once. Objectives held: Union 0, Confederate 1.");
}

TEST(Verdict, CivilWarTheObjectiveAndFailingThatFewerStandsLost) {
    Ending battle("easton");
    EXPECT_EQ(battle.set("stands_lost", 3, {51}).at_the_last_bound(),
              "Confederate. Objectives held: Union 0, Confederate 1.");
    EXPECT_EQ(battle.held("Easton Depot", {}).at_the_last_bound(), "Union. Enemy stands lost: Union 3, Confederate 0.");
    EXPECT_EQ(battle.set("stands_lost", 3, {11}).at_the_last_bound(),
              "Draw. Enemy stands lost: Union 3, Confederate 3.");
}

TEST(Verdict, RevolutionMoreThanHalfTheStandsOutOfAction) {
    Ending battle("crumpton");
    EXPECT_EQ(battle.in_the_zone(Side::second, 12).now(), "play on");
    EXPECT_EQ(battle.units(Presence::marched_off, {72}).now(), "play on");
    EXPECT_EQ(battle.units(Presence::gone, {72}).now(),
              "British. The Americans broke, with too many stands dead or in the Rally Zone.");
    EXPECT_EQ(battle.in_the_zone(Side::first, 13).now(),
              "American. Both sides broke at once. Objectives held: British 0, American 1.");
}

TEST(Verdict, RevolutionWhoeverHoldsTheObjective) {
    Ending battle("crumpton");
    EXPECT_EQ(battle.at_the_last_bound(), "American. Objectives held: British 0, American 1.");
    EXPECT_EQ(battle.held("Crumpton", {}).at_the_last_bound(), "Draw. Objectives held: British 0, American 0.");
}

TEST(Verdict, MedievalThreeDivisionsOfFive) {
    Ending battle("abbey-of-puy");
    EXPECT_EQ(battle.set("efficiency", 0, {11, 21}).now(), "play on");
    EXPECT_EQ(battle.set("efficiency", 0, {31}).now(), "Val's Army. Lithuania lost too many divisions.");
    EXPECT_EQ(
        battle.set("efficiency", 0, {51, 61, 71}).now(),
        "Val's Army. Both sides broke at once. Points for losses and the objective: Lithuania 120, Val's Army 160.");
}

TEST(Verdict, MedievalEfficiencyPointsLostAndFortyForTheObjective) {
    Ending battle("abbey-of-puy");
    EXPECT_EQ(battle.set("efficiency", 1, {51}).at_the_last_bound(),
              "Val's Army. Points for losses and the objective: Lithuania 39, Val's Army 40.");
    EXPECT_THAT(battle.set("efficiency", 39, {61}).at_the_last_bound(), ::testing::StartsWith("Draw."));
    EXPECT_THAT(battle.set("efficiency", 38, {61}).at_the_last_bound(), ::testing::StartsWith("Lithuania."));
}

TEST(Verdict, Ww2BothKeyTownsWinOneDrawsAndNoneLoses) {
    Ending battle("simgrad");
    EXPECT_EQ(battle.at_the_last_bound(), "German. The attack took no key town.");
    EXPECT_EQ(battle.held("Simgrad", Side::first).now(), "play on");
    EXPECT_EQ(battle.at_the_last_bound(), "Draw. The attack took only some of the key towns.");
    EXPECT_EQ(battle.held("Plasdorf", Side::first).now(), "Allied. The attack took every key town.");
    EXPECT_EQ(battle.after_the_half_bound_of(Side::first).now(), "play on");
}

TEST(Verdict, Ww2MoreThanHalfTheStandsInTheZoneAfterItsOwnHalfBound) {
    Ending battle("simgrad");
    EXPECT_EQ(battle.in_the_zone(Side::second, 20).units(Presence::marched_off, {73}).now(), "play on");
    EXPECT_EQ(battle.in_the_zone(Side::second, 1).now(),
              "Allied. The Germans withdrew, with too many stands in the Repair Zone.");
    EXPECT_EQ(battle.after_the_half_bound_of(Side::first).now(), "play on");
}

TEST(Verdict, Ww2WithNoKeyTownTheStandsOutOfActionDecide) {
    Position position = muster(read_scenario(skirmish("ww2", unit(11, "armor"), unit(51, "armor")), "test"));
    position.battle.active = Side::second;
    EXPECT_EQ(position.rules->verdict(position.battle, true)->winner, std::nullopt);
    Unit& red = position.battle.units.back();
    red.in_zone[StandKind::tank] = 1;
    --red.stands[StandKind::tank];
    EXPECT_EQ(position.rules->verdict(position.battle, true)->winner, Side::first);
}

TEST(Verdict, AClubNightSeldomLosesAWholeBrigadeInTwoBounds) {
    const Scenario scenario = load_scenario("puerco-gordo-club").scenario;
    int battles = 0;
    for (std::uint64_t seed = 1; seed <= 100; ++seed) {
        Session session(begin_battle(scenario, {}, seed));
        while (session.battle().bound < 3 && play_step(session)) {
        }
        const Battle& battle = session.battle();
        battles += std::ranges::any_of(battle.brigades,
                                       [&](const Brigade& brigade) {
                                           return std::ranges::all_of(battle.units, [&](const Unit& unit) {
                                               return unit.brigade != brigade.id || unit.presence == Presence::gone;
                                           });
                                       })
                       ? 1
                       : 0;
    }
    std::cout << battles << " of 100\n";
    EXPECT_LE(battles, 20);
}

}  // namespace
}  // namespace adjutant::testing
