#pragma once

#include "core/campaign/ledger.h"
#include "ui/window/launch.h"

namespace adjutant::ui {

/// Adds the ways to start a campaign and to open one. `files` must outlive the window.
void plug_in_campaigns(Plugins& plugins, campaign::CampaignFiles& files);

}  // namespace adjutant::ui
