#include <gmock/gmock.h>

#include "core/play/game/automatic_steps.h"
#include "core/view/review.h"
#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

using ::testing::HasSubstr;

/// Everything that a viewer is shown.
auto all_seen_by(Table& table, Viewer viewer) {
    const RuleSet& rules = table.session.rules();
    table.desk.set_viewer(viewer);
    const Review review = review_of(table.session, viewer);
    return std::tuple(view_of(table.battle(), rules, viewer), sheets_of(table.battle(), rules, viewer),
                      table.log(viewer), review, table.prompt(), table.desk.public_prompt(), table.desk.undo_label(),
                      read_back(table.battle(), rules, viewer), what_comes_next(table.battle(), rules, viewer));
}

/// Red has the secret.
void expect_no_leak(Table& one, Table& other) {
    EXPECT_TRUE(all_seen_by(one, Viewer::of(Side::first)) == all_seen_by(other, Viewer::of(Side::first)));
    EXPECT_TRUE(all_seen_by(one, Viewer::everyone()) == all_seen_by(other, Viewer::everyone()));
    EXPECT_FALSE(all_seen_by(one, Viewer::of(Side::second)) == all_seen_by(other, Viewer::of(Side::second)));
    one.desk.set_viewer(Viewer::umpire());
    other.desk.set_viewer(Viewer::umpire());
}

std::string ambush(std::string_view hidden) {
    return skirmish("civil-war", unit(11, "infantry", at(50, 26, 180)) + unit(12, "infantry", at(30, 10, 180)),
                    std::string(hidden) + unit(51, "infantry", at(50, 30, 0)),
                    terrain("woods", 20, 33, 48, 45) + terrain("town", 80, 40, 90, 50, "objective = true"));
}

TEST(Secrets, AHiddenRegimentShowsInNoViewTargetListOddsOrAdvice) {
    Table one(ambush(unit(52, "infantry", at(42, 36, 0) + "hidden = true")));
    Table other(ambush(""));
    for (const char* keys : {"", "50_50_n", "a", "?", "12", "\x1b_n_11_51"}) {
        for (Table* table : {&one, &other}) {
            table->desk.set_viewer(Viewer::of(Side::first));
            table->keys(keys);
        }
        EXPECT_TRUE(one.prompt() == other.prompt()) << keys;
        if (keys != std::string_view("12")) expect_no_leak(one, other);
    }
    ASSERT_TRUE(one.prompt().odds);
}

TEST(Secrets, ABrigadeThatIsWhollyHiddenIsNotNamed) {
    const std::string lurker = unit(61, "infantry", at(42, 36, 0) + "hidden = true");
    Table one(ambush("") + "[[side.brigade]]\nname = \"Ghost Brigade\"\ncommander = \"Phantom\"\n" + lurker);
    Table other(ambush(""));
    expect_no_leak(one, other);
}

TEST(Secrets, AHiddenRegimentsNumberIsUnknownToTheEnemy) {
    Table table(ambush(unit(52, "infantry", at(42, 36, 0) + "hidden = true")));
    table.desk.set_viewer(Viewer::of(Side::first));
    table.keys("l5").desk.press('2');
    EXPECT_THAT(table.prompt().warning, HasSubstr("There is no unit 52"));
}

TEST(Secrets, AMeleeCardShowsNowhereUntilItIsPlayed) {
    const std::string toml = skirmish("revolution", unit(11, "infantry"), unit(51, "infantry"));
    Table one(toml);
    Table other(toml);
    one.keys("n").choose("card 0").choose("+1");
    other.keys("n").choose("card 0").choose("card 0");
    expect_no_leak(one, other);
    for (Table* table : {&one, &other}) table->skip_to("melee").keys("11");
    expect_no_leak(one, other);
    for (Table* table : {&one, &other}) table->keys("n");
    expect_no_leak(one, other);
}

TEST(Secrets, UnspentReservesAndABidShowNowhereUntilBothHaveBid) {
    const auto toml = [](int points) {
        return skirmish(
            "napoleonic", unit(11, "cavalry", at(50, 33, 0)),
            unit(51, "cavalry", at(50, 30, 180) + fmt::format("reserves = {{ against_cavalry = {} }}", points)));
    };
    Table one(toml(900));
    Table other(toml(0));
    expect_no_leak(one, other);
    for (Table* table : {&one, &other})
        table->skip_to("Markers").skip_to("next-half-bound").skip_to("close").keys("51n");
    expect_no_leak(one, other);
    // Only an umpire is spared the question that has one answer.
    for (Table* table : {&one, &other}) table->desk.set_viewer(Viewer::of(Side::second));
    one.keys("800\n");
    other.keys("\n");
    expect_no_leak(one, other);
    EXPECT_THAT(one.prompt().title, HasSubstr("11 commits how much"));
    EXPECT_THAT(one.keys("0\n").asked(), HasSubstr("Reserves = +800"));
}

TEST(Secrets, TheComputerPlaysAlikeWhateverTheEnemysSecrets) {
    Scenario scenario = load_scenario("puerco-gordo-club").scenario;
    Session one(begin_battle(scenario, "", 1));
    for (BrigadePlan& brigade : scenario.sides.second.brigades) {
        for (UnitPlan& plan : brigade.units) plan.reserves.emplace();
    }
    Session other(begin_battle(scenario, "", 1));
    // The first side's whole half-bound, up to any melee, in which the secrets would come out.
    while (one.battle().active == Side::first && one.rules().declaration().phases[one.battle().phase].key != "melee") {
        play_step(one);
        play_step(other);
        ASSERT_EQ(one.steps().back().order, other.steps().back().order);
    }
    EXPECT_GT(one.head(), 12);
}

}  // namespace
}  // namespace adjutant::testing
