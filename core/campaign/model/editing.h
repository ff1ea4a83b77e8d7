#pragma once

#include "core/campaign/model/theatre.h"
#include "core/campaign/model/view.h"

// Changes to a campaign that has not begun. Each leaves its country surveyed.
namespace adjutant::campaign {

/// Changes the map's size, and drops or brings back whatever that would leave off it.
void resize_map(Theatre& theatre, int width, int height);

/// Puts the square into the woods or the hills, or takes it out.
void toggle_square(Path& ground, Square square);

/// Each goes as straight as it may. One that ends at `from` is made longer.
void lay_road(Country& country, Square from, Square to);
void lay_river(Country& country, Square from, Square to);

/// Unless there is one there. It is named after `kind` and its square.
void add_site(std::vector<Site>& sites, std::string_view kind, Square square);

/// Takes away the uppermost thing: a depot, a town, the roads, the river, or else the woods and hills.
void erase_at(Country& country, Square square);

/// Every force where it starts, even in a theatre that has faults.
View opening_view(const Theatre& theatre);

}  // namespace adjutant::campaign
