#include "core/text/saving.h"
#include "tests/app/program.h"

namespace adjutant {
namespace {

using testing::AllOf;
using testing::HasSubstr;

struct RuleBooks : Program {
    /// Saves the example book with one change.
    void save_changed(const std::string& name, const std::string& from, const std::string& to) const {
        std::string text = say({"book", "pike-and-shot"});
        write_bytes(folder / name, text.replace(text.find(from), from.size(), to));
    }
};

TEST_F(RuleBooks, CheckListsEveryProblemAndExitsTwo) {
    EXPECT_THAT(say({"check", "pike-and-shot"}), HasSubstr("can be played"));
    save_changed("bad.toml", "[track.disorder]", "[track.fear]");
    const Finished bad = run({"check", "bad.toml"});
    EXPECT_EQ(bad.status, 2);
    EXPECT_THAT(bad.err, AllOf(HasSubstr("bad.toml, line "), HasSubstr("\"Volley\""), HasSubstr("\"Nerve\"")));
    save_changed("idle.toml", "unit.disorder > 0", "unit.disorder > 9");
    EXPECT_THAT(say({"check", "idle.toml"}), HasSubstr("\"Dress the ranks\" never occurred"));

    write_bytes(folder / "field.toml", R"(title = "Field"
rules = "idle.toml"
side = [{ name = "A", unit = [{ name = "X", type = "pikes" }] }, { name = "B", unit = [{ name = "Y", type = "hors" }] }])");
    EXPECT_THAT(run({"check", "field.toml"}).err, AllOf(HasSubstr("\"pikes\""), HasSubstr("\"hors\"")));
    EXPECT_THAT(run({"new", "idle.toml", "-o", "x.battle"}).err, HasSubstr("This is a rule book"));
}

TEST_F(RuleBooks, ABookThatIsNotUnicodeIsNotedWhereverItIsRead) {
    save_changed("old.toml", "title = \"", "title = \"\xC9lan ");
    std::string book = bytes_of(folder / "old.toml");
    std::erase_if(book, [](char byte) { return static_cast<unsigned char>(byte) > 127 && byte != '\xC9'; });
    write_bytes(folder / "old.toml", book);
    write_bytes(folder / "field.toml", R"(title = "Field"
rules = "old.toml"
side = [{ name = "A", unit = [{ name = "X", type = "horse" }] }, { name = "B", unit = [{ name = "Y", type = "horse" }] }])");
    const auto noted = HasSubstr("old.toml was read as Windows-1252");
    EXPECT_THAT(run({"new", "field.toml", "-o", "field.battle"}).err, noted);
    EXPECT_THAT(say({"check", "field.toml"}), noted);
    say({"new", "harnby-moor", "-o", "moor.battle"});
    EXPECT_THAT(run({"book", "moor.battle", "--use", "old.toml"}).err, noted);
}

TEST_F(RuleBooks, OddsGivesTheChanceOfEachScore) {
    const auto scores = json({"odds", "harnby-moor", "action", "Nerve", "12", "--set", "general=1"})["scores"];
    EXPECT_EQ(scores.size(), 11U);
    EXPECT_NEAR(scores["15"].get<double>(), 1.0 / 6, 1e-12);
    EXPECT_NEAR(json({"odds", "harnby-moor", "action", "Push of pike", "12", "52"})["scores"]["-5"].get<double>(),
                1.0 / 36, 1e-12);
    for (const Words& bad : {Words{"Nerv", "12"}, Words{"Volley", "11"}, Words{"Nerve", "12", "51"}, Words{"Nerve"},
                             Words{"Nerve", "12", "--set", "genral=1"}}) {
        Words words{"odds", "harnby-moor", "action"};
        words.insert(words.end(), bad.begin(), bad.end());
        EXPECT_EQ(run(words).status, 2) << bad[0];
    }
}

TEST_F(RuleBooks, ABattleHoldsItsBookAndAChangeIsInItsLog) {
    say({"new", "harnby-moor", "-o", "moor.battle"});
    say({"enter", "moor.battle", "11 correct disorder 2"});
    save_changed("new.toml", "hit_on = 5", "hit_on = 4");
    say({"book", "moor.battle", "--use", "new.toml"});
    std::filesystem::remove(folder / "new.toml");
    EXPECT_THAT(say({"book", "moor.battle"}), HasSubstr("hit_on = 4"));
    EXPECT_THAT(say({"log", "moor.battle"}), HasSubstr("Changed: Volley"));
    const auto shown = json({"show", "moor.battle"});
    EXPECT_EQ(shown["rules"], "club");
    EXPECT_EQ(shown["sides"][0]["brigades"][0]["units"][0]["tracks"]["disorder"], 2);
    say({"undo", "moor.battle"});
    EXPECT_THAT(say({"book", "moor.battle"}), HasSubstr("hit_on = 5"));
}

}  // namespace
}  // namespace adjutant
