#include <SQLiteCpp/Database.h>

#include "core/play/game/automatic_steps.h"
#include "core/text/errors.h"
#include "db/campaign_files.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/valley.h"

namespace adjutant::campaign {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

struct CampaignFile : testing::Test {
    /// A campaign whose first battle is some steps old.
    Campaign in_mid_battle() {
        files.create(file, valley({"F1"}, {"F2"}).whole());
        Campaign played = reopened();
        turn(played, {{0, "F2"}});
        for (int step = 0; step < 12; ++step) play_step(played.fight(MeetingId(0)));
        return played;
    }
    Campaign reopened() { return open_campaign(files, file); }
    void tamper(const std::string& sql) const { SQLite::Database(path_text(file), SQLite::OPEN_READWRITE).exec(sql); }
    std::string refusal() {
        const std::string before = bytes_of(file);
        std::string message = message_of<InputError>([&] { reopened(); });
        EXPECT_TRUE(bytes_of(file) == before);
        return message;
    }

    ScratchFolder folder;
    fs::path file = folder / "Feldzug ä.campaign";
    db::SqliteCampaignFiles files;
};

TEST_F(CampaignFile, HoldsEveryOrderAndItsBattlesWhenMoved) {
    const SavedCampaign saved = in_mid_battle().whole();
    fs::rename(file, folder / "moved.campaign");
    file = folder / "moved.campaign";
    EXPECT_TRUE(reopened().whole() == saved);
    EXPECT_EQ(reopened().battle_of(MeetingId(0))->head(), 12);
    EXPECT_EQ(folder.file_count(), 1);
}

TEST_F(CampaignFile, UndoesAcrossRestartsWithoutThrowingAgain) {
    const int head = in_mid_battle().head();
    reopened().enter("battle F2 computer");
    const State settled = reopened().state();
    reopened().go_to(head);
    EXPECT_EQ(reopened().battle_of(MeetingId(0))->head(), 12);
    reopened().enter("battle F2 computer");
    EXPECT_EQ(reopened().state(), settled);
    reopened().go_to(0);
    reopened().enter("Union 1 to A1");
    EXPECT_TRUE(reopened().whole().fights.empty());
}

TEST_F(CampaignFile, AResultThatFailsHalfWayIsNotCarriedBackAtAll) {
    const SavedCampaign before = in_mid_battle().whole();
    // The step is written first, and then its news, which this stops.
    tamper("CREATE UNIQUE INDEX jam ON story (battle) WHERE text LIKE 'The battle%' OR text LIKE 'At %'");
    Campaign played = reopened();
    EXPECT_THROW(played.enter("battle F2 computer"), StorageError);
    EXPECT_TRUE(played.whole() == before);
    EXPECT_TRUE(reopened().whole() == before);
}

TEST_F(CampaignFile, RemovedWhileOpenGoesOnElsewhereWithItsBattle) {
    if (on_windows) GTEST_SKIP() << "An open file cannot be removed.";
    Campaign played = in_mid_battle();
    fs::remove(file);
    EXPECT_THROW(played.enter("battle F2 computer"), StorageError);
    played.move_to(files.create(file = folder / "other.campaign", played.whole()));
    play_step(played.fight(MeetingId(0)));
    EXPECT_EQ(reopened().battle_of(MeetingId(0))->head(), 13);
}

TEST_F(CampaignFile, ASecondCopyCannotCarryTheSameResultBack) {
    Campaign first = in_mid_battle();
    Campaign second = reopened();
    first.enter("battle F2 computer");
    EXPECT_THROW(settle(second, {invader}), StorageError);
    EXPECT_EQ(reopened().state(), first.state());
}

TEST_F(CampaignFile, DamagedOrNewerIsRefusedUntouched) {
    in_mid_battle();
    const std::string sound = bytes_of(file);
    const auto swap = [](std::string_view from, std::string_view to) {
        return fmt::format("UPDATE change SET after = replace(after, '{}', '{}') WHERE battle = 0", from, to);
    };
    for (const auto& [sql, cause] : std::vector<std::pair<std::string, std::string>>{
             {"PRAGMA user_version = 7", "format 7"},
             {"PRAGMA application_id = 5", "not a campaign file"},
             {"DELETE FROM step WHERE battle = 0 AND step = 2", "step 2 is missing"},
             {"UPDATE progress SET head = 0 WHERE battle = 0", "does not have"},
             {"DELETE FROM battle WHERE id > 0", "battles is missing"},
             {"UPDATE battle SET scenario = 'title = 3' WHERE id = 0", "its map"},
             {"UPDATE campaign_rule SET value = -4 WHERE key = 'end.turns'", "end.turns"},
             {"UPDATE change SET after = '{' WHERE battle = 0", "malformed"},
             {swap("F2", "Z9"), "off the map"},
             {swap("[4,0,0],0", "[3,0,0],0"), "do not add up"},
             {swap("\"force\":1", "\"force\":9"), "does not exist"}}) {
        write_bytes(file, sound);
        tamper(sql);
        EXPECT_THAT(refusal(), HasSubstr(cause)) << sql;
    }
    for (const std::string& bytes : {std::string(), std::string("a letter"), sound.substr(0, sound.size() / 2)}) {
        write_bytes(file, bytes);
        EXPECT_THAT(refusal(), testing::AnyOf(HasSubstr("empty"), HasSubstr("not a campaign"), HasSubstr("cut off")));
    }
}

TEST_F(CampaignFile, OfEachFormatOpensWholeAtEveryStepAndKeepsItsOwnRules) {
    for (const auto& [kept, head] : {std::pair("1/mid-battle.campaign", 12), std::pair("2/mid-battle.campaign", 3)}) {
        fs::copy_file(path_from(ADJUTANT_SOURCE_DIR) / "tests/db/formats" / kept, file,
                      fs::copy_options::overwrite_existing);
        const std::string untouched = bytes_of(file);
        Campaign played = reopened();
        EXPECT_TRUE(bytes_of(file) == untouched);
        EXPECT_EQ(played.head(), head);
        EXPECT_GT(played.battle_of(played.next_meeting().value())->head(), 0);
        EXPECT_THAT(news_for(played, Viewer::everyone()), HasSubstr(" met "));
        const State in_mid_battle = played.state();

        played.go_to(1);
        EXPECT_THAT(message_of<InputError>([&] { played.enter("Union 1 withdraw"); }), HasSubstr("no stances"));
        played.go_to(head);
        EXPECT_EQ(reopened().state(), in_mid_battle);
        while (played.play_step()) expect_stands_accounted_for(played);
        const State end = reopened().state();
        EXPECT_EQ(end.stage, Stage::finished);
        EXPECT_TRUE(std::ranges::all_of(end.meetings, &Meeting::fought));
        EXPECT_EQ(end.score, 3 * std::count(end.burnt.begin(), end.burnt.end(), true) +
                                 std::ranges::count(end.towns, invader) +
                                 2 * std::ranges::count(end.forces, Fate::left, &Force::fate));
        EXPECT_THAT(view_of(played, Viewer::everyone()).verdict, HasSubstr("15 to draw and 20 to win"));
    }
}

TEST_F(CampaignFile, OfALaterFormatOpensInMidBattleAndPlaysToItsEnd) {
    for (const char* kept : {"3/mid-battle.campaign", "4/mid-battle.campaign"}) {
        fs::copy_file(path_from(ADJUTANT_SOURCE_DIR) / "tests/db/formats" / kept, file,
                      fs::copy_options::overwrite_existing);
        Campaign played = reopened();
        EXPECT_EQ(played.battle_of(played.next_meeting().value())->head(), 12);
        while (played.play_step()) expect_stands_accounted_for(played);
        EXPECT_EQ(reopened().state().stage, Stage::finished);
    }
}

TEST_F(CampaignFile, OfFormatOneInMidTurnKeepsItsOrdersAndWhoseTheyAre) {
    fs::copy_file(path_from(ADJUTANT_SOURCE_DIR) / "tests/db/formats/1/mid-battle.campaign", file);
    // As the release stored an order: the last state again, with one force sent somewhere.
    tamper(R"(DELETE FROM battle; DELETE FROM campaign_news WHERE step > 0; DELETE FROM campaign_step WHERE step > 0;
        INSERT INTO campaign_step SELECT 1, 'first', json_set(state, '$.forces[0].orders.to', 'C3') FROM campaign_step;
        UPDATE campaign_progress SET head = 1, steps = 1)");
    Campaign played = reopened();
    EXPECT_EQ(force(played, 0).orders.to, at("C3"));
    EXPECT_TRUE(played.may_go_to(side_seat(invader), 0));
    EXPECT_FALSE(played.may_go_to(side_seat(defender), 0));
    EXPECT_TRUE(log_of(played, Viewer::of(defender)).empty());
    turn(played);
    EXPECT_EQ(force(reopened(), 0).at, at("C3"));
}

TEST_F(CampaignFile, KeepsRealDiceThatAreHalfThrown) {
    files.create(file, valley({"A1"}, {"C1"}).whole());
    for (const char* line : {"dice real", "Union seal", "Confederate seal", "next", "throw 100"})
        reopened().enter(line);
    EXPECT_EQ(reopened().open().at(0).answers.at(0).values, std::vector{100});
    EXPECT_EQ(reopened().state().turn, 1);
    reopened().play_step();
    EXPECT_EQ(reopened().steps().back().answers.at(0).values, std::vector{100});
}

TEST(CampaignToml, AFaultNamesItsLineAndItsCure) {
    const std::string sound = valley_text({"C1"}, {"H8"});
    for (const auto& [from, to, message] : std::vector<std::array<std::string, 3>>{
             {"woods", "wods", "Did you mean \"woods\""},
             {"\"A2\"", "\"K2\"", "from A1 to H8"},
             {"\"C2\", \"C3\"", "\"C3\"", "C1 and C3 do not touch"},
             {"\"B4\"", "\"B3\"", "share a side"},
             {"at = \"H8\"", "at = \"H4\"", "in a river"},
             {"at = \"H8\"", "at = \"C1\"", "An enemy force starts"},
             {"Downton", "Upton", "used twice"},
             {"width = 8", "width = 99", "26"},
             {"\"1st\", \"2nd\"", "", "brigade is empty"},
             {"name = \"Union\"", "name = \"Union\"\ncolor = \"#1\"", "not a colour"},
             {"woods", "house_rules.end.turn = 3\nwoods", "end.turns"},
             {"woods", "house_rules.end = { win = 20, draw = 30 }\nwoods", "above end.win"}}) {
        std::string text = sound;
        text.replace(text.find(from), from.size(), to);
        EXPECT_THAT(message_of<InputError>([&] { read_theatre(text, "v.toml"); }),
                    testing::AllOf(HasSubstr("v.toml"), HasSubstr("line"), HasSubstr(message)));
    }
}

TEST(CampaignToml, ThatIsEmptyForeignOrCutOffIsRefusedWithTheCause) {
    const std::string sound = valley_text({"C1"}, {"H8"});
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "is empty"},
             {std::string("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16), "text"},
             {"Dear Sir,", "not valid TOML"},
             {"title = \"Ford\"\nrules = \"civil-war\"", "a battle's scenario"},
             {sound.substr(0, sound.find("C3")), "not valid TOML"},
             {sound.substr(0, sound.find("[[side]]")), "no \"side\""},
             {sound.substr(0, sound.rfind("[[side]]")), "two sides"},
             {sound.substr(0, sound.rfind("brigades")), "no \"brigades\""}}) {
        EXPECT_THAT(message_of<InputError>([&, text = text] { read_theatre(text, "v.toml"); }),
                    testing::AllOf(HasSubstr("v.toml"), HasSubstr(cause)));
    }
}

}  // namespace
}  // namespace adjutant::campaign
