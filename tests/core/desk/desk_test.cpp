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

/// Both pairs have closed, and the first melee asks for its hits.
void into_melee(Table& table) {
    table.skip_to("close").keys("11_51_12_n");
    while (table.prompt().form.at(2).state != MeleePart::State::asked) table.keys("\n");
}

/// As into_melee(), but each throw is asked.
void into_throws(Table& table) {
    table.desk.set_throws_one_by_one(true);
    into_melee(table);
}

TEST(Desk, AsksTheBrigadesPlayerByName) {
    Table table(two_melees());
    into_melee(table);
    EXPECT_EQ(table.prompt().title, "Ann: Casualty Dice of the Blue side");
    EXPECT_EQ(table.keys("d").prompt().title, "Ann: 20% for a 4th die");
}

TEST(Desk, TakesRealDiceACountOrItsOwnThrow) {
    Table table(two_melees());
    into_throws(table);
    table.keys("00").keys("d_450").keys("f").keys(" ");
    EXPECT_THAT(table.prompt().so_far[1], HasSubstr("threw 100"));
    EXPECT_THAT(table.prompt().so_far[2], HasSubstr("1 hit from 3 dice"));
    EXPECT_THAT(table.prompt().title, HasSubstr("The contest"));
}

TEST(Desk, TurnsAwayWhatTheDiceCannotShowAndKeepsTheQuestion) {
    Table table(two_melees());
    into_melee(table);
    table.desk.press('5');
    EXPECT_THAT(table.prompt().warning, HasSubstr("the most is 4"));
    table.keys("1_1_5").desk.press('5');
    EXPECT_THAT(table.prompt().warning, HasSubstr("a tie"));
    EXPECT_THAT(table.prompt().title, HasSubstr("The contest"));
}

TEST(Desk, TakingBackTheAppsThrowAndAskingAgainGivesTheSameDice) {
    Table table(two_melees());
    into_melee(table);
    const std::vector<std::string> first = table.keys("  ").prompt().so_far;
    EXPECT_EQ(table.keys("\b\b  ").prompt().so_far, first);
    EXPECT_EQ(table.keys("u\n\n  ").prompt().so_far, first);
}

TEST(Desk, BackspaceReopensAFinishedStepAtItsLastThrow) {
    Table table(two_melees());
    into_melee(table);
    EXPECT_EQ(table.keys("1_2_a").officers_of(51), 3);
    EXPECT_THAT(table.keys("\b").prompt().title, HasSubstr("The contest"));
    table.keys("d");
    EXPECT_EQ(table.officers_of(11), 3);
    EXPECT_EQ(table.officers_of(51), 4);
}

TEST(Desk, UndoListsWhatToPutBack) {
    Table table(two_melees());
    into_melee(table);
    table.keys("1_2_a").jobs();
    EXPECT_THAT(table.keys("u").jobs(), ElementsAre("11: No markers.", "51: No markers. Put it back where it stood.",
                                                    "Red Brigade: staff officers now 4."));
}

TEST(Desk, AMeleeSetAsideIsTakenUpWithItsDice) {
    Table table(two_melees());
    into_melee(table);
    table.keys("3\x1b");
    while (table.prompt().form.at(2).state != MeleePart::State::asked) table.keys("\n");
    table.keys("0_0_a ");
    EXPECT_EQ(table.prompt().fights.at(0).label, "11 fights 51, begun");
    EXPECT_THAT(table.keys("z").prompt().title, HasSubstr("Casualty Dice of the Red side"));
    EXPECT_EQ(table.keys("0_a")[51].markers, 3);
}

TEST(Desk, ACorrectionInMidMeleeKeepsTheDiceAndCanBeUndoneAlone) {
    Table table(two_melees());
    into_melee(table);
    EXPECT_THAT(table.keys("1_2_c51m+").asked(), HasSubstr("Blue ×4, and then Red ×4"));
    EXPECT_THAT(table.keys("u").asked(), HasSubstr("Blue ×3, and then Red ×4"));
}

TEST(Desk, AnyNumberOrEarlierThrowCanBeOverruled) {
    Table table(two_melees());
    into_melee(table);
    EXPECT_THAT(table.keys("o").choose("Combat Points of the Blue side").keys("900\n").asked(), HasSubstr("9 d10"));
    table.keys("5_2_o").choose("Answer again: Casualty Dice of the Blue side").keys("6");
    EXPECT_THAT(table.keys("o").choose("Red, factor").keys("9\n").asked(), HasSubstr("Blue ×8, and then Red ×9"));
    EXPECT_THAT(table.keys("a").log(), HasSubstr("Overruled: Combat Points of the Blue side (900)"));
}

