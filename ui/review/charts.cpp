#include "ui/review/charts.h"

#include <QChart>
#include <QChartView>
#include <QCoreApplication>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QToolTip>
#include <QValueAxis>
#include <algorithm>
#include <cmath>

#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

/// Paper has one size of type, whatever the screen's.
double chart_type(const Theme& colors, double size) {
    return &colors == &paper_theme() ? size : size * look().text_scale;
}

Qt::PenStyle stroke_of(Side side) {
    return side == Side::first ? Qt::SolidLine : Qt::DashLine;
}

void explain_points(QLineSeries& series, const QString& title, const ChartLine& line,
                    const std::function<void(int)>& on_bound) {
    const auto bound_at = [last = count_of(line.values) - 1](QPointF point) {
        return std::clamp(qRound(point.x()), 0, last);
    };
    QObject::connect(&series, &QLineSeries::hovered, &series, [=](QPointF point, bool over) {
        if (!over) return QToolTip::hideText();
        const auto bound = static_cast<std::size_t>(bound_at(point));
        const auto number = [](double value) { return QString::number(std::round(value * 10) / 10); };
        QString text = line.name + '\n' + title + ": " + number(line.values[bound]);
        text += bound == 0 ? " at the start"
                           : " after bound " + QString::number(bound) + ", from " + number(line.values[bound - 1]);
        QToolTip::showText(QCursor::pos(), as_tooltip(text + (on_bound ? "\nClick to see the battle then." : "")));
    });
    if (on_bound)
        QObject::connect(&series, &QLineSeries::clicked, &series, [=](QPointF point) { on_bound(bound_at(point)); });
}

}  // namespace

LineChart trend_chart(const Trend& trend, const BattleView& view, const Theme& colors) {
    LineChart chart{qs(trend.title)};
    for (const Side side : both_sides) {
        if (trend.values[side].empty()) continue;
        chart.lines.push_back({qs(view.sides[side].name), legible(liveries_of(view)[side].color, colors),
                               stroke_of(side), trend.values[side]});
    }
    return chart;
}

std::unique_ptr<QChart> blank_chart(const QString& title, const Theme& colors) {
    auto chart = std::make_unique<QChart>();
    // Qt Charts reads every title and name as markup.
    chart->setTitle(title.toHtmlEscaped());
    chart->setTitleFont(typeface(chart_type(colors, 12), true));
    chart->setTitleBrush(colors.ink);
    chart->setBackgroundBrush(colors.panel);
    chart->setBackgroundPen(Qt::NoPen);
    chart->setBackgroundRoundness(6);
    chart->setMargins({2, 2, 8, 2});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    chart->legend()->hide();
    return chart;
}

QValueAxis* count_axis(double top, const Theme& colors, int most_ticks) {
    double step = 1;
    for (int i = 0; top / step > most_ticks; ++i) step *= i % 3 == 1 ? 2.5 : 2;
    auto* axis = new QValueAxis;
    axis->setRange(0, std::max(top, 1.0));
    axis->setTickType(QValueAxis::TicksDynamic);
    axis->setTickInterval(step);
    axis->setLabelFormat("%.0f");
    axis->setTruncateLabels(false);
    axis->setLabelsFont(typeface(chart_type(colors, 10)));
    axis->setLabelsColor(colors.muted);
    axis->setTitleFont(typeface(chart_type(colors, 10)));
    axis->setTitleBrush(colors.muted);
    axis->setGridLinePen(QPen(blend(colors.rule, colors.panel, 0.3), 0.7));
    axis->setLineVisible(false);
    return axis;
}

std::unique_ptr<QChart> make_chart(const LineChart& chart, const Theme& colors,
                                   const std::function<void(int)>& on_bound) {
    double top = chart.top;
    int bounds = 1;
    for (const ChartLine& line : chart.lines) {
        for (const double value : line.values) top = std::max(top, value);
        bounds = std::max(bounds, count_of(line.values) - 1);
    }
    std::unique_ptr<QChart> made = blank_chart(chart.title, colors);
    QValueAxis* across = count_axis(bounds, colors, 10);
    QValueAxis* up = count_axis(top, colors);
    across->setRange(-0.15, bounds + 0.15);
    across->setGridLineVisible(false);
    up->setRange(-up->max() * 0.09, up->max() * 1.09);
    made->addAxis(across, Qt::AlignBottom);
    made->addAxis(up, Qt::AlignLeft);
    for (const ChartLine& line : chart.lines) {
        if (line.values.empty()) continue;
        auto* series = new QLineSeries;
        for (std::size_t bound = 0; bound < line.values.size(); ++bound)
            series->append(static_cast<double>(bound), line.values[bound]);
        made->addSeries(series);
        series->setName(line.name.toHtmlEscaped());
        series->setPen(QPen(line.color, 2, line.stroke));
        series->setPointsVisible(true);
        series->setMarkerSize(2.5);
        series->attachAxis(across);
        series->attachAxis(up);
        explain_points(*series, chart.title, line, on_bound);
    }
    return made;
}

QChartView* make_chart_view(const QString& name) {
    auto* view = new QChartView;
    view->setAccessibleName(name);
    view->setObjectName(name);
    view->setRenderHint(QPainter::Antialiasing);
    view->setFocusPolicy(Qt::NoFocus);
    view->setMinimumSize(100, 40);
    view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    return view;
}

void show_chart(QChartView& view, std::unique_ptr<QChart> chart) {
    QChart* old = view.chart();
    view.setChart(chart.release());
    // Later, because a click on the old chart may be what led here.
    old->setParent(&view);
    old->deleteLater();
}

void paint_chart(QPainter& painter, const QRectF& area, const LineChart& chart, const Theme& colors) {
    QGraphicsScene scene;
    QChart* made = make_chart(chart, colors).release();
    scene.addItem(made);
    // Qt Charts drops whichever labels would touch, which leaves a low chart's scale uneven.
    auto* up = static_cast<QValueAxis*>(made->axes(Qt::Vertical).front());
    if (constexpr double room_a_label = 28; up->max() / up->tickInterval() * room_a_label > area.height())
        up->setTickInterval(up->tickInterval() * 2);
    // It draws a broken line as a path, and would fill it with whatever brush the page last used.
    painter.setBrush(Qt::NoBrush);
    made->setGeometry({{}, area.size()});
    made->layout()->activate();
    scene.render(&painter, area, {{}, area.size()});
}

}  // namespace adjutant::ui
