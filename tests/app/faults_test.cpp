#include <random>
#include <thread>
#include <utility>

#include "core/history/session.h"
#include "core/play/game/automatic_steps.h"
#include "core/scenario/scenario_file.h"
#include "db/battle_files.h"
#include "tests/app/program.h"

namespace adjutant {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

struct Faults : Program {
    /// Starts the battle in a file, and the same one in memory.
    void begin(std::string_view key = "puerco-gordo-club") {
        fs::remove(file);
        say({"new", std::string(key), "-o", "a.battle", "--seed", "5"});
        reference.emplace(on_disk());
    }

    SavedBattle on_disk() const { return db::SqliteBattleFiles().open(file).saved; }

    /// Returns how many steps the file holds, having checked that they are those of undisturbed play.
    int expect_sound() {
        const SavedBattle saved = on_disk();
        while (reference->head() < saved.cursor && play_step(*reference)) continue;
        EXPECT_TRUE(saved == reference->saved()) << "at step " << saved.cursor;
        return saved.cursor;
    }

    /// Returns once the program has begun a write, which its journal shows, or after some seconds.
    void wait_for_write() const {
        const fs::path journal = fs::path(file) += "-journal";
        const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(10);
        const fs::file_time_type before = fs::last_write_time(file);
        while (!fs::exists(journal) && fs::last_write_time(file) == before &&
               std::chrono::steady_clock::now() < limit) {
            std::this_thread::sleep_for(std::chrono::microseconds(200));
        }
    }

    fs::path file = folder / "a.battle";
    std::optional<Session> reference;
};

TEST_F(Faults, KilledAtRandomMomentsEveryBattleGoesOnAsIfItWereNot) {
    const int kills_each = 200 / count_of(built_in_scenarios()) + 1;
    std::mt19937 random(9);
    for (const std::string_view key : built_in_scenarios()) {
        begin(key);
        int steps = 0;
        for (int kill = 0; kill < kills_each; ++kill) {
            if (reference->battle().verdict) {
                begin(key);
                steps = 0;
            }
            const Process play(folder, {"play", "a.battle"});
            wait_for_write();
            std::this_thread::sleep_for(std::chrono::microseconds(random() % 8'000));
            play.kill();
            play.wait();
            EXPECT_LE(std::exchange(steps, expect_sound()), reference->head()) << key;
        }
        say({"play", "a.battle"});
        expect_sound();
        EXPECT_TRUE(reference->battle().verdict) << key;
    }
}

TEST_F(Faults, AFullDiskStopsPlayAndLosesNoStep) {
    if (!can_fill_the_disk) GTEST_SKIP();
    begin();
    const Finished outcome = Process(folder, {"play", "a.battle"}, fs::file_size(file) + 16'384).wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("disk is full"));
    const int steps = expect_sound();
    EXPECT_GT(steps, 0);
    say({"play", "a.battle", "--steps", "5"});
    EXPECT_EQ(expect_sound(), steps + 5);
}

TEST_F(Faults, OnAFullDiskNewLeavesNoFile) {
    if (!can_fill_the_disk) GTEST_SKIP();
    EXPECT_EQ(Process(folder, {"new", "puerco-gordo", "-o", "a.battle"}, 20'000).wait().status, 1);
    EXPECT_EQ(folder.file_count(), 0);
}

TEST_F(Faults, AReadOnlyBattleCanBeShownButNotPlayed) {
    begin();
    fs::permissions(file, fs::perms::owner_read);
    const Finished outcome = run({"play", "a.battle"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("read-only"));
    EXPECT_EQ(json({"show", "a.battle"})["steps"], 0);
}

TEST_F(Faults, ABattleRemovedWhileOpenIsKeptAndGoesOnElsewhere) {
    if (on_windows) GTEST_SKIP() << "An open file cannot be removed.";
    begin();
    OpenedBattle opened = db::SqliteBattleFiles().open(file);
    Session session(std::move(opened.saved), std::move(opened.journal));
    play_step(session);
    fs::remove(file);
    EXPECT_THAT(message_of<std::runtime_error>([&] { play_step(session); }), HasSubstr("removed"));
    file = folder / "elsewhere.battle";
    session.continue_in(db::SqliteBattleFiles().create(file, session.saved()));
    play_step(session);
    EXPECT_EQ(expect_sound(), 2);
}

TEST_F(Faults, TwoCopiesAtOnceCannotMakeTheFileDiverge) {
    begin();
    const Process first(folder, {"play", "a.battle", "--steps", "40"});
    const Process second(folder, {"play", "a.battle", "--steps", "40"});
    for (const Finished& outcome : {first.wait(), second.wait()}) {
        if (outcome.status != 0) EXPECT_THAT(outcome.err, HasSubstr("another"));
    }
    EXPECT_GE(expect_sound(), 40);
}

}  // namespace
}  // namespace adjutant
