#include "ui/review/course_chart.h"

#include <QPainter>
#include <algorithm>

namespace adjutant::ui {
namespace {

/// A row of small triangles about `centre`, stacked upward.
void mark_changes(QPainter& painter, QPointF centre, int count, double size, bool down, const QColor& color) {
    constexpr int most = 4;
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    for (int mark = 0; mark < std::min(count, most); ++mark) {
        const QPointF at = centre - QPointF(0, mark * size * 1.9);
        const double point = down ? size * 0.85 : -size * 0.85;
        painter.drawPolygon(QPolygonF{at + QPointF(-size, -point), at + QPointF(size, -point), at + QPointF(0, point)});
    }
}

}  // namespace

int highest_standing(const Review& review) {
    int top = 1;
    for (const ReviewRow& row : review.rows)
        top = std::max(top, std::ranges::max(row.course, {}, &HalfBound::standing).standing);
    return top;
}

Drawing course_chart(std::span<const HalfBound> course, int top, QSizeF size, const QColor& color,
                     const Theme& colors) {
    const bool numbered = size.height() >= 60;
    const double mark = numbered ? 3.2 : 2.6;
    const QRectF plot = QRectF({}, size).adjusted(numbered ? 17 : 1, mark * 2.4, -mark - 1, numbered ? -13 : -2);
    const int halves = std::max(2, count_of(course) - 1);
    const auto at = [=](double half, int standing) {
        return QPointF(plot.left() + plot.width() * half / halves, plot.bottom() - plot.height() * standing / top);
    };
    Drawing chart(size.width());
    const Type small{9, colors.muted, false, Qt::AlignHCenter};
    const int bounds_a_label = halves / 24 + 1;
    for (int half = 0; half < halves; half += 2) {
        const QRectF bound(at(half, top), at(std::min(half + 2, halves), 0));
        if (half % 4 == 0) chart.box(bound, colors.dark ? QColor(255, 255, 255, 14) : QColor(0, 0, 0, 11));
        if (numbered && half / 2 % bounds_a_label == 0)
            chart.label({bound.center().x() - 10, plot.bottom() + 1, 20, 12}, QString::number(half / 2 + 1), small);
    }
    chart.line(plot.bottomLeft(), plot.bottomRight(), colors.muted, 0.6);
    for (const int standing : {0, top}) {
        if (numbered)
            chart.label({0, at(0, standing).y() - 6, 14, 12}, QString::number(standing), small.aligned(Qt::AlignRight));
    }
    const QColor loss = &colors == &paper_theme() ? QColor(Qt::black) : colors.warning;
    chart.painting(
        {{}, size}, [=, points = std::vector(course.begin(), course.end())](QPainter& painter, const QRectF& area) {
            painter.translate(area.topLeft());
            // Each change is drawn in the middle of its half-bound.
            QPolygonF steps{at(0, points.front().standing)};
            for (int half = 1; half < count_of(points); ++half) {
                const int standing = points[static_cast<std::size_t>(half)].standing;
                steps << QPointF(at(half - 0.5, 0).x(), steps.back().y()) << at(half - 0.5, standing);
            }
            steps << at(std::max(1, count_of(points) - 1), points.back().standing);
            QColor wash = color;
            wash.setAlpha(45);
            painter.setPen(Qt::NoPen);
            painter.setBrush(wash);
            painter.drawPolygon(QPolygonF(steps) << QPointF(steps.back().x(), plot.bottom()) << plot.bottomLeft());
            painter.setPen(QPen(color, 1.6, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
            painter.drawPolyline(steps);
            for (int half = 1; half < count_of(points); ++half) {
                const auto [standing, losses, gains] = points[static_cast<std::size_t>(half)];
                const QPointF foot(at(half - 0.5, 0).x(), plot.bottom() - mark * 1.3);
                mark_changes(painter, foot, losses, mark, true, loss);
                mark_changes(painter, {foot.x(), mark}, std::min(gains, 1), mark, false, color);
            }
        });
    return chart;
}

QString course_in_words(std::span<const HalfBound> course) {
    QStringList standings;
    for (const HalfBound& half : course) standings << QString::number(half.standing);
    return standings.join(", ");
}

}  // namespace adjutant::ui
