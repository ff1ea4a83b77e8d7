#include <QClipboard>
#include <QTableWidget>

#include "core/army/layout.h"
#include "tests/ui/editor/editor_driver.h"

namespace adjutant::ui::editor {
namespace {

using ArmyImport = Editor;

TEST_F(ArmyImport, APastedListIsCorrectedBeforeItIsImported) {
    open_from_start_screen();
    from_menu("Army list", "Import");
    QApplication::clipboard()->setText(
        "Side\tBrigade\tWer\tType\tMen\nBlue\tA\tZouaves\tzouave\t600\nBlue\tB\tOthers\tline\t600\n"
        "Red\tC\tGuard\tline\t900\n");
    click("Paste");
    EXPECT_FALSE(the<QPushButton>("Import the units").isEnabled());
    choose("Column C", "Name");
    choose("Type zouave", "light");
    type("Men to a stand", "150");
    the<QListWidget>("Brigades wanted").item(1)->setCheckState(Qt::Unchecked);
    click("Import the units");

    const Battle battle = muster(scenario()).battle;
    ASSERT_EQ(battle.units.size(), 2);
    EXPECT_EQ(battle.units.front().type, "light");
    EXPECT_EQ(battle.units.back().stands.total(), 6);
    EXPECT_TRUE(battle.units.back().placed);
}

TEST_F(ArmyImport, TheUserSaysWhatARowOfAListIs) {
    open(blank_scenario("napoleonic"));
    from_menu("Army list", "Import");
    QApplication::clipboard()->setText("Side\tName\nRed\tThe Van\nRed\tGuard\nBlue\tMilitia\n");
    click("Paste");
    auto& cells = the<QTableWidget>("Cells");
    const auto& readings = the<QTableWidget>("Readings");
    EXPECT_EQ(readings.item(2, 7)->text(), "The Van: line, 2 stands, in 1st Brigade");
    cells.selectRow(2);
    choose("The selected rows are", "A brigade's heading");
    EXPECT_EQ(readings.item(2, 7)->text(), "The Van");
    click("Import the units");
    ASSERT_EQ(scenario().sides.first.brigades.size(), 1);
    EXPECT_EQ(scenario().sides.first.brigades[0].name, "The Van");
    EXPECT_EQ(scenario().sides.first.brigades[0].units.size(), 1);
}

TEST_F(ArmyImport, EachLineStandsBesideWhatWasMadeOfItAndOneClickChangesIt) {
    open(blank_scenario("napoleonic"));
    from_menu("Army list", "Import");
    QApplication::clipboard()->setText("Hale's Brigade: 1st Foot (3 bases)\nTotal\n");
    click("Paste");
    const auto& readings = the<QTableWidget>("Readings");
    EXPECT_EQ(the<QTableWidget>("Cells").item(1, 0)->text(), "Hale's Brigade: 1st Foot (3 bases)");
    EXPECT_EQ(readings.item(1, 7)->text(), "Hale's Brigade › 1st Foot: line, 3 stands, in Hale's Brigade");
    EXPECT_EQ(readings.item(2, 7)->text(), "Left out as a total.");
    const QRect unit = readings.visualItemRect(readings.item(2, static_cast<int>(army::RowKind::unit)));
    QTest::mouseClick(readings.viewport(), Qt::LeftButton, {}, unit.center());
    click("Import the units");
    EXPECT_EQ(scenario().sides.first.brigades.at(0).units.at(1).name, "Total");
}

TEST_F(ArmyImport, AListOfOneSideGoesToTheSideSelectedAndOneOfTwoKeepsTheBriefings) {
    Scenario blank = blank_scenario("napoleonic");
    blank.sides.second.briefing = "Hold the ford.";
    open(blank);
    const auto paste = [this](const QString& list) {
        the<QPushButton>("Army list").menu()->actions().front()->trigger();
        settle();
        QApplication::clipboard()->setText(list);
        click("Paste");
        click("Import the units");
    };
    select(qs(blank.sides.second.name));
    paste("Brigade,Name\nA,Guard\n");
    EXPECT_EQ(scenario().sides.second.brigades.size(), 1);
    paste("Side,Brigade,Name\nBlue,A,Guard\nRed,B,Militia\n");
    EXPECT_EQ(scenario().sides.second.name, "Red");
    EXPECT_EQ(scenario().sides.second.briefing, "Hold the ford.");
}

TEST_F(ArmyImport, TheUserNamesTheCodePageOfAList) {
    write_bytes(folder / "list.csv", "Side,Brigade,Name\nBlue,A,1 Pu\xB3k\nRed,B,Guard\n");
    open(blank_scenario("napoleonic"));
    from_menu("Army list", "Import");
    answer_next_save(folder / "list.csv");
    click("Choose a file…");
    choose("Text is", "Central European");
    click("Import the units");
    EXPECT_EQ(scenario().sides.first.brigades.at(0).units.at(0).name, "1 Pułk");
}

}  // namespace
}  // namespace adjutant::ui::editor
