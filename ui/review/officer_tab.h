#pragma once

#include <QWidget>
#include <filesystem>

#include "core/view/review.h"
#include "ui/look/drawing_view.h"
#include "ui/look/parts.h"

class QChartView;
class QComboBox;

namespace adjutant::ui {

/// The officer review: a row a brigade, which opens to each loss, over a chart for each side.
class OfficerTab : public QWidget {
public:
    explicit OfficerTab(QWidget* parent = nullptr);

    std::function<void(BrigadeId)> on_post;
    /// One side's brigades, first to last.
    std::function<void(const std::vector<BrigadeId>&)> on_reorder;
    std::function<void()> on_print;

    void show_review(Review review, const PerSide<Livery>& liveries);
    void set_zoom(double zoom) { table_->set_zoom(zoom); }
    /// The arrows choose a row, open it and shut it. With Shift, up and down change its priority, and left and right
    /// the order shown. Returns whether the key was one of these.
    bool take_key(const QKeyEvent& key);
    /// A row for each brigade, or with `entries` for each loss. Throws StorageError.
    void export_csv(const std::filesystem::path& file, bool entries) const;

private:
    bool by_priority() const;
    std::vector<const ReviewRow*> rows_of(Side side) const;
    Drawing entries_drawing(const ReviewRow& row, double width) const;
    Drawing side_table(Side side, double width);
    void add_controls(Drawing& line, const std::vector<const ReviewRow*>& rows, std::size_t index);
    void move_cursor(int by);
    /// Changes places with the brigade `by` rows further down its side's order, if there is one.
    void shift_priority(BrigadeId brigade, int by);
    void draw_charts();
    void offer_export(bool entries);

    Review review_;
    PerSide<Livery> liveries_;
    std::optional<BrigadeId> open_;
    std::optional<BrigadeId> cursor_;
    QComboBox* order_;
    DrawingView* table_;
    PerSide<QChartView*> charts_;
};

}  // namespace adjutant::ui