TEST(Desk, AThrowStaysWhenItsNumbersChangeAndTheDeskSaysSo) {
    Table table(two_melees());
    into_throws(table);
    // 30 misses the odd die at 20%, and gains it at 40%. Three dice are thrown either way.
    table.keys("30_3").keys("c11o-");
    EXPECT_THAT(table.prompt().so_far[1], HasSubstr("threw 30, needed 40: gained"));
    EXPECT_THAT(table.prompt().so_far[2], HasSubstr("3 hits"));
    EXPECT_THAT(table.prompt().notice, HasSubstr("Combat Points of the Blue side is now 240, and was 320"));
    // Two dice cannot give three hits.
    EXPECT_THAT(table.keys("c11o-").prompt().title, HasSubstr("throw 2 d10"));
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
    table.skip_to("fire").enter("cards 01 01", "card blue 1").keys("11_51");
    EXPECT_THAT(table.asked(), HasSubstr("51 is 55″ away, and the range is 40″"));
    EXPECT_THAT(table.keys("y_w_w").asked(), HasSubstr("Fire points = 120"));
    EXPECT_THAT(table.asked(), HasSubstr("hitting on 1 to 3"));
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
    EXPECT_THAT(table.skip_to("close").keys("f11_51").asked(), HasSubstr("No card lets the Blue side fire now"));
    EXPECT_EQ(table.keys("y_2")[51].markers, 2);
}

TEST(Desk, WithoutTheMapAUnitIsLikelyToBeWhereItWasLastSaidToBe) {
    Table table(two_melees());
    table.skip_to("fire").enter("cards 01 01", "card blue all").keys("11_51_w_w_0");
    EXPECT_EQ(table.keys("12_51").prompt().facts.at(0).label, "Where 51 stands: in woods");
    EXPECT_EQ(table.keys("\x1b_12_52").prompt().facts.at(0).label, "Where 52 stands: in the open");
}

TEST(Desk, TheAppThrowsASidesTestsUnasked) {
    Table table(two_melees());
    table.desk.set_app_dice(Side::first, true);
    table.skip_to("status").enter("11 correct markers 2", "12 correct markers 2", "51 correct markers 2");
    const int head = table.session.head();
    table.choose("Butcher");
    EXPECT_EQ(table.session.head(), head + 3);
    EXPECT_THAT(table.prompt().list, ElementsAre(ListRow{UnitNumber(51), "Unit 51", "needs 70", 'A'}));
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
    EXPECT_THAT(table.log(), HasSubstr("The morale rule “marker penalty” is now 10"));
    EXPECT_EQ(table.keys("u").morale(11), 70);
}

TEST(Desk, ASuggestionIsOneOrderWithItsReason) {
    Table table(load_scenario("simgrad").scenario);
    EXPECT_THAT(table.keys("n?").prompt().advice, ::testing::ContainsRegex("moves .* from the west edge .*: to take "));
    const Pose ghost = table.prompt().ghost.value();
    const int mover = table.prompt().ghost_of->value;
    EXPECT_EQ(table.keys(" ")[mover].pose, ghost);
}

TEST(Desk, TheComputerOrdersOnlyTheBrigadeThatItWasGiven) {
    Table table(load_scenario("puerco-gordo-club").scenario);
    table.enter("set level French recruit").desk.set_computer(BrigadeId(1), true);
    table.skip_to("Move");
    const Battle before = table.battle();
    while (!table.prompt().orders.empty()) table.keys(" ");
    for (const Unit& unit : before.units)
        EXPECT_EQ(table.battle()[unit.id] != unit, unit.brigade == BrigadeId(1)) << unit.number.value;
    EXPECT_THAT(table.keys("?").prompt().advice, HasSubstr("Suggested: "));
}

TEST(Desk, AJobStaysUntilItIsTickedThroughLaterResultsAndUndo) {
    Table table(two_melees());
    table.skip_to("fire").enter("cards 01 01", "card blue all").keys("11_51_2_12_52_1_u");
    EXPECT_THAT(table.jobs(), ElementsAre("51: 2 markers in all."));
    EXPECT_THAT(table.prompt().on_the_table, ::testing::IsEmpty());
}

TEST(Desk, UndoingAMeleeListsTheReservePointsToRestore) {
    Table table(two_melees());
    table.skip_to("close")
        .enter("11 correct formation column", "11 melee 51 bid 11 200 hits 1-1 winner attacker")
        .jobs();
    table.desk.go_to(table.session.cursor() - 1);
    EXPECT_THAT(table.jobs(), ::testing::Contains("11: Restore “Attacking in column” to 500."));
}

