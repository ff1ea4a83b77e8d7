#pragma once

#include "core/campaign/storage/journal.h"

namespace adjutant::db {

/// One SQLite file for each campaign, which holds its battles too.
class SqliteCampaignFiles final : public campaign::CampaignFiles {
public:
    std::unique_ptr<campaign::CampaignJournal> create(const std::filesystem::path& file,
                                                      const campaign::SavedCampaign& saved) override;
    campaign::OpenedCampaign open(const std::filesystem::path& file) override;
};

}  // namespace adjutant::db
