#pragma once

#include <functional>
#include <memory>

#include "core/report/trends.h"
#include "ui/look/parts.h"

class QChart;
class QChartView;
class QValueAxis;

namespace adjutant::ui {

struct ChartLine {
    QString name;
    QColor color;
    Qt::PenStyle stroke = Qt::SolidLine;
    std::vector<double> values;  ///< At the start, and at the end of each bound.
};

/// Values by bound.
struct LineChart {
    QString title;
    std::vector<ChartLine> lines;
    double top = 0;  ///< The axis reaches at least this.
};

/// The first side's line is solid and the second's dashed.
LineChart trend_chart(const Trend& trend, const BattleView& view, const Theme& colors);

/// A chart with nothing on it yet, in the theme's colours and the product's type.
std::unique_ptr<QChart> blank_chart(const QString& title, const Theme& colors);
/// From 0 to at least `top`, in round steps.
QValueAxis* count_axis(double top, const Theme& colors, int most_ticks = 5);

/// Hovering over a point explains it, and a click on it calls `on_bound`.
std::unique_ptr<QChart> make_chart(const LineChart& chart, const Theme& colors,
                                   const std::function<void(int)>& on_bound = {});

QChartView* make_chart_view(const QString& name);
/// Replaces the view's chart.
void show_chart(QChartView& view, std::unique_ptr<QChart> chart);

/// As lines and text, so that a PDF or an SVG keeps them so.
void paint_chart(QPainter& painter, const QRectF& area, const LineChart& chart, const Theme& colors);

}  // namespace adjutant::ui
