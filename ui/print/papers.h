#pragma once

#include "ui/print/document.h"
#include "ui/print/print_file.h"

// The printouts that are running text.
namespace adjutant::ui {

/// The set-up map with its grid, and on a page of its own each briefing that the viewer may read.
Document set_up_paper(const Session& session, Viewer viewer, std::span<const SeatCode> codes, const PaperLook& look);

/// Enough to finish the battle on paper, or to put the table back.
Document state_paper(const Session& session, Viewer viewer, const PaperLook& look);

/// The officer review, with every loss.
Document review_paper(const Session& session, Viewer viewer, const PaperLook& look);

/// Both sides' officer losses on one page: a line of time for each brigade, and each loss with its fight and its cost.
/// Adds nothing if there are none.
void add_officer_losses(Document& paper, const Session& session, Viewer viewer, const PaperLook& look);

/// The after-action report. The session must outlive it.
Document report_paper(const Session& session, Viewer viewer, const std::string& date, const PaperLook& look);

}  // namespace adjutant::ui
