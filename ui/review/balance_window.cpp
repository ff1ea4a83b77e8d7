#include "ui/review/balance_window.h"

#include <QBarCategoryAxis>
#include <QBarSeries>
#include <QBarSet>
#include <QBoxLayout>
#include <QChartView>
#include <QDialog>
#include <QHorizontalStackedBarSeries>
#include <QLabel>
#include <QLineSeries>
#include <QProgressBar>
#include <QPushButton>
#include <QScreen>
#include <QSpinBox>
#include <QStackedBarSeries>
#include <QValueAxis>
#include <cmath>

#include "core/opponent/simulate/simulate.h"
#include "ui/look/background_task.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"
#include "ui/review/charts.h"

namespace adjutant::ui {
namespace {

struct Bar {
    QString name;
    double value = 0;
    std::optional<Side> side;
};

/// The Wilson interval at 95%, which stays honest near 0 and 1.
std::pair<double, double> margin_of_error(int wins, int battles) {
    constexpr double z = 1.96;
    const double middle = (wins + z * z / 2) / (battles + z * z);
    const double half = z * std::sqrt(1.0 * wins * (battles - wins) / battles + z * z / 4) / (battles + z * z);
    return {std::max(0.0, middle - half), std::min(1.0, middle + half)};
}

std::unique_ptr<QChart> bar_chart(const QString& title, const std::vector<Bar>& bars, const Battle& battle, bool lying,
                                  double top = 0) {
    const Theme& colors = theme();
    QAbstractBarSeries* series =
        lying ? static_cast<QAbstractBarSeries*>(new QHorizontalStackedBarSeries) : new QStackedBarSeries;
    for (const std::optional<Side> side : {std::optional<Side>(), {Side::first}, {Side::second}}) {
        auto* set = new QBarSet({});
        for (const Bar& bar : bars) set->append(bar.side == side ? bar.value : 0);
        const Livery livery = side ? livery_of(*side, legible(side_color(*side, battle[*side].color), colors))
                                   : Livery{colors.accent, colors.accent};
        set->setBrush(blend(livery.fill, livery.color, 0.45));
        set->setPen(Qt::NoPen);
        series->append(set);
    }
    series->setBarWidth(0.7);
    auto* names = new QBarCategoryAxis;
    for (const Bar& bar : bars) {
        // The axis drops a name that it has already.
        QString name = bar.name.toHtmlEscaped();
        while (names->categories().contains(name)) name += u'\u200b';
        names->append(name);
        top = std::max(top, bar.value * 1.05);
    }
    names->setLabelsFont(typeface(11 * look().text_scale));
    names->setLabelsColor(colors.ink);
    names->setGridLineVisible(false);
    names->setTruncateLabels(false);
    QValueAxis* values = count_axis(top, colors);
    const double most = values->max();

    std::unique_ptr<QChart> chart = blank_chart(title, colors);
    chart->addSeries(series);
    chart->addAxis(names, lying ? Qt::AlignLeft : Qt::AlignBottom);
    chart->addAxis(values, lying ? Qt::AlignBottom : Qt::AlignLeft);
    series->attachAxis(names);
    series->attachAxis(values);
    values->setRange(0, most);
    return chart;
}

class BalanceWindow : public QDialog {
public:
    BalanceWindow(Position from, QWidget* parent) : QDialog(parent), from_(std::move(from)) {
        setWindowTitle("Balance: " + qs(from_.battle.title));
        setObjectName("Balance");
        setAttribute(Qt::WA_DeleteOnClose);
        battles_->setRange(10, 1'000'000);
        battles_->setSingleStep(100);
        battles_->setValue(500);
        battles_->setSuffix(" battles");
        battles_->setAccessibleName("How many battles");
        progress_->setAccessibleName("Battles played");
        progress_->setFormat("%v of %m");
        summary_->setObjectName("Summary");
        summary_->setFont(typeface(15 * look().text_scale, true));

        auto* row = new QHBoxLayout;
        row->addWidget(battles_);
        run_ = add_button(row, "Run", [this] { task_.running() ? task_.cancel() : start(); });
        row->addWidget(progress_, 1);
        auto* grid = new QGridLayout;
        grid->addWidget(wins_, 0, 0);
        grid->addWidget(lengths_, 1, 0);
        grid->addWidget(losses_, 0, 1, 2, 1);
        grid->setColumnStretch(0, 2);
        grid->setColumnStretch(1, 3);
        auto* column = new QVBoxLayout(this);
        column->addLayout(row);
        column->addWidget(summary_);
        column->addWidget(
            plain_label("This measures computer play. The computer commands both sides, and people will find plans "
                        "that it does not.",
                        true));
        column->addLayout(grid, 1);
        for (QChartView* view : {wins_, lengths_, losses_}) show_chart(*view, blank_chart({}, theme()));
        resize(QSize(920, 620).boundedTo(screen()->availableSize() * 0.92));
        start();
    }

private:
    void start() {
        progress_->setValue(0);
        progress_->setRange(0, battles_->value());
        run_->setText("Cancel");
        summary_->setText("Playing…");
        const auto work = [this, plan = SimulationPlan{.battles = battles_->value(), .seed = ++runs_}] {
            return simulate(from_, plan, [&](int done) {
                if (done % (plan.battles / 500 + 1) == 0) task_.post([this, done] { progress_->setValue(done); });
                return !task_.cancelled();
            });
        };
        task_.start(work, [this](const std::shared_future<SimulationResult>& result) {
            run_->setText("Run");
            summary_->setText("No battle was finished.");
            attempt(this, "The battles could not be played", [&] { show_result(result.get()); });
        });
    }

