#include <gmock/gmock.h>
#include <zip.h>

#include "core/text/errors.h"
#include "core/text/text_file.h"
#include "tests/core/army/reading.h"
#include "tests/support/scratch_folder.h"

namespace adjutant::army {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string zip_of(const std::map<std::string, std::string>& parts) {
    const ScratchFolder folder;
    zip_t* archive = zip_open(path_text(folder / "a.zip").c_str(), ZIP_CREATE, nullptr);
    for (const auto& [name, xml] : parts)
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, xml.data(), xml.size(), 0), 0);
    zip_close(archive);
    return bytes_of(folder / "a.zip");
}

/// With its one part said to unzip to so many bytes.
std::string overstated(std::string zip, std::size_t size) {
    for (std::size_t byte = 0; byte < 4; ++byte)
        zip[zip.find("PK\1\2") + 24 + byte] = static_cast<char>(size >> (8 * byte));
    return zip;
}

std::string sample_list(const char* name) {
    return bytes_of(path_from(ADJUTANT_SOURCE_DIR) / "tests/core/army/lists" / name);
}

std::string ods_of(const std::string& rows) {
    return zip_of({{"content.xml", "<o:document><t:table t:name=\"List\">" + rows + "</t:table></o:document>"}});
}

std::string ods_cell(const std::string& text, const std::string& attributes = {}) {
    return "<t:table-cell " + attributes + "><x:p>" + text + "</x:p></t:table-cell>";
}

TEST(Workbook, WorkbooksFromOtherProgramsReadAsTheCleanFile) {
    for (const char* name : {"openpyxl.xlsx", "odfpy.ods"}) {
        EXPECT_EQ(reading_of(imported(sample_list(name))), clean_reading) << name;
    }
}

