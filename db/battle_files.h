#pragma once

#include "core/history/journal.h"

namespace adjutant::db {

/// One SQLite file for each battle.
class SqliteBattleFiles final : public BattleFiles {
public:
    std::unique_ptr<Journal> create(const std::filesystem::path& file, const SavedBattle& saved) override;
    OpenedBattle open(const std::filesystem::path& file) override;
};

}  // namespace adjutant::db
