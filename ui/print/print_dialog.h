#pragma once

#include <QDialog>
#include <QPrinter>
#include <QTimer>

#include "ui/look/drawing.h"
#include "ui/print/print_file.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QListWidget;
class QPrintPreviewWidget;
class QTreeWidget;

namespace adjutant::ui {

/// The paper last printed on, or the one that is usual in the user's country.
Paper chosen_paper();

/// Chooses a printout, previews it, and sends it to a printer or a file. The session must outlive it.
class PrintDialog : public QDialog {
public:
    /// Offers no view that knows more than `viewer`.
    PrintDialog(const Session& session, Viewer viewer, Printout what, QWidget* parent);

    PrintRequest request() const;

private:
    QLayout* make_choices(Printout what);
    void list_units();
    void lay_out();
    void print();
    void save();

    const Session& session_;
    std::vector<Viewer> viewers_;
    std::vector<Drawing> pages_;
    QPrinter printer_{QPrinter::HighResolution};
    QTimer settle_;
    QListWidget* what_;
    QComboBox* whose_;
    QComboBox* paper_;
    QCheckBox* fresh_;
    QTreeWidget* units_;
    QLabel* count_;
    QPrintPreviewWidget* preview_;
};

}  // namespace adjutant::ui
