#pragma once

#include "core/campaign/model/view.h"

namespace adjutant::campaign {

/// The computer's orders for the side whose view this is. It knows only what a player would.
std::map<ForceId, March> computer_orders(const Theatre& theatre, const View& view, std::uint64_t seed);

}  // namespace adjutant::campaign
