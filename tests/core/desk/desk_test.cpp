#include <gmock/gmock.h>

#include "core/text/errors.h"
#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string two_melees() {
    return skirmish("napoleonic", "player = \"Ann\"\n" + unit(11, "line") + unit(12, "line"),
                    unit(51, "line") + unit(52, "line"));
}

/// Both pairs have closed, and the first throw of the first melee is asked.
void into_melee(Table& table) {
    table.skip_to("Close").keys("11_51_12_52_n");
}

TEST(Desk, AsksTheBrigadesPlayerByName) {
    Table table(two_melees());
    into_melee(table);
    EXPECT_EQ(table.prompt().title, "Ann: 20% for a 4th die");
}

TEST(Desk, TakesRealDiceACountOrItsOwnThrow) {
    Table table(two_melees());
    into_melee(table);
    table.keys("00").keys("d_450").keys("f").keys(" ");
    EXPECT_THAT(table.prompt().so_far[1], HasSubstr("threw 100"));
    EXPECT_THAT(table.prompt().so_far[2], HasSubstr("1 hit from 3 dice"));
    EXPECT_THAT(table.prompt().title, HasSubstr("the contest"));
}

TEST(Desk, TurnsAwayWhatTheDiceCannotShowAndKeepsTheQuestion) {
    Table table(two_melees());
    into_melee(table);
    table.keys("f").desk.press('4');
    EXPECT_THAT(table.prompt().warning, HasSubstr("the most is 3"));
    table.keys("1_f_1_5").desk.press('5');
    EXPECT_THAT(table.prompt().warning, HasSubstr("a tie"));
    EXPECT_THAT(table.prompt().title, HasSubstr("the contest"));
}

TEST(Desk, TakingBackTheAppsThrowAndAskingAgainGivesTheSameDice) {
    Table table(two_melees());
    into_melee(table);
    const std::vector<std::string> first = table.keys("  ").prompt().so_far;
    EXPECT_EQ(table.keys("\b\b  ").prompt().so_far, first);
    EXPECT_EQ(table.keys("u  ").prompt().so_far, first);
}

TEST(Desk, BackspaceReopensAFinishedStepAtItsLastThrow) {
    Table table(two_melees());
    into_melee(table);
    EXPECT_EQ(table.keys("f_1_f_2_a").counter(Owner::brigade, "officers", 1), 3);
    EXPECT_THAT(table.keys("\b").prompt().title, HasSubstr("the contest"));
    table.keys("d");
    EXPECT_EQ(table.counter(Owner::brigade, "officers", 0), 3);
    EXPECT_EQ(table.counter(Owner::brigade, "officers", 1), 4);
}

TEST(Desk, UndoListsWhatToPutBack) {
    Table table(two_melees());
    into_melee(table);
    table.keys("f_1_f_2_a_u");
    EXPECT_THAT(table.prompt().on_the_table,
                ElementsAre("11: remove 2 markers", "51: remove 1 marker, put it back where it stood",
                            "Red Brigade: add 1 to its staff officers, leaving 4"));
}

TEST(Desk, AMeleeSetAsideIsTakenUpWithItsDice) {
    Table table(two_melees());
    into_melee(table);
    table.keys("p_3_z").keys("12_52_f_0_f_0_a");
    EXPECT_THAT(table.keys("z").prompt().title, HasSubstr("Red: 40% for a 3rd die"));
    EXPECT_EQ(table.keys("f_0_a")[51].markers, 3);
}

TEST(Desk, ACorrectionInMidMeleeKeepsTheDiceAndCanBeUndoneAlone) {
    Table table(two_melees());
    into_melee(table);
    EXPECT_THAT(table.keys("f_1_f_2_c51m+").asked(), HasSubstr("Blue ×4, and then Red ×4"));
    EXPECT_THAT(table.keys("u").asked(), HasSubstr("Blue ×3, and then Red ×4"));
}

