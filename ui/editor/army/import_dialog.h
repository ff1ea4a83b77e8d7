#pragma once

#include <QDialog>

#include "core/army/army_list.h"
#include "ui/editor/scenario/scenario_draft.h"

class QComboBox;
class QLabel;
class QListWidget;
class QPlainTextEdit;
class QPushButton;
class QScrollArea;
class QSpinBox;
class QTableWidget;

namespace adjutant::ui::editor {

/// Shows how an army list is being read, lets the user correct that, and puts its units into the draft.
class ImportDialog final : public QDialog {
public:
    ImportDialog(QWidget* parent, ScenarioDraft& draft);

private:
    QLayout* source_row();
    QLayout* reading_row();
    QLayout* button_row();
    void load_file(const std::filesystem::path& file);
    void load(const std::function<army::Workbook()>& read);
    void find_columns(army::LayoutHints hints);
    void set_role(std::size_t column, army::Role role);
    void show_cells();
    void set_kind(int choice);
    /// Of a line of either table.
    std::size_t row_at(int line) const;
    QLayout* tables_row();
    void show_readings();
    QLayout* kind_row();
    /// `afresh` when the words and the brigades may be other ones.
    void read_list(bool afresh);
    void show_words();
    void show_groups();
    void tick_all(Qt::CheckState state);
    void take_units();

    ScenarioDraft& draft_;
    std::filesystem::path file_;
    army::Workbook values_;
    army::Layout layout_;
    army::ImportOptions options_;
    army::ImportedList list_;
    QComboBox* sheet_ = nullptr;
    QSpinBox* header_row_ = nullptr;
    QSpinBox* scale_ = nullptr;
    QSpinBox* first_row_ = nullptr;
    QComboBox* encoding_ = nullptr;
    QComboBox* kind_ = nullptr;
    QComboBox* destination_ = nullptr;
    QPushButton* import_ = nullptr;
    QTableWidget* cells_;
    QTableWidget* readings_;
    QScrollArea* words_;
    QListWidget* groups_;
    QPlainTextEdit* notes_;
    QLabel* source_;
    QLabel* warning_;
};

}  // namespace adjutant::ui::editor
