// What Wally Simon's reports say of his scenarios.
#include <gmock/gmock.h>

#include "core/campaign/campaign.h"
#include "core/model/placement.h"
#include "core/scenario/muster.h"
#include "core/scenario/scenario_file.h"

namespace adjutant {
namespace {

using testing::Contains;
using testing::Each;
using testing::Field;

Battle at_the_start(std::string_view key) {
    return muster(load_scenario(key).scenario).battle;
}

Point place_of(const Battle& battle, std::string_view name) {
    return centre_of(std::ranges::find(battle.terrain, name, &Terrain::name)->outline);
}

TEST(HisScenarios, AtPuercoGordoEveryCommanderDicesAndTheBritishLightTroopsAreInTheWoods) {
    for (const char* key : {"puerco-gordo", "puerco-gordo-club"}) {
        const Battle battle = at_the_start(key);
        EXPECT_NE(battle.sides.first.commander, "General Haub");
        EXPECT_EQ(battle.sides.first.rating + battle.sides.second.rating, 0);
        EXPECT_THAT(battle.divisions, Each(Field(&Division::rating, 0)));
        for (const Unit& unit : battle.units) {
            if (unit.side == Side::second && unit.type == "light")
                EXPECT_TRUE(ground_of(battle, unit).has(TerrainKind::woods)) << unit.name;
        }
    }
    const Battle battle = at_the_start("puerco-gordo");
    const Division& centre = battle[battle.brigades.front().division];
    EXPECT_EQ(battle.brigades.front().name, "Cavalry Brigade");
    EXPECT_EQ(centre.name + ", " + centre.commander, "Centre Division, General Haub");
}

TEST(HisScenarios, AtEastonNobodyHidesBeforeTheThrowAndTheFifthStandsInTheWoods) {
    const Battle battle = at_the_start("easton");
    EXPECT_THAT(battle.units, Each(Field(&Unit::hidden, false)));
    EXPECT_TRUE(
        ground_of(battle, *std::ranges::find(battle.units, "5th Regiment", &Unit::name)).has(TerrainKind::woods));
}

TEST(HisScenarios, TheEastonCommandersAreOnTheirOwnSidesInTheCampaign) {
    const Battle battle = at_the_start("easton");
    const std::string_view campaign = campaign::shipped_campaign();
    const std::size_t confederates = campaign.find("name = \"Confederate\"");
    EXPECT_EQ(campaign.substr(0, confederates).find(battle.sides.second.commander), std::string_view::npos);
    EXPECT_EQ(campaign.substr(confederates).find(battle.sides.first.commander), std::string_view::npos);
}

TEST(HisScenarios, AtSimgradTheGermansHaveSeveralArmoredBattalionsOneJustNorthOfOmskAndAReserve) {
    const Battle battle = at_the_start("simgrad");
    const Point north_of_omsk = advanced(place_of(battle, "Omsk"), Facing(0), inches(6));
    std::vector<Unit> armor;
    std::ranges::copy_if(battle.units, std::back_inserter(armor),
                         [](const Unit& unit) { return unit.side == Side::second && unit.type == "armor"; });
    EXPECT_EQ(std::ranges::count(battle.units, Side::second, &Unit::side), 8);
    EXPECT_GE(armor.size(), 3U);
    EXPECT_TRUE(
        std::ranges::any_of(armor, [&](const Unit& unit) { return within(unit.pose.at, north_of_omsk, inches(3)); }));
    EXPECT_THAT(armor, Contains(Field(&Unit::presence, Presence::reserve)));
}

TEST(HisScenarios, AtPuyRazzasCavalryAreInTheCentre) {
    const Battle battle = at_the_start("abbey-of-puy");
    const BrigadeId razza = std::ranges::find(battle.brigades, "Count Razza", &Brigade::commander)->id;
    for (const Unit& unit : battle.units) {
        if (unit.brigade == razza) EXPECT_NEAR(unit.pose.at.x.in_inches(), 54, 7) << unit.name;
    }
}

}  // namespace
}  // namespace adjutant
