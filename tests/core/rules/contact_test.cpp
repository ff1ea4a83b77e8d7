// Who attacks, who may enter a town, and who comes on or marches off.
#include <gmock/gmock.h>

#include "core/play/game/automatic_steps.h"
#include "core/play/game/game.h"
#include "core/view/review.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using ::testing::HasSubstr;

std::string refusal_of(Table& table, std::string_view line) {
    return message_of<InputError>([&] { Game(table.session).enter(line); });
}

/// The attacker in the melee that is due, if one is.
std::optional<int> attacker_in(const Table& table) {
    const std::optional<Order> melee = table.session.rules().menu(table.battle()).leading;
    return melee ? std::optional(table.battle()[*melee->unit].number.value) : std::nullopt;
}

TEST(Contact, CavalryThatChargesTwoActiveUnitsIsTheAttacker) {
    Table table(skirmish("revolution", unit(11, "infantry", at(46, 20, 180)) + unit(12, "infantry", at(54, 20, 180)),
                         unit(71, "cavalry", at(50, 30, 0))));
    table.skip_to("Cavalry").enter("deal 0 0").enter("71 move 9").skip_to("Melee");
    EXPECT_EQ(attacker_in(table), 71);
    EXPECT_THAT(refusal_of(table, "12 melee 71"), HasSubstr("12 has not just moved into contact"));
}

TEST(Contact, AUnitThatWasInContactAlreadyDoesNotAttack) {
    Table table(skirmish("medieval", unit(11, "pike", at(20, 20, 180)) + unit(12, "pike", at(40, 15, 180)),
                         unit(51, "levy", at(20, 21.05, 0)) + unit(52, "levy", at(40, 21, 0))));
    table.enter("next").enter("11 order").enter("next").enter("12 move 5").skip_to("Melee");
    EXPECT_EQ(attacker_in(table), 12);
    table.enter("12 melee 52 hits 0-0 winner attacker");
    EXPECT_EQ(attacker_in(table), std::nullopt);
}

TEST(Contact, AUnitThatIsSentOntoAnEnemyStopsAgainstIt) {
    Table table(skirmish("ww2", unit(11, "armor", at(20, 15, 180)), unit(51, "infantry", at(20, 21, 0))));
    table.enter("next").enter("11 move 6");
    EXPECT_NEAR(gap(table.battle(), table[11], table[51]).in_inches(), 0.15, 0.1);
    EXPECT_LT(table[11].pose.at.y, inches(20));
}

std::string garrisoned_town() {
    return skirmish("ww2", unit(11, "armor", at(20, 14, 180)), unit(51, "infantry", at(20, 24, 0)),
                    terrain("town", 15, 18, 25, 28));
}

TEST(Towns, OneThatTheEnemyFillsIsEnteredOnlyIntoContact) {
    Table table(garrisoned_town());
    table.enter("next");
    EXPECT_THAT(refusal_of(table, "11 move 6"), HasSubstr("may enter only into contact"));
    EXPECT_EQ(table.enter("11 move 8.9")[11].pose.at.y, inches(22.9));
}

TEST(Towns, AnAttackerGetsNoCoverAndPullsRightOutUnlessItAssaults) {
    Table table(garrisoned_town());
    table.enter("next").enter("11 move 8.9").skip_to("Actions").enter("actions 1").enter("11 fire 51 hits 0 reply 0");
    EXPECT_THAT(table.log(), HasSubstr("fires on 51 Unit 51: needed 55"));
    EXPECT_THAT(table.log(), HasSubstr("fires back at 11: needed 25"));
    EXPECT_LT(table.enter("next")[11].pose.at.y, inches(18));
}

class ComingAndGoing : public ::testing::TestWithParam<std::pair<const char*, const char*>> {
protected:
    static std::string with_red(std::string_view brigade_keys) {
        const auto [rules, type] = GetParam();
        return skirmish(rules, unit(11, type, at(10, 2, 0)),
                        unit(51, type, at(100, 58, 0)) + "[[side.brigade]]\nname = \"Late Brigade\"\n" +
                            std::string(brigade_keys) + unit(61, type));
    }
};

TEST_P(ComingAndGoing, ALateBrigadeDoesNotComeOnBeforeItsBound) {
    Table table(with_red("arrives = 4\n"));
    EXPECT_EQ(find_unit(view_of(table.battle(), table.session.rules(), Viewer::umpire()), UnitNumber(61))->status,
              "comes on from bound 4");
    while (table[61].presence == Presence::reserve && play_step(table.session)) continue;
    EXPECT_TRUE(table[61].on_table());
    // In the Civil War it must still pass a test.
    EXPECT_THAT(table.battle().bound,
                ::testing::AllOf(::testing::Ge(4), ::testing::Le(GetParam().first[0] == 'c' ? 6 : 4)));
}

TEST_P(ComingAndGoing, AUnitMarchesOffIfTheGameMasterInsistsAndIsNoLoss) {
    Table table(with_red("late = true\n"));
    table.skip_to("Move");
    EXPECT_THAT(refusal_of(table, "11 move 4"), HasSubstr("off the table"));
    table.enter("11 move 4 anyway");
    EXPECT_EQ(table[11].presence, Presence::marched_off);
    EXPECT_THAT(table.log(), HasSubstr("marches off the table"));
    Battle battle = table.battle();
    for (const Side side : both_sides) {
        battle.active = side;
        EXPECT_FALSE(table.session.rules().verdict(battle, false));
    }
}

TEST_P(ComingAndGoing, ASideThatGivesUpLoses) {
    Table table(with_red("late = true\n"));
    table.skip_to("Move").enter("surrender red");
    EXPECT_EQ(table.battle().verdict, (Verdict{Side::first, "The Red side gave up the field."}));
}

INSTANTIATE_TEST_SUITE_P(Rules, ComingAndGoing,
                         ::testing::Values(std::pair{"napoleonic", "line"}, std::pair{"civil-war", "infantry"},
                                           std::pair{"revolution", "infantry"}, std::pair{"medieval", "pike"},
                                           std::pair{"ww2", "infantry"}));

}  // namespace
}  // namespace adjutant::testing
