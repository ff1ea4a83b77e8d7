#pragma once

#include "core/campaign/lines/line.h"
#include "core/campaign/model/view.h"

// The plain-text form on which a side posts its orders.
namespace adjutant::campaign {

/// The form of the side whose view this is. Empty unless orders are wanted.
std::string order_form(const Theatre& theatre, const View& view);

struct PostedOrders {
    instructions::Give orders;            ///< They seal the side's orders.
    std::vector<std::string> understood;  ///< What each force will do, to be shown first.
};

/// Reads a filled-in form out of a letter, however that has quoted and wrapped it. With `from`, it must be that
/// side's. Throws InputError for a form of another side or turn, or for an order that is not understood.
PostedOrders read_order_form(std::string_view letter, const Theatre& theatre, const State& state,
                             std::optional<Side> from);

}  // namespace adjutant::campaign
