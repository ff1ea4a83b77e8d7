#include "core/campaign/campaign.h"

#include <random>
#include <thread>

#include "core/play/game/automatic_steps.h"
#include "db/campaign_files.h"
#include "tests/app/program.h"
#include "tests/support/post.h"
#include "tests/support/valley.h"

namespace adjutant {
namespace {

struct CampaignCommands : Program {
    void begin() const {
        std::filesystem::remove(file);
        say({"campaign", "new", "-o", "a.campaign", "--seed", "5"});
    }
    campaign::SavedCampaign on_disk() const { return db::SqliteCampaignFiles().open(file).saved; }

    /// Kills `campaign play` so long after it begins its first write.
    void kill_play(std::chrono::microseconds delay) const {
        const std::filesystem::path journal = std::filesystem::path(file) += "-journal";
        const auto written = last_write_time(file);
        const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(10);
        const Process play(folder, {"campaign", "play", "a.campaign"});
        while (!exists(journal) && last_write_time(file) == written && std::chrono::steady_clock::now() < limit)
            std::this_thread::sleep_for(std::chrono::microseconds(100));
        std::this_thread::sleep_for(delay);
        play.kill();
        play.wait();
    }

    std::filesystem::path file = folder / "a.campaign";
};

TEST_F(CampaignCommands, PlayByTurnsAndShowEachSideOnlyWhatItKnows) {
    begin();
    EXPECT_EQ(run({"campaign", "new", "-o", "a.campaign"}).status, 2);
    const nlohmann::json own = json({"campaign", "show", "a.campaign", "--as", "union"});
    EXPECT_EQ(own["sides"][0]["forces"].size(), 7U);
    EXPECT_LT(own["sides"][1]["forces"].size(), 5U);
    EXPECT_EQ(run({"campaign", "show", "a.campaign", "--as", "French"}).status, 2);
    EXPECT_EQ(run({"show", "a.campaign"}).status, 2);

    say({"campaign", "play", "a.campaign", "--turns", "3"});
    EXPECT_EQ(json({"campaign", "show", "a.campaign"})["turn"], 4);
    say({"campaign", "play", "a.campaign"});
    const nlohmann::json end = json({"campaign", "show", "a.campaign"});
    EXPECT_EQ(end["finished"], true);
    EXPECT_GT(end["battles_fought"], 0);
    EXPECT_EQ(end["depots"].size(), 5U);
    EXPECT_TRUE(end.contains("winner") && end["depots"][0]["destroyed"].is_boolean());
    say({"campaign", "undo", "a.campaign"});
    EXPECT_EQ(json({"campaign", "show", "a.campaign"})["finished"], false);
    say({"campaign", "redo", "a.campaign"});
    EXPECT_EQ(json({"campaign", "show", "a.campaign"}), end);
}

TEST_F(CampaignCommands, PlayThreeTurnsByPostWithABattleBetweenThem) {
    using testing::HasSubstr;
    write_bytes(folder / "valley.toml", campaign::valley_text({"C1", "G1"}, {"C6"}));
    say({"campaign", "new", "-o", "a.campaign", "--from", "valley.toml", "--seed", "5"});
    const auto reply = [&](const std::string& side, const std::vector<std::string>& orders) {
        const std::string dispatch = run({"campaign", "show", "a.campaign", "--as", side}).out;
        write_bytes(folder / "reply.txt", campaign::as_mailed(campaign::filled_in(dispatch, orders)));
    };
    const auto post = [&](const std::string& side) {
        return run({"campaign", "orders", "a.campaign", "--as", side, "--from", "reply.txt"});
    };
    const auto play_turn = [&](const std::vector<std::string>& north, const std::vector<std::string>& south) {
        for (const auto& [side, orders] : {std::pair("Confederate", south), std::pair("Union", north)}) {
            reply(side, orders);
            EXPECT_THAT(post(side).out, HasSubstr("They are sealed"));
        }
        return run({"campaign", "enter", "a.campaign", "next"}).out;
    };
    const auto own = [&](std::size_t force) {
        return json({"campaign", "show", "a.campaign"})["sides"][0]["forces"][force];
    };

    EXPECT_THAT(play_turn({"to Downton, attack", "to E2 via F2"}, {"hold C5"}), HasSubstr("U C1 reached C3"));
    EXPECT_EQ(post("Union").status, 2);
    EXPECT_THAT(post("Union").err, HasSubstr("for turn 1, and this is turn 2"));
    EXPECT_THAT(post("Confederate").err, HasSubstr("the Union side's form"));

    EXPECT_THAT(play_turn({"as before"}, {"as before"}), HasSubstr("At C5, U C1 met C C6"));
    EXPECT_EQ(run({"campaign", "orders", "a.campaign", "--as", "Union"}).status, 2);
    say({"campaign", "enter", "a.campaign", "battle C5 computer"});

    reply("Union", {"stay", ""});
    const campaign::SavedCampaign unsealed = on_disk();
    EXPECT_THAT(run({"campaign", "orders", "a.campaign", "--as", "Union", "--from", "reply.txt", "--dry-run"}).out,
                HasSubstr("[2] U G1, as before: Stays"));
    EXPECT_TRUE(on_disk() == unsealed);
    EXPECT_THAT(play_turn({"stay", ""}, {"stay"}), HasSubstr("The depot at Store (E2) has been burnt"));
    EXPECT_EQ(json({"campaign", "show", "a.campaign"})["turn"], 4);
    EXPECT_EQ(json({"campaign", "show", "a.campaign"})["battles_fought"], 1);
    EXPECT_EQ(own(0)["regiments"][1]["number"], 12);
    EXPECT_THAT(run({"campaign", "history", "a.campaign"}).out, HasSubstr("U C1: 1 battle"));
    EXPECT_THAT(run({"campaign", "log", "a.campaign", "--as", "Union"}).out,
                testing::AllOf(HasSubstr("Union 1 to C7 attack"), testing::Not(HasSubstr("Confederate"))));
}

TEST_F(CampaignCommands, SimulateAsJson) {
    write_bytes(folder / "valley.toml", campaign::valley_text({"C1"}, {"C6"}));
    const nlohmann::json figures = json({"campaign", "simulate", "--from", "valley.toml", "--campaigns", "3"});
    EXPECT_EQ(figures["campaigns"], 3);
    EXPECT_EQ(
        figures["wins"]["Union"].get<int>() + figures["wins"]["Confederate"].get<int>() + figures["draws"].get<int>(),
        3);
    EXPECT_TRUE(figures["mean_battles"].is_number());
}

TEST_F(CampaignCommands, KilledAtRandomMomentsGoOnAsIfTheyWereNot) {
    begin();
    campaign::Campaign reference(on_disk());
    while (reference.play_step()) continue;
    std::mt19937 random(9);
    int head = 0;
    for (int kill = 0; kill < 30; ++kill) {
        if (head == reference.head()) {
            begin();
            head = 0;
        }
        // Half of the kills are aimed at the write itself.
        kill_play(std::chrono::microseconds(random() % (kill % 2 == 0 ? 1'000 : 60'000)));
        const campaign::SavedCampaign saved = on_disk();
        ASSERT_GE(saved.log.cursor - 1, head);
        ASSERT_LE(saved.log.cursor - 1, reference.head());
        EXPECT_TRUE(std::equal(saved.log.steps.begin(), saved.log.steps.end(), reference.steps().begin()));
        head = saved.log.cursor - 1;
    }
    say({"campaign", "play", "a.campaign"});
    EXPECT_TRUE(on_disk() == reference.whole());
}

TEST_F(CampaignCommands, KilledWhileAResultIsCarriedBackHaveAllOfItOrNone) {
    campaign::Campaign reference = campaign::valley({"F1"}, {"F2"}, "[house_rules]\nend.turns = 1");
    turn(reference, {{0, "F2"}});
    while (play_step(reference.fight(campaign::MeetingId(0)))) continue;
    const campaign::SavedCampaign before = reference.whole();
    reference.play_step();
    ASSERT_EQ(reference.state().meetings[campaign::MeetingId(0)].settled, campaign::Settled::on_table);
    const campaign::SavedCampaign after = reference.whole();
    for (int kill = 0; kill < 12; ++kill) {
        std::filesystem::remove(file);
        db::SqliteCampaignFiles().create(file, before);
        kill_play(std::chrono::microseconds(kill * kill * 400));
        const campaign::SavedCampaign left = on_disk();
        EXPECT_TRUE(left == before || left == after);
        say({"campaign", "play", "a.campaign"});
        EXPECT_TRUE(on_disk() == after);
    }
}

TEST_F(CampaignCommands, OnAFullDiskOrAReadOnlyFileSayWhyAndLoseNoStep) {
    if (!can_fill_the_disk) GTEST_SKIP();
    begin();
    const Finished full = Process(folder, {"campaign", "play", "a.campaign"}, file_size(file) + 16'384).wait();
    EXPECT_EQ(full.status, 1);
    EXPECT_THAT(full.err, testing::HasSubstr("disk is full"));
    const campaign::SavedCampaign kept = on_disk();
    EXPECT_GT(kept.log.cursor, 1);

    permissions(file, std::filesystem::perms::owner_read);
    const Finished locked = run({"campaign", "play", "a.campaign"});
    EXPECT_EQ(locked.status, 1);
    EXPECT_THAT(locked.err, testing::HasSubstr("read-only"));
    EXPECT_EQ(json({"campaign", "show", "a.campaign"})["finished"], false);
    EXPECT_TRUE(on_disk() == kept);
}

}  // namespace
}  // namespace adjutant
