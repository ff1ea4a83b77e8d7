#include "core/army/army_list.h"

#include <gmock/gmock.h>

#include "core/army/words.h"
#include "core/scenario/muster.h"
#include "core/scenario/scenario_file.h"
#include "core/text/csv.h"
#include "core/text/errors.h"
#include "core/text/wording.h"
#include "tests/support/scratch_folder.h"

namespace adjutant::army {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string clean_list =
    "Side,Brigade,Name,Type,Strength\n"
    "French,Foy,6e Légère,Light infantry,1200\n"
    "French,Foy,39e Ligne,Line,600\n"
    "French,Colbert,3e Hussards,Light cavalry,300\n"
    "British,Hill,Ross's Troop,Horse artillery,300\n";

const std::string clean_reading =
    "French/Foy: 6e Légère light 4, 39e Ligne line 2\n"
    "French/Colbert: 3e Hussards cavalry 1\n"
    "British/Hill: Ross's Troop artillery 1\n";

ImportedList imported(std::string_view bytes, const LayoutHints& hints = {},
                      const ImportOptions& options = {.rules = "napoleonic", .men_per_stand = 300}) {
    const Workbook book = read_workbook(bytes, "list");
    const Layout layout = find_layout(book, hints);
    return layout.unclear.empty() ? import_list(book, layout, options) : ImportedList{.unclear = layout.unclear};
}

/// A line for each brigade, with each unit's name, type and stands.
std::string reading_of(const ImportedList& list) {
    if (!list.unclear.empty()) return list.unclear;
    const Battle battle = muster(list.scenario).battle;
    std::string text;
    for (const Brigade& brigade : battle.brigades) {
        std::vector<std::string> units;
        for (const Unit& unit : battle.units) {
            if (unit.brigade == brigade.id)
                units.push_back(unit.name + ' ' + unit.type + ' ' + std::to_string(unit.stands.total()));
        }
        text += battle[brigade.side].name + '/' + brigade.name + ": " + joined(units, ", ") + '\n';
    }
    return text;
}

std::string notes_of(const ImportedList& list) {
    return joined(list.notes, "\n");
}

std::string everywhere(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

/// An archive whose parts are stored, and which claims that each unzips to `claimed` bytes if that is given.
std::string zip_of(const std::map<std::string, std::string>& parts, std::size_t claimed = 0) {
    const auto field = [](std::size_t value, int width) {
        std::string bytes;
        for (; width > 0; --width, value >>= 8U) bytes += static_cast<char>(value & 0xFFU);
        return bytes;
    };
    std::string body;
    std::string directory;
    for (const auto& [name, xml] : parts) {
        const std::string data = "<?xml version=\"1.0\"?>" + xml;
        const std::string sizes = field(0, 16) + field(data.size(), 4) + field(claimed > 0 ? claimed : data.size(), 4) +
                                  field(name.size(), 4);
        directory.append("PK\1\2").append(sizes).append(field(0, 10)).append(field(body.size(), 4)).append(name);
        body.append("PK\3\4").append(sizes.substr(2)).append(name).append(data);
    }
    return body + directory + "PK\5\6" + field(0, 4) + field(parts.size(), 2) + field(parts.size(), 2) +
           field(directory.size(), 4) + field(body.size(), 4) + field(0, 2);
}

std::string ods_of(const std::string& rows) {
    return zip_of({{"content.xml", "<o:document><t:table t:name=\"List\">" + rows + "</t:table></o:document>"}});
}

std::string ods_cell(const std::string& text, const std::string& attributes = {}) {
    return "<t:table-cell " + attributes + "><x:p>" + text + "</x:p></t:table-cell>";
}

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
             everywhere(everywhere(clean_list, "é", "\x8E"), "è", "\x8F"),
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

TEST(ArmyList, WorkbooksFromOtherProgramsReadAsTheCleanFile) {
    for (const char* name : {"openpyxl.xlsx", "odfpy.ods"}) {
        EXPECT_EQ(reading_of(imported(bytes_of(path_from(ADJUTANT_SOURCE_DIR) / "tests/core/army/lists" / name))),
                  clean_reading)
            << name;
    }
}

TEST(ArmyList, OtherAlphabetsAreDetected) {
    // "Лейб-гвардии Преображенский полк" in Windows-1251.
    const std::string name =
        "\xCB\xE5\xE9\xE1-\xE3\xE2\xE0\xF0\xE4\xE8\xE8 \xCF\xF0\xE5\xEE\xE1\xF0\xE0\xE6\xE5\xED\xF1\xEA\xE8\xE9 "
        "\xEF\xEE\xEB\xEA";
    EXPECT_THAT(reading_of(imported("Name\n" + name)), HasSubstr("Лейб-гвардии Преображенский полк"));
    EXPECT_THAT(reading_of(imported("Name\n1 Pu\xB3k U\xB3"
                                    "an\xF3w")),
                HasSubstr("1 Pułk Ułanów"));
}

TEST(ArmyList, XlsxGivesSharedInlineAndFormulaCellsFromTheRightSheet) {
    const std::string xlsx = zip_of({
        {"xl/workbook.xml", R"(<workbook><sheet name="Notes" r:id="a"/><sheet name="List" r:id="b"/></workbook>)"},
        {"xl/_rels/workbook.xml.rels", R"(<R><Relationship Id="a" Type="x/worksheet" Target="1.xml"/>
            <Relationship Id="b" Type="x/worksheet" Target="/xl/2.xml"/>
            <Relationship Id="c" Type="x/sharedStrings" Target="s.xml"/></R>)"},
        {"xl/s.xml", "<sst><si><t>Name</t></si><si><r><t>Str</t></r><r><t>ength</t></r><rPh><t>x</t></rPh></si></sst>"},
        {"xl/1.xml", R"(<w><row><c t="inlineStr"><is><t>Painted in May</t></is></c></row></w>)"},
        {"xl/2.xml", R"(<w><row r="3"><c r="B3" t="s"><v>0</v></c><c r="D3" t="s"><v>1</v></c></row>
            <row r="4"><c r="B4" t="str"><f>A1</f><v>Bell &amp; Co</v></c><c r="D4"><f>3*300</f><v>9E2</v></c></row></w>)"},
    });
    EXPECT_EQ(reading_of(imported(xlsx)), "First side/1st Brigade: Bell & Co line 3\n");
    EXPECT_THAT(message_of<InputError>([&] { imported(xlsx, {.sheet = "Lists"}); }), HasSubstr("\"Notes\", \"List\""));
    EXPECT_THAT(message_of<InputError>([&] { imported(xlsx.substr(0, 400)); }), HasSubstr("cut off"));
}

TEST(ArmyList, OdsGivesMergedRepeatedAndFormulaCells) {
    const std::string ods = ods_of(
        "<t:table-row>" + ods_cell("Brigade") + ods_cell("Name") + ods_cell("Men") + "</t:table-row><t:table-row>" +
        ods_cell("Foy") + ods_cell("6e<x:s/>Ligne") + ods_cell("1,2 k", R"(t:formula="=2*600" o:value="1200")") +
        R"(</t:table-row><t:table-row t:number-rows-repeated="2"><t:covered-table-cell/>)" + ods_cell("Militia") +
        ods_cell("300") +
        R"(</t:table-row><t:table-row t:number-rows-repeated="1048000"><t:table-cell t:number-columns-repeated="16384"/></t:table-row>)");
    EXPECT_EQ(reading_of(imported(ods)), "First side/Foy: 6e Ligne line 4, Militia line 1, Militia line 1\n");
}

TEST(ArmyList, PastALimitItIsRefused) {
    const auto refusal = [](const std::string& bytes) {
        return message_of<InputError>([&] { read_workbook(bytes, "list"); });
    };
    EXPECT_THAT(refusal(zip_of({{"content.xml", "<a/>"}}, 4'000'000'000)), HasSubstr("128 MB"));
    EXPECT_THAT(
        refusal(ods_of(R"(<t:table-row t:number-rows-repeated="999999999">)" + ods_cell("x") + "</t:table-row>")),
        HasSubstr("100,000 rows"));
    EXPECT_THAT(refusal(std::string(2'000, ',') + "x"), HasSubstr("1,000 columns"));
    EXPECT_THAT(refusal("\n\n"), HasSubstr("is empty"));
    EXPECT_THAT(refusal("Name,Type\nA,line\n\"B,line\nC,line\n"), HasSubstr("quotation mark in row 3"));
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
                AllOf(HasSubstr("Rows 6, 7: the type \"Zouaves\" is unknown, so line was assumed"),
                      HasSubstr("Rows 6, 7: \"many\" cannot be the strength"), HasSubstr("Row 7: a repeat of row 6"),
                      HasSubstr("Row 8: no name"), HasSubstr("Row 9: no type, so cavalry"),
                      HasSubstr("Row 10: left out as a total")));
}

TEST(ArmyList, ARepeatUnderABrigadeWrittenOnceAndARoughStrengthAreNoted) {
    EXPECT_THAT(notes_of(imported("Brigade,Name,Men\nBuford,8th,450\n,8th,450\n,9th,about 600\n")),
                AllOf(HasSubstr("Row 3: a repeat of row 2"), HasSubstr("Row 4: \"about 600\" was read as 600")));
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

TEST(Csv, FormulasStayTextAndNumbersStayNumbers) {
    EXPECT_EQ(csv_line(Cells{"=2+5", "@x", "-1+A1", "-1", "+10%", "a,\"b\"", ""}),
              "'=2+5,'@x,'-1+A1,-1,+10%,\"a,\"\"b\"\"\",\r\n");
}

}  // namespace
}  // namespace adjutant::army
