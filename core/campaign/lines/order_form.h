#pragma once

#include "core/campaign/lines/posted_orders.h"
#include "core/campaign/model/view.h"

// The plain-text form on which a side posts its orders.
namespace adjutant::campaign {

/// The form of the side whose view this is. Empty unless orders are wanted.
std::string order_form(const Theatre& theatre, const View& view);

/// Reads a filled-in form out of a letter. Whatever in it the campaign did not print is the player's writing. With
/// `from`, it must be that side's. Throws InputError for a form of another campaign, side or turn.
PostedOrders read_order_form(std::string_view letter, const Campaign& campaign, std::optional<Side> from);

}  // namespace adjutant::campaign
