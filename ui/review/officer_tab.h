#pragma once

#include <QWidget>
#include <filesystem>

#include "core/view/review.h"
#include "ui/look/parts.h"

class QComboBox;
class QLabel;
class QPushButton;

namespace adjutant::ui {

class BrigadeTable;

/// The officer review: the advice to each side, over its divisions and brigades.
class OfficerTab : public QWidget {
public:
    explicit OfficerTab(QWidget* parent = nullptr);

    std::function<void(BrigadeId)> on_post;
    /// One side's brigades, first to last.
    std::function<void(const std::vector<BrigadeId>&)> on_reorder;
    std::function<void()> on_print;

    void show_review(Review review, const PerSide<Livery>& liveries);
    void set_zoom(double zoom);
    /// The arrows choose a brigade, open it and shut it. With Shift, up and down change its priority, left and right
    /// the order shown, and Enter posts an officer. Returns whether the key was one of these.
    bool take_key(const QKeyEvent& key);
    /// A row for each brigade, or with `entries` for each loss. Throws StorageError.
    void export_csv(const std::filesystem::path& file, bool entries) const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct AdviceCard {
        QWidget* card = nullptr;
        QLabel* heading = nullptr;
        QLabel* advice = nullptr;
    };

    bool by_priority() const;
    void refresh();
    /// Changes places with the brigade `by` rows further down its division, if there is one.
    void shift_priority(int by);
    void offer_export(bool entries);

    Review review_;
    PerSide<Livery> liveries_;
    double zoom_ = 1;
    QComboBox* order_;
    BrigadeTable* table_;
    QLabel* method_;
    PerSide<AdviceCard> cards_;
    std::vector<QPushButton*> shifters_;
};

}  // namespace adjutant::ui
