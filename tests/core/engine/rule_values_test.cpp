#include "core/engine/rule_values.h"

#include <gmock/gmock.h>

#include "core/text/errors.h"
#include "tests/support/scratch_folder.h"

namespace adjutant {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

RuleValues small_set() {
    return RuleValues::parse(R"(
[morale]
penalty = { value = 5, origin = "R", help = "For each marker.", max = 50 }
base = { value = 40, origin = "A", help = "Before officers." }
[fire]
order = { value = "together", origin = "A", help = "Who fires first.", choices = ["together", "in turn"] }
[types.pike]
move = { value = 10.0, origin = "D", help = "A move.", min = 1 }
strikes.pike = { value = 50, origin = "D", help = "To strike." }
strikes.horse = { value = 75, origin = "A", help = "To strike." }
[types.horse]
strikes.pike = { value = 25, origin = "A", help = "To strike." }
strikes.horse = { value = 55, origin = "D", help = "To strike." }
)");
}

std::string refusal_of(const RuleSetting& setting) {
    RuleValues values = small_set();
    const std::array settings{RuleSetting{"morale.base", 41}, setting};
    std::string message = message_of<InputError>([&] { values.lay_over(settings); });
    EXPECT_EQ(values.settings(), small_set().settings());
    return message;
}

TEST(RuleValues, KeepsTheOrderOfItsFile) {
    EXPECT_THAT(small_set().names_under("morale"), ElementsAre("penalty", "base"));
    EXPECT_THAT(small_set().names_under("types"), ElementsAre("pike", "horse"));
}

TEST(RuleValues, AHouseRuleIsNeverPassedOffAsTheAuthors) {
    RuleValues values = small_set();
    EXPECT_EQ(origin_text(*values.find("morale.base")), "Wally Simon");
    values.lay_over(std::array{RuleSetting{"morale.base", 30}, RuleSetting{"types.pike.move", 8}});
    EXPECT_EQ(values.number("morale.base"), 30);
    EXPECT_EQ(values.length("types.pike.move"), inches(8));
    EXPECT_EQ(origin_text(*values.find("morale.base")), "house rule");
}

TEST(RuleValues, ABadHouseRuleIsRefusedAndChangesNothing) {
    EXPECT_THAT(refusal_of({"morale.penalti", 5}), HasSubstr("\"morale.penalty\"?"));
    EXPECT_THAT(refusal_of({"morale.penalty", 51}), HasSubstr("from 0 to 50"));
    EXPECT_THAT(refusal_of({"morale.penalty", inches(5)}), HasSubstr("whole number"));
    EXPECT_THAT(refusal_of({"types.pike.move", inches(0.5)}), HasSubstr("from 1 to 100 inches"));
    EXPECT_THAT(refusal_of({"fire.order", std::string("never")}), HasSubstr("\"in turn\""));
    EXPECT_THAT(refusal_of({"types.bill.like", std::string("bill")}), HasSubstr("\"pike\", \"horse\""));
    EXPECT_THAT(refusal_of({"types.horse.like", std::string("pike")}), HasSubstr("exists already"));
}

TEST(RuleValues, AnAddedTypeGetsARowAndAColumnOfTheChart) {
    RuleValues values = small_set();
    values.lay_over(std::array{RuleSetting{"types.horse.strikes.bill", 35},
                               RuleSetting{"types.halberd.like", std::string("bill")},
                               RuleSetting{"types.bill.like", std::string("pike")}});
    EXPECT_EQ(values.number("types.bill.strikes.horse"), 75);
    EXPECT_EQ(values.number("types.bill.strikes.halberd"), 50);
    EXPECT_EQ(values.number("types.horse.strikes.bill"), 35);
    EXPECT_EQ(origin_text(*values.find("types.bill.strikes.horse")), "our default");

    RuleValues again = small_set();
    again.lay_over(values.settings());
    EXPECT_EQ(again.settings(), values.settings());
}

}  // namespace
}  // namespace adjutant