    void show_result(const SimulationResult& result) {
        progress_->setValue(result.battles);
        if (result.battles == 0) return;
        QStringList shares;
        for (const Side side : both_sides) {
            const auto [low, high] = margin_of_error(result.wins[side], result.battles);
            shares << QString("%1 %2 (%3 to %4)")
                          .arg(qs(from_.battle[side].name), percent(1.0 * result.wins[side] / result.battles),
                               percent(low), percent(high));
        }
        summary_->setText(QString("Of %1 battles: %2, drawn %3. They lasted %4 bounds on average.")
                              .arg(QString::number(result.battles), shares.join(", "),
                                   percent(1.0 * result.draws / result.battles),
                                   QString::number(result.mean_bounds(), 'f', 1)));
        show_wins(result);
        std::vector<Bar> lengths;
        for (std::size_t bound = 1; bound < result.ended_in.size(); ++bound) {
            lengths.push_back({QString::number(bound), 100.0 * result.ended_in[bound] / result.battles});
        }
        show_chart(*lengths_, bar_chart("Battles that ended in each bound, %", lengths, from_.battle, false));
        show_losses(result);
    }

    void show_wins(const SimulationResult& result) {
        const std::array counts{result.wins.first, result.draws, result.wins.second};
        std::vector<Bar> bars{{abridged(from_.battle.sides.first.name, 20), 0, Side::first},
                              {"Drawn"},
                              {abridged(from_.battle.sides.second.name, 20), 0, Side::second}};
        for (std::size_t i = 0; i < bars.size(); ++i) bars[i].value = 100.0 * counts[i] / result.battles;
        std::unique_ptr<QChart> chart =
            bar_chart("Wins, %, with the 95% margin of error", bars, from_.battle, false, 100);
        for (double x = 0; const int count : counts) {
            const auto [low, high] = margin_of_error(count, result.battles);
            auto* whisker = new QLineSeries;
            whisker->append({{x - 0.1, low * 100},
                             {x + 0.1, low * 100},
                             {x, low * 100},
                             {x, high * 100},
                             {x - 0.1, high * 100},
                             {x + 0.1, high * 100}});
            chart->addSeries(whisker);
            whisker->setPen(QPen(theme().ink, 1.5));
            for (QAbstractAxis* axis : chart->axes()) whisker->attachAxis(axis);
            ++x;
        }
        show_chart(*wins_, std::move(chart));
    }

    void show_losses(const SimulationResult& result) {
        constexpr std::size_t most_bars = 18;
        // Qt Charts gives names two fifths of the width, and clips what is longer.
        const double room = losses_->width() * 0.36;
        const QFontMetricsF metrics(typeface(11 * look().text_scale));
        std::vector<Bar> bars;
        for (const Brigade& brigade : from_.battle.brigades) {
            if (brigade.id.index() >= result.losses.size()) continue;
            bars.push_back({metrics.elidedText(qs(brigade.name + " (" + from_.battle[brigade.side].name + ")"),
                                               Qt::ElideMiddle, room),
                            static_cast<double>(result.losses[brigade.id.index()]) / result.battles, brigade.side});
        }
        std::ranges::stable_sort(bars, std::greater(), &Bar::value);
        const QString title =
            qs(result.loss_label) + " in a battle" + (bars.size() > most_bars ? ": the worst hit" : "");
        bars.resize(std::min(bars.size(), most_bars));
        std::ranges::reverse(bars);
        show_chart(*losses_, bar_chart(title, bars, from_.battle, true));
    }

    const Position from_;
    std::uint64_t runs_ = 0;
    BackgroundTask task_;
    QSpinBox* battles_ = new QSpinBox;
    QProgressBar* progress_ = new QProgressBar;
    QLabel* summary_ = plain_label({}, true);
    QPushButton* run_ = nullptr;
    QChartView* wins_ = make_chart_view("Wins");
    QChartView* lengths_ = make_chart_view("Length of the battles");
    QChartView* losses_ = make_chart_view("Losses by brigade");
};

}  // namespace

QWidget* open_balance_window(Position from, QWidget* parent) {
    auto* window = new BalanceWindow(std::move(from), parent);
    window->show();
    return window;
}

}  // namespace adjutant::ui
