#pragma once

#include <memory>

#include "core/history/journal.h"
#include "db/database.h"

// The tables that hold battles: one in a battle file, and any number in a campaign file. Each function is a
// transaction of its own, or part of the one that it is called in.
namespace adjutant::db {

using BattleId = Id<struct BattleTag>;

void create_battle_tables(Database& database);
/// From format 1 to format 2, for battle and campaign files alike.
void add_seats_and_lines(Database& database);
/// From format 2 to format 3.
void add_netting_and_talk(Database& database);
void insert_battle(Database& database, BattleId id, const SavedBattle& saved);
/// Throws InputError if it is not there or its rows do not hold together.
SavedBattle read_battle(Database& database, BattleId id);
void delete_battle(Database& database, BattleId id);

/// It keeps the file open for as long as it lives.
std::unique_ptr<Journal> journal_of(std::shared_ptr<Database> database, BattleId id);

}  // namespace adjutant::db
