#pragma once

#include "core/campaign/state.h"
#include "core/history/journal.h"

namespace adjutant::campaign {

/// One step as it is stored: the whole state that it led to, with no rule in it. It is never run again.
struct Record {
    std::optional<Side> by;  ///< The side whose orders it changed, and which alone may know of it.
    std::string state;
    std::vector<News> news;

    bool operator==(const Record&) const = default;
};

struct SavedCampaign {
    std::string theatre;  ///< The TOML that it began from.
    RuleNumbers numbers;
    std::uint64_t seed = 0;
    std::vector<Record> steps;  ///< Step 0 is the opening. Those past the head can be redone.
    int head = 0;
    std::map<FightId, SavedBattle> fights;

    bool operator==(const SavedCampaign&) const = default;
};

/// Where a campaign is written. Each call is one transaction, or throws StorageError and has written nothing.
class CampaignJournal {
public:
    virtual ~CampaignJournal() = default;

    /// Makes `record` step number `head`, drops any later steps and the battles that they began, and moves the head to
    /// it. `fights` are added or replaced.
    virtual void append(int head, const Record& record, const std::map<FightId, SavedBattle>& fights) = 0;
    virtual void stand_at(int head) = 0;
    virtual std::unique_ptr<Journal> journal_for(FightId fight) = 0;
    /// As for a Journal.
    virtual bool has_gone() const = 0;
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