TEST(Desk, TenAtBothDiceIsOneDieAndWaitsForTheOther) {
    Table table(two_melees());
    into_melee(table);
    EXPECT_THAT(table.keys("1_1_10").prompt().title, HasSubstr("The contest"));
    EXPECT_EQ(table.keys("3").officers_of(51), 3);
}

TEST(Desk, ACommaInADistanceIsADecimalPoint) {
    Table table(skirmish("napoleonic", unit(11, "line", at(20, 10, 180)), unit(51, "line", at(20, 50, 0))));
    EXPECT_EQ(table.skip_to("move").keys("11_7,5\n")[11].pose, (Pose{{inches(20), inches(17.5)}, Facing(180)}));
}

TEST(Desk, OneListNamesBothSidesSupportsAndABidIsItsHundredsOrAllItsDigits) {
    for (const char* bids : {"2\n3\n", "200\n300\n"}) {
        Table table(load_scenario("puerco-gordo-club").scenario);
        table.enter("set map off", "next").skip_to("close").keys("11_51_n_52 12\n").keys(bids).keys("\n\n\n");
        EXPECT_EQ(table.prompt().heading, "11, 12 against 51, 52");
        EXPECT_EQ(table.prompt().form.at(1).value, "11: 200, 12: 300");
        EXPECT_EQ(table.prompt().entry, "");
    }
}

TEST(Desk, ASistersFailureLowersTheRestOfTheList) {
    Table table(two_melees());
    table.skip_to("status").enter("51 correct markers 2", "52 correct markers 2").choose("The line wavers");
    EXPECT_EQ(table.prompt().list.at(1).needs, "needs 70");
    EXPECT_THAT(table.keys("a").prompt().list, ElementsAre(ListRow{UnitNumber(52), "Unit 52", "needs 60", 'B'}));
    EXPECT_EQ(table.keys("u_f51").prompt().list.at(0).needs, "needs 60");
    EXPECT_EQ(table.keys("\n").officers_of(52), 3);
}

TEST(Desk, EachCardKeepsItsKeyAsTheDeckIsDrawn) {
    Table table(two_melees());
    const std::vector<KeyHint> whole = table.skip_to("status").prompt().choices;
    for (int draws = 0; draws < 3; ++draws) {
        table.choose("Lull");
        EXPECT_THAT(table.prompt().choices, ::testing::IsSubsetOf(whole));
        if (table.prompt().choices.size() < whole.size()) return;
    }
    FAIL() << "No card ever left the list.";
}

TEST(Desk, APhaseWithNothingToDecidePassesByItselfAndSaysSo) {
    Table table(load_scenario("simgrad").scenario);
    table.enter("set map off").keys("n");
    EXPECT_EQ(table.prompt().section, "Artillery");
    EXPECT_EQ(table.prompt().notice, "Nothing to enter for: Move.");
    EXPECT_THAT(table.log(), HasSubstr("Bound 1, Allied: Move"));
    EXPECT_EQ(table.keys("u").battle().phase, set_up_phase);
}

TEST(Desk, WithoutTheMapObjectivesAreAskedForOnlyWhenTheyCouldDecideTheBattle) {
    for (const auto& [key, last_phase, asked] :
         {std::tuple{"crumpton", "rally", false}, {"simgrad", "victory", true}}) {
        Table table(load_scenario(key).scenario);
        table.enter("set map off", "next").skip_to("next-half-bound").skip_to(last_phase);
        EXPECT_EQ(table.keys("n").prompt().title.starts_with("Who holds"), asked) << key;
    }
}

/// Crumpton, at the first side's choice of whether to play its melee card.
void to_the_melee_cards(Table& table) {
    table.enter("set map off", "next", "next").skip_to("melee");
    table.desk.set_viewer(Viewer::everyone());
    table.keys("11_51");
}

TEST(HandingOver, PassesThroughAScreenWithNoSecretsAndEndsInTheViewThatItBeganIn) {
    for (const Viewer home : {Viewer::everyone(), Viewer::of(Side::second)}) {
        Table table(load_scenario("crumpton").scenario);
        to_the_melee_cards(table);
        table.desk.set_viewer(home);
        std::vector<Viewer> seen{table.desk.viewer()};
        for (int presses = 0; presses < 8 && (table.desk.viewer() != home || table.prompt().title != "The paired dice");
             ++presses) {
            const bool handing = table.prompt().title.starts_with("Hand the laptop");
            if (handing) EXPECT_EQ(table.desk.viewer(), Viewer::everyone());
            table.keys(handing ? "v" : "\n");
            seen.push_back(table.desk.viewer());
        }
        EXPECT_EQ(table.desk.viewer(), home);
        EXPECT_THAT(seen, ::testing::IsSupersetOf({Viewer::of(Side::first), Viewer::of(Side::second)}));
        for (std::size_t i = 1; i < seen.size(); ++i)
            EXPECT_FALSE(seen[i] != seen[i - 1] && seen[i].side() && seen[i - 1].side());
    }
}

