#include "tests/app/program.h"

namespace adjutant {
namespace {

using testing::AllOf;
using testing::HasSubstr;

struct Lines : Program {
    Lines() {
        say({"new", "puerco-gordo-club", "-o", "a.battle", "--seed", "1"});
        say({"enter", "a.battle", "set map off", "next", "31 fire 73 hits 1 anyway", "73 test 60 anyway"});
        volley = json({"log", "a.battle"})["steps"][2]["id"].dump();
    }

    std::string volley;
};

TEST_F(Lines, TheLogGivesEachStepsIdLineStoryAndWorking) {
    const nlohmann::json step = json({"log", "a.battle"})["steps"][2];
    EXPECT_EQ(step["line"], "31 fire 73 hits 1 anyway");
    EXPECT_EQ(step["bound"], 1);
    EXPECT_EQ(step["phase"], "markers");
    EXPECT_THAT(step["story"].dump(), HasSubstr("fires on 73"));
    EXPECT_THAT(step["working"].dump(), AllOf(HasSubstr("\"label\":\"Fire points\""), HasSubstr("\"value\"")));
}

TEST_F(Lines, ARefusedLineExitsWithTwoAndChangesNothing) {
    const std::string before = bytes_of(folder / "a.battle");
    for (const Words& words : {Words{"enter", "a.battle", "31 fier 73"},
                               {"enter", "a.battle", "31 fire 73 hits 99"},
                               {"enter", "a.battle", "73 correct markers 0", "--as", "British"},
                               {"amend", "a.battle", "999", "next"},
                               {"amend", "a.battle", volley, "31 fire 73 hist 2"}}) {
        EXPECT_EQ(run(words).status, 2) << words[2];
        EXPECT_EQ(bytes_of(folder / "a.battle"), before);
    }
}

TEST_F(Lines, AmendSaysWhatChangesAndADryRunStoresNothing) {
    const std::string before = bytes_of(folder / "a.battle");
    Words amend{"amend", "a.battle", volley, "31 fire 73 hits 3 anyway", "--dry-run"};
    EXPECT_THAT(say(amend), AllOf(HasSubstr("now: "), HasSubstr("an officer")));
    EXPECT_EQ(bytes_of(folder / "a.battle"), before);
    amend.back() = "--keep-outcomes";
    EXPECT_THAT(say(amend), HasSubstr("kept: "));
    EXPECT_THAT(say({"log", "a.battle"}), AllOf(HasSubstr("3 hits"), testing::Not(HasSubstr("an officer"))));
}

TEST_F(Lines, ReadingAFormatOneFileLeavesItUntouched) {
    const std::string old = bytes_of(ADJUTANT_SOURCE_DIR "/tests/db/formats/1/napoleonic-mid-melee.battle");
    std::filesystem::create_directory(folder / "old");
    write_bytes(folder / "old/b.battle", old);
    for (const char* command : {"show", "log", "losses"}) json({command, "old/b.battle"});
    say({"print", "old/b.battle", "sheets", "-o", "sheets.pdf"});
    EXPECT_EQ(bytes_of(folder / "old/b.battle"), old);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "old"), {}), 1);
}

}  // namespace
}  // namespace adjutant
