#pragma once

#include <QDialog>
#include <QPrinter>
#include <QTimer>

#include "ui/print/print_job.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QFormLayout;
class QLineEdit;
class QListWidget;
class QProgressBar;
class QPushButton;
class QTreeWidget;

namespace adjutant::ui {

class PagePreview;

/// The paper last printed on, or the one that is usual in the user's country.
Paper chosen_paper();

/// The pages of `count` that the printer's dialog asked for, in the order asked. From then on the printer is to
/// choose none itself.
std::vector<int> take_page_choice(QPrinter& printer, int count);

/// Chooses a printout, previews it, and sends it to a printer or a file. The session must outlive it.
class PrintDialog : public QDialog {
public:
    /// Offers no view that knows more than `viewer`.
    PrintDialog(const Session& session, Viewer viewer, Printout what, QWidget* parent,
                std::vector<SeatCode> codes = {});

    PrintRequest request() const;

private:
    QLayout* make_choices(Printout what);
    void list_units();
    void start_job();
    /// Lays out what it can in a moment, so that the window stays alive.
    void continue_job();
    void show_count();
    /// Runs `work` under a progress box that can cancel it. Returns whether it was finished.
    bool with_progress(const QString& failure, const std::function<bool(const PrintProgress&)>& work);
    void print();
    void save();

    const Session& session_;
    std::vector<SeatCode> codes_;
    std::vector<Viewer> viewers_;
    std::unique_ptr<PrintJob> job_;
    QTimer settle_;
    QTimer worker_;
    QFormLayout* form_;
    QListWidget* what_;
    QComboBox* whose_;
    QComboBox* paper_;
    QComboBox* size_;
    QLineEdit* date_;
    QCheckBox* fresh_;
    QCheckBox* changed_;
    QCheckBox* plain_;
    QCheckBox* one_sided_;
    QTreeWidget* units_;
    QLabel* count_;
    QProgressBar* progress_;
    QPushButton* stop_ = nullptr;
    PagePreview* preview_;
};

}  // namespace adjutant::ui