TEST(Desk, AnyNumberOrEarlierThrowCanBeOverruled) {
    Table table(two_melees());
    into_melee(table);
    EXPECT_THAT(table.keys("o").choose("Combat Points of Blue").keys("900\n").asked(), HasSubstr("throw 9 dice"));
    table.keys("5_f_2_o").choose("Answer again: Casualty Dice of Blue").keys("6");
    EXPECT_THAT(table.keys("o").choose("Red, factor").keys("9\n").asked(), HasSubstr("Blue ×8, and then Red ×9"));
    EXPECT_THAT(table.keys("a").log(), HasSubstr("Overruled: Combat Points of Blue (900)"));
}

TEST(Desk, AnAnswerIsNeverAppliedToAQuestionThatHasChanged) {
    Table table(two_melees());
    into_melee(table);
    table.keys("f_3").keys("c11o-");
    EXPECT_THAT(table.prompt().title, HasSubstr("40% for a 3rd die"));
}

TEST(Desk, OneDigitThatCanOnlyBeTheWholeCorrectsTheMarkers) {
    Table table(two_melees());
    EXPECT_EQ(table.keys("c11m3")[11].markers, 3);
    EXPECT_EQ(table.keys("c11m12")[11].markers, 12);
}

TEST(Desk, OneKeyThrowsAllOfTheSetUp) {
    Table table(load_scenario("puerco-gordo").scenario);
    EXPECT_THAT(table.keys("/").log(), ::testing::AllOf(HasSubstr("General Morlaix"), HasSubstr("General Pellew")));
    EXPECT_EQ(table.battle().phase, set_up_phase);
    EXPECT_NE(table.keys("n").battle().phase, set_up_phase);
}

TEST(Desk, AnIllegalOrderGetsItsReasonAndATypedDistanceBeatsTheMap) {
    Table table(skirmish("napoleonic", unit(11, "artillery", at(20, 2, 180)), unit(51, "line", at(20, 58, 0))));
    table.skip_to("Fire").keys("01_01").choose("Blue, 1 unit").keys("11_51");
    EXPECT_THAT(table.asked(), HasSubstr("51 is 55″ away, and the range is 40″"));
    EXPECT_THAT(table.keys("y").choose("Up to 40″, in woods").asked(), HasSubstr("Fire points = 120"));
    EXPECT_THAT(table.keys("f").asked(), HasSubstr("Each 1 to 3 is a hit"));
    EXPECT_THAT(table.keys("1").log(), HasSubstr("against the rules"));
}

TEST(Desk, ListsOnlyTheUnitsThatHaveATarget) {
    Table table(skirmish("napoleonic", unit(11, "line", at(20, 20, 180)) + unit(12, "line", at(40, 10, 180)),
                         unit(51, "line", at(20, 22, 0))));
    EXPECT_THAT(table.skip_to("Close").prompt().candidates, ElementsAre(UnitNumber(11)));
}

TEST(Desk, ShowsNoScoreThatContradictsTheVerdict) {
    for (const bool leader_gives_up : {false, true}) {
        Table table(skirmish("napoleonic", unit(11, "line"), unit(51, "line"),
                             terrain("town", 0, 0, 9, 9, "objective = true\nheld_by = 'Red'")));
        table.skip_to("Close").keys("ow").choose(leader_gives_up ? "Red" : "Blue");
        ASSERT_TRUE(table.battle().verdict);
        EXPECT_EQ(table.prompt().working.empty(), leader_gives_up);
    }
}

TEST(Desk, ALateVolleyIsQueriedAndThenObeyed) {
    Table table(two_melees());
    EXPECT_THAT(table.skip_to("Close").keys("f11_51").asked(), HasSubstr("No card lets Blue fire now"));
    EXPECT_EQ(table.keys("y\nf_2")[51].markers, 2);
}

TEST(Desk, WithoutTheMapAUnitIsLikelyToBeWhereItWasLastSaidToBe) {
    Table table(two_melees());
    table.skip_to("Fire").keys("01_01").choose("Blue, all").keys("11_51").choose("In woods").keys("f_0");
    EXPECT_EQ(table.keys("12_51").prompt().placeholder, "in woods");
    EXPECT_EQ(table.keys("\x1b_12_52").prompt().placeholder, "in the open");
}