TEST(Workbook, XlsxGivesSharedInlineAndFormulaCellsFromTheRightSheet) {
    const std::string xlsx = zip_of({
        {"xl/workbook.xml", R"(<workbook><sheet name="Notes" r:id="a"/><sheet name="List" r:id="b"/></workbook>)"},
        {"xl/_rels/workbook.xml.rels", R"(<R><Relationship Id="a" Type="x/worksheet" Target="../xl/./1.xml"/>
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

TEST(Workbook, OdsGivesMergedRepeatedAndFormulaCells) {
    const std::string ods = ods_of(
        "<t:table-row>" + ods_cell("Brigade") + ods_cell("Name") + ods_cell("Men") + "</t:table-row><t:table-row>" +
        ods_cell("Foy") + ods_cell("6e<x:s/>Ligne") + ods_cell("1,2 k", R"(t:formula="=2*600" o:value="1200")") +
        R"(</t:table-row><t:table-row t:number-rows-repeated="2"><t:covered-table-cell/>)" + ods_cell("Militia") +
        ods_cell("300") +
        R"(</t:table-row><t:table-row t:number-rows-repeated="1048000"><t:table-cell t:number-columns-repeated="16384"/></t:table-row>)");
    EXPECT_EQ(reading_of(imported(ods)), "First side/Foy: 6e Ligne line 4, Militia line 1, Militia line 1\n");
}

TEST(Workbook, AMergedCellHoldsForAllItsRows) {
    const std::string ods = ods_of(
        "<t:table-row>" + ods_cell("Name") + ods_cell("Type") + "</t:table-row><t:table-row>" + ods_cell("Royals") +
        ods_cell("Cavalry", R"(t:number-rows-spanned="2")") + "</t:table-row><t:table-row>" + ods_cell("Blues") +
        "<t:covered-table-cell/></t:table-row><t:table-row>" + ods_cell("Buffs") + "</t:table-row>");
    EXPECT_EQ(reading_of(imported(ods)), "First side/1st Brigade: Royals cavalry 2, Blues cavalry 2, Buffs line 2\n");
}

TEST(Workbook, PastALimitItIsRefused) {
    const auto refusal = [](const std::string& bytes) {
        return message_of<InputError>([&] { read_workbook(bytes, "list"); });
    };
    const std::string small = zip_of({{"content.xml", "<a/>"}});
    EXPECT_THAT(refusal(overstated(small, most_unzipped_bytes)), HasSubstr("damaged"));
    EXPECT_THAT(refusal(overstated(small, most_unzipped_bytes + 1)), HasSubstr("128 MB"));
    EXPECT_THAT(
        refusal(ods_of(R"(<t:table-row t:number-rows-repeated="999999999">)" + ods_cell("x") + "</t:table-row>")),
        HasSubstr("100,000 rows"));
    EXPECT_THAT(refusal(std::string(2'000, ',') + "x"), HasSubstr("1,000 columns"));
    EXPECT_THAT(refusal("\n\n"), HasSubstr("is empty"));
    EXPECT_THAT(refusal("Name,Type\nA,line\n\"B,line\nC,line\n"), HasSubstr("quotation mark in row 3"));
}

TEST(Workbook, XlsxSaysWhatItsCellsAre) {
    const ImportedList dates = imported(sample_list("dates.xlsx"));
    EXPECT_THAT(reading_of(dates), AllOf(HasSubstr("1995-01-01"), Not(HasSubstr("34700"))));
    EXPECT_THAT(notes_of(dates), HasSubstr(R"(Rows 2, 3 ("1995-01-01", "2026-01-28"): the spreadsheet holds a date)"));
    const ImportedList decimals =
        imported(sample_list("decimals.xlsx"), {}, {.rules = "napoleonic", .men_per_stand = 10});
    EXPECT_EQ(decimals.scenario.sides.first.brigades.at(0).units.at(0).stands, StandsPlan(63));
    const ImportedList errors = imported(sample_list("errors.xlsx"));
    EXPECT_THAT(notes_of(errors), HasSubstr(R"(Rows 3, 4 ("#N/A", "#REF!"): a formula gave an error)"));
    EXPECT_THAT(reading_of(errors), AllOf(Not(HasSubstr("#")), Not(HasSubstr("_x00"))));
    EXPECT_THAT(notes_of(imported(sample_list("hidden-sheet.xlsx"))),
                HasSubstr("Hidden sheets were left out: \"Old\""));
}

TEST(Workbook, Zip64IsReadAndAWrongChecksumIsRefused) {
    EXPECT_EQ(read_workbook(sample_list("zip64.xlsx"), "").sheets.at(0).rows.at(0).at(0), "Side");
    EXPECT_THAT(message_of<InputError>([] { imported(sample_list("damaged.xlsx")); }), HasSubstr("damaged"));
}

TEST(Workbook, OdsSaysWhatItsCellsAre) {
    const auto row = [](const std::string& cells, const std::string& attributes = {}) {
        return "<t:table-row " + attributes + '>' + cells + "</t:table-row>";
    };
    const std::string header = row(ods_cell("Brigade") + ods_cell("Name") + ods_cell("Men"));
    const std::string blank = "<t:table-cell/>";
    const ImportedList list = imported(zip_of(
        {{"content.xml",
          R"(<d><s:style s:name="h"><s:table-properties t:display="false"/></s:style><t:table t:name="Old" t:style-name="h">)" +
              header + row(ods_cell("Gone") + ods_cell("Disbanded")) + "</t:table><t:table t:name=\"New\">" + header +
              row(ods_cell("Foy") + ods_cell("Unpainted"), R"(t:visibility="filter")") +
              row(blank + ods_cell("Jan 95", R"(o:date-value="1995-01-01")") +
                  ods_cell("634", R"(o:value="634.375")")) +
              row(blank +
                  "<t:table-cell><d:custom-shape><x:p>Arrow</x:p></d:custom-shape><x:p>6e</x:p></t:table-cell>" +
                  ods_cell("Err:502", R"(o:value-type="string" c:value-type="error")")) +
              "</t:table></d>"}}));
    EXPECT_EQ(reading_of(list), "First side/Foy: 1995-01-01 line 2, 6e line 2\n");
    EXPECT_THAT(notes_of(list), AllOf(HasSubstr("left out: \"Old\""), HasSubstr("Row 2: left out, since it is hidden"),
                                      HasSubstr("holds a date"), HasSubstr("Row 4 (\"Err:502\"): a formula")));
}

}  // namespace
}  // namespace adjutant::army
