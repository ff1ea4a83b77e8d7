#include <gmock/gmock.h>

#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using ::testing::HasSubstr;

std::string measured(const std::string& inch, const std::string& more = {}) {
    return skirmish("napoleonic", unit(11, "line", at(61.5, 20, 180)), unit(51, "line", at(60, 100, 0)),
                    "inch = \"" + inch + "\"\ntable = { width = 180, depth = 120 }\n" + more);
}

TEST(Measure, AFileComesBackAsItWasTyped) {
    for (const char* inch : {"2.5 cm", "2.54 cm", "2 cm", "0.5 in", "1 in"}) {
        const Scenario scenario = read_scenario(measured(inch), "test");
        const std::string saved = write_scenario(scenario);
        EXPECT_THAT(saved, ::testing::AllOf(HasSubstr("width = 180, depth = 120"), HasSubstr("[61.5, 20]"))) << inch;
        EXPECT_TRUE(read_scenario(saved, "test") == scenario);
    }
}

TEST(Measure, AHouseRuleIsInTheFilesUnit) {
    const Scenario scenario = read_scenario(measured("2.5 cm", "[house_rules]\nmove.fall_back = 30"), "test");
    EXPECT_EQ(Table(scenario).session.rules().values().length("move.fall_back"), inches(12));
    EXPECT_THAT(write_scenario(scenario), HasSubstr("= 30"));
}

TEST(Measure, ALineIsInTheBattlesUnit) {
    for (const auto& [inch, moved] : {std::pair{"2.5 cm", 4.0}, {"2.54 cm", 3.94}}) {
        Table table(measured(inch));
        const Length from = table[11].pose.at.y;
        table.skip_to("move").enter("11 move 10");
        EXPECT_EQ(table[11].pose.at.y - from, inches(moved));
        EXPECT_EQ(line_of(table.session.steps().back(), Viewer::umpire()), "11 move 10");
        EXPECT_THAT(in_measure(table.log(), table.battle().measure), HasSubstr(" 10 cm"));
    }
}

TEST(Measure, IsSetByALineAndRefusedIfItIsNoLength) {
    Table table(measured("1 in"));
    EXPECT_EQ(table.enter("set inch 2.5cm").battle().measure, in_centimetres);
    EXPECT_EQ(table.enter(line_of(table.session.steps().back(), Viewer::umpire()), "set inch 0,5 in").battle().measure,
              Measure{500});
    for (const char* line : {"set inch", "set inch 0cm", "set inch 2.5", "set inch 1.2.3cm", "set inch 99in"})
        EXPECT_THAT(table.refusal(line), HasSubstr("2.5 cm"));
    EXPECT_THROW(read_scenario(measured("2.5 yards"), "test"), InputError);
}

}  // namespace
}  // namespace adjutant::testing
