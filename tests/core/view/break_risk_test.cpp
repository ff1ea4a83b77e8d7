#include <gmock/gmock.h>

#include <cmath>
#include <iostream>

#include "core/engine/describer.h"
#include "core/engine/dice/dice.h"
#include "core/engine/sequence.h"
#include "core/history/session.h"
#include "core/model/placement.h"
#include "core/opponent/commander.h"
#include "core/opponent/simulate/simulate.h"
#include "core/opponent/tactics.h"
#include "core/play/game/automatic_steps.h"
#include "core/rules/medieval/break_risk.h"
#include "core/rules/napoleonic/break_risk.h"
#include "core/rules/revolution/break_risk.h"
#include "core/rules/ww2/break_risk.h"
#include "core/scenario/scenario_file.h"
#include "core/view/battle_view.h"
#include "core/view/review.h"
#include "tests/support/forecasts.h"

namespace adjutant {
namespace {

Position mustered(const char* key) {
    return muster(load_scenario(key).scenario);
}

/// The share of a thousand seeded trials for which `happens` holds, which is within 0.05 of the true chance.
template <class Happens>
double frequency(const Position& from, Happens happens) {
    constexpr int trials = 1000;
    int count = 0;
    for (std::uint64_t seed = 0; seed < trials; ++seed) {
        Rehearsal trial(from, seed);
        count += happens(trial) ? 1 : 0;
    }
    return 1.0 * count / trials;
}

TEST(BreaksIn, IsCountedInWhatEachSetBreaksBy) {
    for (const auto& [key, words] : {std::pair{"puerco-gordo", "4 more brigades"},
                                     {"easton", "4 more regiments"},
                                     {"crumpton", "13 more stands"},
                                     {"abbey-of-puy", "3 more divisions"}}) {
        const Position start = mustered(key);
        EXPECT_EQ(view_of(start.battle, *start.rules, Viewer::umpire()).sides.first.breaks_in, words);
    }
}

TEST(BreaksIn, ASideThatBrokeHadNothingLeftToLose) {
    for (const char* key : {"puerco-gordo-club", "simgrad", "crumpton", "easton", "abbey-of-puy"}) {
        const Position start = mustered(key);
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            Battle battle = start.battle;
            play_out(battle, *start.rules, seed, seed % 2 == 0 ? std::optional(Side::first) : std::nullopt);
            if (!battle.verdict->winner) continue;
            const Side loser = enemy_of(*battle.verdict->winner);
            EXPECT_EQ(start.rules->describer().breaks_in(battle, loser) == "at breaking point", battle.verdict->broke)
                << key << ", seed " << seed;
        }
    }
}

/// From seeds that the estimate was not tuned on.
ForecastBands forecast_bands(const char* key, Level level, std::uint64_t battles) {
    Position start = mustered(key);
    start.battle.sides.first.level = start.battle.sides.second.level = level;
    ForecastBands bands;
    for (std::uint64_t seed = 200'001; seed <= 200'000 + battles; ++seed) bands.take(forecasts_in(start, seed));
    return bands;
}

TEST(Triage, EachBandOfTheChanceOfBeingSpentIsWithinAFactorOfOneAndAHalf) {
    for (const auto& [count, expected, spent] : forecast_bands("puerco-gordo-club", Level::recruit, 600).bands) {
        EXPECT_LE(spent, expected * 1.5) << count;
        EXPECT_GE(spent, expected / 1.5) << count;
    }
}

/// The table of docs/performance.md, which takes some minutes.
TEST(Triage, DISABLED_ForecastsByBand) {
    for (const auto& [key, level, battles] : {std::tuple{"puerco-gordo-club", Level::recruit, 1500U},
                                              {"puerco-gordo", Level::recruit, 500U},
                                              {"puerco-gordo-club", Level::veteran, 400U},
                                              {"puerco-gordo", Level::veteran, 150U}}) {
        for (const auto& [count, expected, spent] : forecast_bands(key, level, battles).bands)
            std::cout << key << ": " << count << " forecasts, " << expected << " expected, " << spent << " spent\n";
    }
}

TEST(Triage, TheChanceOfBeingSpentAgreesWithTheStatusDeckNowAndWithOneOfficerMore) {
    Position position = mustered("puerco-gordo-club");
    Battle& battle = position.battle;
    const BrigadeId ridge(3);
    battle.phase = napoleonic::phases::status;
    battle.sides.first.rating = battle.sides.second.rating = 60;
    for (int markers = 4; Unit & unit : battle.units) {
        if (unit.brigade == ridge) unit.markers = --markers;
    }
    battle[ridge][napoleonic::officers] = 1;
    const std::vector<double> stated = position.rules->describer().triage(battle, Side::second).stakes.at(ridge).risks;
    ASSERT_EQ(stated.size(), 2U);
    for (const double risk : stated) {
        EXPECT_NEAR(risk,
                    frequency(position,
                              [ridge](Rehearsal& trial) {
                                  trial.play_out_phase();
                                  return trial.battle[ridge][napoleonic::officers] == 0;
                              }),
                    0.06);
        ++battle[ridge][napoleonic::officers];
    }
}

TEST(Triage, TheChanceThatADivisionLeavesAgreesWithItsMelee) {
    Position position = mustered("abbey-of-puy");
    Battle& battle = position.battle;
    const Unit& own = battle.units.front();
    const Unit& enemy = *std::ranges::find(battle.units, Side::second, &Unit::side);
    battle[*own.brigade][medieval::efficiency] = 6;
    battle.uses_map = false;
    battle[own.id][medieval::foe] = as_counter(enemy.id);
    const Triage triage = position.rules->describer().triage(battle, Side::first);
    EXPECT_THAT(triage.advice, ::testing::HasSubstr("nearest to leaving is " + battle[*own.brigade].name));
    const double stated = triage.stakes.at(own.brigade).risks[0];
    EXPECT_GT(stated, 0.1);
    EXPECT_NEAR(stated,
                frequency(position,
                          [&](Rehearsal& trial) {
                              trial.play({medieval::act::melee, own.id, enemy.id});
                              return trial.battle[*own.brigade][medieval::efficiency] == 0;
                          }),
                0.05);
}

/// Sends the first side's stands to its zone until it must get two back.
Position past_breaking(const char* key, PhaseId phase) {
    Position position = mustered(key);
    position.battle.phase = phase;
    for (Unit& unit : position.battle.units) {
        for (const StandKind kind : stand_kinds) {
            while (unit.stands.total() > 1 && unit.stands[kind] > 0 &&
                   position.rules->describer().margin(position.battle, Side::first).count > -1) {
                --unit.stands[kind];
                ++unit.in_zone[kind];
            }
        }
    }
    return position;
}

TEST(Triage, TheChanceOfRallyingEnoughAgreesWithTheRally) {
    const Position position = past_breaking("crumpton", revolution::phases::rally);
    const revolution::Rules rules(position.rules->values());
    EXPECT_NEAR(revolution::chance_to_hold(position.battle, rules, Side::first),
                frequency(position,
                          [&](Rehearsal& trial) {
                              while (const Unit* unit = revolution::next_to_rally(trial.battle, rules, {Side::first}))
                                  trial.play({revolution::act::rally, unit->id});
                              return trial.rules.describer().margin(trial.battle, Side::first).count > 0;
                          }),
                0.05);
}

TEST(Triage, TheChanceOfRepairingEnoughAgreesWithTheRepairs) {
    Position position = past_breaking("simgrad", ww2::phases::actions);
    position.battle.sides.first[ww2::special_actions] = 3;
    const double stated = ww2::chance_to_hold(position.battle, ww2::Rules(position.rules->values()), Side::first);
    EXPECT_NEAR(stated, 0.784, 1e-9);  // Two or three of three tries at 70.
    EXPECT_NEAR(stated,
                frequency(position,
                          [](Rehearsal& trial) {
                              for (int action = 0; action < 3; ++action)
                                  trial.play({ww2::act::repair, ww2::next_to_repair(trial.battle, {Side::first})->id});
                              return trial.rules.describer().margin(trial.battle, Side::first).count > 0;
                          }),
                0.05);
}

TEST(Triage, TheComputerHelpsTheBrigadeThatIsRankedFirstAndAdvised) {
    for (const auto& [key, action] :
         {std::pair{"puerco-gordo", "post"}, {"simgrad", "repair"}, {"crumpton", "rally"}, {"easton", "visit"}}) {
        Session session(begin_battle(load_scenario(key).scenario, {}, 5));
        int helped = 0;
        do {
            const Battle& battle = session.battle();
            if (battle.verdict) break;
            const Order order = computer_order(battle, session.rules(), session.rules().menu(battle)).order;
            if (order.action != session.rules().declaration().action(action)) continue;
            const Unit& unit = battle[*order.unit];
            const Review review = review_of(session, Viewer::of(unit.side));
            const ReviewRow& first = *std::ranges::find_if(review.rows, [&](const ReviewRow& row) {
                return row.side == unit.side && (row.can_post || !review.posts_officers);
            });
            EXPECT_EQ(first.name, unit.brigade ? battle[*unit.brigade].name : "Unattached units") << key;
            EXPECT_TRUE(first.advised) << key;
            EXPECT_THAT(review.sides[unit.side].advice,
                        ::testing::HasSubstr(review.posts_officers ? first.name : unit.name));
            ++helped;
        } while (helped < 6 && play_step(session));
        EXPECT_GE(helped, 3) << key;
    }
}

TEST(Triage, WithoutTheMapATieGoesByThePlayersPriorityAndTheLastBrigadeIsDecisive) {
    Position position = mustered("puerco-gordo-club");
    Battle& battle = position.battle;
    const BrigadeId town(4);
    const BrigadeId twin(3);
    battle.uses_map = false;
    battle.active = Side::second;

    battle.phase = napoleonic::phases::markers;
    battle[battle[town].division][napoleonic::officers_held] = 1;
    battle[BrigadeId(5)][napoleonic::officers] = 4;
    for (Unit& unit : battle.units) {
        if (unit.brigade == twin) unit.type = "line";
        if (unit.brigade == twin) unit.figures = 8;
    }
    for (const BrigadeId preferred : {town, twin}) {
        battle[town][napoleonic::officers] = battle[twin][napoleonic::officers] = 2;
        battle[preferred].priority = -preferred.value - 10 * (preferred == twin ? 1 : 0);
        EXPECT_THAT(position.rules->describer().triage(battle, Side::second).advice,
                    ::testing::StartsWith("Post a reserve officer to the " + battle[preferred].name +
                                          ": he cuts its chance of being spent from about"));
        const auto advice = tactics_for(*position.rules).advise(battle, *position.rules, {Side::second}, nullptr);
        EXPECT_EQ(battle[*advice->order.unit].brigade, preferred);
    }
    battle[town][napoleonic::officers] = battle[BrigadeId(5)][napoleonic::officers] = 0;
    const Triage triage = position.rules->describer().triage(battle, Side::second);
    EXPECT_TRUE(triage.stakes.at(twin).decisive);
    EXPECT_FALSE(triage.stakes.at(town).decisive);
}

}  // namespace
}  // namespace adjutant
