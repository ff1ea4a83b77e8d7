#include "ui/review/review_tab.h"

#include <QBoxLayout>
#include <QChartView>
#include <QComboBox>
#include <QKeyEvent>
#include <QMenu>
#include <QPushButton>
#include <QSlider>
#include <QStackedWidget>
#include <QTabBar>

#include "core/view/story.h"
#include "ui/desk/sheets_view.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"
#include "ui/map/map_canvas.h"
#include "ui/review/picture.h"
#include "ui/review/tables.h"

namespace adjutant::ui {
namespace {

// What the charts are about, other than a brigade, which is known by its id.
constexpr int both_armies = -1;
constexpr int first_army = -2;
constexpr int second_army = -3;

constexpr int most_trends = 4;
constexpr int milliseconds_a_step = 350;

}  // namespace

ReviewTab::ReviewTab(Session& session, const Act& act, QWidget* parent)
    : QWidget(parent),
      session_(session),
      map_(new MapCanvas),
      sheets_(new SheetsView),
      story_(new DrawingView("The step shown", &Theme::panel, {10, 8, 12, 8})),
      luck_(new DrawingView("Luck", &Theme::panel, {12, 10, 14, 10})),
      key_(new DrawingView("Key to the charts", &Theme::ground, {8, 4, 8, 0})),
      notes_(new NotesPanel(session, act)),
      slider_(new QSlider(Qt::Horizontal)),
      subject_(new QComboBox),
      pages_(new QStackedWidget),
      parts_(new QTabBar) {
    map_->setObjectName("Map at the step shown");
    map_->set_type_size(10);
    auto* top = new QHBoxLayout;
    top->addWidget(map_, 7);
    top->addWidget(story_, 3);
    story_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    parts_->setObjectName("tabs");
    parts_->setAccessibleName("Parts of the review");
    parts_->setFocusPolicy(Qt::NoFocus);
    parts_->setDrawBase(false);
    parts_->setExpanding(false);
    const std::initializer_list<std::pair<QString, QWidget*>> pages{
        {"Charts", make_charts()}, {"Sheets", sheets_}, {"Luck", luck_}, {"Notes", notes_}};
    for (const auto& [name, page] : pages) {
        parts_->addTab(name);
        pages_->addWidget(page);
    }
    pages_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    connect(parts_, &QTabBar::currentChanged, this, [this](int index) {
        pages_->setCurrentIndex(index);
        show_step();
    });
    auto* tools = new QHBoxLayout;
    tools->addWidget(parts_, 1);
    add_button(tools, "Picture", [this] { offer_pictures(); })->setToolTip("Save the map or a chart as PNG or SVG");
    add_button(tools, "Report…", [this] { on_report(); });

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(top, 1);
    column->addLayout(make_timeline());
    column->addLayout(tools);
    column->addWidget(pages_, 1);
    story_->set_layout([this](QSizeF room) { return story_drawing(room.width()); });
    luck_->set_layout([this](QSizeF room) { return luck_drawing(room.width()); });
}

QLayout* ReviewTab::make_timeline() {
    auto* row = new QHBoxLayout;
    play_ = add_button(row, "Play", [this] { play(!player_.isActive()); });
    add_button(row, "‹", [this] { slider_->setValue(slider_->value() - 1); })->setAccessibleName("Step back");
    row->addWidget(slider_, 1);
    add_button(row, "›", [this] { slider_->setValue(slider_->value() + 1); })->setAccessibleName("Step on");
    slider_->setAccessibleName("Timeline");
    slider_->setObjectName("Timeline");
    slider_->setFocusPolicy(Qt::NoFocus);
    slider_->setRange(0, 0);
    connect(slider_, &QSlider::valueChanged, this, &ReviewTab::show_step);
    connect(&player_, &QTimer::timeout, this, [this] {
        slider_->setValue(slider_->value() + 1);
        if (slider_->value() == slider_->maximum()) play(false);
    });
    return row;
}

QWidget* ReviewTab::make_charts() {
    auto* page = new QWidget;
    chart_grid_ = new QGridLayout;
    for (int i = 0; i < most_trends; ++i) {
        charts_.push_back(make_chart_view("Chart " + QString::number(i + 1)));
        chart_grid_->addWidget(charts_.back(), 0, i);
    }
    subject_->setAccessibleName("What the charts are about");
    subject_->setObjectName("What the charts are about");
    subject_->setFocusPolicy(Qt::NoFocus);
    subject_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(subject_, &QComboBox::activated, this, &ReviewTab::draw_charts);
    key_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    key_->set_least_zoom(0.6);
    auto* row = new QHBoxLayout;
    row->addWidget(subject_, 1);
    row->addWidget(key_, 1);
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->addLayout(row);
    column->addLayout(chart_grid_, 1);
    return page;
}

void ReviewTab::refresh(Viewer viewer) {
    viewer_ = viewer;
    milestones_ = milestones_of(session_, viewer);
    const QSignalBlocker quiet(slider_);
    const bool at_end = slider_->value() == slider_->maximum();
    slider_->setMaximum(session_.head());
    if (at_end) slider_->setValue(session_.head());
    show_step();
    list_subjects();
    draw_charts();
    luck_->refresh();
    notes_->refresh();
}

void ReviewTab::set_zoom(double zoom) {
    for (DrawingView* view : {story_, luck_, key_}) view->set_zoom(zoom);
    sheets_->set_zoom(zoom);
}

bool ReviewTab::take_key(const QKeyEvent& key) {
    switch (key.key()) {
    case Qt::Key_Left:
    case Qt::Key_Right: {
        const int by = key.key() == Qt::Key_Left ? -1 : 1;
        key.modifiers().testFlag(Qt::ShiftModifier) ? parts_->setCurrentIndex(parts_->currentIndex() + by)
                                                    : slider_->setValue(slider_->value() + by);
        return true;
    }
    case Qt::Key_Up:
    case Qt::Key_Down:
        if (key.modifiers().testFlag(Qt::ShiftModifier)) {
            go_by_bound(key.key() == Qt::Key_Down);
            return true;
        }
        subject_->setCurrentIndex(
            std::clamp(subject_->currentIndex() + (key.key() == Qt::Key_Up ? -1 : 1), 0, subject_->count() - 1));
        draw_charts();
        return true;
    case Qt::Key_PageUp:
    case Qt::Key_PageDown: go_by_bound(key.key() == Qt::Key_PageDown); return true;
    case Qt::Key_Home: slider_->setValue(0); return true;
    case Qt::Key_End: slider_->setValue(slider_->maximum()); return true;
    default: return false;
    }
}

void ReviewTab::go_by_bound(bool onward) {
    const int now = slider_->value();
    int nearest = onward ? slider_->maximum() : 0;
    for (const Milestone& milestone : milestones_) {
        if (onward && milestone.step > now) nearest = std::min(nearest, milestone.step);
        if (!onward && milestone.step < now) nearest = std::max(nearest, milestone.step);
    }
    slider_->setValue(nearest);
}

void ReviewTab::resizeEvent(QResizeEvent* /*event*/) {
    const int across = height() < 560 * look().text_scale ? most_trends : 2;
    for (int index = 0; QChartView * chart : charts_) {
        chart_grid_->removeWidget(chart);
        chart_grid_->addWidget(chart, index / across, index % across);
        ++index;
    }
}

void ReviewTab::hideEvent(QHideEvent* /*event*/) {
    play(false);
}

void ReviewTab::play(bool on) {
    if (on && slider_->value() == slider_->maximum()) slider_->setValue(0);
    on ? player_.start(milliseconds_a_step) : player_.stop();
    play_->setText(on ? "Pause" : "Play");
}

void ReviewTab::show_step() {
    Position position = session_.position_at(slider_->value());
    // What is hidden now stays hidden in the past, or the timeline would show where it stood.
    for (Unit& unit : position.battle.units) {
        if (session_.battle().units.has(unit.id) && session_.battle()[unit.id].hidden) unit.hidden = true;
    }
    map_->show_view(view_of(position.battle, *position.rules, viewer_));
    if (pages_->currentWidget() == sheets_) sheets_->show_position(std::move(position), map_->view(), viewer_);
    story_->refresh();
}

Drawing ReviewTab::story_drawing(double width) const {
    Drawing drawing(width);
    const int step = std::min(slider_->value(), session_.head());
    drawing.add(caption_drawing(QString("Step %1 of %2").arg(QString::number(step), QString::number(session_.head())),
                                width, theme()));
    if (step == 0) {
        drawing.add("Before set-up", {14, theme().ink, true});
        return drawing;
    }
    const StepRecord& record = session_.steps()[static_cast<std::size_t>(step - 1)];
    drawing.add(qs(when_of(record, session_.battle(), session_.rules())), {14, theme().ink, true});
    for (const std::string& line : story_of(record, viewer_)) drawing.add(shown(line), {12, theme().ink}, 3);
    return drawing;
}

Drawing ReviewTab::luck_drawing(double width) const {
    const PerSide<Livery> liveries = liveries_of(map_->view());
    std::vector<Drawing> halves;
    for (const Side side : both_sides) {
        const Luck luck = luck_of(session_.steps(), side, viewer_);
        Drawing half(width < 560 ? width : width / 2 - 10);
        draw_plate(half, {0, 0, half.width(), 22}, liveries[side], qs(session_.battle()[side].name), 13);
        half.add(qs(luck.verdict), {13, theme().ink}, 6);
        if (!luck.kinds.empty()) half.add(grid_drawing(luck_table(luck), half.width(), theme(), 12, true), 6);
        halves.push_back(std::move(half));
    }
    Drawing drawing = flowed(halves, width, {20, 12});
    drawing.add(
        "Each throw is set against its own exact odds, and ± is one standard deviation. Every throw counts alike, "
        "so this cannot say whether the luck came when it mattered.",
        {12, theme().muted}, 10);
    return drawing;
}

void ReviewTab::list_subjects() {
    const QVariant chosen = subject_->currentData();
    subject_->clear();
    subject_->addItem("Both sides", both_armies);
    for (const Side side : both_sides) {
        const SideView& army = milestones_.back().view.sides[side];
        subject_->addItem(qs(army.name), side == Side::first ? first_army : second_army);
        for (const BrigadeView& brigade : army.brigades)
            subject_->addItem(qs(army.name + " · " + brigade.name), brigade.id.value);
    }
    subject_->setCurrentIndex(std::max(0, subject_->findData(chosen)));
}

std::vector<Trend> ReviewTab::trends() const {
    const int subject = subject_->currentData().toInt();
    if (subject >= 0) return trends_of(milestones_, BrigadeId(subject));
    std::vector<Trend> trends = trends_of(milestones_);
    for (Trend& trend : trends) {
        if (subject != both_armies) trend.values[subject == first_army ? Side::second : Side::first].clear();
    }
    return trends;
}

void ReviewTab::draw_charts() {
    const std::vector<Trend> all = trends();
    const auto go_to = [this](int bound) { slider_->setValue(milestones_[static_cast<std::size_t>(bound)].step); };
    for (std::size_t i = 0; i < charts_.size(); ++i) {
        charts_[i]->setVisible(i < all.size());
        if (i >= all.size()) continue;
        const LineChart chart = trend_chart(all[i], milestones_.back().view, theme());
        charts_[i]->setAccessibleName(chart.title + " by bound");
        show_chart(*charts_[i], make_chart(chart, theme(), go_to));
        if (i == 0) key_->set_layout([chart](QSizeF room) { return chart_key(chart.lines, room.width(), theme()); });
    }
}

void ReviewTab::offer_pictures() {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [&](const QString& name, const Drawing& picture) {
        const QString file = file_stem(session_.battle().title + ' ' + name.toLower().toStdString());
        menu->addAction(as_caption(name) + "…", this, [=, this] { offer_to_save(this, picture, file); });
    };
    Drawing map = map_picture(map_->view(), mm(240));
    map.add(marks_key({&map_->view(), 1}, map.width(), true), mm(2));
    offer("Map", map);
    for (const Trend& trend : trends()) {
        offer(qs(trend.title), chart_picture(trend_chart(trend, map_->view(), paper_theme()), {mm(140), mm(80)}));
    }
    menu->popup(QCursor::pos());
}

}  // namespace adjutant::ui
