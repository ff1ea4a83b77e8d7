#pragma once

#include "ui/look/drawing.h"
#include "ui/print/print_file.h"

namespace adjutant::ui {

/// Lays the printout out. Throws InputError if there is nothing of that kind to print.
std::vector<Drawing> pages_of(const Session& session, const PrintRequest& request);

/// Whether it can also be written as a web page.
bool is_running_text(Printout what);

}  // namespace adjutant::ui
