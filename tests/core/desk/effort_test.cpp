// How many prompts and keys a bound takes. See docs/performance.md.
#include <iostream>

#include "tests/support/clicker.h"
#include "tests/support/table.h"
#include "tests/support/typist.h"

namespace adjutant::testing {
namespace {

/// Of the first bound from seeds 1 to 30, without the map, with real dice and the app turning the cards.
Effort median_bound(const char* scenario, const std::vector<Habit>& habits) {
    std::vector<int> prompts;
    std::vector<int> keys;
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        Table table(load_scenario(scenario).scenario, seed);
        table.desk.set_player_setup({.uses_map = false, .app_cards = true});
        while (table.battle().phase == set_up_phase) table.keys(table.prompt().title == "Ready to begin" ? "n" : " ");
        const Effort effort = Typist(
                                  table.session, [&]() -> const Prompt& { return table.prompt(); },
                                  [&](char key) { table.desk.press(key); })
                                  .play_bound(habits);
        prompts.push_back(effort.prompts);
        keys.push_back(effort.keys);
    }
    std::ranges::sort(prompts);
    std::ranges::sort(keys);
    std::cout << fmt::format("{}: {} prompts and {} keys, from {} to {}\n", scenario, prompts[15], keys[15],
                             keys.front(), keys.back());
    return {prompts[15], keys[15]};
}

// Each limit is the figure in the manual, so that a bound does not come to take more keys unnoticed.
TEST(Effort, OfAClubNightBound) {
    EXPECT_LE(median_bound("puerco-gordo-club", {{"fire", {6, 5}}, {"close", {1, 1}}}).keys, 124);
}

TEST(Effort, OfABoundInEachOtherSet) {
    EXPECT_LE(
        median_bound("easton", {{"move", {4, 4}}, {"melee", {1, 1}}, {"rally", {2, 2}}, {"rally", {2, 2}, "T"}}).keys,
        97);
    EXPECT_LE(median_bound("crumpton", {{"fire", {5, 5}}, {"melee", {1, 1}}, {"rally", {2, 2}}}).keys, 94);
    EXPECT_LE(median_bound("abbey-of-puy", {{"command", {3, 3}}, {"missiles", {3, 3}}, {"melee", {2, 2}}}).keys, 97);
    EXPECT_LE(
        median_bound("simgrad",
                     {{"artillery", {1, 1}}, {"actions", {3, 3}}, {"actions", {1, 1}, "A"}, {"actions", {1, 1}, "R"}})
            .keys,
        85);
}

TEST(Effort, ByMouseAVolleyTakesThreeClicksAndAMeleeSix) {
    std::map<std::string, std::vector<int>> clicks;
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        Table table(load_scenario("puerco-gordo-club").scenario, seed);
        table.desk.set_player_setup({.uses_map = false, .app_cards = true});
        Clicker clicker;
        for (int count = 1; table.battle().bound == 1 && !table.battle().verdict; ++count) {
            ASSERT_LT(count, 50) << table.prompt().title;
            const auto from = static_cast<std::size_t>(table.session.head());
            const Clicker::Click click = clicker.next(table.prompt(), table.battle());
            if (const auto* unit = std::get_if<UnitNumber>(&click)) {
                table.desk.pick_unit(*unit);
            } else {
                for (const char key : std::get<KeyHint>(click).presses)
                    table.desk.press(key == keys::enter ? keys::confirm : key);
            }
            if (table.session.steps().size() == from) continue;
            const std::string line = line_of(table.session.steps()[from], Viewer::umpire());
            if (table.prompt().result) {
                table.desk.press(keys::confirm);
                ++count;
            }
            for (const char* verb : {" fire ", " close ", " melee "}) {
                if (line.find(verb) != std::string::npos) clicks[verb].push_back(count);
            }
            count = 0;
        }
    }
    for (const auto& [verb, most] : {std::pair{" fire ", 3}, {" close ", 2}, {" melee ", 6}}) {
        std::vector<int>& each = clicks.at(verb);
        std::ranges::sort(each);
        std::cout << fmt::format("{}: {} clicks, the median of {}\n", verb, each[each.size() / 2], each.size());
        EXPECT_LE(each[each.size() / 2], most);
    }
}

}  // namespace
}  // namespace adjutant::testing