TEST(Desk, TheAppThrowsAllOfASidesQueuedTestsOnOneKey) {
    Table table(two_melees());
    table.desk.set_app_dice(Side::first, true);
    table.skip_to("Status").keys("c11m2\n_c12m2\n_c51m2\n").choose("Butcher");
    const int head = table.session.head();
    table.keys(" ");
    EXPECT_EQ(table.session.head(), head + 2);
    EXPECT_EQ(table.prompt().title, "Red: 51 tests morale");
}

TEST(Desk, UnitsAreAddedRenamedMovedAndRemovedInMidGame) {
    Table table(two_melees());
    table.keys("oa1").choose("Blue Brigade").choose("Cavalry").desk.submit_text("{0} <b>Hussars</b>");
    EXPECT_EQ(table[13].name, "{0} <b>Hussars</b>");
    table.keys("c13n").desk.submit_text("  Lancers\n");
    table.keys("c13b").choose("Unattached").keys("c12x").choose("Gone");
    EXPECT_EQ(table[13].name, "Lancers");
    EXPECT_FALSE(table[13].brigade);
    EXPECT_EQ(table[12].presence, Presence::gone);
    table.desk.go_to(0);
    EXPECT_EQ(table.battle().units.size(), 4U);
}

TEST(Desk, AHouseRuleInMidBattleIsAStepThatCanBeUndone) {
    Table table(two_melees());
    table.keys("c11m2\n").desk.set_house_rules(std::array{RuleSetting{"morale.marker_penalty", 10}});
    EXPECT_EQ(table.morale(11), 60);
    EXPECT_THAT(table.log(), HasSubstr("Morale: marker penalty is now 10"));
    EXPECT_EQ(table.keys("u").morale(11), 70);
}

TEST(Desk, TheComputerGivesOneOrderAtATimeWithItsReason) {
    Table table(load_scenario("simgrad").scenario);
    table.desk.set_computer(Side::first, true);
    EXPECT_EQ(table.desk.viewer(), Viewer::of(Side::second));
    EXPECT_THAT(table.keys(" ").prompt().advice, ::testing::ContainsRegex("moves .* from the west edge .*: to take "));
    const Pose ghost = table.prompt().ghost.value();
    const int mover = table.prompt().ghost_of->value;
    EXPECT_EQ(table.keys(" ")[mover].pose, ghost);
}

TEST(Desk, TheComputerOrdersOnlyTheBrigadeThatItWasGiven) {
    Table table(load_scenario("puerco-gordo-club").scenario);
    table.desk.set_computer(BrigadeId(1), true);
    table.skip_to("Move");
    const Battle before = table.battle();
    while (!table.prompt().advice.empty()) table.keys(" ");
    for (const Unit& unit : before.units)
        EXPECT_EQ(table.battle()[unit.id] != unit, unit.brigade == BrigadeId(1)) << unit.number.value;
    EXPECT_THAT(table.keys("?").prompt().advice, HasSubstr("Suggested: "));
}

class FailingJournal final : public Journal {
public:
    void append(int /*head*/, const StepRecord& /*step*/, std::span<const PendingStep> /*pending*/) override {
        throw StorageError("full");
    }
    void stand_at(int /*head*/, std::span<const PendingStep> /*pending*/) override { throw StorageError("full"); }
    void put_note(const Note& /*note*/) override {}
    void remove_note(int /*id*/) override {}
};

TEST(Desk, AnAnswerThatCannotBeWrittenChangesNothing) {
    Table table(two_melees());
    into_melee(table);
    table.keys("f_1");
    const SavedBattle before = table.session.saved();
    const Prompt asked = table.prompt();
    table.session.continue_in(std::make_unique<FailingJournal>());
    for (const char key : {'f', '/', 'u', '\b'}) EXPECT_THROW(table.desk.press(key), StorageError);
    EXPECT_TRUE(table.session.saved() == before);
    EXPECT_TRUE(table.prompt() == asked);
}

}  // namespace
}  // namespace adjutant::testing
