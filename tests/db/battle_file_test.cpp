#include <gmock/gmock.h>
#include <sqlite3.h>
#ifdef _WIN32
#include <share.h>
#else
#include <sys/resource.h>
#endif

#include <csignal>
#include <fstream>

#include "core/text/errors.h"
#include "db/battle_files.h"
#include "db/battle_tables.h"
#include "tests/support/scratch_folder.h"

namespace adjutant::db {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

StepRecord full_step(int mark) {
    const std::string awkward = "O'Neil & \"Søn\"); DROP TABLE step; -- " + std::to_string(mark);
    return {.bound = 2,
            .phase = "melee",
            .active = Side::second,
            .order = R"({"action":"close"})",
            .id = StepId(mark),
            .seat = awkward,
            .line = {{"51 test 37"}, {"bid 500", Side::second}},
            .working = {{awkward, "+5", true, Side::first}},
            .answers = {{"test 51", Source::dice, {37, -1, 0}}, {"text", Source::player, {}, awkward, "umpire"}},
            .story = {{awkward, {}}, {"A bid of 500", Side::second}},
            .throws = {{"hits", "Melee", Side::second, "1 4 9", true, false, 2, 1.2, 0.1 + 0.2}},
            .events = {{"officer", Side::second, BrigadeId(3), UnitNumber(51), -1, "lost melee", "60", "83", true},
                       {"ride"}},
            .moves = {{UnitNumber(51), "fall back 10″"}},
            .changes = {{"unit", mark, "markers", "0", "2"}}};
}

StepRecord full_amendment() {
    StepRecord step = full_step(3);
    step.amends_after = 1;
    step.retold = {full_step(2), full_step(5)};
    return step;
}

SavedBattle full_battle() {
    return {.rules = "napoleonic",
            .scenario = "title = \"Ærø\"\n",
            .seed = 0xFFFF'FFFF'FFFF'FFFF,
            .opening = {{"battle", 0, "", "null", "{}"}},
            .steps = {full_step(1), full_step(2), full_amendment()},
            .cursor = 2,
            .open = {{StepId(4), "first side", "{}", full_step(4).answers, true, 1, "Changed"},
                     {StepId(6), "umpire", "[]"}},
            .notes = {{1, 0, "Rain", {}}, {2, 3, "", {0xFF, 0, 0xD8}}},
            .jobs = {{JobId(3), Side::second, "51: fall back", true, BrigadeId(2), UnitNumber(51), "move", "3"}},
            .accepted = {{"first side", "a'1", StepId(2)}},
            .played_on = "2026-03-14",
            .talk = {{{"first side: Ann", "2 1 0 0"}}, "Taken back"}};
}

void run_sql(const fs::path& file, const std::string& sql) {
    sqlite3* handle = nullptr;
    sqlite3_open(path_text(file).c_str(), &handle);
    EXPECT_EQ(sqlite3_exec(handle, sql.c_str(), nullptr, nullptr, nullptr), SQLITE_OK) << sql;
    sqlite3_close(handle);
}

#ifdef _WIN32
using FullDisk = std::optional<std::uintmax_t>;
#else
/// While it lives, no file of this process can grow past `bytes`.
class FullDisk {
public:
    explicit FullDisk(std::uintmax_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    rlimit before_{};
    void (*handler_)(int);
};
#endif

struct BattleFile : testing::Test {
    std::string refusal() {
        const std::string before = bytes_of(file);
        std::string message = message_of<InputError>([&] { files.open(file); });
        EXPECT_TRUE(bytes_of(file) == before);
        EXPECT_THAT(message, HasSubstr(path_text(file.filename())));
        return message;
    }
    std::string write_failure() {
        return message_of<StorageError>([&] { journal->write({3, full_step(9)}); });
    }

