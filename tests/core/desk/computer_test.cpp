#include <gmock/gmock.h>

#include "core/opponent/common/order_wording.h"
#include "core/play/game/automatic_steps.h"
#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string march_on_the_farm(std::string_view rules = "ww2", std::string_view foot = "infantry") {
    return skirmish(rules, unit(11, foot, at(47, 5, 180)) + unit(12, foot, at(53, 5, 180)),
                    unit(51, foot, at(50, 55, 0)),
                    terrain("town", 44, 48, 56, 58, "name = \"Kirov Farm\"\nobjective = true\nheld_by = \"Red\""));
}

TEST(ComputersOrders, AreOneListByBrigadeAndLandmarkWithArrowsAndOneKey) {
    Table table(march_on_the_farm());
    table.enter("set level Blue recruit", "set computer Blue on", "next");
    EXPECT_EQ(table.prompt().title, "Blue: the computer's orders");
    EXPECT_THAT(table.prompt().orders, ElementsAre(OrderRow{"Blue Brigade", "10″ toward Kirov Farm, in line"}));
    EXPECT_EQ(table.prompt().overlays.size(), 2U);
    EXPECT_EQ(table.prompt().entry_label, "");
    table.keys(" ");
    for (const int number : {11, 12}) EXPECT_NEAR(table[number].pose.at.y.in_inches(), 15, 0.1);
}

TEST(ComputersOrders, NameTheFormationThatTheBrigadeWillBeInWhenItMarches) {
    const std::string in_column = "formation = \"column\"";
    Table table(
        skirmish("revolution",
                 unit(11, "infantry", at(45, 8, 180) + in_column) + unit(12, "infantry", at(55, 8, 180) + in_column),
                 unit(51, "infantry", at(50, 31, 0)),
                 terrain("town", 44, 48, 56, 58, "name = \"Kirov Farm\"\nobjective = true\nheld_by = \"Red\"")));
    table.enter("set level Blue recruit", "set computer Blue on", "next");
    while (table.prompt().orders.empty() && table.battle().bound == 1) table.keys(" ");
    EXPECT_THAT(table.prompt().orders,
                ElementsAre(OrderRow{"Blue Brigade", "forms line, then 5″ toward Kirov Farm, in line"}));
    EXPECT_THAT(table.prompt().detail, HasSubstr("Move no figure yet"));
}

TEST(ComputersOrders, AreNotLostToOneNTooMany) {
    Table table(march_on_the_farm());
    table.enter("set level Blue recruit", "set computer Blue on", "next");
    table.desk.press('N');
    EXPECT_THAT(table.prompt().orders, ::testing::SizeIs(1));
    EXPECT_THAT(table.prompt().warning, HasSubstr("still has orders"));
}

/// The words for moves of Blue's two units, from (47, 20) and (53, 20), to these places.
std::vector<OrderRow> words_for(const std::vector<std::array<int, 3>>& places) {
    Table table(skirmish("ww2", unit(11, "infantry", at(47, 20, 180)) + unit(12, "infantry", at(53, 20, 180)),
                         unit(51, "infantry", at(80, 30, 0)) + unit(52, "infantry", at(86, 30, 0)),
                         terrain("ridge", 52, 44, 62, 54, "name = \"Hill 9\"")));
    const Declaration& rules = table.session.rules().declaration();
    OrderWording wording(rules);
    for (int id = 0; const auto& [x, y, facing] : places) {
        wording.add({.action = rules.action("move").value(),
                     .unit = UnitId(id++),
                     .to = Pose{{inches(x), inches(y)}, Facing(facing)}},
                    table.battle());
    }
    return wording.rows(table.battle());
}

TEST(ComputersOrders, NameALandmarkOnlyAsItReallyLies) {
    const auto way_to = [](int x, int y, int facing) { return words_for({{x, y, facing}}).at(0).what; };
    EXPECT_EQ(way_to(50, 29, 180), "9″ toward Hill 9");
    EXPECT_EQ(way_to(47, 30, 180), "10″ straight ahead");
    EXPECT_EQ(way_to(52, 28, 180), "9″ on a line that passes left of Hill 9");
    EXPECT_EQ(way_to(37, 20, 270), "10″ heading west");
    EXPECT_EQ(way_to(54, 46, 180), "27″ onto Hill 9");
    EXPECT_THAT(way_to(84, 27, 180), HasSubstr("up to 52"));
}

TEST(ComputersOrders, ShareARowOnlyIfTheyEndFacingTheSameWay) {
    EXPECT_THAT(words_for({{47, 30, 180}, {53, 30, 180}}), ::testing::SizeIs(1));
    EXPECT_THAT(words_for({{47, 30, 270}, {53, 30, 180}}), ::testing::SizeIs(2));
}

TEST(ComputersOrders, CanBeTakenOneAtATime) {
    Table table(march_on_the_farm());
    table.enter("set level Blue recruit", "set computer Blue on", "next").keys("/");
    EXPECT_THAT(table.prompt().orders, ElementsAre(OrderRow{"12 Unit 12", "10″ toward Kirov Farm"}));
}

TEST(ComputersOrders, AtTheDeskItIsAVeteranWhoseThinkingCanBeDoneElsewhere) {
    Table table(march_on_the_farm());
    table.enter("set rule end.last_bound 3");
    table.desk.set_computer(Side::first, true);
    EXPECT_THAT(table.log(), HasSubstr("For the Blue side the computer is a veteran"));
    EXPECT_EQ(table.desk.viewer(), Viewer::of(Side::second));
    table.keys("n");
    const std::function<Order()> thought = table.desk.thought();
    ASSERT_TRUE(thought);
    table.desk.adopt(thought());
    EXPECT_FALSE(table.desk.thought());
    EXPECT_FALSE(table.prompt().orders.empty());

    while (play_step(table.session)) continue;
    table.desk.catch_up();
    EXPECT_THAT(table.prompt().read_back,
                ::testing::Contains(::testing::ContainsRegex("Orders for Blue Brigade: .*Kirov Farm")));
}

TEST(ComputersOrders, WithNoMapItAsksWhoIsNearestAndHowFar) {
    Table table(march_on_the_farm());
    table.enter("set map off", "set computer Blue on", "next");
    EXPECT_FALSE(table.battle().uses_map);
    EXPECT_THAT(table.keys(" ").prompt().title, HasSubstr("Which enemy is nearest to Blue Brigade?"));
    EXPECT_THAT(table.keys("51").prompt().title, HasSubstr("how far is 51 Unit 51 from Blue Brigade?"));
    EXPECT_THAT(table.keys("40\n").prompt().orders, ElementsAre(OrderRow{"Blue Brigade", "10″ toward 51 Unit 51"}))
        << table.asked() << table.log();
    table.keys(" ");
    EXPECT_NEAR(table[11].glance.value().range.in_inches(), 30, 0.1);
}

}  // namespace
}  // namespace adjutant::testing
