#include <gmock/gmock.h>

#include "tests/app/program.h"

namespace adjutant {
namespace {

using testing::HasSubstr;

TEST_F(Program, AGeneratedScenarioIsPlayedAndGoesIntoTheClubsRecord) {
    for (const char* name : {"a.toml", "b.toml"}) {
        EXPECT_THAT(say({"generate", "--rules", "napoleonic", "--seed", "3", "--kind", "crossing", "--table", "48x36",
                         "--units", "4", "-o", name}),
                    testing::AllOf(HasSubstr("The Crossing at"), HasSubstr("between recruits")));
    }
    EXPECT_EQ(bytes_of(folder / "a.toml"), bytes_of(folder / "b.toml"));
    EXPECT_EQ(say({"check", "a.toml"}), "a.toml can be played.\n");
    say({"new", "a.toml", "-o", "a.battle", "--seed", "1"});
    say({"play", "a.battle"});
    write_bytes(folder / "bad.battle", "not one");
    const Finished club = run({"club", ".", "--json"});
    EXPECT_EQ(club.status, 0);
    EXPECT_THAT(club.err, HasSubstr("bad.battle"));
    const nlohmann::json record = nlohmann::json::parse(club.out);
    ASSERT_EQ(record["battles"].size(), 1U);
    EXPECT_EQ(record["battles"][0]["file"], "a.battle");
    EXPECT_EQ(record["battles"][0]["finished"], true);
    EXPECT_EQ(record["brigades"][0]["battles"], 1);
    EXPECT_THAT(say({"club", "."}), HasSubstr("Officers lost"));
}

TEST_F(Program, TheClubsRecordNamesTheUsualFolderBeforeThereIsOne) {
    EXPECT_THAT(say({"club"}), testing::EndsWith("Adjutant.\n"));
}

TEST_F(Program, GenerateAndClubRefuseBadArgumentsAndWriteNothing) {
    const std::vector<std::pair<Words, std::string>> cases{{{"--rules", "chess"}, "napoleonic"},
                                                           {{"--rules", "ww2", "--kind", "siege"}, "break-out"},
                                                           {{"--rules", "ww2", "--table", "6x4"}, "in inches"},
                                                           {{"--rules", "ww2", "--table", "big"}, "72x48"},
                                                           {{"--rules", "ww2", "--units", "0"}, "--units"},
                                                           {{"--rules", "ww2", "--forces", "none.csv"}, "none.csv"},
                                                           {{"--rules", "ww2", "--forces", "easton"}, "Civil War"}};
    for (auto [words, cause] : cases) {
        words.insert(words.begin(), {"generate", "-o", "a.toml"});
        const Finished outcome = run(words);
        EXPECT_EQ(outcome.status, 2) << cause;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    EXPECT_FALSE(exists(folder / "a.toml"));
    EXPECT_EQ(run({"club", "nowhere"}).status, 2);
}

}  // namespace
}  // namespace adjutant
