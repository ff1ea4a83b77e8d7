#pragma once

#include <QString>

#include "ui/look/drawing_view.h"

// Windows that only show something to read. Escape closes each, and each deletes itself.
namespace adjutant::ui {

/// Opens a page of the manual, such as "rules/ww2.md", at the heading `topic`.
QWidget* open_manual(QWidget* parent, const QString& page, const QString& topic = {});

struct Passage {
    QString heading;
    QString text;
};

QWidget* open_passages(QWidget* parent, const QString& title, const std::vector<Passage>& passages);

QWidget* open_about(QWidget* parent);

}  // namespace adjutant::ui