    ScratchFolder folder;
    fs::path file = folder / (on_windows ? "Бородино é#%.battle" : "Бородино é?#%.battle");
    SqliteBattleFiles files;
    SavedBattle saved = full_battle();
    std::unique_ptr<Journal> journal = files.create(file, saved);
};

TEST_F(BattleFile, ReopensEqualAndUnaltered) {
    const std::string before = bytes_of(file);
    EXPECT_EQ(files.open(file).saved, saved);
    EXPECT_TRUE(bytes_of(file) == before);
    EXPECT_EQ(folder.file_count(), 1);
}

TEST_F(BattleFile, AppendingAfterAnUndoDropsWhatCouldBeRedone) {
    journal->write({1});
    EXPECT_EQ(files.open(file).saved.steps.size(), 3);
    journal->write({2, full_step(7), {saved.open[0]}, saved.jobs, {}, saved.played_on, saved.talk});
    saved.steps = {full_step(1), full_step(7)};
    saved.open.pop_back();
    EXPECT_EQ(files.open(file).saved, saved);
}

TEST_F(BattleFile, NotesAreReplacedAndRemoved) {
    const Note note{2, 1, "Sun", {1, 2}};
    journal->put_note(note);
    journal->remove_note(1);
    EXPECT_EQ(files.open(file).saved.notes, std::vector{note});
}

TEST_F(BattleFile, ACopyOfTheOneFileHoldsEveryCommit) {
    journal->write({3, full_step(8)});
    fs::copy_file(file, folder / "stick.battle");
    EXPECT_EQ(files.open(folder / "stick.battle").saved.steps.back(), full_step(8));
}

TEST_F(BattleFile, IsNeverOverwritten) {
    EXPECT_THAT(message_of<InputError>([&] { files.create(file, {}); }), HasSubstr("already exists"));
    EXPECT_EQ(files.open(file).saved, saved);
}

TEST_F(BattleFile, IsMadeWholeOrNotAtAll) {
    if (!can_fill_the_disk) GTEST_SKIP();
    const FullDisk full(8'192);
    EXPECT_THAT(message_of<StorageError>([&] { files.create(folder / "new.battle", saved); }),
                HasSubstr("disk is full"));
    EXPECT_THROW(files.create(folder / "nowhere/new.battle", saved), StorageError);
    EXPECT_EQ(folder.file_count(), 1);
}

TEST_F(BattleFile, AFullDiskLosesNothingAndPlayGoesOnOnceThereIsRoom) {
    if (!can_fill_the_disk) GTEST_SKIP();
    StepRecord large = full_step(5);
    large.story[0].text.assign(200'000, 'x');
    {
        const FullDisk full(fs::file_size(file));
        EXPECT_THAT(message_of<StorageError>([&] { journal->write({3, large}); }), HasSubstr("disk is full"));
    }
    EXPECT_EQ(files.open(file).saved, saved);
    journal->write({3, large});
    EXPECT_EQ(files.open(file).saved.cursor, 3);
}

TEST_F(BattleFile, AReadOnlyFileOpensButIsNotWritten) {
    fs::permissions(file, fs::perms::owner_read);
    EXPECT_THAT(write_failure(), HasSubstr("read-only"));
    EXPECT_EQ(files.open(file).saved, saved);
}

TEST_F(BattleFile, ANameThatWindowsForbidsIsRefusedThere) {
    if (!on_windows) GTEST_SKIP();
    for (const char* name : {"Who won?.battle", "Easton: day 1.battle"})
        EXPECT_THAT(message_of<InputError>([&] { files.create(folder / name, saved); }), HasSubstr("Leave out"));
    EXPECT_EQ(folder.file_count(), 1);
}

#ifdef _WIN32
TEST_F(BattleFile, OpenedWhileAnotherProgramHoldsItItIsWrittenOnceThatLetsGo) {
    journal.reset();
    FILE* held = _wfsopen(file.c_str(), L"rb", _SH_DENYWR);
    journal = files.open(file).journal;
    EXPECT_THAT(write_failure(), HasSubstr("another program"));
    EXPECT_THAT(message_of<StorageError>([&] { write_keeping_old(file, "new"); }), HasSubstr("another program"));
    EXPECT_EQ(folder.file_count(), 1);
    std::fclose(held);
    journal->write({1});
    EXPECT_EQ(files.open(file).saved.cursor, 1);
}
#endif

TEST_F(BattleFile, RemovalIsReportedAtTheNextWrite) {
    if (on_windows) GTEST_SKIP() << "An open file cannot be removed.";
    fs::remove(file);
    EXPECT_THAT(write_failure(), HasSubstr("removed"));
    files.create(file, saved);
    EXPECT_THAT(write_failure(), HasSubstr("replaced"));
    EXPECT_EQ(files.open(file).saved, saved);
}

TEST_F(BattleFile, AFileCopiedOverItIsNotWritten) {
    files.create(folder / "other.battle", saved)->write({0});
    journal->write({1});
    std::ofstream(file, std::ios::binary) << bytes_of(folder / "other.battle");
    EXPECT_THAT(write_failure(), HasSubstr("another copy"));
    EXPECT_EQ(files.open(file).saved.cursor, 0);
}

TEST_F(BattleFile, OfTwoCopiesOfTheProgramOnlyTheFirstToWriteGoesOn) {
    const OpenedBattle second = files.open(file);
    second.journal->write({3, full_step(6)});
    EXPECT_THAT(write_failure(), HasSubstr("another copy"));
    second.journal->write({4, full_step(7)});
    EXPECT_EQ(files.open(file).saved.steps[2], full_step(6));
}

TEST_F(BattleFile, AJournalLeftByAnEarlierFileOfItsNameIsNotApplied) {
    write_bytes(folder / "new.battle-journal", "left over");
    files.create(folder / "new.battle", saved);
    EXPECT_FALSE(fs::exists(folder / "new.battle-journal"));
}

TEST_F(BattleFile, ANewerFormatIsRefusedNamingBoth) {
    run_sql(file, "PRAGMA user_version = 7");
    EXPECT_THAT(refusal(), AllOf(HasSubstr("format 7"), HasSubstr("format 3")));
}

TEST_F(BattleFile, CutOffAnywhereItIsRefused) {
    journal.reset();
    const std::string whole = bytes_of(file);
    for (const std::size_t size :
         {std::size_t{7}, std::size_t{99}, std::size_t{4096}, whole.size() / 2, whole.size() - 1}) {
        write_bytes(file, whole.substr(0, size));
        EXPECT_THAT(refusal(), HasSubstr("cut off")) << size;
    }
}

TEST_F(BattleFile, ForeignFilesAreRefused) {
    journal.reset();
    write_bytes(file, "");
    EXPECT_THAT(refusal(), HasSubstr("is empty"));
    run_sql(file, "PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)");
    EXPECT_THAT(refusal(), HasSubstr("not a battle file"));
    write_bytes(file, "title = \"A scenario\"");
    EXPECT_THAT(refusal(), HasSubstr("not a battle file"));
    EXPECT_EQ(folder.file_count(), 1);
}

TEST_F(BattleFile, RowsThatDoNotHoldTogetherAreRefused) {
    journal.reset();
    const std::string whole = bytes_of(file);
    const char* const endless_view =
        "DROP TABLE note; CREATE VIEW note AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "
        "SELECT 1 battle, i id, 0 bound, '' text, x'' picture FROM n";
    for (const char* damage :
         {"DELETE FROM step WHERE step = 2", "DELETE FROM step WHERE step = 3", "DELETE FROM change WHERE step = 1",
          "UPDATE progress SET head = 4", "UPDATE progress SET head = -1", "UPDATE step SET active = 'third'",
          "UPDATE battle SET seed = 'x'", "DELETE FROM progress", "DELETE FROM file", "DROP TABLE story",
          "UPDATE answer SET numbers = '1 two'", "UPDATE story SET text = CAST(x'ff' AS TEXT)", endless_view}) {
        write_bytes(file, whole);
        run_sql(file, damage);
        EXPECT_THAT(refusal(), HasSubstr("left as it is")) << damage;
    }
}

constexpr FileFormat first_format{.noun = "trial", .application_id = 7};

struct SharedFile : testing::Test {
    ScratchFolder folder;
    fs::path file = folder / "war.trial";
    std::shared_ptr<Database> database = Database::create(file, first_format, [](Database& fresh) {
        create_battle_tables(fresh);
        insert_battle(fresh, BattleId(1), full_battle());
        insert_battle(fresh, BattleId(2), full_battle());
    });
};

TEST_F(SharedFile, BattlesAreKeptApart) {
    journal_of(database, BattleId(1))->write({1, full_step(9)});
    EXPECT_EQ(read_battle(*database, BattleId(1)).steps.size(), 1);
    delete_battle(*database, BattleId(1));
    EXPECT_THROW(read_battle(*database, BattleId(1)), InputError);
    insert_battle(*database, BattleId(1), {});
    EXPECT_EQ(read_battle(*database, BattleId(1)), SavedBattle{});
    EXPECT_EQ(read_battle(*database, BattleId(2)), full_battle());
}

TEST_F(SharedFile, WritesWithinAWriteFailTogether) {
    const auto work = [&] {
        delete_battle(*database, BattleId(1));
        insert_battle(*database, BattleId(2), {});
    };
    EXPECT_THROW(database->write(work), StorageError);
    EXPECT_EQ(read_battle(*database, BattleId(1)), full_battle());
}

TEST_F(SharedFile, AnUpgradeFirstMakesABackup) {
    const std::array<FileFormat::Upgrade, 1> upgrades{
        [](Database& old) { old.run("UPDATE battle SET rules = 'new'"); }};
    const std::string before = bytes_of(file);
    const auto upgraded = Database::open(file, {"trial", 7, upgrades});
    EXPECT_EQ(read_battle(*upgraded, BattleId(1)).rules, "new");
    EXPECT_TRUE(bytes_of(file) == before && folder.file_count() == 1) << "Reading alone leaves it untouched.";
    upgraded->write([] {});
    EXPECT_EQ(read_battle(*upgraded, BattleId(1)).rules, "new");
    EXPECT_THROW(Database::open(file, first_format), InputError);
    EXPECT_EQ(read_battle(*Database::open(folder / "war (format 1 backup).trial", first_format), BattleId(1)),
              full_battle());
}

TEST_F(SharedFile, AFailedUpgradeLeavesTheOldFormat) {
    const std::array<FileFormat::Upgrade, 2> upgrades{[](Database& old) { old.run("DELETE FROM battle"); },
                                                      [](Database& old) { old.run("DELETE FROM nothing_here"); }};
    EXPECT_THROW(Database::open(file, {"trial", 7, upgrades}), InputError);
    EXPECT_EQ(read_battle(*Database::open(file, first_format), BattleId(1)), full_battle());
}

}  // namespace
}  // namespace adjutant::db
