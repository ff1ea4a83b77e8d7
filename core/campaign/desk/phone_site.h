#pragma once

#include <memory>

#include "core/campaign/campaign.h"
#include "core/phone/site.h"

namespace adjutant::campaign {

/// The phones' routes for a campaign, which must outlive it.
std::unique_ptr<phone::Site> campaign_site(Campaign& campaign, phone::Codes codes);

}  // namespace adjutant::campaign
