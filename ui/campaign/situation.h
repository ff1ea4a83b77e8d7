#pragma once

#include "core/campaign/papers.h"
#include "core/campaign/wording.h"
#include "ui/look/parts.h"
#include "ui/print/document.h"

// What a campaign's view looks like, on a screen or a page.
namespace adjutant::ui {

/// Both must outlive it.
struct Situation {
    const campaign::Theatre& theatre;
    const campaign::View& view;

    Livery livery(Side side) const { return livery_of(side, side_color(side, theatre.armies.sides[side].color)); }
    QString name(Side side) const;
};

/// What the map and the list of forces do while orders are being given, or battles settled.
struct Pointing {
    std::optional<campaign::ForceId> chosen;
    std::optional<campaign::Square> cursor;
    std::function<void(campaign::ForceId)> on_force;
    std::function<void(campaign::Square)> on_square;
    std::function<void(campaign::MeetingId)> on_meeting;
};

// In situation_map.cpp.
Drawing campaign_map(const Situation& situation, QSizeF room, const Theme& colors, const Pointing& pointing = {});
Drawing map_key(const Situation& situation, double width, const Theme& colors);

// In situation_pages.cpp.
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
