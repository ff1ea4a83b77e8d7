// Files saved by each format version, stopped in mid-melee and mid-deck. They are never made again.
#include <gtest/gtest.h>

#include "core/desk/desk.h"
#include "core/play/amending/amending.h"
#include "core/play/game/automatic_steps.h"
#include "core/play/game/game.h"
#include "core/view/jobs.h"
#include "core/view/story.h"
#include "db/battle_files.h"
#include "tests/support/replay.h"
#include "tests/support/scratch_folder.h"

namespace adjutant::db {
namespace {

struct KeptFile {
    const char* name;
    int steps;
    int stands;
    int markers;
    int cards_drawn;
    int answers;
    const char* question;
};

constexpr std::array<KeptFile, 7> format_1{{
    {"napoleonic-mid-deck", 47, 48, 5, 2, 0, "British: draw a fire card"},
    {"napoleonic-mid-melee", 86, 48, 3, 3, 11, "The contest"},
    {"civil-war-mid-melee", 77, 60, 8, 0, 7, "The contest"},
    {"revolution-mid-deck", 46, 49, 0, 0, 1, "The card dealt to the Americans"},
    {"revolution-mid-melee", 89, 48, 0, 2, 3, "The paired dice"},
    {"medieval-mid-melee", 88, 98, 0, 0, 2, "Lithuania: 47 tests to win"},
    {"ww2-mid-melee", 75, 80, 0, 0, 8, "Allied: the stand that 13 loses, at random"},
}};

TEST(Formats, AFormatOneFileOpensWholeAtTheSameThrowAndPlaysOn) {
    for (const KeptFile& kept : format_1) {
        SCOPED_TRACE(kept.name);
        const ScratchFolder folder;
        const std::string name = std::string(kept.name) + ".battle";
        std::filesystem::copy_file(std::filesystem::path(ADJUTANT_SOURCE_DIR) / "tests/db/formats/1" / name,
                                   folder / name);
        OpenedBattle opened = SqliteBattleFiles().open(folder / name);
        Session session(std::move(opened.saved), std::move(opened.journal));

        KeptFile found{};
        for (const Unit& unit : session.battle().units) {
            found.stands += unit.stands.total();
            found.markers += unit.markers;
        }
        for (const Deck& deck : session.battle().decks) found.cards_drawn += count_of(deck.drawn);
        for (const OpenStep& step : session.open()) found.answers += count_of(step.answers);
        EXPECT_EQ(std::tuple(session.head(), found.stands, found.markers, found.cards_drawn, found.answers),
                  std::tuple(kept.steps, kept.stands, kept.markers, kept.cards_drawn, kept.answers));
        EXPECT_EQ(Desk(session).prompt().title, kept.question);

        for (int i = 0; i < 20; ++i) ASSERT_TRUE(play_step(session));
        Game(session).go_to(0);
        EXPECT_EQ(session.battle().phase, set_up_phase);
    }
}

/// A copy of a saved file.
struct KeptCopy {
    explicit KeptCopy(const std::string& name) {
        std::filesystem::copy_file(std::filesystem::path(ADJUTANT_SOURCE_DIR) / "tests/db/formats" / name, file);
    }
    Session open() const {
        OpenedBattle opened = SqliteBattleFiles().open(file);
        return Session(std::move(opened.saved), std::move(opened.journal));
    }

