#include "db/battle_files.h"

#include "core/text/file_kind.h"
#include "db/battle_tables.h"

namespace adjutant::db {
namespace {

constexpr std::array<FileFormat::Upgrade, 2> battle_upgrades{add_seats_and_lines, add_netting_and_talk};
// A change to the tables adds an upgrade here.
constexpr FileFormat battle_format{.noun = "battle", .application_id = battle_file_id, .upgrades = battle_upgrades};
constexpr BattleId only_battle{1};

}  // namespace

std::unique_ptr<Journal> SqliteBattleFiles::create(const std::filesystem::path& file, const SavedBattle& saved) {
    const auto fill = [&](Database& database) {
        create_battle_tables(database);
        insert_battle(database, only_battle, saved);
    };
    return journal_of(Database::create(file, battle_format, fill), only_battle);
}

OpenedBattle SqliteBattleFiles::open(const std::filesystem::path& file) {
    std::shared_ptr<Database> database = Database::open(file, battle_format);
    SavedBattle saved = read_battle(*database, only_battle);
    return {std::move(saved), journal_of(std::move(database), only_battle)};
}

}  // namespace adjutant::db
