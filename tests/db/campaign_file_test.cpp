#include <SQLiteCpp/Database.h>

#include "core/play/computer.h"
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
        files.create(file, valley({"F1"}, {"F2"}).saved());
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
    const SavedCampaign saved = in_mid_battle().saved();
    fs::rename(file, folder / "moved.campaign");
    file = folder / "moved.campaign";
    EXPECT_TRUE(reopened().saved() == saved);
    EXPECT_EQ(reopened().battle_of(MeetingId(0))->head(), 12);
    EXPECT_EQ(folder.file_count(), 1);
}

TEST_F(CampaignFile, UndoesAcrossRestartsWithoutThrowingAgain) {
    const int head = in_mid_battle().head();
    reopened().settle_by_computer(MeetingId(0));
    const State settled = reopened().state();
    reopened().go_to(head);
    EXPECT_EQ(reopened().battle_of(MeetingId(0))->head(), 12);
    reopened().settle_by_computer(MeetingId(0));
    EXPECT_EQ(reopened().state(), settled);
    reopened().go_to(0);
    reopened().give_orders(ForceId(0), {.to = at("A1")});
    EXPECT_TRUE(reopened().saved().fights.empty());
}

TEST_F(CampaignFile, AResultThatFailsHalfWayIsNotCarriedBackAtAll) {
    const SavedCampaign before = in_mid_battle().saved();
    // The step is written first, and then its news, which this stops.
    tamper("CREATE UNIQUE INDEX jam ON campaign_news (turn) WHERE text LIKE 'The battle%' OR text LIKE 'At %'");
    Campaign played = reopened();
    EXPECT_THROW(played.settle_by_computer(MeetingId(0)), StorageError);
    EXPECT_TRUE(played.saved() == before);
    EXPECT_TRUE(reopened().saved() == before);
}

TEST_F(CampaignFile, RemovedWhileOpenGoesOnElsewhereWithItsBattle) {
    Campaign played = in_mid_battle();
    fs::remove(file);
    EXPECT_THROW(played.settle_by_computer(MeetingId(0)), StorageError);
    played.continue_in(files.create(file = folder / "other.campaign", played.saved()));
    play_step(played.fight(MeetingId(0)));
    EXPECT_EQ(reopened().battle_of(MeetingId(0))->head(), 13);
}

TEST_F(CampaignFile, ASecondCopyCannotCarryTheSameResultBack) {
    Campaign first = in_mid_battle();
    Campaign second = reopened();
    first.settle_by_computer(MeetingId(0));
    EXPECT_THROW(settle(second, {invader}), StorageError);
    EXPECT_EQ(reopened().state(), first.state());
}

TEST_F(CampaignFile, DamagedOrNewerIsRefusedUntouched) {
    in_mid_battle();
    const std::string sound = bytes_of(file);
    const auto swap = [](std::string_view from, std::string_view to) {
        return fmt::format("UPDATE campaign_step SET state = replace(state, '{}', '{}')", from, to);
    };
    for (const auto& [sql, cause] : std::vector<std::pair<std::string, std::string>>{
             {"PRAGMA user_version = 7", "format 7"},
             {"PRAGMA application_id = 5", "not a campaign file"},
             {"DELETE FROM campaign_step WHERE step = 2", "step is missing"},
             {"UPDATE campaign_progress SET head = 99", "does not have"},
             {"DELETE FROM battle", "battles is missing"},
             {"UPDATE campaign SET theatre = 'title = 3'", "its map"},
             {"UPDATE campaign_rule SET value = -4 WHERE key = 'end.turns'", "end.turns"},
             {"UPDATE campaign_step SET state = '{'", "malformed"},
             {swap("F2", "Z9"), "off the map"},
             {swap("[4,4]", "[4,3]"), "do not add up"},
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

TEST_F(CampaignFile, OfEachFormatStillOpensAndPlaysToItsVerdict) {
    for (const char* kept : {"1/mid-battle.campaign", "2/mid-battle.campaign"}) {
        fs::copy_file(path_from(ADJUTANT_SOURCE_DIR) / "tests/db/formats" / kept, file,
                      fs::copy_options::overwrite_existing);
        Campaign played = reopened();
        EXPECT_GT(played.battle_of(played.next_meeting().value())->head(), 0);
        while (played.play_step()) continue;
        EXPECT_EQ(reopened().state().stage, Stage::finished);
    }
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
             {"woods", "house_rules.end.draw = 30\nwoods", "above end.win"}}) {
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
