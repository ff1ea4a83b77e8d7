#pragma once

#include <QTreeWidget>

#include "core/view/review.h"
#include "ui/look/parts.h"

namespace adjutant::ui {

/// The review as a tree: each division, its brigades with what is at stake and a chart, and under each its losses.
class BrigadeTable : public QTreeWidget {
public:
    BrigadeTable();

    std::function<void(BrigadeId)> on_post;

    /// Shows the rows in the order that they have. The brigade chosen, and those that are open, stay so.
    void show_review(Review review, const PerSide<Livery>& liveries, double zoom);
    std::optional<BrigadeId> chosen() const;
    /// Chooses the brigade so many further down, or the first if none is chosen.
    void choose_next(int by);
    void open_chosen(bool open);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// How the columns suit the width. A narrow table puts each brigade's stakes and chart under it.
    struct Fit {
        bool narrow = false;
        double zoom = 1;

        bool operator==(const Fit&) const = default;
    };

    Fit fit() const;
    void fill();
    void set_columns();
    void add_brigade(QTreeWidgetItem* division, const ReviewRow& row, const QColor& color, int top);
    QTreeWidgetItem* chosen_item() const;

    Review review_;
    PerSide<Livery> liveries_;
    double zoom_ = 1;
    Fit fit_;
    std::vector<QTreeWidgetItem*> brigades_;
    int chart_column_ = 0;
};

}  // namespace adjutant::ui
