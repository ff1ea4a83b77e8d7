#include <gmock/gmock.h>

#include "core/engine/dice/dice.h"
#include "core/play/amending/amending.h"
#include "core/play/game/automatic_steps.h"
#include "core/play/lines/completion.h"
#include "tests/support/every_set.h"
#include "tests/support/monkey.h"
#include "tests/support/replay.h"

namespace adjutant::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;

Table firing() {
    return Table(skirmish("napoleonic", unit(31, "line") + unit(32, "line"), unit(73, "line") + unit(74, "line")));
}

TEST(Lines, CaseAndSpacingAreFree) {
    for (const char* line : {"31 fire 73 hits 2", "  31   FIRE 73\tHits 2 ", "31fire73hits2"}) {
        Table table = firing();
        table.skip_to("fire").enter("cards 01 01", "card blue all", line);
        EXPECT_EQ(table[73].markers, 2) << line;
        EXPECT_EQ(line_of(table.session.steps().back(), Viewer::umpire()), "31 fire 73 hits 2");
    }
}

TEST(Lines, AResultThatTheDiceCouldNotGiveIsQueriedAndAnywayInsists) {
    Table table = firing();
    table.skip_to("fire").enter("cards 01 01", "card blue all");
    EXPECT_EQ(Game(table.session).submit(umpire_seat(), {commands::Enter{"31 fire 73 hits 6"}}).status,
              Receipt::Status::queried);
    EXPECT_THAT(table.refusal("31 fire 73 hits 6 anyway", side_seat(Side::first)), HasSubstr("game master"));
    EXPECT_EQ(table.enter("31 fire 73 hits 6 anyway")[73].markers, 6);
}

TEST(Lines, ABadLineShowsTheNearestGoodOne) {
    Table table = firing();
    table.skip_to("fire").enter("cards 01 01", "card blue all");
    for (const auto& [bad, nearest] : {std::pair{"31 fier 73 hits 2", "31 fire 73 hits 2"},
                                       {"31 fire 73 hist 2", "31 fire 73 hits 2"},
                                       {"31 fire", "31 fire 7"},
                                       {"nxet", "next"},
                                       {"set mpa off", "set map off"}})
        EXPECT_THAT(table.refusal(bad), HasSubstr(nearest)) << bad;
    EXPECT_THAT(table.refusal("99 fire 73"), HasSubstr("no unit 99"));
}

TEST(Lines, AMeleeGivesItsLeadsFirstAndTheAttackersHitsFirst) {
    Table table = firing();
    table.skip_to("close").enter("31,32 melee 73,74 hits 5-2 winner attacker");
    EXPECT_EQ(std::tuple(table[73].markers, table[74].markers, table[31].markers, table[32].markers),
              std::tuple(3, 2, 1, 1));
    EXPECT_EQ(table.officers_of(73), 3);
    EXPECT_EQ(table.officers_of(31), 4);
}

TEST(Lines, ASideOrdersOnlyItsOwnUnits) {
    Table table = firing();
    table.skip_to("move");
    EXPECT_THAT(table.refusal("31 move 3", side_seat(Side::second)), HasSubstr("not yours"));
    EXPECT_THAT(table.refusal("next", side_seat(Side::second)), HasSubstr("Blue"));
    EXPECT_THAT(table.refusal("73 correct markers 0", side_seat(Side::second)), HasSubstr("game master"));
}

TEST(Lines, CompletionOffersTheNextWord) {
    Table table = firing();
    table.skip_to("fire").enter("cards 01 01", "card blue all");
    const auto after = [&](const char* typed) { return completions(table.session, umpire_seat(), typed); };
    EXPECT_THAT(after("31 fi"), ::testing::ElementsAre("31 fire"));
    EXPECT_THAT(after("31 fire "), ::testing::ElementsAre("31 fire 73", "31 fire 74"));
    EXPECT_THAT(after("31 fire 73 "), AllOf(Contains("31 fire 73 hits"), Contains("31 fire 73 cover")));
}

TEST(Lines, TheWorkingOfAPastStepStays) {
    Table table = firing();
    table.skip_to("close").enter("31 melee 73 hits 1-2 winner defender", "next", "next");
    const Session reopened(table.session.saved());
    std::string working;
    for (const WorkingLine& sum : working_of(reopened.steps()[1], Viewer::everyone()))
        working += sum.label + " = " + sum.value + '\n';
    EXPECT_THAT(working, AllOf(HasSubstr("8 figures × 10 × 4 officers = 320"), HasSubstr("Blue Combat Points = 320"),
                               HasSubstr("hitting on 1 to 4"), HasSubstr("Markers on the enemy")));
}

class LinesOfEverySet : public SetTest {};

TEST_P(LinesOfEverySet, TheLogsLinesPlayARestlessGameMastersBattleAgain) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        Table table(close_action(), seed);
        if (seed % 2 == 1) table.desk.use_map(false);
        table.desk.set_throws_one_by_one(seed > 1);
        Monkey monkey(seed, true);
        for (int answers = 0; answers < 400 && !table.battle().verdict; ++answers)
            monkey.play(table.desk, table.battle());
        ASSERT_GT(table.session.head(), 10);
        expect_log_plays_again(table.session);
    }
}

TEST_P(LinesOfEverySet, AnyJumbleOfALinesWordsIsCarriedOutOrChangesNothing) {
    Session played(begin_battle(close_action(), "", 2));
    std::vector<std::string> words{"anyway", "-1", "99999999999", "\"", ",", "-", "{}", "\xff", "0"};
    while (play_step(played)) {
        for (const LineWord& word : words_of(line_of(played.steps().back(), Viewer::umpire())))
            words.push_back(word.typed);
    }
    Table table(close_action());
    Dice dice(3);
    int taken = 0;
    for (int tries = 0; tries < 1500; ++tries) {
        std::string line;
        std::size_t at = dice.any_of(words.size());
        for (int count = dice.roll(7); count > 0; --count) {
            line += words[at % words.size()] + ' ';
            at = dice.roll(4) == 1 ? dice.any_of(words.size()) : at + 1;
        }
        const int cursor = table.session.cursor();
        completions(table.session, umpire_seat(), line);
        const Receipt receipt = Game(table.session).submit(umpire_seat(), {commands::Enter{line}});
        ASSERT_EQ(table.session.cursor(), cursor + (receipt.accepted() ? 1 : 0)) << line;
        ASSERT_EQ(receipt.why.empty(), receipt.accepted()) << line;
        taken += receipt.accepted() ? 1 : 0;
    }
    EXPECT_GT(taken, 0);
}

INSTANTIATE_TEST_SUITE_P(Play, LinesOfEverySet, every_set());

}  // namespace
}  // namespace adjutant::testing
