#include "core/campaign/model/editing.h"

#include <gmock/gmock.h>

namespace adjutant::campaign {
namespace {

TEST(CampaignEditing, ARoadOrRiverBetweenAnyTwoSquaresIsOneThatTheFileAccepts) {
    constexpr int edge = 7;
    const Square from{3, 2};
    for (int n = 0; n < edge * edge; ++n) {
        const Square to{n % edge, n / edge};
        if (to == from) continue;
        Country country;
        country.width = country.height = edge;
        lay_road(country, from, to);
        lay_river(country, from, to);
        const Path& road = country.roads.at(0);
        const Path& river = country.rivers.at(0).squares;
        EXPECT_EQ(std::ssize(road), squares_between(from, to) + 1) << name_of(to);
        EXPECT_EQ(std::ssize(river), std::abs(to.x - from.x) + std::abs(to.y - from.y) + 1) << name_of(to);
        for (const Path* course : {&road, &river}) {
            EXPECT_EQ(course->back(), to);
            for (std::size_t i = 1; i < course->size(); ++i)
                EXPECT_EQ(squares_between((*course)[i - 1], (*course)[i]), 1);
        }
    }
}

TEST(CampaignEditing, ErasingABridgeLeavesItsRiver) {
    Country country;
    country.width = country.height = 5;
    lay_river(country, {0, 2}, {4, 2});
    lay_road(country, {2, 0}, {2, 4});
    erase_at(country, {2, 2});
    EXPECT_EQ(country.roads.size(), 2U);
    EXPECT_EQ(country.rivers.size(), 1U);
    EXPECT_FALSE(country.turns_between({2, 0}, {2, 4}));
    erase_at(country, {2, 2});
    EXPECT_EQ(country.rivers.size(), 2U);
}

}  // namespace
}  // namespace adjutant::campaign
