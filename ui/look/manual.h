#pragma once

#include <QSize>
#include <QString>

class QDialog;
class QWidget;

namespace adjutant::ui {

/// Shows `content` in a window that Escape closes, and that deletes itself.
QDialog* reading_window(QWidget* parent, const QString& title, QWidget* content, QSize size);

/// Opens the manual, which can be searched, on a page such as "rules/ww2.md", at the heading `topic`.
QWidget* open_manual(QWidget* parent, const QString& page, const QString& topic = {});

}  // namespace adjutant::ui
