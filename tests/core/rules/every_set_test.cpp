// What must hold under all five rule sets, and under rule books.
#include <gmock/gmock.h>

#include "core/engine/sequence.h"
#include "core/play/game/automatic_steps.h"

#include "core/opponent/commander.h"
#include "core/opponent/simulate/random_player.h"
#include "core/opponent/simulate/simulate.h"
#include "core/rules/catalogue.h"
#include "core/text/text_file.h"
#include "core/view/review.h"
#include "db/battle_files.h"
#include "tests/support/every_set.h"
#include "tests/support/monkey.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

class EverySet : public SetTest {};

class Chooser final : public Players {
public:
    Chooser(const Battle& battle, const RuleSet& rules, Dice* dice = nullptr) : computer_(battle, rules), dice_(dice) {}
    Reply ask(const Why& why, const Ask& question) override {
        return dice_ != nullptr ? random_reply(question, *dice_) : computer_.ask(why, question);
    }

private:
    ComputerPlayers computer_;
    Dice* dice_;
};

void expect_conserved(const Battle& start, const Battle& now, const Declaration& rules) {
    for (const Unit& unit : start.units) {
        for (const StandKind kind : stand_kinds) {
            const Unit& same = now[unit.id];
            ASSERT_EQ(same.stands[kind] + same.in_zone[kind] + same.lost[kind], unit.stands[kind] + unit.lost[kind])
                << unit.number.value;
        }
    }
    for (DeckId deck; now.decks.has(deck); ++deck.value) {
        for (CardId card; rules.decks[deck].cards.has(card); ++card.value) {
            ASSERT_EQ(now.decks[deck].left[card.index()] + std::ranges::count(now.decks[deck].drawn, card),
                      rules.decks[deck].cards[card].count);
        }
    }
}

/// Plays to the verdict, at random or as the computer would, checking every step.
Battle play_checked(const Position& start, std::uint64_t seed, bool random) {
    constexpr int far_too_many_steps = 20'000;
    Battle battle = start.battle;
    Dice dice(seed);
    Chooser players(battle, *start.rules, random ? &dice : nullptr);
    Step step(battle, dice, players);
    for (int steps = 0; !battle.verdict && steps < far_too_many_steps && !::testing::Test::HasFailure(); ++steps) {
        const Menu menu = menu_of(battle, *start.rules);
        const Order order =
            random ? random_order(battle, *start.rules, menu, dice) : computer_order(battle, *start.rules, menu).order;
        if (const Ruling ruling = judge(battle, *start.rules, order)) ADD_FAILURE() << render(ruling->why, battle);
        carry_out(step, *start.rules, order);
        expect_conserved(start.battle, battle, start.rules->declaration());
    }
    EXPECT_TRUE(battle.verdict) << "seed " << seed;
    return battle;
}

TEST_P(EverySet, RandomLegalPlayEndsAndConservesStandsAndCards) {
    play_checked(muster(built_in()), 1, true);
    const Position close = muster(close_action());
    for (std::uint64_t seed = 0; seed < 12; ++seed) play_checked(close, seed, true);
}

TEST_P(EverySet, TheComputerGivesOnlyLegalOrdersAndSimulationPlaysTheSameBattle) {
    const Position start = muster(built_in());
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        Battle simulated = start.battle;
        play_out(simulated, *start.rules, seed);
        EXPECT_TRUE(play_checked(start, seed, false) == simulated) << "seed " << seed;
    }
}

TEST_P(EverySet, UndoingAStepRestoresTheBattleExactly) {
    Session session(begin_battle(close_action(), "", 3));
    std::vector<Battle> battles{session.battle()};
    while (play_step(session)) battles.push_back(session.battle());
    ASSERT_GT(battles.size(), 10U);
    for (int head = session.head(); head >= 0; --head) {
        Game(session).go_to(head);
        ASSERT_TRUE(session.battle() == battles[static_cast<std::size_t>(head)]) << "step " << head;
    }
    // Played again, it is the same battle.
    while (play_step(session)) ASSERT_TRUE(session.battle() == battles[static_cast<std::size_t>(session.head())]);
}

TEST_P(EverySet, ReopeningAfterEveryAnswerEqualsUninterruptedPlay) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "reopened.battle";
    db::SqliteBattleFiles files;
    Table unbroken(close_action(), 5);
    files.create(file, unbroken.session.saved());
    Monkey monkey(5, false);
    int mid_step = 0;
    for (int opened = 0; opened < 60; ++opened) {
        OpenedBattle from_disk = files.open(file);
        Session session(std::move(from_disk.saved), std::move(from_disk.journal));
        Desk desk(session);
        if (unbroken.prompt().result) unbroken.desk.press(' ');
        ASSERT_TRUE(session.saved() == unbroken.session.saved());
        ASSERT_TRUE(session.battle() == unbroken.battle());
        ASSERT_EQ(desk.prompt().title, unbroken.prompt().title);
        ASSERT_EQ(desk.prompt().working, unbroken.prompt().working);
        if (session.battle().verdict) break;
        mid_step += session.open().empty() ? 0 : 1;
        // Until something is written: half an order is not an answer.
        for (const SavedBattle before = session.saved(); session.saved() == before;) {
            for (const char key : monkey.answer(desk.prompt(), session.battle())) {
                desk.press(key);
                unbroken.desk.press(key);
            }
        }
    }
    EXPECT_GT(mid_step, 0);
}

