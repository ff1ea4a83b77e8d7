#pragma once

#include <QTimer>
#include <QWidget>

#include "core/report/trends.h"
#include "ui/review/notes_panel.h"

class QChartView;
class QComboBox;
class QGridLayout;
class QPushButton;
class QSlider;
class QStackedWidget;
class QTabBar;

namespace adjutant::ui {

class MapCanvas;
class SheetsView;

/// Looks back over the battle: a timeline, charts, luck and notes. Only the notes change anything.
class ReviewTab : public QWidget {
public:
    ReviewTab(Session& session, const Act& act, QWidget* parent = nullptr);

    std::function<void()> on_report;

    void refresh(Viewer viewer);
    void set_zoom(double zoom);
    /// Moves the timeline, or changes the charts' subject or the part shown. Returns whether the key was for that.
    bool take_key(const QKeyEvent& key);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QLayout* make_timeline();
    QWidget* make_charts();
    void play(bool on);
    void go_by_bound(bool onward);
    void show_step();
    void list_subjects();
    std::vector<Trend> trends() const;
    void draw_charts();
    void offer_pictures();
    Drawing story_drawing(double width) const;
    Drawing luck_drawing(double width) const;

    Session& session_;
    Viewer viewer_ = Viewer::everyone();
    std::vector<Milestone> milestones_;
    QTimer player_;
    MapCanvas* map_;
    SheetsView* sheets_;
    DrawingView* story_;
    DrawingView* luck_;
    DrawingView* key_;
    NotesPanel* notes_;
    QSlider* slider_;
    QComboBox* subject_;
    QStackedWidget* pages_;
    QTabBar* parts_;
    QGridLayout* chart_grid_ = nullptr;
    QPushButton* play_ = nullptr;
    std::vector<QChartView*> charts_;
};

}  // namespace adjutant::ui
