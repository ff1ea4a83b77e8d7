#pragma once

#include <QString>

#include "ui/look/drawing_view.h"
#include "ui/look/manual.h"

// Windows that only show something to read. Escape closes each, and each deletes itself.
namespace adjutant::ui {

struct Passage {
    QString heading;
    QString text;
};

QWidget* open_passages(QWidget* parent, const QString& title, const std::vector<Passage>& passages);

QWidget* open_about(QWidget* parent);

}  // namespace adjutant::ui
