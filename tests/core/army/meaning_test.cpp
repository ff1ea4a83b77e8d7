#include <gmock/gmock.h>

#include "core/text/csv.h"
#include "tests/core/army/reading.h"

namespace adjutant::army {
namespace {

using testing::HasSubstr;

std::string types_in(const std::string& rules, const std::string& list) {
    std::vector<std::string> types;
    for (const Unit& unit : muster(imported(std::string(utf8_mark) + list, {}, {.rules = rules}).scenario).battle.units)
        types.push_back(unit.type);
    return joined(types, " ");
}

TEST(Rows, GeneralsAndHeadquartersAreCommanders) {
    const ImportedList list = imported(
        "Side,Brigade,Name,Type\nRed,-,Lord Avon,C-in-C\nRed,Marlow,Gen. Marlow,HQ\nRed,Marlow,1st Avon,Infantry\n"
        "Blue,Tarn,Maj. Gen. Tarn,\nBlue,Tarn,General Tarn's Hussars,\n");
    EXPECT_EQ(reading_of(list), "Red/Marlow: 1st Avon line 2\nBlue/Tarn: General Tarn's Hussars cavalry 2\n");
    EXPECT_EQ(list.scenario.sides.first.commander, "Lord Avon");
    EXPECT_EQ(list.scenario.sides.first.brigades.at(0).commander, "Gen. Marlow");
    EXPECT_EQ(list.scenario.sides.second.brigades.at(0).commander, "Maj. Gen. Tarn");
}

TEST(Rows, HeadingsAndSubtotalsAreNotUnits) {
    for (const char* text : {
             "Side,Brigade,Unit,Men\nRed Army,Hale Brigade,Hale Brigade,900\n,,1st,600\n,,Sum Rifles,300\n,,Sum,900\n",
             "Unit,Men\nRed Army\n1st Division\nHale Brigade\n1st,600\nSum Rifles,300\nBrigade total,900\n",
             "Unit,Men\nRed Army,900\n1st Division,900\nHale Brigade,900\n1st,600\nSum Rifles,300\n",
             "Red Army\n\tHale Brigade\n\t\t1st (600)\n\t\tSum Rifles, 300 men\n",
         }) {
        EXPECT_EQ(reading_of(imported(text)), "Red Army/Hale Brigade: 1st line 2, Sum Rifles light 1\n") << text;
    }
}

TEST(Rows, AUnitMayBeCalledABrigade) {
    EXPECT_EQ(types_in("napoleonic", "Name\nOrvane's Brigade\nBrenne's Brigade\nAvon Battery\nTessau's Brigade\n"),
              "line line artillery line");
    EXPECT_EQ(types_in("napoleonic", "Name,Men\nRifle Brigade,600\n1st,500\nCorps of Guides,90\n"), "light line line");
}

TEST(Rows, TheUserSaysWhatAnyRowIs) {
    const RowKinds said{{2, RowKind::brigade}, {3, RowKind::commander}, {4, RowKind::unit}, {5, RowKind::none}};
    const ImportedList list = imported("Name\nThe Van\nHale\nTotal\n1st\n", {}, {.rules = "napoleonic", .rows = said});
    EXPECT_EQ(reading_of(list), "First side/The Van: Total line 2\n");
    EXPECT_EQ(list.scenario.sides.first.brigades.at(0).commander, "Hale");
}

TEST(Rows, HeadingsAtTheMarginAreOfOneLevelAndAGuessIsNoted) {
    const std::string south = "Confederate\n  Hill's Brigade\n    1st Tennessee (281 men, green)\n    Gen. Archer\n";
    const ImportedList deep = imported(
        "Union\n  I Corps: Reynolds\n    1st Division\n      Iron Brigade\n        2nd Wisconsin (302) elite\n" +
        south);
    EXPECT_EQ(deep.scenario.sides.second.name, "Confederate");
    const UnitPlan& north = deep.scenario.sides.first.brigades.at(0).units.at(0);
    EXPECT_EQ(std::pair(north.name, north.grade), std::pair(std::string("2nd Wisconsin"), std::optional(Grade::elite)));
    EXPECT_EQ(deep.scenario.sides.second.brigades.at(0).units.at(0).grade, Grade::raw);
    EXPECT_THAT(deep.notes, testing::Contains(testing::HasSubstr("Row 9 (\"Gen. Archer\"): read as a unit, though")));
    EXPECT_THAT(deep.notes, testing::Contains(testing::HasSubstr("no corps, so their commanders were left out")));
    EXPECT_THAT(imported("North\n  Iron Brigade\n    2nd Wisconsin (302)\nSouth" + south.substr(11)).notes,
                testing::Contains(testing::HasSubstr("Rows 1, 4: taken as a formation")));
}

TEST(Rows, AnIndentedListGivesItsFormationsAndTheirCommanders) {
    const ImportedList list = imported(
        "1st Division: General Hale\n  Brigade: General Orvane\n    1/91st Line Regiment (620)\n"
        "    2/91st Line Regiment (1,240)\n  Brigade: General Brenne\n    1/92nd Light Regiment (580)\n"
        "    94th Hussars (310)\n",
        {}, {.rules = "napoleonic", .men_per_stand = 20});
    EXPECT_EQ(reading_of(list),
              "First side/Orvane's Brigade: 1/91st Line Regiment line 31, 2/91st Line Regiment line 62\n"
              "First side/Brenne's Brigade: 1/92nd Light Regiment light 29, 94th Hussars cavalry 16\n");
    EXPECT_THAT(list.scenario.sides.first.divisions,
                testing::ElementsAre(DivisionPlan{"1st Division", "General Hale"}));
    EXPECT_EQ(list.scenario.sides.first.brigades.at(1).commander, "General Brenne");
}

TEST(Columns, ACountOrARunningNumberIsNoName) {
    EXPECT_EQ(reading_of(imported("Brigade,Regiment,Bn\nHale,91st Line,3\n")), "First side/Hale: 91st Line line 2\n");
    EXPECT_EQ(reading_of(imported("No.,Brigade,Who\n1,Hale,Avon\n2,Hale,Esk\n")),
              "First side/Hale: Avon line 2, Esk line 2\n");
    EXPECT_THAT(notes_of(imported("ID,Name\nR1x,A\nR2x,B\n")), HasSubstr("ID does not hold plain numbers"));
}

TEST(Columns, ABattleIsABrigadeOnlyInTheMiddleAges) {
    const std::string list = "Battle,Name\nVan,A\nMain,B\n";
    EXPECT_EQ(imported(list, {.rules = "medieval"}, {.rules = "medieval"}).groups.size(), 2);
    EXPECT_EQ(imported(list, {.rules = "civil-war"}, {.rules = "civil-war"}).groups.size(), 1);
}

TEST(Columns, GunsSizeABattery) {
    const ImportOptions options{.rules = "civil-war", .men_per_stand = 100};
    EXPECT_EQ(reading_of(
                  imported("Brigade,Name,Type,Men,Guns\nH,A,Art.,140,6\nH,B,Art.,155,2\nH,C,Art.,70,4\n", {}, options)),
              "First side/H: A artillery 3, B artillery 1, C artillery 2\n");
    EXPECT_THAT(notes_of(imported("Name,Type,Men\n3rd Avon,Heavy Artillery,900\n", {}, options)),
                HasSubstr("Row 2 (\"3rd Avon\"): its men make a battery of more than twice"));
}

TEST(Types, AreKnownInFourLanguagesAndAbbreviated) {
    for (const char* name : {"92e Dragons", "93e Chasseurs à cheval", "Grenadiers a cheval", "KÜRASSIERE Nr. 73",
                             "Húsares de Pavía", "Chevaulégers", "Uhlanen", "Kuerassiere", "Husarenregiment 3",
                             "Carabineros Reales", "Life Guards", "Gens d'armes"})
        EXPECT_EQ(types_in("napoleonic", std::string("Name\n") + name), "cavalry") << name;
    EXPECT_EQ(types_in("napoleonic", "Name,Type\n1,i\n2,c\n3,a\n4,Artillerie à cheval\n5th Hussars,Veteran\n"),
              "line cavalry artillery artillery cavalry");
    EXPECT_EQ(types_in("ww2", "Name,Type\n1,ARM\n2,Pz\n3,Anti-tank\n4,INF\n5,Panzer Grenadier\n6,Armoured infantry\n"),
              "armor armor artillery infantry reinforced-infantry reinforced-infantry");
    EXPECT_EQ(types_in("medieval", "Name,Type\n1,Dismounted knights\n2,Longbowmen\n3,Knight\n4,Spearmen\n"),
              "men-at-arms missile heavy-cavalry spear");
}

}  // namespace
}  // namespace adjutant::army
