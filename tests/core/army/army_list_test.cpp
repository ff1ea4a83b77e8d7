#include "core/army/army_list.h"

#include <gmock/gmock.h>

#include "core/army/vocabulary.h"
#include "core/scenario/muster.h"
#include "core/scenario/scenario_file.h"
#include "core/text/csv.h"
#include "core/text/errors.h"
#include "core/text/wording.h"
#include "tests/core/army/reading.h"
#include "tests/support/scratch_folder.h"

namespace adjutant::army {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(ArmyList, OrdinaryResavingsReadAsTheCleanFile) {
    const std::string tabs = everywhere(clean_list, ",", "\t");
    const std::string quoted = '"' + everywhere(everywhere(tabs, "\t", "\"\t\""), "\n", "\"\r\n\"") + '"';
    for (const std::string& text : {
             clean_list,
             tabs,
             quoted,
             "\xEF\xBB\xBF" + everywhere(clean_list, "\n", "\r"),
             "sep=;\n" + everywhere(everywhere(clean_list, ",", ";"), "1200", "1.200"),
             everywhere(everywhere(clean_list, "é", "\xE9"), "è", "\xE8"),
             everywhere(clean_list, ",", " ,\u00A0"),
             everywhere(clean_list, "1200", "\"1,200\""),
             "Bussaco, 1810\nOrder of battle\n\n" + everywhere(clean_list, "\n", ",\n,,,,,\n") + "Total,,,,2400\n",
             std::string("MEN|Notes|Unit type|Regiment|Bde|Army\n1 200|x|Light infantry|6e "
                         "Légère|Foy|French\n600.0||Line|39e Ligne||\n"
                         "300||Light cavalry|3e Hussards|Colbert|\n300||Horse artillery|Ross's Troop|Hill|British"),
             std::string("Side,Brigade,Name,Type,Strength\nFrench\n,Foy\n,,6e Légère,light,1200\n,,39e "
                         "Ligne,line,600\n,Colbert\n"
                         ",,3e Hussards,cav,300\nBritish,Hill\n,,Ross's Troop,guns,300\n"),
         }) {
        EXPECT_EQ(reading_of(imported(text)), clean_reading) << text;
    }
}

TEST(ArmyList, OneBrigadeSpeltSeveralWaysIsStillOne) {
    EXPECT_EQ(reading_of(imported(
                  "Side,Brigade,Name,Men\n,,,(all ranks)\nFrench,d'Érlon,A,３００\nFRENCH.,d’E\u0301rlon,B,300\n")),
              "French/d'Érlon: A line 1, B line 1\n");
}

TEST(ArmyList, OtherCodePagesAreReadWhenNamed) {
    const auto name_in = [](const std::string& bytes, std::string_view encoding) {
        return read_workbook("Name\n" + bytes, "list", encoding).sheets.at(0).rows.at(1).at(0);
    };
    // "Лейб-гвардии Преображенский полк" in Windows-1251.
    const std::string name =
        "\xCB\xE5\xE9\xE1-\xE3\xE2\xE0\xF0\xE4\xE8\xE8 \xCF\xF0\xE5\xEE\xE1\xF0\xE0\xE6\xE5\xED\xF1\xEA\xE8\xE9 "
        "\xEF\xEE\xEB\xEA";
    EXPECT_EQ(name_in(name, "Windows-1251"), "Лейб-гвардии Преображенский полк");
    EXPECT_EQ(name_in("1 Pu\xB3k", "Windows-1250"), "1 Pułk");
    EXPECT_THAT(read_workbook("Name\n" + name, "list").notes, testing::Contains(HasSubstr("--encoding")));
}

TEST(ArmyList, RepeatedNamesAreToldApartByTheirPath) {
    const ImportedList list = imported(
        "army,corps,division,brigade,state,regiment\n"
        "CSA,Ewell,Johnson,Jones,Virginia,21st\nCSA,Ewell,Early,Jones,Virginia,Courtney\n"
        "CSA,Ewell,Guns,Reserve,Georgia,1st\nCSA,Hill,Guns,Reserve,Georgia,2nd\nUSA,Sykes,Ayres,Jones,Indiana,19th\n");
    EXPECT_EQ(reading_of(list),
              "CSA/Jones (Johnson): 21st Virginia line 2\nCSA/Jones (Early): Courtney Virginia line 2\n"
              "CSA/Reserve (Guns, Ewell): 1st Georgia line 2\nCSA/Reserve (Guns, Hill): 2nd Georgia line 2\n"
              "USA/Jones: 19th Indiana line 2\n");
    EXPECT_EQ(list.scenario.sides.first.brigades.at(3).division, "Guns (Hill)");
}

TEST(ArmyList, NothingIsDroppedOrAssumedInSilence) {
    const ImportedList list = imported(clean_list +
                                       "British,Hill,3rd Foot,Zouaves,many\nBritish,Hill,3rd Foot,Zouaves,many\n"
                                       "British,Hill,,line,600\nBritish,Hill,Scots Greys Dragoons,,\nTotal,,,,9\n");
    EXPECT_EQ(list.scenario.sides.second.brigades.at(0).units.size(), 5);
    EXPECT_THAT(notes_of(list),
                AllOf(HasSubstr("Rows 6, 7 (\"Zouaves\"): the type is unknown, so line was taken from the name"),
                      HasSubstr("Rows 6, 7 (\"many\"): that cannot be the strength"),
                      HasSubstr("Row 7 (\"3rd Foot\"): a repeat"), HasSubstr("Row 8: no name"),
                      HasSubstr("Row 9: no type, so cavalry"), HasSubstr("Row 10: left out as a total")));
}

TEST(ArmyList, ARepeatUnderABrigadeWrittenOnceAndARoughStrengthAreNoted) {
    EXPECT_THAT(notes_of(imported("Brigade,Name,Men\nBuford,8th,450\n,8th,450\n,9th,about 600\n")),
                AllOf(HasSubstr("Row 3 (\"8th\"): a repeat"), HasSubstr("Row 4 (\"about 600\"): a rough count")));
}

TEST(ArmyList, WhatIsUnclearNamesTheOptionThatSettlesIt) {
    const std::string foreign = "Wer,Wieviel\nGarde,600\n";
    EXPECT_THAT(imported(foreign).unclear, HasSubstr("--column name="));
    EXPECT_EQ(reading_of(imported(foreign, {.columns = {{Role::name, "wer"}, {Role::strength, "B"}}})),
              "First side/1st Brigade: Garde line 2\n");
    EXPECT_THAT(imported("Name,Men,Strength\nA,1,2\n").unclear, HasSubstr("--column strength=B"));

    const std::string three = clean_list + "Spanish,Zayas,Irlanda,line,600\n";
    EXPECT_THAT(imported(three).unclear, HasSubstr("--side \"Spanish=British\""));
    EXPECT_THAT(reading_of(imported(three, {}, {.rules = "napoleonic", .sides = {{"spanish", "British"}}})),
                HasSubstr("British/Zayas"));
    EXPECT_EQ(reading_of(imported(three, {}, {.rules = "napoleonic", .men_per_stand = 300, .left_out = {3}})),
              clean_reading);
}

TEST(ArmyList, CountsAreReadAsPeopleWriteThem) {
    for (const char* text : {"1200", "1,200", "1.200", "1 200", "1'200", "1200.0", "1200,00", "1,200.00", "1.200,00",
                             "1.2E+03", "c. 1200 men"}) {
        EXPECT_EQ(count_in(text), 1200) << text;
    }
    for (const char* text : {"", "n/a", "-5", "300-400", "1.2.3", "1e99", "#REF!"})
        EXPECT_EQ(count_in(text), std::nullopt) << text;
}

TEST(ArmyList, AnExportReadsBackAsTheSameForces) {
    for (const std::string_view key : built_in_scenarios()) {
        Scenario scenario = load_scenario(key).scenario;
        scenario.sides.first.brigades[0].units[0].name = "=2+5";
        scenario.sides.first.brigades[0].name = "O'Neil & \"Søn\", <b>1/95th</b> %1";
        const std::string csv = export_list(scenario);
        EXPECT_THAT(csv, HasSubstr(",'=2+5,"));
        EXPECT_EQ(export_list(imported(csv, {}, {.rules = scenario.rules}).scenario), csv) << key;
    }
}

TEST(ArmyList, AnExportKeepsAClubsOwnTypesAndItsOfficers) {
    Scenario scenario = load_scenario("puerco-gordo-club").scenario;
    scenario.house_rules = {{"types.old guard.like", std::string("line")}, {"types.old guard.stands", 5}};
    scenario.sides.first.brigades[0].units[0].type = "old guard";
    scenario.sides.first.brigades[0].officers = 2;
    const Scenario read = imported(export_list(scenario), {}, {.rules = scenario.rules}).scenario;
    EXPECT_THAT(read.house_rules, testing::UnorderedElementsAreArray(scenario.house_rules));
    EXPECT_EQ(read.sides.first.brigades.at(0).units.at(0).type, "old guard");
    EXPECT_EQ(read.sides.first.brigades.at(0).officers, 2);
}

TEST(ArmyList, GradesAreExportedAndReadByTheirUsualWords) {
    EXPECT_THAT(export_list(load_scenario("hallams-bridge").scenario), HasSubstr(",elite"));
    const ImportedList list = imported("Name,Quality\n1st Foot,Élite\n2nd Foot,Green\n3rd Foot,\n4th Foot,B+\n");
    std::vector<Grade> grades;
    for (const UnitPlan& unit : list.scenario.sides.first.brigades.at(0).units)
        grades.push_back(unit.grade.value_or(Grade::regular));
    EXPECT_THAT(grades, testing::ElementsAre(Grade::elite, Grade::raw, Grade::regular, Grade::regular));
    EXPECT_THAT(list.notes, testing::Contains(HasSubstr("Row 5 (\"B+\"): the grade is not known")));
}

TEST(ArmyList, ALoneQuotationMarkIsADittoOrPartOfAName) {
    EXPECT_EQ(reading_of(imported("Brigade\tName\nHighland\t42nd\n\"\t79th\n\"\t92nd\n")),
              "First side/Highland: 42nd line 2, 79th line 2, 92nd line 2\n");
    EXPECT_EQ(reading_of(imported("Brigade,Name\nPark,6\" Howitzers\nPark,\"A, B\"\n")),
              "First side/Park: 6\" Howitzers artillery 2, A, B line 2\n");
}

TEST(ArmyList, AnotherFormatIsNamedAndNoOptionIsAdvised) {
    for (const auto& [text, format] : {std::pair{"<?xml version=\"1.0\"?>\n<roster name=\"A\"/>", "BattleScribe"},
                                       {"<army>\n<unit name=\"A\"/>\n</army>\n", "XML"},
                                       {"<!DOCTYPE html><p>Name", "web page"},
                                       {"[\n {\"name\": \"A\"}]", "JSON"},
                                       {"%PDF-1.4", "PDF"}}) {
        EXPECT_THAT(message_of<InputError>([bytes = text] { imported(bytes); }),
                    AllOf(HasSubstr(format), testing::Not(HasSubstr("--"))));
    }
    EXPECT_THAT(imported("Nation,Name\nAvon,A\nBrenne,B\nCorve,C\nDorne,D\nEsk,E\n").unclear,
                HasSubstr(R"("Avon", "Brenne", "Corve", "Dorne" and "Esk")"));
}

TEST(Csv, FormulasStayTextAndNumbersStayNumbers) {
    EXPECT_EQ(csv_line(Cells{"=2+5", "@x", "-1+A1", "-1", "+10%", "a,\"b\"", ""}),
              "'=2+5,'@x,'-1+A1,-1,+10%,\"a,\"\"b\"\"\",\r\n");
}

}  // namespace
}  // namespace adjutant::army
