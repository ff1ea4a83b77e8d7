#pragma once

#include <functional>

#include "core/campaign/model/state.h"
#include "core/history/journal.h"

namespace adjutant::campaign {

/// Where a campaign's own steps are kept, among its battles.
inline constexpr FightId own_log{0};

struct SavedCampaign {
    /// Its steps, as a battle's are kept. `scenario` is its TOML, and the first step is its opening.
    SavedBattle log;
    RuleNumbers numbers;
    std::map<FightId, SavedBattle> fights;

    bool operator==(const SavedCampaign&) const = default;
};

/// Where a campaign is written. Each call is one transaction, or throws StorageError and has written nothing.
class CampaignJournal {
public:
    virtual ~CampaignJournal() = default;

    virtual std::unique_ptr<Journal> journal_for(FightId fight) = 0;
    /// Drops the battles from `step` on, which undone steps began. Then adds `begun`, if there is one, as that step's
    /// battle, and calls `write_step`.
    virtual void with_fights(FightId step, const SavedBattle* begun, const std::function<void()>& write_step) = 0;
};

struct OpenedCampaign {
    SavedCampaign saved;
    std::unique_ptr<CampaignJournal> journal;
};

/// As BattleFiles, for campaigns.
class CampaignFiles {
public:
    virtual ~CampaignFiles() = default;

    virtual std::unique_ptr<CampaignJournal> create(const std::filesystem::path& file, const SavedCampaign& saved) = 0;
    virtual OpenedCampaign open(const std::filesystem::path& file) = 0;
};

}  // namespace adjutant::campaign
