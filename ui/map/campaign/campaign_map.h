#pragma once

#include "core/campaign/model/view.h"
#include "ui/look/parts.h"
#include "ui/look/text.h"

// A campaign's map with its forces, for the screen, the page and the editor.
namespace adjutant::ui {

/// Both must outlive it.
struct Situation {
    const campaign::Theatre& theatre;
    const campaign::View& view;

    Livery livery(Side side) const { return livery_of(side, side_color(side, theatre.armies.sides[side].color)); }
    QString name(Side side) const { return qs(theatre.name(side)); }
};

/// What the map and the list of forces do while orders are being given, or battles settled.
struct Pointing {
    std::optional<campaign::ForceId> chosen;
    std::optional<campaign::Square> cursor;
    std::function<void(campaign::ForceId)> on_force;
    std::function<void(campaign::Square)> on_square;
    std::function<void(campaign::MeetingId)> on_meeting;
};

Drawing campaign_map(const Situation& situation, QSizeF room, const Theme& colors, const Pointing& pointing = {});
Drawing map_key(const Situation& situation, double width, const Theme& colors);

}  // namespace adjutant::ui
