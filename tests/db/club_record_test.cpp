#include "core/club/record.h"

#include <gmock/gmock.h>

#include "core/play/game/automatic_steps.h"
#include "core/text/errors.h"
#include "db/battle_files.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Cells = std::vector<std::string>;

struct Record : ::testing::Test {
    /// Blue stands in Red's town.
    static Scenario game(const std::string& blue, const std::string& red) {
        Scenario scenario =
            read_scenario(skirmish("napoleonic", unit(11, "line", at(50, 30, 180)), unit(51, "line", at(50, 55, 0)),
                                   terrain("town", 45, 25, 55, 35, "name = \"Ulm\"\npoints = 1\nheld_by = \"Red\"")),
                          "test");
        scenario.sides.first.brigades[0].player = blue;
        scenario.sides.second.brigades[0].player = red;
        return scenario;
    }
    void keep(const std::string& name, const Table& table) { files.create(folder / name, table.session.saved()); }
    ClubRecord read() { return read_club_record(folder.path(), files); }

    ScratchFolder folder;
    db::SqliteBattleFiles files;
};

TEST_F(Record, AddsUpThePlayersAndBrigadesOfFinishedBattles) {
    for (const auto& [blue, red] : {std::pair("Ann", "Bob"), {"bob", "Cy"}, {"Cy", "Cy"}}) {
        Table table(game(blue, red));
        table.enter("set rule end.last_bound 1");
        while (!table.battle().verdict) ASSERT_TRUE(play_step(table.session));
        ASSERT_EQ(table.battle().verdict.value().winner, Side::first);
        keep(std::string(blue) + ".battle", table);
        keep(std::string(blue) + " (copy).battle", table);
    }
    keep("unfinished.battle", Table(game("Ann", "Di")));
    const ClubRecord record = read();
    EXPECT_EQ(record.battles.size(), 7U);
    EXPECT_EQ(record.battles.front().winner(), "Blue");
    EXPECT_EQ(record.battle_table().rows.back(), (Cells{"Skirmish", "", "Napoleonic", "Unfinished"}));
    EXPECT_THAT(record.player_table().rows,
                ElementsAre(Cells{"Ann", "1", "1", "0", "0"}, Cells{"Bob", "2", "1", "0", "1"},
                            Cells{"Cy", "1", "0", "0", "1"}));
    ASSERT_EQ(record.brigades.size(), 2U);
    EXPECT_EQ(record.brigades[0].victories, 3);
    EXPECT_THAT(record.brigades[0].honours, ElementsAre("Took Ulm"));
    EXPECT_EQ(record.brigades[1].battles, 3);
}

TEST_F(Record, ABrigadesOfficerLossesAreAddedAcrossBattles) {
    Scenario scenario = game("", "");
    scenario.sides.second.brigades[0].units[0].at = {inches(50), inches(38)};
    int lost = 0;
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
        Table table(scenario, seed);
        while (!table.battle().verdict) ASSERT_TRUE(play_step(table.session));
        for (const StepRecord& step : table.session.steps()) {
            lost += static_cast<int>(std::ranges::count_if(step.events, [](const Event& event) {
                return event.kind == "officer" && event.side == Side::second && event.change < 0;
            }));
        }
        keep(std::to_string(seed) + ".battle", table);
    }
    EXPECT_GT(lost, 3);
    EXPECT_EQ(read().brigades.at(1).officers_lost, lost);
}

TEST_F(Record, HoldsNoSecretOfAnUnfinishedBattle) {
    Scenario scenario = game("Ann", "Bob");
    scenario.sides.second.briefing = "Wait for the Ambush.";
    scenario.sides.second.brigades.push_back({.name = "Ambush", .player = "Cy", .units = {{"Lurkers", "line"}}});
    scenario.events.push_back({.bound = 3, .text = "Surprise", .secret_of = Side::second, .brings_on = "Ambush"});
    keep("a.battle", Table(scenario));
    const ClubRecord record = read();
    const PastBattle& battle = record.battles.at(0);
    EXPECT_EQ(all_units(battle.view).size(), 2U);
    EXPECT_EQ(battle.view.sides.second.briefing, "");
    EXPECT_THAT(battle.players.second, ElementsAre("Bob"));
    EXPECT_THAT(record.brigades, IsEmpty());
}

TEST_F(Record, NamesEachFileThatItCannotReadAndChangesNone) {
    for (const char* name : {"good.battle", "good (format 2 backup).battle", "busy.battle"})
        keep(name, Table(game("", "")));
    write_bytes(folder / "busy.battle-journal", "half a step");
    write_bytes(folder / "cut.battle", bytes_of(folder / "good.battle").substr(0, 5'000));
    write_bytes(folder / "notes.txt", "Bring dice.");
    create_directory(folder / "folder.battle");
    const auto contents = [&] {
        std::map<std::filesystem::path, std::string> all;
        for (const auto& entry : std::filesystem::directory_iterator(folder.path()))
            all[entry.path()] = entry.is_regular_file() ? bytes_of(entry.path()) : "";
        return all;
    };
    const auto before = contents();
    const ClubRecord record = read();
    EXPECT_EQ(record.battles.size(), 1U);
    EXPECT_THAT(record.unread,
                ElementsAre(HasSubstr("busy.battle"), HasSubstr("cut.battle"), HasSubstr("folder.battle")));
    EXPECT_TRUE(contents() == before);
    EXPECT_THROW(read_club_record(folder / "missing", files), InputError);
}

}  // namespace
}  // namespace adjutant::testing
