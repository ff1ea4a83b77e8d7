#pragma once

#include "core/campaign/storage/journal.h"
#include "ui/look/host.h"

namespace adjutant::ui {

/// Adds the ways to start a campaign and to open one. `files` must outlive the window.
void plug_in_campaigns(Plugins& plugins, campaign::CampaignFiles& files);

}  // namespace adjutant::ui
