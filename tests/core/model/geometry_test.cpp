#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "core/model/placement.h"
#include "tests/support/table.h"

namespace adjutant::testing {
namespace {

TEST(Geometry, TheGapIsThatOfTheNearestCornerAndEdge) {
    const auto any_shape = [] {
        const auto number = [](int least, int most) { return *rc::gen::resize(100, rc::gen::inRange(least, most)); };
        const Pose pose{{{number(0, 1500)}, {number(0, 1500)}}, Facing(number(0, 360))};
        return footprint(pose, {{number(100, 800)}, {number(100, 300)}});
    };
    const auto property = [&] {
        const Footprint a = any_shape();
        const Footprint b = any_shape();
        Length least = inches(1000);
        for (std::size_t i = 0; i < 4; ++i) {
            for (std::size_t j = 0; j < 4; ++j) {
                least = std::min({least, distance_to_segment(a[i], b[j], b[(j + 1) % 4]),
                                  distance_to_segment(b[i], a[j], a[(j + 1) % 4])});
                if (crosses(a[i], a[(i + 1) % 4], b[j], b[(j + 1) % 4]) || contains(a, b[j]) || contains(b, a[i]))
                    least = {};
            }
        }
        RC_ASSERT(std::abs((distance(a, b) - least).hundredths) <= 1);
    };
    rc::detail::TestParams seeded;
    seeded.seed = 1;
    seeded.maxSuccess = 500;
    const rc::detail::TestResult result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, seeded);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>());
}

TEST(Geometry, TurnsAreMeasuredTheShortWay) {
    EXPECT_EQ(Facing(350).turn_to(Facing(10)), 20);
    EXPECT_EQ(Facing(10).turn_to(Facing(350)), -20);
    EXPECT_EQ(Facing(0).turn_to(Facing(180)), 180);
    EXPECT_EQ(Facing(-90).degrees(), 270);
}

TEST(Geometry, LengthsAreShownInEitherMeasure) {
    EXPECT_EQ(to_text(inches(7.46)), "7.5″");
    EXPECT_EQ(in_measure("23: fall back 10″, not 0.5″.", {2'540, true}), "23: fall back 25.4 cm, not 1.3 cm.");
}

TEST(Geometry, ANameThatLooksLikeALengthIsLeftAsItIs) {
    const std::array<std::string, 2> names{"12″ howitzer", "Battery of 8″"};
    EXPECT_EQ(in_measure("12″ howitzer moves 12″ toward Battery of 8″, 8″ off", {2'540, true}, names),
              "12″ howitzer moves 30.5 cm toward Battery of 8″, 20.3 cm off");
}

bool sees_across(std::string_view between, std::string_view more_units = {}) {
    const Table table(skirmish("napoleonic", unit(11, "line", at(20, 10, 180)) + std::string(more_units),
                               unit(51, "line", at(20, 30, 0)), between));
    return sees(table.battle(), table[11], table[51]);
}

TEST(Sight, UnitsTownsCrestsAndMoreThanTwoInchesOfWoodsBlock) {
    EXPECT_TRUE(sees_across(terrain("woods", 0, 19, 40, 21)));
    EXPECT_FALSE(sees_across(terrain("woods", 0, 19, 40, 22)));
    EXPECT_FALSE(sees_across(terrain("town", 0, 19, 40, 20)));
    EXPECT_FALSE(sees_across(terrain("ridge", 0, 19, 40, 20)));
    EXPECT_TRUE(sees_across(terrain("ridge", 0, 25, 40, 35)));
    EXPECT_FALSE(sees_across("", unit(12, "line", at(21, 20, 180))));
    EXPECT_TRUE(sees_across("", unit(12, "line", at(22, 20, 180))));
}

TEST(Deploying, LateComersFormUpTogetherBesideThoseWhoAreThere) {
    Table table(skirmish("napoleonic", unit(11, "line", at(54, 10, 180)) + unit(12, "line") + unit(13, "line"),
                         unit(51, "line")));
    table.desk.use_map(true);
    EXPECT_EQ(table[12].pose.at, (Point{inches(58), inches(10)}));
    EXPECT_EQ(table[13].pose.at, (Point{inches(62), inches(10)}));
    EXPECT_EQ(table[51].pose, (Pose{{inches(54), inches(50)}, Facing(0)}));
}

}  // namespace
}  // namespace adjutant::testing
