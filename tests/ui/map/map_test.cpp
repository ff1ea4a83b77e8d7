#include <QPainter>
#include <QWheelEvent>
#include <QWindow>

#include "core/model/field.h"
#include "core/model/geometry.h"
#include "tests/ui/evening.h"
#include "ui/map/map_canvas.h"

namespace adjutant::ui {
namespace {

/// The French cavalry, to move, 18 inches from the British.
class OnTheMap : public testing::Test {
protected:
    static Scenario drawn_back() {
        Scenario scenario = cavalry_charge();
        for (UnitPlan& unit : scenario.sides.first.brigades[0].units) unit.at->y = inches(17);
        return scenario;
    }

    void SetUp() override { evening.nod_to_phase("move"); }
    QPoint at(double x, double y) const { return map.frame().at(Point{inches(x), inches(y)}).toPoint(); }
    double off(int unit, double x, double y) const {
        return distance(evening.unit(unit).pose.at, Point{inches(x), inches(y)}).in_inches();
    }

    Evening evening{drawn_back()};
    MapCanvas& map = part_of<MapCanvas>(evening.screen, "Map");
};

TEST_F(OnTheMap, ADragMovesAUnitAsOneStepAndLeavesTheKeyboardAtTheDesk) {
    const int head = evening.session.head();
    drag(map, at(70, 17), at(66, 25));
    EXPECT_LT(off(11, 66, 25), 0.25);
    EXPECT_EQ(evening.session.head(), head + 1);
    evening.type("u");
    EXPECT_EQ(off(11, 70, 17), 0);
}

TEST_F(OnTheMap, WithShiftTheWholeBrigadeKeepsItsShape) {
    const int head = evening.session.head();
    drag(map, at(70, 17), at(70, 27), Qt::ShiftModifier);
    EXPECT_LT(off(11, 70, 27), 0.25);
    EXPECT_LT(off(12, 76, 27), 0.25);
    EXPECT_EQ(evening.session.head(), head + 1);
}

TEST_F(OnTheMap, TheWheelTurnsABrigadeAboutTheUnitInTheHand) {
    QTest::mousePress(&map, Qt::LeftButton, Qt::ShiftModifier, at(70, 17));
    QWheelEvent wheel(at(70, 17), {}, {}, {0, -120 * 6}, Qt::LeftButton, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&map, &wheel);
    QTest::mouseRelease(&map, Qt::LeftButton, {}, at(70, 17));
    EXPECT_EQ(evening.unit(12).pose.facing, Facing(270));
    EXPECT_EQ(off(12, 70, 23), 0);
}

TEST_F(OnTheMap, AMoveTooFarIsQueriedAndThenObeyed) {
    drag(map, at(70, 17), at(20, 17));
    EXPECT_EQ(off(11, 70, 17), 0);
    click_button(evening.screen, "Do it anyway");
    EXPECT_LT(off(11, 20, 17), 0.25);
}

TEST_F(OnTheMap, ArrowsMoveByInchesAndNothingHappensUntilEnter) {
    evening.type("11");
    evening.press(Qt::Key_Down, Qt::ShiftModifier);
    evening.press(Qt::Key_Down);
    evening.press(Qt::Key_Left);
    evening.type(">");
    EXPECT_EQ(off(11, 70, 17), 0);
    evening.type("\n");
    EXPECT_EQ(evening.unit(11).pose, (Pose{{inches(69), inches(22)}, Facing(195)}));
}

TEST_F(OnTheMap, AStarTakesTheBrigadeAlongByATypedDistance) {
    const int head = evening.session.head();
    evening.type("11*6\n");
    EXPECT_EQ(off(11, 70, 23), 0);
    EXPECT_EQ(off(12, 76, 23), 0);
    EXPECT_EQ(evening.session.head(), head + 1);
}

TEST_F(OnTheMap, OneKeyFallsBackAndOneGoesToChargeDistance) {
    const Pose back = *evening.screen.desk().fall_back_pose(UnitNumber(12));
    evening.type("12b");
    EXPECT_EQ(evening.unit(12).pose, back);

    evening.type("11a");
    EXPECT_NEAR(gap(evening.battle(), evening.unit(11), evening.unit(51)).in_inches(), 2, 0.05);
    evening.enter({"overrule phase close"});
    EXPECT_THAT(evening.prompt().candidates, testing::ElementsAre(UnitNumber(11)));
}

TEST_F(OnTheMap, ADragThatComesTooCloseStopsAtTheLegalDistance) {
    drag(map, at(70, 17), at(70, 34));
    EXPECT_NEAR(gap(evening.battle(), evening.unit(11), evening.unit(51)).in_inches(), 2, 0.05);
    EXPECT_THAT(evening.words("Desk"), testing::HasSubstr("11 must stop 2″ short of 51"));
}

TEST_F(OnTheMap, ABrigadeMoveTakesThoseThatCanGoAndNamesTheOneThatCannot) {
    evening.type("12-20\n");
    ASSERT_EQ(evening.prompt().title, "The rules say no");
    evening.type(
        "\x1b"
        "12-12\n");
    const Pose stays = evening.unit(12).pose;
    evening.type("11*14\n");
    EXPECT_EQ(off(11, 70, 31), 0);
    EXPECT_EQ(evening.unit(12).pose, stays);
    EXPECT_THAT(evening.words("Desk"), testing::HasSubstr("12 stays behind"));
}

TEST(Counters, InAScrumNoNumberLiesOnAnotherAtAnySizeOfText) {
    const Session session = played(scenario_of("puerco-gordo"), 450);
    const BattleView view = view_of(session.battle(), session.rules(), Viewer::umpire());
    for (const auto& [width, type_size] : {std::pair{740, 12.0}, {560, 15.6}}) {
        QImage image(width, 500, QImage::Format_RGB32);
        QPainter painter(&image);
        MapPainter map(painter, MapFrame::fit(view.table, image.rect()), image.rect(), {.type_size = type_size},
                       liveries_of(view));
        map.forces(view);
        map.labels();
        const std::vector<QRectF>& places = map.number_places();
        ASSERT_EQ(places.size(), map.in_sight(view).size());
        ASSERT_GT(places.size(), 30U);
        for (const QRectF& place : places) {
            EXPECT_GE(place.height(), 12);
            EXPECT_EQ(std::ranges::count_if(places, [&](const QRectF& other) { return other.intersects(place); }), 1);
        }
    }
}

TEST_F(OnTheMap, AClickAnswersWhichUnit) {
    click_at(map, at(76, 17));
    EXPECT_EQ(evening.prompt().moving, UnitNumber(12));
}

TEST_F(OnTheMap, ZoomKeepsThePointUnderTheMouseAndADragPans) {
    const QPoint town = at(90, 44);
    const double scale = map.frame().scale;
    QWheelEvent wheel(town, {}, {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&map, &wheel);
    EXPECT_GT(map.frame().scale, scale * 1.9);
    EXPECT_LE((at(90, 44) - town).manhattanLength(), 2);
    drag(map, town, town - QPoint(40, 30));
    EXPECT_LE((at(90, 44) - town + QPoint(40, 30)).manhattanLength(), 2);
    evening.press(Qt::Key_0, Qt::ControlModifier);
    EXPECT_EQ(at(90, 44), town);
}

TEST_F(OnTheMap, TheTapeDrawsItsLineAndMovesNothing) {
    const QImage before = map.grab().toImage();
    evening.press(Qt::Key_F8);
    drag(map, at(70, 17), at(70, 30));
    EXPECT_NE(map.grab().toImage(), before);
    EXPECT_EQ(off(11, 70, 17), 0);
    evening.press(Qt::Key_F8);
    EXPECT_EQ(map.grab().toImage(), before);
}

}  // namespace
}  // namespace adjutant::ui
