#pragma once

#include "core/view/sheet.h"
#include "ui/print/print_file.h"

// Which data sheets to print. What was last printed is a fact about this computer, so it is kept with the user's
// settings, and printing never writes to a battle file.
namespace adjutant::ui {

/// Those that the request asks for. Of a changed sheet it keeps whatever shares its piece of paper.
std::vector<BrigadeSheet> chosen_sheets(const Session& session, const PrintRequest& request);

void remember_printed(const Session& session, Viewer viewer, std::span<const BrigadeSheet> sheets);

}  // namespace adjutant::ui
