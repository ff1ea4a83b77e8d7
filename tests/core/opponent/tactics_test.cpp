// What a veteran knows of one rule set and a recruit does not.
#include <gmock/gmock.h>

#include "core/rules/napoleonic/rules.h"
#include "tests/support/either_level.h"

namespace adjutant::testing {
namespace {

class Craft : public EitherLevel {
protected:
    static void send_to_zone(Unit& unit, int stands) {
        unit.stands[StandKind::infantry] -= stands;
        unit.in_zone[StandKind::infantry] += stands;
    }
};

std::string one_marked_and_one_not() {
    return skirmish("napoleonic", unit(11, "line", at(50, 20, 180)),
                    unit(51, "line", at(47, 32, 0) + "markers = 2") + unit(52, "line", at(53, 32, 0)));
}

TEST_P(Craft, AVeteranSpreadsItsFirstMarkers) {
    Drill& drill = set_out(one_marked_and_one_not(), "fire");
    drill.battle[napoleonic::dealt] = 1;
    drill.battle[Side::first][napoleonic::volleys] = 1;
    EXPECT_EQ(drill.words(drill.next()), is_a_veteran() ? "11 fire 52" : "11 fire 51");
}

TEST_P(Craft, AVeteranDoesNotNameAUnitThatWouldProbablyTestAnyway) {
    Drill& drill = set_out(one_marked_and_one_not(), "status");
    const auto finger = static_cast<std::size_t>(napoleonic::StatusCard::point_the_finger);
    drill.battle.decks[napoleonic::status_deck].left[finger] = 10'000;
    drill.play();
    EXPECT_EQ(drill[52][napoleonic::must_test], is_a_veteran() ? 1 : 0);
    EXPECT_EQ(drill[51][napoleonic::must_test], is_a_veteran() ? 0 : 1);
}

TEST_P(Craft, AVeteranBringsStandsBackWhereTheFightIs) {
    for (const auto& [rules, phase, verb] :
         {std::tuple("revolution", "rally", " rally"), {"ww2", "actions", " repair"}}) {
        Drill& drill =
            set_out(skirmish(rules, unit(11, "infantry", at(50, 30, 180)) + unit(12, "infantry", at(10, 3, 180)),
                             unit(51, "infantry", at(50, 55, 0)),
                             terrain("town", 45, 25, 55, 35, "objective = true\nheld_by = \"Blue\"")),
                    phase);
        send_to_zone(drill[11], 1);
        send_to_zone(drill[12], 2);
        while (menu_of(drill.battle, drill.rules).leading) drill.play();
        EXPECT_EQ(drill.words(drill.next()), std::string(is_a_veteran() ? "11" : "12") + verb);
    }
}

INSTANTIATE_TEST_SUITE_P(Opponent, Craft, ::testing::Values(Level::recruit, Level::veteran), EitherLevel::name_of);

}  // namespace
}  // namespace adjutant::testing