TEST_P(EverySet, EffectsMirrorWhenTheSidesAreSwapped) {
    Scenario swapped = close_action();
    std::swap(swapped.sides.first, swapped.sides.second);
    const std::array starts{muster(close_action()), muster(swapped)};
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        std::array<std::vector<std::string>, 2> results;
        for (std::size_t i = 0; i < starts.size(); ++i) {
            Battle battle = starts[i].battle;
            const RuleSet& rules = *starts[i].rules;
            const auto id = [&](int number) { return find_unit(battle, UnitNumber(number)); };
            battle.active = battle[*id(11)].side;
            Dice dice(seed);
            Chooser players(battle, rules);
            Step step(battle, dice, players);
            carry_out(step, rules, {*rules.declaration().action(GetParam().shoot), id(13), id(53)});
            carry_out(step, rules, {*rules.declaration().action(GetParam().fight), id(11), id(51)});
            for (const int number : {11, 12, 13, 51, 52, 53}) {
                const Unit& unit = battle[*id(number)];
                results[i].push_back(fmt::format("{} at {} {}", state_of(unit, rules.declaration()),
                                                 unit.pose.at.x.hundredths, unit.pose.at.y.hundredths));
            }
        }
        ASSERT_EQ(results[0], results[1]) << "seed " << seed;
    }
}

TEST_P(EverySet, AnythingThatTheGameMasterInsistsOnLeavesABattleThatOpensAndShows) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        Table table(close_action(), seed);
        if (seed % 2 == 1) table.desk.use_map(false);
        const Battle start = table.battle();
        Monkey monkey(seed, true);
        for (int answers = 0; answers < 500; ++answers) {
            monkey.play(table.desk, table.battle());
            if (table.battle().verdict) table.desk.undo();
        }
        EXPECT_GT(table.session.head(), 20);
        expect_conserved(start, table.battle(), table.session.rules().declaration());
        EXPECT_TRUE(Session(table.session.saved()).battle() == table.battle());
        EXPECT_GE(review_of(table.session, Viewer::everyone()).rows.size(), 2U);
        EXPECT_FALSE(sheets_of(table.battle(), table.session.rules(), Viewer::umpire()).empty());
    }
}

TEST_P(EverySet, DiceGiveWhatTheExactOddsSay) {
    const Position position = muster(close_action());
    const OddsQuery melee = query(OddsKind::melee, {11}, {51});
    const OddsReport exact = exact_odds(position, melee);
    EXPECT_FALSE(exact.estimate);
    const double decided = exact.attacker_wins + exact.defender_wins;
    EXPECT_LT(decided, 1 + 1e-12);
    EXPECT_GT(decided, GetParam().melee_may_be_drawn ? 0.8 : 1 - 1e-12);
    EXPECT_NEAR(tried_odds(position, melee, 10'000, 1).attacker_wins, exact.attacker_wins, 0.02);
    const OddsQuery fire = query(OddsKind::fire, {13}, {53});
    EXPECT_THAT(tried_odds(position, fire, 10'000, 1).hits,
                ::testing::Pointwise(::testing::DoubleNear(0.02), exact_odds(position, fire).hits));
}

TEST_P(EverySet, TheComputerBeatsRandomPlayFromEitherSide) {
    const Position start = muster(built_in());
    for (const Side side : both_sides)
        EXPECT_GE(simulate(start, {.battles = 20, .seed = 1, .random = enemy_of(side)}).wins[side], 15);
}

TEST_P(EverySet, EveryTopicThatTheDeskNamesIsAHeadingOfTheRulePage) {
    const std::string page =
        read_bytes(fmt::format("{}/docs/rules/{}.md", ADJUTANT_SOURCE_DIR, rules_key(close_action().rules)), 1 << 20);
    Table table(close_action());
    Monkey monkey(1, true);
    for (int answers = 0; answers < 400; ++answers) {
        ASSERT_THAT(page, ::testing::HasSubstr("# " + table.prompt().topic + "\n"));
        monkey.play(table.desk, table.battle());
    }
}

INSTANTIATE_TEST_SUITE_P(Rules, EverySet, every_set());

}  // namespace
}  // namespace adjutant::testing
