#include "core/scenario/scenario_file.h"
#include "core/text/wording.h"
#include "tests/app/program.h"

namespace adjutant {
namespace {

using CommandLine = Program;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

Words keys_in(const nlohmann::json& object) {
    Words keys;
    for (const auto& item : object.items()) keys.push_back(item.key());
    return keys;
}

constexpr std::string_view charge = R"(title = "Cavalry in the gap"
rules = "napoleonic"
[[side]]
name = "French"
[[side.brigade]]
name = "Cavalry"
unit = [{ number = 11, name = "Hussars", type = "cavalry" }, { number = 12, name = "Chasseurs", type = "cavalry" }]
[[side]]
name = "British"
[[side.brigade]]
name = "Ridge"
unit = [{ number = 51, name = "24th", type = "line" }, { number = 52, name = "31st", type = "line" }]
)";

TEST_F(CommandLine, ListsTheScenariosAndHasHelpForEveryCommand) {
    const Words keys(built_in_scenarios().begin(), built_in_scenarios().end());
    EXPECT_EQ(say({"scenarios"}), joined(keys, "\n") + '\n');
    EXPECT_EQ(say({"help"}), say({"--help"}));
    EXPECT_EQ(say({"--version"}), "Adjutant " ADJUTANT_VERSION "\n");
    for (const char* command : {"scenarios", "new", "play", "undo", "redo", "show", "log", "losses", "print", "odds",
                                "simulate", "import", "export"}) {
        EXPECT_THAT(say({command, "--help"}), HasSubstr(std::string("adjutant ") + command));
    }
}

TEST_F(CommandLine, ShowGivesTheDocumentedJson) {
    const nlohmann::json state = json({"show", "puerco-gordo"});
    EXPECT_THAT(keys_in(state),
                UnorderedElementsAre("title", "rules", "bound", "phase", "steps", "finished", "winner", "sides"));
    EXPECT_TRUE(state["winner"].is_null());
    const nlohmann::json& brigade = state["sides"][0]["brigades"][0];
    EXPECT_EQ(brigade["officers"], 4);
    EXPECT_THAT(keys_in(brigade["units"][0]), UnorderedElementsAre("number", "name", "type", "stands", "stands_in_zone",
                                                                   "stands_lost", "markers", "gone"));
}

TEST_F(CommandLine, ABrigadeHasOnlyTheGaugeOfItsRules) {
    const auto first_brigade = [&](const char* key) { return keys_in(json({"show", key})["sides"][0]["brigades"][0]); };
    EXPECT_THAT(first_brigade("abbey-of-puy"), UnorderedElementsAre("name", "efficiency", "units"));
    for (const char* key : {"easton", "crumpton", "simgrad"})
        EXPECT_THAT(first_brigade(key), UnorderedElementsAre("name", "units"));
}

TEST_F(CommandLine, NoReportNamesTheEnemysHiddenRegimentOrItsBrigade) {
    const std::string file = ADJUTANT_SOURCE_DIR "/tests/data/hidden-brigade.toml";
    say({"new", file, "-o", "a.battle"});
    for (const auto& [side, knows] : {std::pair{"Blue", true}, {"Red", false}}) {
        std::vector<std::string> texts{say({"show", file, "--as", side}), json({"show", file, "--as", side}).dump(),
                                       say({"losses", "a.battle", "--as", side})};
        for (const char* what : {"state", "report", "review"}) {
            say({"print", "a.battle", what, "-o", "page.html", "--as", side});
            texts.push_back(bytes_of(folder / "page.html"));
        }
        for (const std::string& text : texts) {
            EXPECT_EQ(text.find("Ghost Brigade") != std::string::npos, knows) << side << text.substr(0, 600);
            if (!knows) EXPECT_THAT(text, testing::Not(testing::AnyOf(HasSubstr("Ghost"), HasSubstr("Phantom"))));
        }
    }
}

TEST_F(CommandLine, UndoAndRedoRestoreTheStateExactly) {
    say({"new", "puerco-gordo-club", "-o", "Sørensen 戦.battle", "--seed", "7"});
    say({"play", "Sørensen 戦.battle", "--steps", "20"});
    const nlohmann::json early = json({"show", "Sørensen 戦.battle"});
    say({"play", "Sørensen 戦.battle", "--steps", "010"});
    const nlohmann::json late = json({"show", "Sørensen 戦.battle"});
    EXPECT_EQ(late["steps"], 30);
    say({"undo", "Sørensen 戦.battle", "--steps", "10"});
    EXPECT_EQ(json({"show", "Sørensen 戦.battle"}), early);
    say({"redo", "Sørensen 戦.battle", "--steps", "99"});
    EXPECT_EQ(json({"show", "Sørensen 戦.battle"}), late);
}

TEST_F(CommandLine, LossesAdviseAndPrintKnowsWhatHasChanged) {
    say({"new", "puerco-gordo-club", "-o", "a.battle", "--seed", "1"});
    const Words changed{"print", "a.battle", "sheets", "--size", "card", "--changed", "-o", "cards.pdf"};
    const std::string untouched = bytes_of(folder / "a.battle");
    say(changed);
    EXPECT_EQ(bytes_of(folder / "a.battle"), untouched);
    const Finished again = run(changed);
    EXPECT_EQ(again.status, 2);
    EXPECT_THAT(again.err, HasSubstr("has changed since"));
    say({"play", "a.battle", "--steps", "70"});
    say(changed);
    EXPECT_THAT(run({"print", "a.battle", "sheets", "--size", "poster", "-o", "x.pdf"}).err, HasSubstr("card"));

    const nlohmann::json review = json({"losses", "a.battle"})["review"];
    EXPECT_THAT(say({"losses", "a.battle"}), HasSubstr(review["advice"]["French"].get<std::string>()));
    EXPECT_THAT(review["method"].get<std::string>(), HasSubstr("estimate"));
    EXPECT_EQ(review["rows"][0]["half_bounds"].back(), review["rows"][0]["series"].back());
    say({"print", "a.battle", "report", "-o", "day.md", "--date", "club night"});
    EXPECT_THAT(bytes_of(folder / "day.md"), HasSubstr("Played on club night"));
}

TEST_F(CommandLine, LossesAccountForEveryBrigadesOfficers) {
    say({"new", "puerco-gordo-club", "-o", "a.battle", "--seed", "1"});
    const nlohmann::json start = json({"show", "a.battle"});
    say({"play", "a.battle"});
    const nlohmann::json state = json({"show", "a.battle"});
    const nlohmann::json officers = json({"losses", "a.battle"})["officers"];
    EXPECT_EQ(state["finished"], true);
    ASSERT_FALSE(officers.empty());
    std::map<std::string, int> at_the_start;
    for (const auto& side : start["sides"]) {
        for (const auto& brigade : side["brigades"]) at_the_start[brigade["name"]] = brigade["officers"];
    }
    for (const auto& side : state["sides"]) {
        for (const auto& brigade : side["brigades"]) {
            int left = at_the_start.at(brigade["name"]);
            for (const auto& loss : officers) {
                if (loss["side"] == side["name"] && loss["brigade"] == brigade["name"])
                    left += loss["change"].get<int>();
            }
            EXPECT_EQ(brigade["officers"], left) << brigade["name"];
        }
    }
    EXPECT_EQ(std::ranges::count(say({"losses", "a.battle", "--csv"}), '\n'), 7);
    EXPECT_THAT(say({"log", "a.battle", "--as", "british"}), HasSubstr("Bound 1"));
}

TEST_F(CommandLine, OddsGiveTheWorkedCharge) {
    write_bytes(folder / "charge.toml", charge);
    const nlohmann::json melee =
        json({"odds", "charge.toml", "melee", "11,12", "51,52", "--commit", "11=500", "--commit", "12=500"});
    EXPECT_NEAR(melee["attacker_wins"].get<double>(), 0.676218978, 1e-9);
    EXPECT_EQ(melee["attacker_points"], 1480);
    EXPECT_EQ(melee["defender_points"], 640);
    const auto hits = json({"odds", "charge.toml", "fire", "51", "11"})["hits"].get<std::vector<double>>();
    EXPECT_NEAR(hits.at(3), 0.4 * 0.4 * 0.4 * 0.4, 1e-12);
    EXPECT_EQ(json({"odds", "charge.toml", "morale", "51"})["level"], 80);
}

TEST_F(CommandLine, SimulateGivesOneResultOnAnyNumberOfThreads) {
    const nlohmann::json one =
        json({"simulate", "puerco-gordo-club", "--battles", "4", "--seed", "3", "--threads", "1"});
    EXPECT_EQ(one["wins"]["French"].get<int>() + one["wins"]["British"].get<int>() + one["draws"].get<int>(), 4);
    EXPECT_EQ(json({"simulate", "puerco-gordo-club", "--battles", "4", "--seed", "3", "--threads", "3"}), one);
}

TEST_F(CommandLine, PrintsWithoutADisplay) {
    say({"print", "puerco-gordo-club", "sheets", "-o", "sheets.pdf", "--paper", "letter", "--as", "French"});
    EXPECT_TRUE(bytes_of(folder / "sheets.pdf").starts_with("%PDF"));
}

TEST_F(CommandLine, AnImportedListPlaysToAVerdict) {
    write_bytes(folder / "list.csv",
                "Side;Bde;Wer;Type\nBlue;A;Zouaves;zouave\nBlue;B;Left out;line\nRed;C;Guard;line\n");
    const Finished outcome = run({"import", "list.csv", "--rules", "napoleonic", "-o", "list.toml", "--column",
                                  "name=Wer", "--type", "Zouave=light", "--brigade", "A", "--brigade", "c"});
    EXPECT_THAT(outcome.out, HasSubstr("2 units in 2 brigades")) << outcome.err;
    EXPECT_EQ(json({"show", "list.toml"})["sides"][0]["brigades"][0]["units"][0]["type"], "light");
    say({"new", "list.toml", "-o", "list.battle", "--seed", "1"});
    say({"play", "list.battle"});
    EXPECT_EQ(json({"show", "list.battle"})["finished"], true);
}

TEST_F(CommandLine, ImportAccountsForEveryRow) {
    write_bytes(folder / "list.txt", "Hale's Brigade: 1st Foot (3 bases)\n\nTotal\n");
    const nlohmann::json rows = json({"import", "list.txt", "--rules", "napoleonic", "-o", "list.toml"})["rows"];
    ASSERT_EQ(rows.size(), 3);
    EXPECT_EQ(rows[0]["as"], "heading");
    EXPECT_EQ(rows[1]["as"], "unit");
    EXPECT_EQ(rows[1]["row"], 1);
    EXPECT_EQ(rows[2], R"({"row": 3, "text": "Total", "as": "left out", "why": "Left out as a total."})"_json);
}

TEST_F(CommandLine, BadArgumentsExitWithTwoAndChangeNothing) {
    say({"new", "puerco-gordo-club", "-o", "a.battle"});
    const std::string before = bytes_of(folder / "a.battle");
    write_bytes(folder / "cut.battle", before.substr(0, before.size() / 2));
    write_bytes(folder / "sheets.pdf", "%PDF-1.4\n");
    for (const auto& [words, cure] : std::vector<std::pair<Words, std::string>>{
             {{"shwo", "a.battle"}, "Did you mean \"show\"?"},
             {{"missing.battle"}, "no file missing.battle"},
             {{"new", "puerco-gordo", "-o", "a.battle"}, "already exists"},
             {{"new", "puerco-gorda", "-o", "b.battle"}, "Did you mean \"puerco-gordo\"?"},
             {{"new", "puerco-gordo"}, "adjutant new --help"},
             {{"new", "puerco-gordo", "-o", "b.battle", "--seed", "-1"}, "whole number"},
             {{"play", "puerco-gordo"}, "adjutant new"},
             {{"play", "cut.battle"}, "cut off"},
             {{"undo", "a.battle", "--steps", "two"}, "whole number"},
             {{"show", "a.battle", "--as", "Swedes"}, R"("French" or "British")"},
             {{"show", "."}, "folder"},
             {{"show", "sheets.pdf"}, "not a battle or a scenario"},
             {{"losses", "a.battle", "--json", "--csv"}, "--help"},
             {{"print", "a.battle", "poster", "-o", "x.pdf"}, "sheets, rules"},
             {{"print", "a.battle", "sheets", "-o", "a.battle"}, "another name"},
             {{"odds", "a.battle", "fire", "31"}, "enemy is missing"},
             {{"odds", "a.battle", "fire", "31", "99"}, "99"},
             {{"odds", "a.battle", "fire", "31", "51", "--distance", "nan"}, "inches"},
             {{"odds", "a.battle", "morale", "31", "--commit", "31=100"}, "does not apply"},
             {{"simulate", "puerco-gordo", "--battles", "0"}, "from 1"},
         }) {
        const Finished outcome = run(words);
        EXPECT_EQ(outcome.status, 2) << joined(words, " ");
        EXPECT_THAT(outcome.err, HasSubstr(cure));
        EXPECT_EQ(outcome.out, "");
    }
    EXPECT_TRUE(bytes_of(folder / "a.battle") == before);
    EXPECT_EQ(folder.file_count(), 3);
}

TEST_F(CommandLine, TheWindowSaysWhenThereIsNoDisplay) {
    if (on_windows) GTEST_SKIP() << "There is always a display.";
    const Finished outcome = run({});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("no display"));
}

}  // namespace
}  // namespace adjutant