    ScratchFolder folder;
    std::filesystem::path file = folder / "old.battle";
};

TEST(Formats, AFormatTwoFileOpensWithItsAmendmentItsSeatsAndTwoOpenFights) {
    const KeptCopy kept("2/amended-two-fights.battle");
    Session session = kept.open();
    const auto markers = [&](int number) {
        return session.battle()[*find_unit(session.battle(), UnitNumber(number))].markers;
    };
    EXPECT_EQ(markers(73), 3);
    EXPECT_EQ(session.saved().seat_tokens.size(), 5U);
    EXPECT_FALSE(session.saved().jobs.empty());
    ASSERT_EQ(session.open().size(), 2U);
    EXPECT_EQ(session.open()[0].seat, side_seat(Side::first).name);
    for (int i = 0; i < 20; ++i) ASSERT_TRUE(play_step(session));
    const auto amendment = std::ranges::find_if(session.saved().steps,
                                                [](const StepRecord& step) { return step.amends_after.has_value(); });
    Game(session).go_to(static_cast<int>(amendment - session.saved().steps.begin()));
    EXPECT_EQ(markers(73), 1);
}

TEST(Formats, AFormatOneFileIsBackedUpByItsFirstWriteAndKeepsItsRedo) {
    const KeptCopy kept("1/napoleonic-mid-deck.battle");
    const std::string original = bytes_of(kept.file);
    Session session = kept.open();
    const Battle as_saved = session.battle();
    EXPECT_EQ(bytes_of(kept.file), original);
    Game(session).go_to(20);
    EXPECT_TRUE(SqliteBattleFiles().open(kept.folder / "old (format 1 backup).battle").saved.cursor == 47);
    Session reopened = kept.open();
    Game(reopened).go_to(47);
    EXPECT_TRUE(reopened.battle() == as_saved);
}

TEST(Formats, AFormatOneStepIsAmendedWhereItsAnswersAllowAndOtherwiseSaysWhy) {
    for (const KeptFile& each : format_1) {
        const KeptCopy kept(std::string("1/") + each.name + ".battle");
        Session session = kept.open();
        int amended = 0;
        for (const StepRecord& step : explained_steps(session)) {
            ASSERT_NE(line_of(step, Viewer::umpire()), "");
            if (step.throws.empty() || step.id.value < each.steps - 25) continue;
            try {
                amended += preview_of(session, {Amendment::Kind::strike, step.id}).record ? 1 : 0;
            } catch (const Rejection& rejection) {
                EXPECT_NE(std::string(rejection.what()).find("earlier version"), std::string::npos) << rejection.what();
            }
        }
        EXPECT_GT(amended, 0) << each.name;
    }
}

TEST(Formats, ABattleThatWasBegunBeforeTheRulingsChangedHasTheOldOnesAsHouseRules) {
    for (const char* name : {"1/napoleonic-mid-deck.battle", "2/amended-two-fights.battle"}) {
        const KeptCopy kept(name);
        Session first = kept.open();
        Game(first).enter("set rule end.last_bound 7");
        const Session session = kept.open();
        const RuleValues& values = session.rules().values();
        EXPECT_TRUE(values.flag("staff.spent_brigade_leaves") && values.find("staff.spent_brigade_leaves")->house);
        EXPECT_TRUE(!values.flag("ground.stop_at_edge") && values.find("ground.stop_at_edge")->house);
        EXPECT_FALSE(session.battle().stops_at_edge);
    }
}

TEST(Formats, TheLogOfAnOldFilePlaysItAgain) {
    // A new battle has today's rulings and status deck, and keeps count of two things that format 1 did not.
    const std::set<std::string> ignored{"settings", "stops_at_edge", "left", "foe", "actions_granted"};
    for (const KeptFile& each : format_1) {
        SCOPED_TRACE(each.name);
        testing::expect_log_plays_again(KeptCopy(std::string("1/") + each.name + ".battle").open(), ignored);
    }
    testing::expect_log_plays_again(KeptCopy("2/amended-two-fights.battle").open(), ignored);
}

TEST(Formats, PlayGoesOnAndTheFileOpensAfterAnOldStepIsStruckOut) {
    for (const KeptFile& each : format_1) {
        const SavedBattle saved = KeptCopy(std::string("1/") + each.name + ".battle").open().saved();
        for (int id = 1; id <= each.steps; id += 7) {
            SCOPED_TRACE(std::string(each.name) + ", step " + std::to_string(id));
            Session session(saved);
            if (!Game(session).submit(umpire_seat(), {Amendment{Amendment::Kind::strike, StepId(id)}}).accepted())
                continue;
            EXPECT_NO_THROW(for (int i = 0; i < 12; ++i) play_step(session));
            EXPECT_NO_THROW(Session{session.saved()});
        }
    }
}

TEST(Formats, AFormatThreeFileOpensWithItsMeasureItsNettedJobsAndWhoHasFinished) {
    const KeptCopy kept("3/centimetres-ann-finished.battle");
    Session session = kept.open();
    EXPECT_EQ(session.battle().measure, in_centimetres);
    EXPECT_EQ(job_rows(session.saved().jobs).at(0).whole(), "73: 4 markers in all.");
    EXPECT_TRUE(session.saved().talk.finished.contains("first side: Ann"));
    for (int i = 0; i < 20; ++i) ASSERT_TRUE(play_step(session));
    Game(session).go_to(0);
    EXPECT_EQ(session.battle().measure, Measure());
}

}  // namespace
}  // namespace adjutant::db
