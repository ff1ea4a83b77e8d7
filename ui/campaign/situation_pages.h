#pragma once

#include "core/campaign/reports/papers.h"
#include "core/campaign/reports/wording.h"
#include "ui/map/campaign/campaign_map.h"
#include "ui/print/document.h"

// A campaign's lists, dispatches and charts, on a screen or a page.
namespace adjutant::ui {

Drawing force_list(const Situation& situation, double width, const Pointing& pointing);
Drawing dispatch_drawing(const Situation& situation, int turn, double width);
Drawing rosters_drawing(const Situation& situation, double width);
Drawing meeting_drawing(const Situation& situation, const campaign::Meeting& meeting, double width);
Drawing charts_drawing(const Situation& situation, QSizeF room);
Drawing log_drawing(std::span<const campaign::LogEntry> log, double width);
/// The latest dispatch, with the map, the forces and a side's order form.
Document dispatch_paper(const Situation& situation);
Document history_paper(const Situation& situation);

}  // namespace adjutant::ui
