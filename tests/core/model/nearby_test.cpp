#include "core/model/nearby.h"

#include <gmock/gmock.h>

#include "core/engine/dice/dice.h"

namespace adjutant::testing {
namespace {

/// A table of many squares and bands, with some of everything over its edges.
class Scattered : public ::testing::Test {
protected:
    Scattered() {
        battle.table = {inches(300), inches(250)};
        for (int count = 0; count < 80; ++count) {
            const Box box = any_box();
            battle.terrain.push_back(
                {.outline = {box.north_west, {box.south_east.x, box.north_west.y}, box.south_east}});
            battle.units.push_back({.id = UnitId(count), .side = static_cast<Side>(count % 2), .stands = {{3}}});
            place(battle, battle[UnitId(count)], any_point());
        }
        index_terrain(battle);
    }

    /// On multiples of 8, so that many fall on a border.
    Point any_point() { return {inches(8 * dice.roll(42) - 24), inches(8 * dice.roll(36) - 24)}; }
    Box any_box() {
        const Point corner = any_point();
        return {corner, {corner.x + inches(8 * dice.roll(12)), corner.y + inches(8 * dice.roll(12))}};
    }

    Dice dice{1};
    Battle battle;
};

TEST_F(Scattered, TheIndexFindsEachFeatureThatALookAtAllOfThemWouldAndOnlyOnce) {
    for (int trial = 0; trial < 300; ++trial) {
        const Box box = any_box();
        std::vector<int> meeting;
        std::vector<int> holding;
        for (int id = 0; id < count_of(battle.terrain); ++id) {
            if (battle.terrain_boxes[TerrainId(id)].meets(box)) meeting.push_back(id);
            if (battle.terrain_boxes[TerrainId(id)].holds(box.north_west)) holding.push_back(id);
        }
        std::vector<int> near;
        std::vector<int> under;
        each_feature_near(battle, box, [&](TerrainId id) { near.push_back(id.value); });
        each_feature_at(battle, box.north_west, [&](TerrainId id) { under.push_back(id.value); });
        std::ranges::sort(near);
        std::ranges::sort(under);
        ASSERT_EQ(near, meeting);
        ASSERT_EQ(under, holding);
    }
}

TEST_F(Scattered, TheRanksFindTheSameUnitsAsALookAtAllOfThemWhileTheyMove) {
    Battle ranked = battle;
    keep_ranks(ranked);
    for (int trial = 0; trial < 300; ++trial) {
        const UnitId mover(dice.roll(80) - 1);
        const Point to = any_point();
        for (Battle* each : {&battle, &ranked}) place(*each, (*each)[mover], to);
        const Box box = any_box();
        const auto found_in = [&](const Battle& each) {
            std::vector<int> ids;
            each_unit_near(each, Side::first, box, [&](const Unit& unit) {
                if (box.holds(unit.pose.at)) ids.push_back(unit.id.value);
            });
            std::ranges::sort(ids);
            for (const Unit* enemy : Nearest(each, Side::first, box.north_west)) ids.push_back(enemy->id.value);
            return ids;
        };
        ASSERT_GE(found_in(battle).size(), 4U);
        ASSERT_EQ(found_in(ranked), found_in(battle));
    }
}

}  // namespace
}  // namespace adjutant::testing