class FailingJournal final : public Journal {
public:
    void write(const Update& /*update*/) override { throw StorageError("full"); }
    void put_note(const Note& /*note*/) override {}
    void remove_note(int /*id*/) override {}
    void put_seat_tokens(const std::map<std::string, std::string>& /*tokens*/) override {}
};

TEST(Desk, AnAnswerThatCannotBeWrittenChangesNothing) {
    Table table(two_melees());
    into_melee(table);
    table.keys("1");
    const SavedBattle before = table.session.saved();
    const Prompt asked = table.prompt();
    table.session.continue_in(std::make_unique<FailingJournal>());
    for (const char key : {'2', '/', 'u', '\b'}) EXPECT_THROW(table.desk.press(key), StorageError);
    EXPECT_TRUE(table.session.saved() == before);
    EXPECT_TRUE(table.prompt() == asked);
}

TEST(Desk, TakesABidWholeAndRefusesOneThatIsNotLegal) {
    Table table(skirmish("napoleonic", unit(11, "cavalry") + unit(12, "cavalry"), unit(51, "line")));
    table.skip_to("close").keys("11_n_12\n");
    for (const std::string_view illegal : {"250", "350", "1100", "11", "5,"}) {
        const std::string asked = table.prompt().title;
        table.desk.press(illegal[0]);
        for (const char key : illegal.substr(1)) table.desk.press(key);
        if (table.prompt().warning.empty()) table.desk.press(keys::enter);
        EXPECT_NE(table.prompt().warning, "") << illegal;
        EXPECT_EQ(table.prompt().title, asked);
    }
    table.keys("500\n_3\n");
    while (table.prompt().form.at(2).state != MeleePart::State::asked) table.keys("\n");
    EXPECT_EQ(table.prompt().form.at(1).value, "11: 500, 12: 300");
}

TEST(Desk, ReadsAHundredAsOneThrow) {
    Table table(two_melees());
    into_throws(table);
    EXPECT_THAT(table.keys("100").prompt().so_far.at(1), HasSubstr("threw 100"));
    EXPECT_THAT(table.keys("\b10\n").prompt().so_far.at(1), HasSubstr("threw 10,"));
}

TEST(Desk, AnotherEnemysNumberAfterTheOnlyTargetIsNotTakenForHits) {
    Table table(skirmish("napoleonic", unit(51, "line", at(20, 20, 180)),
                         unit(11, "line", at(20, 30, 0)) + unit(21, "line", at(100, 55, 0))));
    table.skip_to("fire").enter("cards 1 1", "card blue 2").keys("51_2").desk.press('1');
    EXPECT_THAT(table.prompt().warning, HasSubstr("The target is 11"));
    EXPECT_EQ(table[11].markers, 0);
    EXPECT_EQ(table.keys("2\n")[11].markers, 2);
}

TEST(Desk, AMeleesResultStaysUntilAKeyGoesOnAndThatKeyAnswersNothing) {
    Table table(two_melees());
    into_melee(table);
    table.keys("1_2_a");
    EXPECT_EQ(table.prompt().result.value().headline, "Won by 11 Unit 11");
    EXPECT_THAT(table.prompt().choices.at(0).label, HasSubstr("Next: 12 against 52"));
    table.keys("5");
    EXPECT_TRUE(!table.prompt().result && table.prompt().entry.empty() && table.session.open().empty());
}

TEST(Desk, ALateBrigadeComesOnAsOneAndOneUndoTakesItOff) {
    Table table(skirmish("napoleonic",
                         unit(11, "line", "reserve = true") + unit(12, "line", "reserve = true") + unit(13, "line"),
                         unit(51, "line")));
    table.enter("set map off").skip_to("move").choose("ring").keys("11");
    EXPECT_TRUE(table[12].on_table());
    EXPECT_FALSE(table.keys("u")[11].on_table());
}

TEST(Desk, EveryCardThatWentByIsListedWithWhyItDidNothing) {
    Table table(two_melees());
    table.enter("set cards app").skip_to("close").keys("n");
    ASSERT_FALSE(table.prompt().cards.empty());
    EXPECT_EQ(table.prompt().cards.size(), table.battle().decks.back().drawn.size());
    EXPECT_THAT(table.prompt().cards,
                ::testing::Contains(::testing::Field(&CardTurned::effect, HasSubstr("No unit is left"))));
}

}  // namespace
}  // namespace adjutant::testing
