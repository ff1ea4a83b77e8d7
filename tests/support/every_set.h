#pragma once

#include <ostream>

#include "tests/support/table.h"

namespace adjutant::testing {

struct SetUnderTest {
    const char* rules;
    const char* scenario;
    const char* foot;
    const char* other;
    const char* shooter;
    const char* shoot;
    const char* fight;
    bool melee_may_be_drawn = false;
};

inline std::ostream& operator<<(std::ostream& out, const SetUnderTest& set) {
    return out << set.rules;
}

/// For what must hold under all five rule sets, and under rule books.
class SetTest : public ::testing::TestWithParam<SetUnderTest> {
protected:
    static Scenario built_in() { return load_scenario(GetParam().scenario).scenario; }

    /// Three units a side, already close, with the lead units in contact.
    static Scenario close_action() {
        const SetUnderTest& set = GetParam();
        return read_scenario(
            skirmish(set.rules,
                     unit(11, set.other, at(50, 29, 180)) + unit(12, set.foot, at(59, 26, 180)) +
                         unit(13, set.shooter, at(41, 24, 180)),
                     unit(51, set.foot, at(50, 30.05, 0)) + unit(52, set.other, at(59, 33, 0)) +
                         unit(53, set.shooter, at(41, 33, 0)),
                     terrain("town", 64, 26, 74, 34, "objective = true") + terrain("woods", 20, 20, 32, 40)),
            "test");
    }
};

inline auto every_set() {
    return ::testing::Values(
        SetUnderTest{"napoleonic", "puerco-gordo-club", "line", "cavalry", "line", "fire", "melee"},
        SetUnderTest{"civil-war", "easton", "infantry", "cavalry", "artillery", "fire", "melee"},
        SetUnderTest{"revolution", "crumpton", "infantry", "cavalry", "artillery", "fire", "melee"},
        SetUnderTest{"medieval", "abbey-of-puy", "pike", "heavy-cavalry", "missile", "shoot", "melee"},
        SetUnderTest{"ww2", "simgrad", "reinforced-infantry", "armor", "artillery", "fire", "assault"},
        SetUnderTest{"pike-and-shot", "harnby-moor", "pike", "horse", "shot", "volley", "push-of-pike", true},
        SetUnderTest{"desert-column", "kassar-wells", "regulars", "camelry", "machine-gun", "shoot", "hand-to-hand",
                     true},
        SetUnderTest{"spear-and-standard", "plain-of-lykos", "spears", "horsemen", "archers", "shoot", "clash"},
        SetUnderTest{"powder-and-drum", "essen-mill", "musketeers", "cavalry", "guns", "volley", "melee", true},
        SetUnderTest{"hedgerow-patrol", "ferme-du-bois", "rifles", "assault team", "machine gun", "shoot", "assault"});
}

}  // namespace adjutant::testing
