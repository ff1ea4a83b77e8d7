#pragma once

#include <QSize>
#include <QString>
#include <filesystem>
#include <functional>
#include <optional>

#include "core/model/length.h"

class QComboBox;
class QDoubleSpinBox;
class QKeySequence;
class QLabel;
class QLayout;
class QLineEdit;
class QMenu;
class QPushButton;
class QScrollArea;
class QSpinBox;
class QWidget;

// Controls that tell `changed` what the user has chosen. Each has `name` as its accessible and object name, and
// leaves the mouse wheel to the form around it.
namespace adjutant::ui::editor {

void name_widget(QWidget* widget, const QString& name);

QLineEdit* name_box(const QString& name, const QString& text, std::function<void(const std::string&)> changed);
QWidget* prose_box(const QString& name, const QString& text, int lines,
                   std::function<void(const std::string&)> changed);
QSpinBox* number_box(const QString& name, int value, int least, int most, std::function<void(int)> changed);
/// The usual ones, inches first, and `own` if it is none of them.
std::vector<Measure> measures_with(Measure own);
QStringList measure_names(std::span<const Measure> measures);

/// In the measure that is in force.
QDoubleSpinBox* length_box(const QString& name, Length value, Length least, Length most,
                           std::function<void(Length)> changed);
QComboBox* choice_box(const QString& name, const QStringList& choices, int chosen, std::function<void(int)> changed);
QWidget* tick_box(const QString& name, const QString& caption, bool ticked, std::function<void(bool)> changed);

/// As large as `wanted`, or as the screen allows.
void size_window(QWidget* window, QSize wanted);

/// Adds a button that drops a menu down.
QMenu* add_menu_button(QLayout* layout, const QString& caption);
QPushButton* with_keys(QPushButton* button, const QKeySequence& keys);

/// Makes it the one button of its window that stands out.
void make_primary(QPushButton* button);

QLabel* heading_label(const QString& text);
/// Small print, which wraps.
QLabel* muted_label(const QString& text = {});
QLabel* warning_label();

/// Shows `page` in place of the last, which may be the one whose control asked for this.
void replace_page(QScrollArea* area, QWidget* page);

/// "melee.volley_chance" reads "Melee: volley chance".
QString key_as_words(std::string_view key);

}  // namespace adjutant::ui::editor
