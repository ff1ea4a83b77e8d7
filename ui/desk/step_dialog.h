#pragma once

#include <QDialog>
#include <functional>

#include "core/play/amending/amending.h"

class QComboBox;
class QVBoxLayout;
class QLineEdit;
class QPushButton;

namespace adjutant::ui {

class AmendmentPreview;

/// A past step with its working, and the form that amends it. Nothing is stored until Amend is pressed.
class StepDialog : public QDialog {
public:
    /// Throws InputError if the story has no such step.
    StepDialog(const Session& session, StepId step, Viewer viewer, QWidget* parent);

    std::function<void(const Amendment&)> on_amend;
    std::function<void()> on_go_back;

private:
    QWidget* make_record(const StepRecord& record);
    QWidget* make_form();
    void add_field(QVBoxLayout& rows, std::size_t index);
    void choose_kind();
    void take_fields();
    void try_out();

    const Session& session_;
    Viewer viewer_;
    Amendment amendment_;
    StepForm original_;
    StepForm edited_;
    QString why_no_form_;
    QComboBox* kind_;
    QWidget* fields_;
    QLineEdit* line_;
    AmendmentPreview* preview_;
    QPushButton* amend_ = nullptr;
};

}  // namespace adjutant::ui
